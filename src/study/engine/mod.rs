//! Runs a plan: exact results, with no formatting.

mod comparison;
mod formulas;
mod next_moves;
mod pictures;
mod rows;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::board::Board;
use crate::maths::derivation::{Expectation, Judgement};
use crate::study::measure::Row;
use crate::study::plan::Plan;
use crate::study::plan::Survey;
use crate::study::sweep::{Case, Defaults, Sweep};

pub use comparison::{Comparison, Truth};
pub use formulas::Found;
pub use next_moves::Worth;
pub use pictures::PictureFacts;

#[derive(Default)]
pub struct Results {
    /// Empty where the rows only stream into data files: see [`Self::in_pieces`].
    pub rows: Vec<Row>,
    /// Whether `rows` has every value, with none to work out again.
    is_held: bool,
    /// One judgement for each derivation of the plan, in its order; and likewise for the claims.
    pub derivations: Vec<Judgement>,
    pub claims: Vec<Judgement>,
    pub comparison: Option<Comparison>,
    pub formulas: Vec<Found>,
    /// For each picture of a board, by the name of its chart.
    pub pictures: BTreeMap<String, PictureFacts>,
    /// The first warning that any row gave.
    warning: OnceLock<String>,
}

impl Results {
    pub fn warnings(&self) -> Vec<String> {
        Vec::from_iter(self.warning.get().cloned())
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
    let (mut results, unlisted) = (Results::default(), plan.unlisted());
    for (column, filter) in &unlisted {
        let shown = plan.cases().filter(|case| case.as_ref().is_ok_and(|case| filter.keeps(case)));
        Survey::of(shown, std::slice::from_ref(column), &plan.games)?;
    }
    // Claims go first: one that breaks a limit is refused before the long work.
    if !plan.derivations.is_empty() || !plan.claims.is_empty() {
        judge(plan, &plan.cases().collect::<Result<Vec<_>>>()?, &mut results)?;
    }
    results.pictures = pictures::of_plan(plan)?;
    results.gather_rows(plan, progress)?;
    results.add_unlisted(&unlisted, plan)?;
    results.formulas = formulas::find(plan, &results.rows);
    Ok(results)
}

fn judge(plan: &Plan, cases: &[Case], results: &mut Results) -> Result<()> {
    let claims = plan.claims.par_iter().map(|placed| {
        let own = placed.sweep.as_ref().map(Sweep::cases).transpose()?;
        let kept = own.as_deref().unwrap_or(cases).iter().filter(|case| placed.filter.keeps(case));
        let boards: Result<Vec<Board>> =
            kept.map(|case| case.regular_for("a claim").cloned()).collect();
        boards
            .and_then(|boards| placed.claim.judge(&boards)?.refusing_untested())
            .map_err(|error| placed.origin.blame(error))
    });
    let boards = &match plan.sweep.is_empty() {
        true => Defaults::ANY_LENGTH.sweep()?.boards()?,
        false if plan.derivations.is_empty() => Vec::new(),
        false => cases
            .iter()
            .map(|case| case.regular_for("a derivation").cloned())
            .collect::<Result<_>>()?,
    };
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
