//! What can differ between the boards of a sweep.

use std::fmt;
use std::sync::Arc;

use crate::maths::board::{Board, Rule, Wrap};

/// One board of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub board: Board,
    /// Its entry in `boards`, where the experiment lists them.
    pub entry: Option<Arc<Entry>>,
    /// `wrap: 1` is `all` to a board of one dimension, yet belongs with the other cylinders.
    pub(super) asked_wrap: Option<Box<Wrap>>,
}

/// An entry of `boards`: its place in the list, and what the report calls it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub number: usize,
    pub label: String,
    pub is_named: bool,
}

impl From<Board> for Case {
    fn from(board: Board) -> Self {
        Self { board, entry: None, asked_wrap: None }
    }
}

impl Case {
    /// The name that the user gave it.
    pub fn name(&self) -> Option<&str> {
        self.entry.as_ref().filter(|entry| entry.is_named).map(|entry| &*entry.label)
    }
}

/// `4³`, or `Connect Four (7×6, length 4)`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "{name} ({})", self.board),
            None => write!(f, "{}", self.board),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Board,
    Side,
    Dimension,
    Length,
    Wrap,
    Rule,
}

/// A variable's value on one board. Settings sort in the order that charts show them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Number(u64),
    Wrap(Wrap),
    Rule(Rule),
    Board(Arc<Entry>),
}

impl Variable {
    pub const NAMES: [(&'static str, Self); 6] = [
        ("board", Self::Board),
        ("side", Self::Side),
        ("dimension", Self::Dimension),
        ("length", Self::Length),
        ("wrap", Self::Wrap),
        ("rule", Self::Rule),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Side | Self::Dimension | Self::Length)
    }

    /// `None` for the side of a box, and for the board of a sweep that lists none.
    pub fn of(self, case: &Case) -> Option<Setting> {
        let board = &case.board;
        match self {
            Self::Board => case.entry.clone().map(Setting::Board),
            Self::Side => board.side().map(Setting::Number),
            Self::Dimension => Some(Setting::Number(board.dimension())),
            Self::Length => Some(Setting::Number(board.length())),
            Self::Wrap => {
                Some(Setting::Wrap(case.asked_wrap.as_deref().unwrap_or(board.wrap()).clone()))
            }
            Self::Rule => Some(Setting::Rule(board.rule())),
        }
    }

    /// `side 3`, `wrapped`, `hales-jewett`.
    pub fn describe(self, setting: &Setting) -> String {
        match setting {
            Setting::Number(number) => format!("{} {number}", self.name()),
            setting => setting.to_string(),
        }
    }
}

impl Setting {
    pub fn number(&self) -> Option<u64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Wrap(wrap) => f.write_str(&wrap.describe()),
            Self::Rule(rule) => write!(f, "{rule}"),
            Self::Board(entry) => f.write_str(&entry.label),
        }
    }
}
