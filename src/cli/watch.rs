//! Doing a job again whenever a file that it read changes.
//!
//! It polls, which sees a save by any editor on any file system, and costs little for a few files.

use std::thread::sleep;
use std::time::Duration;

use super::{Status, terminal};
use crate::base::diagnostic::Result;
use crate::base::input::{self, Stamp};

const INTERVAL: Duration = Duration::from_millis(150);

pub fn forever(job: impl Fn() -> Result<Status>) -> ! {
    loop {
        if let Err(error) = job() {
            terminal::tell(error);
        }
        terminal::tell("watching for changes; Ctrl-C stops");
        // Each was stamped as it was read, so a save during the job is not missed.
        let (paths, before): (Vec<_>, Vec<_>) =
            std::mem::take(&mut *input::opened()).into_iter().unzip();
        // Wait for a change, and then for the editor to finish.
        let mut last = before.clone();
        loop {
            sleep(INTERVAL);
            let now = Vec::from_iter(paths.iter().map(|path| Stamp::of(path)));
            if now != before && now == last {
                break;
            }
            last = now;
        }
    }
}
