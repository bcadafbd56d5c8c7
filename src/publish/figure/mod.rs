//! From a figure's description to SVG, and from that to PNG and PDF.
//!
//! Its floats are only coordinates. Each group imports only from those above it.

mod canvas;

mod boards;
mod charts;
mod export;
mod parts;

use crate::base::diagnostic::Result;
use crate::publish::figure::canvas::sheet::SheetSpec;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Frame;
use canvas::sheet::Sheet;
use charts::{bars, curves, heatmap, outcomes, terms};

pub use canvas::embed::math_css;
pub use canvas::svg::{Drawing, font_css};
pub use canvas::text::{Anchor, PlacedLabel};
pub use export::svg_to_pdf;

pub fn draw(plot: &Plot, frame: &Frame) -> Result<Drawing> {
    on_sheet(plot, &SheetSpec::of(frame))
}

/// The pixels that a small phone has for a figure.
const PHONE_ROOM: f64 = 344.0;
/// Enlarged to that, the smallest text of a sheet this wide is 11 pixels tall.
const PHONE_SHEET: f64 = 300.0;

/// The figure drawn again for a phone, with its parts in a column. None where it cannot be so narrow.
pub fn draw_narrow(plot: &Plot, frame: &Frame) -> Option<Drawing> {
    let spec = &SheetSpec { width: Some(PHONE_SHEET), height: None, ..SheetSpec::of(frame) };
    if let Plot::Parts(all, _) = plot {
        parts::draw(all, 1, spec, on_sheet)
    } else {
        on_sheet(plot, spec)
    }
    .ok()
}

/// Whether a phone should show `narrow`. If not, it shows `wide`, in a box that scrolls if need be.
pub fn suits_a_phone(narrow: &Drawing, wide: &Drawing) -> bool {
    // Tiles that are too small to point at show no value.
    let keeps_values = narrow.hovers.len() * 3 >= wide.hovers.len();
    keeps_values && narrow.least_width().max(PHONE_ROOM) < wide.least_width()
}

fn on_sheet(plot: &Plot, spec: &SheetSpec) -> Result<Drawing> {
    match plot {
        Plot::Curves(plot) => curves::draw(plot, spec),
        Plot::Bars(plot) => bars::draw(plot, spec),
        Plot::Heatmap(plot) => heatmap::draw_shares(plot, spec),
        Plot::Field(plot) => heatmap::draw(plot, spec),
        Plot::Empty(sentence) => Sheet::new(spec, None).finish_with(sentence),
        Plot::Board(plot) => boards::draw(plot, spec),
        Plot::Parts(all, across) => parts::draw(all, *across, spec, on_sheet),
        Plot::Terms(plot) => terms::draw(plot, spec),
        Plot::Outcomes(plot) => outcomes::draw(plot, spec),
    }
}
