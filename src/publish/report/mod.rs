//! One model of findings, sections, tables and figures, shared by every format.

pub mod bfiles;
mod charts;
mod comparison;
mod curves;
mod derivations;
pub mod files;
mod finding;
mod findings;
mod glossary;
mod headlines;
mod model;
mod outcomes;
mod pictures;
pub mod plot;
mod scope;
mod sequences;
mod series;
mod tables;
mod text;

use crate::base::diagnostic::Result;
use crate::study::engine::Results;
use crate::study::plan::chart::{Chart, Content};
use crate::study::plan::{FigureFormat, Plan};

use model::{Block, FigureFile, Section};
pub use model::{Figure, Report, Table};
pub use text::Span;

pub use scope::sentence as scope;
pub use tables::ledger;

pub fn title(plan: &Plan) -> String {
    plan.title.clone().unwrap_or_else(|| scope::title(plan))
}

pub fn build(plan: &Plan, results: &Results) -> Result<Report> {
    let figure = |chart| figure(chart, plan, results).map(|figure| Block::Figure(Box::new(figure)));
    let tables = tables::of(plan, results)?;
    let found = findings::of(plan, results)?;
    let sections = [
        Section {
            id: "summary",
            title: "In short",
            blocks: Vec::from_iter(found.table.map(Block::Table)),
        },
        Section {
            id: "figures",
            title: "Figures",
            blocks: plan.charts.iter().map(figure).collect::<Result<_>>()?,
        },
        Section { id: "comparison", title: "Verdicts", blocks: comparison::blocks(plan, results) },
        Section {
            id: "derivations",
            title: "Derivations",
            blocks: derivations::blocks(plan, results),
        },
        Section { id: "claims", title: "Claims", blocks: derivations::claim_blocks(plan, results) },
        Section {
            id: "tables",
            title: "Tables",
            blocks: tables.shown.into_iter().map(Block::Table).collect(),
        },
        Section {
            id: "sequences",
            title: "As a sequence",
            blocks: sequences::blocks(plan, results),
        },
        Section { id: "columns", title: "What the columns mean", blocks: glossary::blocks(plan) },
    ];
    let mut sections: Vec<Section> =
        sections.into_iter().filter(|section| !section.blocks.is_empty()).collect();
    let mut spare: Vec<Block> = tables.spare.into_iter().map(Block::Table).collect();
    number_in_order(sections.iter_mut().flat_map(|section| &mut section.blocks).chain(&mut spare));
    let mut findings = comparison::findings(plan, results);
    findings.extend(outcomes::finding(plan, results));
    findings.extend(found.list);
    Ok(Report {
        title: title(plan),
        description: plan.description.clone(),
        scope: scope::sentence(plan, results)?,
        numbers: headlines::of(plan, results, &findings),
        findings,
        sections,
        spare,
        files: data_files(plan, results),
    })
}

fn figure(chart: &Chart, plan: &Plan, results: &Results) -> Result<Figure> {
    let (plot, caption) = match &chart.content {
        Content::Line(chart) => curves::plot(chart, plan, results),
        Content::Bars(of, breakdown) => {
            charts::shares(of, breakdown, plot::Plot::Bars, plan, results)
        }
        Content::Heatmap(of, breakdown) => {
            charts::shares(of, breakdown, plot::Plot::Heatmap, plan, results)
        }
        Content::Field(of, filter, scale) => charts::field(of, filter, *scale, plan, results),
        Content::Board(board, lines) => pictures::grid(board, lines),
        Content::Planes(board, lines) => pictures::planes(board, lines),
        Content::LinesThrough(board) => pictures::lines_through(board),
        Content::Shell(board) => pictures::shell(board),
        Content::Pairing(board) => pictures::pairing(board),
        Content::Terms(board) => derivations::terms(board, plan),
        Content::Outcomes(filter) => Ok(outcomes::map(filter, plan, results)),
    }
    .map_err(|error| chart.origin.blame(error))?;
    let path = |format: &FigureFormat| format!("figures/{}.{}", chart.name, format.extension());
    Ok(Figure {
        name: chart.name.clone(),
        number: 0,
        caption: chart.caption.clone().unwrap_or(caption),
        image: [FigureFormat::Svg, FigureFormat::Png]
            .iter()
            .find(|format| plan.figure_formats.contains(format))
            .map(path),
        files: plan
            .figure_formats
            .iter()
            .map(|format| FigureFile { format: format.extension(), path: path(format) })
            .collect(),
        plot,
    })
}

fn number_in_order<'a>(blocks: impl Iterator<Item = &'a mut Block>) {
    let (mut figures, mut tables) = (0, 0);
    for block in blocks {
        match block {
            Block::Figure(figure) => (figures, figure.number) = (figures + 1, figures + 1),
            Block::Table(table) => (tables, table.number) = (tables + 1, tables + 1),
            _ => {}
        }
    }
}

fn data_files(plan: &Plan, results: &Results) -> Vec<String> {
    let b_files = bfiles::of(plan, results).made;
    files::all(plan, results).into_iter().chain(b_files.into_iter().map(|file| file.name)).collect()
}
