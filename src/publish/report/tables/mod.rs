//! The tables of results: those that the experiment asks for, and the automatic ones.

mod breakdown;
mod cell;
mod draft;
pub mod ledger;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::charts::captions::condition;
use super::charts::series::shared_settings;
use crate::base::diagnostic::Result;
use crate::maths::metric::Kind;
use crate::publish::page::files::{self, DATA_CSV, DATA_JSON};
use crate::publish::page::model::Table;
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::table::{self, Layout, TwoWay};
use crate::study::plan::{Column, Filter, Format, Plan, Prose, Quantity};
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
    let draft = draft(&table.layout, &table.filter, plan, results)
        .map_err(|error| table.origin.blame(error))?;
    let automatic = || caption(&table.layout, &table.filter, plan, results);
    let caption = table.caption.as_ref().map_or_else(automatic, Prose::words);
    let values = match &table.layout {
        Layout::Plain(values) => &values[..],
        Layout::TwoWay(of) => std::slice::from_ref(&of.value),
    };
    // The table's own CSV rounds ratios, so their exact values are in the data file.
    let (file, has_ratio) =
        (Some(files::of_table(table)), values.iter().any(|value| plan.kind(value) == Kind::Ratio));
    let exact = if has_ratio { data_file(DATA_CSV.into(), plan) } else { file.clone() };
    // A table that a call describes has no `formats`, so advice to add `csv` would mislead.
    let can_be_had = exact.is_some() || !plan.formats.is_empty();
    let table = draft.finish(&table.name, caption, exact);
    Ok(Table { file, whereabouts: table.whereabouts.filter(|_| can_be_had), ..table })
}

/// The names that the automatic tables of this plan may turn out to have.
pub fn possible_names(plan: &Plan) -> Vec<String> {
    let of_column = |column: &Column| match column.kind().breakdown() {
        Some(breakdown) => breakdown.table.to_owned(),
        None => grid_name(column.name()),
    };
    let fixed = ["main", "findings", "verdicts", "comparison"].map(str::to_owned);
    let is_judged = !plan.derivations.is_empty() || !plan.claims.is_empty();
    let names = fixed.into_iter().chain(plan.columns.iter().map(of_column));
    names.filter(|_| is_judged || !plan.sweep.is_empty()).collect()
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

fn data_file(csv: String, plan: &Plan) -> Option<String> {
    let files = [(csv, Format::Csv), (DATA_JSON.to_owned(), Format::Json)];
    files.into_iter().find(|(_, format)| plan.writes(*format)).map(|(file, _)| file)
}

fn automatic(plan: &Plan, results: &Results) -> Result<Tables> {
    let file = |csv| data_file(csv, plan);
    let everything = &Filter::default();
    let single: Vec<Quantity> = (0..plan.columns.len())
        .map(Quantity::Column)
        .filter(|column| plan.key(column).is_none())
        .collect();
    let mut tables = Tables::default();
    if !single.is_empty() {
        let main = draft(&Layout::Plain(single.clone()), everything, plan, results)?;
        let main =
            main.finish("main", "The results, board by board.".into(), file(DATA_CSV.into()));
        match grid(plan, results) {
            Some([rows, columns]) => {
                for value in single {
                    let name = grid_name(plan.name(&value));
                    let layout = Layout::TwoWay(TwoWay {
                        rows: rows.clone(),
                        columns: columns.clone(),
                        value,
                        has_total: false,
                    });
                    let caption = caption(&layout, everything, plan, results);
                    tables.shown.push(draft(&layout, everything, plan, results)?.finish(
                        &name,
                        caption,
                        file(DATA_CSV.into()),
                    ));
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

fn draft<'a>(
    layout: &Layout,
    filter: &Filter,
    plan: &'a Plan,
    results: &'a Results,
) -> Result<Draft<'a>> {
    let room = if matches!(layout, Layout::Plain(_)) { ROOMY } else { NARROW };
    Ok(Draft::of(Ledger::of(layout, filter, plan, results)?, room))
}

fn caption(layout: &Layout, filter: &Filter, plan: &Plan, results: &Results) -> String {
    let cases = results.rows.iter().map(|row| &row.case).filter(|case| filter.keeps(case));
    let context = shared_settings(cases, plan) + &condition(filter, plan);
    let Layout::TwoWay(of) = layout else {
        return format!("The results, board by board{context}.");
    };
    let (value, rows, columns) =
        (capitalised(&of.label(plan)), of.rows.label(), of.columns.label());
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
