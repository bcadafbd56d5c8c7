//! The tables that an experiment asks for.

use super::prose::Prose;
use super::{Filter, Origin, Plan, Quantity};
use crate::study::sweep::Variable;

#[derive(Debug)]
pub struct Table {
    /// A safe file name.
    pub name: String,
    /// In an experiment it is plain text.
    pub caption: Option<Prose>,
    pub filter: Filter,
    pub layout: Layout,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Layout {
    /// A row for each board.
    Plain(Vec<Quantity>),
    TwoWay(TwoWay),
}

/// One value, by two variables.
#[derive(Clone, Debug)]
pub struct TwoWay {
    pub rows: Variable,
    pub columns: Variable,
    pub value: Quantity,
    /// Whether a table has a last column of sums.
    pub has_total: bool,
}

impl TwoWay {
    /// The key of a breakdown, if it is laid out by one.
    pub fn key(&self) -> Option<&Variable> {
        [&self.rows, &self.columns].into_iter().find(|variable| variable.is_key())
    }

    /// What its values are called.
    pub fn label(&self, plan: &Plan) -> String {
        let breakdown = plan.kind(&self.value).breakdown();
        breakdown.map_or_else(|| plan.label(&self.value), |breakdown| breakdown.counted.to_owned())
    }
}
