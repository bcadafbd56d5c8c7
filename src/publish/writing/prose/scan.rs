//! Tells the tags of a document from the braces of its code, its mathematics and its headings.

use std::collections::BTreeSet;
use std::ops::Range;

use super::comments;
use super::regions::masked;
use crate::base::diagnostic::{Error, Result};
use crate::publish::writing::calls::{self, Session};
use crate::publish::writing::language::piece::{self, Piece};
use crate::publish::writing::language::tags::Delimiters;
use crate::publish::writing::language::tags::{Kind, Tag, Token};
use crate::publish::writing::language::template::Template;

const STATEMENTS: [&str; 8] = ["if", "elif", "else", "endif", "for", "endfor", "set", "set_global"];
const KEYWORDS: [&str; 7] = ["and", "or", "not", "in", "is", "if", "else"];
/// How far along a row the end of a heading's id is sought.
const LONGEST_ID_BYTES: usize = 300;

/// What an opening brace turned out to start.
enum Found<'a> {
    Tag(Tag<'a>),
    /// The span of the text between `{% raw %}` and `{% endraw %}`.
    Raw(Range<usize>),
    Comment,
    Id(&'a str),
}

/// A caption in a call may have handles already. An error has its span in `text`.
pub fn template(text: &str, may_have_handles: bool, session: &mut Session) -> Result<Template> {
    let is_control = |c: char| c.is_ascii_control() && !c.is_ascii_whitespace();
    if let Some(at) = text.find(|c| is_control(c) || piece::is_reserved(c) && !may_have_handles) {
        return Err(Error::new("this is a control character").help("delete it").at(at..at + 1));
    }
    // A tag that holds a backtick or a dollar sign may be the ends of two stretches of code.
    let tags = Vec::from_iter(Tag::all(text, |tag| {
        is_call(tag) || !text[tag.span.clone()].contains(['`', '$'])
    }));
    let (comments, regions) =
        comments::find(text, masked(text, tags.iter().map(|tag| tag.span.clone())))?;
    let is_left = |at| regions.code.contains(at) || comments.contains(at);
    let live = tags.iter().filter(|tag| !is_left(tag.span.start));
    let variables: BTreeSet<&str> = live.flat_map(variables_set_by).collect();

    let add_text = |template: &mut Template, span, trims| {
        for part in comments.gaps(trimmed(text, span, trims)) {
            template.add_text(&text[part.clone()], part.start);
        }
    };
    let (mut template, mut copied, mut trims_next) = (calls::template(), 0, false);
    for (start, _) in text.match_indices('{') {
        if start < copied || is_left(start) {
            continue;
        }
        let is_in_mathematics = regions.mathematics.contains(start);
        let found = match is_in_mathematics {
            true => (Tag::read(text, start).filter(|tag| is_live_in_mathematics(tag, &variables)))
                .map(|tag| (tag.span.end, tag.trims, Found::Tag(tag))),
            false => outside_mathematics(text, start).unwrap_or_else(|error| {
                template.errors.push(error.at(start..start + 2));
                None
            }),
        };
        if template.errors.len() > calls::MAX_ERRORS {
            break;
        }
        let Some((end, trims, found)) = found else { continue };
        add_text(&mut template, copied..start, [trims_next, trims[0]]);
        match found {
            Found::Tag(tag) if tag.is_statement && matches!(tag.word(0), "include" | "extends") => {
                let error = Error::new("a document cannot read other files")
                    .help("paste the text in; `templates` changes the page around it");
                template.errors.push(error.at(tag.tokens[0].span()));
            }
            Found::Tag(tag) => template.add_marked_tag(&tag, is_in_mathematics),
            Found::Raw(span) => add_text(&mut template, span, [false; 2]),
            Found::Comment => {}
            Found::Id(id) => {
                template.add_text(&session.values.handle(Piece::Anchor(id.into())), start)
            }
        }
        (copied, trims_next) = (end, trims[1]);
    }
    add_text(&mut template, copied..text.len(), [trims_next, false]);
    Ok(template)
}

fn trimmed(text: &str, span: Range<usize>, [start, end]: [bool; 2]) -> Range<usize> {
    let kept = &text[span.clone()];
    let kept = if start { kept.trim_start() } else { kept };
    let first = span.end - kept.len();
    first..first + if end { kept.trim_end().len() } else { kept.len() }
}

/// With the byte where it ends, and whether it drops the white space on each side.
fn outside_mathematics(text: &str, start: usize) -> Result<Option<(usize, [bool; 2], Found<'_>)>> {
    let rest = &text[start..];
    let unclosed = |closer: &str| {
        Error::new(format!("this is never closed with `{closer}`"))
            .help("check its quotes; to show braces, put them in code or mathematics")
    };
    if let Some(id) = heading_id(rest) {
        return Ok(Some((start + id.len() + 3, [false; 2], Found::Id(id))));
    }
    if let Some(comment) = rest.strip_prefix("{#") {
        let (comment, _) = comment.split_once("#}").ok_or_else(|| unclosed("#}"))?;
        let trims = [comment.starts_with('-'), comment.ends_with('-')];
        return Ok(Some((start + comment.len() + 4, trims, Found::Comment)));
    }
    let closer = match rest.get(..2) {
        Some("{{") => "}}",
        Some("{%") => "%}",
        _ => return Ok(None),
    };
    let tag = Tag::read(text, start).ok_or_else(|| unclosed(closer))?;
    if !tag.is_statement || tag.word(0) != "raw" {
        return Ok(Some((tag.span.end, tag.trims, Found::Tag(tag))));
    }
    let end = tag.end_of_raw(Delimiters::BRACES, text).ok_or_else(|| unclosed("{% endraw %}"))?;
    let inside = trimmed(text, tag.span.end..end.span.start, [tag.trims[1], end.trims[0]]);
    Ok(Some((end.span.end, [tag.trims[0], end.trims[1]], Found::Raw(inside))))
}

/// What stands inside `{#id}`. It opens a comment instead if `#}` follows on its row.
fn heading_id(text: &str) -> Option<&str> {
    let near = &text[..text.floor_char_boundary(LONGEST_ID_BYTES)];
    let row = near.strip_prefix("{#")?.lines().next()?;
    let (id, _) = row.split_once('}')?;
    let before_any_comment = row.split("{#").next()?;
    (id.starts_with(char::is_alphanumeric)
        && !id.contains('{')
        && !before_any_comment.contains("#}"))
    .then_some(id)
}

fn is_call(tag: &Tag) -> bool {
    tag.function().is_some_and(|name| calls::names().contains(&name.text))
}

fn variables_set_by<'a>(tag: &Tag<'a>) -> Vec<&'a str> {
    let names = tag.tokens.iter().skip(1).map(|token| token.text);
    match tag.word(0) {
        "set" | "set_global" if tag.is_statement => names.take(1).collect(),
        "for" if tag.is_statement => {
            names.take_while(|name| *name != "in").chain(["loop"]).collect()
        }
        _ => Vec::new(),
    }
}

/// In mathematics `{{a}}` and `{{f(x)}}` are LaTeX. A call is not, nor a sum with a variable in it.
fn is_live_in_mathematics(tag: &Tag, variables: &BTreeSet<&str>) -> bool {
    if tag.is_statement {
        return STATEMENTS.contains(&tag.word(0));
    }
    let is_operand = |token: &Token| token.kind != Kind::Sign && !KEYWORDS.contains(&token.text);
    let is_function = |token: &Token| calls::names().contains(&token.text);
    let is_product = |pair: &[Token]| {
        is_operand(&pair[0]) && is_operand(&pair[1])
            || pair[1].text == "(" && variables.contains(pair[0].text)
    };
    let is_tera = tag.word(0) != "{"
        && tag.tokens.iter().all(|token| token.kind != Kind::Foreign)
        && !tag.tokens.windows(2).any(is_product)
        && tag.function().is_none_or(|name| name.text == "range");
    let has_value = tag.tokens.iter().enumerate().any(|(index, token)| {
        token.kind == Kind::Name && variables.contains(token.text)
            || is_function(token) && tag.word(index + 1) == "("
    });
    let is_misspelt_call = tag.has_call_at(0) && tag.word(4).starts_with('"');
    is_call(tag) || is_misspelt_call || is_tera && has_value
}
