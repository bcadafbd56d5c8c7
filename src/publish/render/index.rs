//! The pages that list several reports.

use serde::{Deserialize, Serialize};
use tera::Context;

use super::file::File;
use super::markup::Markup;
use super::templates::Templates;
use crate::base::diagnostic::Result;
use crate::study::plan::Plan;

/// One report, as the index lists it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct IndexEntry {
    pub folder: String,
    title: String,
    summary: Option<String>,
    /// The addresses of its pages, already percent-encoded.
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
            folder: folder.to_owned(),
            title: crate::publish::report::title(plan),
            summary: plan.description.first().cloned(),
            markdown: link(["report.md", "report.html"]),
            html: link(["report.html", "report.md"]),
        }
    }
}

const IN_LINKS: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

pub fn index(reports: &[IndexEntry], templates: &Templates) -> Result<Vec<File<'static>>> {
    let page = |name: &str| {
        let markup = Markup::of_file(name);
        let mut context = Context::new();
        context.insert("reports", reports);
        Ok(File::new(name, templates.engine(markup)?.render(name, &context)?))
    };
    ["index.html", "index.md"].into_iter().map(page).collect()
}
