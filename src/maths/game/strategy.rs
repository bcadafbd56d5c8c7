//! A strategy as plain data: what the search writes and the checker reads.

use serde::{Deserialize, Serialize};

use super::lines::Cell;

/// Moves that each threaten to complete a line, the last in two ways. The blocks are left out.
pub type Finish = Vec<Cell>;

/// How one player, its owner, reaches a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    /// Each gives the image of every cell. An entry serves any position that one maps onto it.
    pub symmetries: Vec<Vec<Cell>>,
    /// The finishes on offer at the owner's first turn.
    pub finishes: Vec<Finish>,
    pub entries: Vec<Entry>,
}

/// A position with the owner to move, the move, and the finishes on offer at the next turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub own: Vec<Cell>,
    pub other: Vec<Cell>,
    pub play: Cell,
    pub finishes: Vec<Finish>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    /// Keep the opponent from winning.
    Hold,
}
