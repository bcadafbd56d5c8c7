//! `toolkit run`: render experiments.

use std::path::{Path, PathBuf};

use super::{Status, terminal, watch};
use crate::base::diagnostic::{Error, Result};
use crate::publish::output;
use crate::publish::render::{self, File, IndexEntry, Templates};
use crate::study::engine;
use crate::study::experiment::{self, Plan};

const DEFAULT_FOLDER: &str = "experiments";
/// The status that shells give to a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Render each experiment into `reports/<file stem>/`
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit run experiments/growth.yaml
  toolkit run experiments/*.yaml --out site
  toolkit run experiments/growth.yaml --watch
  toolkit run --check")]
pub struct Args {
    /// The experiments [default: every YAML file in `experiments`]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The folder that holds the reports
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,

    /// Render again whenever an experiment or its templates change
    #[arg(long, conflicts_with = "check")]
    watch: bool,

    /// Write nothing, and exit 1 if a report on disk is stale
    #[arg(long)]
    check: bool,
}

pub fn run(mut args: Args) -> Result<Status> {
    if args.files.is_empty() {
        args.files = default_files()?;
    }
    let folders = folder_names(&args.files)?;
    // Without a handler, an interrupted run still leaves every report whole.
    let _ = ctrlc::set_handler(|| output::abandon(INTERRUPTED));
    if args.watch {
        watch::forever(|| watched(&args.files), || render_all(&args, &folders));
    }
    render_all(&args, &folders)
}

fn render_all(args: &Args, folders: &[String]) -> Result<Status> {
    let experiments: Vec<(Plan, Templates)> =
        args.files.iter().map(|path| load(path)).collect::<Result<_>>()?;
    let mut status = Status::Done;
    let mut entries = Vec::new();
    for ((plan, templates), folder) in experiments.iter().zip(folders) {
        plan.notes().iter().for_each(|note| terminal::tell(format!("note: {folder}: {note}")));
        let results = terminal::with_progress(folder, |progress| engine::run(plan, progress))?;
        let rendered =
            terminal::with_progress("drawing", |_| render::render(plan, &results, templates))?;
        status = status.max(deliver(args, &args.out.join(folder), &rendered.files)?);
        // Rows that stream are measured only as they are written.
        for warning in results.warnings().iter().chain(&rendered.warnings) {
            terminal::tell(format!("warning: {folder}: {warning}"));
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
        entries.push(IndexEntry::new(folder, plan, &rendered.files));
        // Freeing a large sweep takes a tenth as long as making it, and nothing need wait for that.
        drop(rendered);
        rayon::spawn(move || drop(results));
    }
    if let [(_, templates), _, ..] = &experiments[..] {
        status = status.max(deliver(args, &args.out, &render::index(&entries, templates)?)?);
    }
    Ok(status)
}

fn load(path: &Path) -> Result<(Plan, Templates)> {
    let plan = experiment::load(path)?;
    let templates =
        template_folder(path, &plan).map(|folder| Templates::load(&folder)).transpose()?;
    Ok((plan, templates.unwrap_or_default()))
}

fn template_folder(path: &Path, plan: &Plan) -> Option<PathBuf> {
    plan.templates.as_ref().map(|folder| path.with_file_name("").join(folder))
}

/// Writes the files, or under `--check` compares them.
fn deliver(args: &Args, folder: &Path, files: &[File]) -> Result<Status> {
    if args.check {
        let stale = output::stale(folder, files);
        terminal::print(|out| match &stale[..] {
            [] => writeln!(out, "up to date: {}", folder.display()),
            paths => paths
                .iter()
                .try_for_each(|path| writeln!(out, "stale: {}", folder.join(path).display())),
        })?;
        return Ok(Status::of_check(stale.is_empty()));
    }
    terminal::with_progress("writing", |_| output::place(folder, files))?;
    let page = ["report.html", "report.md", "index.html"]
        .into_iter()
        .find(|page| files.iter().any(|file| file.path == *page));
    terminal::print(|out| {
        writeln!(out, "wrote {}", folder.join(page.unwrap_or_default()).display())
    })?;
    Ok(Status::Done)
}

fn default_files() -> Result<Vec<PathBuf>> {
    let entries = Path::new(DEFAULT_FOLDER)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let is_experiment = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
            && stem(path).is_some()
    };
    let mut files: Vec<PathBuf> = entries.filter(is_experiment).collect();
    files.sort();
    if files.is_empty() {
        return Err(Error::new(format!(
            "no experiment is named, and there is none in `{DEFAULT_FOLDER}`"
        ))
        .help("name a file, or start one with `toolkit init`"));
    }
    Ok(files)
}

/// A stem that starts with a dot could be `..`, and would hide the report besides.
fn stem(path: &Path) -> Option<String> {
    path.file_stem()
        .map(|stem| stem.to_string_lossy().into_owned())
        .filter(|stem| !stem.starts_with('.'))
}

fn folder_names(files: &[PathBuf]) -> Result<Vec<String>> {
    let mut names: Vec<String> = Vec::new();
    for path in files {
        let name = stem(path).ok_or_else(|| {
            Error::new(format!("{} cannot give its name to a report", path.display()))
                .help("name a YAML file whose name does not start with a dot")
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

/// The experiments, and the templates of those that can be read.
fn watched(files: &[PathBuf]) -> watch::Watched {
    let folder = |path: &PathBuf| template_folder(path, &experiment::load(path).ok()?);
    watch::Watched {
        files: files.to_vec(),
        template_folders: files.iter().filter_map(folder).collect(),
    }
}
