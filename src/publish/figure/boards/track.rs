//! A line on a board, as it is drawn.

use std::collections::BTreeMap;

use crate::publish::figure::canvas::geometry::Point;
use crate::publish::figure::canvas::pen::Pen;
use crate::publish::figure::canvas::scale::extremes;
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::style;
use crate::publish::page::plot::Stroke;

/// Where the point with these coordinates is drawn. Cells are centred on whole numbers.
pub type Projection<'a> = &'a dyn Fn(&[f64]) -> Point;

pub fn floats(coordinates: &[u64]) -> Vec<f64> {
    coordinates.iter().map(|&x| x as f64).collect()
}

#[derive(Clone, Copy)]
pub struct LineStyle {
    pub lane: f64,
    pub width: f64,
    pub radius: f64,
    pub cell: f64,
}

/// A line of the board, in pixels.
pub struct ProjectedLine<'a> {
    stroke: &'a Stroke,
    points: Vec<Point>,
    /// A unit vector along it.
    heading: Point,
    /// The length of one step.
    step_length: f64,
}

impl<'a> ProjectedLine<'a> {
    pub fn of(stroke: &'a Stroke, project: Projection) -> Self {
        let points: Vec<Point> = stroke.cells.iter().map(|cell| project(&floats(cell))).collect();
        let ahead: Vec<f64> = stroke.cells[0]
            .iter()
            .zip(&stroke.step)
            .map(|(&x, &step)| x as f64 + step as f64)
            .collect();
        let (across, down) = (project(&ahead).0 - points[0].0, project(&ahead).1 - points[0].1);
        let step_length = libm::hypot(across, down).max(1e-9);
        Self { stroke, points, heading: (across / step_length, down / step_length), step_length }
    }

    /// The heading, reversed if it points left or straight up, so that parallel lines agree.
    pub fn shared_heading(&self) -> Point {
        let (across, down) = self.heading;
        if across > 1e-6 || (across > -1e-6 && down > 0.0) {
            (across, down)
        } else {
            (-across, -down)
        }
    }

    /// Its cells, moved aside by so many lanes.
    fn in_lane(&self, pen: LineStyle, lane: f64) -> Vec<Point> {
        let aside =
            (-self.shared_heading().1 * lane * pen.lane, self.shared_heading().0 * lane * pen.lane);
        self.points.iter().map(|point| (point.0 + aside.0, point.1 + aside.1)).collect()
    }

    fn onward(&self, (x, y): Point, distance: f64) -> Vec<Point> {
        vec![(x, y), (x + self.heading.0 * distance, y + self.heading.1 * distance)]
    }

    /// A stroke for each step. Where the line wraps, it leaves by one edge and comes back by the other.
    pub fn steps(&self, pen: LineStyle, lane: f64) -> Vec<Vec<Point>> {
        let stub = (self.step_length / 2.0).min(pen.cell * 0.75);
        let step = |(place, ends): (usize, &[Point])| match self.stroke.is_direct(place) {
            true => vec![ends.to_vec()],
            false => vec![self.onward(ends[0], stub), self.onward(ends[1], -stub)],
        };
        self.in_lane(pen, lane).windows(2).enumerate().flat_map(step).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas, pen: LineStyle, lane: f64, reaches_shell: bool) {
        let (points, colour) = (self.in_lane(pen, lane), style::colour(self.stroke.group));
        self.steps(pen, lane).into_iter().for_each(|step| canvas.path(step, colour, pen.width));
        if reaches_shell {
            let reach = self.step_length - pen.cell * 0.3;
            canvas.dashes(self.onward(points[0], -reach), colour, pen.width * 0.7);
            canvas.dashes(self.onward(points[points.len() - 1], reach), colour, pen.width * 0.7);
            return;
        }
        points
            .into_iter()
            .for_each(|point| Pen::numbered(self.stroke.group).mark(canvas, point, pen.radius));
    }
}

/// Lines that would hide each other are drawn side by side, in lanes. Gives each line's lane, and
/// the number of lanes in its bundle.
pub fn lanes(tracks: &[ProjectedLine]) -> Vec<(usize, usize)> {
    let mut collinear: BTreeMap<[i64; 3], Vec<usize>> = BTreeMap::new();
    for (index, track) in tracks.iter().enumerate() {
        let ((across, down), (x, y)) = (track.shared_heading(), track.points[0]);
        let key = [across * 100.0, down * 100.0, x * down - y * across]
            .map(|part| (part + 0.123).round() as i64);
        collinear.entry(key).or_default().push(index);
    }
    let mut lanes = vec![(0, 1); tracks.len()];
    for members in collinear.into_values() {
        let extent = |index: usize| {
            let (across, down) = tracks[index].shared_heading();
            (
                extremes(tracks[index].points.iter().map(|(x, y)| x * across + y * down))
                    .unwrap_or_default(),
                index,
            )
        };
        let mut extents: Vec<_> = members.iter().copied().map(extent).collect();
        extents.sort_by(|a, b| a.0.0.total_cmp(&b.0.0));
        let mut busy_until: Vec<f64> = Vec::new();
        for ((start, end), index) in extents {
            let lane = busy_until
                .iter()
                .position(|&until| until < start - 1.0)
                .unwrap_or(busy_until.len());
            busy_until.resize(busy_until.len().max(lane + 1), 0.0);
            busy_until[lane] = end;
            lanes[index].0 = lane;
        }
        members.iter().for_each(|&index| lanes[index].1 = busy_until.len());
    }
    lanes
}
