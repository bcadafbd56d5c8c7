//! The columns of the results: metrics from the catalogue, and the user's own.

use std::sync::Arc;

use super::claims;
use super::node::Fields;
use super::yaml::{Node, Place};
use crate::study::sweep::Sweep;
use crate::study::sweep::{Case, Variable};

use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::maths::formula::{Formula, Letters};
use crate::maths::metric::{self, Kind, Metric, Size};

/// By default, `by_delta` is computed up to this many digits in all.
const DEFAULT_BY_DELTA_DIGITS: u64 = 20_000_000;
const MAX_OWN_COLUMNS: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Metric(&'static Metric),
    Own(Arc<OwnColumn>),
}

/// A metric that the experiment defines by a formula.
#[derive(Debug)]
pub struct OwnColumn {
    pub name: String,
    pub formula: Formula,
    /// The metrics and earlier columns that the formula uses.
    pub inputs: Vec<Column>,
    pub place: Place,
}

impl PartialEq for OwnColumn {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Column {
    pub fn name(&self) -> &str {
        match self {
            Self::Metric(metric) => metric.name,
            Self::Own(own) => &own.name,
        }
    }

    pub fn label(&self) -> String {
        match self {
            Self::Metric(metric) => metric.label.to_owned(),
            Self::Own(own) => own.name.replace('_', " "),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Metric(metric) => metric.kind,
            Self::Own(_) => Kind::Ratio,
        }
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Self::Own(_))
    }

    pub fn is(&self, metric: &Metric) -> bool {
        matches!(self, Self::Metric(own) if *own == metric)
    }

    fn digits(&self, size: Size) -> Result<u64> {
        match self {
            Self::Metric(metric) => metric.digits(size),
            // Its own size is known only as it is computed, and is checked then.
            Self::Own(own) => own
                .inputs
                .iter()
                .filter(|input| !input.is_own())
                .map(|input| input.digits(size))
                .sum(),
        }
    }

    /// A column of `own`, or else a metric of the catalogue.
    pub(super) fn named(name: &str, own: &[Self]) -> Result<Self> {
        let all = || own.iter().cloned().chain(metric::CATALOGUE.map(Self::Metric));
        all().find(|column| normal_name(column.name()) == normal_name(name)).ok_or_else(|| {
            let all: Vec<Self> = all().collect();
            Error::unknown("metric", name, &all.iter().map(Self::name).collect::<Vec<_>>())
        })
    }
}

/// The columns, once they are known to be within the limits, and whether `by_delta` was left out.
pub(super) fn read(
    experiment: &Fields,
    sweep: &Sweep,
    sweep_key: &Node,
) -> Result<(Vec<Column>, bool)> {
    let own = experiment.read("columns", own_columns)?.unwrap_or_default();
    let asked = experiment.read("metrics", |node| node.names(|name| Column::named(name, &own)))?;
    let omits_by_delta = asked.is_none()
        && !fits(sweep, &Column::Metric(&metric::BY_DELTA), DEFAULT_BY_DELTA_DIGITS);
    let mut columns = asked.unwrap_or_else(|| metric::DEFAULTS.map(Column::Metric).into());
    columns.retain(|column| !(omits_by_delta && column.is(&metric::BY_DELTA)));
    for column in own {
        if !columns.contains(&column) {
            columns.push(column);
        }
    }
    let (mut digits, mut hard_to_factor) = (0, 0);
    sweep_key.check(sweep.each(|case| {
        let board = Size::of(&case.board)?;
        for column in &columns {
            let size = column.digits(board)?;
            digits += size;
            hard_to_factor +=
                u64::from(column.is(&metric::FACTORS) && size > metric::EASY_TO_FACTOR_DIGITS);
        }
        metric::check_factoring(hard_to_factor).and(metric::check_total(digits))
    }))?;
    Ok((columns, omits_by_delta))
}

fn own_columns(node: &Node) -> Result<Vec<Column>> {
    let mut known: Vec<Column> = metric::CATALOGUE
        .into_iter()
        .filter(|metric| metric.kind.is_number())
        .map(Column::Metric)
        .collect();
    let built_in = known.len();
    for (key, value) in node.entries(normal_name)? {
        if known.len() - built_in == MAX_OWN_COLUMNS {
            return Err(key.error(
                format!("the limit is {MAX_OWN_COLUMNS} columns of your own"),
                "split the experiment in two",
            ));
        }
        let name = key.parse(column_name)?;
        let formula = claims::formula(
            value,
            &Letters::default().with_variables(known.iter().map(Column::name)),
        )?;
        let inputs = known.iter().filter(|column| formula.uses(column.name())).cloned().collect();
        known.push(Column::Own(Arc::new(OwnColumn {
            name,
            formula,
            inputs,
            place: value.place.clone(),
        })));
    }
    Ok(known.split_off(built_in))
}

/// A name that is safe as a heading, a key and a file name, and means nothing else.
fn column_name(text: &str) -> Result<String> {
    let name = text.trim().replace(['-', ' '], "_");
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.len() <= 60;
    if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(Error::new(format!("`{}` cannot name a column", excerpt(text)))
            .help("use up to 60 letters, digits and `_`, a letter first"));
    }
    let normal = normal_name(&name);
    let is_taken = Metric::named(&normal).is_ok()
        || Variable::NAMES.iter().any(|(taken, _)| *taken == normal)
        || ["a", "n", "k", "name", "sides", "outcome_reason"].contains(&&*normal)
        || normal.ends_with("_numerator")
        || normal.ends_with("_denominator");
    match is_taken {
        true => Err(Error::new(format!("`{name}` already has a meaning"))
            .help("choose another name for the column")),
        false => Ok(name),
    }
}

fn fits(sweep: &Sweep, column: &Column, most_digits: u64) -> bool {
    let mut digits = 0;
    let add = |case: Case| {
        digits += column.digits(Size::of(&case.board)?)?;
        if digits <= most_digits { Ok(()) } else { Err(Error::new("too large")) }
    };
    sweep.each(add).is_ok()
}
