//! From a YAML file to a validated plan, with its cost known before any work.

mod certificates;
mod chart;
mod claims;
mod column;
mod described;
mod document;
mod filter;
mod keys;
mod parameters;
mod quantity;
mod table;
mod yaml;

use std::path::Path;

use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Error, Result, Source, choose, normal_name};
use crate::base::input;
use crate::maths::metric::Kind;
use crate::study::own::OwnColumns;
use crate::study::plan::{Column, Document, FigureFormat, Format, Plan};
use crate::study::select;
use crate::study::sweep::{Sweep, parse_budget};
use crate::study::vocabulary::Vocabulary;
use yaml::Node;
use yaml::node::Fields;

pub use chart::game as game_chart;
pub use described::{Argument, Item, described, shared_with_calls};
pub use keys::schema::schema;
pub use quantity::hyphenated;

const MAX_FILE_MEGABYTES: u64 = 2;

/// Reads an experiment, or a document whose front matter is one.
pub fn load(path: &Path) -> Result<Plan> {
    document::check_suffix(path)?;
    let source = input::read(path, MAX_FILE_MEGABYTES)?;
    let folder = &path.with_file_name("");
    if document::is_markdown(path) {
        parse_document(&source, folder)
    } else {
        parse(&source, folder)
    }
}

/// Whether `run` takes this file when none is named: an experiment, or Markdown with front matter.
pub fn is_runnable(path: &Path) -> bool {
    let has_front_matter = || {
        input::read(path, MAX_FILE_MEGABYTES)
            .is_ok_and(|source| document::has_front_matter(&source.text))
    };
    path.extension().is_some_and(|extension| extension == "yaml" || extension == "yml")
        || document::is_markdown(path) && has_front_matter()
}

fn parse(source: &Source, folder: &Path) -> Result<Plan> {
    let root = yaml::parse(source)?;
    if matches!(root.kind, yaml::Kind::Empty) {
        return Err(Error::new("this file is empty")
            .help("`toolkit init` writes an experiment to start from")
            .within(source));
    }
    let mut mistakes = Mistakes::default();
    let fields = root.known_fields(keys::EXPERIMENT, &mut mistakes)?;
    if let Some((name, key)) = fields.keys().find(|(name, _)| ["author", "date"].contains(name)) {
        return Err(key.error(
            format!("`{name}` is for a document"),
            "put it in the front matter of a `.md` file",
        ));
    }
    read(&fields, None, folder, mistakes)
}

fn parse_document(source: &Source, folder: &Path) -> Result<Plan> {
    let parts = document::split(source)?;
    let mut root = yaml::parse(&parts.front_matter)?;
    if matches!(root.kind, yaml::Kind::Empty) {
        root.kind = yaml::Kind::Map(Vec::new());
    }
    let (mut wrong_keys, mut mistakes) = (Mistakes::default(), Mistakes::default());
    let or_fill = |error: Error| error.or_help(document::USE_FILL);
    let fields = root.known_fields(keys::EXPERIMENT, &mut wrong_keys).map_err(or_fill)?;
    mistakes.note(wrong_keys.check().map_err(or_fill));
    let (heading, body) = parts.body(fields.read("title", Node::phrase)?.as_deref());
    let document = Document {
        body,
        author: fields.read("author", Node::phrase)?,
        date: fields.read("date", Node::phrase)?,
        label_prefix: None,
    };
    let plan = read(&fields, Some(document), folder, mistakes)?;
    Ok(Plan { title: plan.title.or(heading), ..plan })
}

/// Each part is read even if another has failed, as long as the boards are known.
fn read(
    fields: &Fields,
    document: Option<Document>,
    folder: &Path,
    mut mistakes: Mistakes,
) -> Result<Plan> {
    fields.read("version", check_version)?;
    let usual = if document.is_some() { &Format::DEFAULTS[..2] } else { &Format::DEFAULTS };
    let formats = mistakes.note(fields.read("formats", |node| node.names(format)));
    let formats = formats.flatten().unwrap_or(usual.into());
    let figure_formats = mistakes.note(figure_formats(fields, &formats)).unwrap_or_default();
    let title = mistakes.note(fields.read("title", Node::phrase)).flatten();
    let description = mistakes.note(fields.read("description", paragraphs)).flatten();
    let templates = mistakes.note(fields.read("templates", Node::text)).flatten();

    // A wrong key may be the one that names the boards.
    let has_boards = ["parameters", "boards"].iter().any(|key| fields.get(key).is_some());
    let is_readable = has_boards || document.is_some() || mistakes.is_empty();
    let swept = is_readable.then(|| mistakes.note(read_sweep(fields, document, folder))).flatten();
    let Some((mut plan, own)) = swept else {
        for key in
            keys::EXPERIMENT.iter().filter(|key| ["charts", "tables", "claims"].contains(&key.name))
        {
            fields.get(key.name).inspect(|node| node.note_wrong_keys(Some(key), &mut mistakes));
        }
        return mistakes.check().and(Err(Error::new("this experiment cannot be read")));
    };
    let sweep = plan.sweep.clone();
    let names = Vocabulary::new(&sweep, &own);
    (plan.formats, plan.figure_formats) = (formats, figure_formats);
    plan.theme = mistakes.note(chart::theme(fields, plan.theme)).unwrap_or_default();
    plan.title = title.filter(|title| !title.is_empty());
    plan.description = description.unwrap_or_default();
    plan.templates = templates.map(|path| folder.join(path));
    let derivations = fields.read("derivations", |node| claims::derivations(node, &plan));
    plan.derivations = mistakes.note(derivations).flatten().unwrap_or_default();
    let claims = fields.read("claims", |node| claims::claims(node, &plan, names));
    plan.claims = mistakes.note(claims).flatten().unwrap_or_default();
    plan.charts = mistakes.note(chart::read(fields, &plan, names.with_keys())).unwrap_or_default();
    let tables = fields.read("tables", |node| table::read(node, &plan, names.with_keys()));
    plan.tables = mistakes.note(tables).flatten().unwrap_or_default();
    mistakes.check()?;
    fields.read("formats", |node| node.check(check_formats(&plan)))?;
    Ok(plan)
}

/// A plan with its boards and its columns, and the user's own columns.
fn read_sweep(
    fields: &Fields,
    document: Option<Document>,
    folder: &Path,
) -> Result<(Plan, Vec<Column>)> {
    let game = fields.parse("game", str::parse)?.unwrap_or_default();
    let (sweep, sweep_key) = match parameters::read(fields, folder, game)? {
        Some(found) => found,
        None if document.is_some() => (Sweep::Listed(Vec::new()), fields.node),
        None => {
            return Err(fields.node.error(
                "this experiment names no boards",
                "add `parameters: {side: 3, dimension: 1..10}`, or `boards: [4^3]`",
            ));
        }
    };
    let mut own = OwnColumns::default();
    column::read(fields, &sweep, folder, &mut own)?;
    let OwnColumns { columns: own, remarks } = own;
    let asked =
        fields.read("metrics", |node| quantity::columns(node, Vocabulary::new(&sweep, &own)))?;
    let mut plan = Plan { document, remarks, folder: folder.to_owned(), ..Plan::of(sweep.clone()) };
    plan.games.kind = game;
    read_games(fields, &mut plan)?;
    plan.narrow(filter::read(fields, &plan, Vocabulary::new(&sweep, &own))?);
    sweep_key.check(select::columns(&mut plan, asked, &own))?;
    Ok((plan, own))
}

fn read_games(fields: &Fields, plan: &mut Plan) -> Result<()> {
    let solver = &mut plan.games.solver;
    *solver = solver.with_budget(fields.parse("budget", parse_budget)?);
    if let Some(list) = fields.get("certificates") {
        *solver = solver.with_proofs(certificates::read(list, &plan.folder)?);
    }
    Ok(())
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

/// Splits at blank rows. In text that YAML has already folded, every line break was one.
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

/// The figure formats asked for, and any that the pages need.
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
    if plan.formats.is_empty() && !plan.has_report() {
        return Err(Error::new("with no formats and no charts, there is nothing to write")
            .help("name a format, such as `html`"));
    }
    if !plan.writes(Format::BFile) {
        return Ok(());
    }
    let is_one_breakdown =
        plan.survey.boards == 1 && plan.columns.iter().any(|it| it.key().is_some());
    if !(1..=2).contains(&plan.consecutive().len()) && !is_one_breakdown {
        return Err(Error::new(
            "a b-file needs one or two parameters that run through consecutive numbers",
        )
        .help("sweep only one or two of the sides, the dimension and the length, with no step"));
    }
    let is_whole = |column: &Column| {
        column.is_own() || matches!(column.kind(), Kind::Count | Kind::Breakdown(_))
    };
    if !plan.columns.iter().any(is_whole) {
        return Err(Error::new("a b-file needs a metric that is a whole number")
            .help("add `lines` to `metrics`"));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
