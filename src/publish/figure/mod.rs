//! From a figure's description to SVG, and from that to PNG and PDF.
//!
//! Floats appear here alone, and only as coordinates. Each group imports only from those above it.

mod canvas;

mod boards;
mod charts;
mod export;

use crate::base::diagnostic::Result;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Frame;
use canvas::sheet::Sheet;
use charts::{bars, curves, heatmap, outcomes, terms};

pub use canvas::embed::math_css;
pub use canvas::svg::{Drawing, font_css};
pub use export::{phone, svg_to_pdf};

pub fn draw(plot: &Plot, frame: &Frame) -> Result<Drawing> {
    match plot {
        Plot::Lines(plot) => curves::draw(plot, frame),
        Plot::Bars(plot) => bars::draw(plot, frame),
        Plot::Heatmap(plot) => heatmap::draw_shares(plot, frame),
        Plot::Field(plot) => heatmap::draw(plot, frame),
        Plot::Empty(sentence) => Sheet::new(frame, None).finish_with(sentence),
        Plot::Board(plot) => boards::draw(plot, frame),
        Plot::Terms(plot) => terms::draw(plot, frame),
        Plot::Outcomes(plot) => outcomes::draw(plot, frame),
    }
}
