//! A board as a grid of grids. Axes 1, 3 and 5 run across; axes 2, 4 and 6 run down.

use super::canvas::Type;
use super::sheet::Sheet;
use super::style::MUTED;
use super::svg::Drawing;
use super::{font, picture};
use crate::base::diagnostic::Result;
use crate::base::exact::subscript;
use crate::publish::report::plot::Picture;
use crate::study::plan::chart::Frame;

const LARGEST_CELL: f64 = 42.0;
const TALLEST: f64 = 600.0;
/// The space between grids at each level, in cells.
const GAPS: [f64; 3] = [0.0, 0.6, 1.3];

/// The axes that run one way, from the innermost out.
struct Nest {
    /// Each axis, its side, and the distance in cells between its values.
    levels: Vec<(usize, u64, f64)>,
    cells: f64,
}

impl Nest {
    fn of(sides: &[u64], first_axis: usize) -> Self {
        let mut nest = Self { levels: Vec::new(), cells: 1.0 };
        for (axis, gap) in (first_axis..sides.len()).step_by(2).zip(GAPS) {
            let pitch = nest.cells + gap;
            nest.levels.push((axis, sides[axis], pitch));
            nest.cells += pitch * (sides[axis] - 1) as f64;
        }
        nest
    }

    fn offset(&self, point: &[f64], first_axis: usize) -> f64 {
        let outer: f64 =
            self.levels.iter().skip(1).map(|&(axis, _, pitch)| point[axis] * pitch).sum();
        0.5 + point.get(first_axis).unwrap_or(&0.0) + outer
    }

    /// The middle of each block of one level, in cells, and the coordinate that it stands for.
    fn blocks(&self, level: usize) -> Vec<(f64, u64)> {
        let (_, side, pitch) = self.levels[level];
        let blocks = (0..side)
            .map(|value| (value as f64 * pitch + (pitch - GAPS[level]) / 2.0, value))
            .collect();
        self.levels[level + 1..].iter().fold(blocks, |blocks: Vec<_>, &(_, side, pitch)| {
            (0..side)
                .flat_map(|outer| {
                    blocks
                        .iter()
                        .map(move |&(middle, value)| (middle + outer as f64 * pitch, value))
                })
                .collect()
        })
    }
}

pub fn draw(plot: &Picture, frame: &Frame) -> Result<Drawing> {
    let (across, down) = (Nest::of(&plot.sides, 0), Nest::of(&plot.sides, 1));
    let band = |nest: &Nest, size: f64| {
        if plot.has_shell { 0.0 } else { nest.levels.len() as f64 * size * 1.4 }
    };
    let natural_cell = LARGEST_CELL.min(TALLEST / down.cells);
    let mut sheet = Sheet::new(frame, Some(across.cells * natural_cell + 2.0 * band(&down, 12.0)));
    picture::legend(&mut sheet, plot);

    let size = sheet.small() * 0.92;
    let (left_band, top_band) = (band(&down, size), band(&across, size));
    let roomy_cell = if frame.width.is_some() { 2.0 * natural_cell } else { natural_cell };
    let cell = roomy_cell.min((sheet.inner_width() - left_band - 4.0) / across.cells);
    let body = sheet.body(top_band + cell * down.cells + 4.0);
    let cell = cell.min((body.height() - top_band - 4.0) / down.cells);
    let left = (body.centre().0 - cell * across.cells / 2.0).max(body.left + left_band);
    let top = body.centre().1 + (top_band - cell * down.cells) / 2.0;

    let project =
        |point: &[f64]| (left + cell * across.offset(point, 0), top + cell * down.offset(point, 1));
    picture::draw(&mut sheet.canvas, plot, &project, cell)?;
    for (nest, is_across) in
        [(&across, true), (&down, false)].into_iter().filter(|_| !plot.has_shell)
    {
        for (level, &(axis, side, pitch)) in nest.levels.iter().enumerate() {
            let named = |value: u64| format!("x{} = {value}", subscript(axis + 1));
            let is_named = level > 0 && font::width(&named(side - 1), size) + 3.0 < pitch * cell;
            let every = ((font::width(&side.to_string(), size) + 3.0).max(size) / (pitch * cell))
                .ceil() as u64;
            let out = size * (0.8 + 1.4 * level as f64);
            for (middle, value) in
                nest.blocks(level).into_iter().filter(|(_, value)| value % every == 0)
            {
                let (label, style) = (
                    if is_named { named(value) } else { value.to_string() },
                    Type::new(size, MUTED),
                );
                match is_across {
                    true => sheet.canvas.text(&label, (left + middle * cell, top - out), style),
                    false => sheet.canvas.text(
                        &label,
                        (left - out - 1.0, top + middle * cell),
                        if is_named { style.turned() } else { style },
                    ),
                }
            }
        }
    }
    sheet.finish()
}
