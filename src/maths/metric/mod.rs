//! The catalogue of metrics. Validation, help and columns all read it.

pub mod closed;
mod cost;

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::base::diagnostic::{Result, choose};
use crate::base::exact::{self, Factors};
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::count::{self, Counts};
use crate::maths::game::{self, Reason};

pub use cost::{EASY_TO_FACTOR_DIGITS, Size, check_cell, check_factoring, check_total};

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
    digits: fn(Size) -> Result<u64>,
}

/// The form of a metric's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Count,
    Ratio,
    Delta,
    ByDelta,
    Factors,
    Distribution,
    Outcome,
}

impl Kind {
    /// Whether a value is one number, which a chart can plot and a formula can use.
    pub fn is_number(self) -> bool {
        matches!(self, Self::Count | Self::Ratio | Self::Delta)
    }
}

/// Large variants are boxed, as a sweep holds millions of values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Count(BigUint),
    Ratio(Box<BigRational>),
    Delta(u64),
    /// From Δ = 1.
    ByDelta(Box<[BigUint]>),
    Factors(Box<Factors>),
    /// Cells, by the number of lines through them.
    Distribution(BTreeMap<BigUint, BigUint>),
    /// The reason holds the outcome.
    Outcome(Box<Reason>),
}

impl Value {
    pub fn ratio(ratio: BigRational) -> Self {
        Self::Ratio(Box::new(ratio))
    }

    pub fn number(&self) -> Option<BigRational> {
        match self {
            Self::Count(count) => Some(exact::whole(count.clone())),
            Self::Ratio(ratio) => Some((**ratio).clone()),
            Self::Delta(delta) => Some(exact::whole(*delta)),
            _ => None,
        }
    }
}

/// A board about to be measured, with the work that its metrics share.
pub struct Subject<'a> {
    counts: Counts<'a>,
    budget: u64,
}

impl<'a> Subject<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { counts: Counts::of(board), budget: game::EXPERIMENT_BUDGET }
    }

    /// Sets how many positions may be searched for the outcome.
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    pub fn board(&self) -> &'a Board {
        self.counts.board
    }
}

impl Metric {
    pub fn named(name: &str) -> Result<&'static Self> {
        choose("metric", name, CATALOGUE.map(|metric| (metric.name, metric)))
    }

    /// `None` where the metric has no meaning. Ask [`Self::digits`] first: it holds the limits.
    pub fn compute(&self, subject: &Subject) -> Option<Value> {
        (self.compute)(subject)
    }

    /// At most how many digits the value has, or the limit that computing it would break.
    pub fn digits(&self, size: Size) -> Result<u64> {
        (self.digits)(size)
    }
}

impl PartialEq for Metric {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub static CATALOGUE: [&Metric; 11] = [
    &CELLS,
    &LINES,
    &LINES_PER_CELL,
    &GROWTH,
    &LINES_PER_CELL_GROWTH,
    &BY_DELTA,
    &DIRECTIONS,
    &COMMONEST_DELTA,
    &FACTORS,
    &LINES_THROUGH,
    &OUTCOME,
];

/// What is computed when nothing is asked for.
pub static DEFAULTS: [&Metric; 5] = [&CELLS, &LINES, &LINES_PER_CELL, &GROWTH, &BY_DELTA];

pub static CELLS: Metric = Metric {
    name: "cells",
    label: "cells",
    definition: "The number of cells on the board.",
    kind: Kind::Count,
    closed_form: Some(closed::CELLS),
    compute: |subject| Some(Value::Count(subject.counts.cells())),
    digits: cost::count,
};

pub static LINES: Metric = Metric {
    name: "lines",
    label: "lines",
    definition: "The number of winning lines. A line is a set of cells, so it counts once however it is walked.",
    kind: Kind::Count,
    closed_form: Some(closed::LINES),
    compute: |subject| Some(Value::Count(subject.counts.lines())),
    digits: cost::count,
};

pub static LINES_PER_CELL: Metric = Metric {
    name: "lines_per_cell",
    label: "lines per cell",
    definition: "Lines divided by cells. The mean number of lines through a cell is this times the length.",
    kind: Kind::Ratio,
    closed_form: Some(closed::LINES_PER_CELL),
    compute: |subject| subject.counts.lines_per_cell().map(Value::ratio),
    digits: cost::ratio,
};

pub static GROWTH: Metric = Metric {
    name: "growth",
    label: "growth",
    definition: "Lines divided by the lines of the same cube one dimension lower. It is undefined in dimension 1, on boxes with unequal sides, and where the lower cube has no lines.",
    kind: Kind::Ratio,
    closed_form: Some(closed::GROWTH),
    compute: |subject| subject.counts.growth().map(Value::ratio),
    digits: cost::ratio,
};

pub static LINES_PER_CELL_GROWTH: Metric = Metric {
    name: "lines_per_cell_growth",
    label: "growth of lines per cell",
    definition: "Lines per cell divided by lines per cell one dimension lower, which is growth divided by the side.",
    kind: Kind::Ratio,
    closed_form: Some(closed::LINES_PER_CELL_GROWTH),
    compute: |subject| subject.counts.lines_per_cell_growth().map(Value::ratio),
    digits: cost::ratio,
};

pub static BY_DELTA: Metric = Metric {
    name: "by_delta",
    label: "lines by Δ",
    definition: "The lines split by Δ, the number of coordinates that vary along a line: 1 for a row, 2 for a diagonal of a plane, and so on. A line of one cell has Δ = 0.",
    kind: Kind::ByDelta,
    closed_form: None,
    compute: |subject| Some(Value::ByDelta(count::lines_by_delta(subject.board()).into())),
    digits: cost::by_delta,
};

pub static DIRECTIONS: Metric = Metric {
    name: "directions",
    label: "directions",
    definition: "The number of different steps that lines take from one cell to the next, counting a step and its reverse as one.",
    kind: Kind::Count,
    closed_form: Some(closed::DIRECTIONS),
    compute: |subject| Some(Value::Count(count::directions(subject.board()))),
    digits: cost::count,
};

pub static COMMONEST_DELTA: Metric = Metric {
    name: "commonest_delta",
    label: "commonest Δ",
    definition: "The number of varying coordinates that the most lines have; the greater, where two tie.",
    kind: Kind::Delta,
    closed_form: None,
    compute: |subject| subject.counts.commonest_delta().map(Value::Delta),
    digits: cost::commonest_delta,
};

pub static FACTORS: Metric = Metric {
    name: "factors",
    label: "factors",
    definition: "The prime factors of the number of lines. A part marked “not split” was beyond the budget for factoring. A factor above 2⁶⁴ is prime by the Baillie–PSW test, which has no known exception.",
    kind: Kind::Factors,
    closed_form: None,
    compute: |subject| subject.counts.factors().map(|factors| Value::Factors(Box::new(factors))),
    digits: cost::factors,
};

pub static LINES_THROUGH: Metric = Metric {
    name: "lines_through",
    label: "lines through a cell",
    definition: "How many cells lie on how many lines.",
    kind: Kind::Distribution,
    closed_form: None,
    compute: |subject| Some(Value::Distribution(count::cells_by_lines_through(subject.board()))),
    digits: cost::lines_through,
};

pub static OUTCOME: Metric = Metric {
    name: "outcome",
    label: "outcome",
    definition: "Who wins when two players take cells in turn and both play perfectly. The second player never does. Every outcome is proved; “unknown” means that no proof was found within the budget.",
    kind: Kind::Outcome,
    closed_form: None,
    compute: |subject| {
        let solution = game::solve(subject.board(), subject.budget, &Progress::default());
        Some(Value::Outcome(Box::new(solution.reason)))
    },
    digits: cost::count,
};

#[cfg(test)]
mod tests;
