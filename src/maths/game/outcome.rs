//! Who wins from the empty board, and why.

use std::fmt;

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{lines, search};
use crate::base::exact::{grouped, readable, superscript, whole};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    FirstPlayerWin,
    Draw,
    Unknown,
}

impl Outcome {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::FirstPlayerWin => "first player wins",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::FirstPlayerWin => "first-player-win",
            Self::Draw => "draw",
            Self::Unknown => "unknown",
        }
    }
}

/// The argument that settled a board, or why none did. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    NoLines,
    /// Lines of one cell, or of two on a board of three cells or more.
    ShortLines {
        length: u64,
    },
    /// `lines` + `most_through_cell` < 2^`length`. Unless `is_exact`, the second is an upper bound.
    ErdosSelfridge {
        lines: BigUint,
        most_through_cell: BigUint,
        is_exact: bool,
        length: u64,
    },
    /// The same, where the lines are too many to count but number under 10^`digits`.
    ErdosSelfridgeByDigits {
        digits: u64,
        length: u64,
    },
    Pairing {
        pairs: u64,
    },
    Search {
        first_player_wins: bool,
        positions: u64,
    },
    Budget {
        positions: u64,
    },
    Memory {
        positions: u64,
    },
    TooLarge,
    /// The checker refused what the search found, as it would if two positions shared a hash.
    Unconfirmed,
}

/// A reason as a map of outcomes shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub letter: &'static str,
    pub meaning: &'static str,
}

impl Reason {
    pub fn mark(&self) -> Mark {
        let (letter, meaning) = match self {
            Self::NoLines => ("0", "no lines"),
            Self::ShortLines { .. } => ("T", "trivial: short lines"),
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => {
                ("E", "Erdős–Selfridge")
            }
            Self::Pairing { .. } => ("P", "pairing"),
            Self::Search { .. } => ("S", "search"),
            Self::Budget { .. } | Self::Memory { .. } | Self::Unconfirmed => {
                ("?", "search cut short")
            }
            Self::TooLarge => ("", "too large to search"),
        };
        Mark { letter, meaning }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::NoLines => "no-lines",
            Self::ShortLines { .. } => "short-lines",
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => "erdos-selfridge",
            Self::Pairing { .. } => "pairing",
            Self::Search { .. } => "search",
            Self::Budget { .. } => "budget",
            Self::Memory { .. } => "memory",
            Self::TooLarge => "too-large",
            Self::Unconfirmed => "unconfirmed",
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::ShortLines { .. } | Self::Search { first_player_wins: true, .. } => {
                Outcome::FirstPlayerWin
            }
            Self::NoLines
            | Self::ErdosSelfridge { .. }
            | Self::ErdosSelfridgeByDigits { .. }
            | Self::Pairing { .. }
            | Self::Search { first_player_wins: false, .. } => Outcome::Draw,
            Self::Budget { .. } | Self::Memory { .. } | Self::TooLarge | Self::Unconfirmed => {
                Outcome::Unknown
            }
        }
    }

    /// How many positions were searched, if any were.
    pub fn positions(&self) -> Option<u64> {
        match *self {
            Self::Search { positions, .. }
            | Self::Budget { positions }
            | Self::Memory { positions } => Some(positions),
            _ => None,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const BLOCKS: &str =
            "The second player can block every line, by the Erdős–Selfridge theorem";
        let number = |number: &BigUint| readable(&whole(number.clone()));
        match self {
            Self::NoLines => f.write_str("The board has no lines, so nobody can win."),
            Self::ShortLines { length: 1 } => {
                f.write_str("Every cell is a line, so the first move wins.")
            }
            Self::ShortLines { .. } => f.write_str(
                "The first player takes a cell that lies on two lines of two cells, and the second \
                 can block only one.",
            ),
            Self::ErdosSelfridge { lines, most_through_cell, is_exact, length } => write!(
                f,
                "{BLOCKS}: the number of lines ({}) plus the most through one cell ({}{}) is less \
                 than 2{}.",
                number(lines),
                if *is_exact { "" } else { "at most " },
                number(most_through_cell),
                superscript(length)
            ),
            Self::ErdosSelfridgeByDigits { digits, length } => write!(
                f,
                "{BLOCKS}: there are fewer than 10{} lines, and twice that is less than 2{}.",
                superscript(digits),
                superscript(length)
            ),
            Self::Pairing { pairs } => write!(
                f,
                "Each of the {} lines has a pair of cells to itself, and the second player answers \
                 a move in a pair by taking its other cell.",
                grouped(pairs)
            ),
            Self::Search { first_player_wins, positions } => write!(
                f,
                "A search of {} positions found a strategy with which the {}.",
                grouped(positions),
                match first_player_wins {
                    true => "first player wins against every defence",
                    false => "second player stops every attack",
                }
            ),
            Self::Budget { positions } => write!(
                f,
                "The search reached its budget of {} {} without a proof.",
                grouped(positions),
                if *positions == 1 { "position" } else { "positions" }
            ),
            Self::Memory { positions } => write!(
                f,
                "The search filled its table of {} MB after {} positions, without a proof.",
                search::MAX_MEGABYTES,
                grouped(positions)
            ),
            Self::TooLarge => write!(
                f,
                "No counting argument or pairing was found, and the board is too large to search. \
                 A search takes up to {} cells, and {} along all lines together; a pairing takes up \
                 to {} of each.",
                grouped(search::MAX_CELLS),
                grouped(search::MAX_CELLS_ALONG_LINES),
                grouped(lines::MAX_LISTED)
            ),
            Self::Unconfirmed => f.write_str(
                "The search found a strategy that the checker refused, so nothing is claimed. \
                 Please report this board as a bug.",
            ),
        }
    }
}
