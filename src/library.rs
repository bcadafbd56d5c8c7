//! The functions that the library exports beside the plain counts. Each refuses what the command would.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::maths::board::{Board, cell_text};
use crate::maths::count::{self, Counts};
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::metric::{self, Metric, Size};

fn within_limits<'a>(metric: &Metric, board: &'a Board) -> Result<Counts<'a>> {
    metric.cost(Size::of(board)?).map(|_| Counts::of(board))
}

/// As [`cells`](crate::cells), within a limit.
///
/// # Errors
/// If the board's counts would pass five million digits.
pub fn try_cells(board: &Board) -> Result<BigUint, Error> {
    Ok(within_limits(&metric::CELLS, board)?.cells())
}

/// As [`lines`](crate::lines), within a limit.
///
/// # Errors
/// If the board's counts would pass five million digits.
pub fn try_lines(board: &Board) -> Result<BigUint, Error> {
    Ok(within_limits(&metric::LINES, board)?.lines())
}

/// As [`lines_by_delta`](crate::lines_by_delta), within a limit.
///
/// ```
/// let huge = toolkit::Board::cube(3, 1_000_000)?;
/// assert!(toolkit::try_lines_by_delta(&huge).is_err());
/// # Ok::<(), toolkit::Error>(())
/// ```
///
/// # Errors
/// If the result would pass 500 million digits, or take too many products.
pub fn try_lines_by_delta(board: &Board) -> Result<Vec<BigUint>, Error> {
    within_limits(&metric::BY_DELTA, board).map(|_| count::lines_by_delta(board))
}

/// Lines over cells, in lowest terms.
///
/// ```
/// let cube = toolkit::Board::cube(3, 3)?;
/// assert_eq!(toolkit::lines_per_cell(&cube)?.to_string(), "49/27");
/// # Ok::<(), toolkit::Error>(())
/// ```
///
/// # Errors
/// If the counts have too many digits to compute or to reduce.
pub fn lines_per_cell(board: &Board) -> Result<BigRational, Error> {
    Ok(within_limits(&metric::LINES_PER_CELL, board)?.lines_per_cell().unwrap_or_default())
}

/// Lines over the lines of the cube one dimension lower. It is `None` in dimension 1, on a box with
/// unequal sides, and where the lower cube has no lines.
///
/// ```
/// let growth = toolkit::growth(&toolkit::Board::cube(3, 3)?)?;
/// assert_eq!(growth.unwrap().to_string(), "49/8");
/// # Ok::<(), toolkit::Error>(())
/// ```
///
/// # Errors
/// As for [`lines_per_cell`].
pub fn growth(board: &Board) -> Result<Option<BigRational>, Error> {
    Ok(within_limits(&metric::GROWTH, board)?.growth())
}

/// The [`growth`] of the lines per cell, which is that of the lines over the side.
///
/// # Errors
/// As for [`lines_per_cell`].
pub fn lines_per_cell_growth(board: &Board) -> Result<Option<BigRational>, Error> {
    Ok(within_limits(&metric::LINES_PER_CELL_GROWTH, board)?.lines_per_cell_growth())
}

/// The number of lines through the cell with these coordinates, which count from 0.
///
/// ```
/// let connect_four = toolkit::Board::new("7x6".parse()?, 4)?;
/// assert_eq!(toolkit::lines_through(&connect_four, &[3, 2])?, 13u8.into());
/// assert!(toolkit::lines_through(&connect_four, &[7, 0]).is_err());
/// # Ok::<(), toolkit::Error>(())
/// ```
///
/// # Errors
/// If the cell is not on the board, or the count would take too many products.
pub fn lines_through(board: &Board, cell: &[u64]) -> Result<BigUint, Error> {
    metric::check_cell(board)?;
    if cell.len() as u64 != board.dimension()
        || cell.iter().zip(board.shape().sides()).any(|(&x, side)| x >= side)
    {
        return Err(Error::new(format!("{} is not a cell of {}", cell_text(cell), board.shape()))
            .help("give one coordinate for each axis, counted from 0"));
    }
    Ok(count::lines_through_cell(board, cell))
}

/// Gives `visit` each line once, in the order of `toolkit lines`, until it breaks. A line is the
/// flat indices of its cells, in which the first axis runs fastest. Only one line is held at a time.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut lines = Vec::new();
/// toolkit::visit_lines(&toolkit::Board::cube(3, 2)?, |cells| {
///     lines.push(cells.to_vec());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!((lines.len(), &lines[0][..]), (8, &[0, 1, 2][..]));
/// # Ok::<(), toolkit::Error>(())
/// ```
///
/// # Errors
/// If the board is too large to walk.
pub fn visit_lines(
    board: &Board,
    mut visit: impl FnMut(&[u64]) -> ControlFlow<()>,
) -> Result<(), Error> {
    let walk = Walk::new(Grid::of(board)?, Selection::default())?;
    // The walk stops at an error, which here is only the visitor's wish.
    let _ = walk.each(&Progress::default(), |line| visit(line.cells).continue_value().ok_or(()));
    Ok(())
}
