//! A page that a template is writing, which takes no more once it is over the limit.

use std::io;

use crate::base::diagnostic::{Error, Result};

const MAX_MEGABYTES: usize = 200;

#[derive(Default)]
pub struct LimitedPage(Vec<u8>);

impl LimitedPage {
    fn is_full(&self) -> bool {
        self.0.len() > MAX_MEGABYTES * 1_000_000
    }

    pub fn check(&self, name: &str) -> Result<()> {
        match self.is_full() {
            true => {
                Err(Error::new(format!("the page `{name}` passes the limit of {MAX_MEGABYTES} MB"))
                    .help("shorten its template's loops, or draw fewer figures"))
            }
            false => Ok(()),
        }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.0).into_owned()
    }
}

impl io::Write for LimitedPage {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.is_full() { Err(io::ErrorKind::FileTooLarge.into()) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
