//! The rows of the results, laid along one variable and split into series.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::base::diagnostic::Result;
use crate::maths::board::{Rule, Wrap};
use crate::maths::count::Family;
use crate::maths::metric::{Key, Parts, Value};
use crate::study::engine::Results;
use crate::study::measure::{Meter, Row};
use crate::study::plan::chart::Plotted;
use crate::study::plan::{Filter, Plan, Quantity};
use crate::study::sweep::{Case, Setting, Variable};

/// One board, or one part of its breakdown.
pub struct Datum<'a> {
    pub row: &'a Row,
    pub part: Option<Box<BreakdownPart<'a>>>,
}

pub struct BreakdownPart<'a> {
    pub key: Key,
    /// The board's breakdown and its sum. Its parts share them, since both can be long.
    whole: Arc<(Cow<'a, Value>, BigUint)>,
}

impl BreakdownPart<'_> {
    pub fn count(&self) -> &BigUint {
        static ZERO: BigUint = BigUint::ZERO;
        self.whole.0.parts().and_then(|parts| parts.get(&self.key)).unwrap_or(&ZERO)
    }

    /// The sum of all the board's parts, shown or not.
    pub fn total(&self) -> &BigUint {
        &self.whole.1
    }
}

impl<'a> Datum<'a> {
    pub fn key(&self) -> Option<&Key> {
        self.part.as_ref().map(|part| &part.key)
    }

    pub fn setting(&self, variable: &Variable) -> Option<Setting> {
        variable.of_part(&self.row.case, self.key())
    }

    /// A breakdown gives the count of this part. A variable gives its value, if that is a number.
    pub fn value(&self, quantity: &Quantity, plan: &Plan) -> Option<Cow<'a, Value>> {
        match quantity {
            Quantity::Column(position) if plan.key(quantity).is_none() => {
                self.row.value(Some(*position))
            }
            Quantity::Column(_) => {
                Some(Cow::Owned(Value::Count(self.part.as_ref()?.count().clone())))
            }
            Quantity::Variable(variable) => {
                Some(Cow::Owned(Value::Index(self.setting(variable)?.number()?)))
            }
        }
    }

    pub fn number(&self, quantity: &Quantity, plan: &Plan) -> Option<BigRational> {
        self.value(quantity, plan)?.number()
    }
}

/// The boards that `filter` keeps; or with a `key`, each part that it keeps of that breakdown.
pub fn data<'a>(
    filter: &Filter,
    key: Option<&Variable>,
    plan: &Plan,
    results: &'a Results,
) -> Result<Vec<Datum<'a>>> {
    let rows = results.rows.iter().filter(|row| filter.keeps(&row.case));
    let Some(key) = key else { return Ok(rows.map(|row| Datum { row, part: None }).collect()) };
    let mut data = Vec::new();
    for row in rows {
        let Some(value) = row.value(plan.position_of_key(key)) else { continue };
        let total = value.parts().map(Parts::total).unwrap_or_default();
        let whole = Arc::new((value, total));
        for (key, _) in whole.0.parts().into_iter().flat_map(Parts::iter) {
            let passes = |test| Meter::new(&row.case, &plan.games).passes(test, Some(&key));
            if filter.test_of_parts().map_or(Ok(true), passes)? {
                let part = BreakdownPart { key, whole: whole.clone() };
                data.push(Datum { row, part: Some(Box::new(part)) });
            }
        }
    }
    Ok(data)
}

pub struct RowSeries<'a> {
    /// `side 3`, or `side 3, wrapped`: what sets it apart from the others. Empty if nothing does.
    pub label: String,
    /// In order along the axis.
    pub rows: Vec<(Setting, Datum<'a>)>,
}

impl RowSeries<'_> {
    /// The closed form that every board of the series follows, if there is one.
    pub fn family(&self) -> Option<Family> {
        let boards = self.rows.iter().map(|(_, datum)| datum.row.case.board.regular());
        Family::shared_by(boards.collect::<Option<Vec<_>>>()?)
    }
}

pub fn split<'a>(
    plotted: &Plotted,
    plan: &Plan,
    results: &'a Results,
) -> Result<Vec<RowSeries<'a>>> {
    let mut groups: BTreeMap<Vec<Setting>, Vec<(Setting, Datum)>> = BTreeMap::new();
    for datum in data(&plotted.filter, plotted.key(), plan, results)? {
        if let Some((slot, series)) = plotted.locate(&datum.row.case, datum.key()) {
            groups.entry(series).or_default().push((slot, datum));
        }
    }
    let first = groups.keys().next().cloned().unwrap_or_default();
    let differs: Vec<bool> =
        (0..first.len()).map(|index| groups.keys().any(|key| key[index] != first[index])).collect();
    let series = |(key, mut rows): (Vec<Setting>, Vec<(Setting, Datum<'a>)>)| {
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        let parts =
            plotted.series_by.iter().zip(&key).zip(&differs).filter(|(_, differs)| **differs);
        let label = parts
            .map(|((variable, setting), _)| variable.describe(setting))
            .collect::<Vec<_>>()
            .join(", ");
        RowSeries { label, rows }
    };
    Ok(groups.into_iter().map(series).collect())
}

/// What these boards have in common apart from defaults, to follow a caption: ` (side 3)`, or nothing.
pub fn shared_settings<'a>(cases: impl Iterator<Item = &'a Case> + Clone, plan: &Plan) -> String {
    let Some(first) = cases.clone().next() else { return String::new() };
    let excess = |case: &Case| {
        Some(i128::from(case.board.length()) - i128::from(Variable::Side.of(case)?.number()?))
    };
    let offset =
        excess(first).filter(|&offset| cases.clone().all(|case| excess(case) == Some(offset)));
    let shared = |variable: Variable| {
        let is_shared = |setting: &Setting| {
            cases.clone().all(|case| variable.of(case).as_ref() == Some(setting))
        };
        let Some(setting) = variable.of(first).filter(is_shared) else {
            return offset.filter(|&offset| variable == Variable::Length && offset != 0).map(
                |offset| {
                    format!("length = side {} {}", if offset < 0 { '−' } else { '+' }, offset.abs())
                },
            );
        };
        let is_default = match variable {
            Variable::Length => offset == Some(0),
            _ => matches!(setting, Setting::Wrap(Wrap::None) | Setting::Rule(Rule::TicTacToe)),
        };
        (!is_default).then(|| variable.describe(&setting))
    };
    // Named sides imply the dimension, so the caption need not state it.
    let is_implied = |variable: &Variable| match variable {
        Variable::Board => false,
        Variable::Dimension => plan.sweep.side_names().is_empty(),
        _ => true,
    };
    let variables = plan.sweep.variables().into_iter().filter(is_implied);
    let settings: Vec<String> = variables.filter_map(shared).collect();
    if settings.is_empty() { String::new() } else { format!(" ({})", settings.join(", ")) }
}
