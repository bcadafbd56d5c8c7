//! The columns of the results: metrics from the catalogue, and the user's own.

use std::sync::Arc;

use super::data::DataFile;
use crate::base::diagnostic::{Error, Result, normal_name};
use crate::base::origin::Origin;
use crate::maths::formula::Formula;
use crate::maths::metric::{self, Cost, Kind, Metric, Size};
use crate::maths::metric::{Breakdown, Key};
use crate::study::sweep::Case;
use crate::study::sweep::Variable;

/// About the cost of evaluating a short formula.
const STEPS_PER_FORMULA: u64 = 800;

#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    Metric(&'static Metric),
    Own(Arc<OwnColumn>),
}

/// A quantity that the user defines.
#[derive(Debug)]
pub struct OwnColumn {
    /// For a formula that has no name, its text.
    pub name: String,
    pub label: String,
    pub definition: Definition,
    /// It has one if its formula names a key, or its file has one.
    pub breakdown: Option<&'static Breakdown>,
    /// Every metric that it needs, through other columns too.
    metrics: Vec<&'static Metric>,
    pub rests_on_data: bool,
    pub origin: Origin,
}

#[derive(Debug)]
pub enum Definition {
    /// With the metrics and the earlier columns that it uses.
    Formula(Formula, Vec<Column>),
    /// By its place among the columns of a file.
    Given(Arc<DataFile>, usize),
}

impl Column {
    /// With a `key`, it is a breakdown by the keys of that one.
    pub fn own(
        name: String,
        label: String,
        definition: Definition,
        key: Option<&Breakdown>,
        origin: Origin,
    ) -> Self {
        let (mut metrics, mut rests_on_data) = (Vec::new(), false);
        let inputs = match &definition {
            Definition::Formula(_, inputs) => &inputs[..],
            Definition::Given(..) => &[],
        };
        for input in inputs {
            match input {
                Self::Metric(metric) => metrics.push(*metric),
                Self::Own(own) => {
                    metrics.extend(&own.metrics);
                    rests_on_data |= own.rests_on_data;
                }
            }
        }
        metrics.sort_by_key(|metric| metric.name);
        metrics.dedup();
        rests_on_data |= matches!(definition, Definition::Given(..));
        // Whatever shows a breakdown takes its words from a static entry, so this one is kept for good.
        let breakdown = key.map(|key| {
            let [counted, table, caption] = [
                label.clone(),
                slug(&name).replace('_', "-"),
                format!("The column {label}, by {}.", key.symbol),
            ]
            .map(|text| &*text.leak());
            let phrase = |key: &Key, value: &str| format!("{key}: {value}");
            &*Box::leak(Box::new(Breakdown {
                counted,
                table,
                caption,
                phrase,
                is_list: false,
                has_ratios: true,
                ..key.clone()
            }))
        });
        Self::Own(Arc::new(OwnColumn {
            name,
            label,
            definition,
            breakdown,
            metrics,
            rests_on_data,
            origin,
        }))
    }

    pub fn rests_on_data(&self) -> bool {
        matches!(self, Self::Own(own) if own.rests_on_data)
    }

    /// Its name, as it can stand in that of a file.
    pub fn slug(&self) -> String {
        slug(self.name())
    }
}

fn slug(name: &str) -> String {
    let signs = [('+', " plus "), ('-', " minus "), ('*', " times "), ('^', " to ")];
    let name = signs.iter().fold(name.to_owned(), |name, (sign, word)| name.replace(*sign, word));
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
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
            Self::Own(own) => own.label.clone(),
        }
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Metric(metric) => metric.kind,
            Self::Own(own) => own.breakdown.map_or(Kind::Ratio, Kind::Breakdown),
        }
    }

    /// Whether it is, or is made from, a metric that passes the test.
    pub fn rests_on(&self, test: impl Fn(&Metric) -> bool) -> bool {
        match self {
            Self::Metric(metric) => test(metric),
            Self::Own(own) => own.metrics.iter().any(|metric| test(metric)),
        }
    }

    pub fn is_own(&self) -> bool {
        matches!(self, Self::Own(_))
    }

    pub fn is(&self, metric: &Metric) -> bool {
        matches!(self, Self::Metric(own) if *own == metric)
    }

    /// The variable that its value is broken down by, if it is.
    pub fn key(&self) -> Option<Variable> {
        self.kind().breakdown().map(Variable::Key)
    }

    /// Breakdowns whose keys have one name can share an axis.
    pub fn has_key(&self, variable: &Variable) -> bool {
        self.key().is_some_and(|key| key.name() == variable.name())
    }

    /// For a breakdown, the kind of each part.
    pub fn kind_of_parts(&self) -> Kind {
        let has_ratios = self.kind().breakdown().is_some_and(|breakdown| breakdown.has_ratios);
        if has_ratios { Kind::Ratio } else { Kind::Count }
    }

    pub fn cost(&self, size: Size) -> Result<Cost> {
        match self {
            Self::Metric(metric) => metric.cost(size),
            // Its own digits are known only as it is computed, and are checked then.
            Self::Own(own) => {
                let inputs = own.metrics.iter().try_fold(Cost::default(), |sum, input| {
                    input.cost(size).map(|cost| sum + cost)
                })?;
                Ok(inputs.unkept() + Cost::of(2, 0).and_steps(STEPS_PER_FORMULA))
            }
        }
    }

    /// A column of `own`, or else a metric of the catalogue.
    pub fn named(name: &str, own: &[Self]) -> Result<Self> {
        let all = || own.iter().cloned().chain(metric::CATALOGUE.map(Self::Metric));
        all().find(|column| normal_name(column.name()) == normal_name(name)).ok_or_else(|| {
            let all: Vec<Self> = all().collect();
            Error::unknown("metric", name, &all.iter().map(Self::name).collect::<Vec<_>>())
        })
    }
}

/// Refuses a position that would change none of these.
pub fn check_start_is_used(case: &Case, columns: &[Column]) -> Result<()> {
    match case.start.is_none() || columns.iter().any(|it| it.rests_on(Metric::counts_games)) {
        true => Ok(()),
        false => Err(Error::new("nothing here depends on the position").help(
            "ask for games or their chances, as `chance_by_result` does, or remove the position",
        )),
    }
}
