//! What each figure shows, in exact numbers and with no geometry.

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::maths::game::Outcome;
use crate::study::experiment::chart::Scale;

pub enum Plot {
    Lines(Curves),
    Bars(Shares),
    Heatmap(Shares),
    /// A board as a grid of grids.
    Grid(Picture),
    Planes(Picture),
    Terms(Terms),
    Outcomes(OutcomeMap),
}

pub struct Curves {
    pub x_label: String,
    pub y_label: String,
    /// Where the horizontal axis is not a number: the name of each place, from 0.
    pub x_names: Option<Vec<String>>,
    pub x_range: Option<[u64; 2]>,
    pub y_range: Option<[BigRational; 2]>,
    pub scale: Scale,
    pub series: Vec<Series>,
}

pub struct Series {
    pub label: String,
    /// By ascending x. An undefined value leaves a gap.
    pub points: Vec<(u64, Option<BigRational>)>,
    pub limit: Option<BigRational>,
}

/// The lines of some boards, split by Δ.
pub struct Shares {
    pub x_label: String,
    pub columns: Vec<ShareColumn>,
}

pub struct ShareColumn {
    pub label: String,
    /// Its value, where the axis is a number.
    pub number: Option<u64>,
    /// From Δ = 0.
    pub lines: Vec<BigUint>,
}

pub struct Picture {
    pub sides: Vec<u64>,
    /// Whether the outermost cells are a shell, with no coordinates of their own.
    pub has_shell: bool,
    /// In flat order.
    pub cells: Vec<PictureCell>,
    pub strokes: Vec<Stroke>,
    /// The name of each group that a stroke or a shade uses.
    pub legend: Vec<(usize, String)>,
}

pub struct PictureCell {
    pub coordinates: Vec<u64>,
    pub label: Option<String>,
    pub shade: Shade,
    pub hover: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    Plain,
    Marked,
    Level(u64),
    Group(usize),
}

/// A line on a board.
pub struct Stroke {
    pub cells: Vec<Vec<u64>>,
    pub step: Vec<i64>,
    pub group: usize,
}

impl Stroke {
    /// Whether one plain step leads from the cell at `place` to the next, with no wrapping.
    pub fn is_direct(&self, place: usize) -> bool {
        let (from, to) = (&self.cells[place], &self.cells[place + 1]);
        (0..from.len()).all(|axis| from[axis].checked_add_signed(self.step[axis]) == Some(to[axis]))
    }

    pub fn wraps(&self) -> bool {
        !(0..self.cells.len() - 1).all(|place| self.is_direct(place))
    }
}

/// Several sums with the same total.
pub struct Terms {
    pub total: BigRational,
    pub sums: Vec<(String, Vec<Term>)>,
}

pub struct Term {
    pub label: String,
    pub value: BigRational,
}

pub struct OutcomeMap(pub Vec<MapCell>);

pub struct MapCell {
    pub side: u64,
    pub dimension: u64,
    pub outcome: Outcome,
    pub outcome_name: &'static str,
    /// A letter for the reason, and what it stands for.
    pub mark: (&'static str, &'static str),
    /// Whether there is at most half a line per cell, as a pairing needs.
    pub is_sparse: bool,
    pub hover: String,
}
