//! Places on a sheet, in CSS pixels.

/// plotters places things on whole pixels, so it draws this many times larger.
pub const ZOOM: f64 = 10.0;

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn around((x, y): Point, width: f64, height: f64) -> Self {
        Self {
            left: x - width / 2.0,
            top: y - height / 2.0,
            right: x + width / 2.0,
            bottom: y + height / 2.0,
        }
    }

    pub fn grown(self, by: f64) -> Self {
        Self::around(self.centre(), self.width() + 2.0 * by, self.height() + 2.0 * by)
    }

    /// Its point that is nearest to this one.
    pub fn nearest(self, (x, y): Point) -> Point {
        (x.min(self.right).max(self.left), y.min(self.bottom).max(self.top))
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    /// The point that lies these fractions across and up.
    pub fn at(self, across: f64, up: f64) -> Point {
        (self.left + across * self.width(), self.bottom - up * self.height())
    }

    pub fn corners(self) -> Vec<Point> {
        vec![
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        ]
    }
}

pub fn zoomed((x, y): Point) -> (i32, i32) {
    ((x * ZOOM).round() as i32, (y * ZOOM).round() as i32)
}

/// From the edges of a sheet to where its data are drawn. The parts of a figure share them, to line up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margins {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}
