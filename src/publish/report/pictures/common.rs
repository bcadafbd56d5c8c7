//! What every picture of a board starts from, and the sentences that they share.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::publish::report::plot::{LegendSymbol, Panel, Picture, PictureCell, Shade, Stroke};
use crate::study::plan::picture;

/// Examples are picked from among at most this many lines of each Δ.
const MOST_CANDIDATES: usize = 4000;
/// A wider board of three dimensions has its layers in rows.
const WIDEST_ROW: u64 = 27;

pub const DELTA: &str = " Δ is the number of coordinates that vary along a line.";

pub fn blank(board: &Board) -> Result<Panel> {
    let grid = Grid::of(board)?;
    let cell = |index| PictureCell {
        coordinates: grid.coordinates(index).collect(),
        label: None,
        shade: Shade::Plain,
        piece: None,
        hover: Some(grid.cell_text(index, 0)),
    };
    Ok(Panel { title: None, cells: (0..grid.cells).map(cell).collect(), strokes: Vec::new() })
}

pub fn picture(
    request: &picture::Picture,
    panels: Vec<Panel>,
    legend: Vec<(LegendSymbol, String)>,
) -> Picture {
    let sides = request.case.board.shape().sides().collect();
    Picture {
        sides,
        axes: request.axes.clone(),
        is_stacked: request.is_stacked,
        has_shell: false,
        panels,
        legend,
    }
}

/// A picture that has no lines, with a panel for each layer if one row could not hold them.
pub fn layered(mut picture: Picture) -> Picture {
    let &[width, depth, layers] = &picture.sides[..] else { return picture };
    if width * layers <= WIDEST_ROW {
        return picture;
    }
    let layer = |(value, cells): (usize, &[PictureCell])| {
        let flat = |cell: &PictureCell| PictureCell {
            coordinates: cell.coordinates[..2].to_vec(),
            ..cell.clone()
        };
        Panel {
            title: Some(format!("{} = {value}", picture.axes[2])),
            cells: cells.iter().map(flat).collect(),
            strokes: Vec::new(),
        }
    };
    picture.panels =
        picture.panels[0].cells.chunks((width * depth) as usize).enumerate().map(layer).collect();
    picture.sides.truncate(2);
    picture
}

/// The lines of a board, by Δ.
pub fn walk(board: &Board, selection: Selection) -> Result<Vec<Stroke>> {
    let walk = Walk::new(Grid::of(board)?, selection)?;
    let mut groups: BTreeMap<usize, Vec<Stroke>> = BTreeMap::new();
    let Ok(()) = walk.each::<Infallible>(&Progress::default(), |line| {
        let stroke = Stroke::new(&walk.grid, line.cells, line.step);
        let strokes = groups.entry(stroke.group).or_default();
        if strokes.len() < MOST_CANDIDATES {
            strokes.push(stroke);
        }
        Ok(())
    });
    Ok(groups.into_values().flatten().collect())
}

pub fn by_delta(
    groups: impl IntoIterator<Item = usize>,
    sign: fn(usize) -> LegendSymbol,
) -> Vec<(LegendSymbol, String)> {
    BTreeSet::from_iter(groups)
        .into_iter()
        .map(|group| (sign(group), format!("Δ = {}", group + 1)))
        .collect()
}

/// Which way the axes run, where a reader could not guess.
pub fn layout(request: &picture::Picture) -> String {
    match &request.axes[..] {
        [x, y, ..] if request.is_stacked => format!(" In each plane, {x} runs to the right and {y} towards the reader."),
        [x, y, _] | [x, y, _, _] => format!(" In each small grid, {x} runs across and {y} down."),
        [_, _, _, _, ..] => " From the smallest grids outwards, the odd coordinates run across and the even ones down.".to_owned(),
        [x, y] if request.has_named_axes => format!(" Here {x} runs across and {y} down."),
        _ => String::new(),
    }
}
