//! What a run reads. The same list says what `--watch` watches, and what a run must never write.

use std::path::{Path, PathBuf};

use crate::publish::render::Templates;
use crate::study::experiment::Plan;

pub const DEFAULT_FOLDER: &str = "experiments";

/// A folder stands for the files that it holds whenever it is asked, so that new ones are seen.
pub enum Input {
    File(PathBuf),
    Templates(PathBuf),
    DefaultExperiments,
}

impl Input {
    /// Everything that an experiment reads, besides its own file.
    pub fn named_by(path: &Path, plan: &Plan) -> Vec<Self> {
        template_folder(path, plan).map(Self::Templates).into_iter().collect()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) => vec![path.clone()],
            Self::Templates(folder) => Templates::paths(folder).unwrap_or_default(),
            Self::DefaultExperiments => default_experiments(),
        }
    }
}

pub fn template_folder(path: &Path, plan: &Plan) -> Option<PathBuf> {
    plan.templates.as_ref().map(|folder| path.with_file_name("").join(folder))
}

/// A stem that starts with a dot could be `..`, and would hide the report besides.
pub fn stem(path: &Path) -> Option<String> {
    path.file_stem()
        .map(|stem| stem.to_string_lossy().into_owned())
        .filter(|stem| !stem.starts_with('.'))
}

fn default_experiments() -> Vec<PathBuf> {
    let entries = Path::new(DEFAULT_FOLDER).read_dir().into_iter().flatten().flatten();
    let is_experiment = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
            && stem(path).is_some()
    };
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_experiment).collect();
    files.sort();
    files
}
