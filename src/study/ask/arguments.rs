//! The arguments of a call as text. Each is read by the parser of the flag and the key of its name.

use std::collections::BTreeMap;
use std::path::Path;
use std::str::FromStr;

use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Shape;
use crate::maths::game::Game;
use crate::study::sweep::Case;
use crate::study::sweep::Ranges;

pub(super) const NAMING_A_BOARD: [&str; 5] = ["board", "length", "wrap", "rule", "without"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Arguments(BTreeMap<String, String>);

impl FromIterator<(String, String)> for Arguments {
    fn from_iter<T: IntoIterator<Item = (String, String)>>(given: T) -> Self {
        Self(given.into_iter().collect())
    }
}

impl Arguments {
    /// Refuses any other argument. If a misspelt one were ignored, the call would answer for
    /// another board.
    pub fn only(&self, known: &[&str]) -> Result<&Self> {
        match self.0.keys().find(|name| !known.contains(&name.as_str())) {
            Some(name) if known.is_empty() => {
                Err(Error::unknown("argument", name, known).help("this takes none"))
            }
            Some(name) => Err(Error::unknown("argument", name, known)),
            None => Ok(self),
        }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn required(&self, name: &str) -> Result<&str> {
        self.get(name).ok_or_else(|| {
            Error::new(format!("`{name}` is missing")).help(format!("add it, as in `{name}=\"…\"`"))
        })
    }

    pub(super) fn parse<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>> {
        self.get(name).map(str::parse).transpose()
    }

    /// The cell that lines must pass, which goes by either of two names.
    pub(super) fn cell(&self) -> Result<Option<&str>> {
        match (self.get("through"), self.get("cell")) {
            (Some(_), Some(_)) => {
                Err(Error::new("`through` and `cell` mean the same").help("remove one"))
            }
            (through, cell) => Ok(through.or(cell)),
        }
    }

    /// The number from which the call's cells count.
    pub(super) fn origin(&self, board: &AnyBoard) -> Result<u64> {
        self.get("one_based").map_or(Ok(0), |text| board.parse_origin(text))
    }

    /// The game in progress that `after` or `position` gives. No moves at all give none.
    pub(super) fn game(&self, case: &Case) -> Result<Option<Game>> {
        let after = self.get("after").filter(|moves| !moves.trim().is_empty());
        Game::read(case, after, self.get("position"), self.origin(&case.board)?)
    }

    pub(super) fn ranges(&self) -> Ranges<'_> {
        let [side, dimension, sides, length, wrap, rule, game] =
            ["side", "dimension", "sides", "length", "wrap", "rule", "game"]
                .map(|name| self.get(name));
        Ranges { side, dimension, sides, length, wrap, rule, game }
    }

    /// The arguments that say which board is meant, before any cells are taken out.
    pub(super) fn of_board(&self) -> Self {
        let given = self
            .0
            .iter()
            .filter(|(name, _)| NAMING_A_BOARD.contains(&name.as_str()) && *name != "without");
        Self(given.map(|(name, text)| (name.clone(), text.clone())).collect())
    }

    pub(super) fn board(&self, folder: &Path) -> Result<AnyBoard> {
        let name = self.required("board")?;
        let is_box = name.parse::<Shape>().is_ok_and(|shape| shape.side().is_none());
        self.ranges().board(name, folder).map_err(|error| {
            match is_box && self.get("length").is_none() {
                true => error.help("give the marks in a row, as in `length=4`"),
                false => error,
            }
        })
    }
}
