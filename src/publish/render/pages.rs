//! The pages that people read, from their templates.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use tera::{Context, Value};

use super::file::{File, Rendered, lacks};
use super::json;
use super::markup::Markup;
use super::templates::Templates;
use super::{context, latex};
use crate::base::diagnostic::Result;
use crate::publish::figure::{Drawing, font_css};
use crate::publish::report::{Figure, Report, Table};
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

#[derive(Serialize)]
struct Variables<'a> {
    #[serde(flatten)]
    report: &'a Report,
    findings: &'a [String],
    figures: BTreeMap<&'a str, &'a Figure>,
    tables: BTreeMap<&'a str, &'a Table>,
    /// As in `data.json`. It can be large, and no built-in template uses it.
    #[serde(flatten)]
    data: Option<serde_json::Value>,
}

pub(super) fn add(
    report: &Report,
    drawings: &[Drawing],
    plan: &Plan,
    results: &Results,
    templates: &Templates,
    rendered: &mut Rendered,
) -> Result<()> {
    let mut pages: BTreeMap<Markup, Vec<&str>> = BTreeMap::new();
    let built_in = PAGES.iter().filter(|(format, _)| plan.writes(*format)).map(|(_, name)| *name);
    for name in built_in.chain(templates.own_pages()) {
        pages.entry(Markup::of_file(name)).or_default().push(name);
    }
    let variables = Variables {
        report,
        findings: &sentences(report, templates)?,
        figures: report.figures().map(|figure| (&*figure.name, figure)).collect(),
        tables: report.tables().map(|table| (&*table.name, table)).collect(),
        data: (!templates.is_empty()).then(|| json::for_templates(plan, results)).transpose()?,
    };
    let mut unset = BTreeSet::new();
    for (markup, names) in pages {
        let engine = templates.engine(markup)?;
        let mut context = context::of(&variables, markup)?;
        if markup == Markup::Html {
            add_drawings(&mut context, report, drawings);
        }
        let mut texts = Vec::new();
        for name in names {
            texts.push((name.to_owned(), engine.render(name, &context)?));
        }
        for table in
            report.tables().filter(|_| markup == Markup::Latex && plan.writes(Format::Latex))
        {
            let mut parts = Vec::new();
            for part in table.split(LATEX_TABLE_CHARACTERS) {
                context.extend(context::of(&BTreeMap::from([("block", part)]), markup)?);
                parts.push(engine.render("table.tex", &context)?);
            }
            texts.push((format!("tables/{}.tex", table.name), parts.join("\\par\\medskip\n")));
        }
        for (path, text) in texts {
            unset.extend(latex::unset(&text).filter(|_| markup == Markup::Latex));
            rendered.files.push(File::new(path, text));
        }
    }
    rendered.warnings.extend(lacks("pdflatex", unset));
    Ok(())
}

fn sentences(report: &Report, templates: &Templates) -> Result<Vec<String>> {
    let engine = templates.engine(Markup::Plain)?;
    let mut sentences = Vec::new();
    for finding in &report.findings {
        let text = engine.render(
            "findings.txt",
            &context::of(&BTreeMap::from([("finding", finding)]), Markup::Plain)?,
        )?;
        sentences.push(text.split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    }
    sentences.retain(|sentence| !sentence.is_empty());
    Ok(sentences)
}

fn add_drawings(context: &mut Context, report: &Report, drawings: &[Drawing]) {
    let inline = |(figure, drawing): (&Figure, &Drawing)| {
        (figure.name.clone(), Value::safe_string(&drawing.inline_svg()))
    };
    context.insert_value(
        "svg",
        report.figures().zip(drawings).map(inline).collect::<BTreeMap<_, _>>().into(),
    );
    context.insert_value("font_css", Value::safe_string(&font_css(drawings)));
}

/// One report, as the index lists it.
#[derive(Serialize)]
pub struct IndexEntry {
    title: String,
    summary: Option<String>,
    /// Links, safe as they stand.
    markdown: String,
    html: String,
}

impl IndexEntry {
    pub fn new(folder: &str, plan: &Plan, files: &[File]) -> Self {
        let link = |pages: [&str; 2]| {
            let page = pages.into_iter().find(|page| files.iter().any(|file| file.path == *page));
            let path = page.or(files.first().map(|file| &*file.path)).unwrap_or_default();
            format!("{}/{path}", percent_encoding::utf8_percent_encode(folder, IN_LINKS))
        };
        Self {
            title: crate::publish::report::title(plan),
            summary: plan.description.first().cloned(),
            markdown: link(["report.md", "report.html"]),
            html: link(["report.html", "report.md"]),
        }
    }
}

const IN_LINKS: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// The pages that list several reports.
pub fn index(reports: &[IndexEntry], templates: &Templates) -> Result<Vec<File<'static>>> {
    let page = |name: &str| {
        let markup = Markup::of_file(name);
        let context = context::of(&BTreeMap::from([("reports", reports)]), markup)?;
        Ok(File::new(name, templates.engine(markup)?.render(name, &context)?))
    };
    ["index.html", "index.md"].into_iter().map(page).collect()
}
