//! Pictures of one board: their cells and lines, and the caption that each gets by default.

mod arguments;
mod common;
mod examples;
mod marks;
mod panels;

use super::plot::Plot;
use crate::base::diagnostic::Result;
use crate::study::plan::picture::{Picture, Subject};

pub fn plot(asked: &Picture) -> Result<(Plot, String)> {
    let (picture, caption) = match &asked.subject {
        Subject::Marks(marks) => marks::picture(asked, marks),
        Subject::LinesThrough => arguments::lines_through(asked),
        Subject::Shell => arguments::shell(asked),
        Subject::Pairing => arguments::pairing(asked),
        Subject::Cover(cover) => arguments::cover(asked, cover),
    }?;
    Ok((Plot::Board(picture), caption + &common::layout(asked)))
}
