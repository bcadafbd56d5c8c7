//! An author's own text: documents, and `fill`.

mod documents;
mod fill;
mod places;
mod prose;
mod values;
