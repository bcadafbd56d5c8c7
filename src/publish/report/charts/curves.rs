//! Charts of marks: their series, and the caption that each gets by default.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{One, Signed};

use super::axes::{self, share_label, suitable_scale, x_label};
use super::captions::context;
use super::remarks::{self, hides, is_within, points, values};
use super::series::{Datum, RowSeries, split};
use crate::base::diagnostic::{Error, Result, listed};
use crate::base::exact::{compare, whole};
use crate::maths::board::Shape;
use crate::maths::count::Family;
use crate::maths::formula::{Budget, divide};
use crate::maths::metric::{self, Kind};
use crate::publish::page::plot::{self, Across, Amount, DataPoint, Plot, Series};
use crate::publish::page::text::capitalised;
use crate::study::between::{Curve, Sample};
use crate::study::engine::Results;
use crate::study::plan::chart::{Curves, MAX_SERIES, MAX_SLOTS, Scale, at_most};
use crate::study::plan::label::Label;
use crate::study::plan::look::{Colour, Coordinate, Look, Mark, Note, noted};
use crate::study::plan::{Column, Definition, Plan, Quantity};
use crate::study::sweep::{Setting, Variable};

/// A longer series is drawn by the highest and lowest points of this many stretches, which no
/// figure has the pixels to tell from the whole.
const STRETCHES: usize = 5000;
/// The kinds of dash and of marker.
const MOST_VARIANTS: usize = 5;
const MOST_COLOURS: usize = Colour::NAMES.len();

pub fn plot(chart: &Curves, plan: &Plan, results: &Results) -> Result<(Plot, String)> {
    let Curves { of, x, y, .. } = chart;
    let groups = split(of, &chart.quantities(), plan, results)?;
    if groups.is_empty() {
        return Ok(axes::empty(&of.filter, plan));
    }
    at_most(groups.len() * y.len(), MAX_SERIES, "series")?;
    let places = || groups.iter().flat_map(|group| &group.rows).map(|(slot, _)| slot);
    let named = (x.is_none() && places().any(|slot| slot.number().is_none()))
        .then(|| axes::distinct(places()));
    at_most(named.as_ref().map_or(0, Vec::len), MAX_SLOTS, "places along its axis")?;
    let maker = Maker { chart, plan, groups: &groups, named };
    let mut series = Vec::from_iter((0..y.len()).flat_map(|entry| maker.series(entry)));

    let reaches_zero = |range: &Option<[BigRational; 2]>,
                        place: fn(&Note) -> &Option<Coordinate>| {
        range
            .iter()
            .map(|[low, _]| low)
            .chain(noted(&chart.notes, place))
            .any(|value| !value.is_positive())
    };
    let has_bars = series.iter().any(|series| series.mark == Mark::Bars);
    let is_linear =
        of.x.is_key() || chart.as_shares || has_bars || reaches_zero(&chart.y_range, |it| &it.y);
    let scale = chart
        .scale
        .unwrap_or_else(|| if is_linear { Scale::Linear } else { suitable_scale(values(&series)) });
    let across = match (&maker.named, x, chart.x_scale) {
        (Some(slots), ..) => Across::Names(axes::names(slots, plan)),
        (None, None, None | Some(Scale::Linear)) => Across::Steps,
        (None, _, Some(scale)) => Across::Numbers(scale),
        _ if reaches_zero(&chart.x_range, |it| &it.x) => Across::Numbers(Scale::Linear),
        _ => Across::Numbers(suitable_scale(points(&series).map(|point| &point.x.value))),
    };
    // The parts of one whole stand as columns.
    if let ([only], [(_, Look { mark: None, dash: None, .. })], None) = (&mut series[..], &y[..], x)
    {
        only.mark = if of.x.is_key() && scale == Scale::Linear { Mark::Bars } else { only.mark };
    }
    let series = maker.with_samples(series, &across, scale);
    let notes = chart.notes.iter().map(|note| placed(note, &across)).collect::<Result<_>>()?;
    let curves = plot::Curves {
        x_name: x.as_ref().map_or_else(|| of.x.label().to_owned(), |x| plan.label(x)),
        x_label: x
            .as_ref()
            .map_or_else(|| x_label(&of.x).into(), |x| maker.typeset(x, plan.label(x))),
        y_label: maker.y_label(),
        x_range: chart.x_range.clone().filter(|_| maker.named.is_none()),
        y_range: chart.y_range.clone(),
        is_styled: y.iter().any(|(_, look)| *look != Look::default()),
        across,
        scale,
        series,
        notes,
    };
    let (laid_over, data): (Vec<_>, Vec<_>) =
        y.iter().partition(|(_, look)| maker.is_laid_over(look));
    let shown = capitalised(&listed(data.iter().map(|(quantity, _)| maker.words(quantity))));
    let (link, context) = (if x.is_some() { "against" } else { "by" }, context(of, &groups, plan));
    let mut caption =
        format!("{shown} {link} {}{context}{}", curves.x_name, remarks::of(&curves, of));
    if !laid_over.is_empty() {
        let subject = if laid_over.len() == 1 { "curve is" } else { "curves are" };
        caption += &format!(
            " The {subject} {}.",
            listed(laid_over.iter().map(|(quantity, _)| maker.words(quantity)))
        );
    }
    if let Some(Variable::Key(breakdown)) = of.key() {
        caption += &format!(" {}", breakdown.meaning);
    }
    Ok((Plot::Curves(Box::new(curves)), caption))
}

/// The note, with a number for a place that it gives by name.
fn placed(note: &Note, across: &Across) -> Result<Note> {
    let mut note = note.clone();
    if let (Some(x), Across::Names(names)) = (&mut note.x, across) {
        let as_shape = x.written.parse::<Shape>().ok().map(|shape| shape.to_string());
        let place =
            names.iter().position(|name| *name == x.written || Some(name) == as_shape.as_ref());
        let unknown = || {
            Error::unknown("place", &x.written, &Vec::from_iter(names.iter().map(String::as_str)))
        };
        x.value = Some(whole(place.ok_or_else(unknown)?));
    }
    Ok(note)
}

struct Maker<'a> {
    chart: &'a Curves,
    plan: &'a Plan,
    groups: &'a [RowSeries<'a>],
    /// The places along the axis, if they are not numbers.
    named: Option<Vec<Setting>>,
}

impl Maker<'_> {
    /// One for each group of boards.
    fn series(&self, entry: usize) -> Vec<Series> {
        let (Self { chart, plan, groups, .. }, (quantity, look)) = (self, &self.chart.y[entry]);
        let is_one_of_several = chart.y.len() > 1 && (groups.len() > 1 || self.has_twin(quantity));
        let words = if is_one_of_several { plan.label(quantity) } else { self.words(quantity) };
        let is_joined = chart.of.x.is_number() || look.dash.is_some();
        let one = |(number, group): (usize, &RowSeries)| {
            let with_group = |label: Label| match groups.len() {
                1 => label,
                _ if chart.y.len() == 1 && look.label.is_none() => (&group.label).into(),
                _ => label.and(", ").and(&group.label),
            };
            let (name, label) = match &look.label {
                Some(given) if given.0.is_empty() => {
                    (with_group((&words).into()), Label::default())
                }
                Some(given) => (with_group(given.clone()), with_group(given.clone())),
                None => {
                    (with_group((&words).into()), with_group(self.typeset(quantity, words.clone())))
                }
            };
            let (points, (family, variant)) =
                (self.points(quantity, group), self.family(entry, number));
            let is_share = |y: &Amount| {
                y.approximately.is_none()
                    && !y.value.is_negative()
                    && y.value.numer() <= y.value.denom()
            };
            let mut ys = points.iter().filter_map(|point| point.y.as_ref());
            let may_be_shares = plan
                .column(quantity)
                .is_ok_and(|it| it.is_own() || it.kind_of_parts() == Kind::Ratio);
            let are_shares =
                may_be_shares && ys.clone().all(is_share) && !ys.all(|y| y.value.is_integer());
            let limit =
                plan.column(quantity).ok().and_then(|column| limit(column, &chart.of.x, group));
            Series {
                name: name.to_string(),
                label,
                has_own_label: look.label.is_some(),
                mark: look.mark.unwrap_or(if is_joined { Mark::Line } else { Mark::Points }),
                colour: look.colour,
                dash: look.dash,
                source: (entry, number),
                family,
                variant,
                points,
                samples: Vec::new(),
                limit: limit.filter(|limit| is_within(limit, chart.y_range.as_ref())),
                whole: if chart.as_shares { Some(100) } else { are_shares.then_some(1) },
            }
        };
        let mut all = Vec::from_iter(groups.iter().enumerate().map(one));
        // A formula that is the same for every group is drawn once.
        let is_first = |other: &Series| hides(other, &all[0]) && hides(&all[0], other);
        if look.mark == Some(Mark::Curve) && all.len() > 1 && all.iter().all(is_first) {
            let label = look.label.clone().unwrap_or_else(|| self.typeset(quantity, words.clone()));
            let colour = look.colour.or(Some(Colour::BLACK));
            all = vec![Series { name: words, label, colour, ..all.swap_remove(0) }];
        }
        all
    }

    /// Where two things vary, one has the colour, and the other the dash and the marker.
    fn family(&self, entry: usize, group: usize) -> (usize, Option<usize>) {
        let (entries, groups) = (self.chart.y.len(), self.groups);
        let rank = |variable: usize| {
            let all = BTreeSet::from_iter(groups.iter().map(|it| it.settings.get(variable)));
            (all.range(..groups[group].settings.get(variable)).count(), all.len())
        };
        let mut both = match (entries, groups[group].settings.len()) {
            (1, 2) => [rank(0), rank(1)],
            _ => [(group, groups.len()), (entry, entries)],
        };
        if both[1].1 > MOST_VARIANTS
            || both[0].1 > MOST_COLOURS
            || self.chart.y[entry].1.colour.is_some()
        {
            both.reverse();
        }
        match both {
            [(family, 2..=MOST_COLOURS), (variant, 2..=MOST_VARIANTS)] => (family, Some(variant)),
            _ => (entry * groups.len() + group, None),
        }
    }

    fn points(&self, quantity: &Quantity, group: &RowSeries) -> Vec<DataPoint> {
        let Self { chart, plan, .. } = self;
        let point = |(slot, datum): &(Setting, Datum)| {
            let x = match (&chart.x, &self.named) {
                (Some(x), _) => datum.amount(x, plan)?,
                (None, Some(slots)) => whole(slots.partition_point(|other| other < slot)).into(),
                (None, None) => whole(slot.number()?).into(),
            };
            let share = |part: Amount| {
                divide(
                    &(part.value * whole(100)),
                    datum.total(quantity, plan)?,
                    &Budget::new(u64::MAX),
                )
                .ok()
            };
            let y = datum.amount(quantity, plan);
            let y = if chart.as_shares { y.and_then(share).map(Amount::from) } else { y };
            Some(DataPoint { x, y, board: chart.x.is_some().then(|| chart.of.x.describe(slot)) })
        };
        let stretches = group.rows.chunks(group.rows.len().div_ceil(STRETCHES));
        let mut points = Vec::from_iter(
            stretches.flat_map(|rows| extremes(rows.iter().filter_map(point).collect())),
        );
        if !chart.of.x.is_number() {
            points.sort_by(|a, b| compare(&a.x.value, &b.x.value));
        }
        points
    }

    /// Works out each curve between its boards, or across the whole of a range that is given.
    fn with_samples(&self, mut all: Vec<Series>, across: &Across, up: Scale) -> Vec<Series> {
        let Self { chart, plan, groups, .. } = self;
        let scale = if let Across::Numbers(scale) = across { *scale } else { Scale::Linear };
        let x = chart.x.as_ref().map_or(Err(&chart.of.x), |x| plan.column(x));
        for series in all.iter_mut().filter(|it| it.mark == Mark::Curve && !chart.as_shares) {
            let (entry, group) = series.source;
            let cases = Vec::from_iter(groups[group].rows.iter().map(|(_, datum)| &datum.row.case));
            let on_axis = series
                .points
                .iter()
                .filter(|it| scale == Scale::Linear || it.x.value.is_positive());
            let xs = on_axis.clone().map(|it| &it.x.value);
            let own_ends =
                xs.clone().min().zip(xs.max()).map(|(low, high)| [low.clone(), high.clone()]);
            let curve =
                plan.column(&chart.y[entry].0).ok().and_then(|column| Curve::of(column, x, &cases));
            if let Some((curve, ends)) = curve.zip(chart.x_range.clone().or(own_ends)) {
                let at_board = |it: &DataPoint| Sample {
                    x: it.x.value.clone(),
                    y: it.y.clone().map(|y| y.value),
                    is_detail: false,
                };
                series.samples = curve.samples(ends, on_axis.map(at_board), [scale, up]);
            }
            // One board gives no line to draw.
            if series.samples.len() < 2 && series.points.len() == 1 {
                series.mark = Mark::Points;
            }
        }
        all
    }

    /// What a quantity is called, as plain text.
    fn words(&self, quantity: &Quantity) -> String {
        let Self { chart, plan, .. } = self;
        let first = chart.of.filter.first.as_ref().or(plan.filter.first.as_ref());
        match (plan.kind(quantity).breakdown(), quantity) {
            (Some(breakdown), _) if chart.as_shares => {
                share_label(breakdown, plan.column(quantity).is_ok_and(Column::is_own))
            }
            (Some(breakdown), _) => {
                self.share_of(quantity).unwrap_or_else(|| breakdown.counted.to_owned())
            }
            (_, Quantity::Variable(variable)) if first == Some(variable) => {
                format!("first {}", variable.label())
            }
            _ => plan.label(quantity),
        }
    }

    /// `share of the lines`, for a formula with no name that scales one breakdown so that it adds up to 1.
    fn share_of(&self, quantity: &Quantity) -> Option<String> {
        let Ok(Column::Own(own)) = self.plan.column(quantity) else { return None };
        let Definition::Formula(formula, inputs) = &own.definition else { return None };
        let mut breakdowns = inputs
            .iter()
            .filter(|it| formula.uses(it.name()))
            .filter_map(|it| it.kind().breakdown());
        let (only, total) =
            (breakdowns.next()?, self.groups[0].rows[0].1.total(quantity, self.plan)?);
        let is_proportional = formula.is_entry_over_variable() && breakdowns.next().is_none();
        (own.name == formula.plain() && is_proportional && total.is_one())
            .then(|| share_label(only, false))
    }

    /// Whether another quantity of the chart goes by the same words.
    fn has_twin(&self, quantity: &Quantity) -> bool {
        self.chart
            .y
            .iter()
            .any(|(other, _)| other != quantity && self.words(other) == self.words(quantity))
    }

    /// The words; or if they are a formula that a label can set on one level, that formula.
    fn typeset(&self, quantity: &Quantity, words: String) -> Label {
        match self.plan.column(quantity) {
            Ok(Column::Own(own))
                if let Definition::Formula(formula, _) = &own.definition
                    && formula.pretty() == words
                    && let Ok(label) = Label::parse(&formula.latex())
                    && !formula.latex().contains(r"\frac") =>
            {
                label
            }
            _ => words.into(),
        }
    }

    /// A curve among other marks is laid over the data, and so names neither the axis nor the chart.
    fn is_laid_over(&self, look: &Look) -> bool {
        look.mark == Some(Mark::Curve)
            && self.chart.y.iter().any(|(_, other)| other.mark != look.mark)
    }

    fn y_label(&self) -> Label {
        let Self { chart, plan, .. } = self;
        let data = Vec::from_iter(
            chart.y.iter().filter(|(_, look)| !self.is_laid_over(look)).map(|(y, _)| y),
        );
        match data[..] {
            [only] if chart.as_shares => format!("{}, %", self.words(only)).into(),
            [only] => self.typeset(only, self.words(only)),
            _ if chart.as_shares => "share, %".into(),
            _ if chart.y.iter().all(|(y, _)| plan.kind(y) == Kind::Count) => "count".into(),
            _ => "value".into(),
        }
    }
}

/// The lowest and highest of some points, in their order; or a gap, if none has a value.
fn extremes(points: Vec<DataPoint>) -> Vec<DataPoint> {
    if points.len() <= 2 {
        return points;
    }
    let defined =
        || points.iter().enumerate().filter_map(|(place, it)| Some((place, &it.y.as_ref()?.value)));
    let ends =
        [defined().min_by(|a, b| compare(a.1, b.1)), defined().max_by(|a, b| compare(a.1, b.1))];
    BTreeSet::from(ends.map(|end| end.map_or(0, |(place, _)| place)))
        .into_iter()
        .map(|place| points[place].clone())
        .collect()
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
