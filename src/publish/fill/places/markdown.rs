//! The places of Markdown, but for its mathematics and the tags of its host's templates.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Parser, Tag};

use super::map::{Map, Place, Reader};
use super::{html, latex};
use crate::publish::render::Host;
use crate::publish::writing::prose::regions::{OPTIONS, is_math_fence};

pub fn paint(map: &mut Map, text: &str, body: Range<usize>, host: Host) {
    map.paint(body.clone(), Place::Sentence);
    let in_text = |span: Range<usize>| body.start + span.start..body.start + span.end;
    let events =
        Parser::new_ext(&text[body.clone()], OPTIONS - Options::ENABLE_MATH).into_offset_iter();
    for (_, definition) in events.reference_definitions().iter() {
        map.paint(in_text(definition.span.clone()), Place::Program(Reader::Tag));
    }
    for (event, span) in events.map(|(event, span)| (event, in_text(span))) {
        // A script or a comment can run on past the element that it starts in.
        if !matches!(map.at(span.start), Place::Sentence | Place::HtmlSentence) {
            continue;
        }
        match event {
            Event::Start(Tag::CodeBlock(kind)) => paint_code(map, text, span, &kind, host),
            Event::Code(_) => map.paint(span, Place::LeftAlone),
            Event::Start(Tag::HtmlBlock) => html::paint(map, text, span),
            Event::InlineHtml(_) => drop(html::paint_markup(map, text, span.start)),
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                let address = match link_type {
                    LinkType::Inline => text[span.clone()].rfind("]("),
                    LinkType::Reference => text[span.clone()].rfind("]["),
                    _ => Some(0),
                };
                map.paint(span.start + address.unwrap_or(0)..span.end, Place::Program(Reader::Tag));
            }
            Event::Start(Tag::Paragraph)
                if ["import ", "export "].iter().any(|it| text[span.clone()].starts_with(it))
                    && text[span.clone()].contains(['=', '\'', '"']) =>
            {
                map.paint(span, Place::Program(Reader::Script))
            }
            _ => {}
        }
    }
    paint_ruled_tables(map, text, body.start);
}

fn paint_code(map: &mut Map, text: &str, span: Range<usize>, kind: &CodeBlockKind, host: Host) {
    let CodeBlockKind::Fenced(language) = kind else { return map.paint(span, Place::Indented) };
    // Pandoc passes a raw block on to the format that it names.
    match language.trim().strip_prefix("{=").filter(|_| host == Host::Quarto) {
        _ if is_math_fence(kind) => latex::paint(map, text, span, Place::Mathematics),
        Some("html}") => html::paint(map, text, span),
        Some("latex}" | "tex}") => latex::paint(map, text, span, Place::Program(Reader::Tex)),
        Some(_) => map.paint(span, Place::Program(Reader::Unknown)),
        None => map.paint(span, Place::LeftAlone),
    }
}

/// Pandoc's simple, multiline and grid tables, whose columns lie under a row of dashes.
fn paint_ruled_tables(map: &mut Map, text: &str, body: usize) {
    let is_dashes =
        |row: &str| row.contains("---") && row.trim_matches(['-', ' ', '\r', '\n']).is_empty();
    let is_ruler = |row: &str| {
        is_dashes(row)
            && row.split_whitespace().count() > 1
            && !row.split_whitespace().any(|it| it == "-")
            || row.trim().starts_with("+--") && row.trim().ends_with("-+")
    };
    let (mut start, mut at) = (body, body);
    let (mut has_ruler, mut has_top, mut has_bottom) = (false, false, false);
    for row in text[body..].split_inclusive('\n').chain([""]) {
        if !row.trim().is_empty() {
            has_ruler |= is_ruler(row) && map.at(at + row.len() - 1) == Place::Sentence;
            has_top |= at == start && is_dashes(row);
            has_bottom = is_dashes(row);
        } else if !(has_ruler && has_top && !has_bottom) {
            if has_ruler {
                map.paint_over(start..at, Place::RuledTable);
            }
            (start, has_ruler, has_top) = (at + row.len(), false, false);
        }
        at += row.len();
    }
}
