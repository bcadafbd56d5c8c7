//! The rows of the results, laid along one variable and split into series.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::OnceLock;

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::base::diagnostic::Result;
use crate::maths::board::{Rule, Wrap};
use crate::maths::count::Family;
use crate::maths::metric::{Key, Parts, Value};
use crate::publish::page::plot::Amount;
use crate::study::engine::Results;
use crate::study::measure::{Meter, Row};
use crate::study::plan::Column;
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
    /// The board's breakdowns by that key. Its parts share them, since they can be long.
    wholes: Arc<[Whole<'a>]>,
}

struct Whole<'a> {
    column: Column,
    value: Cow<'a, Value>,
    total: OnceLock<Option<BigRational>>,
}

impl<'a> Datum<'a> {
    pub fn key(&self) -> Option<&Key> {
        self.part.as_ref().map(|part| &part.key)
    }

    pub fn setting(&self, variable: &Variable) -> Option<Setting> {
        variable.of_part(&self.row.case, self.key())
    }

    /// A breakdown gives this part of it. A variable gives its value, if that is a number.
    pub fn value(&self, quantity: &Quantity, plan: &Plan) -> Option<Cow<'a, Value>> {
        match quantity {
            Quantity::Variable(variable) => {
                Some(Cow::Owned(Value::Index(self.setting(variable)?.number()?)))
            }
            _ if plan.key(quantity).is_some() => {
                let Whole { column, value, .. } = self.whole(quantity, plan)?;
                let part = value.parts()?.get(self.key()?).cloned();
                part.or_else(|| (!column.is_own()).then_some(BigUint::ZERO.into())).map(Cow::Owned)
            }
            Quantity::Column(position) => self.row.value(Some(*position)),
            Quantity::Unlisted(column) => self.row.unlisted(column).map(Cow::Borrowed),
        }
    }

    pub fn amount(&self, quantity: &Quantity, plan: &Plan) -> Option<Amount> {
        Amount::of(&*self.value(quantity, plan)?)
    }

    /// The sum of all the board's parts of a breakdown, shown or not.
    pub fn total(&self, quantity: &Quantity, plan: &Plan) -> Option<&BigRational> {
        let whole = self.whole(quantity, plan)?;
        whole.total.get_or_init(|| whole.value.parts()?.total()?.number()).as_ref()
    }

    fn whole(&self, quantity: &Quantity, plan: &Plan) -> Option<&Whole<'a>> {
        let column = plan.column(quantity).ok()?;
        self.part.as_ref()?.wholes.iter().find(|whole| whole.column == *column)
    }
}

/// The boards that `filter` keeps; or if some of what is `shown` are breakdowns, each part of those that it keeps.
pub fn data<'a>(
    filter: &Filter,
    shown: &[Quantity],
    plan: &Plan,
    results: &'a Results,
) -> Result<Vec<Datum<'a>>> {
    let rows = results.rows.iter().filter(|row| filter.keeps(&row.case));
    let breakdowns = Vec::from_iter(shown.iter().filter(|it| plan.kind(it).breakdown().is_some()));
    if breakdowns.is_empty() {
        return Ok(rows.map(|row| Datum { row, part: None }).collect());
    }
    let mut data = Vec::new();
    for row in rows {
        let whole = |&quantity: &&Quantity| {
            let column = plan.column(quantity).ok()?;
            let value = match quantity {
                Quantity::Column(position) => row.value(Some(*position)),
                _ => row.unlisted(column).map(Cow::Borrowed),
            };
            Some(Whole { column: column.clone(), value: value?, total: OnceLock::new() })
        };
        let wholes: Arc<[Whole]> = breakdowns.iter().filter_map(whole).collect();
        let parts = wholes.iter().filter_map(|whole| whole.value.parts()).flat_map(Parts::iter);
        for key in BTreeSet::from_iter(parts.map(|(key, _)| key)) {
            let passes = |test| Meter::new(&row.case, &plan.games).passes(test, Some(&key));
            if filter.test_of_parts().map_or(Ok(true), passes)? {
                let part = BreakdownPart { key, wholes: wholes.clone() };
                data.push(Datum { row, part: Some(Box::new(part)) });
            }
        }
    }
    Ok(data)
}

pub struct RowSeries<'a> {
    /// `side 3`, or `side 3, wrapped`: what sets it apart from the others. Empty if nothing does.
    pub label: String,
    /// The settings that its label names.
    pub settings: Vec<Setting>,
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
    shown: &[Quantity],
    plan: &Plan,
    results: &'a Results,
) -> Result<Vec<RowSeries<'a>>> {
    let mut groups: BTreeMap<Vec<Setting>, Vec<(Setting, Datum)>> = BTreeMap::new();
    for datum in
        data(&plotted.filter, &plan.with_keys(shown.to_vec(), plotted.key()), plan, results)?
    {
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
        let settings = parts.clone().map(|((_, setting), _)| setting.clone()).collect();
        let label = parts
            .map(|((variable, setting), _)| variable.describe(setting))
            .collect::<Vec<_>>()
            .join(", ");
        RowSeries { label, settings, rows }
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
    let is_worth_stating = |variable: &Variable| match variable {
        Variable::Board => false,
        Variable::Dimension => plan.sweep.side_names().is_empty(),
        _ => true,
    };
    let variables = plan.sweep.variables().into_iter().filter(is_worth_stating);
    let settings: Vec<String> = variables.filter_map(shared).collect();
    if settings.is_empty() { String::new() } else { format!(" ({})", settings.join(", ")) }
}
