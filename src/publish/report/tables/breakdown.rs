//! The automatic table of a breakdown, with a row for each board.

use num_bigint::BigUint;

use super::cell::{Cell, NARROW};
use super::digits::Digits;
use super::draft::Draft;
use super::ledger::Ledger;
use crate::base::exact::Shown;
use crate::maths::metric::{Breakdown, Key, Keys, Parts, Value};
use crate::publish::page::model::TableColumn;
use crate::publish::report::charts::series::Datum;
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::Plan;
use crate::study::plan::table::Look;
use crate::study::sweep::Variable;

/// The places of a breakdown's ratios are chosen from this many boards.
const MOST_COMPARED: usize = 100;

pub fn draft<'a>(
    position: usize,
    breakdown: &'static Breakdown,
    plan: &'a Plan,
    results: &'a Results,
) -> Draft<'a> {
    let all: Vec<&Row> = results.rows.iter().collect();
    let values = all.iter().take(MOST_COMPARED).filter_map(|row| row.value(Some(position)));
    let values = Vec::from_iter(values.filter(|value| !value.is_whole()));
    let parts = Vec::from_iter(
        values.iter().filter_map(|it| it.parts()).flat_map(Parts::iter).map(|it| it.1),
    );
    let digits = Digits::of(parts.into_iter(), &Look::default());
    let cell = move |value: &Value| Cell::number(value, digits, NARROW);
    let is_own = plan.columns[position].is_own();
    let by_key = |rows, keys: Vec<Key>| {
        let heading = |key: &Key| {
            TableColumn::numbers(Variable::Key(breakdown).describe(&key.clone().into()))
        };
        beside_boards(rows, keys.iter().map(heading).collect(), position, plan, move |parts| {
            // Below a board's first key there is nothing to count; past its last, the key has no meaning.
            let is_below = |key: &Key| parts.iter().next().is_some_and(|(first, _)| *key < first);
            let zero = Value::Count(BigUint::ZERO);
            let count = |key| {
                parts
                    .get(key)
                    .or((is_below(key) && !is_own).then_some(&zero))
                    .map_or_else(Cell::default, cell)
            };
            keys.iter().map(count).collect()
        })
    };
    match breakdown.keys {
        Keys::Words(words) => by_key(all, Key::words(words).collect()),
        Keys::Run { first, last, shown, unit } => {
            // A board's counts may stop far short of its bound, and a few boards are quickly looked at.
            let are_few = all.len() <= MOST_COMPARED;
            let seen = |row: &Row| match row.value(Some(position))?.parts()?.iter().last()?.0 {
                Key::Number(key) => Some(key),
                _ => None,
            };
            let last = |row: &Row| {
                are_few.then(|| seen(row)).flatten().unwrap_or_else(|| last(&row.case.board))
            };
            let fitting: Vec<&Row> = all.iter().copied().filter(|row| last(row) <= shown).collect();
            let (rows, highest, cut) = match fitting.iter().map(|row| last(row)).max() {
                Some(highest) if fitting.len() == all.len() => (fitting, highest, None),
                Some(highest) => (
                    fitting,
                    highest,
                    Some(format!("Boards of more than {shown} {unit} are left out.")),
                ),
                None => (
                    all,
                    shown / 2,
                    Some(format!("{} above {} is left out.", breakdown.symbol, shown / 2)),
                ),
            };
            let lowest = rows.iter().map(|row| first(&row.case.board)).min().unwrap_or(0);
            Draft { cut, ..by_key(rows, (lowest..=highest).map(Key::Number).collect()) }
        }
        Keys::Scattered { heading, link } => {
            let columns = vec![
                TableColumn::numbers("fewest"),
                TableColumn::numbers("most"),
                TableColumn::words(heading),
            ];
            beside_boards(all, columns, position, plan, move |parts| {
                let key = |key: Key| {
                    key.number()
                        .map_or_else(Cell::default, |number| Shown::within(&number, NARROW).into())
                };
                let ends = [parts.iter().next(), parts.iter().last()]
                    .map(|part| part.map_or_else(Cell::default, |part| key(part.0)));
                let classes = parts.iter().map(|(each, count)| {
                    let (count, key) = (cell(count), key(each));
                    Cell {
                        is_rounded: count.is_rounded || key.is_rounded,
                        ..format!("{} {link} {}", count.text, key.text).into()
                    }
                });
                ends.into_iter().chain([Cell::list(classes, "; ")]).collect()
            })
        }
    }
}

/// The columns that name each board, and then these.
fn beside_boards<'a>(
    rows: Vec<&'a Row>,
    columns: Vec<TableColumn>,
    position: usize,
    plan: &'a Plan,
    cells: impl Fn(&Parts) -> Vec<Cell> + 'a,
) -> Draft<'a> {
    let data = rows.iter().map(|&row| Datum { row, part: None }).collect();
    let boards = Draft::of(Ledger::plain(Vec::new(), data, plan), NARROW);
    let (names, count) = (boards.row, columns.len());
    let row = move |index: usize| {
        let value = rows[index].value(Some(position));
        let cells = value
            .as_deref()
            .and_then(Value::parts)
            .map_or_else(|| vec![Cell::undefined(); count], &cells);
        [names(index), cells].concat()
    };
    Draft { columns: [boards.columns, columns].concat(), row: Box::new(row), ..boards }
}
