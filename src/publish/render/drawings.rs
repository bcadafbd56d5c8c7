//! Each figure as its files, and as the drawings and fonts that an HTML page holds.

use std::collections::BTreeMap;

use serde::Serialize;
use tera::{Context, Value};

use super::file::File;
use crate::base::diagnostic::Result;
use crate::publish::figure::{self, Drawing, font_css, phone};
use crate::publish::report::Figure;
use crate::study::plan::chart::Chart;
use crate::study::plan::{FigureFormat, Plan};

pub struct Drawn {
    name: String,
    pub wide: Drawing,
    /// What a phone shows in its place.
    narrow: Option<Drawing>,
}

/// How a figure is shown on a phone.
#[derive(Serialize)]
struct OnPhone {
    svg: Option<String>,
    least_width: u32,
}

pub fn draw(
    figure: &Figure,
    chart: &Chart,
    plan: &Plan,
    is_for_html: bool,
) -> Result<(Drawn, Vec<File<'static>>)> {
    let (wide, narrow) = rayon::join(
        || with_files(figure, chart, plan),
        || is_for_html.then(|| phone::draw(&figure.plot, &chart.frame)).flatten(),
    );
    let (wide, files) = wide?;
    let narrow = narrow.filter(|narrow| phone::is_better(narrow, &wide));
    Ok((Drawn { name: figure.name.clone(), wide, narrow }, files))
}

fn with_files(
    figure: &Figure,
    chart: &Chart,
    plan: &Plan,
) -> Result<(Drawing, Vec<File<'static>>)> {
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

/// Gives an HTML page the variables `svg`, `phone` and `font_css`.
pub fn add(context: &mut Context, figures: &[Drawn], math_font: &str) {
    let wide = |drawn: &Drawn| (drawn.name.clone(), Value::safe_string(&drawn.wide.inline_svg()));
    let on_phone = |drawn: &Drawn| {
        let least_width = drawn.narrow.as_ref().unwrap_or(&drawn.wide).least_width() as u32;
        let svg = drawn.narrow.as_ref().map(Drawing::inline_svg);
        (drawn.name.clone(), OnPhone { svg, least_width })
    };
    let add_figures = || {
        context.insert_value("svg", figures.iter().map(wide).collect::<BTreeMap<_, _>>().into());
        context.insert("phone", &figures.iter().map(on_phone).collect::<BTreeMap<_, _>>());
    };
    let all = figures.iter().flat_map(|drawn| drawn.narrow.iter().chain([&drawn.wide]));
    let (fonts, ()) = rayon::join(|| font_css(all), add_figures);
    context.insert_value("font_css", Value::safe_string(&(fonts + math_font)));
}
