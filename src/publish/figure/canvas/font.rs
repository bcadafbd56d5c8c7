//! The one font that figures use. It is built in, so no machine needs any installed.

use std::sync::LazyLock;

use plotters::style::{FontDesc, FontStyle, register_font};
use skrifa::{FontRef, MetadataProvider};

pub const NAME: &str = "DejaVu Sans";
/// For viewers that ignore the embedded font. Verdana's letters are about as wide.
pub const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters measures text by the font's full height, which is this many ems.
const HEIGHT_IN_EMS: f64 = 1.164;
/// plotters writes a font size this much smaller than the one asked for.
const SVG_SIZE_DIVISOR: f64 = 1.24;

pub fn bytes() -> &'static [u8] {
    dejavu::sans::regular()
}

pub fn italic_bytes() -> &'static [u8] {
    dejavu::sans::oblique()
}

static IS_REGISTERED: LazyLock<bool> = LazyLock::new(|| {
    register_font(FAMILIES, FontStyle::Normal, bytes()).is_ok()
        && register_font(FAMILIES, FontStyle::Italic, italic_bytes()).is_ok()
});

/// The font as plotters must be asked for it, to get letters of `size`.
pub fn at_size(size: f64) -> FontDesc<'static> {
    LazyLock::force(&IS_REGISTERED);
    FontDesc::new(FAMILIES.into(), size * SVG_SIZE_DIVISOR, FontStyle::Normal)
}

pub fn width(text: &str, size: f64) -> f64 {
    width_in_face(text, size, false)
}

pub fn width_in_face(text: &str, size: f64, is_italic: bool) -> f64 {
    const PRECISION: f64 = 1000.0;
    let font = at_size(PRECISION * HEIGHT_IN_EMS / SVG_SIZE_DIVISOR);
    let font = if is_italic { font.style(FontStyle::Italic) } else { font };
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

/// Those of the characters that this font has no glyph for.
pub fn missing<'a>(font: &[u8], characters: impl IntoIterator<Item = &'a char>) -> Vec<char> {
    let Ok(font) = FontRef::new(font) else { return Vec::new() };
    let glyphs = font.charmap();
    characters.into_iter().copied().filter(|&character| glyphs.map(character).is_none()).collect()
}
