//! The tables of results: those that the experiment asks for, and the automatic ones.

mod breakdown;
mod cell;
mod digits;
mod draft;
pub mod ledger;
mod order;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::charts::captions::condition;
use super::charts::series::shared_settings;
use crate::base::diagnostic::Result;
use crate::maths::metric::Kind;
use crate::publish::page::files::data_file;
use crate::publish::page::files::{self, DATA_CSV};
use crate::publish::page::model::Table;
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::table::Look;
use crate::study::plan::table::{self, Layout, TwoWay};
use crate::study::plan::{Column, Plan, Prose, Quantity};
use crate::study::sweep::Variable;
pub use cell::Cell;
use cell::{NARROW, ROOMY};
pub use draft::Draft;
use ledger::Ledger;

const MOST_ACROSS: usize = 30;

#[derive(Default)]
pub struct Tables {
    /// Those that the automatic report shows.
    pub shown: Vec<Table>,
    /// Those that only a template or a document can show.
    pub unplaced: Vec<Table>,
}

/// One that the experiment or a call asks for.
pub fn own(table: &table::Table, plan: &Plan, results: &Results) -> Result<Table> {
    let mut ledger = Ledger::of(table, plan, results).map_err(|error| table.origin.blame(error))?;
    ledger.trim(table, plan);
    let caption =
        table.caption.as_ref().map_or_else(|| caption(table, plan, results), Prose::words);
    // The table's own CSV rounds ratios, so their exact values are in the data file.
    let values = table.layout.values();
    let has_ratio = values.iter().any(|value| plan.kind(value) == Kind::Ratio);
    let is_listed = !values.iter().any(|value| matches!(value, Quantity::Unlisted(_)));
    let file = Some(files::of_table(table));
    let exact =
        if has_ratio && is_listed { data_file(DATA_CSV.into(), plan) } else { file.clone() };
    Ok(Table { file, ..Draft::of(ledger, room(table)).finish(&table.name, caption, exact) })
}

fn room(table: &table::Table) -> u64 {
    if matches!(table.layout, Layout::Plain(_)) && !table.is_transposed { ROOMY } else { NARROW }
}

/// The names that the automatic tables of this plan may turn out to have.
pub fn possible_names(plan: &Plan) -> Vec<String> {
    let of_column = |column: &Column| match column.kind().breakdown() {
        Some(breakdown) => breakdown.table.to_owned(),
        None => grid_name(&column.slug()),
    };
    let fixed = ["main", "findings", "derivations", "verdicts", "comparison"].map(str::to_owned);

    let names = fixed.into_iter().chain(plan.columns.iter().map(of_column));
    names.filter(|_| plan.has_verdicts() || !plan.sweep.is_empty()).collect()
}

fn grid_name(column: &str) -> String {
    format!("{}-grid", column.replace('_', "-"))
}

pub fn of(plan: &Plan, results: &Results) -> Result<Tables> {
    let own: Vec<Table> =
        plan.tables.iter().map(|table| own(table, plan, results)).collect::<Result<_>>()?;
    let mut tables =
        if results.rows.is_empty() { Tables::default() } else { automatic(plan, results)? };
    // A table of the user's takes the place of an automatic one of its name.
    for list in [&mut tables.shown, &mut tables.unplaced] {
        list.retain(|table| own.iter().all(|other| !other.name.eq_ignore_ascii_case(&table.name)));
    }
    tables.shown.splice(..0, own);
    Ok(tables)
}

fn automatic(plan: &Plan, results: &Results) -> Result<Tables> {
    let file = |csv| data_file(csv, plan);
    let made = |name: String, layout, text: Option<&str>| -> Result<Table> {
        let table = &table::Table::automatic(name, layout);
        let caption = text.map_or_else(|| caption(table, plan, results), str::to_owned);
        let draft = Draft::of(Ledger::of(table, plan, results)?, room(table));
        Ok(draft.finish(&table.name, caption, file(DATA_CSV.into())))
    };
    let single: Vec<Quantity> = (0..plan.columns.len())
        .map(Quantity::Column)
        .filter(|column| plan.key(column).is_none())
        .collect();
    let mut tables = Tables::default();
    if !single.is_empty() {
        let main = made(
            "main".into(),
            Layout::plain(single.clone()),
            Some("The results, board by board."),
        )?;
        match grid(plan, results) {
            Some([rows, columns]) => {
                for value in single {
                    let name = grid_name(&plan.column(&value).map_or(String::new(), Column::slug));
                    let of = TwoWay {
                        rows: rows.clone(),
                        columns: columns.clone(),
                        value,
                        has_total: false,
                    };
                    tables.shown.push(made(name, Layout::TwoWay(of, Look::default()), None)?);
                }
                tables.unplaced.push(main);
            }
            None => tables.shown.push(main),
        }
    }
    for (position, column) in plan.columns.iter().enumerate() {
        if let Some(breakdown) = column.kind().breakdown() {
            let draft = breakdown::draft(position, breakdown, plan, results);
            tables.shown.push(draft.finish(
                breakdown.table,
                breakdown.caption.into(),
                file(files::of_breakdown(column)),
            ));
        }
    }
    Ok(tables)
}

/// The variables for rows and columns, if the sweep varies just two and they fill a table that
/// fits a page. The one with more values runs down.
fn grid(plan: &Plan, results: &Results) -> Option<[Variable; 2]> {
    let mut variables = <[Variable; 2]>::try_from(plan.varied.clone()).ok()?;
    let count = |variable: &Variable| {
        BTreeSet::from_iter(results.rows.iter().filter_map(|row| variable.of(&row.case))).len()
    };
    variables.sort_by_cached_key(|variable| Reverse(count(variable)));
    let [down, across] = variables.each_ref().map(count);
    let is_filled = 3 * results.rows.len() >= down * across;
    (is_filled && (2..=MOST_ACROSS).contains(&across) && !plan.sweep.is_listed())
        .then_some(variables)
}

fn caption(
    table::Table { layout, filter, .. }: &table::Table,
    plan: &Plan,
    results: &Results,
) -> String {
    let cases = results.rows.iter().map(|row| &row.case).filter(|case| filter.keeps(case));
    let context = shared_settings(cases, plan) + &condition(filter, plan);
    let Layout::TwoWay(of, look) = layout else {
        return format!("The results, board by board{context}.");
    };
    let (value, rows, columns) = (
        capitalised(&look.label.as_ref().map_or_else(|| of.label(plan), ToString::to_string)),
        of.rows.label(),
        of.columns.label(),
    );
    let meaning = if let Some(Variable::Key(breakdown)) = of.key() {
        breakdown.meaning
    } else if plan.kind(&of.value) == Kind::Outcome {
        "The mark in brackets gives the reason."
    } else {
        ""
    };
    format!("{value}, with {rows} down and {columns} across{context}. {meaning}")
        .trim_end()
        .to_owned()
}
