//! How far a long job has come. Workers advance it; only the command line shows it.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::diagnostic::counted;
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

/// Work that takes longer than this is announced.
const LONG_SECONDS: u64 = 20;

/// "30 seconds" or "2 hours", if a user should be told of so long a wait.
pub fn long_time(seconds: u64) -> Option<String> {
    Some(match seconds {
        ..LONG_SECONDS => return None,
        LONG_SECONDS..55 => counted(seconds.next_multiple_of(10), "second"),
        55..5400 => counted((seconds + 30) / 60, "minute"),
        _ => counted(seconds.saturating_add(1800) / 3600, "hour"),
    })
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

/// A stretch of work deep inside a job, such as one search. It can be shown until it is dropped.
pub struct Task(Arc<Running>);

pub struct Running {
    pub doing: String,
    pub started: Instant,
    pub progress: Progress,
}

fn running() -> MutexGuard<'static, Vec<Arc<Running>>> {
    static RUNNING: Mutex<Vec<Arc<Running>>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The oldest task, if it has lasted long enough to be worth showing in place of the whole job.
pub fn long_task() -> Option<Arc<Running>> {
    running().first().filter(|task| task.started.elapsed() > Duration::from_millis(500)).cloned()
}

impl Task {
    pub fn begin(doing: String, total: u64) -> Self {
        let progress = Progress { total: total.into(), ..Progress::default() };
        let task = Arc::new(Running { doing, started: Instant::now(), progress });
        running().push(task.clone());
        Self(task)
    }

    /// About how many seconds all its steps would take, at the pace so far.
    pub fn seconds_in_all(&self) -> u64 {
        let (done, total) = self.position();
        let nanoseconds = self.0.started.elapsed().as_nanos() * u128::from(total);
        (nanoseconds / u128::from(done.max(1)) / 1_000_000_000).try_into().unwrap_or(u64::MAX)
    }
}

impl Deref for Task {
    type Target = Progress;

    fn deref(&self) -> &Progress {
        &self.0.progress
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        running().retain(|task| !Arc::ptr_eq(task, &self.0));
    }
}
