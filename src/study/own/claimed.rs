//! Claims that are about a user's own quantity, or that name their columns.

use std::collections::HashMap;
use std::sync::Arc;

use crate::base::diagnostic::{Error, Result};
use crate::maths::board::{Board, CellChoice};
use crate::maths::derivation::{Claim, OwnQuantity, Quantity};
use crate::maths::formula::{Budget, Formula, Letters, Meaning, Real};
use crate::maths::metric::{self, Size};
use crate::maths::range::Deltas;
use crate::study::measure::Meter;
use crate::study::plan::{Column, Definition, Games, Origin};
use crate::study::sweep::Case;
use crate::study::vocabulary::Vocabulary;

/// Columns inside one another are written out in at most this many bytes of formula.
const LONGEST_EXPANSION: usize = 20_000;

#[derive(Debug)]
struct Measured {
    column: Column,
    in_metrics: Option<Formula>,
    games: Games,
    /// A listed board has a name, by which a file of data may know it.
    listed: HashMap<Board, Case>,
}

/// What `metric`, `delta` and `cell` say that a claim is about.
pub fn quantity(
    column: Option<Column>,
    deltas: Option<Deltas>,
    cell: Option<CellChoice>,
    names: Vocabulary,
) -> Result<Quantity> {
    match column.unwrap_or(Column::Metric(&metric::LINES)) {
        Column::Metric(metric) => Quantity::new(metric, deltas, cell),
        own if own.key().is_some() || deltas.is_some() || cell.is_some() => Err(Error::new(
            format!("a claim about `{}` is about one number for each board", own.name()),
        )
        .help("name the part in the formula, as in `by_delta(2)`")),
        own => Ok(Quantity::of_own(measured(own, names))),
    }
}

/// A claim in these letters. If it cannot be read in them alone, it may name some own columns.
pub fn claim(
    name: &str,
    text: &str,
    letters: &Letters,
    names: Vocabulary,
    origin: Origin,
) -> Result<Claim> {
    Claim::read(name, text, letters).or_else(|error| {
        let words = || text.split(|c: char| !c.is_alphanumeric() && c != '_');
        if !names.own.iter().any(|own| words().any(|word| word == own.name())) {
            return Err(error);
        }
        let formula = Formula::parse(text, &names.with_columns(letters.clone()))?;
        let definition =
            Definition::Formula(formula.clone(), names.inputs(|name| formula.uses(name)));
        let column =
            Column::own(format!("({})", formula.plain()), String::new(), definition, None, origin);
        Ok(Claim::of_columns(name, formula, measured(column, names)))
    })
}

fn measured(column: Column, names: Vocabulary) -> Arc<dyn OwnQuantity> {
    let cases = names.sweep.is_listed().then(|| names.sweep.iter()).into_iter().flatten().flatten();
    let listed = cases.filter_map(|case| Some((case.board.regular()?.clone(), case))).collect();
    let in_metrics = in_metrics(&column, &mut HashMap::new());
    Arc::new(Measured { in_metrics, column, games: Games::default(), listed })
}

/// `known` has the columns that are done, since each may be used many times.
fn in_metrics(column: &Column, known: &mut HashMap<String, Option<Formula>>) -> Option<Formula> {
    let Column::Own(own) = column else { return None };
    let Definition::Formula(formula, inputs) = &own.definition else { return None };
    let mut meanings = HashMap::new();
    for input in inputs.iter().filter(|input| input.is_own()) {
        if !known.contains_key(input.name()) {
            let formula = in_metrics(input, known).filter(|_| input.key().is_none());
            known.insert(input.name().to_owned(), formula);
        }
        meanings.insert(input.name(), known[input.name()].clone()?);
    }
    let whole =
        formula.expanded(&mut |name, _| meanings.get(name).cloned().map(Meaning::Number))?;
    (whole.plain().len() <= LONGEST_EXPANSION).then_some(whole)
}

impl OwnQuantity for Measured {
    fn name(&self) -> &str {
        self.column.name()
    }

    fn in_metrics(&self) -> Option<&Formula> {
        self.in_metrics.as_ref()
    }

    fn rests_on_data(&self) -> bool {
        self.column.rests_on_data()
    }

    fn value(&self, board: &Board, budget: &Budget) -> Result<Option<Real>> {
        let pay = |steps| {
            budget.spend(steps).map_err(|limit| limit.refusal(&format!("`{}`", self.name()), board))
        };
        pay(self.column.cost(Size::of(board)?)?.steps())?;
        let case = self.listed.get(board).cloned().unwrap_or_else(|| board.clone().into());
        let mut meter = Meter::new(&case, &self.games);
        let value = meter.value(&self.column)?;
        pay(meter.formula_steps).map(|()| value.and_then(|value| value.real()))
    }
}
