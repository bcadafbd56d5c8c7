//! A map of side against dimension, coloured by outcome and marked by reason. Each game has a panel.

use std::collections::{BTreeMap, BTreeSet};

use plotters::style::RGBColor;

use super::axes::{Axes, numbered_slots, slot};
use crate::base::diagnostic::Result;
use crate::maths::game::{GameKind, Outcome};
use crate::publish::figure::canvas::geometry::Rect;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet};
use crate::publish::figure::canvas::style::{self, INK, PALE, PAPER};
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::page::plot::{MapCell, OutcomeMap};
use crate::study::plan::label::Label;

const PANEL_GAP: f64 = 14.0;
/// The room that an axis takes with its numbers and label, in pixels.
const AXIS: f64 = 50.0;
/// A narrower tile has no room for a dot between its letter and its edge.
const LEAST_COMFORTABLE_TILE: f64 = 28.0;

/// Three lightnesses, so that the map survives grey print.
fn colour(outcome: Outcome) -> RGBColor {
    match outcome {
        Outcome::FirstPlayerWin | Outcome::MakerWin => style::blend(style::colour(1), INK, 0.1),
        Outcome::Draw | Outcome::SecondPlayerWin | Outcome::BreakerWin => {
            style::blend(style::colour(6), PAPER, 0.35)
        }
        Outcome::Unknown => style::blend(PALE, INK, 0.03),
    }
}

pub fn draw(OutcomeMap(cells): &OutcomeMap, spec: &SheetSpec) -> Result<Drawing> {
    let distinct = |value: fn(&MapCell) -> u64| {
        Vec::from_iter(cells.iter().map(value).collect::<BTreeSet<_>>())
    };
    let (dimensions, sides) = (distinct(|cell| cell.dimension), distinct(|cell| cell.side));

    let mut sheet = Sheet::new(spec, None);
    let present: BTreeSet<_> = cells.iter().map(|cell| (cell.outcome, cell.outcome_name)).collect();
    let mut outcomes: Vec<_> = present
        .into_iter()
        .map(|(outcome, name)| (LegendKey::Swatch(colour(outcome)), name.to_owned()))
        .collect();
    let has_border = cells.iter().any(|cell| cell.is_sparse != cells[0].is_sparse);
    if has_border {
        outcomes.push((LegendKey::Letter("•"), "at most ½ line per cell".to_owned()));
        outcomes.push((LegendKey::Line(INK), "edge of the dotted boards".to_owned()));
    }
    sheet.legend(&outcomes);
    let marks: BTreeSet<_> =
        cells.iter().map(|cell| cell.mark).filter(|(letter, _)| !letter.is_empty()).collect();
    sheet.legend(
        &marks
            .into_iter()
            .map(|(letter, reason)| (LegendKey::Letter(letter), reason.to_owned()))
            .collect::<Vec<_>>(),
    );

    let size = sheet.small();
    let games = BTreeSet::from_iter(cells.iter().map(|cell| cell.game));
    let needed = games.len() as f64 * (AXIS + dimensions.len() as f64 * LEAST_COMFORTABLE_TILE);
    let is_stacked = spec.height.is_none() && needed > sheet.inner_width();
    let (columns, rows) = if is_stacked { (1, games.len()) } else { (games.len(), 1) };
    let height = (sides.len() as f64 * size * 2.2 + AXIS).clamp(130.0, 560.0);
    let body = sheet.body(rows as f64 * (height + PANEL_GAP) - PANEL_GAP);
    let across = (body.width() + PANEL_GAP) / columns as f64;
    let down = (body.height() + PANEL_GAP) / rows as f64;
    for (number, &game) in games.iter().enumerate() {
        let left = body.left + (number % columns) as f64 * across;
        let top = body.top + (number / columns) as f64 * down;
        let mut body =
            Rect { left, top, right: left + across - PANEL_GAP, bottom: top + down - PANEL_GAP };
        if games.len() > 1 {
            let title = match game {
                GameKind::Ordinary => "Ordinary",
                GameKind::MakerBreaker => "Maker-Breaker",
            };
            let at = (body.centre().0 + size, body.top + sheet.text / 2.0);
            sheet.canvas.text(title, at, TextStyle::new(sheet.text, INK));
            body.top += sheet.text * 1.2;
        }
        let cells = Vec::from_iter(cells.iter().filter(|cell| cell.game == game));
        draw_panel(&mut sheet, body, &cells, [&dimensions, &sides], has_border)?;
    }
    sheet.finish()
}

fn draw_panel(
    sheet: &mut Sheet,
    body: Rect,
    cells: &[&MapCell],
    [dimensions, sides]: [&[u64]; 2],
    has_border: bool,
) -> Result<()> {
    let rank = |values: &[u64], value: u64| values.partition_point(|&other| other < value);
    let placed: BTreeMap<(usize, usize), &MapCell> = cells
        .iter()
        .map(|&cell| ((rank(dimensions, cell.dimension), rank(sides, cell.side)), cell))
        .collect();
    let size = sheet.small();
    let axes = Axes {
        x_label: Label::from("dimension"),
        y_label: Label::from("side"),
        x_ticks: numbered_slots(dimensions, body.width() - AXIS, size),
        y_ticks: numbered_slots(sides, body.height() - 30.0, size),
        has_grid: false,
    };
    let area = axes.draw(sheet, body)?;
    let (width, height) =
        (area.width() / dimensions.len() as f64, area.height() / sides.len() as f64);
    let room = |(across, up): (usize, usize)| {
        Rect::around(area.at(slot(across, dimensions.len()), slot(up, sides.len())), width, height)
    };
    for (&place, cell) in &placed {
        let (fill, centre) = (colour(cell.outcome), room(place).centre());
        sheet.canvas.polygon(Rect::around(centre, width - 1.5, height - 1.5).corners(), fill);
        sheet.canvas.text(
            cell.mark.0,
            centre,
            TextStyle::new(size.min(height * 0.8).min(width * 0.8), style::ink_on(fill)),
        );
        if has_border && cell.is_sparse {
            sheet.canvas.circle(
                room(place).at(0.78, 0.5),
                (height * 0.09).min(2.0),
                style::ink_on(fill),
            );
        }
        sheet.canvas.hover(room(place).corners(), &cell.hover);
    }
    for (&(across, up), cell) in &placed {
        let Rect { left, top, right, bottom } = room((across, up));
        let edges = [
            ((across + 1, up), [(right, top - 1.2), (right, bottom + 1.2)]),
            ((across, up + 1), [(left, top), (right, top)]),
        ];
        for (neighbour, edge) in edges {
            if placed.get(&neighbour).is_some_and(|other| other.is_sparse != cell.is_sparse) {
                sheet.canvas.path(edge.into(), INK, 2.4);
            }
        }
    }
    Ok(())
}
