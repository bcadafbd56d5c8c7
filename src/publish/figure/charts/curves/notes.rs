//! Rules across a chart, and text that points at a place in it.

use std::f64::consts::TAU;

use super::plane::Plane;
use super::space::{Space, Use};
use crate::publish::figure::canvas::geometry::{Point, Rect};
use crate::publish::figure::canvas::label;
use crate::publish::figure::canvas::pen::{DASHES, Pen};
use crate::publish::figure::canvas::shapes::Canvas;
use crate::publish::figure::canvas::sheet::Sheet;
use crate::publish::figure::canvas::style::{INK, PAPER};
use crate::publish::figure::canvas::text::{Anchor, TextStyle};
use crate::study::plan::label::Label;
use crate::study::plan::look::Note;

/// How far text may stand from the place that it points at, in pixels.
const DISTANCES: [f64; 7] = [26.0, 36.0, 50.0, 70.0, 95.0, 130.0, 180.0];
/// In twenty-fourths of a turn, clockwise from the right: level first.
const HEADINGS: [u8; 24] =
    [0, 12, 1, 13, 23, 11, 2, 14, 22, 10, 3, 15, 21, 9, 4, 16, 20, 8, 6, 18, 5, 17, 19, 7];
/// Between the point of an arrow and its place, which may have a marker.
const STANDOFF: f64 = 4.5;

/// The two ends of a rule; or for a note that points, its place twice.
fn ends(note: &Note, plane: &Plane) -> Option<[Point; 2]> {
    let across = note.x.as_ref().and_then(|x| plane.across(x.value.as_ref()?));
    let up = note.y.as_ref().and_then(|y| plane.up.place(y.value.as_ref()?));
    across.or(up)?;
    Some([0.0, 1.0].map(|end| plane.on_sheet((across.unwrap_or(end), up.unwrap_or(end)))))
}

pub fn draw_rules(notes: &[Note], plane: &Plane, canvas: &mut Canvas, space: &mut Space) {
    let pen = Pen { colour: INK, marker: None, dashes: Some(DASHES[2]), width: 0.9 };
    for (note, [from, to]) in notes.iter().filter_map(|note| Some((note, ends(note, plane)?))) {
        let place = [("x", &note.x), ("y", &note.y)].into_iter();
        let place = Vec::from_iter(
            place.filter_map(|(axis, it)| Some(format!("{axis} = {}", it.as_ref()?.written))),
        );
        let lead =
            if note.text.0.is_empty() { "rule at".to_owned() } else { format!("{}:", note.text) };
        let (text, room) = (
            format!("{lead} {}", place.join(", ")),
            Rect { left: from.0, top: to.1, right: to.0, bottom: from.1 },
        );
        space.take_for_data(room.grown(1.0));
        if from == to {
            canvas.hover_point(room.grown(7.0), &text);
        } else {
            pen.line(canvas, vec![from, to]);
            canvas.hover(room.grown(3.0).corners(), &text);
        }
    }
}

/// Writes a note's text where it covers nothing, on more rows if it must. `None` if there is no room.
pub fn write(note: &Note, plane: &Plane, sheet: &mut Sheet, space: &mut Space) -> Option<()> {
    let Some([from, to]) = ends(note, plane).filter(|_| !note.text.0.is_empty()) else {
        return Some(());
    };
    let (size, font) = (sheet.small(), sheet.font());
    let full = label::width(&note.text, font, size);
    let shapes = [1.01, 0.7, 0.45].map(|share| label::rows(&note.text, font, size, full * share));
    let attempts = [Use::Free, Use::Data]
        .into_iter()
        .flat_map(|crossing| shapes.iter().map(move |rows| (crossing, rows)));
    let cuts = |label: &Label| label.to_string().matches('…').count();
    let is_whole = |rows: &[Label]| rows.iter().map(cuts).sum::<usize>() == cuts(&note.text);
    let place = |(crossing, rows): (Use, &Vec<_>)| {
        let width = rows.iter().map(|row| label::width(row, font, size)).fold(0.0, f64::max);
        let height = rows.iter().map(label::height).sum::<f64>() * size;
        let has_arrow = |room: &Rect| {
            let tail = tail(*room, from);
            space.is_clear(tail, towards(from, tail, 2.0 * STANDOFF), crossing)
        };
        let rooms = if from == to {
            around(from, width, height)
        } else {
            beside([from, to], width, height)
        };
        let room = rooms
            .into_iter()
            .find(|room| space.is_free(room.grown(1.0)) && (from != to || has_arrow(room)))?;
        Some((room, rows.clone()))
    };
    let (room, rows) = attempts.filter(|(_, rows)| is_whole(rows)).find_map(place)?;

    // The text keeps close to what it belongs to, however wide it turns out to be.
    let target = if from.1 == to.1 && from != to {
        if room.centre().0 < plane.area.centre().0 { from } else { to }
    } else {
        from
    };
    let (x, anchor) = match target.0 {
        x if x <= room.left => (room.left, Anchor::Start),
        x if x >= room.right => (room.right, Anchor::End),
        _ => (room.centre().0, Anchor::Middle),
    };
    // This hides the grid.
    sheet.canvas.polygon(room.corners(), PAPER);
    let mut top = room.top;
    for row in &rows {
        let height = label::height(row) * size;
        sheet.canvas.label(
            row,
            (x, top + height / 2.0),
            TextStyle::new(size, INK).anchored(anchor),
        );
        top += height;
    }
    if from == to {
        let tail = tail(room.grown(2.5), from);
        space.take_along(&[tail, from]);
        arrow(&mut sheet.canvas, tail, towards(from, tail, STANDOFF));
    }
    space.take_for_text(room);
    Some(())
}

/// Rooms of this size round a point, the nearest first.
fn around((x, y): Point, width: f64, height: f64) -> Vec<Rect> {
    let room = |distance: f64, heading: u8| {
        let (down, across) = libm::sincos(f64::from(heading) / 24.0 * TAU);
        let out = |part: f64| (part * 2.0).clamp(-1.0, 1.0) / 2.0;
        Rect::around(
            (x + across * distance + out(across) * width, y + down * distance + out(down) * height),
            width,
            height,
        )
    };
    DISTANCES
        .into_iter()
        .flat_map(|distance| HEADINGS.map(|heading| room(distance, heading)))
        .collect()
}

/// Rooms of this size on each side of a rule, from its far end back.
fn beside([from, to]: [Point; 2], width: f64, height: f64) -> Vec<Rect> {
    let room = |step: u8, side: f64| {
        let along = |from: f64, to: f64, size: f64| {
            to + (from - to).signum() * (size / 2.0 + 2.0) + (from - to) * f64::from(step) / 40.0
        };
        let centre = match from.1 == to.1 {
            true => (along(from.0, to.0, width), to.1 - side * (height / 2.0 + 4.5)),
            false => (to.0 + side * (width / 2.0 + 5.0), along(from.1, to.1, height)),
        };
        Rect::around(centre, width, height)
    };
    (0..40).flat_map(|step| [room(step, 1.0), room(step, -1.0)]).collect()
}

/// Where an arrow to this place leaves its text: if it heads sideways, at the middle of that side.
fn tail(room: Rect, place: Point) -> Point {
    let (x, y) = room.nearest(place);
    if (place.0 - x).abs() > (place.1 - y).abs() { (x, room.centre().1) } else { (x, y) }
}

fn towards(from: Point, to: Point, distance: f64) -> Point {
    let part = distance / libm::hypot(to.0 - from.0, to.1 - from.1);
    (from.0 + (to.0 - from.0) * part, from.1 + (to.1 - from.1) * part)
}

fn arrow(canvas: &mut Canvas, tail: Point, tip: Point) {
    let neck = towards(tip, tail, 6.0);
    let (across, down) = ((neck.1 - tip.1) * 0.35, (tip.0 - neck.0) * 0.35);
    canvas.path(vec![tail, neck], INK, 0.9);
    canvas.polygon(
        vec![tip, (neck.0 + across, neck.1 + down), (neck.0 - across, neck.1 - down)],
        INK,
    );
}
