//! The pages that people read, from their templates.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use tera::Context;
use tera::Value;

use super::context;
use super::data::json;
use super::drawings::{self, Drawn};
use super::file::{File, Rendered, lacks};
use super::markup::{Markup, latex};
use super::spans::Writer;
use super::templates::{Engine, Templates};
use crate::base::diagnostic::Result;
use crate::publish::figure::math_css;
use crate::publish::page::model::Report;
use crate::study::engine::Results;
use crate::study::plan::{Format, Plan};

/// Each format's pages. A page is written from the template of the same name.
const PAGES: [(Format, &str); 4] = [
    (Format::Markdown, "report.md"),
    (Format::Html, "report.html"),
    (Format::Latex, "report.tex"),
    (Format::Latex, "macros.tex"),
];

/// A wider table would have to shrink below about 8 points to fit the page, so it is split.
const LATEX_TABLE_CHARACTERS: usize = 120;

/// What a report's pages depend on, apart from the report itself.
#[derive(Clone, Copy)]
pub struct PageOptions<'a> {
    pub templates: &'a Templates,
    /// Whether an index beside its folder lists it.
    pub is_indexed: bool,
}

/// The pages of one markup, ready but for the drawings.
pub(super) struct Draft<'a> {
    markup: Markup,
    names: Vec<&'a str>,
    engine: Engine,
    context: Context,
    math_font: String,
    /// The path and text of each file that the pages include.
    inputs: Vec<(String, String)>,
    /// The figures that get such a file, once they are drawn.
    figures: BTreeMap<String, Value>,
}

/// All the work that needs no drawing, so that it can go on while the figures are drawn.
pub(super) fn draft<'a>(
    report: &Report,
    plan: &Plan,
    results: &Results,
    PageOptions { templates, is_indexed }: PageOptions<'a>,
) -> Result<Vec<Draft<'a>>> {
    let mut pages: BTreeMap<Markup, Vec<&str>> = BTreeMap::new();
    let built_in = PAGES.iter().filter(|(format, _)| plan.writes(*format)).map(|(_, name)| *name);
    for name in built_in.chain(templates.own_pages()) {
        pages.entry(Markup::of_file(name)).or_default().push(name);
    }
    let findings = &sentences(report, templates)?;
    let numbers = &report.page.numbers();
    // The data of `data.json` can be large, so it is made only for a user's own templates.
    let data = (!templates.is_empty()).then(|| json::for_templates(plan, results)).transpose()?;
    let mut drafts = Vec::new();
    for (markup, names) in pages {
        let engine = templates.engine(markup)?;
        let math_characters = &RefCell::default();
        let writer = Writer::new(markup, numbers, findings, math_characters);
        let mut context = context::of(report, plan, writer);
        // A document's Markdown is pasted elsewhere, where a link to the index would lead nowhere.
        context.insert(
            "has_index",
            &(is_indexed && (plan.document.is_none() || markup == Markup::Html)),
        );
        for (name, value) in data.iter().filter_map(|data| data.as_object()).flatten() {
            context.insert(name.clone(), value);
        }
        let has_inputs = markup == Markup::Latex && plan.writes(Format::Latex);
        let inputs = if has_inputs {
            latex_tables(report, &engine, writer, &mut context)?
        } else {
            Vec::new()
        };
        let figures = report.page.figures().filter(|_| has_inputs);
        let figures = figures.map(|it| (it.name.clone(), context::figure(it, writer))).collect();
        let math_font = math_css(&math_characters.borrow());
        drafts.push(Draft { markup, names, engine, context, math_font, inputs, figures });
    }
    Ok(drafts)
}

pub(super) fn finish(
    drafts: Vec<Draft>,
    drawings: &[Drawn],
    rendered: &mut Rendered,
) -> Result<()> {
    let mut unset = BTreeSet::new();
    for Draft { markup, names, engine, mut context, math_font, inputs, figures } in drafts {
        if markup == Markup::Html {
            drawings::add(&mut context, drawings, &math_font);
        }
        let mut texts = Vec::new();
        for name in names {
            texts.push((name.to_owned(), engine.render(name, &context)?));
        }
        texts.extend(inputs);
        for (drawn, block) in drawings.iter().filter_map(|it| Some((it, figures.get(it.name())?))) {
            let stem = format!("figures/{}", drawn.name());
            let (shapes, lettered) =
                drawn.lettered(&stem, |path| path.replace("figures/", r"\folder "))?.unzip();
            context.insert_value("block", block.clone());
            context.insert("lettered", &lettered);
            context.insert("folder", "figures/");
            texts.push((format!("{stem}.tex"), engine.render("_drawing.tex", &context)?));
            rendered.files.extend(shapes);
        }
        for (path, mut text) in texts {
            if markup == Markup::Latex && latex::unset(&text).next().is_some() {
                unset.extend(latex::unset(&text));
                text.insert_str(0, latex::UNICODE_TEXT);
            }
            rendered.files.push(File::new(path, text));
        }
    }
    rendered.warnings.extend(lacks("pdflatex", unset, "compile with lualatex or xelatex"));
    Ok(())
}

/// The path and text of a file for each table, which a paper can `\input`.
fn latex_tables(
    report: &Report,
    engine: &Engine,
    writer: Writer,
    context: &mut Context,
) -> Result<Vec<(String, String)>> {
    let mut inputs = Vec::new();
    for table in report.page.tables() {
        let mut parts = Vec::new();
        for part in table.split(LATEX_TABLE_CHARACTERS) {
            context.insert_value("block", context::table(&part, writer));
            parts.push(engine.render("table.tex", context)?);
        }
        inputs.push((format!("tables/{}.tex", table.name), parts.join("\\par\\medskip\n")));
    }
    Ok(inputs)
}

pub fn sentences(report: &Report, templates: &Templates) -> Result<Vec<String>> {
    let engine = templates.engine(Markup::Plain)?;
    let mut sentences = Vec::new();
    for finding in &report.findings {
        let mut context = Context::new();
        context.insert("finding", finding);
        let text = engine.render("findings.txt", &context)?;
        sentences.push(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    }
    sentences.retain(|sentence| !sentence.is_empty());
    Ok(sentences)
}
