//! The fonts that figures use. They are built in, so no machine needs any installed.
//!
//! Room for plain words is measured in the sans font. It is the wider, so the room serves for both.

use std::sync::LazyLock;

use plotters::style::{FontDesc, FontStyle, register_font};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::study::plan::look::Font;

/// One slant of one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Face {
    pub font: Font,
    pub is_italic: bool,
}

pub const SANS: Face = Face { font: Font::Sans, is_italic: false };

/// plotters measures text by the font's full height, which is this many ems.
const HEIGHT_IN_EMS: f64 = 1.164;
/// plotters writes a font size this much smaller than the one asked for.
const SVG_SIZE_DIVISOR: f64 = 1.24;

impl Face {
    pub fn all() -> impl Iterator<Item = Self> {
        [Font::Sans, Font::Paper]
            .into_iter()
            .flat_map(|font| [false, true].map(|is_italic| Self { font, is_italic }))
    }

    pub fn bytes(self) -> &'static [u8] {
        match (self.font, self.is_italic) {
            (Font::Sans, false) => dejavu::sans::regular(),
            (Font::Sans, true) => dejavu::sans::oblique(),
            (Font::Paper, false) => include_bytes!("../../../../fonts/STIXGeneral.ttf"),
            (Font::Paper, true) => include_bytes!("../../../../fonts/STIXGeneralItalic.ttf"),
        }
    }

    /// Its name, and then fonts about as wide, for viewers that ignore the embedded one.
    pub fn families(self) -> &'static str {
        match self.font {
            Font::Sans => "DejaVu Sans, Verdana, sans-serif",
            Font::Paper => "STIXGeneral, Times New Roman, serif",
        }
    }

    pub fn name(self) -> &'static str {
        self.families().split(',').next().unwrap_or_default()
    }

    /// The size at which its letters look as large as the sans font's do at size 1.
    pub fn scale(self) -> f64 {
        if self.font == Font::Paper { 1.1 } else { 1.0 }
    }

    /// The width of the text in ems.
    pub fn advance(self, text: &str) -> f64 {
        let Ok(font) = FontRef::new(self.bytes()) else { return 0.0 };
        let (glyphs, metrics) =
            (font.charmap(), font.glyph_metrics(Size::new(1000.0), LocationRef::default()));
        let advance = |letter: char| metrics.advance_width(glyphs.map(letter).unwrap_or_default());
        text.chars().filter_map(advance).map(f64::from).sum::<f64>() / 1000.0
    }

    /// Those of the characters that it has no glyph for.
    pub fn missing<'a>(self, characters: impl IntoIterator<Item = &'a char>) -> Vec<char> {
        let Ok(font) = FontRef::new(self.bytes()) else { return Vec::new() };
        let glyphs = font.charmap();
        characters
            .into_iter()
            .copied()
            .filter(|&character| glyphs.map(character).is_none())
            .collect()
    }
}

static IS_REGISTERED: LazyLock<bool> =
    LazyLock::new(|| register_font(SANS.families(), FontStyle::Normal, SANS.bytes()).is_ok());

/// The font as plotters must be asked for it, to get letters of `size`.
pub fn at_size(size: f64) -> FontDesc<'static> {
    LazyLock::force(&IS_REGISTERED);
    FontDesc::new(SANS.families().into(), size * SVG_SIZE_DIVISOR, FontStyle::Normal)
}

pub fn width(text: &str, size: f64) -> f64 {
    const PRECISION: f64 = 1000.0;
    let font = at_size(PRECISION * HEIGHT_IN_EMS / SVG_SIZE_DIVISOR);
    let (width, _) = font.box_size(text).unwrap_or_default();
    f64::from(width) * size / PRECISION
}

pub fn widest<'a>(texts: impl IntoIterator<Item = &'a String>, size: f64) -> f64 {
    texts.into_iter().map(|text| width(text, size)).fold(0.0, f64::max)
}

/// The text, cut with an ellipsis if it is wider than `room`.
pub fn cut(text: &str, size: f64, room: f64) -> String {
    if width(text, size) <= room {
        return text.to_owned();
    }
    let mut used = width("…", size);
    let fits = |c: &char| {
        used += width(c.encode_utf8(&mut [0; 4]), size);
        used <= room
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// The text in rows no wider than `room`, broken at spaces.
pub fn wrap(text: &str, size: f64, room: f64) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match rows.last_mut() {
            Some(row) if width(&format!("{row} {word}"), size) <= room => {
                *row += &format!(" {word}")
            }
            _ => rows.push(cut(word, size, room)),
        }
    }
    rows
}
