//! Charts of the sweep: their data, and the caption that each gets by default.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::plot::{Curves, Plot, Series, ShareColumn, Shares};
use super::series::{RowSeries, shared_settings, split};
use super::text::capitalised;
use crate::base::diagnostic::listed;
use crate::base::exact::{compare, fraction, whole};
use crate::maths::count::Family;
use crate::maths::metric::{self, Kind};
use crate::study::engine::Results;
use crate::study::experiment::chart::{Plotted, Scale};
use crate::study::experiment::{Column, Plan};
use crate::study::sweep::{Setting, Variable};

/// Values that spread over more than about this many powers of two get a log scale.
const LOG_SPREAD_BITS: i64 = 7;

pub fn curves(
    of: &Plotted,
    y: &[usize],
    scale: Option<Scale>,
    y_range: Option<[BigRational; 2]>,
    plan: &Plan,
    results: &Results,
) -> (Plot, String) {
    let groups = split(of, results);
    let slots = (!of.x.is_number()).then(|| {
        Vec::from_iter(
            groups
                .iter()
                .flat_map(|group| &group.rows)
                .map(|(slot, _)| slot)
                .collect::<BTreeSet<_>>(),
        )
    });
    let x = |slot: &Setting| match (slot, &slots) {
        (Setting::Number(number), _) => *number,
        (_, slots) => {
            slots.as_ref().map_or(0, |slots| slots.partition_point(|other| *other < slot) as u64)
        }
    };
    let one = |position: usize, group: &RowSeries| {
        let column = &plan.columns[position];
        Series {
            label: match (y.len(), groups.len()) {
                (_, 1) => column.label(),
                (1, _) => group.label.clone(),
                _ => format!("{}, {}", column.label(), group.label),
            },
            points: group
                .rows
                .iter()
                .map(|(slot, row)| (x(slot), row.number(Some(position))))
                .collect(),
            limit: limit(column, of.x, group).filter(|limit| is_within(limit, y_range.as_ref())),
        }
    };
    let series: Vec<Series> = y
        .iter()
        .flat_map(|&position| groups.iter().map(move |group| one(position, group)))
        .collect();

    let labels: Vec<String> = y.iter().map(|&position| plan.columns[position].label()).collect();
    let y_label = match &labels[..] {
        [only] => only.clone(),
        _ if y.iter().all(|&position| plan.columns[position].kind() == Kind::Count) => {
            "count".to_owned()
        }
        _ => "value".to_owned(),
    };
    let reaches_zero = y_range.as_ref().is_some_and(|[low, _]| !low.is_positive());
    let curves = Curves {
        x_label: x_label(of.x),
        y_label,
        x_names: slots.as_ref().map(|slots| slots.iter().map(ToString::to_string).collect()),
        x_range: of.x_range,
        scale: scale
            .unwrap_or_else(|| if reaches_zero { Scale::Linear } else { suitable_scale(&series) }),
        y_range,
        series,
    };
    let caption =
        format!("{} by {}{}", capitalised(&listed(&labels)), of.x.name(), context(of, &groups));
    let caption = caption + &remarks(&curves, of);
    (Plot::Lines(curves), caption)
}

pub fn shares(
    of: &Plotted,
    plot: fn(Shares) -> Plot,
    plan: &Plan,
    results: &Results,
) -> (Plot, String) {
    let groups = split(of, results);
    let column = |(slot, row): &(Setting, &crate::study::engine::Row)| {
        Some(ShareColumn {
            label: slot.to_string(),
            number: slot.number(),
            lines: row.lines_by_delta(plan.position(&metric::BY_DELTA))?,
        })
    };
    let columns = groups.iter().flat_map(|group| &group.rows).filter_map(column).collect();
    let plot = plot(Shares { x_label: x_label(of.x), columns });
    let scale = if matches!(plot, Plot::Heatmap(_)) {
        " Colours follow the square root of the share."
    } else {
        ""
    };
    let caption = format!(
        "The share of the lines that has each Δ, by {}{}. Δ is the number of coordinates that vary along a line.{scale}",
        of.x.name(),
        context(of, &groups)
    );
    (plot, caption)
}

/// Names of boards, wraps and rules speak for themselves.
fn x_label(x: Variable) -> String {
    if x.is_number() { x.name().to_owned() } else { String::new() }
}

/// What growth approaches as the dimension rises, where the whole series has one closed form.
fn limit(column: &Column, x: Variable, group: &RowSeries) -> Option<BigRational> {
    let family = group.family().filter(|_| x == Variable::Dimension)?;
    let Family { choices, side, .. } = family;
    if column.is(&metric::GROWTH) {
        return Some(whole(choices));
    }
    column.is(&metric::LINES_PER_CELL_GROWTH).then(|| whole(choices) / whole(side))
}

fn is_within(value: &BigRational, ends: Option<&[BigRational; 2]>) -> bool {
    ends.is_none_or(|[low, high]| compare(value, low).is_ge() && compare(value, high).is_le())
}

fn values(series: &[Series]) -> impl Iterator<Item = &BigRational> {
    series.iter().flat_map(|series| &series.points).filter_map(|point| point.1.as_ref())
}

fn suitable_scale(series: &[Series]) -> Scale {
    let sizes = || {
        values(series)
            .filter(|value| !value.is_zero())
            .map(|value| value.numer().bits() as i64 - value.denom().bits() as i64)
    };
    let spread = sizes().max().unwrap_or(0) - sizes().min().unwrap_or(0);
    if spread >= LOG_SPREAD_BITS && !values(series).any(Signed::is_negative) {
        Scale::Log
    } else {
        Scale::Linear
    }
}

/// ` (side 3)`: what the plotted boards share.
fn context(of: &Plotted, groups: &[RowSeries]) -> String {
    let cases = groups.iter().flat_map(|group| &group.rows).map(|(_, row)| &row.case);
    if of.x == Variable::Board { String::new() } else { shared_settings(cases) }
}

/// The end of the caption's first sentence, and whatever a reader needs to read the chart rightly.
fn remarks(curves: &Curves, of: &Plotted) -> String {
    let is_log = curves.scale == Scale::Log;
    let mut text = String::from(if is_log { ", on a log scale." } else { "." });
    let limits: Vec<&BigRational> =
        curves.series.iter().filter_map(|series| series.limit.as_ref()).collect();
    match limits[..] {
        [] => {}
        [limit] => text += &format!(" The dashed line is the limit, {}.", fraction(limit)),
        _ => text += " Dashed lines are the limits.",
    }
    if is_log && curves.y_range.is_none() && values(&curves.series).any(Zero::is_zero) {
        text += " Zeros stand below the break in the axis.";
    }
    if is_log && values(&curves.series).any(Signed::is_negative) {
        text += " Negative values have no place on it, and are left out.";
    }
    if values(&curves.series).next().is_none() {
        text += " It is undefined on all of these boards.";
    }
    if !values(&curves.series).all(|value| is_within(value, curves.y_range.as_ref())) {
        text += " Values beyond the ends of the axis are not shown.";
    }
    if let Some(sample) = &of.sample {
        text += &format!(" Only {} of the series are drawn.", sample.len());
    }
    text
}
