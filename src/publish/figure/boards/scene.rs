//! The shapes that make up a pile of boxes or a hypercube, placed in the board's own space.

use std::collections::BTreeSet;

use plotters::style::RGBColor;

use super::picture::fill;
use super::space::{HALF_BOX, Solid, Vector};
use super::track::{ProjectedLine, floats, lanes};
use crate::publish::figure::canvas::piece::letter_colour;
use crate::publish::figure::canvas::style::{self, INK, MUTED, RULE};
use crate::publish::figure::canvas::tag::Tag;
use crate::publish::page::plot::Stroke;
use crate::publish::page::plot::{Panel, Picture, PictureCell, Shade};

const GLASS: RGBColor = RGBColor(0xc9, 0xd9, 0xe8);
/// With more lines than this, tinting the boxes that they pass through would tint them all.
const MOST_TINTING_LINES: usize = 4;

pub struct Item<'a> {
    pub points: Vec<Vector>,
    pub tag: Option<Tag>,
    pub shape: Shape<'a>,
}

#[derive(Clone)]
pub enum Shape<'a> {
    Edge,
    /// The side of a box: its colour, its opacity, and the colour of its rim.
    Face(RGBColor, f64, RGBColor),
    /// One step of a line, with the number of its colour.
    Step(usize),
    Win,
    /// The shading of a point.
    Halo(RGBColor),
    Dot(RGBColor),
    /// A cell that is shaded, or on a drawn line. Where all its lines have one Δ, it takes their marker.
    Marker(Option<usize>),
    /// A cell's piece and label.
    Contents(&'a PictureCell),
    Words(String),
}

fn item(points: Vec<Vector>, shape: Shape) -> Item {
    Item { points, tag: None, shape }
}

pub fn moved(point: &[f64], axis: usize, distance: f64) -> Vector {
    let mut point = point.to_vec();
    point[axis] += distance;
    point
}

/// The empty board, and then what is drawn on it, which no box or edge may hide.
pub fn layers<'a>(solid: &Solid, panel: &'a Panel, scale: f64) -> [Vec<Item<'a>>; 2] {
    let middle = |cell: &PictureCell| solid.centred(&floats(&cell.coordinates));
    let last_move = solid.plot.last_move();
    let places = BTreeSet::from_iter(panel.cells.iter().map(|cell| &cell.coordinates));
    let lines =
        steps(solid, &panel.strokes, scale, |stroke| (Shape::Step(stroke.group), Some(Tag::Lines)));
    let wins =
        steps(solid, &solid.plot.winning_lines, scale, |_| (Shape::Win, last_move.map(Tag::Move)));
    let (mut board, mut marks) =
        (coordinates(solid), Vec::from_iter(lines.into_iter().chain(wins)));
    for cell in &panel.cells {
        let (at, shade) = (middle(cell), |shade| fill(shade, (0.0, 0.0), solid.palette));
        let lines = panel.strokes.iter().filter(|line| line.cells.contains(&cell.coordinates));
        let groups = BTreeSet::from_iter(lines.map(|line| line.group));
        let only_group = groups.first().copied().filter(|_| groups.len() == 1);
        let shading = [
            (cell.shade != Shade::Plain).then(|| (shade(cell.shade), None)),
            cell.is_decisive.then(|| (shade(Shade::Decisive), last_move.map(Tag::Move))),
        ];
        let mut add = |shape: Shape<'a>, tag: Option<Tag>| {
            let outlines = if solid.has_boxes() { faces(&at) } else { vec![vec![at.clone()]] };
            board.extend(outlines.into_iter().map(|points| Item {
                points,
                tag: tag.clone(),
                shape: shape.clone(),
            }));
        };
        if solid.has_boxes() {
            let tint = |colour| Shape::Face(colour, 0.07, colour);
            add(Shape::Face(GLASS, 0.09, style::blend(RULE, GLASS, 0.3)), None);
            if let Some(group) = only_group.filter(|_| panel.strokes.len() <= MOST_TINTING_LINES) {
                add(tint(style::colour(group)), Some(Tag::Lines));
            }
            cell.piece
                .into_iter()
                .for_each(|player| add(tint(letter_colour(player)), cell.taken_at.map(Tag::Move)));
            shading
                .into_iter()
                .flatten()
                .for_each(|(colour, tag)| add(Shape::Face(colour, 0.5, MUTED), tag));
        } else {
            for (colour, tag) in shading.into_iter().flatten() {
                marks.push(Item { points: vec![at.clone()], tag, shape: Shape::Halo(colour) });
            }
            add(Shape::Dot(if panel.strokes.is_empty() { INK } else { MUTED }), None);
            for axis in 0..at.len() {
                let mut next = cell.coordinates.clone();
                next[axis] += 1;
                let edge = || item(vec![at.clone(), moved(&at, axis, 1.0)], Shape::Edge);
                board.extend(places.contains(&next).then(edge));
            }
        }
        if cell.piece.is_some() || cell.label.is_some() {
            marks.push(item(vec![at], Shape::Contents(cell)));
        } else if !groups.is_empty() || cell.shade != Shade::Plain && !solid.has_boxes() {
            let tag = (!groups.is_empty()).then_some(Tag::Lines);
            marks.push(Item { points: vec![at], tag, shape: Shape::Marker(only_group) });
        }
    }
    [board, marks]
}

/// The corners of each of the six sides of a box.
fn faces(middle: &[f64]) -> Vec<Vec<Vector>> {
    let face = |number: usize| {
        let (axis, out) = (number / 2, [-HALF_BOX, HALF_BOX][number % 2]);
        let centre = moved(middle, axis, out);
        let corner = |(u, v)| moved(&moved(&centre, (axis + 1) % 3, u), (axis + 2) % 3, v);
        [(-out, -out), (out, -out), (out, out), (-out, out)].map(corner).into()
    };
    (0..6).map(face).collect()
}

/// Each line, one step at a time, so that it passes behind some marks and in front of others.
fn steps<'a>(
    solid: &Solid,
    strokes: &[Stroke],
    scale: f64,
    look: impl Fn(&Stroke) -> (Shape<'a>, Option<Tag>),
) -> Vec<Item<'a>> {
    const LANE_PIXELS: f64 = 3.5;
    let project = |point: &[f64]| solid.on_sheet(point, (0.0, 0.0), scale);
    let lines = Vec::from_iter(strokes.iter().map(|line| ProjectedLine::of(line, &project)));
    let (rows, mut items) = (&solid.camera.rows, Vec::new());
    for ((stroke, line), (lane, count)) in strokes.iter().zip(&lines).zip(lanes(&lines)) {
        let aside = (lane as f64 - (count - 1) as f64 / 2.0) * LANE_PIXELS / scale;
        let (across, down) = line.shared_heading();
        let point = |place: usize, onward: f64| {
            let mut point = solid.centred(&floats(&stroke.cells[place]));
            for (axis, x) in point.iter_mut().enumerate() {
                *x += onward * stroke.step[axis] as f64;
                *x += aside * (across * rows[1][axis] - down * rows[0][axis]);
            }
            point
        };
        let mut add = |from, to| {
            let (shape, tag) = look(stroke);
            items.push(Item { points: vec![from, to], tag, shape });
        };
        for place in 0..stroke.cells.len() - 1 {
            if stroke.is_direct(place) {
                add(point(place, 0.0), point(place + 1, 0.0));
                continue;
            }
            // Where the line wraps, it leaves by one edge and comes back by the other.
            let stub = 0.12 + if solid.has_boxes() { HALF_BOX } else { 0.0 };
            add(point(place, 0.0), point(place, stub));
            add(point(place + 1, -stub), point(place + 1, 0.0));
        }
    }
    items
}

/// The coordinates along one outer edge for each axis. The middle one bears the axis's name.
fn coordinates<'a>(solid: &Solid) -> Vec<Item<'a>> {
    let plot = solid.plot;
    // For each axis, the end of every other axis at which its numbers stand.
    let edges: &[[f64; 3]] = match plot.sides.len() {
        _ if !solid.has_coordinates() => &[],
        2 => &[[0.0, -1.0, 0.0], [-1.0, 0.0, 0.0]],
        _ => &[[0.0, 1.0, 1.0], [1.0, 0.0, 1.0], [-1.0, 1.0, 0.0]],
    };
    let half = |side: u64| (side - 1) as f64 / 2.0;
    let mut items = Vec::new();
    for (axis, (ends, &side)) in edges.iter().zip(&plot.sides).enumerate() {
        let out = |(&side, end): (&u64, &f64)| end * (half(side) + solid.overhang());
        let edge = Vec::from_iter(plot.sides.iter().zip(ends).map(out));
        for value in 0..side {
            let write =
                if value == side / 2 { Picture::named_coordinate } else { Picture::coordinate };
            let words = Shape::Words(write(plot, axis, value));
            items.push(item(vec![moved(&edge, axis, value as f64 - half(side))], words));
        }
    }
    items
}
