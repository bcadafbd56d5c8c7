//! A fingerprint of a file's bytes, taken as they stream past. It detects edits, not forgeries.

use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;
use std::{fmt, fs};

use xxhash_rust::xxh3::Xxh3;

use crate::publish::render::File;

const BUFFER_BYTES: usize = 1 << 16;
const HEX_DIGITS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(u128);

impl Digest {
    /// Writes `file` to `out`.
    pub fn of_writing(file: &File, out: impl Write) -> io::Result<Self> {
        Self::of_stream(out, |out| file.write(out))
    }

    /// `None` unless this is a plain file that can be read: a link has no digest.
    pub fn on_disk(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let mut file = BufReader::with_capacity(2 * BUFFER_BYTES, fs::File::open(path).ok()?);
        Self::of_stream(io::sink(), |out| io::copy(&mut file, out).map(drop)).ok()
    }

    pub fn parse(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().filter(|_| text.len() == HEX_DIGITS).map(Self)
    }

    fn of_stream(
        out: impl Write,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<Self> {
        let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, Hashing { out, hash: Xxh3::new() });
        write(&mut buffer)?;
        buffer.flush()?;
        Ok(Self(buffer.get_ref().hash.digest128()))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:0HEX_DIGITS$x}", self.0)
    }
}

struct Hashing<W> {
    out: W,
    hash: Xxh3,
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hash.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
