//! `toolkit run`: render experiments.

mod delivery;
mod index;

use std::path::{Path, PathBuf};

use super::{Status, terminal, watch};
use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::publish::output::Destination;
use crate::publish::render::{self, PageOptions, Templates};
use crate::publish::report;
use crate::study::engine;
use crate::study::experiment;
use crate::study::plan::Plan;
use delivery::Delivery;

const DEFAULT_FOLDER: &str = "experiments";

/// Render each experiment or document into `reports/<file stem>/`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit run experiments/growth.yaml
  toolkit run post.md
  toolkit run experiments/*.yaml --out site
  toolkit run experiments/growth.yaml --watch
  toolkit run --check")]
pub struct Args {
    /// Experiments in YAML, and documents in Markdown [default: those in `experiments`]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The folder that holds the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,

    /// Render again whenever an experiment or its templates change, or one is added
    #[arg(long, conflicts_with = "check")]
    watch: bool,

    /// Write nothing, and exit 1 if a report on disk is stale
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args) -> Result<Status> {
    if args.watch {
        // No edit can mend a mistake in the command itself.
        if !args.files.is_empty() || !Path::new(DEFAULT_FOLDER).is_dir() {
            folder_names(&experiment_files(&args)?)?;
        }
        watch::forever(|| render_all(&args));
    }
    render_all(&args)
}

fn render_all(args: &Args) -> Result<Status> {
    let files = experiment_files(args)?;
    let folders = folder_names(&files)?;
    let experiments: Vec<(Plan, Templates)> = terminal::with_progress("reading", |_| {
        files.iter().map(|path| load(path)).collect::<Result<_>>()
    })?;
    let mut status = Status::Done;
    let (mut rows, mut delivery) = (Vec::new(), Delivery::new(args.check));
    for (((plan, templates), folder), file) in experiments.iter().zip(&folders).zip(&files) {
        plan.notes().iter().for_each(|note| terminal::tell(format!("note: {folder}: {note}")));
        let results = terminal::with_progress(folder, |progress| engine::run(plan, progress))?;
        let options = PageOptions {
            templates,
            is_indexed: files.len() > 1 || index::lists(&args.out, folder),
        };
        let rendered =
            terminal::with_progress("drawing", |_| render::render(plan, &results, options))?;
        delivery
            .add(Destination::of_report(&args.out.join(folder), Some(file)), &rendered.files)?;
        // Warnings come after writing, since a streamed row is computed only as it is written.
        for warning in results.warnings().iter().chain(&rendered.warnings) {
            terminal::tell(format!("warning: {folder}: {warning}"));
        }
        for note in rendered.notes.iter().filter(|_| !args.check) {
            terminal::tell(format!("note: {folder}: {note}"));
        }
        for judgement in results.surprises(plan) {
            let hint = judgement
                .hint
                .as_ref()
                .map_or_else(String::new, |hint| format!("\n  hint: {hint}"));
            terminal::tell(format!(
                "{folder}: `{}`: unexpected verdict `{}`. {}{hint}",
                judgement.name,
                judgement.verdict,
                judgement.summary()
            ));
            status = Status::CheckFailed;
        }
        for claim in &rendered.false_claims {
            terminal::tell(claim);
            status = Status::CheckFailed;
        }
        rows.push(index::Row::new(&args.out, folder, plan, &rendered.files)?);
        // Freeing a large sweep takes a tenth as long as making it, and nothing need wait for that.
        drop(rendered);
        rayon::spawn(move || drop(results));
    }
    if let Some(index) = index::after_run(&args.out, &rows)? {
        delivery.add(Destination::of_report(&args.out, None), &index)?;
    }
    Ok(status.max(delivery.finish()?))
}

fn load(path: &Path) -> Result<(Plan, Templates)> {
    let plan = experiment::load(path)?;
    report::rehearse(&plan)?;
    let templates = plan.templates.as_deref().map(Templates::load).transpose()?;
    Ok((plan, templates.unwrap_or_default()))
}

fn experiment_files(args: &Args) -> Result<Vec<PathBuf>> {
    let files = if args.files.is_empty() { default_experiments() } else { args.files.clone() };
    if files.is_empty() {
        return Err(Error::new(format!(
            "no experiment is named, and there is none in `{DEFAULT_FOLDER}`"
        ))
        .help("name a file, or start one with `toolkit init`"));
    }
    Ok(files)
}

fn folder_names(files: &[PathBuf]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for path in files {
        let name = stem(path).ok_or_else(|| {
            Error::new(format!("{} cannot give its name to a report", path.display()))
                .help("name a file whose name does not start with a dot")
        })?;
        if let Some(other) =
            names.iter().position(|other| other.to_lowercase() == name.to_lowercase())
        {
            return Err(Error::new(format!(
                "{} and {} have the same file stem, so both would write the report `{name}`",
                files[other].display(),
                path.display()
            ))
            .help("rename one, or run them apart with different `--out` folders"));
        }
        names.push(name);
    }
    Ok(names)
}

/// The name of a file's report. It cannot start with a dot, which could make it `..` or hide it.
fn stem(path: &Path) -> Option<String> {
    let stem = path.file_stem()?.to_string_lossy();
    (!stem.starts_with('.')).then(|| stem.into_owned())
}

fn default_experiments() -> Vec<PathBuf> {
    let mut files = input::list(Path::new(DEFAULT_FOLDER)).unwrap_or_default();
    files.retain(|path| experiment::is_runnable(path));
    files
}
