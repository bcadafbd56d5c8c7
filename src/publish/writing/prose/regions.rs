//! Where an author's text has code, mathematics or a comment, in which a tag means something else.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_FOOTNOTES).union(Options::ENABLE_MATH);

/// Stretches of a text, in order and apart.
#[derive(Default)]
pub struct Spans(pub Vec<Range<usize>>);

impl Spans {
    /// The parts of a span that are in none of these.
    pub fn gaps(&self, span: Range<usize>) -> Vec<Range<usize>> {
        let (mut gaps, mut start) = (Vec::new(), span.start);
        let later = &self.0[self.0.partition_point(|other| other.end <= span.start)..];
        for other in later.iter().take_while(|other| other.start < span.end) {
            gaps.push(start..other.start.max(start));
            start = other.end.min(span.end);
        }
        gaps.push(start..span.end);
        gaps
    }

    pub fn contains(&self, at: usize) -> bool {
        let next = self.0.partition_point(|span| span.end <= at);
        self.0.get(next).is_some_and(|span| span.start <= at)
    }
}

#[derive(Default)]
pub struct Regions {
    pub code: Spans,
    /// The code that is so only by its indent.
    pub indented: Spans,
    pub mathematics: Spans,
}

impl Regions {
    pub fn of_markdown(text: &str) -> Self {
        let mut regions = Self::default();
        for (event, span) in Parser::new_ext(text, OPTIONS).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) if is_math_fence(&kind) => {
                    regions.mathematics.0.push(span)
                }
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => {
                    regions.indented.0.push(span.clone());
                    regions.code.0.push(span);
                }
                Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => regions.code.0.push(span),
                Event::InlineMath(_) | Event::DisplayMath(_) => regions.mathematics.0.push(span),
                _ => {}
            }
        }
        regions
    }
}

pub fn is_math_fence(kind: &CodeBlockKind) -> bool {
    matches!(kind, CodeBlockKind::Fenced(language) if language.trim() == "math")
}

/// The text with zeros in place of these tags, since a tag's `|` and quotes are not Markdown and
/// a number may stand wherever it may.
pub fn masked(text: &str, tags: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    tags.into_iter().for_each(|span| bytes[span].fill(b'0'));
    String::from_utf8_lossy(&bytes).into_owned()
}
