//! Walks that come back to their start too soon for halving to be right.
//!
//! A walk that moves only along wrapped axes repeats with a period, the lcm of their sides. Below
//! the length it makes no line. At the length, or one more, many walks make the same line.

use num_integer::Integer;

use crate::maths::board::{Axis, Board};

/// The walks that move along at least one wrapped axis of each of these sides, and no other axis.
pub struct ShortCycles {
    sides: Vec<u64>,
    period: u128,
}

impl ShortCycles {
    /// Every set of wrapped sides whose period is at most the length plus one.
    pub fn on(board: &Board) -> Vec<Self> {
        // Two cells make a line in exactly two orders, whatever the period.
        if board.length() <= 2 {
            return Vec::new();
        }
        let mut sets = vec![Self { sides: Vec::new(), period: 1 }];
        for (axis, _) in
            board.axis_groups().into_iter().filter(|(axis, _)| axis.wraps && axis.side > 1)
        {
            let extended: Vec<Self> = sets
                .iter()
                .map(|set| Self {
                    sides: [&set.sides[..], &[axis.side]].concat(),
                    period: set.period.lcm(&axis.side.into()),
                })
                .filter(|set| set.period <= u128::from(board.length()) + 1)
                .collect();
            sets.extend(extended);
        }
        sets.split_off(1)
    }

    pub fn moves_along(&self, axis: Axis) -> bool {
        axis.wraps && self.sides.contains(&axis.side)
    }

    /// How many of these walks give each line; `None` if they give none.
    pub fn walks_per_line(&self, length: u64) -> Option<u128> {
        let steps = 1 << self.reversible_groups();
        match self.period.checked_sub(length.into())? {
            0 => Some(steps * u128::from(length)),
            _ => Some(steps),
        }
    }

    /// Sides that share a factor above 2 must reverse together for a walk to keep its cells.
    fn reversible_groups(&self) -> usize {
        let mut groups: Vec<Vec<u64>> = Vec::new();
        for &side in self.sides.iter().filter(|&&side| side > 2) {
            let (joined, apart): (Vec<_>, Vec<_>) = groups
                .into_iter()
                .partition(|group| group.iter().any(|other| other.gcd(&side) > 2));
            groups = apart;
            groups.push(joined.into_iter().flatten().chain([side]).collect());
        }
        groups.len()
    }
}
