//! A finished drawing, as an SVG file or as an element of a page.

use plotters::style::RGBColor;

use super::embed::Characters;
use super::font;
use super::geometry::{Point, ZOOM, zoomed};
use super::hover::Hover;
use super::text::{PlacedRun, TextStyle, xml_safe};

/// The smallest text that reads well on a screen, in pixels.
const LEGIBLE: f64 = 11.0;

pub struct Drawing {
    /// The elements inside the outer one.
    pub(super) shapes: String,
    pub(super) zoomed_size: (i32, i32),
    pub hovers: Vec<Hover>,
    pub(super) characters: Characters,
    pub(super) smallest_text: Option<f64>,
}

impl Drawing {
    /// In CSS pixels, 96 to the inch.
    pub fn size(&self) -> (f64, f64) {
        (f64::from(self.zoomed_size.0) / ZOOM, f64::from(self.zoomed_size.1) / ZOOM)
    }

    /// The narrowest that it can be shown with all its text legible, in pixels.
    pub fn least_width(&self) -> f64 {
        self.smallest_text.map_or(0.0, |size| (self.size().0 * LEGIBLE / size).ceil())
    }

    pub fn missing_characters(&self) -> Vec<char> {
        let Characters { upright, italic } = &self.characters;
        [font::missing(font::bytes(), upright), font::missing(font::italic_bytes(), italic)]
            .concat()
    }

    /// A file that carries its own font.
    pub fn svg(&self) -> String {
        self.element(&format!("<style>{}</style>\n", self.characters.css()), &self.hovers)
    }

    /// For a page, which embeds the font once with [`font_css`].
    pub fn inline_svg(&self) -> String {
        self.element("", &self.hovers)
    }

    pub fn bare_svg(&self) -> String {
        self.element("", &[])
    }

    fn element(&self, style: &str, hovers: &[Hover]) -> String {
        let ((width, height), (right, bottom)) = (self.size(), self.zoomed_size);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {right} {bottom}\" stroke-linejoin=\"round\">\n{style}{}",
            self.shapes
        );
        svg.extend(hovers.iter().map(hover_element));
        svg + "</svg>\n"
    }
}

/// The CSS that gives these drawings their font inside a page.
pub fn font_css<'a>(drawings: impl IntoIterator<Item = &'a Drawing>) -> String {
    let mut all = Characters::default();
    for drawing in drawings {
        all.upright.extend(&drawing.characters.upright);
        all.italic.extend(&drawing.characters.italic);
    }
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

fn hover_element(hover: &Hover) -> String {
    let pair = |point: &Point| {
        let (x, y) = zoomed(*point);
        format!("{x},{y}")
    };
    let corners: Vec<String> = hover.corners.iter().map(pair).collect();
    let rows: Vec<String> = hover.text.lines().map(escaped).collect();
    format!(
        "<polygon class=\"hover\" fill-opacity=\"0\" pointer-events=\"all\" points=\"{}\"{}><title>{}</title></polygon>\n",
        corners.join(" "),
        hover.attributes,
        rows.join("\n")
    )
}

/// One piece of text in several styles, centred on `at`. plotters has no way to write it.
pub fn runs_element(runs: &[PlacedRun], at: Point, style: TextStyle) -> String {
    const MIDDLE_TO_BASELINE: f64 = 0.35;
    let ((x, y), RGBColor(red, green, blue)) = (zoomed(at), style.colour);
    let units = |ems: f64| (ems * style.size * ZOOM).round() as i32;
    let turn = if style.is_turned { -90 } else { 0 };
    let mut svg = format!(
        "<text transform=\"translate({x} {y}) rotate({turn})\" y=\"{}\" text-anchor=\"middle\" \
         font-family=\"{}\" font-size=\"{}\" fill=\"#{red:02X}{green:02X}{blue:02X}\">",
        units(MIDDLE_TO_BASELINE),
        font::FAMILIES,
        units(1.0)
    );
    let mut drop = 0;
    for placed in runs {
        svg += &format!(
            "<tspan dx=\"{}\" dy=\"{}\" font-size=\"{}\"{}>{}</tspan>",
            -units(placed.back),
            units(placed.drop) - drop,
            units(placed.size),
            if placed.run.is_italic { " font-style=\"italic\"" } else { "" },
            escaped(&placed.run.text)
        );
        drop = units(placed.drop);
    }
    svg + "</text>\n"
}

fn escaped(text: &str) -> String {
    xml_safe(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
