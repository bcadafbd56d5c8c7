//! The catalogue of metrics. Validation, help and columns all read it.

mod catalogue;
pub mod closed;
mod cost;
pub mod own;
mod subject;
mod value;

use self::cost::Pricing;
use crate::base::diagnostic::{Error, listed};
use crate::base::diagnostic::{Result, choose};
use crate::maths::any_board::AnyBoard;

pub use catalogue::*;
pub use cost::{Cost, EASY_TO_FACTOR_DIGITS, Size, check_cell, check_factoring, check_total};
pub use subject::{Memory, Subject};
pub use value::{Breakdown, Key, Keys, Kind, Parts, Value};

/// One quantity that a board has.
#[derive(Debug)]
pub struct Metric {
    pub name: &'static str,
    pub label: &'static str,
    pub definition: &'static str,
    pub kind: Kind,
    /// Whether claims or findings rest on it, so that no column of a user's may hide its name.
    pub is_reserved: bool,
    /// The formulas that a proof about this metric starts from, if it has any.
    pub closed_form: Option<closed::Entry>,
    compute: fn(&Subject) -> Option<Value>,
    cost: Pricing,
}

impl Metric {
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("metric", name, CATALOGUE.map(|metric| (metric.name, metric)))
    }

    /// `None` where the metric has no meaning. Ask [`Self::cost`] first: it holds the limits.
    pub fn compute(&self, subject: &Subject) -> Result<Option<Value>> {
        let value = (self.compute)(subject);
        subject.failure.take().map_or(Ok(value), Err)
    }

    /// What the value costs, or the limit that computing it would break.
    pub fn cost(&self, size: Size) -> Result<Cost> {
        if size.has_start() && !matches!(self.cost, Pricing::Games | Pricing::Formula(_)) {
            let names = listed(CATALOGUE.iter().filter(|it| it.counts_games()).map(|it| it.name));
            return Err(Error::new(format!("`{}` is not counted from a position", self.name))
                .help(format!("{names} are; `toolkit solve` says who wins from one")));
        }
        self.cost.of(size)
    }

    /// Whether it counts positions or games, which depend on the game that is played.
    pub fn counts_play(&self) -> bool {
        matches!(self.cost, Pricing::Positions | Pricing::Games)
    }

    /// Whether it counts games or their chances, which depend on where play starts.
    pub fn counts_games(&self) -> bool {
        matches!(self.cost, Pricing::Games)
    }

    /// Whether only doing the work can tell that it is past a limit, or that a certificate is bad.
    pub fn can_fail(&self) -> bool {
        matches!(self.cost, Pricing::Search | Pricing::Frontier(_))
    }

    pub fn digits(&self, size: Size) -> Result<u64> {
        self.cost(size).map(|cost| cost.digits)
    }
}

/// The greatest Δ that a line of this board could have. It is 0 if the cells have no coordinates.
pub fn highest_delta(board: &AnyBoard) -> u64 {
    board.dimension().or_else(|| own::axes(board.own()?)).unwrap_or(0)
}

impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[cfg(test)]
mod tests;
