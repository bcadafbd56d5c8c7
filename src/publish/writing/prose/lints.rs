//! Finds what Markdown would drop or change in silence.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::regions::OPTIONS;
use crate::base::diagnostic::Error;

/// How far the end of a footnote's label is sought.
const LONGEST_LABEL: usize = 100;

pub struct Warning {
    pub at: usize,
    /// A noun for what is wrong.
    pub kind: &'static str,
    pub message: &'static str,
}

/// Places are bytes of the Markdown.
#[derive(Default)]
pub struct MarkdownLints {
    pub warnings: Vec<Warning>,
    pub errors: Vec<Error>,
    /// In this paragraph: the last `$` that is only text, and any `\(` or `\[` that is open.
    dollar: Option<usize>,
    opener: Option<usize>,
}

impl MarkdownLints {
    pub fn of(markdown: &str) -> Self {
        let mut slips = Self::default();
        let (mut notes, mut cited) = (BTreeMap::new(), BTreeSet::new());
        let (mut cells_end, mut is_in_code) = (0, false);
        for (event, span) in Parser::new_ext(markdown, OPTIONS).into_offset_iter() {
            match event {
                Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => {
                    slips.warn(span.start, "raw HTML", "raw HTML is shown as text")
                }
                Event::Start(Tag::Link { title, .. } | Tag::Image { title, .. })
                    if !title.is_empty() =>
                {
                    let message = "the title in quotes is left out; put it in the text";
                    slips.warn(span.start, "titles", message)
                }
                Event::Start(Tag::FootnoteDefinition(label))
                    if notes.insert(label.to_lowercase(), span.start).is_some() =>
                {
                    let message = "an earlier footnote has this label, so this one is left out";
                    slips.warn(span.start, "footnotes", message)
                }
                Event::FootnoteReference(label) => drop(cited.insert(label.to_lowercase())),
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::End(TagEnd::TableCell) => cells_end = span.end,
                Event::End(TagEnd::TableRow) => {
                    let rest = markdown.get(cells_end..span.end).unwrap_or_default();
                    if rest.contains(|c: char| c != '|' && !c.is_whitespace()) {
                        let error = Error::new("this row has more cells than the heading")
                            .help(r"for a bar inside a cell write `\|`, or `\vert` in mathematics");
                        slips.errors.push(error.at(span.start..span.start + 1))
                    }
                }
                Event::End(
                    TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::Table,
                ) => (slips.dollar, slips.opener) = (None, None),
                Event::Text(_) if !is_in_code => slips.read_text(markdown, span),
                _ => {}
            }
        }
        for (_, &at) in notes.iter().filter(|(label, _)| !cited.contains(*label)) {
            slips.warn(at, "footnotes", "nothing cites this footnote, so it is left out");
        }
        slips.warnings.sort_by_key(|warning| warning.at);
        slips
    }

    fn read_text(&mut self, markdown: &str, span: Range<usize>) {
        for (offset, sign) in markdown[span.clone()].match_indices(['$', '(', ')', '[', ']']) {
            let at = span.start + offset;
            let backslashes =
                markdown[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
            match (sign, backslashes % 2 == 1) {
                ("$", false) => {
                    let earlier = self.dollar.replace(at);
                    if earlier.is_some_and(|earlier| earlier + 1 == at) {
                        let message = "this `$$` is shown as text; inside a display, no row may be blank \
                            or start with `- `, `+ ` or `#`";
                        self.warn(at - 1, "displays", message);
                    }
                    self.errors.extend(earlier.and_then(|start| unpaired(markdown, start..at + 1)));
                }
                ("(" | "[", true) => self.opener = Some(at - 1),
                (")" | "]", true) if let Some(opener) = self.opener.take() => {
                    let message = r"`\(…\)` and `\[…\]` are shown as plain brackets; for mathematics write `$…$` or `$$…$$`";
                    self.warn(opener, "brackets", message)
                }
                ("[", false) if is_note_mark(&markdown[at..]) => {
                    let message = "this footnote is never defined, so its mark is shown as text";
                    self.warn(at, "footnotes", message)
                }
                _ => {}
            }
        }
    }

    fn warn(&mut self, at: usize, kind: &'static str, message: &'static str) {
        self.warnings.push(Warning { at, kind, message });
    }
}

fn is_note_mark(text: &str) -> bool {
    let mut label = text.chars().take(LONGEST_LABEL).skip(2).take_while(|c| !c.is_whitespace());
    text.starts_with("[^") && label.any(|c| c == ']')
}

/// Markdown takes mathematics whose braces do not pair for plain text, which would hide the slip.
fn unpaired(markdown: &str, span: Range<usize>) -> Option<Error> {
    let between = markdown[span.clone()].replace(r"\{", "").replace(r"\}", "");
    (between.matches('{').count() != between.matches('}').count()).then(|| {
        Error::new("cannot set this mathematics: its braces do not pair")
            .help("close each `{` with a `}`")
            .at(span)
    })
}
