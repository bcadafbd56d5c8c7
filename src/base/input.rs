//! Reading a user's files. Each is noted, so that none is written over, and `--watch` sees them all.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use crate::base::diagnostic::{Error, Result, Source};

/// What tells that a file or a folder has changed.
#[derive(Clone, PartialEq)]
pub enum Stamp {
    Missing,
    File { modified: Option<SystemTime>, bytes: u64 },
    Folder(Vec<PathBuf>),
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(found) if found.is_dir() => Self::Folder(visible_in(path).unwrap_or_default()),
            Ok(found) => Self::File { modified: found.modified().ok(), bytes: found.len() },
            Err(_) => Self::Missing,
        }
    }
}

/// Each path that has been read or looked for, as it was then.
pub fn opened() -> MutexGuard<'static, BTreeMap<PathBuf, Stamp>> {
    static OPENED: Mutex<BTreeMap<PathBuf, Stamp>> = Mutex::new(BTreeMap::new());
    OPENED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn note(path: &Path) {
    opened().entry(path.to_owned()).or_insert_with(|| Stamp::of(path));
}

/// What a folder holds, in order, less the names that start with a dot.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    note(folder);
    visible_in(folder)
}

fn visible_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    entries.sort_by_key(|entry| entry.file_name());
    Ok(entries.iter().map(|entry| entry.path()).collect())
}

pub fn read_bytes(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
    note(path);
    peek(path, megabytes)
}

/// Reads a file that is no input, such as one that may be replaced.
pub fn peek(path: &Path, megabytes: u64) -> Result<Vec<u8>> {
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
    decode(path, &read_bytes(path, megabytes)?)
}

pub fn decode(path: &Path, bytes: &[u8]) -> Result<Source> {
    let (mut text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let source = Source::new(path.display().to_string(), text);
    let is_bad = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    match source.text.find(is_bad) {
        Some(at) => Err(Error::new("this file is not UTF-8 text")
            .help("save it as UTF-8")
            .at(at..at + 1)
            .within(&source)),
        None => Ok(source),
    }
}
