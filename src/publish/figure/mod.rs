//! From a figure's description to SVG, and from that to PNG and PDF.
//!
//! Floats appear here alone, and only as coordinates. Each group imports only from those above it.

mod canvas;

mod boards;
mod charts;
mod export;

use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Frame;
use canvas::sheet::Sheet;
use charts::{bars, curves, heatmap, outcomes, terms};

pub use canvas::embed::math_css;
pub use canvas::svg::{Drawing, font_css};
pub use export::{phone, svg_to_pdf};

pub fn draw(plot: &Plot, frame: &Frame) -> Result<Drawing> {
    on_sheet(plot, &SheetSpec::of(frame))
}

fn on_sheet(plot: &Plot, spec: &SheetSpec) -> Result<Drawing> {
    match plot {
        Plot::Lines(plot) => curves::draw(plot, spec),
        Plot::Bars(plot) => bars::draw(plot, spec),
        Plot::Heatmap(plot) => heatmap::draw_shares(plot, spec),
        Plot::Field(plot) => heatmap::draw(plot, spec),
        Plot::Empty(sentence) => Sheet::new(spec, None).finish_with(sentence),
        Plot::Board(plot) => boards::draw(plot, spec),
        Plot::Terms(plot) => terms::draw(plot, spec),
        Plot::Outcomes(plot) => outcomes::draw(plot, spec),
    }
}
