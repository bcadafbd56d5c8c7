//! What a user wrote in Markdown: a document, or the argument for a claim.

use super::origin::Origin;
use crate::base::diagnostic::Source;

/// Markdown with calls in it.
#[derive(Clone, Debug)]
pub struct Prose {
    /// Its name and rows are those that a warning gives.
    pub source: Source,
    /// It places an error by its span in the source.
    pub origin: Origin,
}

#[derive(Debug)]
pub struct Document {
    pub body: Prose,
    pub author: Option<String>,
    pub date: Option<String>,
}
