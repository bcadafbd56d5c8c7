//! Pictures of one board: their cells and lines, and the caption that each gets by default.

mod arguments;
mod common;
mod examples;
mod game;
mod marks;
mod panels;
mod pieces;
mod worth;

use crate::base::diagnostic::{Error, Result, counted, listed};
use crate::maths::metric::Value;
use crate::publish::page::plot::{LegendSymbol, Picture, Plot, Shade};
use crate::study::engine::PictureFacts;
use crate::study::engine::Worth;
use crate::study::plan::picture::{Picture as Request, Subject};

pub fn plot(request: &Request, facts: &PictureFacts) -> Result<(Plot, String)> {
    let mut picture = common::blank(request, facts);
    let mut caption = match &request.subject {
        Subject::Marks(marks) => marks::draw(&mut picture, marks, request, facts)?,
        Subject::LinesThrough => arguments::lines_through(&mut picture, request, facts),
        Subject::Shell => arguments::shell(&mut picture, request, facts),
        Subject::Pairing => arguments::pairing(&mut picture, request, facts),
        Subject::Game(_) => game::draw(&mut picture, request, facts)?,
        Subject::Cover => arguments::cover(&mut picture, request, facts),
    };
    if let Some(sentence) = pieces::place(&mut picture, request, facts) {
        let is_bare = matches!(request.subject, Subject::Marks(_))
            && picture.panels.iter().all(|panel| panel.strokes.is_empty());
        caption = if is_bare { sentence } else { format!("{caption} {sentence}") };
    }
    caption
        .extend(worth::show(&mut picture, request, facts).map(|sentence| format!(" {sentence}")));
    if matches!(request.subject, Subject::LinesThrough) {
        let value = |(cell, &lines): (usize, &u64)| {
            (request.board.cell_text(cell), Worth::Number(Value::Index(lines)))
        };
        picture.values = facts.lines_through.iter().enumerate().map(value).collect();
    }
    if let Some(words) = &request.legend {
        reword_legend(&mut picture, words)?;
    }
    let delta = |(symbol, _): &(LegendSymbol, String)| match symbol {
        LegendSymbol::Stroke(group) => Some(group + 1),
        LegendSymbol::Shade(Shade::Group(group)) if matches!(request.subject, Subject::Pairing) => {
            Some(group + 1)
        }
        _ => None,
    };
    picture.live.legend_deltas = picture.legend.iter().filter_map(delta).collect();
    Ok((Plot::Board(Box::new(picture)), caption + &common::layout(request)))
}

fn reword_legend(Picture { legend, .. }: &mut Picture, words: &[String]) -> Result<()> {
    if !words.is_empty() && words.len() != legend.len() {
        let entries = listed(legend.iter().map(|(_, usual)| format!("`{usual}`")));
        return Err(Error::new(format!(
            "`legend` has {}, and this picture's legend needs {}",
            counted(words.len(), "phrase"),
            legend.len()
        ))
        .help(match legend.len() {
            0 => "remove `legend`".to_owned(),
            _ => format!("give a list in brackets, to stand for {entries}"),
        }));
    }
    legend.truncate(words.len());
    legend.iter_mut().zip(words).for_each(|(entry, words)| entry.1.clone_from(words));
    Ok(())
}
