//! A quantity that a user defines, and its closed forms, which come from those of the metrics in it.

use std::fmt::Debug;

use crate::base::diagnostic::Result;
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Formula, Letters, Meaning, Parameter, Real};
use crate::maths::metric::closed::{self, ClosedForm, Family};
use crate::maths::metric::{self, Metric};

/// A user's formula or data, which only a study can evaluate.
pub trait OwnQuantity: Debug + Send + Sync {
    fn name(&self) -> &str;

    /// As a formula in the metrics alone. It has none if it rests on a user's data.
    fn in_metrics(&self) -> Option<&Formula>;

    fn rests_on_data(&self) -> bool;

    /// `None` where it is undefined. An error is a limit.
    fn value(&self, board: &Board, budget: &Budget) -> Result<Option<Real>>;
}

/// One for each closed form of the lines, with those of the other metrics that go with it.
pub fn closed_forms(formula: &Formula, family: &Family) -> Vec<ClosedForm> {
    let of_lines = closed::LINES.forms(family).into_iter();
    of_lines.filter_map(|lines| closed_form(formula, lines, family)).collect()
}

fn closed_form(formula: &Formula, lines: ClosedForm, family: &Family) -> Option<ClosedForm> {
    let (mut region, mut divisor, mut reasons) = (lines.region.clone(), None, Vec::new());
    let whole = formula.expanded(&mut |name, key| {
        let metric = Metric::named(name).ok()?;
        let is_by_delta = *metric == metric::BY_DELTA;
        let mut forms = match key {
            _ if is_by_delta => closed::LINES_WITH_DELTA.forms(family),
            Some(rank) if *metric == metric::SUBSPACES => closed::subspaces(family, rank),
            _ => metric.closed_form?.forms(family),
        };
        forms
            .iter_mut()
            .for_each(|it| it.region = it.region.clone().releasing(&[Parameter::Delta]));
        forms.retain(|form| !form.region.clone().and(&lines.region).is_empty());
        let widest = forms.iter().position(|form| lines.region.is_within(&form.region));
        let form = forms.into_iter().nth(widest.unwrap_or(0))?;
        region = region.clone().and(&form.region);
        divisor = divisor.take().or(form.divisor);
        reasons.extend(Some(form.reason).filter(|it| !reasons.contains(it)));
        let parsed = Formula::parse(&form.text, &Letters::default().with_delta()).ok()?;
        Some(if is_by_delta { Meaning::ByDelta(parsed) } else { Meaning::Number(parsed) })
    })?;
    if formula.divides_by_a_variable() {
        // A board has lines wherever they fit along every axis.
        (region, divisor) = (region.and(&family.roomy()), Some(lines.text));
    }
    let text = whole.in_words();
    let is_closed = whole.variables().is_empty() && !region.is_empty();
    let reason =
        if reasons.is_empty() { "It needs no count".to_owned() } else { reasons.join(". ") };
    is_closed.then_some(ClosedForm { text, divisor, reason, region })
}
