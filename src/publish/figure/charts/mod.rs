//! Charts of a sweep. Each kind is one file.

mod axes;
pub mod bars;
mod colour_bar;
pub mod curves;
pub mod heatmap;
pub mod outcomes;
mod shares;
pub mod terms;
