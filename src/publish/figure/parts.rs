//! Several charts or pictures in one figure, lettered and lined up.

use rayon::prelude::*;

use super::canvas::geometry::Margins;
use super::canvas::sheet::{DEFAULT_WIDTH, Sheet, SheetSpec};
use super::canvas::svg::Drawing;
use crate::base::diagnostic::Result;
use crate::publish::page::plot::{Part, Plot};

/// Each part is drawn once to learn the margins that it needs, and again with those of its row and column.
pub fn draw(
    parts: &[Part],
    across: usize,
    spec: &SheetSpec,
    draw_one: fn(&Plot, &SheetSpec) -> Result<Drawing>,
) -> Result<Drawing> {
    let (width, rows) = (spec.width.unwrap_or(DEFAULT_WIDTH), parts.len().div_ceil(across));
    let heading = SheetSpec { width: Some(width), height: None, ..spec.clone() };
    let heading =
        spec.frame.title.is_some().then(|| Sheet::new(&heading, None).finish()).transpose()?;
    let top = heading.as_ref().map_or(0.0, |heading| heading.size().1);
    let (step, height) = (
        (width / across as f64 * 10.0).floor() / 10.0,
        spec.height.map(|it| (it - top) / rows as f64),
    );
    let draw_all = |room: &(dyn Fn(usize) -> (Option<f64>, Margins) + Sync)| {
        let draw = |(number, part): (usize, &Part)| {
            let ((height, margins), letter) = (room(number), ('a'..).nth(number));
            draw_one(
                &part.plot,
                &SheetSpec { frame: &part.frame, width: Some(step), height, letter, margins },
            )
        };
        parts
            .par_iter()
            .enumerate()
            .map(draw)
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<Vec<_>>>()
    };
    let first = draw_all(&|_| (height, Margins::default()))?;
    let lined_up = draw_all(&|number| {
        let row = first.iter().skip(number / across * across).take(across);
        let column = first.iter().skip(number % across).step_by(across);
        let in_row = |size: fn(&Drawing) -> f64| row.clone().map(size).fold(0.0, f64::max);
        let in_column = |size: fn(&Drawing) -> f64| column.clone().map(size).fold(0.0, f64::max);
        let (left, right) = (in_column(|it| it.margins.left), in_column(|it| it.margins.right));
        let (top, bottom) = (in_row(|it| it.margins.top), in_row(|it| it.margins.bottom));
        let natural = top + in_row(|it| it.size().1 - it.margins.top);
        (height.or(Some(natural)), Margins { left, top, right, bottom })
    })?;

    let (mut whole, mut down) = (Drawing::blank(width), top);
    heading.iter().for_each(|heading| whole.paste(heading, (0.0, 0.0)));
    for row in lined_up.chunks(across) {
        row.iter()
            .zip(0..)
            .for_each(|(part, column)| whole.paste(part, (step * f64::from(column), down)));
        down += row[0].size().1;
    }
    whole.parts = lined_up;
    Ok(whole)
}
