//! Each figure as its files, and as the drawings, fonts and script that an HTML page holds.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, Value};

use super::data::plotted;
use super::file::{File, lacks};
use super::markup::Markup;
use super::script;
use super::templates::Templates;
use crate::base::diagnostic::Result;
use crate::publish::figure::{self, Drawing, font_css, phone};
use crate::publish::page::model::Figure;
use crate::study::plan::chart::{Chart, Frame};
use crate::study::plan::{FigureFormat, Format, Plan};

/// A figure with its drawings.
pub struct Drawn<'a> {
    figure: &'a Figure,
    frame: &'a Frame,
    wide: Drawing,
    /// What a phone shows in its place.
    narrow: Option<Drawing>,
}

/// How a figure is shown on a phone.
#[derive(Serialize)]
struct OnPhone {
    svg: Option<String>,
    least_width: u32,
}

/// A figure of a report, with the files that go beside the report.
pub fn draw<'a>(
    figure: &'a Figure,
    chart: &'a Chart,
    plan: &Plan,
    is_for_html: bool,
) -> Result<(Drawn<'a>, Vec<File<'static>>)> {
    let drawn = Drawn::new(figure, &chart.frame, is_for_html || figure.page.is_some())?;
    let mut files = Vec::new();
    for (format, file) in plan.figure_formats.iter().zip(&figure.files) {
        files.push(File::new(&file.path, drawn.image(*format)?));
    }
    if let Some(path) = &figure.page {
        let reports = [
            (Format::Html, format!("../report.html#figure-{}", figure.name)),
            (Format::Markdown, "../report.md".to_owned()),
        ];
        let report = reports.iter().find(|(format, _)| plan.writes(*format));
        files.push(File::new(path, drawn.page(report.map(|(_, link)| link.as_str()))?));
    }
    if let Some(path) = figure.data.as_ref().filter(|_| figure.has_own_data && plan.has_pages()) {
        files.push(File::new(path, plotted::csv(&figure.plot)));
    }
    Ok((drawn, files))
}

impl<'a> Drawn<'a> {
    pub fn new(figure: &'a Figure, frame: &'a Frame, is_for_html: bool) -> Result<Self> {
        let (wide, narrow) = rayon::join(
            || figure::draw(&figure.plot, frame),
            || is_for_html.then(|| phone::draw(&figure.plot, frame)).flatten(),
        );
        let wide = wide?;
        let narrow = narrow.filter(|narrow| phone::is_better(narrow, &wide));
        Ok(Self { figure, frame, wide, narrow })
    }

    pub fn image(&self, format: FigureFormat) -> Result<Vec<u8>> {
        match format {
            FigureFormat::Svg => Ok(self.wide.svg().into_bytes()),
            FigureFormat::Png => self.wide.png(self.frame.dpi),
            FigureFormat::Pdf => self.wide.pdf(),
        }
    }

    /// A page that holds only this figure, and links to the report that it belongs to, if any.
    pub fn page(&self, report: Option<&str>) -> Result<String> {
        let mut context = Context::new();
        context.insert("report", &report);
        context.insert("block", self.figure);
        context.insert("caption", &self.figure.caption.words());
        context.insert("title", self.frame.title.as_ref().unwrap_or(&self.figure.description));
        add(&mut context, std::slice::from_ref(self), "");
        let script = script::of([&self.figure.plot].into_iter(), true);
        context.insert_value("script", Value::safe_string(&script));
        Templates::default().engine(Markup::Html)?.render("_page.html", &context)
    }

    pub fn warning(&self) -> Option<String> {
        let font = format!("figure `{}`: the font", self.figure.name);
        lacks(&font, self.wide.missing_characters(), "reword the text to avoid a gap")
    }
}

/// Gives an HTML page the variables `svg`, `phone`, `live`, `script` and `font_css`.
pub fn add(context: &mut Context, figures: &[Drawn], math_font: &str) {
    let by_name = |value: fn(&Drawn) -> Value| -> Value {
        let entry = |drawn: &Drawn| (drawn.figure.name.clone(), value(drawn));
        figures.iter().map(entry).collect::<BTreeMap<_, _>>().into()
    };
    let on_phone = |drawn: &Drawn| {
        let least_width = drawn.narrow.as_ref().unwrap_or(&drawn.wide).least_width() as u32;
        let svg = drawn.narrow.as_ref().map(Drawing::inline_svg);
        Value::from_serializable(&OnPhone { svg, least_width })
    };
    let live = |drawn: &Drawn| {
        let json = drawn
            .figure
            .plot
            .picture()
            .and_then(|picture| serde_json::to_string(&picture.live).ok());
        Value::from_serializable(&json)
    };
    let add_figures = || {
        context.insert_value("svg", by_name(|drawn| Value::safe_string(&drawn.wide.inline_svg())));
        context.insert_value("phone", by_name(on_phone));
        context.insert_value("live", by_name(live));
    };
    let all = figures.iter().flat_map(|drawn| drawn.narrow.iter().chain([&drawn.wide]));
    let (fonts, ()) = rayon::join(|| font_css(all), add_figures);
    context.insert_value("font_css", Value::safe_string(&(fonts + math_font)));
    let script = script::of(figures.iter().map(|drawn| &drawn.figure.plot), false);
    context.insert_value("script", Value::safe_string(&script));
}
