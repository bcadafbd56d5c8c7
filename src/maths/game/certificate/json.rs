//! A certificate as JSON text. Each version must stay readable in every later release.
//!
//! Version 2 adds the game, and boards of own lines. Whatever version 1 can hold is written in it.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::Certificate;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::json;
use crate::maths::any_board::OwnBoardBuilder;
use crate::maths::any_board::{AnyBoard, OwnBoard};
use crate::maths::board::{Board, CellName};
use crate::maths::game::outcome::Outcome;
use crate::maths::game::setup::{GameKind, Setup};

const FORMAT: &str = "toolkit-certificate";

/// What every version has.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File<B, P> {
    format: String,
    version: u64,
    /// Given in version 2, and only there.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameKind>,
    /// A `BoardFields`, or in version 2 an `OwnFields`.
    board: B,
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnFields<Cells, Lines> {
    name: String,
    length: usize,
    cells: Cells,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    without: Vec<CellName>,
    lines: Lines,
}

fn read_board(fields: &RawValue, version: u64) -> Result<AnyBoard> {
    #[derive(Deserialize)]
    struct Kind {
        shape: Option<IgnoredAny>,
    }
    fn typed<'a, T: Deserialize<'a>>(fields: &'a RawValue) -> Result<T> {
        serde_json::from_str(fields.get()).map_err(|cause| bad_board(json::without_place(&cause)))
    }
    if version > 1 && typed::<Kind>(fields)?.shape.is_none() {
        return read_own(typed(fields)?)
            .map(AnyBoard::from)
            .map_err(|error| Error::new(error.in_a_row()));
    }
    let BoardFields { shape, length, wrap, rule } = typed(fields)?;
    Ok(Board::new(shape.parse()?, length)?
        .with_rule(rule.parse()?)?
        .with_wrap(wrap.parse()?)?
        .into())
}

/// Each list is checked as it is read, so a long one that repeats itself is refused at once.
fn read_own(fields: OwnFields<&RawValue, &RawValue>) -> Result<OwnBoard> {
    let name = fields.name.replace(char::is_control, " ");
    let mut board = OwnBoardBuilder::new(name, fields.length)?;
    json::each_item(fields.cells.get(), |cell| board.add_cell(cell), bad_board)?;
    json::each_item(fields.lines.get(), |line| board.add_line(line), bad_board)?;
    board.finish(fields.without)
}

fn bad_board(why: String) -> Error {
    Error::new(format!("cannot read its board: {why}"))
}

fn write_board(board: &AnyBoard) -> serde_json::Result<serde_json::Value> {
    match board {
        AnyBoard::Regular(board) => serde_json::to_value(BoardFields {
            shape: board.shape().ascii(),
            length: board.length(),
            wrap: board.wrap().to_string(),
            rule: board.rule().to_string(),
        }),
        AnyBoard::Own(own) => serde_json::to_value(OwnFields {
            name: own.source().to_owned(),
            length: own.length(),
            cells: own.cells(),
            without: own.removed().to_vec(),
            lines: own.lines(),
        }),
    }
}

impl Certificate {
    pub fn parse(source: &Source) -> Result<Self> {
        let version = version_of(source)?;
        if !(1..=2).contains(&version) {
            return Err(Error::new(format!(
                "the certificate is of version {version}, and this release reads 1 and 2"
            ))
            .help("use the release that wrote it, or a later one")
            .within(source));
        }
        let File { game, board, outcome, proof, .. } =
            serde_json::from_str(&source.text).map_err(|cause| unreadable(source, cause))?;
        if game.is_some() != (version > 1) {
            return Err(not_a_certificate(
                source,
                "version 2 has a `game`, and version 1 has none",
            ));
        }
        let board = read_board(board, version).map_err(|error| error.within(source))?;
        Ok(Self { setup: Setup { board, game: game.unwrap_or_default() }, outcome, proof })
    }

    pub fn to_json(&self) -> serde_json::Result<String> {
        let Setup { board, game } = &self.setup;
        let game = board.own().map(|_| *game).or(game.unless_ordinary());
        let (format, version) = (FORMAT.to_owned(), if game.is_some() { 2 } else { 1 });
        let (board, outcome, proof) = (write_board(board)?, self.outcome, &self.proof);
        let text = serde_json::to_string(&File { format, version, game, board, outcome, proof })?;
        // One entry to a row keeps a large strategy readable. No JSON string can hold these texts.
        Ok(text.replace(",\"proof\":", ",\n\"proof\":").replace("{\"own\":", "\n{\"own\":") + "\n")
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
    let (what, line, column) = (json::without_place(&cause), cause.line(), cause.column());
    not_a_certificate(source, &format!("{what} (line {line}, column {column})"))
}

fn not_a_certificate(source: &Source, why: &str) -> Error {
    Error::new(format!("this cannot be read as a certificate: {why}"))
        .help("`toolkit solve BOARD --certificate FILE` writes one")
        .within(source)
}
