//! Reads `parameters` and `boards` into a sweep.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::iter::Either;

use super::keys;
use super::yaml::node::Fields;
use super::yaml::{Kind, Node};
use crate::base::diagnostic::Result;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::{Rule, Shape, Wrap};
use crate::maths::formula::Parameter;
use crate::maths::game::{GameKind, Setup};
use crate::study::own_board;
use crate::study::sweep::{
    Entry, Listed, ListedBoard, NamedSide, Options, Sweep, Values, check_grouping, check_size,
};

/// The sweep, if these fields name one, and the key to blame for its size.
/// Files are found from `folder`, and `game` is played unless the fields name another.
pub fn read<'a>(
    experiment: &Fields<'a>,
    folder: &Path,
    game: GameKind,
) -> Result<Option<(Sweep, &'a Node)>> {
    let Some((_, key)) =
        experiment.keys().find(|(name, _)| ["parameters", "boards"].contains(name))
    else {
        return Ok(None);
    };
    let parameters = experiment.read("parameters", |node| node.fields(keys::PARAMETERS))?;
    let usual = Options { games: vec![game], ..Options::default() };
    let options = match &parameters {
        Some(parameters) => options(parameters, &usual)?,
        None => usual,
    };
    let given = |name| parameters.as_ref().and_then(|parameters| parameters.get(name));
    let clash = (given("side").or(given("dimension")).or(given("sides")))
        .or(given("boards").and(experiment.get("boards")));
    let sweep = match (given("boards").or(experiment.get("boards")), clash, &parameters) {
        (Some(_), Some(clash), _) => {
            return Err(clash.error(
                "the boards are given in two ways",
                "keep `boards`, or `side` and `dimension`",
            ));
        }
        (Some(boards), ..) => {
            let list = listed(boards, &options, folder)?;
            if let Some(parameters) =
                parameters.as_ref().filter(|_| list.iter().all(|listed| listed.is_file))
            {
                refuse_for_a_file(parameters)?;
            }
            Sweep::Listed(list)
        }
        (None, ..) if let Some(sides) = given("sides") => {
            if let Some(clash) = given("side").or(given("dimension")) {
                return Err(clash.error(
                    "the boards are given in two ways",
                    "keep `sides`, or `side` and `dimension`",
                ));
            }
            sides.check(Sweep::boxes(named_sides(sides)?, options))?
        }
        (None, _, parameters) => {
            let parameters = parameters.as_ref().unwrap_or(experiment);
            let sides = values(parameters.require("side", "3")?, Parameter::Side)?;
            let dimensions =
                values(parameters.require("dimension", "1..10")?, Parameter::Dimension)?;
            Sweep::Cubes { sides, dimensions, options }
        }
    };
    key.check(sweep.check_size())?;
    // The first board has the fewest axes, so it shows any wrap or rule that cannot be.
    if let (Some(options), Some(wrap), Some(first)) =
        (sweep.options(), given("wrap"), sweep.first_shape())
    {
        wrap.check(Options { lengths: Values::of([1]), ..options.clone() }.cases(&first))?;
    }
    Ok(Some((sweep, key)))
}

fn named_sides(node: &Node) -> Result<Vec<NamedSide>> {
    if !node.is_map() {
        return node.parse(NamedSide::parse_all);
    }
    let side = |(name, list): (&Node, &Node)| {
        name.check(NamedSide::new(name.text()?, values(list, Parameter::Side)?))
    };
    node.entries(str::to_owned)?.into_iter().map(side).collect()
}

/// The `length`, `wrap`, `rule` and `game` among these fields, and for the rest those of `fallback`.
pub fn options(fields: &Fields, fallback: &Options) -> Result<Options> {
    let fallback = fallback.clone();
    Ok(Options {
        lengths: fields
            .read("length", |node| values(node, Parameter::Length))?
            .unwrap_or(fallback.lengths),
        wraps: fields.read("wrap", wraps)?.unwrap_or(fallback.wraps),
        rules: fields.read("rule", rules)?.unwrap_or(fallback.rules),
        games: fields.read("game", games)?.unwrap_or(fallback.games),
    })
}

pub fn values(node: &Node, parameter: Parameter) -> Result<Values> {
    // YAML reads `[10, 1,500]` as three numbers, but its spaces say two.
    if let [first, .., last] = node.items()
        && let (Some(start), Some(end), Kind::Scalar(tail)) =
            (first.place.start, last.place.start, &last.kind)
        && let Some(written) = node.place.file().get(start..end + tail.len())
        && node.place.file()[..start].trim_end().ends_with('[')
        && written.contains(", ")
        && !written.contains(['\n', ']'])
    {
        node.check(check_grouping(&format!("[{written}]"), [',']))?;
    }
    let lists = filled(node)?.iter().map(|item| item.parse(|text| Values::parse(text, parameter)));
    Ok(Values::join(lists.collect::<Result<Vec<_>>>()?))
}

pub fn rules(node: &Node) -> Result<Vec<Rule>> {
    filled(node)?;
    node.names(str::parse)
}

pub fn games(node: &Node) -> Result<Vec<GameKind>> {
    filled(node)?;
    node.names(str::parse)
}

/// The board less the cells that this `without` lists.
pub fn without(node: &Node, board: &AnyBoard) -> Result<AnyBoard> {
    let joined = |node: &Node| -> Result<String> {
        Ok(node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?.join(","))
    };
    let is_number = |item: &Node| matches!(&item.kind, Kind::Scalar(text) if text.trim().parse::<i64>().is_ok());
    let has_axes =
        board.size().is_ok() && board.bounds().is_some_and(|bounds| bounds.sides.len() > 1);
    // `[1, 1]` is one cell where cells have coordinates, and otherwise two.
    let cells = match has_axes && node.items().iter().all(is_number) {
        true => vec![joined(node)?],
        false => node.items().iter().map(joined).collect::<Result<_>>()?,
    };
    node.check(board.without(&cells.join(";")))
}

/// A list of numbers is one set of axes. Any other list is swept.
pub fn wraps(node: &Node) -> Result<Vec<Wrap>> {
    let one = |node: &Node| {
        let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
        if parts.is_empty() { Ok(Wrap::None) } else { node.check(parts.join(",").parse()) }
    };
    let is_axis = |item: &Node| matches!(&item.kind, Kind::Scalar(text) if text.trim().parse::<u64>().is_ok());
    if node.items().iter().all(is_axis) {
        return Ok(vec![one(node)?]);
    }
    let mut wraps = node.items().iter().map(one).collect::<Result<Vec<_>>>()?;
    wraps.sort();
    wraps.dedup();
    Ok(wraps)
}

fn filled(node: &Node) -> Result<&[Node]> {
    match node.items() {
        [] => Err(node.error("this list is empty", "give at least one value")),
        items => Ok(items),
    }
}

pub fn refuse_for_a_file(fields: &Fields) -> Result<()> {
    let mut given = fields.keys().filter(|(name, _)| ["length", "wrap", "rule"].contains(name));
    given.try_for_each(|(name, key)| key.check(own_board::refuse(name)))
}

pub fn board_in_file(node: &Node, file: &Path) -> Result<AnyBoard> {
    node.check(own_board::read(file))
}

fn listed(boards: &Node, shared: &Options, folder: &Path) -> Result<Vec<Listed>> {
    let (mut list, mut total) = (Vec::new(), 0);
    for item in filled(boards)? {
        let fields =
            if item.is_map() { item.fields(keys::BOARD)? } else { Fields::of_one("board", item) };
        let (names, name) = (fields.require("board", "7x6")?, fields.read("name", Node::phrase)?);
        let options = options(&fields, shared)?;
        let boards = names.names(|text| match own_board::is_file(text) {
            true => Ok(Either::Left(folder.join(text.trim()))),
            false => text.parse::<Shape>().map(Either::Right),
        })?;
        for board in boards {
            let is_file = board.is_left();
            let board = listed_board(board, &fields, &options)?;
            // An own board has one length, wrap and rule, whatever the other entries sweep.
            let options = match board {
                ListedBoard::Shape(_) => options.clone(),
                ListedBoard::One(_) => {
                    Options { games: options.games.clone(), ..Options::default() }
                }
            };
            let entry =
                Entry { number: list.len(), is_named: name.is_some(), label: String::new() };
            let mut listed = Listed { board, entry: Arc::new(entry), options, is_file };
            let cases = item.check(listed.cases())?;
            total += cases.len() as u64;
            item.check(check_size(total))?;
            // Entries of one shape are told apart by their length, wrap, rule and game.
            let unnamed = match &cases[..] {
                [only] => Setup::from(only).to_string(),
                _ if cases.len() == listed.options.games.len() => cases[0].board.to_string(),
                _ => cases[0].shape_text(),
            };
            Arc::make_mut(&mut listed.entry).label = name.clone().unwrap_or(unnamed);
            list.push(listed);
        }
    }
    Ok(list)
}

fn listed_board(
    board: Either<PathBuf, Shape>,
    fields: &Fields,
    options: &Options,
) -> Result<ListedBoard> {
    let whole = match board {
        Either::Left(file) => {
            refuse_for_a_file(fields)?;
            board_in_file(fields.get("board").unwrap_or(fields.node), &file)?
        }
        Either::Right(shape) if fields.get("without").is_none() => {
            return Ok(ListedBoard::Shape(shape));
        }
        Either::Right(shape) => fields.node.check(options.board(&shape))?.into(),
    };
    Ok(ListedBoard::One(fields.read("without", |node| without(node, &whole))?.unwrap_or(whole)))
}
