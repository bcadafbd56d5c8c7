//! The cells of a board and the lines on it, under any projection that keeps lines straight.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Point, Type};
use super::font;
use super::scale::extremes;
use super::sheet::{Key, Sheet, too_small};
use super::style::{self, PALE, RULE};
use crate::base::diagnostic::Result;
use crate::publish::report::plot::{Picture, Shade, Stroke};

/// Where the point with these coordinates is drawn. Cells are centred on whole numbers.
pub type Projection<'a> = &'a dyn Fn(&[f64]) -> Point;

const LEAST_CELL: f64 = 4.0;
const LEAST_LABEL: f64 = 6.0;

pub fn legend(sheet: &mut Sheet, picture: &Picture) {
    let key = |group: usize| match picture.strokes.is_empty() {
        true => Key::Swatch(style::tint(style::colour(group))),
        false if picture.has_shell => Key::Line(style::colour(group)),
        false => Key::Series(group),
    };
    sheet.legend(
        &picture
            .legend
            .iter()
            .map(|(group, label)| (key(*group), label.clone()))
            .collect::<Vec<_>>(),
    );
}

/// `cell` is the least extent of a cell on the sheet, in pixels.
pub fn draw(canvas: &mut Canvas, picture: &Picture, project: Projection, cell: f64) -> Result<()> {
    let widest = font::widest(picture.cells.iter().filter_map(|cell| cell.label.as_ref()), 1.0);
    let label_size = (cell * 0.5).max(cell.min(18.0) * 0.6).min(cell * 0.88 / widest).min(16.0);
    if cell < LEAST_CELL || (widest > 0.0 && label_size < LEAST_LABEL) {
        return Err(too_small());
    }
    let levels = picture.cells.iter().filter_map(|cell| {
        if let Shade::Level(level) = cell.shade { Some(level as f64) } else { None }
    });
    let (low, high) = extremes(levels).unwrap_or_default();
    for cell in &picture.cells {
        let fill = match cell.shade {
            Shade::Plain => PALE,
            Shade::Marked => style::blend(style::colour(5), PALE, 0.6),
            Shade::Level(level) => style::ramp(0.9 * (level as f64 - low) / (high - low).max(1.0)),
            Shade::Group(group) => style::tint(style::colour(group)),
        };
        let corners = corners(&cell.coordinates, project);
        canvas.polygon(corners.clone(), fill);
        canvas.outline(corners.clone(), RULE, 0.6);
        if let Some(label) = &cell.label {
            canvas.text(
                label,
                project(&floats(&cell.coordinates)),
                Type::new(label_size, style::ink_on(fill)),
            );
        }
        if let Some(hover) = &cell.hover {
            canvas.hover(corners, hover);
        }
    }
    let tracks: Vec<Track> =
        picture.strokes.iter().map(|stroke| Track::of(stroke, project)).collect();
    let lanes = lanes(&tracks);
    let crowding = (tracks.len() as f64 / 12.0).max(1.0).powf(-0.25);
    let pen = |lanes: usize| {
        let lane = (cell * 0.75 / lanes as f64).min(cell * 0.24);
        Pen {
            lane,
            width: (cell * 0.06 * crowding).clamp(0.8, 2.2),
            radius: (cell * 0.17 * crowding)
                .min(if lanes > 1 { lane * 0.42 } else { 6.0 })
                .max(1.5),
            cell,
        }
    };
    for (track, &(lane, count)) in tracks.iter().zip(&lanes) {
        track.draw(canvas, pen(count), lane as f64 - (count - 1) as f64 / 2.0, picture.has_shell);
    }
    Ok(())
}

pub fn floats(coordinates: &[u64]) -> Vec<f64> {
    coordinates.iter().map(|&x| x as f64).collect()
}

fn corners(coordinates: &[u64], project: Projection) -> Vec<Point> {
    let corner = |(across, down): Point| {
        let mut point = floats(coordinates);
        point.resize(point.len().max(2), 0.0);
        (point[0], point[1]) = (point[0] + across, point[1] + down);
        project(&point)
    };
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(corner).into()
}

#[derive(Clone, Copy)]
struct Pen {
    lane: f64,
    width: f64,
    radius: f64,
    cell: f64,
}

/// A stroke on the sheet.
struct Track<'a> {
    stroke: &'a Stroke,
    points: Vec<Point>,
    /// A unit vector along it.
    heading: Point,
    /// The length of one step.
    pace: f64,
}

impl<'a> Track<'a> {
    fn of(stroke: &'a Stroke, project: Projection) -> Self {
        let points: Vec<Point> = stroke.cells.iter().map(|cell| project(&floats(cell))).collect();
        let ahead: Vec<f64> = stroke.cells[0]
            .iter()
            .zip(&stroke.step)
            .map(|(&x, &step)| x as f64 + step as f64)
            .collect();
        let (across, down) = (project(&ahead).0 - points[0].0, project(&ahead).1 - points[0].1);
        let pace = across.hypot(down).max(1e-9);
        Self { stroke, points, heading: (across / pace, down / pace), pace }
    }

    /// The heading or its reverse, whichever all parallel tracks share.
    fn bearing(&self) -> Point {
        let (across, down) = self.heading;
        if across > 1e-6 || (across > -1e-6 && down > 0.0) {
            (across, down)
        } else {
            (-across, -down)
        }
    }

    fn draw(&self, canvas: &mut Canvas, pen: Pen, lane: f64, reaches_shell: bool) {
        let aside = (-self.bearing().1 * lane * pen.lane, self.bearing().0 * lane * pen.lane);
        let points: Vec<Point> =
            self.points.iter().map(|point| (point.0 + aside.0, point.1 + aside.1)).collect();
        let colour = style::colour(self.stroke.group);
        let onward = |(x, y): Point, distance: f64| {
            vec![(x, y), (x + self.heading.0 * distance, y + self.heading.1 * distance)]
        };
        for (place, ends) in points.windows(2).enumerate() {
            if self.stroke.is_direct(place) {
                canvas.path(ends.to_vec(), colour, pen.width);
                continue;
            }
            // Where the line wraps, it leaves by one edge and comes back by the other.
            let stub = (self.pace / 2.0).min(pen.cell * 0.75);
            canvas.path(onward(ends[0], stub), colour, pen.width);
            canvas.path(onward(ends[1], -stub), colour, pen.width);
        }
        if reaches_shell {
            let reach = self.pace - pen.cell * 0.3;
            canvas.dashes(onward(points[0], -reach), colour, pen.width * 0.7);
            canvas.dashes(onward(points[points.len() - 1], reach), colour, pen.width * 0.7);
            return;
        }
        points
            .into_iter()
            .for_each(|point| style::marker(canvas, self.stroke.group, point, pen.radius));
    }
}

/// Tracks that would lie on top of each other run side by side: each one's lane, and how many.
fn lanes(tracks: &[Track]) -> Vec<(usize, usize)> {
    let mut collinear: BTreeMap<[i64; 3], Vec<usize>> = BTreeMap::new();
    for (index, track) in tracks.iter().enumerate() {
        let ((across, down), (x, y)) = (track.bearing(), track.points[0]);
        let key = [across * 100.0, down * 100.0, x * down - y * across]
            .map(|part| (part + 0.123).round() as i64);
        collinear.entry(key).or_default().push(index);
    }
    let mut lanes = vec![(0, 1); tracks.len()];
    for members in collinear.into_values() {
        let extent = |index: usize| {
            let (across, down) = tracks[index].bearing();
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
