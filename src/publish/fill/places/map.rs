//! The place of each byte of a file.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// Code, a comment, front matter or `raw`.
    LeftAlone,
    /// A row that is code only by its indent, which its author may not have meant.
    Indented,
    /// Prose, in the host's own markup.
    Sentence,
    /// Prose in HTML, whatever the host.
    HtmlSentence,
    /// In TeX's notation.
    Mathematics,
    Program(Reader),
    /// A table whose columns go by position, so that no value fits.
    RuledTable,
}

/// What reads a place that is neither prose nor mathematics.
#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    Unknown,
    /// A link, or a tag of the host's own templates.
    Tag,
    Attribute,
    Script,
    /// The reach of a LaTeX command that we do not know.
    Tex,
    TexInMathematics,
    /// `\num` and its like.
    TexNumber,
    TypstCode,
    TypstMathematics,
    JsonValue,
    JsonString,
    Field,
    QuotedField,
}

pub struct Map(Vec<Place>);

impl Map {
    pub(super) fn new(length: usize) -> Self {
        Self(vec![Place::LeftAlone; length])
    }

    pub(super) fn paint(&mut self, span: Range<usize>, place: Place) {
        self.0.get_mut(span).unwrap_or_default().fill(place);
    }

    /// Paints all of a span but what is left alone.
    pub(super) fn paint_over(&mut self, span: Range<usize>, place: Place) {
        let bytes = self.0.get_mut(span).unwrap_or_default().iter_mut();
        bytes.filter(|old| !old.is_left_alone()).for_each(|old| *old = place);
    }

    pub fn at(&self, byte: usize) -> Place {
        self.0.get(byte).copied().unwrap_or(Place::LeftAlone)
    }
}

impl Place {
    pub fn is_left_alone(self) -> bool {
        matches!(self, Self::LeftAlone | Self::Indented)
    }

    pub fn is_mathematics(self) -> bool {
        matches!(self, Self::Mathematics | Self::Program(Reader::TexInMathematics))
    }
}

/// How many bytes of a text come up to the end of the first `closer` in it, or else all of them.
pub(super) fn through(text: &str, closer: &str) -> usize {
    text.find(closer).map_or(text.len(), |at| at + closer.len())
}

/// How many bytes at the start of a text are of characters that pass the test.
pub(super) fn run_of(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_start_matches(is_part).len()
}

/// Whether a text starts with the line break before a blank row.
pub(super) fn ends_paragraph(text: &str) -> bool {
    text.strip_prefix('\n')
        .is_some_and(|row| row.trim_start_matches([' ', '\t', '\r']).starts_with('\n'))
}
