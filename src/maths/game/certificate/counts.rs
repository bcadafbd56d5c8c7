//! The arguments that need only counts. To find one is to check it, so the solver calls these too.

use std::cell::OnceCell;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Proof;
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::count;
use crate::maths::game::lines::Lines;
use crate::maths::game::outcome::Basis;

/// Counting takes some tens of milliseconds at this size. Only a cube can be larger.
const MAX_DIGITS: u64 = 500_000;
/// The most digit products spent on the most lines through a cell. Past it, a bound is used.
const MAX_THROUGH_WORK: u64 = 5_000_000;

/// In the order in which the solver tries them.
pub const COUNTING_PROOFS: [Proof; 4] =
    [Proof::ShortLines, Proof::NoLines, Proof::ErdosSelfridge, Proof::Beck];

/// The numbers of a counting argument, if it holds for these lines.
pub fn by_listing(lines: &Lines, proof: &Proof) -> Option<Basis> {
    let (count, length) = (lines.all.len(), lines.length() as u64);
    let most = lines.through.iter().map(Vec::len).max().unwrap_or(0);
    match proof {
        Proof::NoLines => (count == 0).then_some(Basis::NoLines),
        Proof::ShortLines => {
            (length <= 2 && most as u64 >= length).then_some(Basis::ShortLines { length })
        }
        Proof::ErdosSelfridge => erdos_selfridge(count.into(), most.into(), true, length),
        Proof::Beck => {
            let with_overlap = |overlap| beck(count.into(), lines.cells().into(), overlap, length);
            // The overlap is slow to count for long lines, where even the least is too much.
            with_overlap(1).and_then(|_| with_overlap(most_through_two_cells(lines)))
        }
        _ => None,
    }
}

pub fn most_through_two_cells(lines: &Lines) -> u64 {
    let (mut shared, mut most) = (vec![0; lines.cells()], 0);
    for (cell, through) in lines.through.iter().enumerate() {
        let neighbours = through.iter().flat_map(|&line| &lines.all[line]).filter(|&&c| c != cell);
        for &other in neighbours.clone() {
            shared[other] += 1;
            most = most.max(shared[other]);
        }
        neighbours.for_each(|&other| shared[other] = 0);
    }
    most
}

fn erdos_selfridge(
    lines: BigUint,
    most_through_cell: BigUint,
    is_exact: bool,
    length: u64,
) -> Option<Basis> {
    let holds = (&lines + &most_through_cell).bits() <= length;
    holds.then_some(Basis::ErdosSelfridge { lines, most_through_cell, is_exact, length })
}

/// Maker wins if lines/cells > 2^(length − 3) · overlap. Lines of one cell are left out.
fn beck(lines: BigUint, cells: BigUint, overlap: u64, length: u64) -> Option<Basis> {
    let holds =
        (2..lines.bits() + 3).contains(&length) && &lines << 3 > (&cells * overlap) << length;
    holds.then_some(Basis::Beck { lines, cells, overlap, length })
}

/// The same arguments from the formulas, which reach boards of any size.
pub struct Formulas<'a> {
    board: &'a Board,
    lines: OnceCell<Option<BigUint>>,
}

impl<'a> Formulas<'a> {
    pub fn of(board: &'a Board) -> Self {
        Self { board, lines: OnceCell::new() }
    }

    /// The numbers of a counting argument, if the formulas show that it holds.
    pub fn check(&self, proof: &Proof) -> Option<Basis> {
        let (board, length) = (self.board, self.board.length());
        match proof {
            Proof::ShortLines => (length == 1 || (length == 2 && has_cell_on_two_pairs(board)))
                .then_some(Basis::ShortLines { length }),
            Proof::NoLines => {
                (is_too_short(board) || self.lines()?.is_zero()).then_some(Basis::NoLines)
            }
            Proof::ErdosSelfridge => self.erdos_selfridge(),
            Proof::Beck => {
                beck(self.lines()?.clone(), count::cells(board), overlap_bound(board)?, length)
            }
            _ => None,
        }
    }

    /// `None` if they are too many to count.
    fn lines(&self) -> Option<&BigUint> {
        let count = || (count::digits(self.board) <= MAX_DIGITS).then(|| count::lines(self.board));
        self.lines.get_or_init(count).as_ref()
    }

    fn erdos_selfridge(&self) -> Option<Basis> {
        let (board, length, digits) = (self.board, self.board.length(), count::digits(self.board));
        let Some(lines) = self.lines() else {
            // No cell lies on more lines than there are, and log₂ 10 < 3.322.
            let bits = (u128::from(digits) * 3322).div_ceil(1000) + 1;
            return (bits <= length.into())
                .then_some(Basis::ErdosSelfridgeByDigits { digits, length });
        };
        if lines.bits() > length {
            return None;
        }
        let (classes, places) = count::through_classes(board);
        let is_exact = classes.saturating_mul(places).saturating_mul(digits) <= MAX_THROUGH_WORK;
        let most_through_cell = match (is_exact, board.rule()) {
            (true, _) => count::cells_by_lines_through(board).into_keys().next_back()?,
            // A step and the cell's place along the line fix the line.
            (false, Rule::TicTacToe | Rule::HalesJewett | Rule::Progression) => {
                (count::directions(board) * length).min(lines.clone())
            }
        };
        erdos_selfridge(lines.clone(), most_through_cell, is_exact, length)
    }
}

/// Whether this is a cube too short for any line, which takes no counting to see.
fn is_too_short(board: &Board) -> bool {
    match board.rule() {
        // With a fixed step, a walk leaves the cube or comes round to its start within one side.
        Rule::TicTacToe | Rule::HalesJewett | Rule::Progression => {
            board.side().is_some_and(|side| side < board.length())
        }
    }
}

/// With lines of two cells: whether some cell lies on two.
fn has_cell_on_two_pairs(board: &Board) -> bool {
    match board.rule() {
        // These allow a step along one axis, so among three cells or more one has two neighbours.
        Rule::TicTacToe | Rule::HalesJewett | Rule::Progression => {
            let longer = board.shape().sides().filter(|&side| side > 1);
            longer.take(2).fold(1, u64::saturating_mul) >= 3
        }
    }
}

/// No more lines than this share two cells. `None` on a wrapped board, where they must be counted.
fn overlap_bound(board: &Board) -> Option<u64> {
    let length = board.length();
    match board.rule() {
        _ if *board.wrap() != Wrap::None => None,
        // Two cells fix the step, and a line that spans a cube cannot slide along it.
        Rule::TicTacToe | Rule::HalesJewett | Rule::Progression if board.side() == Some(length) => {
            Some(1)
        }
        // Two cells fix the step, and the line can slide to length − 1 places at most.
        Rule::TicTacToe | Rule::HalesJewett => Some(length - 1),
        // The places of the two cells along the line fix it.
        Rule::Progression => Some(length.checked_mul(length - 1)? / 2),
    }
}
