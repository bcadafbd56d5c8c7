//! The piece of a text that is being read.

use std::ops::Range;

#[derive(Clone)]
pub struct Passage<'t> {
    /// All of the text, so that an error has its place in it.
    pub text: &'t str,
    pub span: Range<usize>,
    pub is_latex: bool,
}

impl<'t> Passage<'t> {
    pub fn whole(text: &'t str) -> Self {
        Self { text, span: 0..text.len(), is_latex: text.contains('\\') }
    }

    pub fn as_str(&self) -> &'t str {
        &self.text[self.span.clone()]
    }
}
