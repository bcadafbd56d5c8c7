//! Pictures of one board: their cells and lines, and the caption that each gets by default.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use super::plot::{Picture, PictureCell, Plot, Shade, Stroke};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::{count, game};
use crate::study::plan::chart::{LineChoice, Lines};

/// Examples are picked from among at most this many lines of each Δ.
const MOST_CANDIDATES: usize = 4000;

pub fn grid(board: &Board, lines: &Lines) -> Result<(Plot, String)> {
    let (picture, caption) = with_lines(board, lines)?;
    Ok((Plot::Grid(picture), caption + layout(board)))
}

pub fn planes(board: &Board, lines: &Lines) -> Result<(Plot, String)> {
    let (picture, caption) = with_lines(board, lines)?;
    Ok((
        Plot::Planes(picture),
        caption + " In each plane, x₁ runs to the right and x₂ towards the reader.",
    ))
}

pub fn lines_through(board: &Board) -> Result<(Plot, String)> {
    let mut picture = blank(board)?;
    let mut counts = BTreeSet::new();
    for cell in &mut picture.cells {
        let lines =
            u64::try_from(count::lines_through_cell(board, &cell.coordinates)).unwrap_or(u64::MAX);
        (cell.label, cell.shade) = (Some(lines.to_string()), Shade::Level(lines));
        cell.hover = cell.hover.take().map(|name| format!("{name}: on {lines} of the lines"));
        counts.insert(lines);
    }
    let range = match (counts.first(), counts.last()) {
        (Some(low), Some(high)) if low < high => {
            format!("from {} to {}", grouped(low), grouped(high))
        }
        _ => "the same for all".to_owned(),
    };
    Ok((
        Plot::Grid(picture),
        format!("The number of lines through each cell of {board}: {range}.{}", layout(board)),
    ))
}

pub fn shell(board: &Board) -> Result<(Plot, String)> {
    let side = board.length();
    let mut picture = Picture { has_shell: true, ..blank(&Board::cube(side + 2, 2)?)? };
    let mut strokes = walk(board, Selection::default())?;
    picture.cells.iter_mut().for_each(|cell| cell.hover = None);
    for (number, stroke) in (1..).zip(&mut strokes) {
        stroke.cells.iter_mut().flatten().for_each(|x| *x += 1);
        for place in [-1, side as i64] {
            let [x, y] = [0, 1]
                .map(|axis| stroke.cells[0][axis].wrapping_add_signed(place * stroke.step[axis]));
            let cell = &mut picture.cells[(x + (side + 2) * y) as usize];
            (cell.label, cell.shade) = (Some(format!("{number}")), Shade::Group(stroke.group));
        }
    }
    let (shell, lines) = (picture.cells.len() as u64 - side * side, strokes.len());
    let caption = format!(
        "The outer-shell argument on {board}. Each line, extended, ends in the two shell cells that bear its number, \
         so the {shell} cells of the shell make {lines} lines."
    );
    picture.legend = legend(strokes.iter().map(|stroke| stroke.group));
    Ok((Plot::Grid(Picture { strokes, ..picture }), caption))
}

pub fn pairing(board: &Board) -> Result<(Plot, String)> {
    let pairs = game::pairing(board).ok_or_else(|| {
        Error::new(format!(
            "{board} has no pairing: its lines cannot each have two cells of their own"
        ))
        .help("choose a board with one, such as `5x5`")
    })?;
    let mut picture = blank(board)?;
    let mut groups = Vec::new();
    for (number, pair) in (1..).zip(&pairs) {
        let [one, other] = pair.map(|cell| &picture.cells[cell as usize].coordinates);
        let group = group_of(one.iter().zip(other).filter(|(a, b)| a != b).count());
        for cell in pair {
            let cell = &mut picture.cells[*cell as usize];
            (cell.label, cell.shade) = (Some(format!("{number}")), Shade::Group(group));
        }
        groups.push(group);
    }
    picture.legend = legend(groups);
    let caption = format!(
        "A pairing on {board}. Each of the {} lines has the two cells that bear its number. \
         The second player answers a move in a pair by taking its other cell, so the first player completes no line.{}",
        pairs.len(),
        layout(board)
    );
    Ok((Plot::Grid(picture), caption))
}

fn blank(board: &Board) -> Result<Picture> {
    let grid = Grid::of(board)?;
    let cell = |index| PictureCell {
        coordinates: grid.coordinates(index).collect(),
        label: None,
        shade: Shade::Plain,
        hover: Some(grid.cell_text(index, 0)),
    };
    Ok(Picture {
        sides: board.shape().sides().collect(),
        has_shell: false,
        cells: (0..grid.cells).map(cell).collect(),
        strokes: Vec::new(),
        legend: Vec::new(),
    })
}

fn with_lines(board: &Board, lines: &Lines) -> Result<(Picture, String)> {
    let mut picture = blank(board)?;
    let selection = Selection { delta: lines.delta, through: lines.through.clone() };
    picture.strokes = match lines.choice {
        LineChoice::None => Vec::new(),
        LineChoice::All => walk(board, selection)?,
        LineChoice::Examples => examples(walk(board, selection)?),
    };
    // A line of one cell has no Δ to tell apart.
    picture.legend = legend(
        picture.strokes.iter().filter(|stroke| stroke.cells.len() > 1).map(|stroke| stroke.group),
    );

    let mut which = lines.delta.map_or_else(String::new, |delta| format!(" with Δ = {delta}"));
    if let Some(cell) =
        picture.cells.iter_mut().find(|cell| Some(&cell.coordinates) == lines.through.as_ref())
    {
        cell.shade = Shade::Marked;
        which += &format!(" through the cell {}", cell.hover.as_deref().unwrap_or_default());
    }
    let caption = match (lines.choice, picture.strokes.len()) {
        (LineChoice::None, _) => format!("The board {board}."),
        (_, 0) => format!("The board {board} has no line{which}."),
        (LineChoice::Examples, 1) => format!("A line{which} on {board}."),
        (LineChoice::Examples, _) => format!("One line for each Δ{which} on {board}."),
        (LineChoice::All, 1) => format!("The only line{which} on {board}."),
        (LineChoice::All, count) => format!("All {count} lines{which} on {board}."),
    };
    Ok((picture, caption))
}

fn walk(board: &Board, selection: Selection) -> Result<Vec<Stroke>> {
    let walk = Walk::new(Grid::of(board)?, selection)?;
    let mut groups: BTreeMap<usize, Vec<Stroke>> = BTreeMap::new();
    let Ok(()) = walk.each::<Infallible>(&Progress::default(), |line| {
        let group = group_of(line.step.iter().filter(|&&component| component != 0).count());
        let strokes = groups.entry(group).or_default();
        if strokes.len() < MOST_CANDIDATES {
            let cells =
                line.cells.iter().map(|&cell| walk.grid.coordinates(cell).collect()).collect();
            strokes.push(Stroke { cells, step: line.step.to_vec(), group });
        }
        Ok(())
    });
    Ok(groups.into_values().flatten().collect())
}

/// One line of each Δ: one that wraps if any does, sharing as few cells as may be. The rarest
/// kinds choose first.
fn examples(mut candidates: Vec<Stroke>) -> Vec<Stroke> {
    let mut chosen: Vec<Stroke> = Vec::new();
    while let Some(group) = candidates.last().map(|stroke| stroke.group) {
        let of_group =
            candidates.split_off(candidates.partition_point(|stroke| stroke.group < group));
        let shared = |stroke: &Stroke| {
            stroke
                .cells
                .iter()
                .filter(|cell| chosen.iter().any(|other| other.cells.contains(cell)))
                .count()
        };
        let best = of_group.into_iter().min_by_key(|stroke| (!stroke.wraps(), shared(stroke)));
        chosen.extend(best);
    }
    chosen.reverse();
    chosen
}

fn group_of(delta: usize) -> usize {
    delta.saturating_sub(1)
}

fn legend(groups: impl IntoIterator<Item = usize>) -> Vec<(usize, String)> {
    BTreeSet::from_iter(groups)
        .into_iter()
        .map(|group| (group, format!("Δ = {}", group + 1)))
        .collect()
}

fn layout(board: &Board) -> &'static str {
    match board.dimension() {
        1 | 2 => "",
        3 | 4 => " In each small grid, x₁ runs across and x₂ down.",
        _ => {
            " From the smallest grids outwards, the odd coordinates run across and the even ones down."
        }
    }
}
