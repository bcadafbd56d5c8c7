//! Figures of one board, and the limits within which they can be read.

use super::{marks, pieces};
use crate::base::diagnostic::{Error, Result, choose, counted, normal_name};
use crate::base::exact::grouped;
use crate::maths::board::{Board, Shape};
use crate::study::experiment::kind::ChartKind;
use crate::study::experiment::node::Fields;
use crate::study::experiment::parameters;
use crate::study::experiment::yaml::Node;
use crate::study::plan::Plan;
use crate::study::plan::chart::Content;
use crate::study::plan::picture::{Layout, Picture, Subject};
use crate::study::sweep::{Case, Options, Sweep, Variable};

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

pub fn read(kind: ChartKind, fields: &Fields, plan: &Plan) -> Result<Content> {
    let board = board(fields, plan)?;
    let blamed = fields.get("board").unwrap_or(fields.node);
    blamed.check(check_size(kind, &board))?;
    if kind == ChartKind::Terms {
        return Ok(Content::Terms(board));
    }
    let is_named = |case: &Case| case.board == board && case.name().is_some();
    let named = plan.sweep.iter().take_while(|_| plan.sweep.is_listed()).flatten().find(is_named);
    let mut picture =
        Picture::new(Subject::LinesThrough, named.unwrap_or_else(|| board.clone().into()));
    picture.layout = match kind {
        ChartKind::Planes => Layout::Planes,
        ChartKind::Boxes => Layout::Boxes,
        ChartKind::Hypercube => Layout::Hypercube,
        _ => Layout::Grid,
    };
    let origins = [("false", 0), ("true", 1)];
    picture.origin = fields.parse("one_based", |text| choose("value", text, origins))?.unwrap_or(0);
    picture.legend = fields.read("legend", legend)?;
    (picture.pieces, picture.mark_style) = pieces::read(fields, &picture)?;
    picture.axes = fields.read("axes", |node| axes(node, &board))?.unwrap_or(picture.axes);
    picture.has_named_axes = fields.get("axes").is_some();
    picture.subject = match kind {
        ChartKind::Board | ChartKind::Planes | ChartKind::Boxes | ChartKind::Hypercube => {
            Subject::Marks(marks::read(fields, &picture)?)
        }
        ChartKind::Shell => Subject::Shell,
        ChartKind::Pairing => Subject::Pairing,
        ChartKind::Cover => Subject::Cover,
        _ => Subject::LinesThrough,
    };
    Ok(Content::Picture(Box::new(picture)))
}

fn axes(node: &Node, board: &Board) -> Result<Vec<String>> {
    let names = node.names(|name| Ok(name.to_owned()))?;
    match names.len() as u64 == board.dimension() {
        true => Ok(names),
        false => Err(node.error(
            format!(
                "{} needs {} for its axes",
                board.shape(),
                counted(board.dimension(), "different name")
            ),
            "give one for each, in order",
        )),
    }
}

fn legend(node: &Node) -> Result<Vec<String>> {
    match node.text() {
        Ok(text) if normal_name(text) == "none" => Ok(Vec::new()),
        _ => node.items().iter().map(Node::phrase).collect(),
    }
}

/// The chart's own board. What the chart leaves out comes from the sweep, where that has one value.
fn board(fields: &Fields, plan: &Plan) -> Result<Board> {
    let list = if let Sweep::Listed(list) = &plan.sweep { &list[..] } else { &[] };
    let by_name = fields.read("board", Node::phrase)?.and_then(|name| {
        list.iter().find(|listed| listed.entry.is_named && listed.entry.label == name)
    });
    let named =
        if by_name.is_some() { None } else { fields.parse("board", str::parse::<Shape>)? };
    let (shape, swept) = match (&plan.sweep, named) {
        (Sweep::Listed(list), named) => {
            let fits =
                |shape: &Shape| named.as_ref().map_or(list.len() == 1, |named| named == shape);
            match by_name.or_else(|| list.iter().find(|listed| fits(&listed.shape))) {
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
        ChartKind::Boxes if board.dimension() != 3 || longest() > MAX_BOXES_SIDE => {
            refuse(format!(
                "boxes are drawn for three dimensions, up to a limit of {MAX_BOXES_SIDE} cells a side"
            ))
        }
        ChartKind::Hypercube
            if !(2..=MAX_DIMENSION).contains(&board.dimension())
                || longest() > MAX_NUMBERED_ACROSS
                || board.shape().sides().product::<u64>() > MAX_HYPERCUBE_CELLS =>
        {
            refuse(format!(
                "a hypercube is drawn for 2 to {MAX_DIMENSION} dimensions, up to a limit of {MAX_HYPERCUBE_CELLS} cells, and {MAX_NUMBERED_ACROSS} a side"
            ))
        }
        ChartKind::Planes | ChartKind::Boxes | ChartKind::Hypercube => Ok(()),
        // These have no lines to draw across the layers, so the layers can stand in rows.
        ChartKind::LinesThrough | ChartKind::Pairing | ChartKind::Cover
            if board.dimension() == 3 && longest() <= MAX_LAYERED_SIDE =>
        {
            Ok(())
        }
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
