//! Doing a job again whenever its files change.
//!
//! It polls, which sees a save by any editor on any file system, and costs little for a few files.

use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use super::{Status, terminal};
use crate::base::diagnostic::Result;

const INTERVAL: Duration = Duration::from_millis(150);

#[derive(Clone, PartialEq)]
struct Stamp {
    path: PathBuf,
    modified: Option<SystemTime>,
    bytes: Option<u64>,
}

impl Stamp {
    fn of(path: PathBuf) -> Self {
        let found = path.metadata().ok();
        let modified = found.as_ref().and_then(|found| found.modified().ok());
        Self { path, modified, bytes: found.map(|found| found.len()) }
    }
}

/// Before each job, `watch` works out what to watch. It gives a cheap way to list those files.
pub fn forever<List: Fn() -> Vec<PathBuf>>(
    watch: impl Fn() -> List,
    job: impl Fn() -> Result<Status>,
) -> ! {
    loop {
        let list = watch();
        let stamps = || list().into_iter().map(Stamp::of).collect::<Vec<_>>();
        // Stamped before the job, so that a save during it is not missed.
        let before = stamps();
        if let Err(error) = job() {
            terminal::tell(error);
        }
        terminal::tell("watching for changes; Ctrl-C stops");
        // Wait for a change, and then for the editor to finish.
        let mut last = before.clone();
        loop {
            sleep(INTERVAL);
            let now = stamps();
            if now != before && now == last {
                break;
            }
            last = now;
        }
    }
}
