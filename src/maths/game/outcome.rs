//! Who wins, and why.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::setup::{GameKind, Player};
use super::strategy::{Cover, Pair};
use crate::maths::board::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    FirstPlayerWin,
    /// Only from a position.
    SecondPlayerWin,
    Draw,
    MakerWin,
    BreakerWin,
    Unknown,
}

impl Outcome {
    pub const ALL: [Self; 6] = [
        Self::FirstPlayerWin,
        Self::SecondPlayerWin,
        Self::Draw,
        Self::MakerWin,
        Self::BreakerWin,
        Self::Unknown,
    ];

    /// The outcome when this player completes a line, or when nobody does.
    pub fn of(game: GameKind, completes_line: Option<Player>) -> Self {
        match (game, completes_line) {
            (GameKind::Ordinary, Some(Player::First)) => Self::FirstPlayerWin,
            (GameKind::Ordinary, Some(Player::Second)) => Self::SecondPlayerWin,
            (GameKind::Ordinary, None) => Self::Draw,
            (GameKind::MakerBreaker, Some(Player::First)) => Self::MakerWin,
            (GameKind::MakerBreaker, _) => Self::BreakerWin,
        }
    }

    pub fn winner(self) -> Option<Player> {
        match self {
            Self::FirstPlayerWin | Self::MakerWin => Some(Player::First),
            Self::SecondPlayerWin | Self::BreakerWin => Some(Player::Second),
            Self::Draw | Self::Unknown => None,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::FirstPlayerWin => "first player wins",
            Self::SecondPlayerWin => "second player wins",
            Self::Draw => "draw",
            Self::MakerWin => "Maker wins",
            Self::BreakerWin => "Breaker wins",
            Self::Unknown => "unknown",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::FirstPlayerWin => "first-player-win",
            Self::SecondPlayerWin => "second-player-win",
            Self::Draw => "draw",
            Self::MakerWin => "maker-win",
            Self::BreakerWin => "breaker-win",
            Self::Unknown => "unknown",
        }
    }
}

/// The argument that settled a game from the empty board, or why none did. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub game: GameKind,
    pub basis: Basis,
}

/// An argument with its numbers. Each shows whether the first player can force a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Basis {
    NoLines,
    /// Lines of one cell, or of two with a cell on two of them.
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
    /// `lines`/`cells` > 2^(`length` − 3) · `overlap`, where no more lines than that share two cells.
    Beck {
        lines: BigUint,
        cells: BigUint,
        overlap: u64,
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

/// The kind of a reason, as the field `reason` names it. A position with several reasons gives the last in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Argument {
    GameOver,
    StrategyStealing,
    NoLines,
    ShortLines,
    ErdosSelfridge,
    Beck,
    Cover,
    NoDrawnFilling,
    Pairing,
    Certificate,
    Search,
    Budget,
    Memory,
    TooLarge,
    Unconfirmed,
}

impl Argument {
    /// Its letter on a map of outcomes, and what that means.
    pub fn mark(self) -> (&'static str, &'static str) {
        match self {
            Self::NoLines => ("0", "no lines"),
            Self::ShortLines => ("T", "trivial: short lines"),
            Self::ErdosSelfridge => ("E", "Erdős–Selfridge"),
            Self::Beck => ("B", "Beck's criterion"),
            Self::Pairing => ("P", "pairing"),
            Self::Cover => ("C", "cover"),
            Self::NoDrawnFilling => ("F", "no drawn filling"),
            Self::Search | Self::Certificate | Self::StrategyStealing | Self::GameOver => {
                ("S", "search")
            }
            Self::Budget | Self::Memory | Self::Unconfirmed => ("?", "search cut short"),
            Self::TooLarge => ("L", "too large to search"),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GameOver => "game-over",
            Self::StrategyStealing => "strategy-stealing",
            Self::NoLines => "no-lines",
            Self::ShortLines => "short-lines",
            Self::ErdosSelfridge => "erdos-selfridge",
            Self::Beck => "beck",
            Self::Cover => "cover",
            Self::NoDrawnFilling => "no-drawn-filling",
            Self::Pairing => "pairing",
            Self::Certificate => "certificate",
            Self::Search => "search",
            Self::Budget => "budget",
            Self::Memory => "memory",
            Self::TooLarge => "too-large",
            Self::Unconfirmed => "unconfirmed",
        }
    }
}

impl Basis {
    pub(super) fn of_pairing(pairs: &[Pair], lines: usize) -> Self {
        let (pairs, lines) = (pairs.len() as u64, lines as u64);
        if pairs == lines { Self::Pairing { pairs } } else { Self::SharedPairs { pairs, lines } }
    }

    pub(super) fn of_cover(cover: &Cover) -> Self {
        Self::Cover { pairs: cover.pairs.len() as u64, blocks: cover.blocks.len() as u64 }
    }

    pub fn kind(&self) -> Argument {
        match self {
            Self::NoLines => Argument::NoLines,
            Self::ShortLines { .. } => Argument::ShortLines,
            Self::ErdosSelfridge { .. } | Self::ErdosSelfridgeByDigits { .. } => {
                Argument::ErdosSelfridge
            }
            Self::Beck { .. } => Argument::Beck,
            Self::Pairing { .. } | Self::SharedPairs { .. } => Argument::Pairing,
            Self::Cover { .. } => Argument::Cover,
            Self::NoDrawnFilling { .. } => Argument::NoDrawnFilling,
            Self::Search { .. } | Self::SavedSearch { .. } => Argument::Search,
            Self::Budget { .. } => Argument::Budget,
            Self::Memory { .. } => Argument::Memory,
            Self::TooLarge => Argument::TooLarge,
            Self::Unconfirmed => Argument::Unconfirmed,
        }
    }

    pub(super) fn outcome(&self, game: GameKind) -> Outcome {
        let first_player_wins = match *self {
            Self::ShortLines { .. } | Self::NoDrawnFilling { .. } => true,
            Self::Beck { .. } if game.obeys_beck() => true,
            Self::Beck { .. } => return Outcome::Unknown,
            // These only block, so they hold in both games.
            Self::NoLines
            | Self::ErdosSelfridge { .. }
            | Self::ErdosSelfridgeByDigits { .. }
            | Self::Pairing { .. }
            | Self::SharedPairs { .. }
            | Self::Cover { .. } => false,
            Self::Search { first_player_wins, .. }
            | Self::SavedSearch { first_player_wins, .. } => first_player_wins,
            Self::Budget { .. } | Self::Memory { .. } | Self::TooLarge | Self::Unconfirmed => {
                return Outcome::Unknown;
            }
        };
        Outcome::of(game, first_player_wins.then_some(Player::First))
    }
}

impl Reason {
    pub fn mark(&self) -> (&'static str, &'static str) {
        self.basis.kind().mark()
    }

    pub fn name(&self) -> &'static str {
        self.basis.kind().name()
    }

    pub fn outcome(&self) -> Outcome {
        self.basis.outcome(self.game)
    }

    /// How many positions were searched, if any were.
    pub fn positions(&self) -> Option<u64> {
        match self.basis {
            Basis::Search { positions, .. }
            | Basis::Budget { positions }
            | Basis::Memory { positions } => Some(positions),
            _ => None,
        }
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.basis.kind() == Argument::Budget
    }
}
