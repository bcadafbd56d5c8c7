//! From a figure's description to SVG, and from that to PNG and PDF.
//!
//! Each kind of chart is one file. Floats appear here alone, and only as coordinates.

mod axes;
mod camera;
mod canvas;
mod colour_bar;
mod embed;
mod export;
mod font;
mod geometry;
mod hover;
mod label;
pub mod phone;
mod picture;
mod piece;
mod scale;
mod scene;
mod shares;
mod sheet;
mod space;
mod style;
mod svg;
mod tag;
mod text;
mod track;

mod bars;
mod board;
mod curves;
mod grid;
mod heatmap;
mod outcomes;
mod planes;
mod solid;
mod terms;

use crate::base::diagnostic::Result;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Frame;

pub use embed::math_css;
pub use export::svg_to_pdf;
pub use svg::{Drawing, font_css};

pub fn draw(plot: &Plot, frame: &Frame) -> Result<Drawing> {
    match plot {
        Plot::Lines(plot) => curves::draw(plot, frame),
        Plot::Bars(plot) => bars::draw(plot, frame),
        Plot::Heatmap(plot) => heatmap::draw_shares(plot, frame),
        Plot::Field(plot) => heatmap::draw(plot, frame),
        Plot::Empty(sentence) => sheet::Sheet::new(frame, None).finish_with(sentence),
        Plot::Board(plot) => board::draw(plot, frame),
        Plot::Terms(plot) => terms::draw(plot, frame),
        Plot::Outcomes(plot) => outcomes::draw(plot, frame),
    }
}
