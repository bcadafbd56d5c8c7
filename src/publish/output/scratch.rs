//! The folders that unfinished work has made, which are cleared away however it ends.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};

/// The status that shells give to a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

pub struct Scratch {
    stagings: Vec<PathBuf>,
    /// Folders that were missing, outermost first.
    made: Vec<PathBuf>,
}

/// It is held while files are created or moved, so an interrupt waits for that.
pub fn hold() -> MutexGuard<'static, Scratch> {
    static SCRATCH: Mutex<Scratch> = Mutex::new(Scratch { stagings: Vec::new(), made: Vec::new() });
    SCRATCH.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Scratch {
    pub fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing = folder.ancestors().take_while(|it| !it.exists()).map(Path::to_owned);
        self.made.extend(Vec::from_iter(missing).into_iter().rev());
        fs::create_dir_all(folder)
    }

    /// Whatever a run that was killed left there is removed.
    pub fn make_staging(&mut self, staging: &Path) -> io::Result<()> {
        let _ = fs::remove_dir_all(staging);
        self.stagings.push(staging.to_owned());
        fs::create_dir_all(staging)
    }

    /// Removes the staging folders, and each new folder that is still empty.
    pub fn clear(&mut self) {
        self.stagings.drain(..).for_each(|staging| drop(fs::remove_dir_all(staging)));
        self.made.drain(..).rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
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
        let mut scratch = hold();
        scratch.clear();
        std::process::exit(INTERRUPTED)
    });
}
