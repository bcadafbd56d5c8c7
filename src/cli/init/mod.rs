//! `toolkit init`: write a starter experiment.

use std::path::PathBuf;

use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::publish::{output, render};

const STARTER: &str = include_str!("starter.yaml");
const POST: &str = include_str!("starter.md");
const USES_TEMPLATES: &str = "templates: templates";

/// Write a starter experiment, `experiments/starter.yaml`. Never overwrites
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit init && toolkit run
  toolkit init --post
  toolkit init my-paper --templates")]
pub struct Args {
    /// The project's folder [default: the current one]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,

    /// Also write out the built-in templates, to edit
    #[arg(long)]
    templates: bool,

    /// Write a starter document, `experiments/post.md`, in place of the experiment
    #[arg(long)]
    post: bool,
}

pub fn run(args: Args) -> Result<Status> {
    let folder = args.folder.unwrap_or_default().join("experiments");
    let starter = folder.join(if args.post { "post.md" } else { "starter.yaml" });
    let text = match (args.post, args.templates) {
        (false, false) => STARTER.to_owned(),
        (false, true) => format!("{STARTER}\n{USES_TEMPLATES}\n"),
        (true, false) => POST.to_owned(),
        (true, true) => POST.replacen("---\n", &format!("---\n{USES_TEMPLATES}\n"), 1),
    };
    let mut files = vec![(starter.clone(), text)];
    if args.templates {
        files.extend(
            render::built_in()
                .map(|(path, text)| (folder.join("templates").join(path), text.to_owned())),
        );
    }
    let mut written = Vec::new();
    for (path, text) in &files {
        if output::create(path, text)? {
            written.push(path);
        }
    }
    if written.is_empty() {
        return Err(Error::new(format!(
            "{} exists already, and was left as it is",
            starter.display()
        ))
        .help("name another folder, or move that file away"));
    }
    terminal::print(|out| {
        let verb = |path| if written.contains(&path) { "wrote" } else { "kept" };
        files.iter().try_for_each(|(path, _)| writeln!(out, "{} {}", verb(path), path.display()))
    })?;
    match written.contains(&&starter) {
        true => terminal::tell(format!("next: toolkit run {}", starter.display())),
        false => terminal::tell(format!(
            "next: add `{USES_TEMPLATES}` to an experiment in {}",
            folder.display()
        )),
    }
    Ok(Status::Done)
}
