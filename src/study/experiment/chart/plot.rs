//! Charts of the sweep's results: which boards they take, and how those fall into series.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::Signed;

use super::{ChartKind, Content};
use crate::base::diagnostic::{Error, Result, choose, listed};
use crate::base::exact::{grouped, parse_number};
use crate::maths::board::MAX_SIDE;
use crate::maths::metric::{self, Kind, Metric};
use crate::study::experiment::node::Fields;
use crate::study::experiment::yaml::Node;
use crate::study::experiment::{Column, Filter, Plan};
use crate::study::sweep::{Case, Setting, Variable};

const MAX_SERIES: usize = 40;
/// Places along an axis that each get a bar, a column or a name.
pub const MAX_SLOTS: usize = 200;
const MAX_OUTCOME_SLOTS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    Log,
}

impl Scale {
    pub const NAMES: [(&'static str, Self); 2] = [("linear", Self::Linear), ("log", Self::Log)];
}

/// The boards of a chart, laid along one variable.
#[derive(Clone, Debug)]
pub struct Plotted {
    pub x: Variable,
    pub x_range: Option<[u64; 2]>,
    /// Each combination of these is a series.
    pub series_by: Vec<Variable>,
    pub filter: Filter,
    /// Where there are too many series to show, those that are.
    pub sample: Option<BTreeSet<Vec<Setting>>>,
}

/// The places along the axis and the series that a chart would have.
pub struct Extent {
    pub slots: BTreeSet<Setting>,
    pub series: BTreeSet<Vec<Setting>>,
    pub highest_dimension: u64,
}

impl Plotted {
    /// Lays the boards along `x`, with a series for each combination of whatever else varies.
    pub fn along(x: Variable, filter: Filter, plan: &Plan) -> Self {
        let length_is_tied = !plan.varied.contains(&Variable::Length) || filter.ties_length();
        let follows_x = |variable: Variable| match variable {
            Variable::Side => {
                x == Variable::Length
                    && !plan.varied.contains(&x)
                    && plan.sweep.length_follows_side()
            }
            Variable::Length => length_is_tied,
            _ => false,
        };
        let series_by = plan
            .varied
            .iter()
            .copied()
            .filter(|&variable| variable != x && !follows_x(variable))
            .collect();
        Self { x, x_range: None, series_by, filter, sample: None }
    }

    /// A board's place along the axis and its series, if the chart shows it.
    pub fn locate(&self, case: &Case) -> Option<(Setting, Vec<Setting>)> {
        let slot = self.x.of(case).filter(|_| self.filter.keeps(case))?;
        if let (Setting::Number(number), Some([low, high])) = (&slot, self.x_range) {
            (low..=high).contains(number).then_some(())?;
        }
        let series: Vec<Setting> =
            self.series_by.iter().filter_map(|variable| variable.of(case)).collect();
        self.sample.as_ref().is_none_or(|sample| sample.contains(&series)).then_some((slot, series))
    }

    pub fn extent(&self, plan: &Plan) -> Result<Extent> {
        let mut extent =
            Extent { slots: BTreeSet::new(), series: BTreeSet::new(), highest_dimension: 0 };
        plan.sweep.each(|case| {
            if let Some((slot, series)) = self.locate(&case) {
                extent.slots.insert(slot);
                extent.series.insert(series);
                extent.highest_dimension = extent.highest_dimension.max(case.board.dimension());
            }
            Ok(())
        })?;
        Ok(extent)
    }

    fn read(fields: &Fields, plan: &Plan) -> Result<(Self, Extent)> {
        let x = fields
            .parse("x", |name| choose("parameter", name, Variable::NAMES))?
            .unwrap_or_else(|| main_variable(plan));
        if let Some(node) = fields.get("x") {
            let help = format!("try `x: {}`", main_variable(plan).name());
            let missing = |case: Case| {
                Error::new(format!("{} has no `{}` to plot along", case.board, x.name()))
                    .help(&help)
            };
            node.check(plan.sweep.each(|case| x.of(&case).map(drop).ok_or_else(|| missing(case))))?;
        }
        let x_range = fields.read("x_range", |node| {
            let whole = ends(node)?
                .map(|end| end.is_integer().then(|| u64::try_from(end.numer()).ok()).flatten());
            match whole {
                [Some(low), Some(high)] if x.is_number() && high <= MAX_SIDE => Ok([low, high]),
                _ => Err(node.error(
                    format!("`{}` does not take this range", x.name()),
                    "use whole numbers up to 10¹⁸, along side, dimension or length",
                )),
            }
        })?;
        let plotted = Self { x_range, ..Self::along(x, Filter::read(fields)?, plan) };
        let extent = plotted.extent(plan)?;
        if extent.slots.is_empty() {
            let blamed = fields.get("where").or(fields.get("x_range")).unwrap_or(fields.node);
            return Err(blamed.error(
                "this leaves no board to plot",
                "choose values that the experiment sweeps",
            ));
        }
        Ok((plotted, extent))
    }
}

/// The variable that reads best along the horizontal axis.
pub fn main_variable(plan: &Plan) -> Variable {
    let preferred = [
        Variable::Dimension,
        Variable::Length,
        Variable::Side,
        Variable::Board,
        Variable::Wrap,
        Variable::Rule,
    ];
    let fixed = if plan.sweep.is_listed() { Variable::Board } else { Variable::Dimension };
    preferred.into_iter().find(|variable| plan.varied.contains(variable)).unwrap_or(fixed)
}

/// The kind of a chart that names none.
pub fn kind_for(fields: &Fields, plan: &Plan) -> Result<ChartKind> {
    let y = columns(fields.require("y", "[lines, cells]")?, plan)?;
    Ok(match plan.columns[y[0]].kind() {
        Kind::ByDelta => shares_kind(&Plotted::read(fields, plan)?.1),
        Kind::Outcome => ChartKind::Outcomes,
        _ => ChartKind::Line,
    })
}

/// Past eight parts, a stack's colours are hard to tell apart.
pub fn shares_kind(extent: &Extent) -> ChartKind {
    if extent.highest_dimension <= 8 { ChartKind::Bars } else { ChartKind::Heatmap }
}

pub fn line(fields: &Fields, plan: &Plan) -> Result<Content> {
    let y_node = fields.require("y", "[lines, cells]")?;
    let y = columns(y_node, plan)?;
    if let Some(column) =
        y.iter().map(|&y| &plan.columns[y]).find(|column| !column.kind().is_number())
    {
        let message =
            format!("`{}` is not one number, so a line chart cannot show it", column.name());
        return Err(y_node.error(message, "`by_delta` takes `kind: bars` or `kind: heatmap`, and `lines_through` takes `kind: lines-through` with a `board`"));
    }
    let (of, extent) = Plotted::read(fields, plan)?;
    at_most(fields, extent.series.len() * y.len(), MAX_SERIES, "series")?;
    if !of.x.is_number() {
        at_most(fields, extent.slots.len(), MAX_SLOTS, "places along its axis")?;
    }
    let scale = fields.parse("scale", |name| choose("scale", name, Scale::NAMES))?;
    let y_range = fields.read("y_range", |node| match ends(node)? {
        [low, _] if scale == Some(Scale::Log) && !low.is_positive() => {
            Err(node.error("a log scale cannot reach zero", "start the range at a positive number"))
        }
        ends => Ok(ends),
    })?;
    Ok(Content::Line { of, y, scale, y_range })
}

pub fn shares(fields: &Fields, plan: &Plan) -> Result<Plotted> {
    needs(&metric::BY_DELTA, fields, plan)?;
    let (of, extent) = Plotted::read(fields, plan)?;
    only_one(&of, &extent, fields)?;
    at_most(fields, extent.slots.len(), MAX_SLOTS, "places along its axis")?;
    at_most(fields, extent.highest_dimension as usize, MAX_SLOTS, "values of Δ")?;
    Ok(of)
}

pub fn outcomes(fields: &Fields, plan: &Plan) -> Result<Content> {
    needs(&metric::OUTCOME, fields, plan)?;
    let filter = Filter::read(fields)?;
    fields.node.check(check_outcome_map(&filter, plan))?;
    Ok(Content::Outcomes(filter))
}

/// A map has one cube for each side and dimension.
pub fn check_outcome_map(filter: &Filter, plan: &Plan) -> Result<()> {
    let (mut places, mut sides, mut dimensions) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    plan.sweep.each(|case| {
        let (true, Some(side)) = (filter.keeps(&case), case.board.side()) else { return Ok(()) };
        sides.insert(side);
        dimensions.insert(case.board.dimension());
        if sides.len().max(dimensions.len()) > MAX_OUTCOME_SLOTS {
            return Err(Error::new(format!(
                "a map of outcomes has a limit of {MAX_OUTCOME_SLOTS} sides and as many dimensions"
            ))
            .help("keep fewer with `where`"));
        }
        match places.insert((side, case.board.dimension())) {
            true => Ok(()),
            false => Err(Error::new(format!(
                "two boards would share the place of {} on the map",
                case.board.shape()
            ))
            .help("keep one, as with `where: {length: side}`")),
        }
    })?;
    match places.is_empty() {
        true => Err(Error::new("a map of outcomes needs cubes, and has none")
            .help("sweep `side` and `dimension`")),
        false => Ok(()),
    }
}

/// The chart shows this metric alone, so it must be computed, and `y` may name no other.
fn needs(metric: &'static Metric, fields: &Fields, plan: &Plan) -> Result<()> {
    let position = plan.position(metric).ok_or_else(|| not_computed(&Column::Metric(metric), plan));
    let position = fields.get("y").or(fields.get("kind")).unwrap_or(fields.node).check(position)?;
    match fields.get("y") {
        Some(y) if columns(y, plan)? != [position] => Err(y.error(
            format!("this kind of chart shows `{}` alone", metric.name),
            "use `kind: line` for other metrics",
        )),
        _ => Ok(()),
    }
}

fn only_one(of: &Plotted, extent: &Extent, fields: &Fields) -> Result<()> {
    if extent.series.len() == 1 {
        return Ok(());
    }
    let others = listed(of.series_by.iter().map(|variable| variable.name()));
    Err(fields.node.error(
        format!(
            "this chart has one board at each {}, but the sweep also varies the {others}",
            of.x.name()
        ),
        "choose one, as with `where: {side: 3}`",
    ))
}

fn at_most(fields: &Fields, count: usize, limit: usize, what: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let message =
        format!("this chart would have {} {what}, and the limit is {limit}", grouped(count));
    Err(fields.node.error(message, "keep fewer boards, as with `where: {side: 2..5}`"))
}

fn columns(node: &Node, plan: &Plan) -> Result<Vec<usize>> {
    let position = |name: &str| {
        let column = Column::named(name, &plan.columns)?;
        plan.columns
            .iter()
            .position(|other| *other == column)
            .ok_or_else(|| not_computed(&column, plan))
    };
    Some(node.names(position)?)
        .filter(|y| !y.is_empty())
        .ok_or_else(|| node.error("this list is empty", "name a metric"))
}

fn not_computed(column: &Column, plan: &Plan) -> Error {
    let error = Error::new(format!("`{}` is charted but not computed", column.name()));
    match plan.omits_by_delta && column.is(&metric::BY_DELTA) {
        true => error.help("it is too large for the default metrics here: list it in `metrics`"),
        false => error.help("add it to `metrics`"),
    }
}

/// `[0, 10]` or `0..10`.
fn ends(node: &Node) -> Result<[BigRational; 2]> {
    let texts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
    let pair = match texts[..] {
        [low, high] => Some((low, high)),
        [both] => ["..=", "..", " to ", ",", "–", "-"]
            .into_iter()
            .find_map(|through| both.split_once(through)),
        _ => None,
    };
    let number = |text: &str| parse_number(&text.replace('_', ""));
    match pair.and_then(|(low, high)| number(low).zip(number(high))) {
        Some((low, high)) if low < high => Ok([low, high]),
        Some(_) => {
            Err(node.error("this range is empty or runs backwards", "put the lesser end first"))
        }
        None => {
            Err(node
                .error("cannot read this as the ends of an axis", "write `[0, 100]` or `1..1e20`"))
        }
    }
}
