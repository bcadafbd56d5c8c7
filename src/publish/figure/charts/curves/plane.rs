//! The two axes of a chart of marks, and where a pair of values falls between them.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::base::diagnostic::Result;
use crate::base::exact::grouped;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::{Point, Rect};
use crate::publish::figure::canvas::scale::{Tick, ValueAxis};
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::sheet::Sheet;
use crate::publish::figure::canvas::style::{INK, MUTED, PAPER};
use crate::publish::figure::charts::axes::{Axes, named_slots, round_numbers};
use crate::publish::page::plot::{Across, Curves, Series};
use crate::study::plan::chart::Scale;
use crate::study::plan::look::{Font, Mark, noted};

pub struct Plane {
    /// All the room within the axes, and the part of it that the values span.
    pub whole: Rect,
    pub area: Rect,
    across: Horizontal,
    pub up: ValueAxis,
}

struct Horizontal {
    mapping: Mapping,
    /// The share of the width that is left free at each end.
    inset: f64,
}

enum Mapping {
    /// From the first whole number, over so many more. Floats would blur steps near 10¹⁸.
    Steps(BigRational, f64),
    Numbers(ValueAxis),
}

impl Plane {
    /// Draws the axes on the rest of the sheet, with a share of their height left free at the top.
    pub fn draw(curves: &Curves, sheet: &mut Sheet, headroom: f64) -> Result<Self> {
        let (body, size) = (sheet.chart_body(), sheet.small());
        let (across, x_ticks) = Horizontal::of(curves, body.width() - 70.0, size);
        let series = || curves.series.iter();
        let data = Vec::from_iter(
            series().flat_map(|it| &it.points).filter_map(|it| Some(&it.y.as_ref()?.value)),
        );
        let has_bars = series().any(|it| it.mark == Mark::Bars);
        let floor = (has_bars && curves.scale == Scale::Linear).then(BigRational::zero);
        // On a log scale, a curve that dips towards 0 between two boards must not stretch the axis.
        let counts = |series: &Series, x: &BigRational| {
            let ends = series.points.first().zip(series.points.last());
            curves.scale == Scale::Linear
                || ends.is_none_or(|(first, last)| *x < first.x.value || *x > last.x.value)
        };
        let samples = series()
            .flat_map(|all| {
                all.samples.iter().filter(move |it| !it.is_detail && counts(all, &it.x))
            })
            .filter_map(|it| it.y.as_ref());
        let others = samples
            .chain(series().flat_map(|it| &it.limit))
            .chain(noted(&curves.notes, |it| &it.y))
            .chain(&floor);
        let ticks = (body.height() * (1.0 - headroom) / (size * 3.4)) as usize;
        let up = ValueAxis::of(
            curves.scale,
            &data,
            &Vec::from_iter(others),
            curves.y_range.as_ref(),
            ticks,
        );
        let y_ticks = up
            .ticks
            .iter()
            .map(|(place, label)| (place * (1.0 - headroom), label.clone()))
            .collect();
        let (x_label, y_label) = (curves.x_label.clone(), curves.y_label.clone());
        let whole =
            Axes { x_label, y_label, x_ticks, y_ticks, has_grid: true }.draw(sheet, body)?;
        let plane = Self {
            whole,
            area: Rect { top: whole.at(0.0, 1.0 - headroom).1, ..whole },
            across,
            up,
        };
        plane
            .up
            .gap()
            .into_iter()
            .for_each(|gap| draw_break(&mut sheet.canvas, plane.area.at(0.0, gap)));
        if sheet.font() == Font::Paper {
            plane.draw_minor_ticks(&mut sheet.canvas);
        }
        Ok(plane)
    }

    fn draw_minor_ticks(&self, canvas: &mut Canvas) {
        for (x, y) in self.up.minor_ticks().into_iter().map(|place| self.area.at(0.0, place)) {
            canvas.path(vec![(x - 2.2, y), (x, y)], INK, 0.6);
        }
        let Mapping::Numbers(axis) = &self.across.mapping else { return };
        for (x, y) in
            axis.minor_ticks().into_iter().map(|place| self.area.at(self.across.inside(place), 0.0))
        {
            canvas.path(vec![(x, y), (x, y + 2.2)], INK, 0.6);
        }
    }

    /// As a share of the width: outside 0 to 1 if it is off the axis, and `None` if it has no place.
    pub fn across(&self, x: &BigRational) -> Option<f64> {
        self.across.place(x)
    }

    /// Likewise, across and up.
    pub fn place(&self, x: &BigRational, y: Option<&BigRational>) -> Option<Point> {
        self.across(x).zip(self.up.place(y?))
    }

    /// Whether a place is between the ends of both axes.
    pub fn holds(&self, (across, up): Point) -> bool {
        let (inset, slack) = (self.across.inset, 1e-9);
        (inset - slack..=1.0 - inset + slack).contains(&across)
            && (-slack..=1.0 + slack).contains(&up)
    }

    /// The share of the width that is left free at each end.
    pub fn inset(&self) -> f64 {
        self.across.inset
    }

    pub fn on_sheet(&self, (across, up): Point) -> Point {
        self.area.at(across, up)
    }
}

impl Horizontal {
    /// With its ticks, for an axis of about this many pixels.
    fn of(curves: &Curves, length: f64, size: f64) -> (Self, Vec<Tick>) {
        let data =
            Vec::from_iter(curves.series.iter().flat_map(|it| &it.points).map(|it| &it.x.value));
        let others = Vec::from_iter(noted(&curves.notes, |it| &it.x));
        let has_bars = curves.series.iter().any(|it| it.mark == Mark::Bars);
        let steps = |first: BigRational, span: f64, has_slots: bool| Self {
            mapping: Mapping::Steps(first, span),
            inset: if has_slots || span == 0.0 { 0.5 / (span + 1.0) } else { 0.025 },
        };
        match curves.across {
            Across::Names(ref names) => (
                steps(BigRational::zero(), names.len() as f64 - 1.0, true),
                named_slots(names.iter()),
            ),
            Across::Steps => {
                let all = || data.iter().chain(&others).copied();
                let own_ends =
                    || [all().min(), all().max()].map(|end| end.cloned().unwrap_or_default());
                let [first, last] = curves.x_range.clone().unwrap_or_else(own_ends);
                let axis = steps(first.clone(), (&last - &first).to_f64().unwrap_or(0.0), has_bars);
                let [low, high] = [first.ceil(), last.floor()]
                    .map(|end| end.max(Zero::zero()).to_u64().unwrap_or(u64::MAX));
                let tick =
                    |x: u64| Some((axis.place(&BigRational::from_integer(x.into()))?, grouped(x)));
                let ticks = round_numbers(low, high.max(low), length, size)
                    .into_iter()
                    .filter_map(tick)
                    .collect();
                (axis, ticks)
            }
            Across::Numbers(scale) => {
                let data = Vec::from_iter(
                    data.into_iter().filter(|x| scale == Scale::Linear || x.is_positive()),
                );
                let with =
                    |ticks| ValueAxis::of(scale, &data, &others, curves.x_range.as_ref(), ticks);
                let widest = font::widest(with(6).ticks.iter().map(|tick| &tick.1), size);
                let axis = with(((length / (widest + 1.6 * size)) as usize).min(10));
                let ticks = axis.ticks.clone();
                let axis = Self {
                    mapping: Mapping::Numbers(axis),
                    inset: if has_bars { 0.04 } else { 0.015 },
                };
                let ticks =
                    ticks.into_iter().map(|(place, label)| (axis.inside(place), label)).collect();
                (axis, ticks)
            }
        }
    }

    fn inside(&self, place: f64) -> f64 {
        self.inset + (1.0 - 2.0 * self.inset) * place
    }

    fn place(&self, x: &BigRational) -> Option<f64> {
        Some(self.inside(match &self.mapping {
            Mapping::Steps(first, span) => (x - first).to_f64()? / span.max(f64::MIN_POSITIVE),
            Mapping::Numbers(axis) => axis.place(x)?,
        }))
    }
}

fn draw_break(canvas: &mut Canvas, (x, y): Point) {
    canvas.polygon(Rect::around((x, y), 4.0, 4.0).corners(), PAPER);
    for y in [y - 2.0, y + 2.0] {
        canvas.path(vec![(x - 4.0, y + 2.0), (x + 4.0, y - 2.0)], MUTED, 0.9);
    }
}
