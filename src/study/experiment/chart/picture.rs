//! Reads figures of one board.

use super::{marks, pieces, sizes};
use crate::base::diagnostic::{Error, Result, choose, counted, normal_name};
use crate::maths::board::{Board, Shape};
use crate::maths::game::Setup;
use crate::study::experiment::kind::ChartKind;
use crate::study::experiment::node::Fields;
use crate::study::experiment::parameters;
use crate::study::experiment::yaml::Node;
use crate::study::plan::Plan;
use crate::study::plan::chart::Content;
use crate::study::plan::picture::{Layout, Marks, Picture, Subject};
use crate::study::plan::placed::PlacedBoard;
use crate::study::sweep::{Case, Options, Sweep, Variable};

pub fn read(kind: ChartKind, fields: &Fields, plan: &Plan) -> Result<Content> {
    let board = board(fields, plan)?;
    let blamed = fields.get("board").unwrap_or(fields.node);
    if kind == ChartKind::Terms {
        return blamed.check(sizes::check_terms(&board)).map(|()| Content::Terms(board));
    }
    let is_named = |case: &Case| case.board == board && case.name().is_some();
    let named = plan.sweep.iter().take_while(|_| plan.sweep.is_listed()).flatten().find(is_named);
    let setup = Setup::from(&board);
    let title = named.map_or_else(|| setup.to_string(), |case| case.to_string());
    let origin = fields.parse("one_based", |text| origin(text, &setup))?.unwrap_or(0);
    let mut picture = blamed.check(blank(kind, setup, title, origin))?;
    picture.layout = match kind {
        ChartKind::Planes => Layout::Planes,
        ChartKind::Boxes => Layout::Boxes,
        ChartKind::Hypercube => Layout::Hypercube,
        _ => Layout::Grid,
    };
    picture.legend = fields.read("legend", legend)?;
    (picture.pieces, picture.mark_style) = pieces::read(fields, &picture.board)?;
    picture.axes = fields.read("axes", |node| axes(node, &picture.board))?.unwrap_or(picture.axes);
    picture.has_named_axes = fields.get("axes").is_some();
    picture.subject = match kind {
        ChartKind::Board | ChartKind::Planes | ChartKind::Boxes | ChartKind::Hypercube => {
            Subject::Marks(marks::read(fields, &picture)?)
        }
        ChartKind::Game => Subject::Game(None),
        ChartKind::Shell => Subject::Shell,
        ChartKind::Pairing => Subject::Pairing,
        ChartKind::Cover => Subject::Cover,
        _ => Subject::LinesThrough,
    };
    Ok(Content::Picture(Box::new(picture)))
}

/// A picture of a board with nothing on it yet, if the board is of a size that the kind can draw.
pub fn blank(kind: ChartKind, setup: Setup, title: String, origin: u64) -> Result<Picture> {
    sizes::check(kind, &setup.board)?;
    Ok(Picture::new(Subject::Marks(Marks::default()), PlacedBoard::new(setup, title, origin)?))
}

fn origin(text: &str, setup: &Setup) -> Result<u64> {
    match choose("value", text, [("false", 0), ("true", 1)])? {
        1 if setup.board.own().is_some() => {
            Err(Error::new(format!("the cells of {} keep their own numbers", setup.board))
                .help("remove `one_based`, or give a file of lines that counts from 1"))
        }
        origin => Ok(origin),
    }
}

fn axes(node: &Node, board: &PlacedBoard) -> Result<Vec<String>> {
    let names = node.names(|name| Ok(name.to_owned()))?;
    let needed = counted(board.sides.len(), "different name");
    match names.len() == board.sides.len() {
        true => Ok(names),
        false => Err(node
            .error(format!("{board} needs {needed} for its axes"), "give one for each, in order")),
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
