//! Finds our calls in a file whose other braces are its host's.

use std::ops::Range;

use super::places::{self, Place};
use crate::base::diagnostic::{Error, Result, Source, nearest};
use crate::base::exact::grouped;
use crate::base::front_matter;
use crate::publish::render::Host;
use crate::publish::writing::calls::{self, Problems};
use crate::publish::writing::language::tags::{Kind, Tag};
use crate::publish::writing::prose::regions::masked;
use crate::study::plan::Prose;

const MAX_CALLS: usize = 100_000;
const UNFILLED: &str = "calls that are not filled";

pub struct Call<'a> {
    pub tag: Tag<'a>,
    pub place: Place,
}

/// The calls to fill, in order, and the text with zeros in place of them.
pub fn calls<'a>(
    prose: &'a Prose,
    host: Host,
    problems: &mut Problems,
) -> Result<(Vec<Call<'a>>, String)> {
    let (source, text) = (&prose.source, &*prose.source.text);
    let tags = Vec::from_iter(Tag::all(text, is_ours).take(MAX_CALLS + 1));
    if let Some(tag) = tags.get(MAX_CALLS) {
        let error = Error::new(format!("this passes the limit of {} calls", grouped(MAX_CALLS)));
        return Err(error
            .help("split the file, or use a table")
            .at(tag.span.clone())
            .within(source));
    }
    let plain = masked(text, tags.iter().map(|tag| tag.span.clone()));
    let body = body_start(text, host);
    let map = places::of(host, &plain, body);
    for (span, why, is_sure) in near_misses(&plain).filter(|it| !map.at(it.0.start).is_left_alone())
    {
        match is_sure {
            true => {
                problems.refuse_at(prose, span, Error::new("this call cannot be filled").help(why))
            }
            false => problems.warn(
                source,
                span.start,
                UNFILLED,
                &format!("this is left as it is: {why}"),
            ),
        }
    }
    let mut calls = Vec::new();
    for tag in tags {
        let mut warn = |why| problems.warn(source, tag.span.start, UNFILLED, why);
        match map.at(tag.span.start) {
            _ if tag.span.start < body => {
                warn("this call is in the front matter, so it is left as it is")
            }
            Place::Indented => warn("four spaces make this row code, so its call is left as it is"),
            Place::LeftAlone => {}
            Place::RuledTable => {
                let error =
                    Error::new("this table's columns go by position, so a value would move them");
                problems.refuse_at(
                    prose,
                    tag.span,
                    error.help("write it with `|` between its cells"),
                );
            }
            place => calls.push(Call { tag, place }),
        }
    }
    Ok((calls, plain))
}

/// In `\num{{{ … }}}` the first brace is the host's.
fn is_ours(tag: &Tag) -> bool {
    let is_call = |index| tag.has_call_at(index) && calls::names().contains(&tag.word(index));
    !tag.is_statement && tag.word(0) != "{" && (0..tag.tokens.len()).any(is_call)
}

/// The byte after any byte-order mark and front matter.
fn body_start(text: &str, host: Host) -> usize {
    let may_have_one = matches!(host, Host::Markdown | Host::Quarto | Host::Html);
    let found = front_matter::find(text).filter(|_| may_have_one);
    let after_mark = text.len() - text.trim_start_matches('\u{feff}').len();
    found.and_then(|found| found.closing).map_or(after_mark, |closing| closing.end)
}

/// What looks like a call, in a text whose true calls are masked: where, why it is none, and whether
/// it was surely meant as one.
fn near_misses(text: &str) -> impl Iterator<Item = (Range<usize>, String, bool)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let names = calls::names();
    let in_tags = Tag::all(text, |tag| !tag.is_statement).filter_map(move |tag| {
        let first = tag.tokens.first().filter(|token| token.kind == Kind::Name)?;
        let has_board = tag.tokens.iter().any(|token| token.text == "board");
        let (why, is_sure) = match nearest(first.text, names) {
            Some(name) if name == first.text && (tag.word(1) == "(" || has_board) => {
                (format!("a call names its arguments, as in `{name}(board=\"3^3\")`"), true)
            }
            Some(name) if tag.has_call_at(0) => (format!("did you mean `{name}`?"), has_board),
            None if tag.has_call_at(0) && has_board => (
                "no function has this name; a quantity of your own goes in `value(formula=…)`"
                    .to_owned(),
                true,
            ),
            _ => return None,
        };
        Some((first.span(), why, is_sure))
    });
    let out_of_tags = text.match_indices('(').filter_map(move |(at, _)| {
        let before = text[..at].trim_end_matches(is_in_name);
        let key = text[at + 1..].trim_start_matches(' ');
        let after_key = key.trim_start_matches(is_in_name);
        let is_call = after_key.len() < key.len() && after_key.trim_start().starts_with('=');
        let lead = before.trim_end_matches([' ', '-', '(']);
        let row = before[before.ceil_char_boundary(before.len().saturating_sub(200))..]
            .rsplit(['\n', '}'])
            .next()?;
        let is_meant = lead.ends_with("{{") || key.starts_with("board") && row.contains('{');
        (is_call && is_meant && names.contains(&&text[before.len()..at])).then(|| {
            (
                before.len()..at,
                "put it between `{{` and `}}`, and check its quotes".to_owned(),
                true,
            )
        })
    });
    in_tags.chain(out_of_tags)
}

/// The file as text of the same length, from which its calls can be read. A byte that is not UTF-8
/// reads as `?`, and in a call the quotes that its host has escaped read as quotes.
pub fn readable(name: &str, bytes: &[u8], host: Host) -> Result<Source> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(Error::new(format!("{name} is UTF-16")).help("save it as UTF-8"));
    }
    let chunks = bytes.utf8_chunks();
    let text =
        String::from_iter(chunks.map(|it| it.valid().to_owned() + &"?".repeat(it.invalid().len())));
    let escaped = match host {
        Host::Json => "\\\"",
        Host::Csv => "\"\"",
        _ => return Ok(Source::new(name, text)),
    };
    let unescaped = text.split_inclusive("{{").enumerate().map(|(index, part)| {
        let (call, rest) = part.split_at(part.find("}}").filter(|_| index > 0).unwrap_or(0));
        let quotes = ["", " \"", "\" "].into_iter().chain([" \"", "\" "].into_iter().cycle());
        String::from_iter(quotes.zip(call.split(escaped)).flat_map(|(quote, text)| [quote, text]))
            + rest
    });
    Ok(Source::new(name, String::from_iter(unescaped)))
}
