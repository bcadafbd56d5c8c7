//! A certificate as JSON text. Version 1 must stay readable in every later release.

use serde::{Deserialize, Serialize};

use super::{Certificate, Proof};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::maths::board::Board;
use crate::maths::game::Outcome;

const FORMAT: &str = "toolkit-certificate";
const VERSION: u64 = 1;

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
    /// Whether the text says that it is a certificate, of whatever version.
    pub fn is_claimed_by(source: &Source) -> bool {
        version_of(source).is_ok()
    }

    pub fn parse(source: &Source) -> Result<Self> {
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

    pub fn to_json(&self) -> serde_json::Result<String> {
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
}

/// A shape, spelt as on the command line.
pub mod shape {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use crate::base::diagnostic::Error;
    use crate::maths::board::Shape;

    pub fn serialize<S: Serializer>(shape: &Shape, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&shape.ascii())
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Shape, D::Error> {
        String::deserialize(from)?
            .parse()
            .map_err(|error: Error| de::Error::custom(error.message()))
    }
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
