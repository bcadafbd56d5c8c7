//! What every figure is drawn with: shapes, text, fonts, colours and scales.

pub mod embed;
pub mod font;
pub mod geometry;
pub mod hover;
pub mod label;
pub mod pen;
pub mod piece;
pub mod scale;
pub mod shapes;
pub mod sheet;
pub mod style;
pub mod svg;
pub mod tag;
pub mod text;
