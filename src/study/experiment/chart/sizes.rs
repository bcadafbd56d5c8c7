//! The boards that each kind of picture can draw so that they can be read.

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use crate::study::experiment::keys::kind::ChartKind;
use crate::study::plan::picture::MOST_LISTED;
use crate::study::plan::placed::sides_of;

const MAX_DIMENSION: u64 = 6;
/// Cells along either edge of the picture. Numbers in cells need more room than lines do.
const MAX_ACROSS: u64 = 36;
const MAX_NUMBERED_ACROSS: u64 = 27;
const MAX_PLANES_SIDE: u64 = 8;
const MAX_BOXES_SIDE: u64 = 6;
/// As many as 3⁶ has.
const MAX_HYPERCUBE_CELLS: u64 = 729;
const MAX_SHELL_SIDE: u64 = 12;
const MAX_LAYERED_SIDE: u64 = 9;
const MAX_TERMS_DIMENSION: u64 = 12;

fn refuse(message: String) -> Result<()> {
    Err(Error::new(message).help("choose another board, or another kind of picture"))
}

pub fn check_terms(board: &Board) -> Result<()> {
    if board.is_plain_cube() && board.dimension() <= MAX_TERMS_DIMENSION {
        return Ok(());
    }
    refuse(format!(
        "terms are drawn for unwrapped tic-tac-toe cubes, up to a limit of {MAX_TERMS_DIMENSION} dimensions"
    ))
}

pub fn check(kind: ChartKind, board: &AnyBoard) -> Result<()> {
    let too_large =
        |why: String| refuse(format!("{board} is too large to read as a picture: {why}"));
    // A box can have too many sides to list.
    let dimension = board.regular().map_or_else(|| sides_of(board).len() as u64, Board::dimension);
    if dimension > MAX_DIMENSION {
        return too_large(format!("the limit is {MAX_DIMENSION} dimensions"));
    }
    let sides = sides_of(board);
    let longest = sides.iter().copied().max().unwrap_or(0);
    let along =
        |first, step| sides.iter().copied().skip(first).step_by(step).fold(1, u64::saturating_mul);
    let (across, cells) = (along(0, 2).max(along(1, 2)), along(0, 1));
    let is_spanned = |board: &Board| board.is_plain_cube() && board.side() == Some(board.length());
    let has_shell =
        board.regular().is_some_and(is_spanned) && (2..=MAX_SHELL_SIDE).contains(&longest);
    let limit = if matches!(kind, ChartKind::Board | ChartKind::Game) {
        MAX_ACROSS
    } else {
        MAX_NUMBERED_ACROSS
    };
    // Where no lines are drawn across the layers, the layers can stand in rows.
    let is_layered = kind != ChartKind::Board && dimension == 3 && longest <= MAX_LAYERED_SIDE;
    match kind {
        _ if board.bounds().is_none() && kind != ChartKind::Game => {
            Err(Error::new(format!("the cells of {board} have no coordinates to draw them by"))
                .help("write each cell as its coordinates, such as `(0,1)`"))
        }
        ChartKind::Shell if !has_shell || dimension != 2 => refuse(format!(
            "the shell is drawn for unwrapped squares that the lines span, of side 2 up to a limit of {MAX_SHELL_SIDE}"
        )),
        ChartKind::Planes if dimension != 3 || longest > MAX_PLANES_SIDE => refuse(format!(
            "planes are drawn for three dimensions, up to a limit of {MAX_PLANES_SIDE} cells a side"
        )),
        ChartKind::Boxes if dimension != 3 || longest > MAX_BOXES_SIDE => refuse(format!(
            "boxes are drawn for three dimensions, up to a limit of {MAX_BOXES_SIDE} cells a side"
        )),
        ChartKind::Hypercube if dimension < 2 || longest > limit || cells > MAX_HYPERCUBE_CELLS => {
            refuse(format!(
                "a hypercube is drawn for 2 to {MAX_DIMENSION} dimensions, up to a limit of {MAX_HYPERCUBE_CELLS} cells, and {limit} a side"
            ))
        }
        ChartKind::Planes | ChartKind::Boxes | ChartKind::Hypercube => Ok(()),
        _ if across > limit && !is_layered => {
            too_large(format!("it is {} cells across, and the limit is {limit}", grouped(across)))
        }
        ChartKind::Game if board.size()?.cells_along_lines > MOST_LISTED as u64 => refuse(format!(
            "{board} is too large to play in a page: the limit is {} cells along all its lines together",
            grouped(MOST_LISTED)
        )),
        _ => Ok(()),
    }
}
