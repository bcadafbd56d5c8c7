//! Runs a plan: exact results, with no formatting.

mod comparison;
mod identity;
mod row;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::derivation::{Expectation, Judgement};
use crate::maths::metric::{self, Value};
use crate::study::experiment::{Filter, Plan};
use crate::study::sweep::Case;

pub use comparison::{Comparison, Entrant, Truth};
pub use identity::Identity;
pub use row::{Row, measure};

#[derive(Default)]
pub struct Results {
    pub rows: Vec<Row>,
    /// One for each of the plan's, in its order.
    pub derivations: Vec<Judgement>,
    pub claims: Vec<Judgement>,
    pub comparison: Option<Comparison>,
    pub warnings: Vec<String>,
}

impl Results {
    pub fn warnings(&self) -> Vec<String> {
        self.warnings.clone()
    }

    /// The verdicts that are not what the experiment expects.
    pub fn surprises<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = &'a Judgement> {
        let derivations = self.derivations.iter().map(|judgement| (judgement, Expectation::Holds));
        let claims =
            self.claims.iter().zip(plan.claims.iter().map(|placed| placed.claim.expectation));
        derivations
            .chain(claims)
            .filter(|(judgement, expected)| !expected.is_met_by(judgement.verdict))
            .map(|(judgement, _)| judgement)
    }
}

pub fn run(plan: &Plan, progress: &Progress) -> Result<Results> {
    let mut results = Results::default();
    // Claims go first: one that breaks a limit is refused before the long work.
    if !plan.derivations.is_empty() || !plan.claims.is_empty() {
        judge(plan, &plan.sweep.cases()?, &mut results)?;
    }
    results.rows.reserve_exact(plan.sweep.size() as usize);
    plan.sweep.each(|case| {
        results.rows.push(Row { case, values: Box::default() });
        Ok(())
    })?;
    results.warnings.extend(fill(&mut results.rows, plan, progress)?);
    Ok(results)
}

fn judge(plan: &Plan, cases: &[Case], results: &mut Results) -> Result<()> {
    let kept = |filter: &Filter| -> Vec<Board> {
        cases.iter().filter(|case| filter.keeps(case)).map(|case| case.board.clone()).collect()
    };
    let boards = &kept(&Filter::default());
    let claims = plan.claims.par_iter().map(|placed| {
        placed.claim.judge(&kept(&placed.filter)).map_err(|error| placed.place.blame(error))
    });
    results.claims = in_order(claims.collect())?;
    results.derivations =
        in_order(plan.derivations.par_iter().map(|derivation| derivation.judge(boards)).collect())?;
    results.comparison = Comparison::of(plan, cases, &results.claims);
    Ok(())
}

/// The first error by position, whichever thread met one first.
fn in_order<T>(results: Vec<Result<T>>) -> Result<Vec<T>> {
    results.into_iter().collect()
}

/// Measures every row on all cores, and gives the first warning.
fn fill(rows: &mut [Row], plan: &Plan, progress: &Progress) -> Result<Option<String>> {
    progress.start(rows.len() as u64);
    let own_digits = AtomicU64::new(0);
    let first_failure = AtomicU64::new(u64::MAX);
    let fill_batch = |(number, rows): (usize, &mut [Row])| {
        let mut warning = None;
        // A batch before a failed one still runs, so the error is the same at any thread count.
        for row in rows.iter_mut().take_while(|_| number as u64 <= first_failure.load(Relaxed)) {
            let measured = measure(&row.case.board, &plan.columns, plan.budget)
                .and_then(|measured| {
                    check_size(&measured.values, plan, &own_digits).map(|()| measured)
                })
                .inspect_err(|_| _ = first_failure.fetch_min(number as u64, Relaxed))?;
            (row.values, warning) = (measured.values, warning.or(measured.warning));
        }
        progress.advance(rows.len() as u64);
        Ok(warning)
    };
    // Batches keep the cores from contending for the progress count on long sweeps of quick boards.
    let batch = (rows.len() / 1000).max(1);
    let warnings =
        in_order(rows.par_chunks_mut(batch).with_max_len(1).enumerate().map(fill_batch).collect())?;
    Ok(warnings.into_iter().flatten().next())
}

/// The plan could not know how large a column of the user's own would be.
fn check_size(values: &[Option<Value>], plan: &Plan, digits_so_far: &AtomicU64) -> Result<()> {
    for (column, value) in plan.columns.iter().zip(values) {
        if let (true, Some(Value::Ratio(ratio))) = (column.is_own(), value) {
            let digits = (ratio.numer().bits() + ratio.denom().bits()) * 3 / 10;
            metric::check_total(digits_so_far.fetch_add(digits, Relaxed) + digits)?;
        }
    }
    Ok(())
}
