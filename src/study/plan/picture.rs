//! A picture of one board, as an experiment asks for it. Cells go by their flat indices.

use crate::base::exact::subscript;
use crate::maths::board::cell_text;
use crate::maths::game::{Cell, Player};
use crate::study::sweep::Case;

#[derive(Debug)]
pub struct Picture {
    pub subject: Subject,
    /// The board, with its name if the experiment gives it one.
    pub case: Case,
    /// The name of each axis.
    pub axes: Vec<String>,
    pub has_named_axes: bool,
    pub layout: Layout,
    /// The first coordinate on each axis, as the picture reads and writes it: 0 or 1.
    pub origin: u64,
    pub pieces: Pieces,
    pub mark_style: MarkStyle,
    /// The author's words for the entries of the legend. An empty list leaves the legend out.
    pub legend: Option<Vec<String>>,
}

/// How the cells are set out on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// A grid of grids.
    Grid,
    Planes,
    Boxes,
    Hypercube,
}

#[derive(Debug)]
pub enum Subject {
    Marks(Marks),
    LinesThrough,
    Shell,
    Pairing,
    Cover,
}

/// The cells that the players have taken.
#[derive(Debug)]
pub enum Pieces {
    /// In the order of play. Most pictures have none.
    Moves(Vec<Cell>),
    /// The moves of the main line of the winning strategy.
    MainLine,
    /// Who holds each cell, in flat order.
    Position(Vec<Option<Player>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkStyle {
    /// Dark and light discs, each with the number of its move.
    Numbers,
    Xo,
}

impl MarkStyle {
    pub const NAMES: [(&'static str, Self); 2] = [("numbers", Self::Numbers), ("xo", Self::Xo)];
}

/// What is drawn on a board.
#[derive(Debug, Default)]
pub struct Marks {
    pub lines: Lines,
    /// The lines drawn have one of these Δ, and pass through the cell with these coordinates.
    pub delta: Option<Vec<u64>>,
    pub through: Option<Vec<u64>>,
    /// With none, lines get panels only where they would be a tangle.
    pub panels: Option<Panels>,
    pub regions: Vec<Region>,
    pub labels: Vec<(u64, String)>,
}

#[derive(Clone, Debug, Default)]
pub enum Lines {
    /// One for each Δ.
    #[default]
    Examples,
    All,
    None,
    Chosen(Vec<WalkedLine>),
}

impl Lines {
    pub fn names() -> [(&'static str, Self); 3] {
        [("examples", Self::Examples), ("all", Self::All), ("none", Self::None)]
    }
}

/// A line's cells in the order that they are walked, and the step from each to the next.
#[derive(Clone, Debug)]
pub struct WalkedLine {
    pub cells: Vec<u64>,
    pub step: Vec<i64>,
}

/// What each small copy of the board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panels {
    None,
    Delta,
    Plane,
    Direction,
    Line,
}

impl Panels {
    pub const NAMES: [(&'static str, Self); 5] = [
        ("none", Self::None),
        ("delta", Self::Delta),
        ("plane", Self::Plane),
        ("direction", Self::Direction),
        ("line", Self::Line),
    ];
}

/// The cells that have these coordinates. An axis with none is free.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Region(pub Vec<Option<u64>>);

impl Region {
    pub fn contains(&self, cell: &[u64]) -> bool {
        self.0.iter().zip(cell).all(|(fixed, x)| fixed.is_none_or(|fixed| fixed == *x))
    }

    pub fn is_one_cell(&self) -> bool {
        self.0.iter().all(Option::is_some)
    }

    /// `y = 0, z = 1`.
    pub fn describe(&self, picture: &Picture) -> String {
        let fixed =
            self.0.iter().zip(&picture.axes).filter_map(|(value, axis)| {
                Some(format!("{axis} = {}", (*value)? + picture.origin))
            });
        fixed.collect::<Vec<_>>().join(", ")
    }
}

impl Picture {
    /// As a grid of grids, with the usual names for its axes.
    pub fn new(subject: Subject, case: Case) -> Self {
        let axes =
            (1..=case.board.dimension()).map(|axis| format!("x{}", subscript(axis))).collect();
        Self {
            subject,
            case,
            axes,
            has_named_axes: false,
            layout: Layout::Grid,
            origin: 0,
            pieces: Pieces::Moves(Vec::new()),
            mark_style: MarkStyle::Numbers,
            legend: None,
        }
    }

    /// `(3,2)`, counted from the picture's origin.
    pub fn cell_text(&self, coordinates: &[u64]) -> String {
        cell_text(coordinates.iter().map(|x| x + self.origin))
    }
}
