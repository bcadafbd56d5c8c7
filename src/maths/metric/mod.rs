//! The catalogue of metrics. Validation, help and columns all read it.

mod catalogue;
pub mod closed;
mod cost;
mod value;

use std::cell::OnceCell;

use crate::base::diagnostic::{Result, choose};
use crate::maths::board::Board;
use crate::maths::count::Counts;
use crate::maths::game::{self, Reason};
use crate::maths::positions::{self, Census};

pub use catalogue::*;
pub use cost::{Cost, EASY_TO_FACTOR_DIGITS, Size, check_cell, check_factoring, check_total};
pub use value::{Breakdown, Key, Keys, Kind, Parts, Value};

/// One quantity that a board has.
#[derive(Debug)]
pub struct Metric {
    pub name: &'static str,
    pub label: &'static str,
    pub definition: &'static str,
    pub kind: Kind,
    /// What a proof about it starts from, if anything can.
    pub closed_form: Option<closed::Entry>,
    compute: fn(&Subject) -> Option<Value>,
    cost: fn(Size) -> Result<Cost>,
}

/// A board about to be measured, with the work that its metrics share.
pub struct Subject<'a> {
    counts: Counts<'a>,
    budget: u64,
    proved: Option<Reason>,
    census: OnceCell<Option<Census>>,
}

impl<'a> Subject<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self {
            counts: Counts::of(board),
            budget: game::EXPERIMENT_BUDGET,
            proved: None,
            census: OnceCell::new(),
        }
    }

    /// Sets how many positions may be searched for the outcome.
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Gives the outcome, where a certificate has proved it already.
    pub fn with_outcome(self, proved: Option<Reason>) -> Self {
        Self { proved, ..self }
    }

    fn census(&self) -> Option<&Census> {
        self.census.get_or_init(|| positions::census(self.board())).as_ref()
    }

    pub fn board(&self) -> &'a Board {
        self.counts.board
    }
}

impl Metric {
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("metric", name, CATALOGUE.map(|metric| (metric.name, metric)))
    }

    /// `None` where the metric has no meaning. Ask [`Self::cost`] first: it holds the limits.
    pub fn compute(&self, subject: &Subject) -> Option<Value> {
        (self.compute)(subject)
    }

    /// What the value costs, or the limit that computing it would break.
    pub fn cost(&self, size: Size) -> Result<Cost> {
        (self.cost)(size)
    }

    pub fn digits(&self, size: Size) -> Result<u64> {
        self.cost(size).map(|cost| cost.digits)
    }
}

impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[cfg(test)]
mod tests;
