//! Pictures whose cells carry numbers: the lines through each, the shell, a pairing and a cover.
//!
//! Each function draws on a blank picture, and gives its caption.

use std::collections::BTreeSet;

use super::common::{DELTA, blank_cell, by_delta, delta, strokes};
use crate::base::diagnostic::counted;
use crate::base::exact::grouped;
use crate::maths::game::Cover;
use crate::publish::page::plot::{LegendSymbol, Panel, Picture, Shade};
use crate::study::engine::PictureFacts;
use crate::study::plan::picture::Picture as Request;

pub fn lines_through(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> String {
    for (cell, &lines) in picture.panels[0].cells.iter_mut().zip(&facts.lines_through) {
        (cell.label, cell.shade) = (Some(lines.to_string()), Shade::Level(lines));
    }
    let range = match (facts.lines_through.iter().min(), facts.lines_through.iter().max()) {
        (Some(low), Some(high)) if low < high => {
            format!("from {} to {}, and the more the darker", grouped(low), grouped(high))
        }
        _ => "the same for all".to_owned(),
    };
    format!("The number of lines through each cell of {}: {range}.", request.board)
}

pub fn shell(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> String {
    let (side, panel) = (request.board.sides[0], &mut picture.panels[0]);
    let width = side + 2;
    let mut cells =
        Vec::from_iter((0..width * width).map(|at| blank_cell(vec![at % width, at / width])));
    for mut cell in panel.cells.drain(..) {
        cell.coordinates.iter_mut().for_each(|x| *x += 1);
        let at = cell.coordinates[0] + width * cell.coordinates[1];
        cells[at as usize] = cell;
    }
    (panel.cells, panel.strokes) = (cells, strokes(&facts.selected, request));
    // On a page, each line runs on into the shell, so that a cell of the shell can be chosen too.
    let live = &mut picture.live;
    live.lines = facts.selected.iter().map(|line| line.cells.clone()).collect();
    live.deltas = live.lines.iter().map(|line| delta(line, request)).collect();
    for ((number, stroke), line) in (1..).zip(&mut panel.strokes).zip(&mut live.lines) {
        stroke.cells.iter_mut().flatten().for_each(|x| *x += 1);
        for place in [-1, side as i64] {
            let [x, y] = [0, 1]
                .map(|axis| stroke.cells[0][axis].wrapping_add_signed(place * stroke.step[axis]));
            let cell = &mut panel.cells[(x + width * y) as usize];
            (cell.label, cell.shade) = (Some(format!("{number}")), Shade::Group(stroke.group));
            (cell.index, cell.hover) = (Some(live.counts.len()), format!("shell cell {number}"));
            line.insert(if place < 0 { 0 } else { line.len() }, live.counts.len());
            live.counts.push(1);
        }
    }
    let (shell, lines) = (width * width - side * side, panel.strokes.len());
    picture.legend =
        by_delta(panel.strokes.iter().map(|stroke| stroke.group), LegendSymbol::Stroke);
    (picture.sides, picture.has_shell) = (vec![width; 2], true);
    format!(
        "The outer-shell argument on {}. Each line, extended along its dashes, ends in the two shell cells that bear its number, \
         so the {shell} cells of the shell make {lines} lines.{DELTA}",
        request.board
    )
}

pub fn pairing(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> String {
    let (panel, mut groups) = (&mut picture.panels[0], Vec::new());
    for (number, pair) in (1..).zip(&facts.cover.pairs) {
        let group = delta(pair, request).saturating_sub(1);
        label(panel, *pair, "pair", &format!("{number}"), Shade::Group(group));
        groups.push(group);
    }
    picture.legend = by_delta(groups, |group| LegendSymbol::Shade(Shade::Group(group)));
    picture.legend.extend(unused(panel, "in no pair"));
    format!(
        "A pairing on {}. Each of the {} lines has the two cells that bear its number. \
         The second player answers a move in a pair by taking its other cell, so the first player completes no line.{DELTA}",
        request.board,
        facts.cover.pairs.len()
    )
}

pub fn cover(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> String {
    let (panel, Cover { pairs, blocks }) = (&mut picture.panels[0], &facts.cover);
    for (number, pair) in (1..).zip(pairs) {
        label(panel, *pair, "pair", &format!("{number}"), Shade::Group(0));
    }
    for (number, block) in blocks.iter().enumerate() {
        label(
            panel,
            BTreeSet::from_iter(block.concat()),
            "block",
            &letters(number),
            Shade::Bold(1),
        );
    }
    let kinds = [(Shade::Group(0), "pair", pairs.len()), (Shade::Bold(1), "block", blocks.len())];
    picture.legend = kinds
        .iter()
        .filter(|kind| kind.2 > 0)
        .map(|(shade, what, _)| (LegendSymbol::Shade(*shade), format!("in a {what}")))
        .collect();
    picture.legend.extend(unused(panel, "not needed"));
    format!(
        "A cover of {}, with {} that go by numbers and {} that go by letters. Every line holds a pair, or one of the segments of a block. \
         The second player answers each move within its pair or block, and so gets a cell of every line.",
        request.board,
        counted(pairs.len(), "pair"),
        counted(blocks.len(), "block")
    )
}

/// Marks the cells of one pair or block with its name.
fn label(
    panel: &mut Panel,
    cells: impl IntoIterator<Item = usize>,
    what: &str,
    name: &str,
    shade: Shade,
) {
    for cell in cells {
        let cell = &mut panel.cells[cell];
        cell.hover += &format!(", in {what} {name}");
        (cell.label, cell.shade) = (Some(name.to_owned()), shade);
    }
}

fn unused(panel: &Panel, words: &str) -> Option<(LegendSymbol, String)> {
    panel
        .cells
        .iter()
        .any(|cell| cell.shade == Shade::Plain)
        .then(|| (LegendSymbol::Shade(Shade::Plain), words.to_owned()))
}

/// A to Z, and then AA.
fn letters(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letters(number / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}
