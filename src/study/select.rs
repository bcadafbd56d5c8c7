//! Choosing the boards and the columns of a plan, whether a file or the flags ask for them.

use std::collections::BTreeSet;

use crate::base::diagnostic::{Error, Result, listed};
use crate::base::{pipeline, progress};
use crate::maths::formula::Undefined;
use crate::maths::game::GameKind;
use crate::maths::metric;
use crate::study::measure::Meter;
use crate::study::plan::{Column, Filter, Plan, Survey, Test};
use crate::study::sweep::{Case, Setting, Variable};

/// By default, `by_delta` is computed up to this many digits in all.
const DEFAULT_BY_DELTA_DIGITS: u64 = 20_000_000;

const SAMPLES: u64 = 7;
/// On fewer boards, even formulas at their limit of work end in seconds.
const FEWEST_BOARDS_TO_SAMPLE: u64 = 30;

/// Finds which of the plan's boards pass `test`, and are the first along `first` to do so.
pub fn boards(plan: &Plan, test: Option<Test>, first: Option<Variable>) -> Result<Filter> {
    let ties_length = test.as_ref().is_some_and(Test::ties_length);
    let filter = Filter { test, first, ties_length, ..Filter::default() };
    let test = filter.test.as_ref().filter(|test| test.key().is_none());
    let mut survey =
        Survey::of(plan.cases(), filter.test.as_ref().map_or(&[], Test::inputs), &plan.games)?;
    if let Some(test @ Test::Holds { .. }) = test {
        survey.add_steps_per_board(sampled_steps(plan, survey.boards, |case| {
            let mut meter = Meter::new(case, &plan.games);
            meter.passes(test, None).map(|_| meter.formula_steps)
        })?);
    }
    // The boards are chosen while the plan is still being made, so its notes would come too late.
    survey.forecast().iter().for_each(|note| progress::announce(&format!("note: {note}")));
    // The boards that pass, and those that might if their outcome were known.
    let passing = |cases: Vec<Case>| -> Result<Vec<(Case, bool)>> {
        let mut passing = Vec::new();
        for case in cases {
            match test
                .map_or(Ok(Ok(true)), |test| Meter::new(&case, &plan.games).decide(test, None))?
            {
                Ok(true) => passing.push((case, true)),
                Err(Undefined::Unknown) => passing.push((case, false)),
                Ok(false) | Err(_) => {}
            }
        }
        Ok(passing)
    };
    let (others, mut seen) =
        (plan.others(&Vec::from_iter(&filter.first), &filter), BTreeSet::new());
    let (mut kept, mut undecided) = (vec![false; plan.sweep.size() as usize], 0);
    pipeline::in_order(plan.cases(), survey.boards_per_piece(), passing, |cases| {
        for (case, is_sure) in cases {
            // After a board that might be the first, no later one can be called so.
            let is_in_turn = filter.first.is_none() || seen.insert(settings(&others, &case));
            kept[case.number as usize] = is_in_turn && is_sure;
            undecided += u64::from(is_in_turn && !is_sure);
        }
        Ok(())
    })?;
    Ok(Filter { kept: Some(kept.into()), undecided, ..filter })
}

/// The boards of `filter` on which this game is played.
pub fn of_game(game: GameKind, filter: &Filter, plan: &Plan) -> Result<Filter> {
    let mut kept = vec![false; plan.sweep.size() as usize];
    for case in plan.cases() {
        let case = case?;
        kept[case.number as usize] = case.game == game && filter.keeps(&case);
    }
    Ok(Filter { kept: Some(kept.into()), ..filter.clone() })
}

/// The mean of `steps` over a few boards spread through the plan. What a user's formula costs can
/// be found only by evaluating it.
fn sampled_steps(plan: &Plan, boards: u64, steps: impl Fn(&Case) -> Result<u64>) -> Result<u64> {
    if boards < FEWEST_BOARDS_TO_SAMPLE {
        return Ok(0);
    }
    let mut is_sampled = vec![false; plan.sweep.size() as usize];
    let is_kept = |&number: &usize| plan.filter.kept.as_ref().is_none_or(|kept| kept[number]);
    // The stride is odd, so that the samples do not all fall on one value of an inner range.
    let stride = (boards / SAMPLES) as usize | 1;
    let numbers = (0..is_sampled.len()).filter(is_kept).skip(stride / 2).step_by(stride);
    numbers.for_each(|number| is_sampled[number] = true);
    let mut total = 0;
    for case in plan.sweep.among(Some(&is_sampled)) {
        // The run itself reports an error, at the first board that has one.
        let Ok(more) = steps(&case?) else { return Ok(0) };
        total += more;
    }
    Ok(total / SAMPLES)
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
    // Lines have a Δ only where cells have coordinates.
    let is_bare = |case: Case| metric::highest_delta(&case.board) == 0;
    let has_by_delta = !plan.omits_by_delta
        && (plan.cases().next().is_none() || !plan.cases().flatten().all(is_bare));
    let defaults =
        metric::DEFAULTS.into_iter().filter(|&metric| has_by_delta || *metric != metric::BY_DELTA);
    let mut columns = asked.unwrap_or_else(|| defaults.map(Column::Metric).collect());
    for column in own {
        if !columns.contains(column) {
            columns.push(column.clone());
        }
    }
    let mut survey = Survey::of(plan.cases(), &columns, &plan.games)?;
    if !own.is_empty() {
        survey.add_steps_per_board(sampled_steps(plan, survey.boards, |case| {
            let mut meter = Meter::new(case, &plan.games);
            own.iter().try_for_each(|column| meter.value(column).map(drop))?;
            Ok(meter.formula_steps)
        })?);
    }

    survey.identity.side_names = plan.sweep.side_names();
    survey.identity.has_shape |= !survey.identity.side_names.is_empty();
    (plan.columns, plan.survey) = (columns, survey);
    Ok(())
}

fn has_room_for_by_delta(plan: &Plan) -> bool {
    let add = |digits: u64, case: Result<Case>| {
        let more = metric::BY_DELTA.digits(plan.games.size(&case.ok()?).ok()?).ok()?;
        Some(digits + more).filter(|&digits| digits <= DEFAULT_BY_DELTA_DIGITS)
    };
    plan.cases().try_fold(0, add).is_some()
}
