//! Reads what is drawn on a board: lines, shading, labels and moves.

use std::convert::Infallible;

use num_bigint::BigUint;

use crate::base::diagnostic::{Error, Result, choose, excerpt, normal_name};
use crate::base::exact::{in_words, whole};
use crate::base::progress::Progress;
use crate::maths::board::{Board, cell_text};
use crate::maths::count;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::game::{self, Game};
use crate::study::experiment::node::Fields;
use crate::study::experiment::yaml::{Kind, Node};
use crate::study::plan::Plan;
use crate::study::plan::picture::{ChosenLine, Lines, Marks, Panels, Region};

const MAX_LINES: u32 = 400;
/// Each has a colour of its own.
const MAX_PLANES: usize = 6;

pub fn read(fields: &Fields, board: &Board, axes: &[String], plan: &Plan) -> Result<Marks> {
    let grid = &Grid::of(board)?;
    let delta = fields.parse("delta", |text| {
        text.trim().parse().ok().filter(|delta| (1..=board.dimension()).contains(delta)).ok_or_else(
            || {
                Error::new(format!("Δ cannot be `{}` on {board}", excerpt(text)))
                    .help(format!("choose from 1 to {}", board.dimension()))
            },
        )
    })?;
    let through = fields.read("through", |node| cell(node, board))?;
    let panels = fields.parse("panels", |name| choose("kind of panel", name, Panels::NAMES))?;
    let implied = match ["shade", "labels", "moves"].iter().any(|key| fields.get(key).is_some()) {
        _ if delta.is_some()
            || through.is_some()
            || panels.is_some_and(|panels| panels != Panels::None) =>
        {
            Lines::All
        }
        true => Lines::None,
        false => Lines::Examples,
    };
    let lines = fields.read("lines", |node| lines(node, grid))?.unwrap_or(implied);
    match (&lines, fields.get("delta").or(fields.get("through"))) {
        (Lines::All, _) => fields.node.check(check_count(board, delta, through.as_deref()))?,
        (Lines::Chosen(_), Some(key)) => {
            return Err(key.error(
                "the lines are chosen in two ways",
                "keep this, or the list under `lines`",
            ));
        }
        _ => {}
    }
    let is_main_line = fields
        .get("moves")
        .is_some_and(|node| node.text().is_ok_and(|text| normal_name(text) == "main_line"));
    let moves = fields.read("moves", |node| {
        if is_main_line { node.check(main_line(board, plan)) } else { moves(node, board) }
    })?;
    Ok(Marks {
        lines,
        delta,
        through,
        panels,
        regions: fields.read("shade", |node| regions(node, board, axes))?.unwrap_or_default(),
        labels: fields.read("labels", |node| labels(node, grid))?.unwrap_or_default(),
        moves: moves.unwrap_or_default(),
        is_main_line,
    })
}

/// `[1, 2]` or `1,2`.
fn cell(node: &Node, board: &Board) -> Result<Vec<u64>> {
    let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
    node.check(board.parse_cell(&parts.join(","), 0))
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

fn check_count(board: &Board, delta: Option<u64>, through: Option<&[u64]>) -> Result<()> {
    let most: BigUint = match (through, delta) {
        (Some(cell), _) => count::lines_through_cell(board, cell),
        (None, Some(delta)) => count::lines_by_delta(board).swap_remove(delta as usize - 1),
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

fn lines(node: &Node, grid: &Grid) -> Result<Lines> {
    match &node.kind {
        Kind::List(items) if items.len() > MAX_LINES as usize => {
            Err(node.error(format!("the limit is {MAX_LINES} lines"), "draw fewer"))
        }
        Kind::List(items) => {
            items.iter().map(|item| chosen(item, grid)).collect::<Result<_>>().map(Lines::Chosen)
        }
        _ => node.parse(|name| choose("choice of lines", name, Lines::names())),
    }
}

/// The line with these two ends, or these cells.
fn chosen(node: &Node, grid: &Grid) -> Result<ChosenLine> {
    let (board, help) =
        (&grid.board, "give each line as its two ends, as in `lines: [[[0, 0], [2, 2]]]`");
    if cells_in(node).len() < 2 {
        return Err(node.error("this is not a pair of cells", help));
    }
    let given: Vec<Vec<u64>> =
        node.items().iter().map(|item| cell(item, board)).collect::<Result<_>>()?;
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
            found.push(ChosenLine { cells: line.cells.to_vec(), step: line.step.to_vec() });
        }
        Ok(())
    });
    let ends = given.iter().map(cell_text).collect::<Vec<_>>().join(" to ");
    match <[ChosenLine; 1]>::try_from(found) {
        Ok([line]) => Ok(line),
        Err(found) if found.is_empty() => Err(node.error(
            format!("{ends} is not a line of {board}"),
            "give the two ends of a line; cells count from 0",
        )),
        Err(_) => Err(node.error(
            format!("more than one line of {board} runs from {ends}"),
            "list all its cells",
        )),
    }
}

fn regions(node: &Node, board: &Board, axes: &[String]) -> Result<Vec<Region>> {
    let region = |node: &Node| {
        if !node.is_map() {
            return Ok(Region(cell(node, board)?.into_iter().map(Some).collect()));
        }
        let mut region = Region(vec![None; axes.len()]);
        for (name, value) in node.entries(str::to_owned)? {
            let axis = name.parse(|name| axis(name.trim(), axes))?;
            let side = board.shape().sides().nth(axis).unwrap_or(0);
            let coordinate = value.text()?.trim().parse().ok().filter(|&x| x < side);
            region.0[axis] = Some(coordinate.ok_or_else(|| {
                value.error(
                    "this is not on the board",
                    format!("the axis runs from 0 to {}", side - 1),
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
fn labels(node: &Node, grid: &Grid) -> Result<Vec<(u64, String)>> {
    let mut labels = Vec::new();
    for (text, cells) in node.entries(str::to_owned)? {
        for each in cells_in(cells) {
            labels.push((grid.index(&cell(each, &grid.board)?), text.phrase()?));
        }
    }
    Ok(labels)
}

fn moves(node: &Node, board: &Board) -> Result<Vec<u64>> {
    let game = match &node.kind {
        Kind::List(items) => {
            let mut game = Game::new(board)?;
            for item in items {
                let parts = item.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
                item.check(game.parse_cell(&parts.join(",")).and_then(|cell| game.play(cell)))?;
            }
            game
        }
        _ => node.parse(|text| Game::parse(board, text))?,
    };
    Ok(game.cells_taken().iter().map(|&cell| cell as u64).collect())
}

fn main_line(board: &Board, plan: &Plan) -> Result<Vec<u64>> {
    let progress = &Progress::default();
    let searched = || {
        game::solve(board, plan.games.budget, progress)
            .certificate?
            .verify(board, progress)
            .ok()?
            .ok()?
            .main_line()
    };
    let line = plan
        .games
        .proof(board)
        .and_then(|proof| proof.main_line.clone())
        .or_else(searched)
        .ok_or_else(|| {
            Error::new(format!("there is no winning strategy for {board} to show"))
                .help("if it is a win, raise the `budget` or name its proof under `certificates`")
        })?;
    Ok(line.moves.into_iter().map(|cell| cell as u64).collect())
}
