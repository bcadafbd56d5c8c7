//! `toolkit run`: render experiments.

mod index;
mod inputs;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Status, terminal, watch};
use crate::base::diagnostic::{Error, Result};
use crate::publish::render::{self, File, PageOptions, Templates};
use crate::publish::{output, report};
use crate::study::engine;
use crate::study::experiment;
use crate::study::plan::Plan;
use inputs::{DEFAULT_FOLDER, stem};

pub use inputs::Input;

/// The status that shells give to a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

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
    clear_up_when_stopped();
    if args.watch {
        // No edit can mend a mistake in the command itself.
        if !args.files.is_empty() || !Path::new(DEFAULT_FOLDER).is_dir() {
            folder_names(&experiment_files(&args)?)?;
        }
        let watch = || {
            let inputs = watched(&args);
            move || inputs.iter().flat_map(Input::paths).collect()
        };
        watch::forever(watch, || render_all(&args));
    }
    render_all(&args)
}

/// Removes unfinished files on Ctrl-C or `kill`. Hangup is left alone, because a handler for it would undo `nohup`.
pub fn clear_up_when_stopped() {
    let is_stopped = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the run stops as if killed, which the next run mends.
        let _ = signal_hook::flag::register(signal, Arc::clone(&is_stopped));
    }
    // Polling a flag works on Windows too.
    thread::spawn(move || {
        while !is_stopped.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(10));
        }
        output::abandon(INTERRUPTED)
    });
}

fn render_all(args: &Args) -> Result<Status> {
    let files = experiment_files(args)?;
    let folders = folder_names(&files)?;
    let experiments: Vec<(Plan, Templates)> = terminal::with_progress("reading", |_| {
        files.iter().map(|path| load(path)).collect::<Result<_>>()
    })?;
    let named = experiments.iter().flat_map(|(plan, _)| Input::named_by(plan));
    let read: Vec<PathBuf> = named.flat_map(|input| input.paths()).chain(files.clone()).collect();
    let mut status = Status::Done;
    let mut rows = Vec::new();
    for ((plan, templates), folder) in experiments.iter().zip(&folders) {
        plan.notes().iter().for_each(|note| terminal::tell(format!("note: {folder}: {note}")));
        let results = terminal::with_progress(folder, |progress| engine::run(plan, progress))?;
        let options = PageOptions {
            templates,
            is_indexed: files.len() > 1 || index::lists(&args.out, folder),
        };
        let rendered =
            terminal::with_progress("drawing", |_| render::render(plan, &results, options))?;
        status = status.max(deliver(args, &args.out.join(folder), &rendered.files, &read)?);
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
        status = status.max(deliver(args, &args.out, &index, &read)?);
    }
    Ok(status)
}

fn load(path: &Path) -> Result<(Plan, Templates)> {
    let plan = experiment::load(path)?;
    report::rehearse(&plan)?;
    let templates = plan.templates.as_deref().map(Templates::load).transpose()?;
    Ok((plan, templates.unwrap_or_default()))
}

/// Writes the files, or under `--check` compares them.
fn deliver(args: &Args, folder: &Path, files: &[File], read: &[PathBuf]) -> Result<Status> {
    let warn = |warning: &String| terminal::tell(format!("warning: {warning}"));
    let destination = output::Destination::of_report(folder, read);
    if args.check {
        let output::Comparison { stale, warnings } = destination.compare(files)?;
        warnings.iter().for_each(warn);
        terminal::print(|out| match &stale[..] {
            [] => writeln!(out, "up to date: {}", folder.display()),
            paths => paths
                .iter()
                .try_for_each(|path| writeln!(out, "stale: {}", folder.join(path).display())),
        })?;
        return Ok(Status::of_check(stale.is_empty()));
    }
    terminal::with_progress("writing", |_| destination.place(files))?.iter().for_each(warn);
    let page = ["report.html", "report.md", "index.html"]
        .into_iter()
        .find(|page| files.iter().any(|file| file.path == *page));
    terminal::print(|out| {
        writeln!(out, "wrote {}", folder.join(page.unwrap_or_default()).display())
    })?;
    Ok(Status::Done)
}

fn experiment_files(args: &Args) -> Result<Vec<PathBuf>> {
    let files =
        if args.files.is_empty() { Input::DefaultExperiments.paths() } else { args.files.clone() };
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

/// The experiments, and whatever is named by those that can be read.
fn watched(args: &Args) -> Vec<Input> {
    let mut inputs = Vec::from_iter(args.files.is_empty().then_some(Input::DefaultExperiments));
    for path in experiment_files(args).unwrap_or_default() {
        inputs.extend(experiment::load(&path).iter().flat_map(Input::named_by));
        inputs.push(Input::File(path));
    }
    inputs
}
