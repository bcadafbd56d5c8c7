//! What a sweep varies.

use num_integer::Integer;

use crate::maths::board::Board;
use crate::maths::formula::{Extent, Lengths, Region};

/// The values that a sweep gives to one parameter.
#[derive(Clone, Copy)]
pub struct Steps {
    pub least: u64,
    pub most: u64,
    /// 2 for `2..20 step 2`. Two values alone make no pattern, and give 1.
    pub stride: u64,
}

/// A sweep of cubes that share one rule and one wrapping.
#[derive(Clone, Copy)]
pub struct Spread<'a> {
    pub like: &'a Board,
    pub sides: Steps,
    pub dimensions: Steps,
    pub lengths: Lengths,
}

impl Steps {
    fn of(values: impl Iterator<Item = u64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().min()?, values.clone().max()?);
        let stride = values.fold(0, |stride, value| (value - least).gcd(&stride));
        Some(Self { least, most, stride: if stride < most - least { stride } else { 1 } })
    }

    pub fn varies(self) -> bool {
        self.least < self.most
    }

    fn extent(self) -> Extent {
        if self.varies() { Extent::From(self.least) } else { Extent::Exactly(self.least) }
    }
}

impl<'a> Spread<'a> {
    /// `None` if the boards hold a box, or differ in more than side, dimension and length.
    pub fn of(boards: impl Iterator<Item = &'a Board> + Clone) -> Option<Self> {
        let like = boards.clone().next()?;
        let is_alike = |board: &Board| {
            board.side().is_some() && board.rule() == like.rule() && board.wrap() == like.wrap()
        };
        if !boards.clone().all(is_alike) {
            return None;
        }
        let sides = Steps::of(boards.clone().filter_map(Board::side))?;
        let dimensions = Steps::of(boards.clone().map(Board::dimension))?;
        let lengths = Steps::of(boards.clone().map(Board::length))?;
        // Sides and lengths stop at 10¹⁸, which fits.
        let excess_of = |board: &Board| Some(board.length() as i64 - board.side()? as i64);
        let excesses = boards.clone().filter_map(excess_of);
        let (least_excess, excess) = (excesses.clone().min()?, excesses.max()?);
        let lengths = if least_excess == excess && (sides.varies() || excess == 0) {
            Lengths::Side(excess)
        } else if !lengths.varies() {
            Lengths::Exactly(lengths.least)
        } else {
            // Lengths that stop short by choice, as `2..side-1` does, keep pace with the side.
            let keeps_pace =
                sides.varies() && lengths.most == sides.most.saturating_add_signed(excess);
            Lengths::Between {
                least: lengths.least,
                excess: if keeps_pace { excess } else { excess.max(0) },
            }
        };
        Some(Self { like, sides, dimensions, lengths })
    }

    pub fn varies(&self) -> bool {
        self.sides.varies()
            || self.dimensions.varies()
            || matches!(self.lengths, Lengths::Between { .. })
    }

    /// The sweep, with whatever it varies running upwards without end.
    pub fn onwards(&self) -> Region {
        Region {
            side: self.sides.extent(),
            dimension: self.dimensions.extent(),
            length: self.lengths,
        }
    }

    /// The sweep, with whatever it varies taking every value.
    pub fn widest(&self) -> Region {
        let widen = |steps: Steps| if steps.varies() { Extent::From(1) } else { steps.extent() };
        let length = match self.lengths {
            Lengths::Between { .. } => Lengths::Between { least: 1, excess: i64::MAX },
            lengths => lengths,
        };
        Region { side: widen(self.sides), dimension: widen(self.dimensions), length }
    }
}
