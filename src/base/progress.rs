//! How far a long job has come. Workers advance it; only the command line shows it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static LISTENER: OnceLock<fn(&str)> = OnceLock::new();

/// Names the function that is to show notices. Until one is named, they are dropped.
pub fn listen(show: fn(&str)) {
    LISTENER.get_or_init(|| show);
}

/// Gives a notice that cannot wait until the work returns, such as that it will take hours.
pub fn announce(notice: &str) {
    if let Some(show) = LISTENER.get() {
        show(notice);
    }
}

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    total: AtomicU64,
}

impl Progress {
    /// Begins a stage of `total` steps. Zero means that the total is not known.
    pub fn start(&self, total: u64) {
        self.done.store(0, Relaxed);
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// Steps done, and steps in all.
    pub fn position(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}
