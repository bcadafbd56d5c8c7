//! A finished drawing, as an SVG file or as an element of a page.

use std::collections::BTreeSet;

use super::font;
use crate::base::exact::{fraction, readable};
use num_rational::BigRational;

/// plotters places things on whole pixels, so it draws this many times larger.
pub const ZOOM: f64 = 10.0;

pub struct Hover {
    pub corners: Vec<(i32, i32)>,
    pub text: String,
}

pub struct Drawing {
    /// What plotters drew, without its outer element.
    shapes: String,
    zoomed_size: (i32, i32),
    hovers: Vec<Hover>,
    characters: BTreeSet<char>,
}

impl Drawing {
    pub(super) fn new(
        svg: &str,
        zoomed_size: (i32, i32),
        hovers: Vec<Hover>,
        characters: BTreeSet<char>,
    ) -> Self {
        let shapes = svg
            .split_once('\n')
            .map_or("", |(_, shapes)| shapes)
            .trim_end()
            .trim_end_matches("</svg>");
        // plotters sets text on a row of its own, and some viewers draw those breaks as spaces.
        let shapes = shapes
            .replace("\n</text>", "</text>")
            .replace("\">\n", "\">")
            .replace(" opacity=\"1\"", "");
        Self { shapes, zoomed_size, hovers, characters }
    }

    /// In CSS pixels, 96 to the inch.
    pub fn size(&self) -> (f64, f64) {
        (f64::from(self.zoomed_size.0) / ZOOM, f64::from(self.zoomed_size.1) / ZOOM)
    }

    pub fn missing_characters(&self) -> Vec<char> {
        self.characters.iter().copied().filter(|&character| !font::has(character)).collect()
    }

    /// A file that carries its own font.
    pub fn svg(&self) -> String {
        self.element(
            &format!("<style>{}</style>\n", font::css_face(&self.characters)),
            &self.hovers,
        )
    }

    /// For a page, which embeds the font once with [`font_css`].
    pub fn inline_svg(&self) -> String {
        self.element("", &self.hovers)
    }

    pub(super) fn bare_svg(&self) -> String {
        self.element("", &[])
    }

    fn element(&self, style: &str, hovers: &[Hover]) -> String {
        let ((width, height), (right, bottom)) = (self.size(), self.zoomed_size);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {right} {bottom}\" stroke-linejoin=\"round\">\n{style}{}",
            self.shapes
        );
        for hover in hovers {
            let points: Vec<String> =
                hover.corners.iter().map(|(x, y)| format!("{x},{y}")).collect();
            let text = hover.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            svg += &format!(
                "<polygon class=\"hover\" fill=\"none\" pointer-events=\"all\" points=\"{}\"><title>{text}</title></polygon>\n",
                points.join(" ")
            );
        }
        svg + "</svg>\n"
    }
}

/// The CSS that gives these drawings their font inside a page.
pub fn font_css<'a>(drawings: impl IntoIterator<Item = &'a Drawing>) -> String {
    let characters: BTreeSet<char> =
        drawings.into_iter().flat_map(|drawing| &drawing.characters).copied().collect();
    if characters.is_empty() { String::new() } else { font::css_face(&characters) }
}

/// The exact value for a tooltip, unless it runs to over a thousand digits.
pub fn exact_text(value: &BigRational) -> String {
    match (value.numer().bits() + value.denom().bits() > 3400, value.is_integer()) {
        (true, _) => format!("{} (the data files have every digit)", readable(value)),
        (false, true) => fraction(value),
        (false, false) => format!("{} ({})", fraction(value), readable(value)),
    }
}
