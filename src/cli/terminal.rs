//! Results to stdout; messages and progress to stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::base::diagnostic::{Error, Result};
use crate::base::progress::{self, Progress};

/// Writes results. A reader that has seen enough and closed the pipe is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        // Results that are made as they are written can fail for a reason of their own.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => Err(cause
            .downcast()
            .unwrap_or_else(|cause| Error::new(format!("cannot write the results: {cause}")))),
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<()> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Writes a message. If stderr is gone, there is nowhere left to say so.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| tell(format_args!("warning: {warning}")));
}

/// Does `work`, and on a terminal shows its progress once it has taken a second.
pub fn with_progress<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return work(progress);
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_working_after = |millis| {
                finished.recv_timeout(Duration::from_millis(millis))
                    == Err(RecvTimeoutError::Timeout)
            };
            if !is_working_after(1000) {
                return;
            }
            let bar = ProgressBar::no_length().with_elapsed(Duration::from_secs(1));
            loop {
                match progress::long_task() {
                    Some(task) => draw(&bar, &task.doing, &task.progress),
                    None => draw(&bar, doing, progress),
                }
                if !is_working_after(100) {
                    return bar.finish_and_clear();
                }
            }
        });
        let result = work(progress);
        drop(working);
        result
    })
}

fn draw(bar: &ProgressBar, doing: &str, progress: &Progress) {
    let (done, total) = progress.position();
    let template = match (done, total) {
        (0, 0 | 1) => "{spinner} {msg} {elapsed}",
        (_, 0) => "{spinner} {msg} {human_pos} {elapsed}",
        _ => "{msg} {bar:30} {percent}% {elapsed}",
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.set_message(doing.to_owned());
    bar.set_length(total);
    bar.set_position(done);
    bar.tick();
}
