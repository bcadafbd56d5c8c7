//! The first look at prose: it finds the code and mathematics, checks them, and hides their braces
//! from tera. Every byte keeps its place, so that later errors have theirs.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::variables::Variables;
use crate::base::diagnostic::{Error, Result, Source};
use crate::publish::mathml;

/// Stands for a `{` that opens no call.
pub const HIDDEN_BRACE: char = '\u{1}';
/// Functions whose results tera can see.
const BUILT_IN: [&str; 3] = ["range", "throw", "holds"];
/// Commands and environments that a browser is given, but that report.tex's packages do not define.
const BEYOND_AMSMATH: &str = include_str!("beyond-amsmath.txt");

pub const TO_TEST: &str =
    "to test a count, write `{% if holds(condition=\"lines > 5\", board=\"4^3\") %}`";

pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_MATH);

pub struct Shielded {
    pub template: String,
    pub warnings: Vec<String>,
    pub latex_warnings: Vec<String>,
}

/// `{{ name(… }}`.
struct Call<'a> {
    span: Range<usize>,
    name: &'a str,
    name_start: usize,
}

pub fn shield(source: &Source, functions: &[&str]) -> Result<Shielded> {
    let text = &*source.text;
    if let Some(at) = text.find(|c: char| c.is_ascii_control() && !c.is_ascii_whitespace()) {
        return Err(Error::new("this is a control character").help("delete it").at(at..at + 1));
    }
    let (ours, others): (Vec<Call>, Vec<Call>) =
        calls(text).partition(|call| functions.contains(&call.name));
    // A call's `|` and quotes must not be read as Markdown, and a number may stand wherever it may.
    let mut masked = text.as_bytes().to_vec();
    ours.iter().for_each(|call| masked[call.span.clone()].fill(b'0'));
    let masked = String::from_utf8_lossy(&masked);

    let (mut template, mut warnings) = (text.as_bytes().to_vec(), Vec::new());
    let (mut code, mut maths, mut dollars) = (Vec::new(), Vec::new(), Vec::new());
    for (event, span) in Parser::new_ext(&masked, OPTIONS).into_offset_iter() {
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => code.push(span),
            Event::InlineMath(latex) => maths.push((span, latex, false)),
            Event::DisplayMath(latex) => maths.push((span, latex, true)),
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                let (row, column) = row_and_column(text, span.start);
                warnings.push(format!("{}:{row}:{column}: raw HTML is shown as text", source.name));
            }
            Event::Text(_) => dollars
                .extend(masked[span.clone()].match_indices('$').map(|(at, _)| span.start + at)),
            _ => {}
        }
    }
    let is_in_code = |at: usize| code.iter().any(|span| span.contains(&at));
    for call in
        others.iter().filter(|call| !is_in_code(call.span.start) && !BUILT_IN.contains(&call.name))
    {
        // In mathematics, `{{f(x)}}` is LaTeX unless it has named arguments.
        let is_in_maths = maths.iter().any(|(span, ..)| span.contains(&call.span.start));
        if !is_in_maths || text[call.span.clone()].contains("=\"") {
            return Err(Error::unknown("function", call.name, functions)
                .at(call.name_start..call.name_start + call.name.len()));
        }
    }
    for call in ours.iter().filter(|call| !is_in_code(call.span.start)) {
        template[call.span.clone()]
            .copy_from_slice(straightened(&text[call.span.clone()]).as_bytes());
    }
    dollars.retain(|&at| !is_in_code(at) && !text[..at].ends_with('\\'));
    dollars.windows(2).try_for_each(|pair| check_braces(&masked, pair[0]..pair[1] + 1))?;
    let is_live = |at| !is_in_code(at) && !maths.iter().any(|(span, ..)| span.contains(&at));
    let variables = Variables::of(text, functions, is_live)?;
    let mut latex_warnings = Vec::new();
    for (span, latex, is_display) in &maths {
        variables.check_mathematics(text, span.clone())?;
        latex_warnings.extend(beyond_amsmath(latex).map(|name| {
            let (row, column) = row_and_column(text, span.start);
            format!(
                "{}:{row}:{column}: report.tex loads no package that defines `{name}`",
                source.name
            )
        }));
        mathml::convert(latex, *is_display).map_err(|error| {
            let start = span.start + 1 + usize::from(*is_display);
            let inner = error.span().filter(|_| masked[start..].starts_with(&**latex));
            error.at(inner.map_or(span.clone(), |inner| start + inner.start..start + inner.end))
        })?;
        hide_braces(&mut template[span.clone()], &masked.as_bytes()[span.clone()]);
    }
    code.iter()
        .for_each(|span| hide_braces(&mut template[span.clone()], &text.as_bytes()[span.clone()]));
    Ok(Shielded {
        template: String::from_utf8_lossy(&template).into_owned(),
        warnings,
        latex_warnings,
    })
}

fn beyond_amsmath(latex: &str) -> Option<&str> {
    let mut names = latex.split('\\').skip(1).filter_map(|command| {
        let command = command.strip_prefix("begin{").unwrap_or(command);
        command.split(|c: char| !c.is_ascii_alphabetic()).next()
    });
    names.find(|name| BEYOND_AMSMATH.split_whitespace().any(|known| known == *name))
}

/// A call with a word processor's quotes and spaces made plain, in as many bytes.
fn straightened(call: &str) -> String {
    let mut closer = None;
    let plain = |c: char| match (closer, c) {
        (None, '“' | '‘') => {
            closer = Some(if c == '“' { '”' } else { '’' });
            "  \"".to_owned()
        }
        (None, '"' | '\'') => closer.insert(c).to_string(),
        (None, _) if c.is_whitespace() && !c.is_ascii() => " ".repeat(c.len_utf8()),
        _ if closer.take_if(|closer| *closer == c).is_some() && !c.is_ascii() => "\"  ".to_owned(),
        _ => c.to_string(),
    };
    call.chars().map(plain).collect()
}

fn hide_braces(template: &mut [u8], shown: &[u8]) {
    template
        .iter_mut()
        .zip(shown)
        .filter(|(_, shown)| **shown == b'{')
        .for_each(|(byte, _)| *byte = HIDDEN_BRACE as u8);
}

fn calls(text: &str) -> impl Iterator<Item = Call<'_>> {
    let call = |(start, _): (usize, &str)| {
        let inside = text[start..].strip_prefix("{{")?.trim_start_matches('-').trim_start();
        let name = inside.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()?;
        let arguments =
            inside[name.len()..].trim_start().strip_prefix('(').filter(|_| !name.is_empty())?;
        let end = arguments.split("\n\n").next()?.find("}}")?;
        Some(Call {
            span: start..text.len() - arguments.len() + end + 2,
            name,
            name_start: text.len() - inside.len(),
        })
    };
    text.match_indices('{').filter_map(call)
}

/// Markdown takes mathematics whose braces do not pair for plain text, which would hide the slip.
fn check_braces(text: &str, span: Range<usize>) -> Result<()> {
    let between = text[span.start + 1..span.end - 1].replace(r"\{", "").replace(r"\}", "");
    if between.contains("\n\n") || between.matches('{').count() == between.matches('}').count() {
        return Ok(());
    }
    Err(Error::new("cannot set this mathematics: its braces do not pair")
        .help("close each `{` with a `}`")
        .at(span))
}

fn row_and_column(text: &str, at: usize) -> (usize, usize) {
    let before = &text[..at];
    (
        before.matches('\n').count() + 1,
        before.rsplit('\n').next().unwrap_or_default().chars().count() + 1,
    )
}
