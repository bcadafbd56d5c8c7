//! A `where` and a `first`: which of a sweep's boards they keep.

use std::sync::Arc;

use super::column::Column;
use crate::base::diagnostic::listed;
use crate::base::origin::Origin;
use crate::maths::board::Wrap;
use crate::maths::formula::{Condition, Parameter};
use crate::maths::metric;
use crate::maths::range::Deltas;
use crate::study::sweep::{Case, Setting, Values, Variable};

/// The default keeps everything.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub test: Option<Test>,
    /// Of the boards that differ only in this, the first that passes the test is kept.
    pub first: Option<Variable>,
    /// Whether each board is kept, indexed by its number in the sweep.
    pub kept: Option<Arc<[bool]>>,
    /// How many boards are left out only because their outcome is unknown.
    pub undecided: u64,
    /// Whether it leaves one length on each side, as `length: side` and `length = side` do.
    pub ties_length: bool,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// Each of these variables has one of its values.
    Among(Vec<(Variable, Allowed)>),
    Holds {
        condition: Condition,
        /// The columns that it reads, and the key of a breakdown, if it reads one.
        inputs: Vec<Column>,
        key: Option<Variable>,
        origin: Origin,
    },
}

#[derive(Clone, Debug)]
pub enum Allowed {
    Numbers(Values),
    Deltas(Deltas),
    Settings(Vec<Setting>),
}

impl Filter {
    pub fn keeps(&self, case: &Case) -> bool {
        self.kept.as_ref().is_none_or(|kept| kept[case.number as usize])
    }

    /// `dimension 3; length equal to the side`, unless it has no test.
    pub fn describe(&self) -> Option<String> {
        Some(self.test.as_ref()?.describe()).filter(|text| !text.is_empty())
    }

    /// The test, if it tells apart the parts of a breakdown rather than whole boards.
    pub fn test_of_parts(&self) -> Option<&Test> {
        self.test.as_ref().filter(|test| test.key().is_some())
    }

    pub fn has_condition(&self) -> bool {
        matches!(self.test, Some(Test::Holds { .. }))
    }
}

impl Test {
    pub fn key(&self) -> Option<&Variable> {
        match self {
            Self::Among(allowed) => {
                allowed.iter().map(|(variable, _)| variable).find(|variable| variable.is_key())
            }
            Self::Holds { key, .. } => key.as_ref(),
        }
    }

    pub fn inputs(&self) -> &[Column] {
        match self {
            Self::Among(_) => &[],
            Self::Holds { inputs, .. } => inputs,
        }
    }

    pub fn ties_length(&self) -> bool {
        let is_single = |pair: &(Variable, Allowed)| matches!(pair, (Variable::Length, Allowed::Numbers(values)) if values.is_single());
        match self {
            Self::Among(allowed) => allowed.iter().any(is_single),
            Self::Holds { condition, .. } => condition.determines(Parameter::Length),
        }
    }

    fn describe(&self) -> String {
        let one = |(variable, allowed): &(Variable, Allowed)| match allowed {
            Allowed::Numbers(values) if values.is_single() && values.uses_side() => {
                format!("{} equal to {values}", variable.label())
            }
            Allowed::Numbers(values) if values.is_single() && variable.label().len() == 1 => {
                format!("{} = {values}", variable.label())
            }
            Allowed::Numbers(values) => format!("{} {values}", variable.label()),
            Allowed::Deltas(deltas) => format!("{} {deltas}", variable.label()),
            Allowed::Settings(settings) => listed(settings),
        };
        match self {
            Self::Among(allowed) => allowed.iter().map(one).collect::<Vec<_>>().join("; "),
            Self::Holds { condition, .. } => condition.plain(),
        }
    }
}

impl Allowed {
    pub fn wraps(wraps: Vec<Wrap>) -> Self {
        Self::Settings(wraps.into_iter().map(Setting::Wrap).collect())
    }

    pub fn contains(&self, setting: &Setting, case: &Case) -> bool {
        match self {
            Self::Numbers(values) => setting
                .number()
                .is_some_and(|number| values.contains(number, case.board.side().unwrap_or(0))),
            Self::Deltas(deltas) => setting
                .number()
                .is_some_and(|delta| deltas.contains_in(delta, metric::highest_delta(&case.board))),
            Self::Settings(settings) => settings.contains(setting),
        }
    }
}
