//! The places of HTML: only the text between its tags is prose.

use std::ops::Range;

use super::data;
use super::map::{Map, Place, Reader, run_of, through};

pub fn paint(map: &mut Map, text: &str, span: Range<usize>) {
    map.paint(span.clone(), Place::HtmlSentence);
    let mut next = span.start;
    for (at, _) in text[span.clone()].match_indices('<') {
        if span.start + at >= next {
            next = paint_markup(map, text, span.start + at);
        }
    }
}

/// Paints what the `<` at this byte starts, and says where that ends.
pub fn paint_markup(map: &mut Map, text: &str, start: usize) -> usize {
    let rest = &text[start..];
    let (length, place) = match rest[1..].chars().next() {
        _ if rest.starts_with("<!--") => (through(rest, "-->"), Place::LeftAlone),
        Some('?') => (through(rest, "?>"), Place::Program(Reader::Script)),
        Some('%') => (through(rest, "%>"), Place::Program(Reader::Script)),
        Some('a'..='z' | 'A'..='Z') if let Some(length) = tag_length(rest) => {
            map.paint(start..start + length, Place::Program(Reader::Attribute));
            return paint_content(map, text, start..start + length);
        }
        _ => return start + 1,
    };
    map.paint(start..start + length, place);
    start + length
}

/// `None` if it is no tag, as in `a<b`.
fn tag_length(text: &str) -> Option<usize> {
    let (mut quote, mut braces, mut follows_equals) = (None, 0usize, false);
    for (at, character) in text.char_indices().skip(1) {
        match (quote, character) {
            (Some(_), _) => quote = quote.filter(|&open| open != character),
            (None, '"' | '\'') if follows_equals => quote = Some(character),
            (None, '{') => braces += 1,
            (None, '}') => braces = braces.checked_sub(1)?,
            (None, '>') if braces == 0 => return Some(at + 1),
            (None, '<' | '$' | '\\') if braces == 0 => return None,
            _ => {}
        }
        follows_equals = character == '=' || follows_equals && character.is_whitespace();
    }
    None
}

/// Paints the content of an element that holds no prose, and says where the scan goes on.
fn paint_content(map: &mut Map, text: &str, tag: Range<usize>) -> usize {
    let opener = text[tag.start + 1..tag.end].to_lowercase();
    let name = &opener[..run_of(&opener, |c| c.is_alphanumeric() || c == '-')];
    let place = match name {
        _ if opener.ends_with("/>") => return tag.end,
        "script" if opener.contains("math/tex") => Place::Mathematics,
        "script" | "style" => Place::Program(Reader::Script),
        "textarea" | "option" => Place::Program(Reader::Attribute),
        "code" | "pre" => Place::LeftAlone,
        _ => return tag.end,
    };
    let rest = &text[tag.end..];
    let ends = |&at: &usize| {
        let next = rest.get(at + 2..at + 2 + name.len());
        next.is_some_and(|next| next.eq_ignore_ascii_case(name))
    };
    let length = rest.match_indices("</").map(|(at, _)| at).find(ends).unwrap_or(rest.len());
    match name == "script" && opener.contains("json") {
        true => data::paint_json(map, text, tag.end..tag.end + length),
        false => map.paint(tag.end..tag.end + length, place),
    }
    tag.end + length
}
