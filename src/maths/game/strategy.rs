//! Strategies as plain data: what the provers write and the checker reads.

use serde::{Deserialize, Serialize};

use crate::maths::any_board::Cell;

/// Moves that each threaten to complete a line, the last in two ways. The blocks are left out.
pub type Finish = Vec<Cell>;

pub type Pair = [Cell; 2];

/// Segments, each a few cells of one line. Answering among these cells, the defender gets a cell of
/// every segment.
pub type Block = Vec<Vec<Cell>>;

/// Pairs and blocks that share no cell. Every line holds a pair, or a segment of a block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    pub pairs: Vec<Pair>,
    pub blocks: Vec<Block>,
}

/// In a win, a block that the owner is forced to make needs no entry, up to this many in a row.
/// The limit keeps the checker's work on one entry small.
pub const MAX_FORCED_BLOCKS: usize = 4;

/// How one player, its owner, reaches a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strategy {
    /// Each gives the image of every cell. An entry serves any position that one maps onto it.
    pub symmetries: Vec<Vec<Cell>>,
    /// The finishes on offer at the owner's first turn.
    pub finishes: Vec<Finish>,
    /// The pairings on offer at the owner's first turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pairings: Vec<Vec<Pair>>,
    pub entries: Vec<Entry>,
}

/// A position with the owner to move, the move, and what is on offer at the next turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub own: Vec<Cell>,
    pub other: Vec<Cell>,
    pub play: Cell,
    pub finishes: Vec<Finish>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pairings: Vec<Vec<Pair>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    /// Keep the opponent from winning.
    Hold,
}
