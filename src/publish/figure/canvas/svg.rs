//! A finished drawing, as an SVG file or as an element of a page.

use std::fmt::Write;
use std::ops::Range;

use plotters::style::RGBColor;

use super::embed::Characters;
use super::geometry::Margins;
use super::geometry::{Point, ZOOM, zoomed};
use super::hover::Hover;
use super::label::{Run, Setting};
use super::text::{Anchor, PlacedLabel, TextStyle, xml_safe};

/// The smallest text that reads well on a screen, in pixels.
const LEGIBLE: f64 = 11.0;

#[derive(Default)]
pub struct Drawing {
    /// The elements inside the outer one.
    pub(super) shapes: String,
    /// The parts of `shapes` that draw `labels`. In the paper's font, that is all the text.
    pub(super) text_spans: Vec<Range<usize>>,
    pub labels: Vec<PlacedLabel>,
    pub margins: Margins,
    /// If it is made of several, each by itself, as a page shows them.
    pub parts: Vec<Self>,
    pub(super) zoomed_size: (i32, i32),
    pub hovers: Vec<Hover>,
    pub(super) characters: Characters,
    pub(super) smallest_text: Option<f64>,
}

impl Drawing {
    pub fn blank(width: f64) -> Self {
        let shapes = "<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n".to_owned();
        Self { shapes, zoomed_size: zoomed((width, 0.0)), ..Self::default() }
    }

    /// Adds another, with its top left corner at this point, and grows downwards to hold it.
    pub fn paste(&mut self, other: &Self, (left, top): Point) {
        let (moved, (x, y)) = (|(x, y): Point| (left + x, top + y), zoomed((left, top)));
        self.shapes += &format!("<g transform=\"translate({x} {y})\">\n");
        let start = self.shapes.len();
        self.shapes.extend([&other.shapes, "</g>\n"]);
        self.text_spans
            .extend(other.text_spans.iter().map(|span| start + span.start..start + span.end));
        self.labels
            .extend(other.labels.iter().map(|it| PlacedLabel { at: moved(it.at), ..it.clone() }));
        self.hovers.extend(other.hovers.iter().map(|Hover { corners, text, .. }| Hover {
            corners: corners.iter().copied().map(moved).collect(),
            attributes: String::new(),
            text: text.clone(),
        }));
        self.characters.include(&other.characters);
        self.smallest_text =
            self.smallest_text.into_iter().chain(other.smallest_text).reduce(f64::min);
        self.zoomed_size.1 = self.zoomed_size.1.max(y + other.zoomed_size.1);
    }

    /// In CSS pixels, 96 to the inch.
    pub fn size(&self) -> (f64, f64) {
        (f64::from(self.zoomed_size.0) / ZOOM, f64::from(self.zoomed_size.1) / ZOOM)
    }

    /// The narrowest that it can be shown with all its text legible, in pixels.
    pub fn least_width(&self) -> f64 {
        self.smallest_text.map_or(0.0, |size| (self.size().0 * LEGIBLE / size).ceil())
    }

    pub fn missing_characters(&self) -> Vec<char> {
        self.characters.missing()
    }

    /// A file that carries its own font.
    pub fn svg(&self) -> String {
        self.element(
            &format!("<style>{}</style>\n{}", self.characters.css(), self.shapes),
            &self.hovers,
        )
    }

    /// For a page, which embeds the font once with [`font_css`].
    pub fn inline_svg(&self) -> String {
        self.element(&self.shapes, &self.hovers)
    }

    pub fn bare_svg(&self) -> String {
        self.element(&self.shapes, &[])
    }

    pub fn svg_without_text(&self) -> String {
        let starts = [0].into_iter().chain(self.text_spans.iter().map(|span| span.end));
        let ends = self.text_spans.iter().map(|span| span.start).chain([self.shapes.len()]);
        self.element(
            &String::from_iter(starts.zip(ends).map(|(start, end)| &self.shapes[start..end])),
            &[],
        )
    }

    fn element(&self, content: &str, hovers: &[Hover]) -> String {
        let ((width, height), (right, bottom)) = (self.size(), self.zoomed_size);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {right} {bottom}\" stroke-linejoin=\"round\">\n{content}"
        );
        hovers.iter().for_each(|hover| add_hover(&mut svg, hover));
        svg + "</svg>\n"
    }
}

/// The CSS that gives these drawings their font inside a page.
pub fn font_css<'a>(drawings: impl IntoIterator<Item = &'a Drawing>) -> String {
    let mut all = Characters::default();
    drawings.into_iter().for_each(|drawing| all.include(&drawing.characters));
    all.css()
}

/// What plotters drew, without its outer element.
pub fn inner_elements(svg: &str) -> String {
    let shapes = svg.split_once('\n').map_or("", |(_, shapes)| shapes);
    // plotters sets text on a row of its own, and some viewers draw those breaks as spaces.
    (shapes.trim_end().trim_end_matches("</svg>"))
        .replace("\n</text>", "</text>")
        .replace("\">\n", "\">")
        .replace(" opacity=\"1\"", "")
}

fn add_hover(svg: &mut String, Hover { corners, attributes, text }: &Hover) {
    *svg += "<polygon class=\"hover\" fill-opacity=\"0\" pointer-events=\"all\" points=\"";
    for (x, y) in corners.iter().copied().map(zoomed) {
        let _ = write!(svg, "{x},{y} ");
    }
    svg.truncate(svg.trim_end().len());
    svg.extend(["\"", attributes, "><title>"]);
    svg.push_str(&Vec::from_iter(text.lines().map(escaped)).join("\n"));
    *svg += "</title></polygon>\n";
}

/// One piece of text in several styles, with its baseline through `at`. plotters has no way to write it.
pub fn label_element(setting: &Setting, at: Point, style: TextStyle) -> String {
    let ((x, y), RGBColor(red, green, blue)) = (zoomed(at), style.colour);
    let (units, colour) = (
        |ems: f64| (ems * style.size * ZOOM).round() as i32,
        format!("#{red:02X}{green:02X}{blue:02X}"),
    );
    let turn = if style.is_turned { -90 } else { 0 };
    let (anchor, share) = match style.anchor {
        Anchor::Start => ("start", 0.0),
        Anchor::Middle => ("middle", 0.5),
        Anchor::End => ("end", 1.0),
    };
    // Letters must keep their places beside a bar, whatever a viewer takes their width to be.
    let (anchor, start) = if setting.runs.len() == 1 && setting.bars.is_empty() {
        (anchor, 0.0)
    } else {
        ("start", -share * setting.width)
    };
    let families = setting.runs.first().map_or("", |run| run.face.families());
    let mut svg = format!(
        "<g transform=\"translate({x} {y}) rotate({turn})\"><text xml:space=\"preserve\" text-anchor=\"{anchor}\" \
         font-family=\"{families}\" font-size=\"{}\" fill=\"{colour}\">",
        units(1.0)
    );
    let mut drop = 0;
    for Run { text, face, size, at: (across, down) } in &setting.runs {
        let slant = if face.is_italic { " font-style=\"italic\"" } else { "" };
        let (x, dy, size) = (units(start + across), units(*down) - drop, units(*size));
        svg += &format!(
            "<tspan x=\"{x}\" dy=\"{dy}\" font-size=\"{size}\"{slant}>{}</tspan>",
            escaped(text)
        );
        drop += dy;
    }
    svg += "</text>";
    for bar in &setting.bars {
        let points =
            Vec::from_iter(bar.iter().map(|(x, y)| format!("{},{}", units(start + x), units(*y))));
        let (width, points) = (units(0.055), points.join(" "));
        svg += &format!(
            "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" points=\"{points}\"/>"
        );
    }
    svg + "</g>\n"
}

fn escaped(text: &str) -> String {
    xml_safe(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
