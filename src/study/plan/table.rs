//! The tables that an experiment asks for.

use super::label::Label;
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
    /// What its rows go by, if not by the order of the sweep.
    pub order: Option<Order>,
    /// Whether a plain table has a column for each board.
    pub is_transposed: bool,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub enum Layout {
    /// A row for each board.
    Plain(Vec<(Quantity, Look)>),
    TwoWay(TwoWay, Look),
}

#[derive(Clone, Debug)]
pub struct Order {
    pub by: Quantity,
    pub is_falling: bool,
}

/// How a page shows one quantity.
#[derive(Clone, Debug, Default)]
pub struct Look {
    pub label: Option<Label>,
    pub places: Option<u32>,
    pub show: Show,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Show {
    #[default]
    Decimal,
    Fraction,
    Percent,
    Scientific,
}

impl Show {
    pub const NAMES: [(&'static str, Self); 4] = [
        ("decimal", Self::Decimal),
        ("fraction", Self::Fraction),
        ("percent", Self::Percent),
        ("scientific", Self::Scientific),
    ];
}

impl Layout {
    pub fn plain(columns: impl IntoIterator<Item = Quantity>) -> Self {
        Self::Plain(columns.into_iter().map(|column| (column, Look::default())).collect())
    }

    pub fn values(&self) -> Vec<Quantity> {
        match self {
            Self::Plain(columns) => columns.iter().map(|(quantity, _)| quantity.clone()).collect(),
            Self::TwoWay(of, _) => vec![of.value.clone()],
        }
    }

    /// The key of a breakdown, if it has a place for each.
    pub fn key(&self, plan: &Plan) -> Option<Variable> {
        match self {
            Self::Plain(columns) => columns.iter().find_map(|(quantity, _)| plan.key(quantity)),
            Self::TwoWay(of, _) => of.key().cloned(),
        }
    }
}

impl Table {
    /// One that the automatic report makes of the whole sweep.
    pub fn automatic(name: String, layout: Layout) -> Self {
        let (filter, origin) = Default::default();
        Self { name, caption: None, filter, layout, order: None, is_transposed: false, origin }
    }

    /// All that it shows or goes by.
    pub fn quantities(&self, plan: &Plan) -> Vec<Quantity> {
        let mut all = plan.with_keys(self.layout.values(), self.layout.key(plan).as_ref());
        all.extend(self.order.iter().map(|order| order.by.clone()));
        all
    }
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
