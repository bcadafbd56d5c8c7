//! The `where` of a chart or a claim: which of the sweep's boards it keeps.

use super::node::Fields;
use super::{keys, parameters};
use crate::base::diagnostic::{Result, listed};
use crate::maths::board::{Rule, Wrap};
use crate::maths::formula::Parameter;
use crate::study::sweep::Values;
use crate::study::sweep::{Case, Setting, Variable};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    numbers: Vec<(Variable, Values)>,
    wraps: Option<Vec<Wrap>>,
    rules: Option<Vec<Rule>>,
}

impl Filter {
    pub fn keeps(&self, case: &Case) -> bool {
        let has = |(variable, values): &(Variable, Values)| matches!(variable.of(case), Some(Setting::Number(number)) if values.contains(number, case.board.side().unwrap_or(0)));
        let is_wrap = |wrap: &Wrap| Variable::Wrap.of(case) == Some(Setting::Wrap(wrap.clone()));
        self.numbers.iter().all(has)
            && self.wraps.as_ref().is_none_or(|wraps| wraps.iter().any(is_wrap))
            && self.rules.as_ref().is_none_or(|rules| rules.contains(&case.board.rule()))
    }

    /// `dimension 3; length equal to the side`, unless it keeps every board.
    pub fn describe(&self) -> Option<String> {
        let numbers = self.numbers.iter().map(|(variable, values)| {
            match values.is_single() && values.uses_side() {
                true => format!("{} equal to {values}", variable.name()),
                false => format!("{} {values}", variable.name()),
            }
        });
        let wraps = self.wraps.iter().map(|wraps| listed(wraps.iter().map(Wrap::describe)));
        let parts: Vec<String> =
            numbers.chain(wraps).chain(self.rules.iter().map(listed)).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// Whether it leaves one length on each side, as `length: side` does.
    pub(super) fn ties_length(&self) -> bool {
        self.numbers
            .iter()
            .any(|(variable, values)| *variable == Variable::Length && values.is_single())
    }

    pub(super) fn read(fields: &Fields) -> Result<Self> {
        let Some(fields) = fields.read("where", |node| node.fields(keys::FILTER))? else {
            return Ok(Self::default());
        };
        let mut numbers = Vec::new();
        for (variable, parameter) in [
            (Variable::Side, Parameter::Side),
            (Variable::Dimension, Parameter::Dimension),
            (Variable::Length, Parameter::Length),
        ] {
            numbers.extend(
                fields
                    .read(parameter.name(), |node| parameters::values(node, parameter))?
                    .map(|values| (variable, values)),
            );
        }
        Ok(Self {
            numbers,
            wraps: fields.read("wrap", parameters::wraps)?,
            rules: fields.read("rule", parameters::rules)?,
        })
    }
}
