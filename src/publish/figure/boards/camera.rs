//! Chooses the linear projection under which a board is seen as a solid.
//!
//! The regular views are the familiar ones, but in them many cells coincide. So the camera starts
//! from one, tries small changes to it, and keeps the view in which the cells lie furthest apart.

use std::f64::consts::PI;

use crate::publish::figure::canvas::geometry::Point;
use crate::study::plan::picture::Layout;

/// The views that are tried, times the pairs of cells that each must measure.
const EFFORT: usize = 600_000;
const MOST_VIEWS: usize = 2000;
/// Cells are far enough apart at this fraction of the picture's size.
const AMPLE_GAP: f64 = 0.075;
/// With more dimensions, there are too many lines through a cell to tell apart in any view.
const MOST_DIMENSIONS_FOR_LINES: usize = 4;

pub struct Camera {
    /// The directions in the board's space that point right, down, and at the reader. Any more are
    /// unseen, until a page turns them into view.
    pub rows: Vec<Vec<f64>>,
    /// The distance on the sheet between the two closest cells, in steps of the board.
    pub gap: f64,
}

impl Camera {
    pub fn of(sides: &[u64], layout: Layout) -> Self {
        let differences = half_of_box(sides.iter().map(|&side| side as i64 - 1));
        let has_inside = sides.iter().any(|&side| side > 2);
        let spreads_lines = has_inside && sides.len() <= MOST_DIMENSIONS_FOR_LINES;
        let steps = half_of_box(sides.iter().map(|&side| i64::from(spreads_lines && side > 1)));
        let candidate = |number: usize| {
            // The multiples of square roots spread evenly, so these wobbles try every combination.
            const PRIMES: [f64; 12] = [2., 3., 5., 7., 11., 13., 17., 19., 23., 29., 31., 37.];
            let wobble =
                PRIMES.map(|prime| 2.0 * (number as f64 * prime.sqrt() + 0.5).fract() - 1.0);
            let rows = match sides.len() {
                2 => vec![vec![1.0, 0.0], vec![0.0, 1.0], vec![0.0, 0.0]],
                3 => from_above(0.42 + 0.16 * wobble[0], 0.33 + 0.13 * wobble[1]),
                count => fan(count, wobble.map(|each| each * if has_inside { 0.17 } else { 0.08 })),
            };
            let mut camera = Self { rows, gap: 1.0 };
            let squares =
                differences.iter().map(|each| camera.see(each)).map(|(x, y)| x * x + y * y);
            camera.gap = squares.fold(1.0, f64::min).sqrt();
            let reach = |row| camera.reach(row, sides, 0.0);
            let spacing = (camera.gap / (2.0 * reach(0).max(reach(1)))).min(AMPLE_GAP);
            // Boxes hold marks, so the room between them matters more than that between lines.
            let angle = camera.least_angle(&steps);
            (spacing * if layout == Layout::Boxes { angle.sqrt().sqrt() } else { angle }, camera)
        };
        let views = (EFFORT / differences.len().max(1)).min(MOST_VIEWS);
        let better =
            |best: (f64, Self), next: (f64, Self)| if next.0 > best.0 { next } else { best };
        (1..views).map(candidate).fold(candidate(0), better).1
    }

    /// Where a vector of the board's space is seen.
    pub fn see(&self, vector: &[f64]) -> Point {
        (self.along(0, vector), self.along(1, vector))
    }

    pub fn along(&self, row: usize, vector: &[f64]) -> f64 {
        self.rows[row].iter().zip(vector).map(|(a, b)| a * b).sum()
    }

    /// How far the board extends from its middle along a row, with `margin` beyond its outer cells.
    pub fn reach(&self, row: usize, sides: &[u64], margin: f64) -> f64 {
        let half = |side: u64| (side - 1) as f64 / 2.0 + margin;
        self.rows[row].iter().zip(sides).map(|(a, &side)| a.abs() * half(side)).sum()
    }

    /// The least angle on the sheet between lines with these steps.
    fn least_angle(&self, steps: &[Vec<f64>]) -> f64 {
        let angle = |(x, y): Point| libm::atan2(y, x).rem_euclid(PI);
        let mut angles = Vec::from_iter(steps.iter().map(|step| angle(self.see(step))));
        angles.sort_by(f64::total_cmp);
        angles.extend(angles.first().map(|first| first + PI));
        angles.windows(2).map(|pair| pair[1] - pair[0]).fold(PI, f64::min)
    }
}

/// The whole vectors within these bounds, other than zero, and of each and its reverse only one.
fn half_of_box(bounds: impl Iterator<Item = i64>) -> Vec<Vec<f64>> {
    let mut vectors = vec![Vec::new()];
    for bound in bounds {
        let longer =
            |start: Vec<f64>| (-bound..=bound).map(move |x| [&start[..], &[x as f64]].concat());
        vectors = vectors.into_iter().flat_map(longer).collect();
    }
    vectors.truncate(vectors.len() / 2);
    vectors
}

/// A cube seen from above and from the right. As in stacked planes, the first axis runs to the
/// right, the second towards the reader and the third down.
fn from_above(turn: f64, tilt: f64) -> Vec<Vec<f64>> {
    let ((sin, cos), (rise, level)) = (libm::sincos(turn), libm::sincos(tilt));
    vec![
        vec![cos, -sin, 0.0],
        vec![sin * rise, cos * rise, level],
        vec![sin * level, cos * level, -rise],
    ]
}

/// The axes spread evenly over half a turn, which is Petrie's view of a hypercube, but for a wobble
/// in the angle and length of each.
fn fan(count: usize, wobble: [f64; 12]) -> Vec<Vec<f64>> {
    let entry = |row: usize, axis: usize| {
        let (turn, stretch) =
            if axis == 0 { (0.0, 0.0) } else { (wobble[2 * axis], wobble[2 * axis + 1]) };
        let angle = PI * (axis as f64 + turn) / count as f64;
        // Odd multiples of the angles give rows that are all but perpendicular.
        let (sin, cos) = libm::sincos(angle * (row | 1) as f64);
        (1.0 + stretch) * if row.is_multiple_of(2) { cos } else { sin }
    };
    (0..count).map(|row| (0..count).map(|axis| entry(row, axis)).collect()).collect()
}
