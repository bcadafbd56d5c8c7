//! The closed forms that proofs start from, each with the boards on which it is the count.

use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::formula::{
    self, Extent, Formula, Goal, Lengths, Letters, Proof, Region, Unproved,
};
use crate::maths::metric::{Kind, Metric};

const SPANNING: Lengths = Lengths::Side(0);
const FLAT: &str = "Along a line each coordinate holds one position, or rises or falls from any \
    start that leaves room, and not all are held. Each line is walked from both ends";

/// A metric of the cubes under one rule and wrapping, as a formula.
pub struct Known {
    pub formula: Formula,
    reason: String,
    is_whole: bool,
    /// The most by which the length may pass the side.
    excess: i64,
    least_side: u64,
    /// Whether the formula is only for lines that span the board.
    spans: bool,
}

/// The lines of a kind of cube, with `N` for the dimension; why; and the greatest excess.
fn lines(like: &Board, lengths: Lengths) -> Option<(&'static str, &'static str, i64)> {
    Some(match (like.rule(), like.wrap()) {
        (Rule::TicTacToe, Wrap::None) if lengths == SPANNING => ("((a + 2)^N - a^N)/2", FLAT, 0),
        (Rule::TicTacToe, Wrap::None) => ("((3a - 2k + 2)^N - a^N)/2", FLAT, 1),
        (Rule::HalesJewett, Wrap::None) => (
            "((2a - k + 1)^N - a^N)",
            "Along a line each coordinate holds one position or rises, and not all are held",
            1,
        ),
        (Rule::TicTacToe, Wrap::All) if lengths == SPANNING => (
            "a^(N - 1) (3^N - 1)/2",
            "In each direction the torus falls into rings, and each ring is one line",
            0,
        ),
        (Rule::TicTacToe, Wrap::All) => {
            ("a^N (3^N - 1)/2", "In each direction one line starts at every cell of the torus", -1)
        }
        _ => return None,
    })
}

impl Known {
    /// For cubes with the rule and wrapping of `like`, and these lengths.
    pub fn of(metric: &Metric, like: &Board, lengths: Lengths) -> Option<Self> {
        let (template, why, mut excess) = lines(like, lengths)?;
        let (lines, below) = (template.replace('N', "n"), template.replace('N', "(n - 1)"));
        let (text, why) = match metric.name {
            "lines" => (lines, why),
            "cells" => ("a^n".to_owned(), "A cell has one position on each axis"),
            "lines_per_cell" => (format!("({lines})/a^n"), why),
            "growth" => (format!("({lines})/({below})"), why),
            "lines_per_cell_growth" => (format!("({lines})/({below})/a"), why),
            "directions" => {
                excess = excess.min(0);
                let text = if like.rule() == Rule::TicTacToe { "(3^n - 1)/2" } else { "2^n - 1" };
                (text.to_owned(), "A direction is a step other than zero, taken with its reverse")
            }
            _ => return None,
        };
        Some(Self {
            formula: Formula::parse(&text, &Letters::default()).ok()?,
            reason: format!("{why}, so the count of {} is", metric.label),
            is_whole: metric.kind == Kind::Count,
            excess,
            // On a ring of two cells, a step and its reverse are the same.
            least_side: if *like.wrap() == Wrap::None { 1 } else { 3 },
            spans: lengths == SPANNING,
        })
    }

    /// The part of a region on which the closed form is the count: lengths from 2, and not too long.
    pub fn clipped(&self, region: Region) -> Option<Region> {
        let (length, shortest, excess) = match region.length {
            Lengths::Exactly(length) => (region.length, length, self.excess),
            Lengths::Side(excess) => (region.length, 2, excess),
            Lengths::Between { least, excess } => {
                let (least, excess) = (least.max(2), excess.min(self.excess));
                (Lengths::Between { least, excess }, least, excess)
            }
        };
        let least_side = shortest.saturating_add_signed(-excess).max(self.least_side);
        let side = match region.side {
            Extent::From(side) => Extent::From(side.max(least_side)),
            side => side,
        };
        let is_sound = shortest >= 2
            && excess <= self.excess
            && side.least() >= least_side
            && (length == SPANNING || !self.spans);
        is_sound.then_some(Region { side, length, ..region })
    }

    pub fn prove(&self, formula: &Formula, region: Region) -> Result<Proof, Unproved> {
        let goal = Goal { formula: &self.formula, reason: &self.reason, is_whole: self.is_whole };
        formula::prove(formula, &goal, region)
    }
}
