//! Figures of one board, and the limits within which they can be read.

use num_bigint::BigUint;

use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::base::exact::{grouped, in_words, whole};
use crate::maths::board::{Board, Shape};
use crate::maths::count;
use crate::study::experiment::kind::ChartKind;
use crate::study::experiment::node::Fields;
use crate::study::experiment::parameters;
use crate::study::experiment::yaml::Node;
use crate::study::plan::Plan;
use crate::study::plan::chart::{Content, LineChoice, Lines};
use crate::study::sweep::{Options, Sweep, Variable};

const MAX_DIMENSION: u64 = 6;
/// Cells along either edge of the picture. Numbers in cells need more room than lines do.
const MAX_ACROSS: u64 = 36;
const MAX_NUMBERED_ACROSS: u64 = 27;
const MAX_PLANES_SIDE: u64 = 8;
const MAX_SHELL_SIDE: u64 = 12;
const MAX_LINES: u32 = 400;
const MAX_TERMS_DIMENSION: u64 = 12;

pub fn read(kind: ChartKind, fields: &Fields, plan: &Plan) -> Result<Content> {
    let board = board(fields, plan)?;
    let blamed = fields.get("board").unwrap_or(fields.node);
    blamed.check(check_size(kind, &board))?;
    Ok(match kind {
        ChartKind::Board => Content::Board(board.clone(), lines(fields, &board)?),
        ChartKind::Planes => Content::Planes(board.clone(), lines(fields, &board)?),
        ChartKind::Shell => Content::Shell(board),
        ChartKind::Pairing => Content::Pairing(board),
        ChartKind::Terms => Content::Terms(board),
        _ => Content::LinesThrough(board),
    })
}

/// The chart's own board. What the chart leaves out comes from the sweep, where that has one value.
fn board(fields: &Fields, plan: &Plan) -> Result<Board> {
    let named = fields.parse("board", str::parse::<Shape>)?;
    let (shape, swept) = match (&plan.sweep, named) {
        (Sweep::Listed(list), named) => {
            let fits =
                |shape: &Shape| named.as_ref().map_or(list.len() == 1, |named| named == shape);
            match list.iter().find(|listed| fits(&listed.shape)) {
                Some(listed) => (Some(listed.shape.clone()), listed.options.clone()),
                None => (named, Options::default()),
            }
        }
        (Sweep::Cubes { options, .. } | Sweep::Boxes { options, .. }, named) => {
            let is_an_option = |variable: &Variable| {
                matches!(variable, Variable::Length | Variable::Wrap | Variable::Rule)
            };
            let only =
                plan.sweep.first_shape().filter(|_| plan.sweep.varied().iter().all(is_an_option));
            (named.or(only), options.clone())
        }
    };
    let shape = shape.ok_or_else(|| {
        fields.node.error("this picture needs a board", "add one, as in `board: 4^3`")
    })?;
    let default = Options::default();
    let fallback = Options {
        lengths: if swept.lengths.is_single() { swept.lengths } else { default.lengths },
        wraps: if swept.wraps.len() == 1 { swept.wraps } else { default.wraps },
        rules: if swept.rules.len() == 1 { swept.rules } else { default.rules },
    };
    fields
        .get("board")
        .unwrap_or(fields.node)
        .check(parameters::options(fields, &fallback)?.board(&shape))
}

pub fn check_size(kind: ChartKind, board: &Board) -> Result<()> {
    let refuse = |message: String| Err(Error::new(message).help("choose another `board`"));
    let longest = || board.shape().sides().max().unwrap_or(0);
    let is_spanned =
        board.is_plain_cube() && board.side() == Some(board.length()) && board.length() > 1;
    match kind {
        ChartKind::Terms if !board.is_plain_cube() || board.dimension() > MAX_TERMS_DIMENSION => {
            refuse(format!(
                "terms are drawn for unwrapped tic-tac-toe cubes, up to a limit of {MAX_TERMS_DIMENSION} dimensions"
            ))
        }
        ChartKind::Terms => Ok(()),
        ChartKind::Shell if !is_spanned || board.dimension() != 2 || longest() > MAX_SHELL_SIDE => {
            refuse(format!(
                "the shell is drawn for unwrapped squares that the lines span, of side 2 up to a limit of {MAX_SHELL_SIDE}"
            ))
        }
        ChartKind::Planes if board.dimension() != 3 || longest() > MAX_PLANES_SIDE => {
            refuse(format!(
                "planes are drawn for three dimensions, up to a limit of {MAX_PLANES_SIDE} cells a side"
            ))
        }
        ChartKind::Planes => Ok(()),
        _ if board.dimension() > MAX_DIMENSION => refuse(format!(
            "{board} is too large to read as a picture: the limit is {MAX_DIMENSION} dimensions"
        )),
        _ => {
            let limit = if kind == ChartKind::Board { MAX_ACROSS } else { MAX_NUMBERED_ACROSS };
            let along =
                |first| board.shape().sides().skip(first).step_by(2).fold(1, u64::saturating_mul);
            let across = along(0).max(along(1));
            match across <= limit {
                true => Ok(()),
                false => refuse(format!(
                    "{board} is too large to read as a picture: it is {} cells across, and the limit is {limit}",
                    grouped(across)
                )),
            }
        }
    }
}

fn lines(fields: &Fields, board: &Board) -> Result<Lines> {
    let delta = fields.parse("delta", |text| {
        text.trim().parse().ok().filter(|delta| (1..=board.dimension()).contains(delta)).ok_or_else(
            || {
                Error::new(format!("Δ cannot be `{}` on {board}", excerpt(text)))
                    .help(format!("choose from 1 to {}", board.dimension()))
            },
        )
    })?;
    let through = fields.read("through", |node| {
        let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
        node.check(board.parse_cell(&parts.join(","), 0))
    })?;
    let implied =
        if delta.is_some() || through.is_some() { LineChoice::All } else { LineChoice::Examples };
    let choice = fields
        .parse("lines", |name| choose("choice of lines", name, LineChoice::NAMES))?
        .unwrap_or(implied);
    let most: BigUint = match (&through, delta) {
        (Some(cell), _) => count::lines_through_cell(board, cell),
        (None, Some(delta)) => count::lines_by_delta(board).swap_remove(delta as usize - 1),
        (None, None) => count::lines(board),
    };
    if choice == LineChoice::All && most > MAX_LINES.into() {
        let message = format!(
            "{} lines are too many to read in a picture: the limit is {MAX_LINES}",
            in_words(&whole(most))
        );
        return Err(fields
            .node
            .error(message, "draw fewer, with `through`, `delta` or `lines: examples`"));
    }
    Ok(Lines { choice, delta, through })
}
