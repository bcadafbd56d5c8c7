//! A picture of one board, as an experiment asks for it. Cells go by their flat indices.

use crate::base::exact::subscript;
use crate::maths::game::Cover;
use crate::study::sweep::Case;

#[derive(Debug)]
pub struct Picture {
    pub subject: Subject,
    /// The board, with its name if the experiment gives it one.
    pub case: Case,
    /// The name of each axis.
    pub axes: Vec<String>,
    pub has_named_axes: bool,
    /// Whether it is drawn as stacked planes, in place of a grid of grids.
    pub is_stacked: bool,
}

#[derive(Debug)]
pub enum Subject {
    Marks(Marks),
    LinesThrough,
    Shell,
    Pairing,
    Cover(Cover),
}

/// What is drawn on a board.
#[derive(Debug, Default)]
pub struct Marks {
    pub lines: Lines,
    /// The lines drawn have this Δ, and pass through the cell with these coordinates.
    pub delta: Option<u64>,
    pub through: Option<Vec<u64>>,
    /// With none, lines get panels only where they would be a tangle.
    pub panels: Option<Panels>,
    pub regions: Vec<Region>,
    pub labels: Vec<(u64, String)>,
    /// The first player's first.
    pub moves: Vec<u64>,
    /// Whether those are the main line of a proved strategy.
    pub is_main_line: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Lines {
    /// One for each Δ.
    #[default]
    Examples,
    All,
    None,
    Chosen(Vec<ChosenLine>),
}

impl Lines {
    pub fn names() -> [(&'static str, Self); 3] {
        [("examples", Self::Examples), ("all", Self::All), ("none", Self::None)]
    }
}

#[derive(Clone, Debug)]
pub struct ChosenLine {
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
    pub fn describe(&self, axes: &[String]) -> String {
        let fixed = self
            .0
            .iter()
            .zip(axes)
            .filter_map(|(value, axis)| Some(format!("{axis} = {}", (*value)?)));
        fixed.collect::<Vec<_>>().join(", ")
    }
}

impl Picture {
    /// As a grid of grids, with the usual names for its axes.
    pub fn new(subject: Subject, case: Case) -> Self {
        let axes =
            (1..=case.board.dimension()).map(|axis| format!("x{}", subscript(axis))).collect();
        Self { subject, case, axes, has_named_axes: false, is_stacked: false }
    }
}
