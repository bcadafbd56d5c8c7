//! Limits on what Tera may read and write, and room for the crates that recurse.

use std::{io, panic, thread};

use crate::base::diagnostic::{Error, Result};

const MAX_BRANCHES: usize = 500;
/// Several times what the deepest input within the limits needs in an unoptimised build.
const STACK_BYTES: usize = 256 << 20;

/// Text that Tera is writing, which takes no more once it is over its limit.
pub struct LimitedText {
    bytes: Vec<u8>,
    limit: usize,
}

impl LimitedText {
    pub fn of_megabytes(megabytes: usize) -> Self {
        Self { bytes: Vec::new(), limit: megabytes * 1_000_000 }
    }

    /// `None` if it passed the limit.
    pub fn finish(self) -> Option<String> {
        String::from_utf8(self.bytes).ok().filter(|text| text.len() <= self.limit)
    }
}

impl io::Write for LimitedText {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.bytes.len() > self.limit {
            true => Err(io::ErrorKind::FileTooLarge.into()),
            false => self.bytes.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Tera's parser goes one call deeper for each `elif` of the `if`s that are open. `opener` starts
/// a statement, and an error has its span in `template`.
pub fn check_branches(template: &str, opener: &str) -> Result<()> {
    let mut open = vec![0];
    for (at, _) in template.match_indices(opener) {
        let inside = template[at + opener.len()..].trim_start_matches('-').trim_start();
        let branches = open.last().copied().unwrap_or(0);
        match inside.split(|c: char| !c.is_ascii_alphabetic()).next() {
            Some("if") => open.push(branches),
            Some("endif") => drop(open.pop()),
            Some("elif") if branches == MAX_BRANCHES => {
                return Err(Error::new(format!("this passes the limit of {MAX_BRANCHES} `elif`s"))
                    .help("look the value up in a list or a map")
                    .at(at..at + opener.len()));
            }
            Some("elif") => open.last_mut().into_iter().for_each(|count| *count += 1),
            _ => {}
        }
    }
    Ok(())
}

/// Does `work` on a thread with a large stack, which costs memory only as far as it is used.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    thread::scope(|scope| {
        let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            started.map_err(|cause| Error::new(format!("cannot start a thread: {cause}")))?;
        thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
