//! Counts by algebra.
//!
//! Along a line, an axis of side a stays fixed, in a ways, or moves, in m ways. So the coefficient
//! of t^Δ in ∏(a + m·t) counts the lines on which Δ axes move: twice over where the rule allows a
//! step and its reverse. Short cycles on wrapped axes need a correction, found in `cycles`.

pub mod collinear;
mod cycles;
mod family;
mod polynomial;
pub mod subspaces;
pub mod symmetry;
mod through;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::Zero;

use crate::base::exact::{self, Factors, power};
use crate::maths::board::{Axis, Board, Rule};
use cycles::ShortCycles;
use polynomial::{Polynomial, Tally};

pub(crate) use family::{Family, Member};
pub(crate) use through::{cells_by_lines_through, lines_through_cell, through_classes};

/// The number of cells.
///
/// ```
/// let board = toolkit::Board::cube(3, 30)?;
/// assert_eq!(toolkit::cells(&board).to_string(), "205891132094649");
/// # Ok::<(), toolkit::Error>(())
/// ```
pub fn cells(board: &Board) -> BigUint {
    board.axis_groups().iter().map(|&(axis, count)| power(axis.side, count)).product()
}

/// The number of lines. It takes about as long as raising the side to the dimension.
///
/// ```
/// let board = toolkit::Board::new("12^6".parse()?, 5)?;
/// assert_eq!(toolkit::lines(&board).to_string(), "239452160");
/// # Ok::<(), toolkit::Error>(())
/// ```
pub fn lines(board: &Board) -> BigUint {
    if board.length() == 1 { cells(board) } else { tally(board) }
}

/// The number of lines along which Δ coordinates vary, for Δ from 1 to the dimension.
///
/// At length 1 they are all zero, since every line is one cell. The result's size grows with the
/// square of the dimension.
///
/// ```
/// let board = toolkit::Board::cube(4, 3)?;
/// assert_eq!(toolkit::lines_by_delta(&board), [48u8, 24, 4].map(Into::into));
/// # Ok::<(), toolkit::Error>(())
/// ```
pub fn lines_by_delta(board: &Board) -> Vec<BigUint> {
    let polynomial = if board.length() == 1 { Polynomial::default() } else { tally(board) };
    polynomial.above_constant(board.dimension() as usize)
}

/// The lines of a board of length at least 2, as a total or as a polynomial in t.
fn tally<T: Tally>(board: &Board) -> T {
    let groups = board.axis_groups();
    let free = |&(axis, count): &(Axis, u64)| T::power(axis.side, moves(axis, board), count);
    let fixed = |&(axis, count): &(Axis, u64)| T::power(axis.side, 0, count);
    let walks = T::product(groups.iter().map(free)).minus(&T::product(groups.iter().map(fixed)));
    let mut lines = walks.over(orientations(board.rule()));
    for cycles in ShortCycles::on(board) {
        let walks = T::product(groups.iter().map(|group| match cycles.moves_along(group.0) {
            true => free(group).minus(&fixed(group)),
            false => fixed(group),
        }));
        if let Some(repeats) = cycles.walks_per_line(board.length()) {
            lines = lines.plus(&walks.over(repeats));
        }
        lines = lines.minus(&walks.over(2));
    }
    lines
}

/// From how many of its two ends the rule lets a line be walked.
pub(crate) fn orientations(rule: Rule) -> u128 {
    match rule {
        Rule::TicTacToe | Rule::Progression => 2,
        Rule::HalesJewett => 1,
    }
}

/// The ways one axis can move along a line of at least two cells: a starting cell and a step.
fn moves(axis: Axis, board: &Board) -> u128 {
    let side = u128::from(axis.side);
    if axis.wraps {
        return side * steps(axis, board);
    }
    // A stride s leaves side − s·gaps starting cells; sum over the strides that leave any.
    let gaps = u128::from(board.length() - 1);
    let strides = steps(axis, board) / orientations(board.rule());
    orientations(board.rule()) * (strides * side - gaps * (strides * (strides + 1) / 2))
}

/// The non-zero steps that one axis has room for. On a ring of two cells, +1 and −1 are one step.
fn steps(axis: Axis, board: &Board) -> u128 {
    if axis.wraps {
        return u128::from(axis.side - 1).min(2);
    }
    let strides = u128::from((axis.side - 1) / (board.length() - 1));
    match board.rule() {
        Rule::TicTacToe => 2 * strides.min(1),
        Rule::HalesJewett => strides.min(1),
        Rule::Progression => 2 * strides,
    }
}

/// The steps that some line takes, with a step and its reverse counted once.
pub(crate) fn directions(board: &Board) -> BigUint {
    if board.length() == 1 {
        return BigUint::zero();
    }
    let groups = board.axis_groups();
    let choices = |&(axis, count): &(Axis, u64)| power(1 + steps(axis, board), count);
    let mut all = groups.iter().map(choices).product::<BigUint>() - 1u8;
    for cycles in ShortCycles::on(board) {
        if cycles.walks_per_line(board.length()).is_none() {
            let moving = groups.iter().filter(|group| cycles.moves_along(group.0));
            all -= moving.map(|group| choices(group) - 1u8).product::<BigUint>();
        }
    }
    if board.length() == 2 {
        // Steps round rings of two cells are their own reverses, so halving would lose half.
        let rings = groups.iter().find(|(axis, _)| *axis == Axis { side: 2, wraps: true });
        all += rings.map_or_else(BigUint::zero, |group| choices(group) - 1u8);
    }
    all / orientations(board.rule())
}

/// An upper bound on the decimal digits of any count on this board.
pub(crate) fn digits(board: &Board) -> u64 {
    let of_group = |&(axis, count): &(Axis, u64)| {
        let moves = if board.length() == 1 { 0 } else { moves(axis, board) };
        exact::digits_of_power(u128::from(axis.side) + moves, count)
    };
    board.axis_groups().iter().map(of_group).fold(0, u64::saturating_add)
}

/// One board's counts and ratios. Each comes from the closed form where the board has one.
pub(crate) struct Counts<'a> {
    pub board: &'a Board,
    member: Option<Member>,
}

impl<'a> Counts<'a> {
    pub fn of(board: &'a Board) -> Self {
        Self { board, member: Family::of(board).map(|family| family.member(board.dimension())) }
    }

    pub fn cells(&self) -> BigUint {
        self.member.as_ref().map_or_else(|| cells(self.board), Member::cells)
    }

    pub fn lines(&self) -> BigUint {
        self.member.as_ref().map_or_else(|| lines(self.board), Member::lines)
    }

    pub fn lines_per_cell(&self) -> Option<BigRational> {
        match &self.member {
            Some(member) => Some(member.lines_per_cell()),
            None if self.board.length() == 1 => Some(exact::whole(1)),
            None => match self.lines() {
                lines if lines.is_zero() => Some(BigRational::zero()),
                lines => exact::ratio(lines, self.cells()),
            },
        }
    }

    /// Lines here over lines in the dimension below, if there is one and it has lines.
    pub fn growth(&self) -> Option<BigRational> {
        match &self.member {
            Some(member) => member.growth(),
            None if self.board.length() == 1 => {
                self.board.dimension_below().and_then(|below| below.side()).map(exact::whole)
            }
            None => exact::ratio(self.lines(), lines(&self.board.dimension_below()?)),
        }
    }

    pub fn lines_per_cell_growth(&self) -> Option<BigRational> {
        match &self.member {
            Some(member) => member.lines_per_cell_growth(),
            None => Some(self.growth()? / exact::whole(self.board.side()?)),
        }
    }

    /// The Δ that most lines have; the greater, at a tie.
    pub fn commonest_delta(&self) -> Option<u64> {
        match &self.member {
            Some(member) => Some(member.commonest_delta()),
            None if self.board.length() == 1 => Some(0),
            None if self.lines().is_zero() => None,
            None => (1..)
                .zip(lines_by_delta(self.board))
                .max_by(|a, b| a.1.cmp(&b.1))
                .map(|best| best.0),
        }
    }

    /// The prime factors of the number of lines, unless that is zero.
    pub fn factors(&self) -> Option<Factors> {
        match &self.member {
            Some(member) => Some(member.factors()),
            None => Some(self.lines())
                .filter(|lines| !lines.is_zero())
                .map(|lines| Factors::of([(lines, 1)])),
        }
    }
}
