//! A picture of one board, as an experiment asks for it. Cells go by their flat indices.

use std::sync::Arc;

use super::Column;
use super::placed::{PlacedBoard, delta_of};
use crate::base::exact::subscript;
use crate::maths::any_board::Cell;
use crate::maths::frontier::Marking;
use crate::maths::game::{Player, Verified};
use crate::maths::metric;

/// A page is given every line of a board, up to this many cells along them all.
pub const MOST_LISTED: usize = 150_000;

#[derive(Debug)]
pub struct Picture {
    pub subject: Subject,
    pub board: PlacedBoard,
    /// The name of each axis.
    pub axes: Vec<String>,
    pub has_named_axes: bool,
    pub shows_coordinates: bool,
    pub layout: Layout,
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
    /// The empty board, on which a page plays. With no proof here, the engine finds one.
    Game(Option<Arc<Verified>>),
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
    /// A largest line-free set, or a full board with the fewest lines.
    Example(Marking),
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
    /// Whether a position leaves its reader to find any complete line.
    pub hides_result: bool,
    /// The lines drawn have one of these Δ, and pass through this cell.
    pub delta: Option<Vec<u64>>,
    pub through: Option<Cell>,
    /// With none, lines get panels only where they would be a tangle.
    pub panels: Option<Panels>,
    pub regions: Vec<Region>,
    pub labels: Vec<(Cell, String)>,
    /// Each has a colour, and its name in the legend.
    pub groups: Vec<(String, Vec<Cell>)>,
    /// What to show in each free cell, with that cell as the next move.
    pub value: Option<Column>,
}

impl Marks {
    /// Whether a line has the Δ and the cell that were asked for.
    pub fn selects(&self, cells: &[Cell], step: &[i64]) -> bool {
        self.delta.as_ref().is_none_or(|wanted| wanted.contains(&(delta_of(step) as u64)))
            && self.through.is_none_or(|cell| cells.contains(&cell))
    }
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
    pub cells: Vec<Cell>,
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
        let axes = self.0.iter().zip(&picture.axes).zip(&picture.board.first);
        let fixed = axes
            .filter_map(|((x, axis), first)| Some(format!("{axis} = {}", (*x)? as i64 + first)));
        fixed.collect::<Vec<_>>().join(", ")
    }
}

impl Picture {
    pub fn needs_a_proof(&self) -> bool {
        matches!(self.subject, Subject::Cover | Subject::Game(_))
            || matches!(self.pieces, Pieces::MainLine)
            || self.value().is_some_and(|column| column.is(&metric::OUTCOME))
    }

    pub fn value(&self) -> Option<&Column> {
        if let Subject::Marks(marks) = &self.subject { marks.value.as_ref() } else { None }
    }

    /// As a grid of grids, with the usual names for its axes.
    pub fn new(subject: Subject, board: PlacedBoard) -> Self {
        let axes = (1..=board.sides.len()).map(|axis| format!("x{}", subscript(axis))).collect();
        Self {
            subject,
            board,
            axes,
            has_named_axes: false,
            shows_coordinates: true,
            layout: Layout::Grid,
            pieces: Pieces::Moves(Vec::new()),
            mark_style: MarkStyle::Numbers,
            legend: None,
        }
    }
}
