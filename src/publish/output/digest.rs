//! A fingerprint of a file's bytes, taken as they stream past. It detects edits, not forgeries.

use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::{fmt, fs};

use xxhash_rust::xxh3::Xxh3;

use crate::publish::render::File;

const BUFFER_BYTES: usize = 1 << 16;
const HEX_DIGITS: usize = 32;
/// Files that other line endings would damage.
const BINARY: [&str; 6] = ["pdf", "png", "jpg", "jpeg", "gif", "webp"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Digest(u128);

impl Digest {
    /// Writes `file` to `out`.
    pub fn of_writing(file: &File, out: impl Write) -> io::Result<Self> {
        Self::of_stream(out, |out| file.write(out))
    }

    /// Whether this is a plain file with a digest that is wanted. A link has no digest.
    ///
    /// A checkout may change the line endings of text, so that is also tried with each kind.
    pub fn is_on_disk(path: &Path, is_wanted: impl Fn(Self) -> bool) -> bool {
        let matches = |ending| Self::of_file(path, ending).is_some_and(&is_wanted);
        let is_text = path.extension().is_none_or(|suffix| !BINARY.iter().any(|it| suffix == *it));
        matches(None) || is_text && (matches(Some(b"\n")) || matches(Some(b"\r\n")))
    }

    /// Of a plain file, as it is or with this `ending` to each row.
    pub fn of_file(path: &Path, ending: Option<&[u8]>) -> Option<Self> {
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        let mut file = BufReader::with_capacity(2 * BUFFER_BYTES, fs::File::open(path).ok()?);
        let digest = Self::of_stream(io::sink(), |out| match ending {
            Some(ending) => copy_with_endings(&mut file, ending, out),
            None => io::copy(&mut file, out).map(drop),
        });
        digest.ok()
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

fn copy_with_endings(
    text: &mut impl BufRead,
    ending: &[u8],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut row = Vec::new();
    while text.read_until(b'\n', &mut row)? > 0 {
        if row.pop_if(|last| *last == b'\n').is_some() {
            row.pop_if(|last| *last == b'\r');
            row.extend(ending);
        }
        out.write_all(&row)?;
        row.clear();
    }
    Ok(())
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
