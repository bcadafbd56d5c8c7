//! The label of an axis, in rows: plain words, or runs with italics, subscripts and superscripts.

use super::font;
use super::geometry::Point;
use super::shapes::Canvas;
use super::text::{PlacedRun, TextStyle};
use crate::study::plan::chart::{Label, Level, Run};

/// The size of a subscript or superscript, as a share of the text's.
const SCRIPT: f64 = 0.75;

/// The chart's own label, or else `default`, in rows no wider than `room`.
pub fn rows(given: Option<&Label>, default: &str, size: f64, room: f64) -> Vec<Label> {
    let plain = |text| {
        let rows = font::wrap(text, size, room).into_iter();
        rows.filter(|row| !row.is_empty()).map(Label::Plain).collect()
    };
    match given {
        None => plain(default),
        Some(Label::Plain(text)) => plain(text),
        Some(Label::Runs(runs)) => wrap(runs, room / size).into_iter().map(Label::Runs).collect(),
    }
}

pub fn width(row: &Label, size: f64) -> f64 {
    match row {
        Label::Plain(text) => font::width(text, size),
        Label::Runs(runs) => place(runs).1 * size,
    }
}

/// A row's height in ems, with room for scripts to stand clear of the next row.
pub fn height(row: &Label) -> f64 {
    match row {
        Label::Runs(runs) if runs.iter().any(|run| run.level != Level::Base) => 1.55,
        _ => 1.25,
    }
}

/// Draws one row, centred on `at`.
pub fn draw(canvas: &mut Canvas, row: &Label, at: Point, style: TextStyle) {
    match row {
        Label::Plain(text) => canvas.text(text, at, style),
        Label::Runs(runs) => canvas.runs(&place(runs).0, at, style),
    }
}

/// The runs in their places, and their width in ems.
fn place(runs: &[Run]) -> (Vec<PlacedRun<'_>>, f64) {
    let (mut placed, mut end) = (Vec::<PlacedRun>::new(), 0.0);
    // Where the scripts of the current level began.
    let mut start = 0.0;
    for run in runs {
        let (size, drop) = match run.level {
            Level::Base => (1.0, 0.0),
            Level::Raised => (SCRIPT, -0.38),
            Level::Lowered => (SCRIPT, 0.24),
        };
        let before = placed.last().map_or(Level::Base, |last| last.run.level);
        let mut back = 0.0;
        match (before, run.level) {
            (Level::Base, _) => start = end,
            // A subscript and a superscript of one letter stand one above the other.
            (Level::Raised, Level::Lowered) | (Level::Lowered, Level::Raised) => back = end - start,
            _ => {}
        }
        end += font::width_in_face(&run.text, size, run.is_italic) - back;
        placed.push(PlacedRun { run, size, back, drop });
    }
    (placed, end)
}

/// Breaks at spaces on the baseline, and cuts a word that is still wider than `room` ems.
fn wrap(runs: &[Run], room: f64) -> Vec<Vec<Run>> {
    let letters: Vec<Run> = runs
        .iter()
        .flat_map(|run| run.text.chars().map(|letter| Run { text: letter.into(), ..*run }))
        .collect();
    let upright = |text: &str| Run { text: text.into(), is_italic: false, level: Level::Base };
    let mut rows: Vec<Vec<Run>> = Vec::new();
    for word in letters.split(|letter| letter.text == " " && letter.level == Level::Base) {
        let longer = rows.last().map(|row| joined(&[row, &[upright(" ")][..], word].concat()));
        match (rows.last_mut(), longer) {
            (Some(row), Some(longer)) if place(&longer).1 <= room => *row = longer,
            _ if place(word).1 <= room => rows.push(joined(word)),
            _ => {
                let fits = |count: &usize| place(&word[..*count]).1 <= room - 1.0;
                let kept = (0..word.len()).take_while(fits).last().unwrap_or(0);
                rows.push(joined(&[&word[..kept], &[upright("…")]].concat()));
            }
        }
    }
    rows
}

/// Merges neighbouring runs that have the same style.
fn joined(runs: &[Run]) -> Vec<Run> {
    runs.chunk_by(|a, b| (a.is_italic, a.level) == (b.is_italic, b.level))
        .map(|alike| Run { text: alike.iter().map(|run| &*run.text).collect(), ..alike[0] })
        .collect()
}
