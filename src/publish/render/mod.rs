//! Results and reports as bytes.

mod context;
mod csv;
mod filters;

pub mod json;
mod latex;
pub mod listing;
mod markup;
mod pages;
mod templates;

use std::io::{self, Write};

use rayon::prelude::*;

use crate::base::diagnostic::{Error, Result};
use crate::publish::figure::{self, Drawing};
use crate::publish::report::{self, Figure, sequences};
use crate::study::engine::Results;
use crate::study::experiment::chart::Chart;
use crate::study::experiment::{FigureFormat, Format, Plan};

pub use pages::{IndexEntry, index};
pub use templates::{Templates, built_in};

/// A file to be, with its path inside the report's folder.
pub struct File<'a> {
    pub path: String,
    /// Data files can be far larger than the results, so they are made as they are written.
    write: Box<Writer<'a>>,
}

type Writer<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a;

impl<'a> File<'a> {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self::streamed(path, move |out| out.write_all(&bytes))
    }

    fn streamed(
        path: impl Into<String>,
        write: impl Fn(&mut dyn Write) -> io::Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self { path: path.into(), write: Box::new(write) }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (self.write)(out)
    }
}

#[derive(Default)]
pub struct Rendered<'a> {
    pub files: Vec<File<'a>>,
    pub warnings: Vec<String>,
}

pub fn render<'a>(
    plan: &'a Plan,
    results: &'a Results,
    templates: &Templates,
) -> Result<Rendered<'a>> {
    let mut rendered = Rendered::default();
    if plan.writes(Format::Csv) {
        rendered.files.extend(csv::files(plan, results));
    }
    if plan.writes(Format::Json) {
        rendered
            .files
            .push(File::streamed(report::DATA_JSON, |out| json::write(plan, results, out)));
    }
    if plan.writes(Format::BFile) {
        add_b_files(plan, results, &mut rendered);
    }
    if plan.has_pages() || !plan.charts.is_empty() {
        let report = report::build(plan, results)?;
        let figures: Vec<&Figure> = report.figures().collect();
        let draw = |(figure, chart): (&&Figure, &Chart)| {
            draw(figure, chart, plan).map_err(|error| chart.blame(error))
        };
        let drawn: Vec<Result<_>> = figures.par_iter().zip(&plan.charts).map(draw).collect();
        let mut drawings = Vec::new();
        for (figure, drawn) in figures.iter().zip(drawn) {
            let (drawing, files) = drawn?;
            rendered.warnings.extend(lacks(
                &format!("figure `{}`: the font", figure.name),
                drawing.missing_characters(),
            ));
            rendered.files.extend(files);
            drawings.push(drawing);
        }
        pages::add(&report, &drawings, plan, results, templates, &mut rendered)?;
    }
    check_distinct(&rendered.files)?;
    Ok(rendered)
}

fn draw(figure: &Figure, chart: &Chart, plan: &Plan) -> Result<(Drawing, Vec<File<'static>>)> {
    let drawing = figure::draw(&figure.plot, &chart.frame)?;
    let mut files = Vec::new();
    for (format, file) in plan.figure_formats.iter().zip(&figure.files) {
        let bytes = match format {
            FigureFormat::Svg => drawing.svg().into_bytes(),
            FigureFormat::Png => drawing.png(chart.frame.dpi)?,
            FigureFormat::Pdf => drawing.pdf()?,
        };
        files.push(File::new(&file.path, bytes));
    }
    Ok((drawing, files))
}

/// A warning that `what` cannot show these characters.
fn lacks(what: &str, characters: impl IntoIterator<Item = char>) -> Option<String> {
    let named: Vec<String> =
        characters.into_iter().take(12).map(|c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    (!named.is_empty())
        .then(|| format!("{what} lacks {}; reword the text to avoid a gap", named.join(", ")))
}

/// The strict form: `n a(n)` on each row, and nothing else.
fn add_b_files(plan: &Plan, results: &Results, rendered: &mut Rendered) {
    for sequence in sequences::of(plan, results) {
        let rows: String = (sequence.offset..)
            .zip(&sequence.terms)
            .map(|(n, term)| format!("{n} {term}\n"))
            .collect();
        if sequence.is_cut {
            let (name, terms, most) =
                (sequence.file_name(), sequence.terms.len(), sequences::MOST_DIGITS);
            rendered.warnings.push(format!(
                "{name} stops after {terms} terms, as the OEIS takes none over {most} digits"
            ));
        }
        rendered.files.push(File::new(sequence.file_name(), rows));
    }
}

fn check_distinct(files: &[File]) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match files.iter().find(|file| !seen.insert(file.path.to_lowercase())) {
        Some(file) => Err(Error::new(format!("two things would be written to `{}`", file.path))
            .help("rename the template")),
        None => Ok(()),
    }
}
