//! Reads figures of one board.

use super::{marks, pieces, sizes};
use crate::base::diagnostic::{Result, counted};
use crate::maths::board::Shape;
use crate::maths::game::Setup;
use crate::study::experiment::keys::kind::ChartKind;
use crate::study::experiment::parameters;
use crate::study::experiment::yaml::Node;
use crate::study::experiment::yaml::node::Fields;
use crate::study::own_board;
use crate::study::plan::Plan;
use crate::study::plan::chart::Content;
use crate::study::plan::picture::{Layout, Marks, Picture, Subject};
use crate::study::plan::placed::PlacedBoard;
use crate::study::sweep::{Case, Listed, ListedBoard, Options, Variable};
use crate::study::vocabulary::Vocabulary;

pub fn read(kind: ChartKind, fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Content> {
    let setup = setup(fields, plan)?;
    let blamed = fields.get("board").unwrap_or(fields.node);
    if kind == ChartKind::Terms {
        let case = Case::new(setup.board, setup.game);
        let board = blamed.check(case.regular_for("a chart of terms"))?;
        return blamed.check(sizes::check_terms(board)).map(|()| Content::Terms(board.clone()));
    }
    let is_named = |case: &Case| Setup::from(case) == setup && case.name().is_some();
    let named = plan.sweep.iter().take_while(|_| plan.sweep.is_listed()).flatten().find(is_named);
    let title = named.map_or_else(|| setup.to_string(), |case| case.to_string());
    let origin = fields.parse("one_based", |text| setup.board.parse_origin(text))?.unwrap_or(0);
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
    picture.shows_coordinates = fields.switch("coordinates")? != Some(false);
    picture.subject = match kind {
        ChartKind::Board | ChartKind::Planes | ChartKind::Boxes | ChartKind::Hypercube => {
            Subject::Marks(marks::read(fields, &picture, names)?)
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
    node.items().iter().filter(|_| !node.is_none()).map(Node::phrase).collect()
}

/// The chart's own board and game. What the chart leaves out comes from the sweep, where that has
/// one value.
fn setup(fields: &Fields, plan: &Plan) -> Result<Setup> {
    let (named, swept) = named_board(fields, plan)?;
    let default = Options { games: vec![plan.games.kind], ..Options::default() };
    let swept = swept.unwrap_or(&default).clone();
    let fallback = Options {
        lengths: if swept.lengths.is_single() { swept.lengths } else { default.lengths },
        wraps: if swept.wraps.len() == 1 { swept.wraps } else { default.wraps },
        rules: if swept.rules.len() == 1 { swept.rules } else { default.rules },
        games: if swept.games.len() == 1 { swept.games } else { default.games },
    };
    let options = parameters::options(fields, &fallback)?;
    let blamed = fields.get("board").unwrap_or(fields.node);
    let whole = match named {
        ListedBoard::Shape(shape) => blamed.check(options.board(&shape))?.into(),
        ListedBoard::One(board) => parameters::refuse_for_a_file(fields).map(|()| board)?,
    };
    let board = fields.read("without", |node| parameters::without(node, &whole))?.unwrap_or(whole);
    Ok(Setup { board, game: fields.parse("game", str::parse)?.unwrap_or(options.games[0]) })
}

/// What `board` names, or else the sweep's only board; and the options that the sweep gives it.
fn named_board<'a>(fields: &Fields, plan: &'a Plan) -> Result<(ListedBoard, Option<&'a Options>)> {
    let (list, name) = (plan.sweep.entries(), fields.read("board", Node::phrase)?);
    let of_entry = |listed: &'a Listed| (listed.board.clone(), Some(&listed.options));
    let by_name = list
        .iter()
        .find(|listed| listed.entry.is_named && Some(&listed.entry.label) == name.as_ref());
    match (fields.get("board").zip(name), by_name, list) {
        (_, Some(listed), _) | (None, _, [listed]) => Ok(of_entry(listed)),
        (Some((node, name)), ..) if own_board::is_file(&name) => {
            let board = parameters::board_in_file(node, &plan.folder.join(name))?;
            Ok((ListedBoard::One(board), plan.sweep.options()))
        }
        (Some((node, _)), ..) => {
            let shape: Shape = node.parse(str::parse)?;
            let listed = list.iter().find(|listed| listed.shape() == Some(&shape));
            Ok(listed.map_or((ListedBoard::Shape(shape), plan.sweep.options()), of_entry))
        }
        (None, ..) => {
            let is_an_option = |variable: &Variable| {
                matches!(
                    variable,
                    Variable::Length | Variable::Wrap | Variable::Rule | Variable::Game
                )
            };
            let only =
                plan.sweep.first_shape().filter(|_| plan.sweep.varied().iter().all(is_an_option));
            let shape = only.ok_or_else(|| {
                fields.node.error("this picture needs a board", "add one, as in `board: 4^3`")
            })?;
            Ok((ListedBoard::Shape(shape), plan.sweep.options()))
        }
    }
}
