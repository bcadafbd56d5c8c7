//! Choosing the boards and the columns of a plan, whether a file or the flags ask for them.

use std::collections::BTreeSet;

use crate::base::diagnostic::{Error, Result, listed};
use crate::base::pipeline;
use crate::maths::metric::{self, Size};
use crate::study::measure::Meter;
use crate::study::plan::{Column, Filter, Plan, Survey, Test};
use crate::study::sweep::{Case, Setting, Variable};

/// By default, `by_delta` is computed up to this many digits in all.
const DEFAULT_BY_DELTA_DIGITS: u64 = 20_000_000;

/// Finds which of the plan's boards pass `test`, and are the first along `first` to do so.
pub fn boards(plan: &Plan, test: Option<Test>, first: Option<Variable>) -> Result<Filter> {
    let ties_length = test.as_ref().is_some_and(Test::ties_length);
    let mut filter = Filter { test, first, kept: None, ties_length };
    let test = filter.test.as_ref().filter(|test| test.key().is_none());
    let survey =
        Survey::of(plan.cases(), filter.test.as_ref().map_or(&[], Test::inputs), &plan.games)?;
    let passing = |cases: Vec<Case>| -> Result<Vec<Case>> {
        let mut passing = Vec::new();
        for case in cases {
            if test.map_or(Ok(true), |test| Meter::new(&case, &plan.games).passes(test, None))? {
                passing.push(case);
            }
        }
        Ok(passing)
    };
    let (others, mut seen) =
        (plan.others(&Vec::from_iter(&filter.first), &filter), BTreeSet::new());
    let mut kept = vec![false; plan.sweep.size() as usize];
    pipeline::in_order(plan.cases(), survey.boards_per_piece(), passing, |cases| {
        for case in cases {
            kept[case.number as usize] =
                filter.first.is_none() || seen.insert(settings(&others, &case));
        }
        Ok(())
    })?;
    filter.kept = Some(kept.into());
    Ok(filter)
}

pub fn settings(variables: &[Variable], case: &Case) -> Vec<Setting> {
    variables.iter().filter_map(|variable| variable.of(case)).collect()
}

/// Refuses `first` along a variable that the sweep does not vary.
pub fn check_first(variable: Variable, plan: &Plan) -> Result<Variable> {
    if plan.varied.contains(&variable) {
        return Ok(variable);
    }
    let help = match &plan.varied[..] {
        [] => "sweep a range of it, or leave out `first`".to_owned(),
        varied => format!("the sweep varies {}", listed(varied.iter().map(Variable::name))),
    };
    Err(Error::new(format!("`{}` does not vary here, so it has no first value", variable.name()))
        .help(help))
}

/// Gives the plan the columns asked for, or else the default ones, and then the user's own.
/// It refuses any that would pass a limit.
pub fn columns(plan: &mut Plan, asked: Option<Vec<Column>>, own: &[Column]) -> Result<()> {
    plan.omits_by_delta = asked.is_none() && !has_room_for_by_delta(plan);
    let defaults = metric::DEFAULTS
        .into_iter()
        .filter(|&metric| !plan.omits_by_delta || *metric != metric::BY_DELTA);
    let mut columns = asked.unwrap_or_else(|| defaults.map(Column::Metric).collect());
    for column in own {
        if !columns.contains(column) {
            columns.push(column.clone());
        }
    }
    let mut survey = Survey::of(plan.cases(), &columns, &plan.games)?;
    survey.identity.side_names = plan.sweep.side_names();
    survey.identity.has_shape |= !survey.identity.side_names.is_empty();
    (plan.columns, plan.survey) = (columns, survey);
    Ok(())
}

fn has_room_for_by_delta(plan: &Plan) -> bool {
    let add = |digits: u64, case: Result<Case>| {
        let more = metric::BY_DELTA.digits(Size::of(&case.ok()?.board).ok()?).ok()?;
        Some(digits + more).filter(|&digits| digits <= DEFAULT_BY_DELTA_DIGITS)
    };
    plan.cases().try_fold(0, add).is_some()
}
