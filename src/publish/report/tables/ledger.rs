//! A table's exact contents, before a page rounds or cuts them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use num_rational::BigRational;
use num_traits::Signed;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{compare, grouped, whole};
use crate::maths::formula::{self, Budget};
use crate::maths::metric::{Kind, Value};
use crate::publish::report::charts::series::{Datum, data};
use crate::study::engine::Results;
use crate::study::plan::table::{Layout, TwoWay};
use crate::study::plan::{Filter, Plan, Quantity};
use crate::study::sweep::{Case, Setting, Variable};

const MAX_PLACES: usize = 20_000_000;

pub struct Ledger<'a> {
    pub headings: Vec<Heading>,
    /// How many of the first columns say which row is which.
    pub keys: usize,
    pub length: usize,
    pub has_outcomes: bool,
    /// Rows are made on demand, since a page shows few of them.
    pub row: Box<dyn Fn(usize) -> Vec<Entry<'a>> + Send + Sync + 'a>,
}

pub struct Heading {
    pub word: Word,
    pub is_number: bool,
    /// Decimal places for its ratios.
    pub places: u32,
}

/// Text as a page shows it, and as a data file has it.
pub struct Word {
    pub shown: String,
    pub filed: String,
}

pub enum Entry<'a> {
    Word(Word),
    Value(Cow<'a, Value>),
    Undefined,
    /// No board is at this place.
    Absent,
}

impl Word {
    fn new(shown: impl Into<String>, filed: impl Into<String>) -> Self {
        Self { shown: shown.into(), filed: filed.into() }
    }

    fn of(setting: &Setting) -> Self {
        let text =
            if let Setting::Wrap(wrap) = setting { wrap.to_string() } else { setting.to_string() };
        Self::new(&text, &text)
    }
}

impl Heading {
    fn new(word: Word, is_number: bool) -> Self {
        Self { word, is_number, places: 0 }
    }

    fn of(variable: &Variable) -> Self {
        Self::new(Word::new(variable.label(), variable.name()), variable.is_number())
    }
}

impl<'a> Ledger<'a> {
    pub fn of(
        layout: &Layout,
        filter: &Filter,
        plan: &'a Plan,
        results: &'a Results,
    ) -> Result<Self> {
        match layout {
            Layout::Plain(columns) => {
                let key = columns.iter().find_map(|column| plan.key(column));
                Ok(Self::plain(columns.clone(), data(filter, key.as_ref(), plan, results)?, plan))
            }
            Layout::TwoWay(of) => {
                Self::two_way(of.clone(), data(filter, of.key(), plan, results)?, plan)
            }
        }
    }

    /// A row for each datum: what tells it apart, and then the other `columns`.
    pub fn plain(mut columns: Vec<Quantity>, data: Vec<Datum<'a>>, plan: &'a Plan) -> Self {
        let mut keys = key_variables(plan, &data);
        keys.extend(columns.iter().find_map(|column| plan.key(column)));
        keys.retain(|key| !columns.contains(&Quantity::Variable(key.clone())));
        let has_names = plan.survey.identity.has_name;
        let key_count = keys.len() + usize::from(has_names);
        columns.splice(..0, keys.into_iter().map(Quantity::Variable));

        let mut headings =
            Vec::from_iter(has_names.then(|| Heading::new(Word::new("name", "name"), false)));
        for quantity in &columns {
            let column = match quantity {
                Quantity::Column(position) => &plan.columns[*position],
                Quantity::Variable(variable) => {
                    headings.push(Heading::of(variable));
                    continue;
                }
            };
            let label = column
                .kind()
                .breakdown()
                .map_or_else(|| column.label(), |breakdown| breakdown.counted.into());
            let heading = Heading::new(Word::new(label, column.name()), is_numeric(column.kind()));
            headings.push(Heading { places: places(&data, quantity, plan), ..heading });
            if column.kind() == Kind::Outcome {
                headings.push(Heading::new(
                    Word::new("reason", format!("{}_reason", column.name())),
                    false,
                ));
            }
        }
        let length = data.len();
        let has_outcomes = columns.iter().any(|column| plan.kind(column) == Kind::Outcome);
        let row = move |index: usize| {
            let datum = &data[index];
            let name = datum.row.case.name().unwrap_or_default();
            let mut entries = Vec::from_iter(has_names.then(|| Entry::Word(Word::new(name, name))));
            for entry in columns.iter().map(|quantity| entry(datum, quantity, plan)) {
                let reason = match &entry {
                    Entry::Value(value) if let Value::Outcome(reason) = &**value => {
                        Some(Word::new(reason.mark().1, reason.name()))
                    }
                    _ => None,
                };
                entries.extend([entry].into_iter().chain(reason.map(Entry::Word)));
            }
            entries
        };
        Self { headings, keys: key_count, length, has_outcomes, row: Box::new(row) }
    }

    fn two_way(of: TwoWay, data: Vec<Datum<'a>>, plan: &'a Plan) -> Result<Self> {
        let (mut rows, mut columns) = (BTreeMap::<Setting, Vec<Datum>>::new(), BTreeSet::new());
        let (places, is_number) =
            (places(&data, &of.value, plan), is_numeric(plan.kind(&of.value)));
        for datum in data {
            if let Some((row, column)) = datum.setting(&of.rows).zip(datum.setting(&of.columns)) {
                columns.insert(column);
                rows.entry(row).or_default().push(datum);
            }
        }
        if rows.len() * columns.len() > MAX_PLACES {
            return Err(Error::new(format!(
                "this table passes the limit of {} places",
                grouped(MAX_PLACES)
            ))
            .help("keep fewer boards with `where`"));
        }
        // The first heading names the variable, as in `side 3`. Later numbers stand alone.
        let heading = |(index, setting): (usize, &Setting)| {
            let Word { shown, filed } = Word::of(setting);
            let shown = if index == 0 || !of.columns.is_number() {
                of.columns.describe(setting)
            } else {
                shown
            };
            Heading { word: Word { shown, filed }, is_number, places }
        };
        let headings = [Heading::of(&of.rows)]
            .into_iter()
            .chain(columns.iter().enumerate().map(heading))
            .chain(of.has_total.then(|| Heading {
                word: Word::new("total", "total"),
                is_number,
                places,
            }))
            .collect();
        let rows = Vec::from_iter(rows);
        let (length, has_outcomes) = (rows.len(), plan.kind(&of.value) == Kind::Outcome);
        let row = move |index: usize| {
            let (setting, data) = &rows[index];
            let by_column =
                BTreeMap::from_iter(data.iter().map(|it| (it.setting(&of.columns), it)));
            let cell = |column: &Setting| {
                let datum = by_column.get(&Some(column.clone()));
                datum.map_or(Entry::Absent, |datum| with_mark(entry(datum, &of.value, plan)))
            };
            let total = of.has_total.then(|| total(data, &of.value, plan));
            let cells = columns.iter().map(cell).chain(total);
            [Entry::Word(Word::of(setting))].into_iter().chain(cells).collect()
        };
        Ok(Self { headings, keys: 1, length, has_outcomes, row: Box::new(row) })
    }
}

/// The sum of a row, which is undefined if any of its values is.
fn total<'a>(data: &[Datum], value: &Quantity, plan: &Plan) -> Entry<'a> {
    let add = |sum: BigRational, datum: &Datum| {
        formula::add(&sum, &datum.number(value, plan)?, &Budget::new(u64::MAX)).ok()
    };
    let value = |sum: BigRational| match plan.kind(value) {
        Kind::Ratio => Value::ratio(sum),
        _ => Value::Count(sum.numer().magnitude().clone()),
    };
    let sum = data.iter().try_fold(whole(0), add);
    sum.map_or(Entry::Undefined, |sum| Entry::Value(Cow::Owned(value(sum))))
}

/// A two-way table has no column for an outcome's reason, so the reason's letter follows it.
fn with_mark(entry: Entry) -> Entry {
    match &entry {
        Entry::Value(value) if let Value::Outcome(reason) = &**value => Entry::Word(Word::new(
            format!("{} ({})", reason.outcome().in_words(), reason.mark().0),
            reason.outcome().name(),
        )),
        _ => entry,
    }
}

fn is_numeric(kind: Kind) -> bool {
    kind.is_number() || kind.breakdown().is_some()
}

fn entry<'a>(datum: &Datum<'a>, quantity: &Quantity, plan: &Plan) -> Entry<'a> {
    let case: &Case = &datum.row.case;
    match quantity {
        Quantity::Variable(Variable::Board) => {
            Entry::Word(Word::new(case.shape_text(), case.shape_ascii()))
        }
        Quantity::Variable(variable) => {
            datum.setting(variable).map_or(Entry::Absent, |setting| Entry::Word(Word::of(&setting)))
        }
        Quantity::Column(_) => datum.value(quantity, plan).map_or(Entry::Undefined, Entry::Value),
    }
}

/// The variables that a table needs to tell its boards apart.
fn key_variables(plan: &Plan, data: &[Datum]) -> Vec<Variable> {
    let (swept, identity, is_listed) =
        (plan.sweep.varied(), &plan.survey.identity, plan.sweep.is_listed());
    let is_key = |variable: &Variable| match variable {
        Variable::Board | Variable::Named { .. } => true,
        Variable::Side | Variable::Dimension if is_listed || !identity.side_names.is_empty() => {
            false
        }
        Variable::Side | Variable::Dimension => swept.is_empty() || swept.contains(variable),
        Variable::Length if is_listed || swept.is_empty() => true,
        Variable::Length => data
            .iter()
            .map(|datum| &datum.row.case.board)
            .any(|board| board.side() != Some(board.length())),
        Variable::Wrap if is_listed => identity.has_wrap,
        Variable::Rule if is_listed => identity.has_rule,
        Variable::Game => true,
        Variable::Wrap | Variable::Rule | Variable::Key(_) => swept.contains(variable),
    };
    plan.sweep.variables().into_iter().filter(is_key).collect()
}

/// Decimal places for some ratios: none if all are whole, and fewer if some are large.
fn places(data: &[Datum], quantity: &Quantity, plan: &Plan) -> u32 {
    let values = || data.iter().filter_map(|datum| datum.number(quantity, plan));
    match plan.kind(quantity) != Kind::Ratio || values().all(|value| value.is_integer()) {
        true => 0,
        false if values().any(|value| compare(&value.abs(), &whole(1000)).is_ge()) => 3,
        false => 6,
    }
}
