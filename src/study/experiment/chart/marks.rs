//! Reads what is drawn on a board: lines, shading and labels.

use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::base::exact::grouped;
use crate::maths::any_board::Cell;
use crate::maths::board::Board;
use crate::maths::metric::{self, Metric};
use crate::maths::range::Deltas;
use crate::study::experiment::yaml::node::Fields;
use crate::study::experiment::yaml::{Kind, Node};
use crate::study::plan::Column;
use crate::study::plan::picture::{Lines, Marks, Panels, Picture, Region, WalkedLine};
use crate::study::plan::placed::PlacedBoard;
use crate::study::vocabulary::Vocabulary;

const MAX_LINES: usize = 400;
/// Each has a colour of its own.
const MAX_COLOURED: usize = 6;

pub fn read(fields: &Fields, picture: &Picture, names: Vocabulary) -> Result<Marks> {
    let board = &picture.board;
    let delta = fields.parse("delta", |text| deltas(text, board))?;
    let through = fields.read("through", |node| cell(node, board))?;
    let panels = fields.parse("panels", |name| choose("kind of panel", name, Panels::NAMES))?;
    let implied = match ["shade", "labels", "moves", "position", "groups", "value"]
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
    let labels = fields.read("labels", |node| named_cells(node, board))?.unwrap_or_default();
    let asked = fields.read("lines", |node| lines(node, board))?;
    let marks = Marks {
        hides_result: matches!(asked, Some(Lines::None)) && fields.get("position").is_some(),
        lines: asked.unwrap_or(implied),
        delta,
        through,
        panels,
        regions: fields.read("shade", |node| regions(node, picture))?.unwrap_or_default(),
        labels: labels
            .into_iter()
            .flat_map(|(text, cells)| cells.into_iter().map(move |cell| (cell, text.clone())))
            .collect(),
        groups: fields.read("groups", |node| named_cells(node, board))?.unwrap_or_default(),
        value: fields.read("value", |node| value(node, names))?,
    };
    let coloured =
        marks.groups.len() + marks.regions.iter().filter(|region| !region.is_one_cell()).count();
    if let Some(node) =
        fields.get("groups").or(fields.get("shade")).filter(|_| coloured > MAX_COLOURED)
    {
        return Err(node.error(
            format!("the limit is {MAX_COLOURED} shaded planes and groups"),
            "shade fewer, or use `panels: plane`",
        ));
    }
    if let Some((key, node)) = fields
        .keys()
        .find(|(key, _)| marks.value.is_some() && ["shade", "labels", "groups"].contains(key))
    {
        return Err(node.error(
            format!("`value` colours and labels the cells, which leaves none for `{key}`"),
            "remove one of them",
        ));
    }
    match (&marks.lines, fields.get("delta").or(fields.get("through"))) {
        (Lines::All, _) => fields.node.check(check_count(&marks, board)).map(|()| marks),
        (Lines::Chosen(_), Some(key)) => {
            Err(key
                .error("the lines are chosen in two ways", "keep this, or the list under `lines`"))
        }
        _ => Ok(marks),
    }
}

fn deltas(text: &str, board: &PlacedBoard) -> Result<Vec<u64>> {
    let dimension = board.sides.len() as u64;
    let deltas = text.parse::<Deltas>()?.list(&Board::cube(2, dimension)?);
    match !deltas.is_empty() && deltas.iter().all(|delta| (1..=dimension).contains(delta)) {
        true => Ok(deltas),
        false => Err(Error::new(format!("Δ cannot be `{}` on {board}", excerpt(text)))
            .help(format!("choose from 1 to {dimension}"))),
    }
}

/// `[1, 2]`, `1,2`, `centre`, or a flat index.
pub fn cell(node: &Node, board: &PlacedBoard) -> Result<Cell> {
    let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
    node.check(board.setup.board.parse_cell(&parts.join(","), board.origin))
}

/// The items of a list of cells, or the node itself if it is one cell.
fn cells_in(node: &Node) -> &[Node] {
    let is_coordinate =
        |item: &Node| item.text().is_ok_and(|text| text.trim().parse::<i64>().is_ok());
    if !node.items().is_empty() && node.items().iter().all(is_coordinate) {
        std::slice::from_ref(node)
    } else {
        node.items()
    }
}

fn check_count(marks: &Marks, board: &PlacedBoard) -> Result<()> {
    let mut count = 0;
    board
        .each_line(marks.through, |cells, step| count += usize::from(marks.selects(cells, step)))?;
    if count <= MAX_LINES {
        return Ok(());
    }
    let count = grouped(count);
    Err(Error::new(format!(
        "{count} lines are too many to read in a picture: the limit is {MAX_LINES}"
    ))
    .help("draw fewer, with `through`, `delta` or `lines: examples`"))
}

fn lines(node: &Node, board: &PlacedBoard) -> Result<Lines> {
    match &node.kind {
        Kind::List(items) if items.len() > MAX_LINES => {
            Err(node.error(format!("the limit is {MAX_LINES} lines"), "draw fewer"))
        }
        Kind::List(items) => {
            items.iter().map(|item| chosen(item, board)).collect::<Result<_>>().map(Lines::Chosen)
        }
        _ => node.parse(|name| choose("choice of lines", name, Lines::names())),
    }
}

/// The line with these two ends, or these cells.
fn chosen(node: &Node, board: &PlacedBoard) -> Result<WalkedLine> {
    if cells_in(node).len() < 2 {
        let help = "give each line as its two ends, as in `lines: [[[0, 0], [2, 2]]]`";
        return Err(node.error("this is not a pair of cells", help));
    }
    let given: Vec<Cell> =
        node.items().iter().map(|item| cell(item, board)).collect::<Result<_>>()?;
    // A line that closes on itself may be taken to end between any two neighbours.
    let is_loop = |step: &[i64]| {
        board.setup.board.regular().is_some_and(|board| {
            let mut axes = board.axes().zip(step);
            axes.all(|(axis, &by)| {
                by == 0 || axis.wraps && board.length().is_multiple_of(axis.side)
            })
        })
    };
    let mut found = Vec::new();
    board.each_line(Some(given[0]), |cells, step| {
        let place = |wanted: &Cell| cells.iter().position(|cell| cell == wanted);
        let Some(places) = given.iter().map(place).collect::<Option<Vec<usize>>>() else { return };
        let apart = places[0].abs_diff(places[places.len() - 1]);
        if apart + 1 == cells.len()
            || apart == 1 && is_loop(step)
            || places.len() == cells.len() && apart > 0
        {
            found.push(WalkedLine { cells: cells.to_vec(), step: step.to_vec() });
        }
    })?;
    let ends = given.iter().map(|&cell| board.cell_text(cell)).collect::<Vec<_>>().join(" to ");
    match <[WalkedLine; 1]>::try_from(found) {
        Ok([line]) => Ok(line),
        Err(found) if found.is_empty() => Err(node.error(
            format!("{ends} is not a line of {board}"),
            format!("give the two ends of a line; cells count from {}", board.origin),
        )),
        Err(_) => Err(node.error(
            format!("more than one line of {board} runs from {ends}"),
            "list all its cells",
        )),
    }
}

fn regions(node: &Node, picture: &Picture) -> Result<Vec<Region>> {
    let (board, axes) = (&picture.board, &picture.axes);
    let region = |node: &Node| {
        if !node.is_map() {
            return Ok(Region(board.cells[cell(node, board)?].iter().copied().map(Some).collect()));
        }
        let mut region = Region(vec![None; axes.len()]);
        for (name, value) in node.entries(str::to_owned)? {
            let axis = name.parse(|name| axis(name.trim(), axes))?;
            let (first, last) =
                (board.first[axis], board.first[axis] + board.sides[axis] as i64 - 1);
            let x = value.text()?.trim().parse::<i64>().ok().filter(|x| (first..=last).contains(x));
            let help = format!("the axis runs from {first} to {last}");
            let x = x.ok_or_else(|| value.error("this is not on the board", help))?;
            region.0[axis] = Some(x.abs_diff(first));
        }
        Ok(region)
    };
    cells_in(node).iter().map(region).collect()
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
fn named_cells(node: &Node, board: &PlacedBoard) -> Result<Vec<(String, Vec<Cell>)>> {
    let entry = |(text, cells): (&Node, &Node)| {
        Ok((
            text.phrase()?,
            cells_in(cells).iter().map(|each| cell(each, board)).collect::<Result<_>>()?,
        ))
    };
    node.entries(str::to_owned)?.into_iter().map(entry).collect()
}

fn value(node: &Node, names: Vocabulary) -> Result<Column> {
    let column = node.check(names.column(node.formula_text()?, node.place.origin()))?;
    let help = "write, say, `chance_by_result(first)`, `games` or `outcome`";
    match column.kind() {
        metric::Kind::Outcome => Ok(column),
        _ if !column.rests_on(Metric::counts_games) => {
            Err(node.error("this does not depend on the next move", help))
        }
        metric::Kind::Breakdown(_) => {
            Err(node.error("this is more than one number for each cell", help))
        }
        _ => Ok(column),
    }
}
