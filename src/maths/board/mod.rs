//! A valid board: sides, length, rule and wrapping. An invalid one cannot be built.

mod cell;
mod cell_name;
mod limits;
mod options;
mod shape;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::base::diagnostic::{Error, Result};

pub(crate) use cell::CellChoice;
pub(crate) use cell_name::{CellName, split_first_cell};
pub(crate) use limits::{MAX_DIMENSION, MAX_SIDE, check_range};
pub use options::{Rule, Wrap};
pub use shape::Shape;
pub(crate) use shape::number;

/// Counting takes a term for each set of wrapped sides.
const MAX_WRAPPED_SIDES: usize = 12;

/// One axis of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Axis {
    pub side: u64,
    pub wraps: bool,
}

/// A board, with the length of its lines and the rule that they follow.
///
/// ```
/// use toolkit::{Board, Wrap};
///
/// let connect_four = Board::new("7x6".parse()?, 4)?;
/// assert_eq!(connect_four.dimension(), 2);
///
/// let set = Board::cube(3, 4)?.with_wrap(Wrap::All)?;
/// assert_eq!(toolkit::lines(&set), 1080u32.into());
/// # Ok::<(), toolkit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    length: u64,
    rule: Rule,
    wrap: Wrap,
}

impl Board {
    /// An unwrapped tic-tac-toe board on which `length` marks in a row win.
    ///
    /// # Errors
    /// If the length is 0 or above 10¹⁸.
    pub fn new(shape: Shape, length: u64) -> Result<Self> {
        check_range("length", length, MAX_SIDE)?;
        Ok(Self { shape, length, rule: Rule::TicTacToe, wrap: Wrap::None })
    }

    /// An unwrapped tic-tac-toe cube whose lines span it.
    ///
    /// # Errors
    /// As for [`Shape::cube`].
    pub fn cube(side: u64, dimension: u64) -> Result<Self> {
        Self::new(Shape::cube(side, dimension)?, side)
    }

    /// The same board under another rule.
    ///
    /// # Errors
    /// If the board wraps, and the rule is not [`Rule::TicTacToe`].
    pub fn with_rule(self, rule: Rule) -> Result<Self> {
        Self { rule, ..self }.checked()
    }

    /// The same board with these axes joined end to end.
    ///
    /// # Errors
    /// If the board lacks one of the axes, or its rule does not wrap.
    pub fn with_wrap(self, wrap: Wrap) -> Result<Self> {
        let wrap = wrap.on(self.dimension())?;
        Self { wrap, ..self }.checked()
    }

    fn checked(self) -> Result<Self> {
        if self.wrap == Wrap::None {
            return Ok(self);
        }
        if !self.rule.can_wrap() {
            return Err(Error::new(format!("the rule `{}` has no meaning with `wrap`", self.rule))
                .help("only `tic-tac-toe` wraps: drop the wrap or the rule"));
        }
        let wrapped = self.axis_groups().iter().filter(|(axis, _)| axis.wraps).count();
        if wrapped > MAX_WRAPPED_SIDES {
            return Err(Error::new(format!(
                "{wrapped} different sides wrap, and the limit is {MAX_WRAPPED_SIDES}"
            ))
            .help("wrap fewer axes"));
        }
        Ok(self)
    }

    /// The sides.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The number of axes.
    pub fn dimension(&self) -> u64 {
        self.shape.dimension()
    }

    /// The number of cells in a line.
    pub fn length(&self) -> u64 {
        self.length
    }

    /// Which steps a line may take.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Which axes wrap. A list of every axis reads back as [`Wrap::All`].
    pub fn wrap(&self) -> &Wrap {
        &self.wrap
    }

    /// The side, if every axis has the same one.
    pub(crate) fn side(&self) -> Option<u64> {
        self.shape.side()
    }

    /// Whether this is an unwrapped tic-tac-toe cube, of any length.
    pub(crate) fn is_plain_cube(&self) -> bool {
        self.side().is_some() && self.rule == Rule::default() && self.wrap == Wrap::None
    }

    /// The axes in order. In a flat index the first runs fastest.
    pub(crate) fn axes(&self) -> impl Iterator<Item = Axis> + '_ {
        (1..)
            .zip(self.shape.sides())
            .map(|(number, side)| Axis { side, wraps: self.wrap.holds(number) })
    }

    /// Each kind of axis, with how many the board has of it.
    pub(crate) fn axis_groups(&self) -> Vec<(Axis, u64)> {
        let Some(side) = self.side() else {
            let mut groups = BTreeMap::new();
            self.axes().for_each(|axis| *groups.entry(axis).or_default() += 1);
            return groups.into_iter().collect();
        };
        let wrapped = self.wrap.count(self.dimension());
        [(false, self.dimension() - wrapped), (true, wrapped)]
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(wraps, count)| (Axis { side, wraps }, count))
            .collect()
    }

    /// The cube with one axis fewer: an unwrapped one, where it has any.
    pub(crate) fn dimension_below(&self) -> Option<Self> {
        let shape = Shape::cube(self.side()?, self.dimension() - 1).ok()?;
        let wrap = match &self.wrap {
            Wrap::Axes(axes) => Wrap::Axes((1..=axes.len() as u64).collect::<BTreeSet<_>>()),
            wrap => wrap.clone(),
        };
        Self { shape, ..self.clone() }.with_wrap(wrap).ok()
    }

    /// The board made of the wrapped axes alone.
    pub(crate) fn wrapped_part(&self) -> Option<Self> {
        let shape = match self.side() {
            Some(side) => Shape::cube(side, self.wrap.count(self.dimension())),
            None => Shape::new(self.axes().filter(|axis| axis.wraps).map(|axis| axis.side)),
        };
        Some(Self { shape: shape.ok()?, wrap: Wrap::All, ..*self })
    }

    /// As it displays, with these words before a length that is not the side.
    pub(crate) fn with_length_as(&self, words: &str) -> String {
        let parts = [
            Some(self.shape.to_string()),
            (self.side() != Some(self.length)).then(|| format!("{words}{}", self.length)),
            (self.wrap != Wrap::None).then(|| self.wrap.describe()),
            (self.rule != Rule::default()).then(|| self.rule.to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// `7×6, length 4, wrapped on axis 1`. What is left out has its default.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with_length_as("length "))
    }
}

/// `(3,2)`.
pub(crate) fn cell_text(coordinates: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let parts: Vec<String> = coordinates.into_iter().map(|x| x.to_string()).collect();
    format!("({})", parts.join(","))
}
