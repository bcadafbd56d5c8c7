//! What every picture of a board starts from, and the sentences that they share.

use std::collections::BTreeSet;

use crate::maths::any_board::Cell;
use crate::maths::board::Axis;
use crate::publish::page::plot::{
    LegendSymbol, LiveBoard, Panel, Picture, PictureCell, Shade, Stroke,
};
use crate::study::engine::PictureFacts;
use crate::study::plan::picture::{Layout, Picture as Request, WalkedLine};

pub const DELTA: &str = " Δ is the number of coordinates that vary along a line.";

/// The empty board, in one panel.
pub fn blank(request: &Request, facts: &PictureFacts) -> Picture {
    let cell = |(index, coordinates): (usize, &Vec<u64>)| PictureCell {
        index: Some(index),
        hover: request.board.cell_text(index),
        ..blank_cell(coordinates.clone())
    };
    let cells = request.board.cells.iter().enumerate().map(cell).collect();
    let pairs = facts.cover.pairs.iter().map(|pair| vec![pair.to_vec()]);
    let wrapped = request.board.setup.board.regular().filter(|it| it.axes().any(|axis| axis.wraps));
    let period = |axis: Axis| if axis.wraps { axis.side } else { 0 };
    Picture {
        sides: request.board.sides.clone(),
        axes: request.axes.clone(),
        layout: request.layout,
        first: request.board.first.clone(),
        shows_coordinates: request.shows_coordinates,
        mark_style: request.mark_style,
        has_shell: false,
        panels: vec![Panel { title: None, cells, strokes: Vec::new() }],
        legend: Vec::new(),
        values: Vec::new(),
        winning_lines: Vec::new(),
        live: LiveBoard {
            counts: facts.lines_through.clone(),
            lines: facts.lines.clone(),
            deltas: facts.lines.iter().map(|line| delta(line, request)).collect(),
            blocks: pairs.chain(facts.cover.blocks.iter().cloned()).collect(),
            periods: wrapped.iter().flat_map(|board| board.axes().map(period)).collect(),
            cells: wrapped.map(|_| request.board.cells.clone()).unwrap_or_default(),
            moves: facts.moves.clone(),
            ..LiveBoard::default()
        },
    }
}

/// The number of coordinates that vary among these cells.
pub fn delta(cells: &[Cell], request: &Request) -> usize {
    let at = |cell: Cell, axis: usize| request.board.cells[cell][axis];
    let varies = |&axis: &usize| cells.iter().any(|&cell| at(cell, axis) != at(cells[0], axis));
    (0..request.board.sides.len()).filter(varies).count()
}

pub fn blank_cell(coordinates: Vec<u64>) -> PictureCell {
    PictureCell {
        index: None,
        coordinates,
        label: None,
        shade: Shade::Plain,
        piece: None,
        taken_at: None,
        is_decisive: false,
        hover: String::new(),
    }
}

pub fn strokes(lines: &[WalkedLine], request: &Request) -> Vec<Stroke> {
    lines.iter().map(|line| Stroke::new(line, &request.board)).collect()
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
pub fn layout(request: &Request) -> String {
    match &request.axes[..] {
        _ if request.layout == Layout::Boxes || !request.board.has_coordinates() || !request.shows_coordinates => String::new(),
        [_, _, _, ..] if request.layout == Layout::Hypercube => " Each cell is a point, and thin edges join neighbours. Nearer cells are larger and darker.".to_owned(),
        _ if request.layout == Layout::Hypercube => String::new(),
        [x, y, ..] if request.layout == Layout::Planes => format!(" In each plane, {x} runs to the right and {y} towards the reader."),
        [x, y, _] | [x, y, _, _] => format!(" In each small grid, {x} runs across and {y} down."),
        [_, _, _, _, ..] => " From the smallest grids outwards, the odd coordinates run across and the even ones down.".to_owned(),
        [x, y] if request.has_named_axes => format!(" Here {x} runs across and {y} down."),
        _ => String::new(),
    }
}
