//! The glyphs that a figure or a page uses, as CSS, so that it needs no font installed.

use std::collections::BTreeMap;
use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use skera::{Plan, SubsetFlags};
use skrifa::raw::collections::IntSet;
use skrifa::string::StringId;
use skrifa::{FontRef, GlyphId, Tag};

use super::font::Face;

const MATH_FONT: &[u8] = include_bytes!("../../../../fonts/DejaVuMathTeXGyre.ttf");
const LICENCE: &str = include_str!("../../../../fonts/LICENSE");
/// No installed font has this name, so none can stand in for the embedded one.
const MATH_FAMILY: &str = "Report Math";

/// The characters of figures, in each face.
#[derive(Clone, Default)]
pub struct Characters(BTreeMap<Face, BTreeSet<char>>);

impl Characters {
    pub fn add(&mut self, face: Face, characters: impl Iterator<Item = char>) {
        self.0.entry(face).or_default().extend(characters);
    }

    pub fn include(&mut self, other: &Self) {
        other.0.iter().for_each(|(face, characters)| self.add(*face, characters.iter().copied()));
    }

    pub fn missing(&self) -> Vec<char> {
        self.0.iter().flat_map(|(face, characters)| face.missing(characters)).collect()
    }

    pub fn css(&self) -> String {
        let css = |(face, characters): (&Face, &BTreeSet<char>)| {
            let style = if face.is_italic { "italic" } else { "normal" };
            Some(font_face(face.name(), style, &subset(face.bytes(), characters, None)?))
        };
        self.0.iter().filter_map(css).collect()
    }
}

/// The font for MathML that holds these characters.
pub fn math_css(written: &BTreeSet<char>) -> String {
    if written.is_empty() {
        return String::new();
    }
    let italics = written.iter().copied().filter_map(math_italic);
    // MathML writes these as entities, or draws them with no character at all.
    let characters = written.iter().copied().chain(italics).chain("&√\u{a0}".chars()).collect();
    let glyphs = stretched_forms(&characters).unwrap_or_default();
    subset(MATH_FONT, &characters, Some(glyphs)).map_or_else(String::new, |font| {
        // Unlike DejaVu Sans, this font does not hold the text of its licence.
        let face = font_face(MATH_FAMILY, "normal", &font);
        format!("\n/* {LICENCE}*/\n{face}\nmath{{font-family:\"{MATH_FAMILY}\",math}}")
    })
}

/// The character that a browser shows for a letter that stands alone as a variable.
fn math_italic(letter: char) -> Option<char> {
    let shifted = |first: char, to: char| char::from_u32(letter as u32 - first as u32 + to as u32);
    match letter {
        'h' => Some('ℎ'),
        'A'..='Z' => shifted('A', '𝐴'),
        'a'..='z' => shifted('a', '𝑎'),
        'Α'..='Ω' => shifted('Α', '𝛢'),
        'α'..='ω' => shifted('α', '𝛼'),
        _ => {
            let mut others = "ıȷϴ∇∂ϵϑϰϕϱϖ".chars().zip("𝚤𝚥𝛳𝛻𝜕𝜖𝜗𝜘𝜙𝜚𝜛".chars());
            others.find(|(upright, _)| *upright == letter).map(|(_, italic)| italic)
        }
    }
}

/// The larger sizes of these characters, and the pieces from which still larger ones are built.
fn stretched_forms(characters: &BTreeSet<char>) -> Option<IntSet<GlyphId>> {
    let face = ttf_parser::Face::parse(MATH_FONT, 0).ok()?;
    let variants = face.tables().math?.variants?;
    // With the last glyph kept, the font still has every number that its MATH table names.
    let mut glyphs = vec![face.number_of_glyphs() - 1];
    for glyph in characters.iter().filter_map(|&character| face.glyph_index(character)) {
        let directions = [variants.vertical_constructions, variants.horizontal_constructions];
        for forms in directions.iter().filter_map(|direction| direction.get(glyph)) {
            glyphs.extend(forms.variants.into_iter().map(|size| size.variant_glyph.0));
            let pieces = forms.assembly.into_iter().flat_map(|assembly| assembly.parts);
            glyphs.extend(pieces.map(|piece| piece.glyph_id.0));
        }
    }
    Some(glyphs.into_iter().map(GlyphId::from).collect())
}

fn font_face(family: &str, style: &str, font: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(font);
    format!(
        "@font-face{{font-family:\"{family}\";font-style:{style};src:url(data:font/ttf;base64,{data})}}"
    )
}

/// Outlines and widths, with the font's name and legal notices. With `math_glyphs` it also keeps
/// those and the MATH table.
fn subset(
    font: &[u8],
    characters: &BTreeSet<char>,
    math_glyphs: Option<IntSet<GlyphId>>,
) -> Option<Vec<u8>> {
    const AMERICAN_ENGLISH: u16 = 0x409;
    const NAMES: [StringId; 5] = [
        StringId::COPYRIGHT_NOTICE,
        StringId::FAMILY_NAME,
        StringId::TRADEMARK,
        StringId::LICENSE_DESCRIPTION,
        StringId::LICENSE_URL,
    ];
    let font = FontRef::new(font).ok().filter(|_| !characters.is_empty())?;
    let mut flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING;
    if math_glyphs.is_some() {
        // skera cannot rewrite the MATH table, so it stays whole and glyphs keep their numbers.
        flags |= SubsetFlags::SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED
            | SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS;
    }
    let plan = Plan::new(
        &math_glyphs.unwrap_or_default(),
        &characters.iter().map(|&character| character.into()).collect(),
        &font,
        flags,
        &[b"FFTM", b"GDEF", b"GPOS", b"GSUB", b"kern"].map(Tag::new).into_iter().collect(),
        &IntSet::empty(),
        &IntSet::empty(),
        &NAMES.into_iter().collect(),
        &[AMERICAN_ENGLISH].into_iter().collect(),
    );
    skera::subset_font(&font, &plan).ok()
}
