//! Line charts.

use num_rational::BigRational;
use num_traits::Zero;

use super::axes::{Axes, named_slots, round_numbers, slot};
use crate::base::diagnostic::Result;
use crate::base::exact::{fraction, grouped};
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::{Point, Rect};
use crate::publish::figure::canvas::hover::amount_text;
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::scale::ValueAxis;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::figure::canvas::sheet::{LegendKey, Sheet};
use crate::publish::figure::canvas::style::{self, MUTED, PAPER};
use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::page::plot::Amount;
use crate::publish::page::plot::{Curves, Series};
use crate::study::plan::chart::Scale;
use crate::study::plan::label::Label;

/// Past this many points, only those with a marker show their value under the pointer.
const MOST_HOVERS: usize = 2000;
/// The size of the text that gives a named board's value beside its point.
const LABEL_SIZE: f64 = 11.0;

pub fn draw(curves: &Curves, spec: &SheetSpec) -> Result<Drawing> {
    let mut sheet = Sheet::new(spec, None);
    sheet.legend(&legend(curves));
    let body = sheet.chart_body();

    let xs = || curves.series.iter().flat_map(|series| &series.points).map(|point| point.0);
    let [first, last] =
        curves.x_range.unwrap_or([xs().min().unwrap_or(0), xs().max().unwrap_or(0)]);
    let across = |x: u64| match &curves.x_names {
        Some(names) => slot(x as usize, names.len()),
        None if first == last => 0.5,
        None if curves.has_columns => ((x - first) as f64 + 0.5) / ((last - first) as f64 + 1.0),
        None => 0.025 + 0.95 * (x - first) as f64 / (last - first) as f64,
    };
    let x_ticks = match &curves.x_names {
        Some(names) => named_slots(names.iter()),
        None => round_numbers(first, last, body.width() - 70.0, sheet.small())
            .into_iter()
            .map(|x| (across(x), grouped(x)))
            .collect(),
    };

    let floor = curves.has_columns.then(BigRational::zero);
    let values: Vec<&BigRational> = curves
        .series
        .iter()
        .flat_map(|series| {
            series
                .points
                .iter()
                .filter_map(|point| Some(&point.1.as_ref()?.value))
                .chain(&series.limit)
        })
        .chain(&floor)
        .collect();
    let axis = if curves.scale == Scale::Log { ValueAxis::log } else { ValueAxis::linear };
    let up =
        axis(&values, curves.y_range.as_ref(), (body.height() / (sheet.small() * 3.4)) as usize);
    let axes = Axes {
        x_label: Label::from(&curves.x_label),
        y_label: Label::from(&curves.y_label),
        x_ticks,
        y_ticks: up.ticks.clone(),
        has_grid: true,
    };
    let area = axes.draw(&mut sheet, body)?;
    if let Some(gap) = up.gap() {
        draw_break(&mut sheet.canvas, area.at(0.0, gap));
    }

    let plotter = CurvePainter {
        curves,
        area,
        up: &up,
        across: &across,
        hovers_all: values.len() <= MOST_HOVERS,
    };
    for (index, series) in curves.series.iter().enumerate() {
        if let Some(limit) = series
            .limit
            .as_ref()
            .and_then(|limit| up.place(limit))
            .filter(|&place| is_inside(place))
        {
            let colour = if curves.series.len() == 1 { MUTED } else { style::colour(index) };
            sheet.canvas.dashes(vec![area.at(0.0, limit), area.at(1.0, limit)], colour, 1.1);
        }
    }
    for (index, series) in curves.series.iter().enumerate() {
        match curves.has_columns {
            true => plotter.columns(
                &mut sheet.canvas,
                series,
                area.width() / ((last - first) as f64 + 1.0),
            ),
            false => plotter.draw(&mut sheet.canvas, index, series),
        }
    }
    sheet.finish()
}

fn legend(curves: &Curves) -> Vec<(LegendKey, String)> {
    let key = |index| LegendKey::Series(Pen::numbered(index));
    let mut entries: Vec<_> = curves
        .series
        .iter()
        .enumerate()
        .map(|(index, series)| (key(index), series.label.clone()))
        .collect();
    match &curves.series[..] {
        [Series { limit: Some(limit), .. }] => {
            entries.push((LegendKey::Dashes(MUTED), format!("limit, {}", fraction(limit))))
        }
        [_] => entries.clear(),
        all if all.iter().any(|series| series.limit.is_some()) => {
            entries.push((LegendKey::Dashes(MUTED), "limits".to_owned()))
        }
        _ => {}
    }
    entries
}

fn draw_break(canvas: &mut Canvas, (x, y): Point) {
    canvas.polygon(Rect::around((x, y), 4.0, 4.0).corners(), PAPER);
    for y in [y - 2.0, y + 2.0] {
        canvas.path(vec![(x - 4.0, y + 2.0), (x + 4.0, y - 2.0)], MUTED, 0.9);
    }
}

fn is_inside(place: f64) -> bool {
    (-1e-9..=1.0 + 1e-9).contains(&place)
}

struct CurvePainter<'a> {
    curves: &'a Curves,
    area: Rect,
    up: &'a ValueAxis,
    across: &'a dyn Fn(u64) -> f64,
    hovers_all: bool,
}

impl CurvePainter<'_> {
    fn draw(&self, canvas: &mut Canvas, index: usize, series: &Series) {
        // Boards that are only named stand side by side within their slot, with no line between.
        let slots = self.curves.x_names.as_ref().map(Vec::len);
        let nudge = slots.map_or(0.0, |slots| {
            (slot(index, self.curves.series.len()) - 0.5) * 0.4 / slots as f64
        });
        let place = |(x, y): &(u64, Option<Amount>)| {
            Some(((self.across)(*x) + nudge, self.up.place(&y.as_ref()?.value)?))
        };
        let places: Vec<Option<Point>> = series.points.iter().map(place).collect();
        if slots.is_none() {
            self.join(canvas, index, series, &places);
        }

        let (first, last) =
            (series.points.first().map_or(0, |p| p.0), series.points.last().map_or(0, |p| p.0));
        let spacing = ((self.across)(last) - (self.across)(first)) * self.area.width()
            / (places.len().max(2) - 1) as f64;
        let is_dense = slots.is_none() && places.len() > 1 && spacing < 6.0;
        let every = if is_dense { (36.0 / spacing).ceil() as usize } else { 1 };
        let radius = if slots.is_some() || places.len() == 1 {
            4.2
        } else if is_dense {
            3.0
        } else {
            (spacing * 0.3).clamp(2.0, 3.1)
        };
        let reach =
            if self.hovers_all && places.len() > 1 { spacing.clamp(1.0, 14.0) } else { 14.0 };
        // Either every named board has its value beside it, or none has.
        let label = |y: &Amount| y.briefly().after("≈ ");
        let has_room = |y| font::width(&label(y), LABEL_SIZE) + 3.0 < spacing;
        let has_labels = slots.is_some()
            && self.curves.series.len() == 1
            && series.points.iter().filter_map(|point| point.1.as_ref()).all(has_room);
        for (number, ((x, y), place)) in series.points.iter().zip(&places).enumerate() {
            let (Some(y), Some((across, up))) = (y, place.filter(|place| is_inside(place.1)))
            else {
                continue;
            };
            let at = self.area.at(across, up);
            let is_marked = number % every == 0;
            if is_marked {
                Pen::numbered(index).mark(canvas, at, radius);
            }
            if has_labels {
                let beside = (at.0, at.1 + if up > 0.9 { 14.0 } else { -14.0 });
                canvas.text(&label(y), beside, TextStyle::new(LABEL_SIZE, MUTED));
            }
            if is_marked || self.hovers_all {
                canvas.hover_point(Rect::around(at, reach, 14.0), &self.hover(series, *x, y));
            }
        }
    }

    /// Draws a breakdown as columns, `pitch` pixels apart.
    fn columns(&self, canvas: &mut Canvas, series: &Series, pitch: f64) {
        let width = if pitch > 4.0 { (pitch * 0.8).min(70.0) } else { pitch.max(0.8) };
        for (x, y) in &series.points {
            let Some((y, up)) = y.as_ref().and_then(|y| Some((y, self.up.place(&y.value)?))) else {
                continue;
            };
            let (middle, top) = self.area.at((self.across)(*x), up.clamp(0.0, 1.0));
            let column =
                Rect { left: middle - width / 2.0, right: middle + width / 2.0, top, ..self.area };
            canvas.polygon(column.corners(), style::colour(0));
            if self.hovers_all {
                let reach = Rect { top: top.min(self.area.bottom - 14.0), ..column };
                canvas.hover(reach.corners(), &self.hover(series, *x, y));
            }
        }
    }

    fn hover(&self, series: &Series, x: u64, y: &Amount) -> String {
        let x = match &self.curves.x_names {
            Some(names) => names[x as usize].clone(),
            None => format!("{} {x}", self.curves.x_name),
        };
        format!("{}, {x}: {}", series.label, amount_text(y))
    }

    /// Joins neighbours, cut off at the ends of the axis. A drop to zero on a log scale is dashed.
    fn join(&self, canvas: &mut Canvas, index: usize, series: &Series, places: &[Option<Point>]) {
        let is_in_gap = |number: usize| {
            self.up.gap().is_some()
                && series.points[number].1.as_ref().is_some_and(|y| y.value.is_zero())
        };
        let mut runs: Vec<Vec<Point>> = Vec::new();
        for (number, pair) in places.windows(2).enumerate() {
            let Some([from, to]) = pair[0].zip(pair[1]).and_then(|(from, to)| clipped(from, to))
            else {
                continue;
            };
            let [from, to] = [from, to].map(|(across, up)| self.area.at(across, up));
            match runs.last_mut() {
                _ if is_in_gap(number) != is_in_gap(number + 1) => {
                    canvas.dashes(vec![from, to], style::colour(index), 1.0)
                }
                Some(run) if run.last() == Some(&from) => run.push(to),
                _ => runs.push(vec![from, to]),
            }
        }
        runs.into_iter().for_each(|run| canvas.path(run, style::colour(index), 1.6));
    }
}

/// The part of a segment whose height is between 0 and 1.
fn clipped(from: Point, to: Point) -> Option<[Point; 2]> {
    if from.1.max(to.1) < 0.0 || from.1.min(to.1) > 1.0 {
        return None;
    }
    Some([from, to].map(|end| match end.1.clamp(0.0, 1.0) {
        up if up == end.1 => end,
        up => (from.0 + (to.0 - from.0) * (up - from.1) / (to.1 - from.1), up),
    }))
}
