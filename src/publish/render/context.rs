//! The report as a template's context. The names of its fields are a promise.
//!
//! Plain strings stay plain, for tera to escape where they are used. Rich text is written already.

use serde::Serialize;
use tera::{Context, Map, Value};

use super::spans::Writer;
use crate::publish::page::model::{Block, Figure, Report, Section, Table, TableColumn};
use crate::publish::page::text::Text;
use crate::study::plan::Plan;

/// A page with this many headings gets a list of contents.
const LONG_PAGE: usize = 8;

fn map<const N: usize>(fields: [(&'static str, Value); N]) -> Value {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map>().into()
}

fn plain(value: &(impl Serialize + ?Sized)) -> Value {
    Value::from_serializable(value)
}

fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(each).collect::<Vec<_>>().into()
}

fn with(value: Value, name: &'static str, field: Value) -> Value {
    let mut fields = value.into_map().unwrap_or_default();
    fields.insert(name.into(), field);
    fields.into()
}

pub fn of(report: &Report, plan: &Plan, writer: Writer) -> Context {
    let (page, document) = (&report.page, plan.document.as_ref());
    let figures: Map =
        page.figures().map(|each| (each.name.clone().into(), figure(each, writer))).collect();
    let tables: Map =
        page.tables().map(|each| (each.name.clone().into(), table(each, writer))).collect();
    let variables = [
        ("title", plain(&report.title)),
        ("description", plain(&report.description)),
        ("scope", plain(&report.scope)),
        ("is_document", plain(&document.is_some())),
        ("author", plain(&document.and_then(|document| document.author.as_ref()))),
        ("date", plain(&document.and_then(|document| document.date.as_ref()))),
        // A document shows its findings only where it places them.
        ("findings", plain(if document.is_some() { &[][..] } else { writer.findings })),
        ("contents", contents(&page.sections, document.is_some(), writer)),
        ("sections", list(&page.sections, |each| section(each, writer))),
        ("numbers", plain(&report.numbers)),
        ("files", plain(&report.files)),
        ("figures", figures.into()),
        ("tables", tables.into()),
    ];
    let mut context = Context::new();
    variables.into_iter().for_each(|(name, value)| context.insert_value(name, value));
    context
}

fn rich(text: &Text, writer: Writer) -> Value {
    Value::safe_string(&writer.text(text))
}

/// Text with no markup stays a plain string, so that a template can compare it.
fn phrase(text: &Text, writer: Writer) -> Value {
    text.as_plain().map_or_else(|| rich(text, writer), plain)
}

/// The sections with their headings, on a long automatic page. Many figures count as headings too.
fn contents(sections: &[Section], is_document: bool, writer: Writer) -> Value {
    let entry = |id: &str, text: &Text| map([("id", plain(id)), ("title", phrase(text, writer))]);
    let headings = |section: &'_ Section| -> Vec<Value> {
        let figures =
            section.blocks.iter().filter(|block| matches!(block, Block::Figure(_))).count();
        let heading = |block: &Block| match block {
            Block::Heading { text, id, .. } => Some(entry(id, text)),
            Block::Figure(figure) if figures >= LONG_PAGE && figure.is_numbered => {
                let caption = figure.caption.words();
                let opening = caption.split(". ").next().unwrap_or_default().trim_end_matches('.');
                let title = format!("Figure {}. {opening}", figure.number);
                Some(entry(&format!("figure-{}", figure.name), &title.into()))
            }
            _ => None,
        };
        section.blocks.iter().filter_map(heading).collect()
    };
    let length: usize = sections.iter().map(|section| 1 + headings(section).len()).sum();
    let shown = sections.iter().filter(|_| length >= LONG_PAGE && !is_document);
    list(shown, |section| {
        with(entry(&section.id, &section.title), "headings", headings(section).into())
    })
}

fn section(section: &Section, writer: Writer) -> Value {
    let blocks = list(&section.blocks, |each| block(each, writer));
    map([
        ("id", plain(&section.id)),
        ("is_named", plain(&section.is_named)),
        ("title", phrase(&section.title, writer)),
        ("blocks", blocks),
    ])
}

pub fn block(block: &Block, writer: Writer) -> Value {
    let rich = |text| rich(text, writer);
    let (kind, fields) = match block {
        Block::Heading { text, level, id, is_named } => (
            "heading",
            map([
                ("text", rich(text)),
                ("level", plain(level)),
                ("id", plain(id)),
                ("is_named", plain(is_named)),
            ]),
        ),
        Block::Paragraph(text) => ("paragraph", map([("text", rich(text))])),
        Block::Display(text) | Block::Passage(text) => (
            "display",
            map([("text", rich(text)), ("is_passage", plain(&matches!(block, Block::Passage(_))))]),
        ),
        Block::Steps(steps) => (
            "steps",
            map([(
                "steps",
                list(steps, |step| {
                    map([("text", rich(&step.text)), ("formula", rich(&step.formula))])
                }),
            )]),
        ),
        Block::Definitions(definitions) => {
            let definitions = list(definitions, |each| {
                map([
                    ("term", plain(&each.term)),
                    ("name", each.name.as_ref().map_or_else(Value::none, rich)),
                    ("text", rich(&each.text)),
                ])
            });
            ("definitions", map([("definitions", definitions)]))
        }
        Block::Figure(each) => ("figure", figure(each, writer)),
        Block::Table(each) => ("table", table(each, writer)),
    };
    with(fields, "kind", plain(kind))
}

pub fn figure(figure: &Figure, writer: Writer) -> Value {
    with(plain(figure), "caption", phrase(&figure.caption, writer))
}

/// About how wide the table is, where headings wrap and cells do not.
fn characters_across(table: &Table) -> usize {
    let width = |(index, column): (usize, &TableColumn)| {
        let heading = column.label.words().split(' ').map(|word| word.chars().count()).max();
        let cells = table.rows.iter().map(|row| row[index].words().chars().count());
        // A column of words wraps too, if it must.
        let most = if column.is_number { usize::MAX } else { 24 };
        cells.chain(heading).max().unwrap_or(0).min(most) + 2
    };
    table.columns.iter().enumerate().map(width).sum()
}

pub fn table(table: &Table, writer: Writer) -> Value {
    // A host's page has no data files beside it.
    let whereabouts = table.whereabouts.iter().filter(|_| writer.host.is_none()).cloned();
    let note =
        table.note.iter().cloned().chain(whereabouts).reduce(|note, more| note + " " + &more);
    let cell = |text| phrase(text, Writer { is_in_table: true, ..writer });
    map([
        ("name", plain(&table.name)),
        ("number", plain(&table.number)),
        ("caption", phrase(&table.caption, writer)),
        (
            "columns",
            list(&table.columns, |column| {
                map([("label", cell(&column.label)), ("is_number", plain(&column.is_number))])
            }),
        ),
        ("rows", list(&table.rows, |row| list(row, cell))),
        ("characters", plain(&characters_across(table))),
        ("keys", plain(&table.keys)),
        ("links", plain(&table.links)),
        ("note", plain(&note)),
        ("file", plain(&table.file)),
    ])
}
