//! What a run reads. The same list says what `--watch` watches, and what a run must never write.

use std::path::{Path, PathBuf};

use crate::publish::render::Templates;
use crate::publish::writing::prose;
use crate::study::experiment;
use crate::study::plan::Plan;

pub const DEFAULT_FOLDER: &str = "experiments";

/// A file or a folder. A folder is listed anew each time, so that `--watch` sees new files.
pub enum Input {
    File(PathBuf),
    Templates(PathBuf),
    DefaultExperiments,
}

impl Input {
    /// Everything that an experiment reads, besides its own file.
    pub fn named_by(plan: &Plan) -> Vec<Self> {
        let certificates = Vec::<PathBuf>::new();
        let files = prose::image_paths(plan)
            .into_iter()
            .chain(certificates)
            .chain(plan.board_files())
            .map(Self::File);
        plan.templates.iter().cloned().map(Self::Templates).chain(files).collect()
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::File(path) => vec![path.clone()],
            Self::Templates(folder) => Templates::paths(folder).unwrap_or_default(),
            Self::DefaultExperiments => default_experiments(),
        }
    }
}

/// The name of a file's report. It cannot start with a dot, which could make it `..` or hide it.
pub fn stem(path: &Path) -> Option<String> {
    path.file_stem()
        .map(|stem| stem.to_string_lossy().into_owned())
        .filter(|stem| !stem.starts_with('.'))
}

fn default_experiments() -> Vec<PathBuf> {
    let entries = Path::new(DEFAULT_FOLDER).read_dir().into_iter().flatten().flatten();
    let is_experiment = |path: &PathBuf| stem(path).is_some() && experiment::is_runnable(path);
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(is_experiment).collect();
    files.sort();
    files
}
