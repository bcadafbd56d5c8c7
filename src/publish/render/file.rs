//! What rendering gives: files that are yet to be written.

use std::io::{self, Write};

use crate::base::diagnostic::{Error, Result};
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::{Column, Plan};

/// A file that is yet to be written, with its path inside its folder.
pub struct File<'a> {
    pub path: String,
    /// Data files can be far larger than the results, so they are made as they are written.
    write: Box<Writer<'a>>,
}

type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a;

impl<'a> File<'a> {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::streamed(path, move |out| out.write_all(&bytes))
    }

    pub fn streamed(
        path: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self { path: path.into(), write: Box::new(write) }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.write)(out)
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_err(|cause| Error::new(cause.to_string()))?;
        Ok(bytes)
    }
}

#[derive(Default)]
pub struct Rendered<'a> {
    pub files: Vec<File<'a>>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// An error for each false claim that a call described.
    pub false_claims: Vec<Error>,
}

/// A warning that `what` cannot show these characters.
pub fn lacks(
    what: &str,
    characters: impl IntoIterator<Item = char>,
    advice: &str,
) -> Option<String> {
    let named: Vec<String> =
        characters.into_iter().take(12).map(|c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    (!named.is_empty()).then(|| format!("{what} lacks {}; {advice}", named.join(", ")))
}

/// Writes the text that `add` makes of each row, in order. An error in computing a row is
/// wrapped in the I/O error.
pub fn streamed<Text: Default + Send + Into<Vec<u8>>>(
    plan: &Plan,
    results: &Results,
    wanted: impl Fn(&Column) -> bool,
    add: impl Fn(&mut Text, &Row) + Sync,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut failure = None;
    let write = |piece: Text| {
        out.write_all(&piece.into()).map_err(|cause| Error::new(failure.insert(cause).to_string()))
    };
    let outcome = results.in_pieces(plan, wanted, add, write);
    outcome.map_err(|error| failure.unwrap_or_else(|| io::Error::other(error)))
}
