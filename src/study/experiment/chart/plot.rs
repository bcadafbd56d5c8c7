//! Reads charts of the sweep's results.

use std::collections::BTreeSet;

use num_rational::BigRational;

use crate::base::diagnostic::{Error, Result, choose, listed};
use crate::base::exact::parse_number;
use crate::maths::board::MAX_SIDE;
use crate::maths::metric::{self, Breakdown, Kind};
use crate::study::experiment::keys::kind::ChartKind;
use crate::study::experiment::yaml::Node;
use crate::study::experiment::yaml::node::Fields;
use crate::study::experiment::{filter, quantity};
use crate::study::plan::chart::{Content, Extent, MAX_SLOTS, Plotted, Scale, at_most};
use crate::study::plan::{Column, Filter, Plan, Quantity};
use crate::study::select;
use crate::study::sweep::Variable;
use crate::study::vocabulary::Vocabulary;

/// Past this many parts, a stack's colours are hard to tell apart.
pub const MOST_STACKED: u64 = 8;
const MAX_OUTCOME_SLOTS: usize = 40;

/// The kind of a chart that names none.
pub fn kind_for(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<ChartKind> {
    if fields.get("value").is_some() {
        return Ok(ChartKind::Heatmap);
    }
    if key_along_x(fields, names).is_some() || has_marks(fields, names) {
        return Ok(ChartKind::Line);
    }
    let y = quantity::list(fields.require("y", "[lines, cells]")?, plan, names)?;
    Ok(match plan.kind(&y[0]) {
        _ if is_own(&y[0], plan) => ChartKind::Line,
        Kind::Breakdown(_)
            if plotted(fields, None, plan, names)?.1.highest_dimension <= MOST_STACKED =>
        {
            ChartKind::Bars
        }
        Kind::Breakdown(_) => ChartKind::Heatmap,
        Kind::Outcome => ChartKind::Outcomes,
        _ => ChartKind::Line,
    })
}

/// Whether it asks for anything that only a chart of marks has.
fn has_marks(fields: &Fields, names: Vocabulary) -> bool {
    fields.get("y").is_some_and(|y| y.items().iter().any(Node::is_map))
        || ["notes", "x_scale"].iter().any(|key| fields.get(key).is_some())
        || fields.parse("x", |name| names.variable(name)).is_err()
}

/// The parts of a user's own breakdown need not add up to anything.
fn is_own(quantity: &Quantity, plan: &Plan) -> bool {
    plan.column(quantity).is_ok_and(Column::is_own)
}

pub fn key_along_x(fields: &Fields, names: Vocabulary) -> Option<Variable> {
    fields.parse("x", |name| names.variable(name)).ok().flatten().filter(Variable::is_key)
}

/// With a `quantity` on the axis, the boards are laid along its key, or else the usual variable.
pub fn plotted(
    fields: &Fields,
    quantity: Option<&Quantity>,
    plan: &Plan,
    names: Vocabulary,
) -> Result<(Plotted, Extent)> {
    let filter = filter::read(fields, plan, names)?;
    let x = match quantity {
        Some(quantity) => plan.key(quantity),
        None => fields.parse("x", |name| quantity::variable(name, plan, names))?,
    };
    let x = x.unwrap_or_else(|| plan.main_variable(&filter));
    let x_range = fields.get("x_range").filter(|_| quantity.is_none()).map(|node| {
        let whole = ends(node)?
            .map(|end| end.is_integer().then(|| u64::try_from(end.numer()).ok()).flatten());
        match whole {
            [Some(low), Some(high)] if x.is_number() && high <= MAX_SIDE => Ok([low, high]),
            _ => Err(node.error(
                format!("`{}` does not take this range", x.name()),
                "use whole numbers up to 10¹⁸, along side, dimension or length",
            )),
        }
    });
    let plotted = Plotted { x_range: x_range.transpose()?, ..Plotted::along(x, filter, plan) };
    let extent = plotted.extent(plan)?;
    // A condition that no board meets gives an empty chart. Listing values that no board has is an error.
    if extent.slots.is_empty() && !plotted.filter.has_condition() && plan.filter.test.is_none() {
        let blamed = fields.get("where").or(fields.get("x_range")).unwrap_or(fields.node);
        return Err(blamed
            .error("this leaves no board to plot", "choose values that the experiment sweeps"));
    }
    Ok((plotted, extent))
}

pub fn scale(fields: &Fields, key: &str) -> Result<Option<Scale>> {
    fields.parse(key, |name| choose("scale", name, Scale::NAMES))
}

pub fn shows_shares(fields: &Fields) -> Result<Option<bool>> {
    fields
        .parse("show", |name| choose("thing to show", name, [("counts", false), ("shares", true)]))
}

pub fn check_tested_key(
    fields: &Fields,
    filter: &Filter,
    laid_out: Option<&Variable>,
) -> Result<()> {
    let tested = filter.test_of_parts().and_then(|test| test.key());
    fields.get("where").unwrap_or(fields.node).check(quantity::check_key(tested, laid_out))
}

pub fn bars(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Content> {
    if let (Some(false), Some(show)) = (shows_shares(fields)?, fields.get("show")) {
        return Err(show.error("stacked bars show shares", "use `kind: line` for counts"));
    }
    shares(fields, plan, names).map(|(of, breakdown)| Content::Bars(of, breakdown))
}

/// The shares of a breakdown, unless the chart names a number to show.
pub fn heatmap(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Content> {
    let y = fields.read("y", |node| quantity::one(node, plan, names))?;
    let value = fields.read("value", |node| quantity::one(node, plan, names))?;
    let (up, value) = match (y, value) {
        (Some(Quantity::Variable(up)), value) => (Some(up), value),
        (None, value @ Some(_)) => (None, value),
        (Some(y), None) if plan.kind(&y).is_number() || is_own(&y, plan) => (None, Some(y)),
        (_, None) if key_along_x(fields, names).is_some() => (None, None),
        (_, None) => {
            return shares(fields, plan, names)
                .map(|(of, breakdown)| Content::Heatmap(of, breakdown));
        }
        (Some(_), Some(_)) => {
            return Err(fields.node.error(
                "beside `value`, `y` is the variable that runs upwards",
                "write, say, `y: side`",
            ));
        }
    };
    let filter = filter::read(fields, plan, names)?;
    let other = |taken: Option<&Variable>| {
        let key = value.as_ref().and_then(|value| plan.key(value)).filter(|key| Some(key) != taken);
        let others = plan.others(&Vec::from_iter(taken), &filter);
        let main = Some(plan.main_variable(&filter)).filter(|main| others.contains(main));
        key.filter(|_| taken.is_some()).or(main).or(others.into_iter().next()).ok_or_else(|| {
            fields.node.error(
                "a heat map needs two variables",
                "sweep another parameter, or use `kind: line`",
            )
        })
    };
    let across = fields
        .parse("x", |name| quantity::variable(name, plan, names))?
        .map_or_else(|| other(up.as_ref()), Ok)?;
    let up = up.map_or_else(|| other(Some(&across)), Ok)?;
    let field = fields.node.check(quantity::two_way(up, across, value, &filter, plan))?;
    if matches!(plan.kind(&field.value), Kind::Factors | Kind::Outcome) {
        return Err(fields
            .node
            .error("a heat map shows numbers", "use a table, or `kind: outcomes`"));
    }
    if let Some(range) = fields.get("x_range") {
        return Err(
            range.error("a heat map of a number has no `x_range`", "keep some boards with `where`")
        );
    }
    Ok(Content::Field(field, filter, scale(fields, "scale")?))
}

fn shares(
    fields: &Fields,
    plan: &Plan,
    names: Vocabulary,
) -> Result<(Plotted, &'static Breakdown)> {
    let blamed = fields.get("y").or(fields.get("kind")).unwrap_or(fields.node);
    blamed.check(quantity::check_swept(plan))?;
    let y = fields.read("y", |y| quantity::list(y, plan, names))?;
    let y = y.unwrap_or_else(|| vec![plan.quantity(Column::Metric(&metric::BY_DELTA))]);
    let Some(breakdown) =
        plan.kind(&y[0]).breakdown().filter(|_| y.len() == 1 && !is_own(&y[0], plan))
    else {
        return Err(blamed.error(
            "this kind of chart shows one breakdown, such as `by_delta`",
            "use `kind: line` for other metrics",
        ));
    };
    let (of, extent) = plotted(fields, None, plan, names)?;
    check_tested_key(fields, &of.filter, Some(&Variable::Key(breakdown)))?;
    if extent.series.len() > 1 {
        let others = listed(of.series_by.iter().map(Variable::name));
        return Err(fields.node.error(
            format!(
                "this chart has one board at each {}, but the sweep also varies the {others}",
                of.x.name()
            ),
            "choose one, as with `where: {side: 3}`",
        ));
    }
    fields.node.check(at_most(extent.slots.len(), MAX_SLOTS, "places along its axis"))?;
    Ok((of, breakdown))
}

pub fn outcomes(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Content> {
    let blamed = fields.get("kind").unwrap_or(fields.node);
    blamed.check(quantity::position(&Column::Metric(&metric::OUTCOME), plan))?;
    let mut filter = filter::read(fields, plan, Vocabulary { has_keys: false, ..names })?;
    if let Some(node) = fields.get("game") {
        let game = node.parse(str::parse)?;
        if !plan.cases().flatten().any(|case| case.game == game) {
            let help = "write `game: [ordinary, maker-breaker]` under `parameters`";
            return Err(node.error("the sweep does not have this game", help));
        }
        filter = select::of_game(game, &filter, plan)?;
    }
    if plan.cases().flatten().any(|case| filter.keeps(&case))
        || !(filter.has_condition() || plan.filter.test.is_some())
    {
        fields.node.check(check_outcome_map(&filter, plan))?;
    }
    Ok(Content::Outcomes(filter))
}

/// A map has one cube for each side and dimension, and a panel for each game.
pub fn check_outcome_map(filter: &Filter, plan: &Plan) -> Result<()> {
    let (mut places, mut sides, mut dimensions) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    plan.cases().try_for_each(|case| {
        let case = case?;
        let (true, Some(side)) = (filter.keeps(&case), case.board.side()) else { return Ok(()) };
        sides.insert(side);
        dimensions.insert(case.board.dimension());
        if sides.len().max(dimensions.len()) > MAX_OUTCOME_SLOTS {
            return Err(Error::new(format!(
                "a map of outcomes has a limit of {MAX_OUTCOME_SLOTS} sides and as many dimensions"
            ))
            .help("keep fewer with `where`"));
        }
        match places.insert((side, case.board.dimension(), case.game)) {
            true => Ok(()),
            false => Err(Error::new(format!(
                "two boards would share the place of {} on the map",
                case.shape_text()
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

/// `[0, 10]` or `0..10`.
pub fn ends(node: &Node) -> Result<[BigRational; 2]> {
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
