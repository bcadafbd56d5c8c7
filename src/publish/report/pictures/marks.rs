//! A board with lines, shading and labels on it.

use super::common::{DELTA, by_delta, strokes};
use super::{examples, panels};
use crate::base::diagnostic::Result;
use crate::publish::page::plot::{LegendSymbol, Panel, Picture, Shade, Stroke};
use crate::study::engine::PictureFacts;
use crate::study::plan::picture::{Layout, Lines, Marks, Panels, Picture as Request};

type Legend = Vec<(LegendSymbol, String)>;

/// Draws on a blank picture, and gives its caption.
pub fn draw(
    picture: &mut Picture,
    marks: &Marks,
    request: &Request,
    facts: &PictureFacts,
) -> Result<String> {
    let mut panel = picture.panels.remove(0);
    let selected = strokes(&facts.selected, request);
    panel.strokes = match &marks.lines {
        Lines::None | Lines::All => selected,
        Lines::Examples => examples::choose(
            &selected,
            &request.board.sides,
            matches!(request.layout, Layout::Planes | Layout::Boxes),
        ),
        Lines::Chosen(lines) => strokes(lines, request),
    };
    // A line of one cell has no Δ to tell apart.
    let groups =
        panel.strokes.iter().filter(|stroke| stroke.cells.len() > 1).map(|stroke| stroke.group);
    picture.legend = by_delta(groups, LegendSymbol::Stroke);
    // Where the author has reworded the legend, the picture has no Δ to explain.
    let names_delta = !picture.legend.is_empty() && request.legend.is_none();
    let mut remarks = String::from(if names_delta { DELTA } else { "" });
    if panel.strokes.iter().any(Stroke::wraps) {
        remarks += " A short stub shows where a line leaves by one edge, and where it comes back.";
    }
    let caption = headline(request, marks, panel.strokes.len());
    shade(&mut panel, request, marks, &mut picture.legend);
    for (cell, text) in &marks.labels {
        panel.cells[*cell].label = Some(text.clone());
    }
    for (name, cells) in &marks.groups {
        cells.iter().for_each(|&cell| panel.cells[cell].hover += &format!(", {name}"));
    }

    // A hypercube is meant to be seen whole.
    let may_tangle = matches!(marks.lines, Lines::All)
        && marks.through.is_none()
        && request.layout != Layout::Hypercube;
    let by = marks.panels.unwrap_or_else(|| {
        if may_tangle { panels::suitable(&panel.strokes) } else { Panels::None }
    });
    let (panels, sentence) = panels::split(panel, by, request)?;
    picture.panels = panels;
    Ok(caption + sentence + &remarks)
}

fn headline(request: &Request, marks: &Marks, lines: usize) -> String {
    let board = &request.board;
    let mut which = String::new();
    let or = |deltas: &Vec<u64>| Vec::from_iter(deltas.iter().map(u64::to_string)).join(" or ");
    which.extend(marks.delta.as_ref().map(|deltas| format!(" with Δ = {}", or(deltas))));
    which.extend(marks.through.map(|cell| format!(" through the cell {}", board.cell_text(cell))));
    match (&marks.lines, lines) {
        (Lines::None, _) | (Lines::Chosen(_), 0) => format!("The board {board}."),
        (_, 0) => format!("The board {board} has no line{which}."),
        (Lines::Examples | Lines::Chosen(_), 1) => format!("A line{which} on {board}."),
        (Lines::Examples, _) => format!("One line for each Δ{which} on {board}."),
        (Lines::Chosen(_), _) => format!("The board {board}, with {lines} of its lines."),
        (Lines::All, 1) => format!("The only line{which} on {board}."),
        (Lines::All, _) => format!("All {lines} lines{which} on {board}."),
    }
}

fn shade(panel: &mut Panel, request: &Request, marks: &Marks, legend: &mut Legend) {
    let (cells, planes): (Vec<_>, Vec<_>) =
        marks.regions.iter().partition(|region| region.is_one_cell());
    for cell in &mut panel.cells {
        let in_planes = planes.iter().map(|plane| plane.contains(&cell.coordinates));
        let in_groups =
            marks.groups.iter().map(|(_, cells)| cell.index.is_some_and(|it| cells.contains(&it)));
        let mut holding = in_planes.chain(in_groups).enumerate().filter(|(_, is_in)| *is_in);
        let is_marked =
            cells.iter().any(|one| one.contains(&cell.coordinates)) || marks.through == cell.index;
        cell.shade = match (holding.next(), holding.next()) {
            _ if is_marked => Shade::Marked,
            (None, _) => Shade::Plain,
            (Some((number, _)), None) => Shade::Region(number),
            (Some(_), Some(_)) => Shade::Overlap,
        };
    }
    let names = planes
        .iter()
        .map(|plane| plane.describe(request))
        .chain(marks.groups.iter().map(|it| it.0.clone()));
    legend.extend(
        names.enumerate().map(|(number, name)| (LegendSymbol::Shade(Shade::Region(number)), name)),
    );
    if panel.cells.iter().any(|cell| cell.shade == Shade::Overlap) {
        legend.push((
            LegendSymbol::Shade(Shade::Overlap),
            if planes.len() + marks.groups.len() == 2 { "both" } else { "more than one" }
                .to_owned(),
        ));
    }
    match &Vec::from_iter(panel.cells.iter().filter(|cell| cell.shade == Shade::Marked))[..] {
        [] => {}
        [only] => {
            legend.push((LegendSymbol::Shade(Shade::Marked), format!("the cell {}", only.hover)))
        }
        _ => legend.push((LegendSymbol::Shade(Shade::Marked), "chosen cells".to_owned())),
    }
}
