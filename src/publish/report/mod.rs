//! From results to a page: its findings, figures, tables and proofs.

mod arguments;
mod automatic;
pub mod bfiles;
mod charts;
mod document;
mod glossary;
mod headlines;
mod pictures;
pub mod placer;
mod scope;
mod sweep_findings;
mod tables;

use rayon::prelude::*;

use crate::base::diagnostic::Result;
use crate::publish::page::files;
use crate::publish::page::model::{self, Report};
use crate::study::engine::Results;
use crate::study::plan::Plan;
use arguments::comparison;
use charts::outcomes;

pub use arguments::verdicts;
pub use charts::of as figure;
pub use document::rehearse;
pub use scope::sentence as scope;
pub use tables::ledger;

pub fn title(plan: &Plan) -> String {
    plan.title.clone().unwrap_or_else(|| scope::title(plan))
}

/// `b_files` are the names of the b-files that were made, which the report lists with its files.
pub fn build(plan: &Plan, results: &Results, b_files: Vec<String>) -> Result<Report> {
    build_with_page(plan, results, b_files, |stock| match &plan.document {
        Some(document) => document::page(document, stock.into_blocks(), plan, results),
        None => automatic::page(stock, plan, results),
    })
}

/// The report around the page that `page` makes from the plan's figures and tables.
pub fn build_with_page(
    plan: &Plan,
    results: &Results,
    b_files: Vec<String>,
    page: impl FnOnce(automatic::Stock) -> Result<model::Page>,
) -> Result<Report> {
    let found = sweep_findings::of(plan, results)?;
    let figures: Vec<_> =
        plan.charts.par_iter().map(|chart| charts::of(chart, plan, results)).collect();
    let stock = automatic::Stock {
        figures: figures.into_iter().collect::<Result<_>>()?,
        summary: found.table,
        verdicts: comparison::tables(plan, results),
        tables: tables::of(plan, results)?,
    };
    let mut page = page(stock)?;
    page.number();
    page.mention_gravity();
    let mut findings = comparison::findings(plan, results);
    findings.extend(outcomes::findings(plan, results));
    findings.extend(found.list);
    Ok(Report {
        title: title(plan),
        description: plan.description.clone(),
        scope: if plan.sweep.is_empty() { String::new() } else { scope(plan, results)? },
        numbers: headlines::of(plan, results, &findings),
        findings,
        page,
        files: files::all(plan, results).into_iter().chain(b_files).collect(),
    })
}
