//! A board as a grid of grids. Axes 1, 3 and 5 run across; axes 2, 4 and 6 run down.

use super::picture::View;
use crate::publish::figure::canvas::font;
use crate::publish::figure::canvas::geometry::Point;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::style::MUTED;
use crate::publish::figure::canvas::text::TextStyle;
use crate::publish::page::plot::Picture;

/// The space between grids at each level, in cells.
const GAPS: [f64; 3] = [0.0, 0.6, 1.3];

/// The axes that run across the sheet, or those that run down it, from the innermost grid out.
struct NestedAxes {
    /// Each axis, its side, and the distance in cells between its values.
    levels: Vec<(usize, u64, f64)>,
    cells: f64,
}

impl NestedAxes {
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

pub struct Grid<'a> {
    plot: &'a Picture,
    across: NestedAxes,
    down: NestedAxes,
}

impl<'a> Grid<'a> {
    /// `sides` are those of one panel.
    pub fn of(plot: &'a Picture, sides: &[u64]) -> Self {
        Self { plot, across: NestedAxes::of(sides, 0), down: NestedAxes::of(sides, 1) }
    }

    fn has_coordinates(&self) -> bool {
        !self.plot.has_shell && !self.plot.first.is_empty()
    }
}

impl View for Grid<'_> {
    fn extent(&self) -> Point {
        (self.across.cells, self.down.cells)
    }

    fn place(&self, point: &[f64]) -> Point {
        (self.across.offset(point, 0), self.down.offset(point, 1))
    }

    fn largest_cell(&self) -> f64 {
        if self.plot.live.game.is_some() { 72.0 } else { 42.0 }
    }

    fn thickness(&self) -> f64 {
        1.0
    }

    fn margins(&self, size: f64) -> Point {
        let band = |nest: &NestedAxes| {
            if self.has_coordinates() { nest.levels.len() as f64 * size * 1.3 } else { 0.0 }
        };
        (band(&self.down), band(&self.across))
    }

    fn label(&self, canvas: &mut Canvas, (left, top): Point, cell: f64, size: f64) {
        let nests = [(&self.across, true), (&self.down, false)];
        for (nest, is_across) in nests.into_iter().filter(|_| self.has_coordinates()) {
            for (level, &(axis, side, pitch)) in nest.levels.iter().enumerate() {
                let named = |value: u64| self.plot.named_coordinate(axis, value);
                let is_named =
                    level > 0 && font::width(&named(side - 1), size) + 3.0 < pitch * cell;
                let every = ((font::width(&side.to_string(), size) + 3.0).max(size)
                    / (pitch * cell))
                    .ceil() as u64;
                let out = size * (0.75 + 1.3 * level as f64);
                for (middle, value) in
                    nest.blocks(level).into_iter().filter(|(_, value)| value % every == 0)
                {
                    let (label, style) = (
                        if is_named { named(value) } else { self.plot.coordinate(axis, value) },
                        TextStyle::new(size, MUTED),
                    );
                    match is_across {
                        true => canvas.text(&label, (left + middle * cell, top - out), style),
                        false => canvas.text(
                            &label,
                            (left - out - 1.0, top + middle * cell),
                            if is_named { style.turned() } else { style },
                        ),
                    }
                }
            }
        }
    }
}
