//! Pictures of one board: their cells and lines, and the caption that each gets by default.

mod arguments;
mod common;
mod examples;
mod marks;
mod panels;

use super::plot::Plot;
use crate::base::diagnostic::Result;
use crate::study::plan::picture::{Picture, Subject};

pub fn plot(request: &Picture) -> Result<(Plot, String)> {
    let (picture, caption) = match &request.subject {
        Subject::Marks(marks) => marks::picture(request, marks),
        Subject::LinesThrough => arguments::lines_through(request),
        Subject::Shell => arguments::shell(request),
        Subject::Pairing => arguments::pairing(request),
        Subject::Cover(cover) => arguments::cover(request, cover),
    }?;
    Ok((Plot::Board(picture), caption + &common::layout(request)))
}
