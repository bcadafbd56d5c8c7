//! One model of findings, sections, tables and figures, shared by every format.

mod charts;
mod comparison;
mod derivations;
mod findings;
mod glossary;
mod headlines;
mod model;
mod outcomes;
mod pictures;
pub mod plot;
mod scope;
pub mod sequences;
mod series;
mod tables;
mod text;

use crate::base::diagnostic::Result;
use crate::maths::metric;
use crate::study::engine::Results;
use crate::study::experiment::chart::{Chart, Content};
use crate::study::experiment::{FigureFormat, Format, Plan};

use model::{Block, FigureFile, Section};
pub use model::{Figure, Report, Table};
pub use text::Span;

pub const DATA_CSV: &str = "data.csv";
pub const BY_DELTA_CSV: &str = "by_delta.csv";
pub const LINES_THROUGH_CSV: &str = "lines_through.csv";
pub const COMPARISON_CSV: &str = "comparison.csv";
pub const DATA_JSON: &str = "data.json";

pub fn title(plan: &Plan) -> String {
    plan.title.clone().unwrap_or_else(|| scope::title(plan))
}

pub fn build(plan: &Plan, results: &Results) -> Result<Report> {
    let figure = |chart| figure(chart, plan, results).map(|figure| Block::Figure(Box::new(figure)));
    let sections = [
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
        Section { id: "tables", title: "Tables", blocks: tables::blocks(plan, results) },
        Section {
            id: "sequences",
            title: "As a sequence",
            blocks: sequences::blocks(plan, results),
        },
        Section {
            id: "columns",
            title: "What the columns mean",
            blocks: glossary::blocks(plan, results),
        },
    ];
    let mut sections: Vec<Section> =
        sections.into_iter().filter(|section| !section.blocks.is_empty()).collect();
    number_in_order(&mut sections);
    let mut findings = comparison::findings(plan, results);
    findings.extend(outcomes::finding(plan, results));
    findings.extend(findings::of(plan, results));
    Ok(Report {
        title: title(plan),
        description: plan.description.clone(),
        scope: scope::sentence(plan, results),
        numbers: headlines::of(plan, results, &findings),
        findings,
        sections,
        files: data_files(plan, results),
    })
}

fn figure(chart: &Chart, plan: &Plan, results: &Results) -> Result<Figure> {
    let (plot, caption) = match &chart.content {
        Content::Line { of, y, scale, y_range } => {
            Ok(charts::curves(of, y, *scale, y_range.clone(), plan, results))
        }
        Content::Bars(of) => Ok(charts::shares(of, plot::Plot::Bars, plan, results)),
        Content::Heatmap(of) => Ok(charts::shares(of, plot::Plot::Heatmap, plan, results)),
        Content::Board(board, lines) => pictures::grid(board, lines),
        Content::Planes(board, lines) => pictures::planes(board, lines),
        Content::LinesThrough(board) => pictures::lines_through(board),
        Content::Shell(board) => pictures::shell(board),
        Content::Pairing(board) => pictures::pairing(board),
        Content::Terms(board) => derivations::terms(board, plan),
        Content::Outcomes(filter) => Ok(outcomes::map(filter, plan, results)),
    }
    .map_err(|error| chart.blame(error))?;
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

fn number_in_order(sections: &mut [Section]) {
    let (mut figures, mut tables) = (0, 0);
    for block in sections.iter_mut().flat_map(|section| &mut section.blocks) {
        match block {
            Block::Figure(figure) => (figures, figure.number) = (figures + 1, figures + 1),
            Block::Table(table) => (tables, table.number) = (tables + 1, tables + 1),
            _ => {}
        }
    }
}

fn data_files(plan: &Plan, results: &Results) -> Vec<String> {
    let csv = plan.writes(Format::Csv);
    let files = [
        (DATA_CSV, csv),
        (BY_DELTA_CSV, csv && plan.position(&metric::BY_DELTA).is_some()),
        (LINES_THROUGH_CSV, csv && plan.position(&metric::LINES_THROUGH).is_some()),
        (COMPARISON_CSV, csv && results.comparison.is_some()),
        (DATA_JSON, plan.writes(Format::Json)),
    ];
    let b_files =
        if plan.writes(Format::BFile) { sequences::of(plan, results) } else { Vec::new() };
    let written =
        files.into_iter().filter(|(_, is_written)| *is_written).map(|(name, _)| name.to_owned());
    written.chain(b_files.iter().map(sequences::Sequence::file_name)).collect()
}
