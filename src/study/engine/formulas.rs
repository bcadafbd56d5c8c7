//! The formulas that the automatic report gives for its counts.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::maths::derivation::Quantity;
use crate::maths::derivation::find::{self, Finding, Standing};
use crate::maths::formula::Parameter;
use crate::maths::metric::{self, Kind};
use crate::study::measure::Row;
use crate::study::own::claimed;
use crate::study::plan::{Column, Plan};
use crate::study::select::settings;
use crate::study::sweep::{Setting, Variable};
use crate::study::vocabulary::Vocabulary;

/// A formula is tried on about this many of the boards. Its proof covers the rest.
const MOST_BOARDS: usize = 400;
const MOST_TERMS: usize = 100;

pub struct Found {
    /// Its position among the plan's columns.
    pub column: usize,
    /// The wrap and the rule, where the sweep varies them.
    pub family: Vec<Setting>,
    pub finding: Finding,
}

/// For each wrap and rule: a proved formula for each column that has one, or for one of the user's
/// own, a fit.
pub fn find(plan: &Plan, rows: &[Row]) -> Vec<Found> {
    let is_wanted = plan.has_pages() && plan.document.is_none() && plan.derivations.is_empty();
    if !is_wanted
        || plan.filter.kept.is_some()
        || plan.sweep.is_listed()
        || !plan.varied.iter().any(Variable::is_number)
    {
        return Vec::new();
    }
    let words: Vec<Variable> = [Variable::Wrap, Variable::Rule]
        .into_iter()
        .filter(|word| plan.varied.contains(word))
        .collect();
    // A count is the same in either game, so take the rows of one.
    let rows = rows.iter().filter(|row| row.case.game == rows[0].case.game);
    let mut families: BTreeMap<Vec<Setting>, Vec<&Row>> = BTreeMap::new();
    rows.for_each(|row| families.entry(settings(&words, &row.case)).or_default().push(row));
    let wanted: Vec<_> = (0..plan.columns.len())
        .flat_map(|column| families.iter().map(move |family| (column, family)))
        .collect();
    let found = |(column, (family, rows)): (usize, (&Vec<Setting>, &Vec<&Row>))| {
        Some(Found { column, family: family.clone(), finding: of_column(column, rows, plan)? })
    };
    wanted.into_par_iter().filter_map(found).collect()
}

fn of_column(position: usize, rows: &[&Row], plan: &Plan) -> Option<Finding> {
    let letters = plan.sweep.letters().ok()?;
    let proved = |quantity: &Quantity| {
        // Take boards from both ends of the sweep, so that the finder sees every parameter vary.
        let ends = rows
            .iter()
            .enumerate()
            .filter(|(place, _)| *place.min(&(rows.len() - 1 - place)) < MOST_BOARDS / 2);
        let boards = Vec::from_iter(ends.filter_map(|(_, row)| row.case.board.regular().cloned()));
        find::derived(quantity, &boards, &letters).filter(|it| it.verdict == Standing::Proved)
    };
    let names = Vocabulary::new(&plan.sweep, &[]);
    match &plan.columns[position] {
        Column::Metric(metric)
            if metric.kind == Kind::Count
                && metric.closed_form.is_some()
                && **metric != metric::CELLS =>
        {
            proved(&Quantity { metric, part: None })
        }
        Column::Metric(_) => None,
        own if let Some(finding) = claimed::quantity(Some(own.clone()), None, None, names)
            .ok()
            .and_then(|it| proved(&it)) =>
        {
            Some(finding)
        }
        Column::Own(_) => {
            let ([variable], true) = (plan.consecutive(), rows.len() <= MOST_TERMS) else {
                return None;
            };
            let parameter = match variable {
                Variable::Side => Parameter::Side,
                Variable::Length => Parameter::Length,
                Variable::Named { axis, .. } => Parameter::axes().nth(*axis)?,
                _ => Parameter::Dimension,
            };
            let rows =
                &rows[rows.iter().take_while(|row| row.value(Some(position)).is_none()).count()..];
            let terms: Vec<_> =
                rows.iter().map(|row| row.number(Some(position))).collect::<Option<_>>()?;
            let first = variable.of(&rows.first()?.case)?.number()?;
            Some(find::fit(&terms, parameter, first, &letters))
                .filter(|finding| finding.verdict == Standing::Fitted)
        }
    }
}
