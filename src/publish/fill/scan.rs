//! Finds our calls in a file whose other braces are its host's.

use std::ops::Range;

use super::native::Place;
use crate::base::diagnostic::{Source, nearest};
use crate::base::front_matter;
use crate::publish::render::Host;
use crate::publish::writing::calls::{self, Problems};
use crate::publish::writing::language::tags::{Kind, Tag};
use crate::publish::writing::prose::regions::{Regions, Spans, masked};

/// How LaTeX, MathJax and KaTeX know mathematics, beside single dollar signs.
const DELIMITERS: [(&str, &str); 10] = [
    (r"\(", r"\)"),
    (r"\[", r"\]"),
    ("$$", "$$"),
    (r"\begin{equation", r"\end{equation"),
    (r"\begin{align", r"\end{align"),
    (r"\begin{gather", r"\end{gather"),
    (r"\begin{multline", r"\end{multline"),
    (r"\begin{eqnarray", r"\end{eqnarray"),
    (r"\begin{displaymath", r"\end{displaymath"),
    (r"\begin{math", r"\end{math"),
];

pub struct Call<'a> {
    pub tag: Tag<'a>,
    pub place: Place<'a>,
}

/// The calls to fill, in order. What only looks like one gets a warning.
pub fn calls<'a>(source: &'a Source, host: Host, problems: &mut Problems) -> Vec<Call<'a>> {
    let text = &*source.text;
    let is_ours = |tag: &Tag| tag.has_named_arguments() && calls::names().contains(&tag.word(0));
    let tags = Tag::all(text, is_ours);
    let body = body_start(text, host);
    let mut plain = masked(text, tags.iter().map(|tag| tag.span.clone()));
    plain.replace_range(..body, &"\n".repeat(body));

    let is_markdown = matches!(host, Host::Markdown | Host::Quarto);
    let Regions { code, indented, mathematics } =
        if is_markdown { Regions::of_markdown(&plain) } else { Regions::default() };
    let comments = match host {
        Host::Latex => latex_comments(&plain),
        Host::Other => Spans::default(),
        _ => html_comments(&plain, &code),
    };
    let is_left_alone = |at| code.contains(at) || comments.contains(at);
    let delimited = delimited_mathematics(&plain, host, is_left_alone);

    const UNFILLED: &str = "calls that are not filled";
    for (at, why) in near_misses(&plain).filter(|(at, _)| !is_left_alone(*at)) {
        problems.warn(source, at, UNFILLED, &why);
    }
    let mut calls = Vec::new();
    for tag in tags {
        match tag.span.start {
            at if at < body => problems.warn(
                source,
                at,
                UNFILLED,
                "this call is in the front matter, so it is left as it is",
            ),
            at if indented.contains(at) => problems.warn(
                source,
                at,
                UNFILLED,
                "four spaces make this row code, so its call is left as it is",
            ),
            at if is_left_alone(at) => {}
            at => {
                let is_delimited = mathematics.contains(at) || delimited.contains(at);
                let place = Place::new(host, text, &plain[..at], tag.span.end, is_delimited);
                if place.may_start_a_list() {
                    let message = "Markdown takes a number and a full stop here for a list; start with a word";
                    problems.warn(source, at, "lists", message);
                }
                calls.push(Call { tag, place });
            }
        }
    }
    calls
}

/// The byte after any byte-order mark and front matter.
fn body_start(text: &str, host: Host) -> usize {
    let found = front_matter::find(text).filter(|_| !matches!(host, Host::Latex | Host::Other));
    let after_mark = text.len() - text.trim_start_matches('\u{feff}').len();
    found.and_then(|found| found.closing).map_or(after_mark, |closing| closing.end)
}

/// From a `%` to the end of its row, unless it is escaped, in an address or in `\verb`.
fn latex_comments(text: &str) -> Spans {
    let (mut comments, mut start) = (Vec::new(), 0);
    for row in text.split_inclusive(['\n', '\r']) {
        let (mut is_escaped, mut is_in_address, mut code_end) = (false, false, 0);
        let comment = row.char_indices().find(|&(at, character)| {
            is_in_address =
                is_in_address && !"} \t".contains(character) || row[at..].starts_with("://");
            if let Some(code) = row[at..].strip_prefix(r"\verb").filter(|_| at >= code_end) {
                let mut characters = code.trim_start_matches('*').chars();
                let rest = characters.next().and_then(|bar| characters.as_str().split_once(bar));
                code_end = row.len() - rest.map_or(code.len(), |(_, rest)| rest.len());
            }
            let is_comment = character == '%' && !is_escaped && !is_in_address && at >= code_end;
            is_escaped = character == '\\' && !is_escaped;
            is_comment
        });
        comments.extend(comment.map(|(at, _)| start + at..start + row.len()));
        start += row.len();
    }
    Spans(comments)
}

fn html_comments(text: &str, code: &Spans) -> Spans {
    let mut comments: Vec<Range<usize>> = Vec::new();
    for (start, _) in text.match_indices("<!--").filter(|(at, _)| !code.contains(*at)) {
        if comments.last().is_none_or(|last| last.end <= start) {
            let Some(length) = text[start..].find("-->") else { break };
            comments.push(start..start + length);
        }
    }
    Spans(comments)
}

/// Mathematics between delimiters, which a blank row leaves unclosed.
fn delimited_mathematics(text: &str, host: Host, is_skipped: impl Fn(usize) -> bool) -> Spans {
    let pairs = match host {
        Host::Latex => [&DELIMITERS[..], &[("$", "$")]].concat(),
        Host::Other => Vec::new(),
        _ => DELIMITERS.to_vec(),
    };
    let (mut spans, mut open, mut next) = (Vec::new(), None::<(usize, &str)>, 0);
    for (at, _) in text.match_indices(['\\', '$', '\n']) {
        let rest = &text[at..];
        match open {
            _ if at < next || is_skipped(at) => {}
            _ if rest.starts_with("\n\n") || rest.starts_with("\n\r\n") => open = None,
            Some((start, closer)) if rest.starts_with(closer) => {
                spans.push(start..at);
                (open, next) = (None, at + closer.len());
            }
            None if let Some(&(opener, closer)) =
                pairs.iter().find(|it| rest.starts_with(it.0)) =>
            {
                (open, next) = (Some((at, closer)), at + opener.len());
            }
            // In Markdown, `\\(` is how `\(` is often written.
            _ if host == Host::Latex && rest.starts_with('\\') => next = at + 2,
            _ => {}
        }
    }
    Spans(spans)
}

/// The places that look like a call, in a text whose true calls are masked.
fn near_misses(text: &str) -> impl Iterator<Item = (usize, String)> {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let names = calls::names();
    let in_tags = Tag::all(text, |tag| !tag.is_statement).into_iter().filter_map(move |tag| {
        let first = tag.tokens.first().filter(|token| token.kind == Kind::Name)?;
        let has_board = tag.tokens.iter().any(|token| token.text == "board");
        let why = match nearest(first.text, names) {
            Some(name) if name == first.text && (tag.word(1) == "(" || has_board) => {
                format!("a call names its arguments, as in `{name}(board=\"3^3\")`")
            }
            Some(name) if tag.has_named_arguments() => format!("did you mean `{name}`?"),
            None if tag.has_named_arguments() && has_board => {
                "no function has this name".to_owned()
            }
            _ => return None,
        };
        Some((first.start, why))
    });
    let out_of_tags = text.match_indices('(').filter_map(move |(at, _)| {
        let start = text[..at].trim_end_matches(is_in_name).len();
        let key = text[at + 1..].trim_start_matches(' ');
        let after_key = key.trim_start_matches(is_in_name);
        let is_call = after_key.len() < key.len() && after_key.trim_start().starts_with('=');
        (is_call && names.contains(&&text[start..at]))
            .then(|| (start, "a call comes first between `{{` and `}}`".to_owned()))
    });
    let warning = |(at, why)| (at, format!("this looks like a call, and is left as it is: {why}"));
    in_tags.chain(out_of_tags).map(warning)
}
