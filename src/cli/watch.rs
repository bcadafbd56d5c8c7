//! Doing a job again whenever its files change.
//!
//! It polls, which sees a save by any editor on any file system, and costs little for a few files.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::{Status, terminal};
use crate::base::diagnostic::Result;
use crate::publish::render::Templates;

const INTERVAL: Duration = Duration::from_millis(150);

pub struct Watched {
    pub files: Vec<PathBuf>,
    pub template_folders: Vec<PathBuf>,
}

type Stamp = (PathBuf, Option<(SystemTime, u64)>);

impl Watched {
    fn stamps(&self) -> Vec<Stamp> {
        let templates = self
            .template_folders
            .iter()
            .flat_map(|folder| Templates::paths(folder).unwrap_or_default());
        let stamp = |path: PathBuf| {
            let seen = path.metadata().and_then(|found| Ok((found.modified()?, found.len())));
            (path, seen.ok())
        };
        self.files.iter().cloned().chain(templates).map(stamp).collect()
    }
}

pub fn forever(watched: impl Fn() -> Watched, job: impl Fn() -> Result<Status>) -> ! {
    loop {
        // Stamped before the job, so that a save during it is not missed.
        let watched = watched();
        let before = watched.stamps();
        if let Err(error) = job() {
            terminal::tell(error);
        }
        terminal::tell("watching for changes; Ctrl-C stops");
        // Wait for a change, and then for the editor to finish.
        let mut last = before.clone();
        loop {
            sleep(INTERVAL);
            let now = watched.stamps();
            if now != before && now == last {
                break;
            }
            last = now;
        }
    }
}
