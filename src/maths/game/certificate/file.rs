//! A certificate as a JSON file. Version 1 must stay readable in every later release.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Certificate, Proof};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::base::input;
use crate::maths::board::Board;
use crate::maths::game::Outcome;

const FORMAT: &str = "toolkit-certificate";
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 200;

/// What every version has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Version1<P> {
    format: String,
    version: u64,
    board: BoardFields,
    outcome: Outcome,
    proof: P,
}

/// Each is spelt as on the command line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFields {
    shape: String,
    length: u64,
    wrap: String,
    rule: String,
}

impl BoardFields {
    fn board(&self) -> Result<Board> {
        Board::new(self.shape.parse()?, self.length)?
            .with_rule(self.rule.parse()?)?
            .with_wrap(self.wrap.parse()?)
    }
}

impl Certificate {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&input::read(path, MAX_MEGABYTES)?)
    }

    pub(super) fn parse(source: &Source) -> Result<Self> {
        let version = version_of(source)?;
        if version != VERSION {
            return Err(Error::new(format!(
                "the certificate is of version {version}, and this release reads version {VERSION}"
            ))
            .help("use the release that wrote it, or a later one")
            .within(source));
        }
        let file: Version1<Proof> =
            serde_json::from_str(&source.text).map_err(|cause| unreadable(source, cause))?;
        let board = file.board.board().map_err(|error| error.within(source))?;
        Ok(Self { board, outcome: file.outcome, proof: file.proof })
    }

    pub(super) fn to_json(&self) -> serde_json::Result<String> {
        let board = BoardFields {
            shape: self.board.shape().ascii(),
            length: self.board.length(),
            wrap: self.board.wrap().to_string(),
            rule: self.board.rule().to_string(),
        };
        let (outcome, proof) = (self.outcome, &self.proof);
        let file = Version1 { format: FORMAT.to_owned(), version: VERSION, board, outcome, proof };
        // One entry to a row keeps a large strategy readable, and small.
        let text = serde_json::to_string(&file)?;
        Ok(text.replace("\"proof\"", "\n\"proof\"").replace("{\"own\"", "\n{\"own\"") + "\n")
    }

    /// Refuses a path that holds anything but a certificate, or whose folder is missing.
    pub fn check_destination(path: &Path) -> Result<()> {
        let shown = path.display();
        if !folder_of(path).is_dir() {
            return Err(Error::new(format!("cannot write {shown}: its folder does not exist"))
                .help("make the folder first"));
        }
        let is_replaceable = |found: fs::Metadata| {
            let version = || input::read(path, MAX_MEGABYTES).and_then(|text| version_of(&text));
            found.is_file() && (found.len() == 0 || version().is_ok())
        };
        match fs::metadata(path).map_or(true, is_replaceable) {
            true => Ok(()),
            false => Err(Error::new(format!("{shown} exists and is not a certificate"))
                .help("it was left as it is: choose another name, or remove it")),
        }
    }

    /// Puts the whole file in place, or leaves the path as it was.
    pub fn write(&self, path: &Path) -> Result<()> {
        Self::check_destination(path)?;
        self.write_whole(path)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
    }

    fn write_whole(&self, path: &Path) -> io::Result<()> {
        let text = self.to_json()?;
        if text.len() as u64 > MAX_MEGABYTES * 1_000_000 {
            return Err(io::Error::other(format!("it is over the limit of {MAX_MEGABYTES} MB")));
        }
        // An ordinary new file, since a temporary one is readable by its owner alone.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn version_of(source: &Source) -> Result<u64> {
    match serde_json::from_str(&source.text).map_err(|cause| unreadable(source, cause))? {
        Header { format, version } if format == FORMAT => Ok(version),
        _ => Err(not_a_certificate(source, &format!("its `format` is not `{FORMAT}`"))),
    }
}

fn unreadable(source: &Source, cause: serde_json::Error) -> Error {
    // The cause may quote the file, at any length.
    let (text, line, column) = (cause.to_string(), cause.line(), cause.column());
    let what = text.rsplit_once(" at line ").map_or(&*text, |(what, _)| what);
    not_a_certificate(source, &format!("{} (line {line}, column {column})", excerpt(what)))
}

fn not_a_certificate(source: &Source, why: &str) -> Error {
    Error::new(format!("this cannot be read as a certificate: {why}"))
        .help("`toolkit solve BOARD --certificate FILE` writes one")
        .within(source)
}
