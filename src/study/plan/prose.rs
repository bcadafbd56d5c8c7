//! What a user wrote in Markdown: a document, a caption, or the argument for a claim.

use std::ops::Range;

use crate::base::diagnostic::Source;
use crate::base::origin::Origin;

/// Markdown with calls in it.
#[derive(Clone, Debug)]
pub struct Prose {
    /// Its name and rows are those that a warning gives.
    pub(crate) source: Source,
    /// It places an error by its span in the source.
    pub origin: Origin,
}

impl Prose {
    /// Puts an error at this span, unless it has its place in some other file.
    pub fn origin_at(&self, span: Range<usize>) -> Origin {
        let outer = self.origin.clone();
        Origin::new(move |error| match error.has_source() {
            true => error,
            false => outer.blame(error.at(span.clone())),
        })
    }

    /// As it was typed, on one row.
    pub fn words(&self) -> String {
        self.source.text.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[derive(Debug)]
pub struct Document {
    pub body: Prose,
    pub author: Option<String>,
    pub date: Option<String>,
    /// If it is one part of a longer text, what the names that we give to its figures start with.
    pub label_prefix: Option<String>,
}
