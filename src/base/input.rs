//! Reading a user's file as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::diagnostic::{Error, Result, Source};

pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    let name = path.display().to_string();
    let limit = megabytes * 1_000_000;
    let unreadable = |cause| Error::new(format!("cannot read {name}: {cause}"));
    let file = File::open(path).map_err(unreadable)?;
    let mut size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        // A pipe reports no size, so the read is bounded too.
        size = file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64;
    }
    if size > limit {
        return Err(Error::new(format!(
            "{name} is over the limit of {megabytes} MB for such a file"
        ))
        .help("check that it is the file you meant, or split it"));
    }
    Ok(bytes)
}

/// Reads at most `megabytes` of UTF-8, or of UTF-16 with a byte-order mark.
pub fn read(path: &Path, megabytes: u64) -> Result<Source> {
    let (name, bytes) = (path.display().to_string(), read_bytes(path, megabytes)?);
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    let source = Source::new(name, text.replace("\r\n", "\n").replace('\r', "\n"));
    let is_bad = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    match source.text.find(is_bad) {
        Some(at) => Err(Error::new("this file is not UTF-8 text")
            .help("save it as UTF-8")
            .at(at..at + 1)
            .within(&source)),
        None => Ok(source),
    }
}
