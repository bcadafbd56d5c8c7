//! Who wins from the empty board, and why.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::strategy::{Cover, Pair};
use crate::maths::board::Shape;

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
    /// A pairing in which some pairs serve several lines.
    SharedPairs {
        pairs: u64,
        lines: u64,
    },
    Cover {
        pairs: u64,
        blocks: u64,
    },
    /// The board contains this one, which cannot be filled without making a line.
    NoDrawnFilling {
        corner: Shape,
    },
    Search {
        first_player_wins: bool,
        positions: u64,
    },
    /// The strategy of an earlier search, from a certificate.
    SavedSearch {
        first_player_wins: bool,
        entries: u64,
    },
    Budget {
        positions: u64,
    },
    Memory {
        positions: u64,
    },
    TooLarge,
    /// The checker refused what was found, as it would if two positions shared a hash.
    Unconfirmed,
}

/// A reason as a map of outcomes shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    pub letter: &'static str,
    pub meaning: &'static str,
}

impl Reason {
    pub(super) fn of_pairing(pairs: &[Pair], lines: usize) -> Self {
        let (pairs, lines) = (pairs.len() as u64, lines as u64);
        if pairs == lines { Self::Pairing { pairs } } else { Self::SharedPairs { pairs, lines } }
    }

    pub(super) fn of_cover(cover: &Cover) -> Self {
        Self::Cover { pairs: cover.pairs.len() as u64, blocks: cover.blocks.len() as u64 }
    }

    pub fn mark(&self) -> Mark {
        let (letter, meaning) = match self {
            Self::NoLines => ("0", "no lines"),
            Self::ShortLines { .. } => ("T", "trivial: short lines"),
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => {
                ("E", "Erdős–Selfridge")
            }
            Self::Pairing { .. } | Self::SharedPairs { .. } => ("P", "pairing"),
            Self::Cover { .. } => ("C", "cover"),
            Self::NoDrawnFilling { .. } => ("F", "no drawn filling"),
            Self::Search { .. } | Self::SavedSearch { .. } => ("S", "search"),
            Self::Budget { .. } | Self::Memory { .. } | Self::Unconfirmed => {
                ("?", "search cut short")
            }
            Self::TooLarge => ("L", "too large to search"),
        };
        Mark { letter, meaning }
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::NoLines => "no-lines",
            Self::ShortLines { .. } => "short-lines",
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => "erdos-selfridge",
            Self::Pairing { .. } | Self::SharedPairs { .. } => "pairing",
            Self::Cover { .. } => "cover",
            Self::NoDrawnFilling { .. } => "no-drawn-filling",
            Self::Search { .. } | Self::SavedSearch { .. } => "search",
            Self::Budget { .. } => "budget",
            Self::Memory { .. } => "memory",
            Self::TooLarge => "too-large",
            Self::Unconfirmed => "unconfirmed",
        }
    }

    pub fn outcome(&self) -> Outcome {
        match self {
            Self::ShortLines { .. }
            | Self::NoDrawnFilling { .. }
            | Self::Search { first_player_wins: true, .. }
            | Self::SavedSearch { first_player_wins: true, .. } => Outcome::FirstPlayerWin,
            Self::NoLines
            | Self::ErdosSelfridge { .. }
            | Self::ErdosSelfridgeByDigits { .. }
            | Self::Pairing { .. }
            | Self::SharedPairs { .. }
            | Self::Cover { .. }
            | Self::Search { first_player_wins: false, .. }
            | Self::SavedSearch { first_player_wins: false, .. } => Outcome::Draw,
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
