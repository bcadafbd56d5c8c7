//! What it takes to name the boards of a sweep.

use super::Row;
use crate::maths::board::{Rule, Wrap};

/// Which facts about its boards a table or a data file needs, beyond side, dimension and length.
#[derive(Clone, Copy)]
pub struct Identity {
    pub has_shape: bool,
    pub has_name: bool,
    pub has_wrap: bool,
    pub has_rule: bool,
}

impl Identity {
    pub fn of(rows: &[Row]) -> Self {
        let cases = || rows.iter().map(|row| &row.case);
        Self {
            has_shape: cases().any(|case| case.entry.is_some() || case.board.side().is_none()),
            has_name: cases().any(|case| case.name().is_some()),
            has_wrap: cases().any(|case| *case.board.wrap() != Wrap::None),
            has_rule: cases().any(|case| case.board.rule() != Rule::TicTacToe),
        }
    }
}
