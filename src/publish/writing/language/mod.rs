//! The one language of documents, `fill` and users' templates: Tera's, with exact arithmetic.
//!
//! `tags` splits a tag into tokens, `parser` makes a `tree` of them, and `template` writes Tera's
//! source from the tree. That source sends each `operation` back to `apply`. Each group imports only
//! from those above it.

pub mod names;
pub mod piece;
pub mod tags;

pub mod inspect;
pub mod operation;

mod tree;
pub mod values;

mod operators;
mod parser;

mod filters;
pub mod template;

mod apply;
