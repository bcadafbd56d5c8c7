//! A figure drawn again for a phone, where shrinking the first drawing would make its text too small.

use crate::publish::figure::canvas::svg::Drawing;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Frame;

/// The pixels that a small phone has for a figure.
const ROOM: f64 = 344.0;
/// In micrometres: 300 pixels. Enlarged to `ROOM`, a sheet's smallest text is 11 pixels tall.
const FRAME_WIDTH: u32 = 79_375;

/// None where the figure cannot be laid out so narrow.
pub fn draw(plot: &Plot, frame: &Frame) -> Option<Drawing> {
    crate::publish::figure::draw(
        plot,
        &Frame { width: Some(FRAME_WIDTH), height: None, ..frame.clone() },
    )
    .ok()
}

/// Whether a phone should show `narrow`. If not, it shows `wide`, in a box that scrolls if need be.
pub fn is_better(narrow: &Drawing, wide: &Drawing) -> bool {
    // Tiles that are too small to point at show no value.
    let keeps_values = narrow.hovers.len() * 3 >= wide.hovers.len();
    keeps_values && narrow.least_width().max(ROOM) < wide.least_width()
}
