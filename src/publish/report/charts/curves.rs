//! Line charts of the sweep: their data, and the caption that each gets by default.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::axes::{self, suitable_scale, x_label};
use super::captions::context;
use super::series::{Datum, RowSeries, split};
use crate::base::diagnostic::{Result, listed};
use crate::base::exact::{compare, fraction, whole};
use crate::maths::count::Family;
use crate::maths::formula::{Budget, divide};
use crate::maths::metric::{self, Kind};
use crate::publish::page::plot::Amount;
use crate::publish::page::plot::{self, Plot, Series};
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::chart::{Curves, MAX_SERIES, MAX_SLOTS, Plotted, Scale, at_most};
use crate::study::plan::{Column, Plan, Quantity};
use crate::study::sweep::{Setting, Variable};

/// A longer series is drawn by the highest and lowest points of this many stretches, which no
/// figure has the pixels to tell from the whole.
const STRETCHES: usize = 5000;

type Point = (u64, Option<Amount>);

pub fn plot(chart: &Curves, plan: &Plan, results: &Results) -> Result<(Plot, String)> {
    let Curves { of, y, y_range, .. } = chart;
    let groups = split(of, y, plan, results)?;
    if groups.is_empty() {
        return Ok(axes::empty(&of.filter, plan));
    }
    at_most(groups.len() * y.len(), MAX_SERIES, "series")?;
    let places = || groups.iter().flat_map(|group| &group.rows).map(|(slot, _)| slot);
    let named = places().any(|slot| slot.number().is_none()).then(|| axes::distinct(places()));
    at_most(named.as_ref().map_or(0, Vec::len), MAX_SLOTS, "places along its axis")?;
    let x = |slot: &Setting| match &named {
        Some(slots) => slots.partition_point(|other| other < slot) as u64,
        None => slot.number().unwrap_or(0),
    };
    let number = |datum: &Datum, quantity| match datum.amount(quantity, plan)? {
        part if chart.as_shares => {
            let total = datum.total(quantity, plan)?;
            divide(&(part.value * whole(100)), total, &Budget::new(u64::MAX)).ok().map(Amount::from)
        }
        amount => Some(amount),
    };
    let one = |quantity, group: &RowSeries| Series {
        label: match (y.len(), groups.len()) {
            (_, 1) => label(quantity, chart, plan),
            (1, _) => group.label.clone(),
            _ => format!("{}, {}", plan.label(quantity), group.label),
        },
        points: (group.rows.chunks(group.rows.len().div_ceil(STRETCHES)))
            .flat_map(|rows| {
                extremes(
                    rows.iter().map(|(slot, datum)| (x(slot), number(datum, quantity))).collect(),
                )
            })
            .collect(),
        limit: plan
            .column(quantity)
            .ok()
            .and_then(|column| limit(column, &of.x, group))
            .filter(|limit| is_within(limit, y_range.as_ref())),
    };
    let series: Vec<Series> = y
        .iter()
        .flat_map(|quantity| groups.iter().map(move |group| one(quantity, group)))
        .collect();

    let labels: Vec<String> = y.iter().map(|quantity| label(quantity, chart, plan)).collect();
    let y_label = match &labels[..] {
        [only] if chart.as_shares => format!("{only}, %"),
        [only] => only.clone(),
        _ if y.iter().all(|quantity| plan.kind(quantity) == Kind::Count) => "count".to_owned(),
        _ => "value".to_owned(),
    };
    let is_linear = of.x.is_key()
        || chart.as_shares
        || y_range.as_ref().is_some_and(|[low, _]| !low.is_positive());
    let scale = chart
        .scale
        .unwrap_or_else(|| if is_linear { Scale::Linear } else { suitable_scale(values(&series)) });
    let curves = plot::Curves {
        x_name: of.x.label().to_owned(),
        x_label: x_label(&of.x),
        y_label,
        x_names: named.as_ref().map(|slots| axes::names(slots, plan)),
        x_range: of.x_range.filter(|_| named.is_none()),
        has_columns: of.x.is_key() && series.len() == 1 && scale == Scale::Linear,
        scale,
        y_range: y_range.clone(),
        series,
    };
    let mut caption = format!(
        "{} by {}{}",
        capitalised(&listed(&labels)),
        of.x.label(),
        context(of, &groups, plan)
    );
    caption += &remarks(&curves, of);
    if let Some(Variable::Key(breakdown)) = of.key() {
        caption += &format!(" {}", breakdown.meaning);
    }
    Ok((Plot::Lines(curves), caption))
}

fn label(quantity: &Quantity, chart: &Curves, plan: &Plan) -> String {
    let first = chart.of.filter.first.as_ref().or(plan.filter.first.as_ref());
    match (plan.kind(quantity).breakdown(), quantity) {
        (Some(breakdown), _) if chart.as_shares => format!("share of the {}", breakdown.counted),
        (Some(breakdown), _) => breakdown.counted.to_owned(),
        (_, Quantity::Variable(variable)) if first == Some(variable) => {
            format!("first {}", variable.label())
        }
        _ => plan.label(quantity),
    }
}

/// The lowest and highest of some points, in their order; or a gap, if none has a value.
fn extremes(mut points: Vec<Point>) -> Vec<Point> {
    if points.len() > 2 {
        let defined = || points.iter().filter_map(|(x, y)| Some((*x, &y.as_ref()?.value)));
        let ends = [
            defined().min_by(|a, b| compare(a.1, b.1)),
            defined().max_by(|a, b| compare(a.1, b.1)),
        ];
        let ends = ends.map(|end| end.map_or(points[0].0, |(x, _)| x));
        points.retain(|(x, _)| ends.contains(x));
    }
    points
}

/// What growth approaches as the dimension rises, where the whole series has one closed form.
fn limit(column: &Column, x: &Variable, group: &RowSeries) -> Option<BigRational> {
    let family = group.family().filter(|_| *x == Variable::Dimension)?;
    let Family { choices, side, .. } = family;
    if column.is(&metric::GROWTH) {
        return Some(whole(choices));
    }
    column.is(&metric::LINES_PER_CELL_GROWTH).then(|| whole(choices) / whole(side))
}

fn is_within(value: &BigRational, ends: Option<&[BigRational; 2]>) -> bool {
    ends.is_none_or(|[low, high]| compare(value, low).is_ge() && compare(value, high).is_le())
}

fn values(series: &[Series]) -> impl Iterator<Item = &BigRational> + Clone {
    series
        .iter()
        .flat_map(|series| &series.points)
        .filter_map(|point| Some(&point.1.as_ref()?.value))
}

/// The end of the caption's first sentence, and whatever a reader needs to read the chart rightly.
fn remarks(curves: &plot::Curves, of: &Plotted) -> String {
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

    for (index, under) in curves.series.iter().enumerate().filter(|_| curves.x_names.is_none()) {
        if let Some(over) = curves.series[index + 1..].iter().rfind(|over| hides(over, under)) {
            text += &format!(
                " The series “{}” is equal to “{}”, and lies under it.",
                under.label, over.label
            );
        }
    }
    if let Some(sample) = &of.sample {
        text += &format!(" Only {} of the series are drawn.", sample.len());
    }
    text
}

/// Whether every point of `under` is one of `over`.
fn hides(over: &Series, under: &Series) -> bool {
    let at = |x: u64| {
        over.points[over.points.binary_search_by_key(&x, |point| point.0).ok()?].1.as_ref()
    };
    let mut points =
        under.points.iter().filter_map(|(x, y)| Some((*x, &y.as_ref()?.value))).peekable();
    points.peek().is_some()
        && points.all(|(x, y)| at(x).is_some_and(|other| compare(&other.value, y).is_eq()))
}
