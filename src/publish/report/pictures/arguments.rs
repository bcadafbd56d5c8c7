//! Pictures whose cells carry numbers: the lines through each, the shell, a pairing and a cover.

use std::collections::BTreeSet;

use super::common::{DELTA, blank, by_delta, layered, picture, walk};
use crate::base::diagnostic::{Error, Result, counted};
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::enumerate::Selection;
use crate::maths::game::Cover;
use crate::maths::{count, game};
use crate::publish::report::plot::{LegendSymbol, Panel, Picture, Shade};
use crate::study::plan::picture::Picture as Request;

pub fn lines_through(request: &Request) -> Result<(Picture, String)> {
    let (board, mut counts) = (&request.case.board, BTreeSet::new());
    let mut panel = blank(board)?;
    for cell in &mut panel.cells {
        let lines =
            u64::try_from(count::lines_through_cell(board, &cell.coordinates)).unwrap_or(u64::MAX);
        (cell.label, cell.shade) = (Some(lines.to_string()), Shade::Level(lines));
        cell.hover = cell.hover.take().map(|name| format!("{name}: on {lines} of the lines"));
        counts.insert(lines);
    }
    let range = match (counts.first(), counts.last()) {
        (Some(low), Some(high)) if low < high => {
            format!("from {} to {}, and the more the darker", grouped(low), grouped(high))
        }
        _ => "the same for all".to_owned(),
    };
    let caption = format!("The number of lines through each cell of {}: {range}.", request.case);
    Ok((layered(picture(request, vec![panel], Vec::new())), caption))
}

pub fn shell(request: &Request) -> Result<(Picture, String)> {
    let (board, side) = (&request.case.board, request.case.board.length());
    let mut panel =
        Panel { strokes: walk(board, Selection::default())?, ..blank(&Board::cube(side + 2, 2)?)? };
    panel.cells.iter_mut().for_each(|cell| cell.hover = None);
    for (number, stroke) in (1..).zip(&mut panel.strokes) {
        stroke.cells.iter_mut().flatten().for_each(|x| *x += 1);
        for place in [-1, side as i64] {
            let [x, y] = [0, 1]
                .map(|axis| stroke.cells[0][axis].wrapping_add_signed(place * stroke.step[axis]));
            let cell = &mut panel.cells[(x + (side + 2) * y) as usize];
            (cell.label, cell.shade) = (Some(format!("{number}")), Shade::Group(stroke.group));
        }
    }
    let (shell, lines) = (panel.cells.len() as u64 - side * side, panel.strokes.len());
    let caption = format!(
        "The outer-shell argument on {}. Each line, extended along its dashes, ends in the two shell cells that bear its number, \
         so the {shell} cells of the shell make {lines} lines.{DELTA}",
        request.case
    );
    let legend = by_delta(panel.strokes.iter().map(|stroke| stroke.group), LegendSymbol::Stroke);
    Ok((
        Picture {
            sides: vec![side + 2; 2],
            has_shell: true,
            ..picture(request, vec![panel], legend)
        },
        caption,
    ))
}

pub fn pairing(request: &Request) -> Result<(Picture, String)> {
    let board = &request.case.board;
    let pairs = game::pairing(board).ok_or_else(|| {
        Error::new(format!(
            "{board} has no pairing: its lines cannot each have two cells of their own"
        ))
        .help("choose a board with one, such as `5x5`")
    })?;
    let (mut panel, mut groups) = (blank(board)?, Vec::new());
    for (number, pair) in (1..).zip(&pairs) {
        let [one, other] = pair.map(|cell| &panel.cells[cell as usize].coordinates);
        let group = one.iter().zip(other).filter(|(a, b)| a != b).count().saturating_sub(1);
        for cell in pair {
            let cell = &mut panel.cells[*cell as usize];
            (cell.label, cell.shade) = (Some(format!("{number}")), Shade::Group(group));
        }
        groups.push(group);
    }
    let mut legend = by_delta(groups, |group| LegendSymbol::Shade(Shade::Group(group)));
    legend.extend(unused(&panel, "in no pair"));
    let caption = format!(
        "A pairing on {}. Each of the {} lines has the two cells that bear its number. \
         The second player answers a move in a pair by taking its other cell, so the first player completes no line.{DELTA}",
        request.case,
        pairs.len()
    );
    Ok((layered(picture(request, vec![panel], legend)), caption))
}

pub fn cover(request: &Request, Cover { pairs, blocks }: &Cover) -> Result<(Picture, String)> {
    let mut panel = blank(&request.case.board)?;
    let mut mark = |cells: &[usize], what: &str, label: String, shade| {
        for &cell in cells {
            let cell = &mut panel.cells[cell];
            cell.hover = cell.hover.take().map(|name| format!("{name}: in {what} {label}"));
            (cell.label, cell.shade) = (Some(label.clone()), shade);
        }
    };
    for (number, pair) in (1..).zip(pairs) {
        mark(pair, "pair", format!("{number}"), Shade::Group(0));
    }
    for (number, block) in blocks.iter().enumerate() {
        mark(
            &Vec::from_iter(BTreeSet::from_iter(block.concat())),
            "block",
            letters(number),
            Shade::Bold(1),
        );
    }
    let kinds = [(Shade::Group(0), "pair", pairs.len()), (Shade::Bold(1), "block", blocks.len())];
    let mut legend: Vec<_> = kinds
        .iter()
        .filter(|kind| kind.2 > 0)
        .map(|(shade, what, _)| (LegendSymbol::Shade(*shade), format!("in a {what}")))
        .collect();
    legend.extend(unused(&panel, "not needed"));
    let caption = format!(
        "A cover of {}, with {} that go by numbers and {} that go by letters. Every line holds a pair, or one of the segments of a block. \
         The second player answers each move within its pair or block, and so gets a cell of every line.",
        request.case,
        counted(pairs.len(), "pair"),
        counted(blocks.len(), "block")
    );
    Ok((layered(picture(request, vec![panel], legend)), caption))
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
