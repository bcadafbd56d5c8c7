//! Results and reports as bytes.

mod context;
pub mod data;
mod drawings;
mod file;
mod hosted;
mod index;
mod markup;
mod pages;
mod quoting;
mod rewrite;
mod script;
mod spans;
mod templates;

use rayon::prelude::*;

use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::publish::figure;
use crate::publish::page::files;
use crate::publish::page::model::{Computed, ImageFile};
use crate::publish::report::{self, bfiles};
use crate::study::engine::Results;
use crate::study::plan::{Format, Plan};
use data::{csv, json};

pub use drawings::Drawn;
pub use file::{File, Rendered, streamed};
pub use hosted::blocks as hosted_blocks;
pub use index::{IndexEntry, index};
pub use markup::latex::escape_for_paper;
pub use markup::{Host, Markup};
pub use pages::{PageOptions, sentences};
pub use quoting::{in_json_string, in_quoted_field};
pub use spans::markdown::mathematics as markdown_mathematics;
pub use spans::{Writer, address};
pub use templates::{Templates, built_in};

const MAX_IMAGE_MEGABYTES: u64 = 100;

pub fn render<'a>(
    plan: &'a Plan,
    results: &'a Results,
    options: PageOptions,
) -> Result<Rendered<'a>> {
    let mut rendered = Rendered::default();
    if plan.writes(Format::Csv) {
        rendered.files.extend(csv::files(plan, results));
    }
    if plan.writes(Format::Json) {
        rendered
            .files
            .push(File::streamed(files::DATA_JSON, |out| json::write(plan, results, out)));
    }
    let b_files = bfiles::of(plan, results);
    let b_file_names = b_files.made.iter().map(|file| file.name.clone()).collect();
    rendered.files.extend(b_files.made.into_iter().map(|file| File::new(file.name, file.text)));
    rendered.warnings.extend(b_files.warnings);
    rendered.notes.extend(b_files.note);
    rendered.files.extend(csv::tables(plan, results)?);
    if plan.has_report() {
        let report = report::build(plan, results, b_file_names)?;
        let figures = report.page.charts(plan);
        let is_for_html = plan.writes(Format::Html) || options.templates.has_html_page();
        let (drawn, drafts): (Vec<Result<_>>, _) = rayon::join(
            || {
                let each = figures.par_iter().map(|&(figure, chart)| {
                    drawings::draw(figure, chart, plan, is_for_html)
                        .map_err(|error| chart.origin.blame(error))
                });
                each.collect()
            },
            || pages::draft(&report, plan, results, options),
        );
        let mut drawings = Vec::new();
        for drawn in drawn {
            let (drawing, files) = drawn?;
            rendered.warnings.extend(drawing.warning());
            rendered.files.extend(files);
            drawings.push(drawing);
        }
        for Computed { plan, results } in &report.page.computed {
            for file in csv::tables(plan, results)? {
                rendered.files.push(File::new(&file.path, file.bytes()?));
            }
            rendered.warnings.extend(results.warnings());
            rendered.warnings.extend(report::verdicts::unproved(plan, results));
            rendered.false_claims.extend(report::verdicts::false_claims(plan, results));
        }
        rendered.warnings.extend(report.page.warnings.iter().cloned());
        for image in &report.page.images {
            rendered.files.extend(copy(image).map_err(|error| image.origin.blame(error))?);
        }
        pages::finish(drafts?, &drawings, &mut rendered)?;
    }
    check_distinct(&rendered.files)?;
    Ok(rendered)
}

fn copy(image: &ImageFile) -> Result<Vec<File<'static>>> {
    let bytes = input::read_bytes(&image.source, MAX_IMAGE_MEGABYTES)?;
    let converted = image
        .converted
        .as_ref()
        .map(|path| figure::svg_to_pdf(&bytes).map(|pdf| File::new(path, pdf)));
    converted.into_iter().chain([Ok(File::new(&image.path, bytes))]).collect()
}

fn check_distinct(files: &[File]) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match files.iter().find(|file| !seen.insert(file.path.to_lowercase())) {
        Some(file) => Err(Error::new(format!("two things would be written to `{}`", file.path))
            .help("rename the template, or the column, that gives this name")),
        None => Ok(()),
    }
}
