//! Writes all the reports of a run or none. Under `--check` it only compares them.

use std::path::PathBuf;

use crate::base::diagnostic::Result;
use crate::cli::{Status, terminal};
use crate::publish::output::{Comparison, Destination, Transaction};
use crate::publish::render::File;

pub enum Delivery {
    Write { transaction: Transaction, pages: Vec<PathBuf> },
    Check { is_current: bool },
}

impl Delivery {
    pub fn new(only_checks: bool) -> Self {
        match only_checks {
            true => Self::Check { is_current: true },
            false => Self::Write { transaction: Transaction::default(), pages: Vec::new() },
        }
    }

    pub fn add(&mut self, destination: Destination, files: &[File]) -> Result<()> {
        let folder = destination.folder.clone();
        match self {
            Self::Write { transaction, pages } => {
                let mut names = ["report.html", "report.md", "index.html"].into_iter();
                let page = names.find(|page| files.iter().any(|file| file.path == *page));
                pages.push(folder.join(page.unwrap_or_default()));
                terminal::with_progress("writing", |_| transaction.stage(destination, files))
            }
            Self::Check { is_current } => {
                let Comparison { stale, warnings } = destination.compare(files)?;
                terminal::warn(warnings);
                *is_current &= stale.is_empty();
                terminal::print(|out| match &stale[..] {
                    [] => writeln!(out, "up to date: {}", folder.display()),
                    paths => paths.iter().try_for_each(|path| {
                        writeln!(out, "stale: {}", folder.join(path).display())
                    }),
                })
            }
        }
    }

    pub fn finish(self) -> Result<Status> {
        match self {
            Self::Write { transaction, pages } => {
                terminal::warn(transaction.commit()?);
                terminal::print(|out| {
                    pages.iter().try_for_each(|page| writeln!(out, "wrote {}", page.display()))
                })?;
                Ok(Status::Done)
            }
            Self::Check { is_current } => Ok(Status::of_check(is_current)),
        }
    }
}
