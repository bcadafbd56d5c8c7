//! What is played, and on what: the board, the kind of game, and the two players.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Error, Result, choose};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    First,
    Second,
}

impl Player {
    /// Whose turn it is once this many moves have been made.
    pub fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) { Self::First } else { Self::Second }
    }

    pub fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    pub fn name(self) -> &'static str {
        if self == Self::First { "first" } else { "second" }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} player", self.name())
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum GameKind {
    /// The first to own a whole line wins.
    #[default]
    Ordinary,
    /// The first player, Maker, wins by owning a line. Otherwise the second, Breaker, wins.
    MakerBreaker,
}

impl GameKind {
    pub const ALL: [Self; 2] = [Self::Ordinary, Self::MakerBreaker];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ordinary => "ordinary",
            Self::MakerBreaker => "maker-breaker",
        }
    }

    /// Whether this player wins by completing a line.
    pub fn counts_lines_of(self, player: Player) -> bool {
        match self {
            Self::Ordinary => true,
            Self::MakerBreaker => player == Player::First,
        }
    }

    /// Whether Beck's criterion proves a win. It takes no account of the second player's threats.
    pub fn obeys_beck(self) -> bool {
        match self {
            Self::Ordinary => false,
            Self::MakerBreaker => true,
        }
    }

    /// Whether play stops at either player's line, as the counts of positions and games suppose.
    pub fn has_census(self) -> bool {
        match self {
            Self::Ordinary => true,
            Self::MakerBreaker => false,
        }
    }

    /// The game, unless it is the one that goes without saying.
    pub fn unless_ordinary(self) -> Option<Self> {
        match self {
            Self::Ordinary => None,
            Self::MakerBreaker => Some(self),
        }
    }

    /// Words about "the first player" and "the second player", with this game's names for them.
    /// The text must hold nothing that a user wrote.
    pub fn with_player_names(self, text: &str) -> String {
        match self {
            Self::Ordinary => text.to_owned(),
            Self::MakerBreaker => [("first", "Maker"), ("second", "Breaker")].into_iter().fold(
                text.to_owned(),
                |text, (place, name)| {
                    text.replace(&format!("The {place} player"), name)
                        .replace(&format!("the {place} player"), name)
                },
            ),
        }
    }

    /// "the first player", or "Maker".
    pub fn player_name(self, player: Player) -> String {
        self.with_player_names(&format!("the {player}"))
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for GameKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("game", text, Self::ALL.map(|game| (game.name(), game)))
    }
}

/// A board, and the game that is played on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    pub board: AnyBoard,
    pub game: GameKind,
}

/// The ordinary game.
impl From<&Board> for Setup {
    fn from(board: &Board) -> Self {
        Self { board: board.clone().into(), game: GameKind::Ordinary }
    }
}

/// The ordinary game.
impl From<&AnyBoard> for Setup {
    fn from(board: &AnyBoard) -> Self {
        Self { board: board.clone(), game: GameKind::Ordinary }
    }
}

impl From<&Self> for Setup {
    fn from(setup: &Self) -> Self {
        setup.clone()
    }
}

/// `3×3`, or `3×3, Maker-Breaker`.
impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game {
            GameKind::Ordinary => write!(f, "{}", self.board),
            GameKind::MakerBreaker => write!(f, "{}, Maker-Breaker", self.board),
        }
    }
}
