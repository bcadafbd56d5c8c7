//! `toolkit fill`: put results into the user's own post or paper.

use std::cell::RefCell;
use std::path::{self, PathBuf};

use super::run::{Input, clear_up_when_stopped};
use super::{Status, draw, terminal, watch};
use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::base::path::steps;
use crate::publish::fill::{self, Assets, Filled, Job};
use crate::publish::output::{Destination, Edits};
use crate::publish::render::{File, Host, Templates};
use crate::study::experiment;

const MAX_MEGABYTES: u64 = 20;
const DEFAULT_ASSETS: &str = "figures";

/// Fill the calls in your own post or paper, and leave the rest of it as it is
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit fill drafts/cube.md --to content/posts/cube/index.md
  toolkit fill paper.in.tex --to paper.tex --watch
  toolkit fill _source/cube.md --to _posts/2026-05-01-cube.md --assets assets --assets-url /assets
  toolkit fill paper.in.tex --to paper.tex --check")]
pub struct Args {
    /// The file with the calls in it, which is never written
    source: PathBuf,

    /// The file to write; its suffix says what kind it is [default: standard output]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,

    /// An experiment whose charts, tables, claims and certificates the calls may use
    #[arg(long, value_name = "EXPERIMENT")]
    with: Option<PathBuf>,

    /// The folder for the figures [default: `figures`, beside FILE]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,

    /// What the figures' addresses start with, in place of the way from FILE to that folder
    #[arg(long, value_name = "PREFIX")]
    assets_url: Option<String>,

    /// Write nothing, and exit 1 if FILE or a figure is stale
    #[arg(long, requires = "to", conflicts_with = "force")]
    check: bool,

    /// Fill again whenever SOURCE or the experiment changes
    #[arg(long, requires = "to", conflicts_with = "check")]
    watch: bool,

    /// Replace FILE and its figures even if they were edited, or were not written by `fill`
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<Status> {
    clear_up_when_stopped();
    let read =
        RefCell::new(Vec::from_iter([args.source.clone()].into_iter().chain(args.with.clone())));
    if args.watch {
        // No edit can mend a mistake in the command itself.
        args.check_destination(&read.borrow())?;
        watch::forever(|| || read.borrow().clone(), || args.fill(&read));
    }
    args.fill(&read)
}

impl Args {
    /// Adds to `read` each file that it reads.
    fn fill(&self, read: &RefCell<Vec<PathBuf>>) -> Result<Status> {
        self.check_destination(&read.borrow())?;
        let bytes = input::read_bytes(&self.source, MAX_MEGABYTES)?;
        let mut plan =
            self.with.as_deref().map_or_else(|| Ok(draw::empty_plan()), experiment::load)?;
        let templates = plan.templates.as_deref().map(Templates::load).transpose()?;
        let mut inputs = Input::named_by(&plan);
        plan.folder = self.source.with_file_name("");
        let job = Job {
            name: &self.source.display().to_string(),
            bytes: &bytes,
            host: Host::of_file(self.to.as_ref().unwrap_or(&self.source)),
            assets: self.assets()?,
            templates: &templates.unwrap_or_default(),
        };
        let filled =
            terminal::with_progress("filling", |progress| fill::fill(&job, &mut plan, progress));
        // Its calls may name files of lines.
        inputs.extend(Input::named_by(&plan));
        let mut read = read.borrow_mut();
        for path in inputs.iter().flat_map(Input::paths) {
            if !read.contains(&path) {
                read.push(path);
            }
        }
        let filled = filled?;
        filled.warnings.iter().for_each(|warning| terminal::tell(format!("warning: {warning}")));
        if !filled.false_claims.is_empty() {
            filled.false_claims.iter().for_each(terminal::tell);
            return Ok(Status::CheckFailed);
        }
        self.check_destination(&read)?;
        self.deliver(filled, &read)
    }

    fn deliver(&self, Filled { text, assets, .. }: Filled, read: &[PathBuf]) -> Result<Status> {
        let edits = if self.force { Edits::Replace } else { Edits::Refuse };
        let list = format!(".{}.toolkit-figures", self.owner()?.join("+").replace("..", "^"));
        let mut deliveries =
            vec![(Destination::new(self.assets_folder(), list, edits, read), assets)];
        if let Some(to) = &self.to {
            let name = to.file_name().unwrap_or_default().to_string_lossy();
            let folder =
                Some(to.with_file_name("")).filter(|folder| !folder.as_os_str().is_empty());
            let list = format!(".{name}.toolkit-filled");
            let destination = Destination::new(folder.unwrap_or(".".into()), list, edits, read);
            deliveries.push((destination, vec![File::new(name, text.clone())]));
        }
        // What is current is not touched, so that a host's preview does not build again.
        let mut stale = Vec::new();
        for (destination, files) in &deliveries {
            let paths = destination.compare(files)?.stale;
            if !paths.is_empty() {
                stale.push((destination, files, paths));
            }
        }
        if !self.check {
            stale.iter().try_for_each(|(destination, files, _)| destination.check(files))?;
            for (destination, files, _) in &stale {
                destination
                    .place(files)?
                    .iter()
                    .for_each(|it| terminal::tell(format!("warning: {it}")));
            }
        }
        terminal::print(|out| match &self.to {
            None => out.write_all(&text),
            Some(to) if stale.is_empty() => writeln!(out, "up to date: {}", to.display()),
            Some(to) if !self.check => writeln!(out, "wrote {}", to.display()),
            Some(_) => stale.iter().try_for_each(|(destination, _, paths)| {
                let mut places = paths.iter().map(|path| destination.folder.join(path));
                places.try_for_each(|place| writeln!(out, "stale: {}", place.display()))
            }),
        })?;
        Ok(Status::of_check(stale.is_empty() || !self.check))
    }

    /// Refuses a FILE that is one of the files read, under any name.
    fn check_destination(&self, read: &[PathBuf]) -> Result<()> {
        let Some(to) = &self.to else { return Ok(()) };
        if to.is_dir()
            || to.file_name().is_none()
            || to.to_string_lossy().ends_with(path::is_separator)
        {
            return Err(
                Error::new(format!("{} is a folder", to.display())).help("name a file in it")
            );
        }
        match read.iter().find(|input| same_file::is_same_file(input, to).unwrap_or(false)) {
            Some(input) => Err(Error::new(format!(
                "{} is the same file as {}, which is read and never written",
                to.display(),
                input.display()
            ))
            .help("keep the file with the calls under another name, such as `paper.in.tex`")),
            None => Ok(()),
        }
    }

    fn assets_folder(&self) -> PathBuf {
        let beside = self.to.as_ref().map(|to| to.with_file_name(DEFAULT_ASSETS));
        self.assets.clone().or(beside).unwrap_or(DEFAULT_ASSETS.into())
    }

    /// The way from the figures' folder to the file that owns them, which tells it from all others.
    fn owner(&self) -> Result<Vec<String>> {
        steps(&self.assets_folder(), self.to.as_ref().unwrap_or(&self.source))
    }

    fn assets(&self) -> Result<Assets> {
        // Posts in several folders can all be `index.md`, so the folders between are in the name.
        let owner = self.owner()?.join("-");
        let owner = owner.strip_suffix(".md").or(owner.strip_suffix(".tex")).unwrap_or(&owner);
        let words = owner.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        // Text on standard output is most likely sent to a file in the current folder.
        let beside = self.to.as_ref().map_or(".".into(), |to| to.with_file_name("."));
        let address = steps(&beside, &self.assets_folder())?.join("/");
        Ok(Assets {
            prefix: words.collect::<Vec<_>>().join("-"),
            address: self.assets_url.clone().unwrap_or(address),
        })
    }
}
