//! What can differ between the boards of a sweep.

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::{Error, Result, normal_name};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::game::Game;
use crate::maths::game::{GameKind, Setup};
use crate::maths::metric::{Breakdown, Key, Keys};
use crate::maths::positions::{MAX_CELLS, Start};

/// One board of a sweep.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub board: AnyBoard,
    pub game: GameKind,
    /// Where play starts, if not from the empty board.
    pub start: Option<Arc<Start>>,
    /// Its entry in `boards`, where the experiment lists them.
    pub entry: Option<Arc<Entry>>,
    /// The wrap as the sweep wrote it, where the board spells it otherwise. In one dimension
    /// `wrap: 1` becomes `all`, but a chart must keep that board in the series of `wrap: 1`.
    pub(super) asked_wrap: Option<Box<Wrap>>,
    /// Its place in the sweep, from 0.
    pub number: u32,
    pub(super) has_named_sides: bool,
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
        Self::new(board.into(), GameKind::Ordinary)
    }
}

impl From<&Case> for Setup {
    fn from(case: &Case) -> Self {
        Self { board: case.board.clone(), game: case.game }
    }
}

impl Case {
    pub fn new(board: AnyBoard, game: GameKind) -> Self {
        Self {
            board,
            game,
            start: None,
            entry: None,
            asked_wrap: None,
            number: 0,
            has_named_sides: false,
        }
    }

    /// The same board, with its games counted from where this one stands.
    pub fn starting(self, game: &Game) -> Result<Self> {
        let start = Start::of_game(game).ok_or_else(|| {
            Error::new(format!(
                "counts of games have a limit of {MAX_CELLS} free cells, and this position has more"
            ))
            .help("give more moves, or a smaller board")
        })?;
        Ok(Self { start: Some(start.into()), ..self })
    }

    /// The board, for work that needs its formulas. `what` names that work in the error.
    pub fn regular_for(&self, what: &str) -> Result<&Board> {
        self.board.regular().ok_or_else(|| {
            Error::new(format!("{what} needs a whole box, and {} is not one", self.board))
                .help("use a board such as `4^3`, with no cell taken out")
        })
    }

    /// `4³`, or `4×4×4` where the sides have names, so that all the rows read alike.
    pub fn shape_text(&self) -> String {
        match self.board.regular().map(Board::shape) {
            Some(shape) if self.has_named_sides => shape.joined("×"),
            Some(shape) => shape.to_string(),
            None => self.board.to_string(),
        }
    }

    /// The same, as typed on a command line.
    pub fn shape_ascii(&self) -> String {
        match self.board.regular().map(Board::shape) {
            Some(shape) if self.has_named_sides => shape.joined("x"),
            Some(shape) => shape.ascii(),
            None => self.board.to_string(),
        }
    }

    /// The name that the user gave it.
    pub fn name(&self) -> Option<&str> {
        self.entry.as_ref().filter(|entry| entry.is_named).map(|entry| &*entry.label)
    }
}

/// `4³`, or `Connect Four (7×6, length 4)`.
impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => write!(f, "{name} ({})", Setup::from(self)),
            None => write!(f, "{}", Setup::from(self)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    Board,
    Side,
    /// A side that goes by name. Axes count from 0 here.
    Named {
        axis: usize,
        name: Arc<str>,
    },
    Dimension,
    Length,
    Wrap,
    Rule,
    Game,
    /// The key of a breakdown, such as Δ. It tells apart the parts of one board's value.
    Key(&'static Breakdown),
}

/// A variable's value on one board. Settings sort in the order that charts show them.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Setting {
    Number(u64),
    Wrap(Wrap),
    Rule(Rule),
    Game(GameKind),
    Board(Arc<Entry>),
    /// A key that is a word, or too large a number.
    Key(Key),
}

impl From<Key> for Setting {
    fn from(key: Key) -> Self {
        if let Key::Number(number) = key { Self::Number(number) } else { Self::Key(key) }
    }
}

impl Variable {
    /// Those of every sweep. `Game` is not among them, since a user's column may have that name.
    pub const FIXED: [Self; 6] =
        [Self::Board, Self::Side, Self::Dimension, Self::Length, Self::Wrap, Self::Rule];

    /// Whether the data files use this name for something about a board.
    pub fn is_reserved(name: &str) -> bool {
        let name = normal_name(name);
        Self::FIXED.iter().map(Self::name).chain(["name", "sides"]).any(|taken| taken == name)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Board => "board",
            Self::Side => "side",
            Self::Named { name, .. } => name,
            Self::Dimension => "dimension",
            Self::Length => "length",
            Self::Wrap => "wrap",
            Self::Rule => "rule",
            Self::Game => "game",
            Self::Key(breakdown) => breakdown.variable,
        }
    }

    /// What a page calls it.
    pub fn label(&self) -> &str {
        if let Self::Key(breakdown) = self { breakdown.symbol } else { self.name() }
    }

    pub fn is_key(&self) -> bool {
        matches!(self, Self::Key(_))
    }

    /// As [`Self::of`], for the part of a board's breakdown that has this key.
    pub fn of_part(&self, case: &Case, key: Option<&Key>) -> Option<Setting> {
        if self.is_key() { key.cloned().map(Setting::from) } else { self.of(case) }
    }

    pub fn is_number(&self) -> bool {
        match self {
            Self::Side | Self::Named { .. } | Self::Dimension | Self::Length => true,
            Self::Board | Self::Wrap | Self::Rule | Self::Game => false,
            Self::Key(breakdown) => !matches!(breakdown.keys, Keys::Words(_)),
        }
    }

    /// `None` for the side of a box, the board of a sweep that lists none, any key, and whatever an
    /// own board lacks.
    pub fn of(&self, case: &Case) -> Option<Setting> {
        let board = case.board.regular();
        match self {
            Self::Board => case.entry.clone().map(Setting::Board),
            Self::Side => board?.side().filter(|_| !case.has_named_sides).map(Setting::Number),
            Self::Named { axis, .. } => board?.shape().sides().nth(*axis).map(Setting::Number),
            Self::Key(_) => None,
            Self::Dimension => Some(Setting::Number(board?.dimension())),
            Self::Length => Some(Setting::Number(case.board.length())),
            Self::Wrap => {
                Some(Setting::Wrap(case.asked_wrap.as_deref().unwrap_or(board?.wrap()).clone()))
            }
            Self::Rule => Some(Setting::Rule(board?.rule())),
            Self::Game => Some(Setting::Game(case.game)),
        }
    }

    /// `side 3`, `wrapped`, `hales-jewett`.
    pub fn describe(&self, setting: &Setting) -> String {
        match self {
            Self::Named { .. } | Self::Key(_)
                if self.is_number() && self.label().chars().count() == 1 =>
            {
                format!("{} = {setting}", self.label())
            }
            _ if self.is_number() => format!("{} {setting}", self.label()),
            Self::Game if *setting == Setting::Game(GameKind::MakerBreaker) => {
                "Maker-Breaker".to_owned()
            }
            Self::Game => format!("{setting} game"),
            _ => setting.to_string(),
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
            Self::Game(game) => write!(f, "{game}"),
            Self::Board(entry) => f.write_str(&entry.label),
            Self::Key(key) => write!(f, "{key}"),
        }
    }
}
