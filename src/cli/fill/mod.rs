//! `toolkit fill`: put results into the user's own post or paper.

mod chapter;

use std::path::PathBuf;

use super::{Status, draw, terminal, watch};
use crate::base::diagnostic::Result;
use crate::base::input;
use crate::base::path::steps;
use crate::publish::fill::{self, Assets, Filled, Job};
use crate::publish::output::{Destination, Edits, List, Transaction};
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
    // No edit can mend a mistake in the command itself.
    args.with.iter().chain([&args.source]).for_each(|path| input::note(path));
    args.destination()?;
    if args.watch {
        watch::forever(|| args.fill());
    }
    args.fill()
}

impl Args {
    /// Where FILE goes, and its name there.
    fn destination(&self) -> Result<Option<(Destination, String)>> {
        let list = |name: &str| List::Whole(format!(".{name}.toolkit-filled"));
        let edits = Edits::refused_unless(self.force);
        self.to.as_deref().map(|to| Destination::of_file(to, list, edits)).transpose()
    }

    fn fill(&self) -> Result<Status> {
        let bytes = input::read_bytes(&self.source, MAX_MEGABYTES)?;
        let mut plan =
            self.with.as_deref().map_or_else(|| Ok(draw::empty_plan()), experiment::load)?;
        let templates = plan.templates.as_deref().map(Templates::load).transpose()?;
        plan.folder = self.source.with_file_name("");
        let file = self.to.as_ref().unwrap_or(&self.source);
        let host = Host::of_file(file);
        let text = (host == Host::Latex).then(|| String::from_utf8_lossy(&bytes));
        let part = text.and_then(|text| chapter::label_prefix(&text, file));
        let job = Job {
            name: &self.source.display().to_string(),
            bytes: &bytes,
            host,
            assets: self.assets(part.as_ref().is_some_and(|prefix| !prefix.is_empty()))?,
            label_prefix: part,
            templates: &templates.unwrap_or_default(),
        };
        let filled =
            terminal::with_progress("filling", |progress| fill::fill(&job, &mut plan, progress))?;
        terminal::warn(&filled.warnings);
        if !filled.false_claims.is_empty() {
            filled.false_claims.iter().for_each(terminal::tell);
            return Ok(Status::CheckFailed);
        }
        self.deliver(filled)
    }

    fn deliver(&self, Filled { text, assets, .. }: Filled) -> Result<Status> {
        let list = format!(".{}.toolkit-figures", self.owner()?.join("+").replace("..", "^"));
        let figures = Destination::new(
            self.assets_folder(),
            List::Whole(list),
            Edits::refused_unless(self.force),
        );
        let post =
            self.destination()?.map(|(place, name)| (place, vec![File::new(name, text.clone())]));
        // What is current is not touched, so that a host's preview does not build again.
        let (mut stale, mut transaction) = (Vec::new(), Transaction::default());
        for (destination, files) in [(figures, assets)].into_iter().chain(post) {
            let paths = destination.compare(&files)?.stale;
            stale.extend(paths.iter().map(|path| destination.folder.join(path)));
            if !paths.is_empty() && !self.check {
                transaction.stage(destination, &files)?;
            }
        }
        terminal::warn(transaction.commit()?);
        terminal::print(|out| match &self.to {
            None => out.write_all(&text),
            Some(to) if stale.is_empty() => writeln!(out, "up to date: {}", to.display()),
            Some(to) if !self.check => writeln!(out, "wrote {}", to.display()),
            Some(_) => stale.iter().try_for_each(|path| writeln!(out, "stale: {}", path.display())),
        })?;
        Ok(Status::of_check(stale.is_empty() || !self.check))
    }

    fn assets_folder(&self) -> PathBuf {
        let beside = self.to.as_ref().map(|to| to.with_file_name(DEFAULT_ASSETS));
        self.assets.clone().or(beside).unwrap_or(DEFAULT_ASSETS.into())
    }

    /// The way from the figures' folder to the file that owns them, which tells it from all others.
    fn owner(&self) -> Result<Vec<String>> {
        steps(&self.assets_folder(), self.to.as_ref().unwrap_or(&self.source))
    }

    fn assets(&self, is_chapter: bool) -> Result<Assets> {
        // Posts in several folders can all be `index.md`, so the folders between are in the name.
        let owner = self.owner()?.join("-");
        let owner = owner.strip_suffix(".md").or(owner.strip_suffix(".tex")).unwrap_or(&owner);
        let words = owner.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        // Text on standard output is most likely sent to a file in the current folder.
        let beside = self.to.as_ref().map_or(".".into(), |to| to.with_file_name("."));
        let chapter = self.to.as_ref().filter(|_| is_chapter);
        let way =
            chapter.and_then(|to| chapter::folder_from_main(to, &self.source)).unwrap_or_default();
        let main = way.iter().fold(beside, |folder, _| folder.join(".."));
        let address = steps(&main, &self.assets_folder())?.join("/");
        Ok(Assets {
            prefix: words.collect::<Vec<_>>().join("-"),
            address: self.assets_url.clone().unwrap_or(address),
        })
    }
}
