//! From a YAML file to a validated plan, with its cost known before any work.

pub mod chart;
mod claims;
mod column;
mod filter;
mod keys;
mod node;
mod parameters;
mod plan;
mod yaml;

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Error, Result, Source, choose, normal_name};
use crate::base::input;
use crate::maths::game;
use crate::maths::metric::Kind;
use crate::study::sweep::parse_budget;
use node::Fields;
use yaml::Node;

pub use claims::{MAX_COMPARED_BOARDS, PlacedClaim};
pub use column::{Column, OwnColumn};
pub use filter::Filter;
pub use keys::schema;
pub use plan::{FigureFormat, Format, Plan};

const MAX_FILE_MEGABYTES: u64 = 2;

pub fn load(path: &Path) -> Result<Plan> {
    parse(&input::read(path, MAX_FILE_MEGABYTES)?)
}

pub fn parse(source: &Source) -> Result<Plan> {
    let root = yaml::parse(source)?;
    if matches!(root.kind, yaml::Kind::Empty) {
        return Err(Error::new("this file is empty")
            .help("`toolkit init` writes an experiment to start from")
            .within(source));
    }
    let fields = root.fields(keys::EXPERIMENT)?;
    fields.read("version", check_version)?;
    let (sweep, sweep_key) = parameters::read(&fields)?;
    let (columns, omits_by_delta) = column::read(&fields, &sweep, sweep_key)?;
    let formats =
        fields.read("formats", |node| node.names(format))?.unwrap_or(Format::DEFAULTS.into());
    let mut plan = Plan {
        title: fields.read("title", Node::phrase)?.filter(|title| !title.is_empty()),
        description: fields.read("description", paragraphs)?.unwrap_or_default(),
        varied: sweep.varied(),
        derivations: fields
            .read("derivations", |node| claims::derivations(node, &sweep))?
            .unwrap_or_default(),
        claims: fields.read("claims", claims::claims)?.unwrap_or_default(),
        sweep,
        columns,
        omits_by_delta,
        budget: fields.parse("budget", parse_budget)?.unwrap_or(game::EXPERIMENT_BUDGET),
        charts: Vec::new(),
        figure_formats: figure_formats(&fields, &formats)?,
        formats,
        templates: fields.read("templates", Node::text)?.map(PathBuf::from),
    };
    plan.charts = chart::read(&fields, &plan)?;
    fields.read("formats", |node| node.check(check_formats(&plan)))?;
    Ok(plan)
}

fn check_version(node: &Node) -> Result<()> {
    match node.text()?.trim() {
        "1" => Ok(()),
        _ => Err(node.error(
            "this release reads version 1 of the experiment format",
            "upgrade toolkit, or write `version: 1`",
        )),
    }
}

/// Blank rows part paragraphs; so does any line break in text that YAML has folded already.
fn paragraphs(node: &Node) -> Result<Vec<String>> {
    let text = node.text()?.trim();
    let rows: Vec<&str> = text.lines().map(str::trim).collect();
    let paragraphs = match node.place.written().starts_with('|') {
        true => rows.split(|row| row.is_empty()).map(|rows| rows.join(" ")).collect(),
        false => rows.into_iter().map(str::to_owned).collect::<Vec<_>>(),
    };
    Ok(paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect())
}

fn format(name: &str) -> Result<Format> {
    match &*normal_name(name) {
        "md" => Ok(Format::Markdown),
        "tex" => Ok(Format::Latex),
        "b_file" => Ok(Format::BFile),
        _ => choose("format", name, Format::NAMES),
    }
}

/// Those asked for, and any that a page cannot do without.
fn figure_formats(fields: &Fields, formats: &[Format]) -> Result<Vec<FigureFormat>> {
    let read = |node: &Node| node.names(|name| choose("figure format", name, FigureFormat::NAMES));
    let mut chosen = fields.read("figure_formats", read)?.unwrap_or(vec![FigureFormat::Svg]);
    if formats.contains(&Format::Markdown)
        && !chosen.iter().any(|&format| format != FigureFormat::Pdf)
    {
        chosen.push(FigureFormat::Svg);
    }
    if formats.contains(&Format::Latex) && !chosen.contains(&FigureFormat::Pdf) {
        chosen.push(FigureFormat::Pdf);
    }
    Ok(chosen)
}

fn check_formats(plan: &Plan) -> Result<()> {
    if plan.formats.is_empty() && plan.charts.is_empty() && plan.templates.is_none() {
        return Err(Error::new("with no formats and no charts, there is nothing to write")
            .help("name a format, such as `html`"));
    }
    if !plan.writes(Format::BFile) {
        return Ok(());
    }
    if plan.sequence_variable().is_none() {
        return Err(Error::new(
            "a b-file needs one parameter that runs through consecutive numbers",
        )
        .help("sweep only one of side, dimension and length, with no step"));
    }
    if !plan.columns.iter().any(|column| column.kind() == Kind::Count) {
        return Err(Error::new("a b-file needs a metric that is a whole number")
            .help("add `lines` to `metrics`"));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
