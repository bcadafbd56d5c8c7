//! The arguments of a call in prose, and the boards that they name.

use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::maths::board::{Board, Shape};
use crate::maths::derivation::Quantity;
use crate::maths::derivation::find::{self, Finding};
use crate::maths::metric::{self, Metric};
use crate::study::ask::Part;
use crate::study::sweep::{Defaults, Ranges};

/// A misspelt one is refused, as the call would give another board's number.
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    pub fn new(given: Vec<(String, String)>) -> Self {
        Self(given)
    }

    pub fn only(&self, known: &[&str]) -> Result<&Self> {
        match self.0.iter().find(|(name, _)| !known.contains(&&**name)) {
            Some((name, _)) if known.is_empty() => {
                Err(Error::unknown("argument", name, known).help("this takes none"))
            }
            Some((name, _)) => Err(Error::unknown("argument", name, known)),
            None => Ok(self),
        }
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone())
    }

    pub fn required(&self, name: &str) -> Result<String> {
        self.get(name).ok_or_else(|| {
            Error::new(format!("`{name}` is missing")).help(format!("add it, as in `{name}=\"…\"`"))
        })
    }

    pub fn has_proof(&self) -> Result<bool> {
        let choices = [("true", true), ("false", false)];
        self.get("proof").map_or(Ok(true), |word| choose("value of `proof`", &word, choices))
    }

    fn ranges(&self) -> Ranges<'_> {
        let text =
            |name: &str| self.0.iter().find(|(given, _)| given == name).map(|(_, value)| &**value);
        Ranges {
            side: text("side"),
            dimension: text("dimension"),
            sides: text("sides"),
            length: text("length"),
            wrap: text("wrap"),
            rule: text("rule"),
        }
    }

    pub fn finding(&self) -> Result<Finding> {
        let metric = self.get("metric").map_or(Ok(&metric::LINES), |name| Metric::named(&name))?;
        let (deltas, cell) = (
            self.get("delta").map(|text| text.parse()).transpose()?,
            self.get("cell").map(|text| text.parse()).transpose()?,
        );
        let (quantity, sweep) =
            (Quantity::new(metric, deltas, cell)?, self.ranges().sweep(Defaults::SMALL_CUBES)?);
        let letters =
            if quantity.has_delta() { sweep.letters()?.with_delta() } else { sweep.letters()? };
        let finding = find::formula(&quantity, &sweep.boards()?, &letters)?;
        match finding.judgement {
            Some(_) if finding.latex.is_some() => Ok(finding),
            _ => Err(Error::new("no formula was found for these boards")
                .help(finding.remark.unwrap_or_default())),
        }
    }

    pub fn board(&self) -> Result<Board> {
        let (options, shape): (_, Shape) =
            (self.ranges().options("side")?, self.required("board")?.parse()?);
        let lacks_length = shape.side().is_none() && self.get("length").is_none();
        options.board(&shape).map_err(|error| {
            if lacks_length {
                error.help("give the marks in a row, as in `length=4`")
            } else {
                error
            }
        })
    }

    pub fn part(&self, board: &Board) -> Result<Option<Part>> {
        match (self.get("delta"), self.get("through")) {
            (Some(_), Some(_)) => {
                Err(Error::new("this takes `delta` or `through`, not both").help("remove one"))
            }
            (Some(delta), None) => Ok(Some(Part::Delta(delta.trim().parse().map_err(|_| {
                Error::new(format!("Δ cannot be `{}`", excerpt(&delta)))
                    .help("give a whole number, as in `delta=2`")
            })?))),
            (None, cell) => {
                Ok(cell.map(|cell| board.parse_cell(&cell, 0)).transpose()?.map(Part::Through))
            }
        }
    }
}
