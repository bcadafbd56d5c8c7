//! What a page is, in no format: blocks of text, plots in exact numbers, and findings.

pub mod files;
pub mod finding;
pub mod model;
pub mod plot;
pub mod text;
