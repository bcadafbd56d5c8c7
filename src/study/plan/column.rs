//! The columns of the results: metrics from the catalogue, and the user's own.

use std::sync::Arc;

use crate::base::diagnostic::{Error, Result, normal_name};
use crate::base::origin::Origin;
use crate::maths::formula::Formula;
use crate::maths::metric::{self, Cost, Kind, Metric, Size};
use crate::study::sweep::Variable;

/// About the cost of evaluating a short formula.
const STEPS_PER_FORMULA: u64 = 800;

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
    pub origin: Origin,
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

    /// The column under the label that suits boards of which some wrap.
    pub fn for_wrapped(self) -> Self {
        if self.is(&metric::DISTINCT_POSITIONS) {
            Self::Metric(&metric::DISTINCT_POSITIONS_WRAPPED)
        } else {
            self
        }
    }

    pub fn counts_play(&self) -> bool {
        matches!(self, Self::Metric(metric) if metric.counts_play())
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

    pub fn cost(&self, size: Size) -> Result<Cost> {
        match self {
            Self::Metric(metric) => metric.cost(size),
            // Its own digits are known only as it is computed, and are checked then.
            Self::Own(own) => {
                let mut metrics = own.inputs.iter().filter(|input| !input.is_own());
                let inputs = metrics.try_fold(Cost::default(), |sum, input| {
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
