//! One chart, table or claim that a call or a command describes, read as an experiment's would be.

use super::keys::kind::ChartKind;
use super::keys::{self, Form, Key};
use super::yaml::node::Fields;
use super::yaml::{self, Kind, Node, Place};
use super::{chart, claims, column, parameters, quantity, table};
use crate::base::diagnostic::{Error, Result, Source, choose};
use crate::maths::formula::Parameter;
use crate::maths::metric::{self, Metric};
use crate::study::own::OwnColumns;
use crate::study::plan::{Column, Origin, Plan};
use crate::study::select;
use crate::study::sweep::{Defaults, Sweep};
use crate::study::vocabulary::Vocabulary;

/// The keys that name boards outright. The rest of a sweep's keys can also belong to a picture.
const BOARDS: [&str; 4] = ["side", "dimension", "sides", "boards"];
/// The keys that a chart or a table borrows from the top of an experiment.
const BORROWED: [&str; 5] = ["metrics", "budget", "certificates", "data", "column"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Chart,
    Table,
    Claim,
}

/// A key, with its value as text. A list or a map is written as in YAML.
#[derive(Clone)]
pub struct Argument {
    pub key: String,
    pub text: String,
    pub origin: Origin,
}

impl Item {
    fn own_keys(self) -> &'static [Key] {
        match self {
            Self::Chart => keys::CHART,
            Self::Table => keys::TABLE,
            Self::Claim => keys::CLAIM,
        }
    }

    /// Every key that can describe it: its own, those of a sweep, and the borrowed ones.
    pub fn keys(self) -> Vec<&'static Key> {
        let borrowed = keys::EXPERIMENT
            .iter()
            .chain([keys::COLUMN])
            .filter(|key| BORROWED.contains(&key.name));
        let others = keys::PARAMETERS.iter().chain(borrowed.filter(|_| self != Self::Claim));
        self.own_keys().iter().chain(others.filter(|key| !self.owns(key.name))).collect()
    }

    fn owns(self, name: &str) -> bool {
        self.own_keys().iter().any(|key| key.name == name)
    }
}

/// A plan that holds just this item, and computes what it shows. `base` lends its proofs, its
/// columns and, unless the arguments give a sweep, its boards. `origin` places the whole item.
pub fn described(item: Item, arguments: &[Argument], origin: &Origin, base: &Plan) -> Result<Plan> {
    let (known, mut given) = (item.keys(), Vec::new());
    for argument in arguments {
        let key = choose("argument", &argument.key, known.iter().map(|key| (key.name, *key)));
        let key = key.map_err(|error| argument.origin.blame(error))?;
        given.push((key.name, value(argument, &key.form)?));
    }
    let has = |name: &str| given.iter().any(|(key, _)| *key == name);
    let is_picture =
        has("board") || !BOARDS.into_iter().any(has) && (has("kind") || has("parts")) && !has("y");
    let is_of_sweep = |name: &str| {
        keys::PARAMETERS.iter().any(|key| key.name == name) && !(is_picture && item.owns(name))
    };
    let (ranges, rest): (Vec<_>, Vec<_>) =
        given.iter().cloned().partition(|(name, _)| is_of_sweep(name));
    if item == Item::Claim {
        return claim(ranges, rest, origin, base);
    }
    let (mut top, own): (Vec<_>, Vec<_>) =
        rest.into_iter().partition(|(name, _)| BORROWED.contains(name));
    let pairs = Vec::from_iter(top.extract_if(.., |(name, _)| *name == keys::COLUMN.name));
    top.extend((!ranges.is_empty()).then(|| ("parameters", map(ranges, origin))));
    let (top, own) = (map(top, origin), map(own, origin));
    let (top, fields) = (top.fields(keys::EXPERIMENT)?, own.fields(item.own_keys())?);

    let mut plan = match parameters::read(&top, &base.folder, base.games.kind)? {
        Some((sweep, _)) => like(base, sweep),
        // A picture of its own board takes no length or wrap from another sweep.
        None if has("board") && !base.sweep.is_listed() => like(base, Sweep::Listed(Vec::new())),
        None => on_boards_of(base),
    };
    super::read_games(&top, &mut plan)?;
    let (sweep, has_same_letters) =
        (plan.sweep.clone(), plan.sweep.side_names() == base.sweep.side_names());
    let columns = if has_same_letters { base.own_columns() } else { Vec::new() };
    let mut own_columns = OwnColumns { columns, remarks: Vec::new() };
    column::read(&top, &sweep, &base.folder, &mut own_columns)?;
    for pair in pairs.iter().flat_map(|(_, list)| list.items()) {
        pair.check(own_columns.add_pair(pair.text()?, &sweep).map_err(Error::nowhere))?;
    }
    let OwnColumns { columns: own_columns, remarks } = own_columns;
    plan.remarks = remarks;
    let names = Vocabulary::new(&sweep, &own_columns).with_keys();
    let implied = columns_shown(item, &fields, names);
    let has_axis_as_y = quantity::shown(&fields, &["y"]).any(|text| names.variable(&text).is_ok());
    let is_plotted =
        |column: &Column| has_axis_as_y || implied.iter().flatten().any(|it| it == column);
    let listed = |node: &Node| match quantity::columns(node, names)? {
        columns
            if item == Item::Chart
                && fields.get("y").is_some()
                && !columns.iter().any(is_plotted) =>
        {
            Err(node.error("the chart shows none of these", "remove this, or name them in `y`"))
        }
        columns => Ok(columns),
    };
    let shown = top.read("metrics", listed)?.or(implied);
    if sweep.is_empty() && shown.as_ref().is_none_or(|columns| !columns.is_empty()) {
        let help = "give it a `side` and a `dimension`, as in `3` and `1..10`, or a `board`";
        return Err(own.error("this has no boards to show", help));
    }
    let needs_own = shown.as_ref().is_none_or(|columns| columns.iter().any(Column::is_own));
    own.check(select::columns(&mut plan, shown, if needs_own { &own_columns } else { &[] }))?;
    match item {
        Item::Table => plan.tables = table::read(&own, &plan, names)?,
        _ => plan.charts = chart::listed(&own, &plan, names, chart::DEFAULT_DPI)?,
    }
    Ok(plan)
}

type Entries = Vec<(&'static str, Node)>;

/// What its ranges leave out is as in `toolkit check`.
fn claim(ranges: Entries, rest: Entries, origin: &Origin, base: &Plan) -> Result<Plan> {
    let has = |name: &str| ranges.iter().any(|(key, _)| *key == name);
    let mut plan = match ranges.is_empty() {
        true => on_boards_of(base),
        false => like(base, Sweep::Listed(Vec::new())),
    };
    let (sweep, own_columns) = (plan.sweep.clone(), base.own_columns());
    let read = |Defaults { side, dimension, length }| {
        let mut defaults = vec![("length", length)];
        if !has("sides") && !has("boards") {
            defaults.extend([("side", side), ("dimension", dimension)]);
        }
        let defaults = defaults.into_iter().filter(|(name, _)| !has(name));
        let all = defaults.map(|(name, text)| (name, scalar(text, origin))).chain(ranges.clone());
        let parameters = (!ranges.is_empty()).then(|| ("parameters", map(all.collect(), origin)));
        let node = map(rest.iter().cloned().chain(parameters).collect(), origin);
        claims::claims(&node, &plan, Vocabulary::new(&sweep, &own_columns))
    };
    let mut claims = read(Defaults::SMALL_CUBES)?;
    if !has("length") && claims.iter().any(|placed| placed.claim.mentions(Parameter::Length)) {
        claims = read(Defaults::ANY_LENGTH)?;
    }
    plan.claims = claims;
    select::columns(&mut plan, Some(Vec::new()), &[]).map_err(|error| origin.blame(error))?;
    Ok(plan)
}

/// An empty plan over this sweep, with the proofs, the folder and the kinds of image of `base`.
fn like(base: &Plan, sweep: Sweep) -> Plan {
    Plan {
        games: base.games.on(&sweep),
        folder: base.folder.clone(),
        figure_formats: base.figure_formats.clone(),
        theme: base.theme,
        ..Plan::of(sweep)
    }
}

/// Just what [`described`] borrows from a plan.
pub fn shared_with_calls(base: &Plan) -> Plan {
    Plan { columns: base.own_columns(), ..on_boards_of(base) }
}

fn on_boards_of(base: &Plan) -> Plan {
    let mut plan = like(base, base.sweep.clone());
    plan.narrow(base.filter.clone());
    plan
}

/// The columns that the item names or implies. `None` stands for the default metrics.
fn columns_shown(item: Item, fields: &Fields, names: Vocabulary) -> Option<Vec<Column>> {
    if let Some(parts) = fields.get("parts") {
        let parts =
            parts.items().iter().filter_map(|part| chart::fields_of_part(part, fields).ok());
        let mut columns = Vec::new();
        for column in parts.filter_map(|part| columns_shown(item, &part, names)).flatten() {
            columns.extend(Some(column).filter(|it| !columns.contains(it)));
        }
        return Some(columns);
    }
    // A picture's `value` is about its own board.
    if item == Item::Chart && fields.get("board").is_some() && fields.get("y").is_none() {
        return Some(Vec::new());
    }
    // Whatever is no name is left for the item's own reader.
    let mut columns = Vec::new();
    for text in quantity::shown(fields, &["y", "value", "columns", "x"]) {
        columns.extend(Column::named(&text, names.own).ok().filter(|it| !columns.contains(it)));
    }
    let has = |key| fields.get(key).is_some();
    let implied: &'static Metric = match fields.parse("kind", ChartKind::named).ok().flatten() {
        _ if !columns.is_empty() => return Some(columns),
        Some(ChartKind::Outcomes) => &metric::OUTCOME,
        Some(ChartKind::Bars | ChartKind::Heatmap) if !has("y") => &metric::BY_DELTA,
        _ if ["x", "y", "rows", "columns", "value"].into_iter().any(has) => &metric::CELLS,
        _ => return (item == Item::Chart).then_some(columns),
    };
    Some(vec![Column::Metric(implied)])
}

fn value(Argument { key, text, origin }: &Argument, form: &Form) -> Result<Node> {
    let takes_only_text = matches!(form, Form::Scalar | Form::Choice(_) | Form::OpenChoice(_));
    if takes_only_text || !text.trim_start().starts_with(['[', '{']) {
        return Ok(scalar(text, origin));
    }
    let node = yaml::parse(&Source::new(&**key, &**text)).map_err(|error| {
        let error = Error::new(format!("cannot read `{key}`: {}", error.message()));
        origin.blame(error.help("write a list as `[1, 2]`, and a map as `{side: 3}`"))
    })?;
    Ok(placed_at(node, origin))
}

fn placed_at(node: Node, origin: &Origin) -> Node {
    let each = |node| placed_at(node, origin);
    let kind = match node.kind {
        Kind::List(items) => Kind::List(items.into_iter().map(each).collect()),
        Kind::Map(entries) => {
            Kind::Map(entries.into_iter().map(|(key, value)| (each(key), each(value))).collect())
        }
        kind => kind,
    };
    Node { place: node.place.blamed_on(origin), kind }
}

fn scalar(text: &str, origin: &Origin) -> Node {
    Node { place: Place::outside_any_file(origin), kind: Kind::Scalar(text.to_owned()) }
}

fn map(entries: Entries, origin: &Origin) -> Node {
    let entry = |(name, value): (&str, Node)| (scalar(name, &value.place.origin()), value);
    let kind = Kind::Map(entries.into_iter().map(entry).collect());
    Node { place: Place::outside_any_file(origin), kind }
}
