//! Draws the series of a chart: bars first, then lines, then markers.

use num_rational::BigRational;
use num_traits::Zero;

use super::plane::Plane;
use super::space::Space;
use crate::base::exact::{percent, whole};
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::{Point, Rect};
use crate::publish::figure::canvas::hover::amount_text;
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::style::MUTED;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::figure::charts::axes::slot;
use crate::publish::page::plot::{Across, Amount, Curves, DataPoint, Series};
use crate::study::plan::look::Mark;

/// Past this many points, only those with a marker show their value under the pointer.
const MOST_HOVERS: usize = 2000;
/// The size of the text that gives a named board's value beside its point.
const LABEL_SIZE: f64 = 11.0;

pub struct Painter<'a> {
    pub curves: &'a Curves,
    pub plane: &'a Plane,
    pub canvas: &'a mut Canvas,
    pub space: &'a mut Space,
}

impl Painter<'_> {
    pub fn draw(&mut self, pens: &[Pen]) {
        let all = || self.curves.series.iter().zip(pens.iter().copied());
        let (bars, others): (Vec<_>, Vec<_>) =
            all().partition(|(series, _)| series.mark == Mark::Bars);
        self.bars(&bars);
        for (series, pen) in all() {
            let limit = series.limit.as_ref().and_then(|limit| self.plane.up.place(limit));
            if let Some(up) = limit.filter(|&up| self.plane.holds((0.5, up))) {
                let across = vec![self.plane.on_sheet((0.0, up)), self.plane.on_sheet((1.0, up))];
                self.space.take_along(&across);
                self.canvas.dashes(across, if pens.len() == 1 { MUTED } else { pen.colour }, 1.1);
            }
        }
        others.iter().for_each(|&(series, pen)| self.join(series, pen));
        for (number, &(series, pen)) in others.iter().enumerate() {
            self.points(series, pen, slot(number, others.len()) - 0.5);
        }
    }

    fn hovers_all(&self) -> bool {
        self.curves.series.iter().map(|series| series.points.len()).sum::<usize>() <= MOST_HOVERS
    }

    fn place(&self, point: &DataPoint) -> Option<Point> {
        self.plane.place(&point.x.value, point.y.as_ref().map(|y| &y.value))
    }

    /// On an axis of names, the series stand side by side in each slot, `aside` from its middle.
    fn points(&mut self, series: &Series, pen: Pen, aside: f64) {
        let (plane, count) = (self.plane, series.points.len());
        let slots =
            if let Across::Names(names) = &self.curves.across { Some(names.len()) } else { None };
        let nudge = slots.map_or(0.0, |slots| aside * 0.4 / slots as f64);
        let across = |point: Option<&DataPoint>| {
            point.and_then(|it| plane.across(&it.x.value)).unwrap_or(0.0)
        };
        let length = (across(series.points.last()) - across(series.points.first())).abs().min(1.0)
            * plane.area.width();
        let spacing = length / (count.max(2) - 1) as f64;
        let is_dense = slots.is_none() && count > 1 && spacing < 6.0;
        // Only a line can stand for the points between its markers.
        let every =
            if is_dense && series.mark.is_joined() { (36.0 / spacing).ceil() as usize } else { 1 };
        let radius = match (slots.is_some() || count == 1, is_dense) {
            (true, _) => 4.2,
            (false, true) if series.mark.is_joined() => 3.0,
            _ => (spacing * 0.3).clamp(2.0, 3.1),
        };
        let hovers_all = self.hovers_all();
        let reach = if hovers_all && count > 1 { spacing.clamp(1.0, 14.0) } else { 14.0 };
        // Either every named board has its value beside it, or none has.
        let label = |y: &Amount| y.briefly().after("≈ ");
        let has_room = |y| font::width(&label(y), LABEL_SIZE) + 3.0 < spacing;
        let has_labels = slots.is_some()
            && self.curves.series.len() == 1
            && series.points.iter().filter_map(|point| point.y.as_ref()).all(has_room);
        for (number, point) in series.points.iter().enumerate() {
            let Some((y, (across, up))) =
                point.y.as_ref().zip(self.place(point).filter(|&it| plane.holds(it)))
            else {
                continue;
            };
            let (at, is_marked) = (plane.on_sheet((across + nudge, up)), number % every == 0);
            if is_marked && pen.marker.is_some() {
                pen.mark(self.canvas, at, radius);
                self.space.take_for_data(Rect::around(at, 0.0, 0.0).grown(radius * 1.3));
            }
            if has_labels {
                let beside = (at.0, at.1 + if up > 0.9 { 14.0 } else { -14.0 });
                self.canvas.text(&label(y), beside, TextStyle::new(LABEL_SIZE, MUTED));
                self.space.take_for_text(Rect::around(
                    beside,
                    font::width(&label(y), LABEL_SIZE),
                    LABEL_SIZE,
                ));
            }
            if is_marked || hovers_all {
                self.canvas
                    .hover_point(Rect::around(at, reach, 14.0), &self.hover(series, point, y));
            }
        }
    }

    /// Bars at one place stand side by side.
    fn bars(&mut self, all: &[(&Series, Pen)]) {
        let plane = self.plane;
        let mut places = Vec::from_iter(
            all.iter().flat_map(|it| &it.0.points).filter_map(|it| plane.across(&it.x.value)),
        );
        places.sort_by(f64::total_cmp);
        let gaps = places.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap > 1e-9);
        let pitch = gaps.fold(2.0 * plane.inset(), f64::min) * plane.area.width();
        let together =
            if pitch > 4.0 { (pitch * 0.8).min(70.0 * all.len() as f64) } else { pitch.max(0.8) };
        let foot = plane.up.place(&BigRational::zero()).unwrap_or(0.0).clamp(0.0, 1.0);
        for (number, &(series, pen)) in all.iter().enumerate() {
            for point in &series.points {
                let place = self.place(point).filter(|&(across, _)| plane.holds((across, 0.0)));
                let Some((y, (across, up))) = point.y.as_ref().zip(place) else { continue };
                let [(middle, end), (_, start)] =
                    [up.clamp(0.0, 1.0), foot].map(|up| plane.on_sheet((across, up)));
                let middle = middle + (slot(number, all.len()) - 0.5) * together;
                let bar = Rect::around(
                    (middle, (start + end) / 2.0),
                    together / all.len() as f64,
                    (start - end).abs(),
                );
                pen.bar(self.canvas, bar.corners());
                self.space.take_for_data(bar);
                if self.hovers_all() {
                    let reach = Rect { top: bar.top.min(bar.bottom - 14.0), ..bar };
                    self.canvas.hover(reach.corners(), &self.hover(series, point, y));
                }
            }
        }
        // Bars hide the axis that they stand on.
        if !all.is_empty() {
            self.canvas.path(
                vec![plane.on_sheet((0.0, foot)), plane.on_sheet((1.0, foot))],
                MUTED,
                0.9,
            );
        }
    }

    fn hover(&self, series: &Series, point: &DataPoint, y: &Amount) -> String {
        let x = self.curves.name_at(&point.x.value).map(str::to_owned);
        let x = x.unwrap_or_else(|| format!("{} {}", self.curves.x_name, amount_text(&point.x)));
        let x = point.board.iter().fold(x, |x, board| format!("{board}, {x}"));
        let share =
            series.whole.map(|all| &y.value / whole(all)).filter(|share| *share >= Zero::zero());
        let value = match share {
            Some(share) => {
                let exact =
                    if y.approximately.is_some() { y.clone() } else { share.clone().into() };
                format!(
                    "{}, or {}",
                    amount_text(&exact),
                    percent(share.numer().magnitude(), share.denom().magnitude())
                )
            }
            None => amount_text(y),
        };
        format!("{}, {x}: {value}", series.name)
    }

    /// Joins neighbours, cut off at the ends of the axes. A drop to zero on a log scale is dashed.
    fn join(&mut self, series: &Series, pen: Pen) {
        let plane = self.plane;
        let at_boards =
            series.points.iter().map(|it| (&it.x.value, it.y.as_ref().map(|y| &y.value)));
        let path = match &series.samples[..] {
            _ if !series.mark.is_joined() => return,
            [] => Vec::from_iter(at_boards),
            samples => samples.iter().map(|it| (&it.x, it.y.as_ref())).collect(),
        };
        let is_in_gap =
            |y: Option<&BigRational>| plane.up.gap().is_some() && y.is_some_and(Zero::is_zero);
        let places = Vec::from_iter(
            path.iter().map(|&(x, y)| plane.place(x, y).map(|at| (at, is_in_gap(y)))),
        );
        let mut runs: Vec<Vec<Point>> = Vec::new();
        for (from, to) in places.windows(2).filter_map(|pair| pair[0].zip(pair[1])) {
            // Only a zero may stand below the break in the axis.
            let floor = plane.up.gap().filter(|_| !from.1 && !to.1).unwrap_or(0.0);
            let Some(ends) = clipped([from.0, to.0], floor) else { continue };
            let ends = ends.map(|end| plane.on_sheet(end));
            self.space.take_along(&ends);
            match runs.last_mut() {
                _ if from.1 != to.1 => self.canvas.dashes(ends.into(), pen.colour, 1.0),
                Some(run) if run.last() == Some(&ends[0]) => run.push(ends[1]),
                _ => runs.push(ends.into()),
            }
        }
        runs.into_iter().for_each(|run| pen.line(self.canvas, run));
    }
}

/// The part of a segment that is between 0 and 1 across, and between `floor` and 1 upwards.
fn clipped(ends: [Point; 2], floor: f64) -> Option<[Point; 2]> {
    let upwards = |[from, to]: [Point; 2], floor: f64| {
        let cut = |end: Point| match end.1.clamp(floor, 1.0) {
            up if up == end.1 => end,
            up => (from.0 + (to.0 - from.0) * (up - from.1) / (to.1 - from.1), up),
        };
        (from.1.max(to.1) >= floor && from.1.min(to.1) <= 1.0)
            .then(|| [from, to].map(cut).map(|(a, b)| (b, a)))
    };
    upwards(upwards(ends, floor)?, 0.0)
}
