//! The names of the data files.

use crate::study::engine::Results;
use crate::study::plan::table::Table;
use crate::study::plan::{Column, Format, Plan};

pub const DATA_CSV: &str = "data.csv";
pub const COMPARISON_CSV: &str = "comparison.csv";
pub const DATA_JSON: &str = "data.json";

pub fn of_breakdown(column: &Column) -> String {
    format!("{}.csv", column.slug())
}

pub fn of_table(table: &Table) -> String {
    format!("tables/{}.csv", table.name)
}

/// The CSV and JSON files of the whole sweep.
pub fn all(plan: &Plan, results: &Results) -> Vec<String> {
    let breakdowns = plan.columns.iter().filter(|column| column.key().is_some()).map(of_breakdown);
    let comparison = results.comparison.as_ref().map(|_| COMPARISON_CSV.to_owned());
    let csv = [DATA_CSV.to_owned()].into_iter().chain(breakdowns).chain(comparison);
    let json = plan.writes(Format::Json).then(|| DATA_JSON.to_owned());
    csv.filter(|_| plan.writes(Format::Csv)).chain(json).collect()
}

/// This CSV file, or else data.json, if the plan writes either.
pub fn data_file(csv: String, plan: &Plan) -> Option<String> {
    let files = [(csv, Format::Csv), (DATA_JSON.to_owned(), Format::Json)];
    files.into_iter().find(|(_, format)| plan.writes(*format)).map(|(file, _)| file)
}
