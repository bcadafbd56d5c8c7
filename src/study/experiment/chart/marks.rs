//! Reads what is drawn on a board: lines, shading and labels.

use std::convert::Infallible;

use num_bigint::BigUint;

use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::base::exact::{in_words, whole};
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::range::Deltas;
use crate::study::experiment::node::Fields;
use crate::study::experiment::yaml::{Kind, Node};
use crate::study::plan::picture::{Lines, Marks, Panels, Picture, Region, WalkedLine};

const MAX_LINES: u32 = 400;
/// Each has a colour of its own.
const MAX_PLANES: usize = 6;

pub fn read(fields: &Fields, picture: &Picture) -> Result<Marks> {
    let board = &picture.case.board;
    let delta = fields.parse("delta", |text| deltas(text, board))?;
    let through = fields.read("through", |node| cell(node, picture))?;
    let panels = fields.parse("panels", |name| choose("kind of panel", name, Panels::NAMES))?;
    let implied = match ["shade", "labels", "moves", "position"]
        .iter()
        .any(|key| fields.get(key).is_some())
    {
        _ if delta.is_some()
            || through.is_some()
            || panels.is_some_and(|panels| panels != Panels::None) =>
        {
            Lines::All
        }
        true => Lines::None,
        false => Lines::Examples,
    };
    let lines = fields.read("lines", |node| lines(node, picture))?.unwrap_or(implied);
    match (&lines, fields.get("delta").or(fields.get("through"))) {
        (Lines::All, _) => {
            fields.node.check(check_count(board, delta.as_deref(), through.as_deref()))?
        }
        (Lines::Chosen(_), Some(key)) => {
            return Err(key.error(
                "the lines are chosen in two ways",
                "keep this, or the list under `lines`",
            ));
        }
        _ => {}
    }
    Ok(Marks {
        lines,
        delta,
        through,
        panels,
        regions: fields.read("shade", |node| regions(node, picture))?.unwrap_or_default(),
        labels: fields.read("labels", |node| labels(node, picture))?.unwrap_or_default(),
    })
}

fn deltas(text: &str, board: &Board) -> Result<Vec<u64>> {
    let deltas = text.parse::<Deltas>()?.list(board);
    let is_possible = |delta| (1..=board.dimension()).contains(delta);
    match !deltas.is_empty() && deltas.iter().all(is_possible) {
        true => Ok(deltas),
        false => Err(Error::new(format!("Δ cannot be `{}` on {board}", excerpt(text)))
            .help(format!("choose from 1 to {}", board.dimension()))),
    }
}

/// `[1, 2]`, `1,2` or `centre`.
fn cell(node: &Node, picture: &Picture) -> Result<Vec<u64>> {
    let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
    node.check(picture.case.board.parse_cell(&parts.join(","), picture.origin))
}

/// The items of a list of cells, or the node itself if it is one cell.
fn cells_in(node: &Node) -> &[Node] {
    let is_coordinate =
        |item: &Node| item.text().is_ok_and(|text| text.trim().parse::<u64>().is_ok());
    if !node.items().is_empty() && node.items().iter().all(is_coordinate) {
        std::slice::from_ref(node)
    } else {
        node.items()
    }
}

fn check_count(board: &Board, delta: Option<&[u64]>, through: Option<&[u64]>) -> Result<()> {
    let most: BigUint = match (through, delta) {
        (Some(cell), _) => count::lines_through_cell(board, cell),
        (None, Some(deltas)) => {
            let by_delta = count::lines_by_delta(board);
            deltas.iter().map(|&delta| &by_delta[delta as usize - 1]).sum()
        }
        (None, None) => count::lines(board),
    };
    if most <= MAX_LINES.into() {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} lines are too many to read in a picture: the limit is {MAX_LINES}",
        in_words(&whole(most))
    ))
    .help("draw fewer, with `through`, `delta` or `lines: examples`"))
}

fn lines(node: &Node, picture: &Picture) -> Result<Lines> {
    match &node.kind {
        Kind::List(items) if items.len() > MAX_LINES as usize => {
            Err(node.error(format!("the limit is {MAX_LINES} lines"), "draw fewer"))
        }
        Kind::List(items) => {
            items.iter().map(|item| chosen(item, picture)).collect::<Result<_>>().map(Lines::Chosen)
        }
        _ => node.parse(|name| choose("choice of lines", name, Lines::names())),
    }
}

/// The line with these two ends, or these cells.
fn chosen(node: &Node, picture: &Picture) -> Result<WalkedLine> {
    let grid = Grid::of(&picture.case.board)?;
    let (board, help) =
        (&grid.board, "give each line as its two ends, as in `lines: [[[0, 0], [2, 2]]]`");
    if cells_in(node).len() < 2 {
        return Err(node.error("this is not a pair of cells", help));
    }
    let given: Vec<Vec<u64>> =
        node.items().iter().map(|item| cell(item, picture)).collect::<Result<_>>()?;
    let indices: Vec<u64> = given.iter().map(|cell| grid.index(cell)).collect();
    let walk = Walk::new(grid.clone(), Selection { delta: None, through: Some(given[0].clone()) })?;
    let mut found = Vec::new();
    let Ok(()) = walk.each::<Infallible>(&Progress::default(), |line| {
        let place = |index: &u64| line.cells.iter().position(|cell| cell == index);
        let Some(places) = indices.iter().map(place).collect::<Option<Vec<usize>>>() else {
            return Ok(());
        };
        // A line that closes on itself may be taken to end between any two neighbours.
        let is_loop = || {
            (0..line.step.len()).all(|axis| {
                line.step[axis] == 0
                    || board
                        .axes()
                        .nth(axis)
                        .is_some_and(|axis| axis.wraps && board.length().is_multiple_of(axis.side))
            })
        };
        let apart = places[0].abs_diff(places[places.len() - 1]);
        if apart + 1 == line.cells.len()
            || apart == 1 && is_loop()
            || places.len() == line.cells.len() && apart > 0
        {
            found.push(WalkedLine { cells: line.cells.to_vec(), step: line.step.to_vec() });
        }
        Ok(())
    });
    let ends = given.iter().map(|cell| picture.cell_text(cell)).collect::<Vec<_>>().join(" to ");
    match <[WalkedLine; 1]>::try_from(found) {
        Ok([line]) => Ok(line),
        Err(found) if found.is_empty() => Err(node.error(
            format!("{ends} is not a line of {board}"),
            format!("give the two ends of a line; cells count from {}", picture.origin),
        )),
        Err(_) => Err(node.error(
            format!("more than one line of {board} runs from {ends}"),
            "list all its cells",
        )),
    }
}

fn regions(node: &Node, picture: &Picture) -> Result<Vec<Region>> {
    let (board, axes, origin) = (&picture.case.board, &picture.axes, picture.origin);
    let region = |node: &Node| {
        if !node.is_map() {
            return Ok(Region(cell(node, picture)?.into_iter().map(Some).collect()));
        }
        let mut region = Region(vec![None; axes.len()]);
        for (name, value) in node.entries(str::to_owned)? {
            let axis = name.parse(|name| axis(name.trim(), axes))?;
            let side = board.shape().sides().nth(axis).unwrap_or(0);
            let coordinate = value.text()?.trim().parse::<u64>().ok();
            let coordinate = coordinate.and_then(|x| x.checked_sub(origin)).filter(|&x| x < side);
            region.0[axis] = Some(coordinate.ok_or_else(|| {
                value.error(
                    "this is not on the board",
                    format!("the axis runs from {origin} to {}", side - 1 + origin),
                )
            })?);
        }
        Ok(region)
    };
    let regions: Vec<Region> = cells_in(node).iter().map(region).collect::<Result<_>>()?;
    match regions.iter().filter(|region| !region.is_one_cell()).count() {
        ..=MAX_PLANES => Ok(regions),
        _ => Err(node.error(
            format!("the limit is {MAX_PLANES} shaded planes"),
            "shade fewer, or use `panels: plane`",
        )),
    }
}

/// By its name, or by its number as in `x3` or `3`.
fn axis(name: &str, axes: &[String]) -> Result<usize> {
    let number = name
        .trim_start_matches('x')
        .parse::<usize>()
        .ok()
        .filter(|number| (1..=axes.len()).contains(number));
    axes.iter().position(|axis| axis == name).or(number.map(|number| number - 1)).ok_or_else(|| {
        Error::new(format!("unknown axis `{}`", excerpt(name)))
            .help("name the axes, as in `axes: [x, y, z]`, or write `x1`, `x2` and so on")
    })
}

/// `{A: [0, 0], B: [[1, 1], [2, 2]]}`.
fn labels(node: &Node, picture: &Picture) -> Result<Vec<(u64, String)>> {
    let grid = Grid::of(&picture.case.board)?;
    let mut labels = Vec::new();
    for (text, cells) in node.entries(str::to_owned)? {
        for each in cells_in(cells) {
            labels.push((grid.index(&cell(each, picture)?), text.phrase()?));
        }
    }
    Ok(labels)
}
