//! Each figure as its files, and as the drawings, fonts and script that an HTML page holds.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use tera::{Context, Value};

use super::data::plotted;
use super::file::{File, lacks};
use super::markup::Markup;
use super::markup::lettering;
use super::script;
use super::templates::Templates;
use crate::base::diagnostic::Result;
use crate::publish::figure::{self, Drawing, font_css};
use crate::publish::page::model::Figure;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::{Chart, Frame};
use crate::study::plan::look::Font;
use crate::study::plan::{FigureFormat, Format, Plan};

/// A figure with its drawings.
pub struct Drawn<'a> {
    figure: &'a Figure,
    frame: &'a Frame,
    wide: Drawing,
    narrow: Option<Drawing>,
}

/// What a page shows in one place: a figure, or one of its parts.
struct View<'a> {
    name: String,
    description: &'a str,
    plot: &'a Plot,
    wide: &'a Drawing,
    /// What a phone shows in its place.
    narrow: Option<&'a Drawing>,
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
            || is_for_html.then(|| figure::draw_narrow(&figure.plot, frame)).flatten(),
        );
        Ok(Self { figure, frame, wide: wide?, narrow })
    }

    /// The whole figure, and then each of its parts.
    fn views<'v>(&'v self) -> Vec<View<'v>> {
        let view = |name, description, plot, wide, narrow: Option<&'v Drawing>| {
            let narrow = narrow.filter(|narrow| figure::suits_a_phone(narrow, wide));
            View { name, description, plot, wide, narrow }
        };
        let Figure { name, description, plot, .. } = self.figure;
        let mut views =
            vec![view(name.clone(), description, plot, &self.wide, self.narrow.as_ref())];
        if let Plot::Parts(parts, _) = plot {
            for (number, (part, wide)) in parts.iter().zip(&self.wide.parts).enumerate() {
                let narrow = self.narrow.as_ref().map(|narrow| &narrow.parts[number]);
                views.push(view(
                    format!("{name} {number}"),
                    &part.description,
                    &part.plot,
                    wide,
                    narrow,
                ));
            }
        }
        views
    }

    /// With the paper's font: the file of its shapes, which is named after `stem`, and LaTeX that sets its
    /// text over them. `address` says how LaTeX finds a file of that name.
    pub fn lettered(
        &self,
        stem: &str,
        address: impl Fn(&str) -> String,
    ) -> Result<Option<(File<'static>, String)>> {
        let name = format!("{stem}-shapes.pdf");
        let both = |pdf| (File::new(&name, pdf), lettering::picture(&self.wide, &address(&name)));
        (self.frame.theme.font == Font::Paper)
            .then(|| self.wide.pdf_without_text().map(both))
            .transpose()
    }

    /// A file of this name, with its shapes, that a paper can `\input` from any folder.
    pub fn latex(&self, name: &str) -> Result<Vec<File<'static>>> {
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let lettered = self.lettered(stem, |name| format!(r"\folder {name}"))?;
        let mut context = Context::new();
        context.insert("block", self.figure);
        context.insert("folder", "");
        context.insert("lettered", &lettered.as_ref().map(|(_, latex)| latex));
        let text = Templates::default().engine(Markup::Latex)?.render("_drawing.tex", &context)?;
        Ok([File::new(name, text)].into_iter().chain(lettered.map(|it| it.0)).collect())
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
        let script = script::of(self.figure.plot.singles().into_iter(), true);
        context.insert_value("script", Value::safe_string(&script));
        Templates::default().engine(Markup::Html)?.render("_page.html", &context)
    }

    pub fn name(&self) -> &str {
        &self.figure.name
    }

    pub fn warning(&self) -> Option<String> {
        let font = format!("figure `{}`: the font", self.figure.name);
        lacks(&font, self.wide.missing_characters(), "reword the text to avoid a gap")
    }
}

/// Gives an HTML page the variables `views`, `svg`, `phone`, `live`, `script` and `font_css`.
pub fn add(context: &mut Context, figures: &[Drawn], math_font: &str) {
    let views = Vec::from_iter(figures.iter().map(Drawn::views));
    let by_name = |value: fn(&View) -> Value| -> Value {
        views
            .par_iter()
            .flatten()
            .map(|view| (view.name.clone(), value(view)))
            .collect::<BTreeMap<_, _>>()
            .into()
    };
    let on_phone = |view: &View| {
        let least_width = view.narrow.unwrap_or(view.wide).least_width() as u32;
        Value::from_serializable(&OnPhone {
            svg: view.narrow.map(Drawing::inline_svg),
            least_width,
        })
    };
    let live = |view: &View| {
        let json =
            view.plot.picture().and_then(|picture| serde_json::to_string(&picture.live).ok());
        Value::from_serializable(&json)
    };
    let shown = views.iter().map(|views| {
        let (across, shown) = if let Plot::Parts(_, across) = views[0].plot {
            (*across, &views[1..])
        } else {
            (0, &views[..])
        };
        let each = Vec::from_iter(
            shown.iter().map(|it| json!({"name": it.name, "description": it.description})),
        );
        (&views[0].name, json!({"across": across, "each": each}))
    });
    let add_figures = || {
        context.insert("views", &BTreeMap::from_iter(shown));
        context.insert_value("svg", by_name(|view| Value::safe_string(&view.wide.inline_svg())));
        context.insert_value("phone", by_name(on_phone));
        context.insert_value("live", by_name(live));
    };
    let all = views.iter().flatten().flat_map(|view| view.narrow.into_iter().chain([view.wide]));
    let (fonts, ()) = rayon::join(|| font_css(all), add_figures);
    context.insert_value("font_css", Value::safe_string(&(fonts + math_font)));
    let script = script::of(views.iter().flatten().map(|view| view.plot), false);
    context.insert_value("script", Value::safe_string(&script));
}
