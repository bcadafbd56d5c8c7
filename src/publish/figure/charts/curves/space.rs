//! Which parts of a chart's area are taken, so that text can go where it covers nothing.

use crate::publish::figure::canvas::geometry::{Point, Rect};

/// The side of a square that is free or taken as a whole, in pixels.
const SQUARE: f64 = 2.0;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Use {
    Free,
    Data,
    Text,
}

pub struct Space {
    area: Rect,
    columns: usize,
    /// Empty if no text is to be placed.
    squares: Vec<Use>,
}

impl Space {
    pub fn of(area: Rect, is_needed: bool) -> Self {
        let [columns, rows] =
            [area.width(), area.height()].map(|length| (length / SQUARE) as usize + 1);
        Self { area, columns, squares: vec![Use::Free; if is_needed { columns * rows } else { 0 }] }
    }

    fn squares_of(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let square = |point| {
            let (x, y) = self.area.nearest(point);
            (((x - self.area.left) / SQUARE) as usize, ((y - self.area.top) / SQUARE) as usize)
        };
        let ((left, top), (right, bottom)) =
            (square((rect.left, rect.top)), square((rect.right, rect.bottom)));
        let columns = self.columns;
        (top..=bottom).flat_map(move |row| row * columns + left..=row * columns + right)
    }

    fn take(&mut self, rect: Rect, by: Use) {
        if !self.squares.is_empty() {
            self.squares_of(rect).for_each(|square| self.squares[square] = by);
        }
    }

    pub fn take_for_data(&mut self, rect: Rect) {
        self.take(rect, Use::Data);
    }

    pub fn take_for_text(&mut self, rect: Rect) {
        self.take(rect, Use::Text);
    }

    pub fn take_along(&mut self, path: &[Point]) {
        for ends in path.windows(2).take(if self.squares.is_empty() { 0 } else { usize::MAX }) {
            along(ends[0], ends[1]).for_each(|dot| self.take(dot, Use::Data));
        }
    }

    /// Whether it lies within the area, and holds nothing.
    pub fn is_free(&self, rect: Rect) -> bool {
        rect.corners().into_iter().all(|corner| self.area.nearest(corner) == corner)
            && self.squares_of(rect).all(|square| self.squares[square] == Use::Free)
    }

    /// Whether a stroke crosses nothing that matters more than `most`.
    pub fn is_clear(&self, from: Point, to: Point, most: Use) -> bool {
        along(from, to)
            .flat_map(|dot| self.squares_of(dot))
            .all(|square| self.squares[square] <= most)
    }
}

/// Dots that cover a stroke.
fn along(from: Point, to: Point) -> impl Iterator<Item = Rect> {
    let steps = (libm::hypot(to.0 - from.0, to.1 - from.1) / SQUARE).ceil().max(1.0);
    (0..=steps as usize).map(move |step| {
        let part = step as f64 / steps;
        Rect::around((from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part), 1.6, 1.6)
    })
}
