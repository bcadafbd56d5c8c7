//! What each figure shows, in exact numbers and with no geometry.

use num_rational::BigRational;
use serde::Serialize;

use crate::base::exact::Shown;
use crate::base::exact::grouped;
use crate::maths::any_board::Cell;
use crate::maths::formula::Approximate;
use crate::maths::game::{GameKind, Outcome, Player};
use crate::maths::metric::Value;
use crate::study::between::Sample;
use crate::study::engine::Worth;
use crate::study::plan::chart::Frame;
use crate::study::plan::chart::Scale;
use crate::study::plan::label::Label;
use crate::study::plan::look::{Colour, Dash, Mark, Note};
use crate::study::plan::picture::{Layout, MarkStyle, WalkedLine};
use crate::study::plan::placed::{PlacedBoard, delta_of};

pub enum Plot {
    Curves(Box<Curves>),
    Bars(Shares),
    Heatmap(Shares),
    Field(Field),
    /// A sentence that stands where there is nothing to draw.
    Empty(String),
    Board(Box<Picture>),
    Terms(Terms),
    Outcomes(OutcomeMap),
    /// With this many to a row.
    Parts(Vec<Part>, usize),
}

/// One chart or picture of a figure that has several.
pub struct Part {
    pub plot: Plot,
    pub frame: Frame,
    pub description: String,
}

impl Plot {
    /// Its parts, or else itself.
    pub fn singles(&self) -> Vec<&Self> {
        if let Self::Parts(parts, _) = self {
            parts.iter().map(|part| &part.plot).collect()
        } else {
            vec![self]
        }
    }

    pub fn picture(&self) -> Option<&Picture> {
        if let Self::Board(picture) = self { Some(picture) } else { None }
    }
}

pub struct Curves {
    /// What the horizontal axis shows, in short, for a sentence.
    pub x_name: String,
    pub x_label: Label,
    pub y_label: Label,
    pub across: Across,
    pub x_range: Option<[BigRational; 2]>,
    pub y_range: Option<[BigRational; 2]>,
    pub scale: Scale,
    pub series: Vec<Series>,
    pub notes: Vec<Note>,
    /// Whether its author has chosen its marks. Its legend then stands inside it, if there is room.
    pub is_styled: bool,
}

/// The kind of the horizontal axis.
#[derive(PartialEq)]
pub enum Across {
    /// The name of each place, from 0.
    Names(Vec<String>),
    /// The values of a variable, such as the dimension.
    Steps,
    Numbers(Scale),
}

impl Curves {
    /// The name of a place on the horizontal axis, if it has one.
    pub fn name_at(&self, x: &BigRational) -> Option<&str> {
        let Across::Names(names) = &self.across else { return None };
        Some(names.get(usize::try_from(x.numer()).ok()?)?)
    }
}

/// A number to draw.
#[derive(Clone)]
pub struct Amount {
    pub value: BigRational,
    /// Its digits, if `value` is only near it.
    pub approximately: Option<Box<KnownDigits>>,
}

#[derive(Clone)]
pub struct KnownDigits {
    pub for_reader: String,
    pub for_file: String,
}

impl Amount {
    pub fn of(value: &Value) -> Option<Self> {
        let digits = |it: &Approximate| {
            Box::new(KnownDigits {
                for_reader: it.shown(|near| Shown::within(near, 0)).marked(),
                for_file: it.decimal(),
            })
        };
        Some(Self { value: value.near()?, approximately: value.approximate().map(digits) })
    }

    pub fn briefly(&self) -> Shown {
        let shown = Shown::briefly(&self.value);
        Shown { is_exact: shown.is_exact && self.approximately.is_none(), ..shown }
    }
}

impl From<BigRational> for Amount {
    fn from(value: BigRational) -> Self {
        Self { value, approximately: None }
    }
}

pub struct Series {
    /// For a sentence or a data file.
    pub name: String,
    /// In the legend. An empty one stays out of it.
    pub label: Label,
    /// Whether the author wrote it. If not, a chart of one series has no legend.
    pub has_own_label: bool,
    pub mark: Mark,
    pub colour: Option<Colour>,
    pub dash: Option<Dash>,
    /// The entry of `y`, and the group of boards, that it comes from.
    pub source: (usize, usize),
    /// Series of one family share a colour. Where two things vary, `variant` tells them apart.
    pub family: usize,
    pub variant: Option<usize>,
    /// An undefined value leaves a gap.
    pub points: Vec<DataPoint>,
    /// If a formula was worked out between the boards, its line follows these.
    pub samples: Vec<Sample>,
    pub limit: Option<BigRational>,
    /// If its values are shares: the value that stands for the whole, 1 or 100.
    pub whole: Option<u8>,
}

#[derive(Clone)]
pub struct DataPoint {
    pub x: Amount,
    pub y: Option<Amount>,
    /// Which board it is, where the axis does not say.
    pub board: Option<String>,
}

/// The places along an axis that each get a bar, a row or a column.
pub struct Slots {
    /// For a data file. An axis of names has no `label`.
    pub variable: String,
    pub label: String,
    pub names: Vec<String>,
    /// As a sentence names each: `dimension 3`.
    pub phrases: Vec<String>,
    /// Their values, if they are numbers.
    pub numbers: Option<Vec<u64>>,
}

/// A breakdown of some boards.
pub struct Shares {
    pub boards: Slots,
    pub keys: Slots,
    /// The key in short, for a colour bar.
    pub symbol: &'static str,
    pub counted: &'static str,
    /// What a share is called, for an axis.
    pub label: String,
    /// For each board.
    pub columns: Vec<ShareColumn>,
}

#[derive(Default)]
pub struct ShareColumn {
    /// Each with its place among the keys. None is zero.
    pub counts: Vec<(usize, BigRational)>,
    pub total: BigRational,
}

/// A number by two variables.
pub struct Field {
    pub across: Slots,
    pub up: Slots,
    pub label: String,
    pub scale: Scale,
    pub cells: Vec<FieldCell>,
}

pub struct FieldCell {
    pub across: usize,
    pub up: usize,
    pub amount: Amount,
}

pub struct Picture {
    pub sides: Vec<u64>,
    pub axes: Vec<String>,
    pub layout: Layout,
    /// How the first place on each axis is written. Empty if the cells have only names.
    pub first: Vec<i64>,
    pub shows_coordinates: bool,
    pub mark_style: MarkStyle,
    /// Whether the outermost cells are a shell, with no coordinates of their own.
    pub has_shell: bool,
    /// Copies of the board, side by side. Most pictures have one.
    pub panels: Vec<Panel>,
    pub legend: Vec<(LegendSymbol, String)>,
    /// The lines that end the game.
    pub winning_lines: Vec<Stroke>,
    /// What the cells show, for a data file: each cell, with its number or its word.
    pub values: Vec<(String, Worth)>,
    pub live: LiveBoard,
}

impl Picture {
    /// The coordinate that a place on an axis stands for.
    pub fn coordinate(&self, axis: usize, place: u64) -> String {
        grouped(self.first[axis] + place as i64)
    }

    /// `z = 2`.
    pub fn named_coordinate(&self, axis: usize, place: u64) -> String {
        format!("{} = {}", self.axes[axis], self.coordinate(axis, place))
    }

    /// The number of the last move, if the picture has moves.
    pub fn last_move(&self) -> Option<usize> {
        Some(self.live.moves.len()).filter(|&moves| moves > 0)
    }
}

/// What a page's script is told of a board. `scripts/overlay.js` has the same fields.
#[derive(Default, Serialize)]
pub struct LiveBoard {
    /// The number of lines through each cell.
    pub counts: Vec<u64>,
    /// Empty where there are too many to list.
    pub lines: Vec<Vec<Cell>>,
    /// The Δ of each of those lines.
    pub deltas: Vec<usize>,
    /// The side of each axis that wraps, and 0 for any other. Empty if none does.
    pub periods: Vec<u64>,
    /// The coordinates of each cell, if some axis wraps.
    pub cells: Vec<Vec<u64>>,
    /// Each Δ to which the legend gives a colour.
    pub legend_deltas: Vec<usize>,
    /// The segments of each block of a cover. A pair is a block of one segment.
    pub blocks: Vec<Vec<Vec<Cell>>>,
    pub moves: Vec<Cell>,
    /// What the first player and the second are called, if there are pieces.
    pub players: Vec<String>,
    /// How the game stands after those moves, if it is decided.
    pub ending: Option<String>,
    pub game: Option<LiveGame>,
}

#[derive(Serialize)]
pub struct LiveGame {
    /// A `Playbook` as JSON, under gzip and base 64.
    pub playbook: String,
    /// Who is who, and how each wins.
    pub introduction: &'static str,
    /// Why the page cannot lose.
    pub argument: String,
    /// The words for a game that ends in a line of the first player, of the second, and of neither.
    pub endings: [&'static str; 3],
}

#[derive(Clone)]
pub struct Panel {
    pub title: Option<String>,
    /// In flat order.
    pub cells: Vec<PictureCell>,
    pub strokes: Vec<Stroke>,
}

#[derive(Clone)]
pub struct PictureCell {
    /// Its flat index. The cells of a shell are numbered on from those of the board.
    pub index: Option<Cell>,
    pub coordinates: Vec<u64>,
    pub label: Option<String>,
    pub shade: Shade,
    pub piece: Option<Player>,
    /// The number of the move that took it, from 1.
    pub taken_at: Option<usize>,
    /// Whether it is on the line that won, or would win next move.
    pub is_decisive: bool,
    pub hover: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    Plain,
    Marked,
    Level(u64),
    /// So many thousandths of the way from the palest colour to the darkest.
    Ramp(u16),
    Group(usize),
    /// A strong colour, for one of a few things that must stand out.
    Bold(usize),
    Region(usize),
    /// Where regions meet.
    Overlap,
    /// A cell that is on the line that won, or would win next move.
    Decisive,
}

/// What an entry of a picture's legend explains.
#[derive(Clone, Copy)]
pub enum LegendSymbol {
    Stroke(usize),
    Shade(Shade),
    Piece(Player),
}

/// A line on a board.
#[derive(Clone)]
pub struct Stroke {
    pub cells: Vec<Vec<u64>>,
    /// The same cells, by their flat indices.
    pub indices: Vec<Cell>,
    pub step: Vec<i64>,
    pub group: usize,
    /// A line of a user's own is joined up wherever its cells lie, and so never wraps.
    is_own: bool,
}

impl Stroke {
    /// Its group is its Δ, from 0.
    pub fn new(WalkedLine { cells, step }: &WalkedLine, board: &PlacedBoard) -> Self {
        Self {
            cells: cells.iter().map(|&cell| board.cells[cell].clone()).collect(),
            indices: cells.clone(),
            step: step.clone(),
            group: delta_of(step).saturating_sub(1),
            is_own: board.setup.board.own().is_some(),
        }
    }

    /// Whether one plain step leads from the cell at `place` to the next, with no wrapping.
    pub fn is_direct(&self, place: usize) -> bool {
        let (from, to) = (&self.cells[place], &self.cells[place + 1]);
        self.is_own
            || (0..from.len())
                .all(|axis| from[axis].checked_add_signed(self.step[axis]) == Some(to[axis]))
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
    pub game: GameKind,
    pub side: u64,
    pub dimension: u64,
    pub outcome: Outcome,
    pub outcome_name: &'static str,
    /// A letter for the reason, and what it stands for.
    pub mark: (&'static str, &'static str),
    /// Whether there is at most half a line per cell.
    pub is_sparse: bool,
    pub hover: String,
}
