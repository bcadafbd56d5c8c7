//! A board small enough for each cell to have a flat index, and the steps that its rule allows.

use std::ops::{Range, RangeInclusive};

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{grouped, in_words, power, whole};
use crate::maths::board::{Axis, Board, Rule, cell_text};

const MAX_DIMENSION: u64 = 64;
const MAX_CELLS: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Debug)]
pub struct Grid {
    pub board: Board,
    pub axes: Vec<Axis>,
    /// The flat index grows by this much along each axis.
    pub strides: Vec<u64>,
    pub cells: u64,
}

impl Grid {
    pub fn of(board: &Board) -> Result<Self> {
        if board.dimension() > MAX_DIMENSION {
            let size = format!("{} dimensions", grouped(board.dimension()));
            return Err(too_large(board, &size, MAX_DIMENSION));
        }
        let axes: Vec<Axis> = board.axes().collect();
        let mut strides = Vec::new();
        let mut cells = 1u64;
        for axis in &axes {
            strides.push(cells);
            cells = cells.saturating_mul(axis.side);
        }
        if cells > MAX_CELLS {
            let cells = axes.iter().fold(power(1u8, 1), |cells, axis| cells * axis.side);
            return Err(too_large(board, &format!("{} cells", in_words(&whole(cells))), MAX_CELLS));
        }
        Ok(Self { board: board.clone(), axes, strides, cells })
    }

    /// The flat index of a cell that is on the board.
    pub fn index(&self, coordinates: &[u64]) -> u64 {
        coordinates.iter().zip(&self.strides).map(|(x, stride)| x * stride).sum()
    }

    pub fn coordinates(&self, mut index: u64) -> impl Iterator<Item = u64> + '_ {
        self.axes.iter().map(move |axis| {
            let x = index % axis.side;
            index /= axis.side;
            x
        })
    }

    /// `(3,2)`, with coordinates counted from `origin`.
    pub fn cell_text(&self, index: u64, origin: u64) -> String {
        cell_text(self.coordinates(index).map(|x| x + origin))
    }

    pub fn length(&self) -> u64 {
        self.board.length()
    }

    /// The distinct components that a step may have on this axis, where a line has room for them.
    pub(super) fn components(&self, axis: Axis) -> RangeInclusive<i64> {
        let Some(reach) = (axis.side - 1).checked_div(self.length() - 1) else { return 0..=0 };
        let reach = reach as i64;
        match (axis.wraps, axis.side, self.board.rule()) {
            (true, 1, _) => 0..=0,
            (true, 2, _) => 0..=1,
            (true, ..) => -1..=1,
            (.., Rule::TicTacToe) => -reach.min(1)..=reach.min(1),
            (.., Rule::HalesJewett) => 0..=reach.min(1),
            (.., Rule::Progression) => -reach..=reach,
        }
    }

    /// The coordinates from which a line with this component stays on the axis.
    pub(super) fn starts(&self, axis: Axis, component: i64) -> Range<u64> {
        let travel = if axis.wraps { 0 } else { component.unsigned_abs() * (self.length() - 1) };
        if component < 0 { travel..axis.side } else { 0..axis.side - travel }
    }

    /// How many steps there are to try, the zero step and reverses among them.
    pub(super) fn step_count(&self) -> u128 {
        let choices =
            |&axis| (self.components(axis).end() - self.components(axis).start() + 1) as u128;
        self.axes.iter().map(choices).fold(1, u128::saturating_mul)
    }

    /// The step with this number, if it is the one of a step and its reverse that gets walked.
    pub(super) fn step(&self, mut number: u64) -> Option<Vec<i64>> {
        let component = |&axis: &Axis| {
            // The order 0, 1, −1, 2, −2, … lists rows before diagonals.
            let range = self.components(axis);
            let choices = (range.end() - range.start() + 1) as u64;
            let digit = (number % choices) as i64;
            number /= choices;
            if digit % 2 == 1 { (digit + 1) / 2 } else { -digit / 2 }
        };
        let step: Vec<i64> = self.axes.iter().map(component).collect();
        let moves = step.iter().any(|&component| component != 0);
        ((moves || self.length() == 1) && self.is_forwards(&step)).then_some(step)
    }

    /// Whether the last component that has a sign is positive. On a ring of two, 1 has no sign.
    pub(super) fn is_forwards(&self, step: &[i64]) -> bool {
        let signed =
            |(axis, component): &(&Axis, &i64)| **component != 0 && !(axis.wraps && axis.side == 2);
        self.axes.iter().zip(step).rfind(signed).is_none_or(|(_, &component)| component > 0)
    }

    /// About how many cells a walk over all lines visits.
    pub fn visits(&self) -> u128 {
        if self.length() == 1 {
            return self.cells.into();
        }
        let placements = |&axis: &Axis| {
            let (range, side) = (self.components(axis), u128::from(axis.side));
            let towards = |reach: i64| {
                // Starts dwindle evenly as the component grows, so the first and last give the mean.
                let ends = [reach.signum(), reach].map(|component| self.starts(axis, component));
                u128::from(reach.unsigned_abs())
                    * ends.map(|r| u128::from(r.end - r.start)).iter().sum::<u128>()
                    / 2
            };
            side + towards(*range.start()) + towards(*range.end())
        };
        let walks =
            self.axes.iter().map(placements).fold(1, u128::saturating_mul) - u128::from(self.cells);
        let reversible = match self.board.rule() {
            Rule::TicTacToe | Rule::Progression => true,
            Rule::HalesJewett => false,
        };
        (walks >> u8::from(reversible)).saturating_mul(self.length().into())
    }
}

pub fn too_large(board: &Board, size: &str, limit: u64) -> Error {
    Error::new(format!(
        "{board} is too large to walk: it has {size}, and the limit is {}",
        in_words(&whole(limit))
    ))
    .help("choose a smaller board; plain `toolkit count` counts the lines at any size")
}
