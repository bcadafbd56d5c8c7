//! The one font that figures use. It is built in, so no machine needs any installed.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::style::{FontDesc, FontStyle, register_font};
use skera::{Plan, SubsetFlags};
use skrifa::raw::collections::IntSet;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

pub const NAME: &str = "DejaVu Sans";
/// For viewers that ignore the embedded font. Verdana's letters are about as wide.
const FAMILIES: &str = "DejaVu Sans, Verdana, sans-serif";
/// plotters measures text by the font's full height, which is this many ems.
const HEIGHT_IN_EMS: f64 = 1.164;
/// plotters writes a font size this much smaller than the one asked for.
const SVG_SIZE_DIVISOR: f64 = 1.24;

pub fn bytes() -> &'static [u8] {
    dejavu::sans::regular()
}

static IS_REGISTERED: LazyLock<bool> =
    LazyLock::new(|| register_font(FAMILIES, FontStyle::Normal, bytes()).is_ok());

/// The font as plotters must be asked for it, to get letters of `size`.
pub fn at_size(size: f64) -> FontDesc<'static> {
    LazyLock::force(&IS_REGISTERED);
    FontDesc::new(FAMILIES.into(), size * SVG_SIZE_DIVISOR, FontStyle::Normal)
}

pub fn width(text: &str, size: f64) -> f64 {
    const PRECISION: f64 = 1000.0;
    let (width, _) =
        at_size(PRECISION * HEIGHT_IN_EMS / SVG_SIZE_DIVISOR).box_size(text).unwrap_or_default();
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

pub fn has(character: char) -> bool {
    FontRef::new(bytes()).is_ok_and(|font| font.charmap().map(character).is_some())
}

/// A CSS rule that embeds these characters of the font.
pub fn css_face(characters: &BTreeSet<char>) -> String {
    subset(characters).map_or_else(String::new, |font| {
        let data = BASE64_STANDARD.encode(font);
        format!("@font-face{{font-family:\"{NAME}\";src:url(data:font/ttf;base64,{data})}}")
    })
}

/// Outlines and widths alone, with the font's name and copyright notice.
fn subset(characters: &BTreeSet<char>) -> Option<Vec<u8>> {
    const AMERICAN_ENGLISH: u16 = 0x409;
    let font = FontRef::new(bytes()).ok()?;
    let plan = Plan::new(
        &IntSet::empty(),
        &characters.iter().map(|&character| character.into()).collect(),
        &font,
        SubsetFlags::SUBSET_FLAGS_NO_HINTING,
        &[b"GDEF", b"GPOS", b"GSUB", b"MATH", b"kern"].map(Tag::new).into_iter().collect(),
        &IntSet::empty(),
        &IntSet::empty(),
        &[StringId::COPYRIGHT_NOTICE, StringId::FAMILY_NAME].into_iter().collect(),
        &[AMERICAN_ENGLISH].into_iter().collect(),
    );
    skera::subset_font(&font, &plan).ok()
}
