//! A table's exact contents, before a page rounds or cuts them.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use rayon::iter::Either;

use super::digits::Digits;
use super::order::sort;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::metric;
use crate::maths::metric::{Kind, Value};
use crate::publish::page::text::Text;
use crate::publish::report::charts::series::{Datum, data};
use crate::study::engine::Results;
use crate::study::plan::table::{Layout, TwoWay};
use crate::study::plan::table::{Look, Table};
use crate::study::plan::{Plan, Quantity};
use crate::study::sweep::{Case, Setting, Variable};

const MAX_PLACES: usize = 20_000_000;

pub struct Ledger<'a> {
    pub headings: Vec<Heading>,
    /// How many of the first columns say which row is which.
    pub keys: usize,
    pub length: usize,
    pub has_outcomes: bool,
    /// Whether each of these rows is to be shown as a column.
    pub is_transposed: bool,
    /// Rows are made on demand, since a page shows few of them.
    pub row: Box<dyn Fn(usize) -> Vec<Entry<'a>> + Send + Sync + 'a>,
}

pub struct Heading {
    pub word: Word,
    /// The label that its author gave it, which a page shows in place of the word.
    pub typeset: Option<Text>,
    pub is_number: bool,
    pub digits: Digits,
    /// A page leaves out some of the columns that the data files have.
    pub is_on_page: bool,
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
        Self { word, typeset: None, is_number, digits: Digits::default(), is_on_page: true }
    }

    fn of(variable: &Variable) -> Self {
        Self::new(Word::new(variable.label(), variable.name()), variable.is_number())
    }
}

impl<'a> Ledger<'a> {
    pub fn of(table: &Table, plan: &'a Plan, results: &'a Results) -> Result<Self> {
        let mut data = data(&table.filter, &table.quantities(plan), plan, results)?;
        table.order.iter().for_each(|order| sort(&mut data, order, plan));
        let ledger = match &table.layout {
            Layout::Plain(columns) => Self::plain(columns.clone(), data, plan),
            Layout::TwoWay(of, look) => {
                Self::two_way(of.clone(), look, table.order.is_some(), data, plan)?
            }
        };
        if table.is_transposed {
            check_places(ledger.length * ledger.headings.len())?;
        }
        Ok(Self { is_transposed: table.is_transposed, ..ledger })
    }

    /// Leaves on the page only the columns that were asked for, and those that tell the rows apart.
    pub fn trim(&mut self, table: &Table, plan: &Plan) {
        let Layout::Plain(asked) = &table.layout else { return };
        let is_reason =
            |heading: &Heading| heading.word.filed == format!("{}_reason", metric::OUTCOME.name);
        let firsts = Vec::from_iter(
            [&table.filter, &plan.filter].iter().flat_map(|it| &it.first).map(Variable::name),
        );
        let is_variable = |heading: &Heading| {
            let is_asked = asked
                .iter()
                .any(|(it, _)| plan.column(it).is_err_and(|it| it.name() == heading.word.filed));
            is_asked || firsts.contains(&&*heading.word.filed)
        };
        let words = |index| {
            let word = |entry: Entry| {
                if let Entry::Word(word) = entry { word.shown } else { String::new() }
            };
            Vec::from_iter((self.row)(index).into_iter().map(word))
        };
        // Far more rows than a page shows.
        let rows = Vec::from_iter(
            (0..self.length).filter(|row| *row.min(&(self.length - 1 - row)) < 500).map(words),
        );
        let kinds = |places: &[usize]| {
            BTreeSet::from_iter(
                rows.iter().map(|row| Vec::from_iter(places.iter().map(|&it| &row[it]))),
            )
            .len()
        };
        let mut kept = Vec::from_iter(
            (0..self.headings.len())
                .filter(|&it| it < self.keys || is_variable(&self.headings[it])),
        );
        let all = kinds(&kept);
        for place in (0..self.keys).rev().filter(|&place| !is_variable(&self.headings[place])) {
            let others = Vec::from_iter(kept.iter().copied().filter(|&other| other != place));
            let is_name = self.headings[place].word.filed == "name";
            kept = if kinds(&others) == all && !is_name { others } else { kept };
        }
        for (place, heading) in self.headings.iter_mut().enumerate() {
            heading.is_on_page =
                if place < self.keys { kept.contains(&place) } else { !is_reason(heading) };
        }
    }

    /// The headings and then the rows, as the data files have them.
    pub fn records(&self) -> impl Iterator<Item = Vec<Entry<'a>>> {
        let heading = |it: &Heading| Entry::Word(Word::new("", &it.word.filed));
        let headings = Vec::from_iter(self.headings.iter().map(heading));
        let records = [headings].into_iter().chain((0..self.length).map(&self.row));
        match self.is_transposed {
            true => Either::Left(transposed(records).into_iter()),
            false => Either::Right(records),
        }
    }

    /// A row for each datum: what tells it apart, and then the other `columns`.
    pub fn plain(mut columns: Vec<(Quantity, Look)>, data: Vec<Datum<'a>>, plan: &'a Plan) -> Self {
        let mut keys = key_variables(plan, &data);
        keys.extend(columns.iter().find_map(|(column, _)| plan.key(column)));
        keys.retain(|key| {
            !columns.iter().any(|(it, _)| plan.column(it).is_err_and(|it| it.name() == key.name()))
        });
        let has_names = plan.survey.identity.has_name;
        let key_count = keys.len() + usize::from(has_names);
        columns.splice(..0, keys.into_iter().map(|key| (Quantity::Variable(key), Look::default())));

        let mut headings =
            Vec::from_iter(has_names.then(|| Heading::new(Word::new("name", "name"), false)));
        for (quantity, look) in &columns {
            let (kind, name) = (plan.kind(quantity), plan.name(quantity));
            let label =
                kind.breakdown().map_or_else(|| plan.label(quantity), |it| it.counted.into());
            let is_number =
                plan.column(quantity).map_or_else(Variable::is_number, |_| kind.is_numeric());
            let heading = Heading::new(Word::new(label, name), is_number);
            headings.push(Heading {
                digits: digits(&data, quantity, look, plan),
                typeset: look.label.as_ref().map(Text::of_label),
                ..heading
            });
            if kind == Kind::Outcome {
                headings.push(Heading::new(Word::new("reason", format!("{name}_reason")), false));
            }
        }
        let length = data.len();
        let has_outcomes = columns.iter().any(|(column, _)| plan.kind(column) == Kind::Outcome);
        let row = move |index: usize| {
            let datum = &data[index];
            let name = datum.row.case.name().unwrap_or_default();
            let mut entries = Vec::from_iter(has_names.then(|| Entry::Word(Word::new(name, name))));
            for entry in columns.iter().map(|(quantity, _)| entry(datum, quantity, plan)) {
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
        Self {
            headings,
            keys: key_count,
            length,
            has_outcomes,
            is_transposed: false,
            row: Box::new(row),
        }
    }

    /// With `is_sorted`, each row comes where its first datum does.
    fn two_way(
        of: TwoWay,
        look: &Look,
        is_sorted: bool,
        data: Vec<Datum<'a>>,
        plan: &'a Plan,
    ) -> Result<Self> {
        let (mut rows, mut columns) =
            (BTreeMap::<Setting, (usize, Vec<Datum>)>::new(), BTreeSet::new());
        let (digits, is_number) =
            (digits(&data, &of.value, look, plan), plan.kind(&of.value).is_numeric());
        for (place, datum) in data.into_iter().enumerate() {
            if let Some((row, column)) = datum.setting(&of.rows).zip(datum.setting(&of.columns)) {
                columns.insert(column);
                rows.entry(row).or_insert((place, Vec::new())).1.push(datum);
            }
        }
        check_places(rows.len() * columns.len())?;
        // The first heading names the variable, as in `side 3`. Later numbers stand alone.
        let heading = |(index, setting): (usize, &Setting)| {
            let Word { shown, filed } = Word::of(setting);
            let shown = if index == 0 || !of.columns.is_number() {
                of.columns.describe(setting)
            } else {
                shown
            };
            Heading { digits, ..Heading::new(Word { shown, filed }, is_number) }
        };
        let headings = [Heading::of(&of.rows)]
            .into_iter()
            .chain(columns.iter().enumerate().map(heading))
            .chain(of.has_total.then(|| Heading {
                digits,
                ..Heading::new(Word::new("total", "total"), is_number)
            }))
            .collect();
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_key(|(_, (first, _))| is_sorted.then_some(*first));
        let (length, has_outcomes) = (rows.len(), plan.kind(&of.value) == Kind::Outcome);
        let row = move |index: usize| {
            let (setting, (_, data)) = &rows[index];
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
        Ok(Self {
            headings,
            keys: 1,
            length,
            has_outcomes,
            is_transposed: false,
            row: Box::new(row),
        })
    }
}

/// The sum of a row, which is undefined if any of its values is.
fn total<'a>(data: &[Datum], value: &Quantity, plan: &Plan) -> Entry<'a> {
    let values = data.iter().map(|datum| datum.value(value, plan)).collect::<Option<Vec<_>>>();
    let sum = values.and_then(|values| Value::sum(values.iter().map(|value| &**value)));
    sum.map_or(Entry::Undefined, |sum| Entry::Value(Cow::Owned(sum)))
}

pub fn transposed<T>(rows: impl Iterator<Item = Vec<T>>) -> Vec<Vec<T>> {
    let mut columns: Vec<Vec<T>> = Vec::new();
    for row in rows {
        columns.resize_with(row.len(), Vec::new);
        columns.iter_mut().zip(row).for_each(|(column, item)| column.push(item));
    }
    columns
}

fn check_places(places: usize) -> Result<()> {
    match places > MAX_PLACES {
        true => Err(Error::new(format!(
            "this table passes the limit of {} places",
            grouped(MAX_PLACES)
        ))
        .help("keep fewer boards with `where`")),
        false => Ok(()),
    }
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

fn entry<'a>(datum: &Datum<'a>, quantity: &Quantity, plan: &Plan) -> Entry<'a> {
    let case: &Case = &datum.row.case;
    match quantity {
        Quantity::Variable(Variable::Board) => {
            Entry::Word(Word::new(case.shape_text(), case.shape_ascii()))
        }
        Quantity::Variable(variable) => {
            datum.setting(variable).map_or(Entry::Absent, |setting| Entry::Word(Word::of(&setting)))
        }
        _ => datum.value(quantity, plan).map_or(Entry::Undefined, Entry::Value),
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

fn digits(data: &[Datum], quantity: &Quantity, look: &Look, plan: &Plan) -> Digits {
    let may_have_places = !matches!(plan.kind(quantity), Kind::Count | Kind::Index);
    let data = data.iter().filter(move |_| may_have_places);
    Digits::of(data.filter_map(|datum| datum.value(quantity, plan)), look)
}
