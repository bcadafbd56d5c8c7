//! Many lines, shared out among small copies of the board.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Error, Result, counted};
use crate::maths::board::cell_text;
use crate::publish::report::plot::{Panel, Shade, Stroke};
use crate::study::plan::picture::{Panels, Region};

const MAX_PANELS: usize = 64;
/// Panels are chosen unasked only up to this many.
const MOST_UNASKED: usize = 16;
/// So few lines are never a tangle.
const FEW: usize = 4;

/// Panels sort by this: a Δ, then whatever tells apart those of one Δ.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Delta(usize),
    Direction(usize, std::cmp::Reverse<Vec<i64>>),
    Line(usize),
    Plane(Vec<usize>, Region),
    InNoPlane,
}

/// The panels that untangle these lines, if they are a tangle.
pub fn suitable(strokes: &[Stroke]) -> Panels {
    let wraps = strokes.iter().any(Stroke::wraps);
    if !wraps && (strokes.len() <= FEW || strokes.iter().all(|stroke| stroke.step.len() <= 2)) {
        return Panels::None;
    }
    let choices =
        [Panels::Line, Panels::Direction, Panels::Delta].into_iter().skip(usize::from(!wraps));
    choices
        .into_iter()
        .find(|&by| (2..=MOST_UNASKED).contains(&groups(strokes, by).len()))
        .unwrap_or(Panels::None)
}

fn groups(strokes: &[Stroke], by: Panels) -> BTreeMap<Place, Vec<Stroke>> {
    let mut groups: BTreeMap<Place, Vec<Stroke>> = BTreeMap::new();
    for (number, stroke) in strokes.iter().enumerate() {
        let places = match by {
            Panels::None => Vec::new(),
            Panels::Delta => vec![Place::Delta(stroke.group)],
            Panels::Direction => {
                vec![Place::Direction(stroke.group, std::cmp::Reverse(direction(stroke)))]
            }
            Panels::Line => vec![Place::Line(number)],
            Panels::Plane => planes(stroke),
        };
        places.into_iter().for_each(|place| groups.entry(place).or_default().push(stroke.clone()));
    }
    groups
}

/// Its step, or the reverse: whichever starts by rising.
fn direction(stroke: &Stroke) -> Vec<i64> {
    let sign =
        stroke.step.iter().find(|&&component| component != 0).map_or(1, |first| first.signum());
    stroke.step.iter().map(|component| component * sign).collect()
}

/// Each plane along two axes that holds the line. A straight row lies in several.
fn planes(stroke: &Stroke) -> Vec<Place> {
    let axes = 0..stroke.step.len();
    let pairs = axes.clone().flat_map(|second| (0..second).map(move |first| [first, second]));
    let holds =
        |free: &[usize; 2]| axes.clone().all(|axis| stroke.step[axis] == 0 || free.contains(&axis));
    let plane = |free: [usize; 2]| {
        let fixed =
            axes.clone().map(|axis| (!free.contains(&axis)).then_some(stroke.cells[0][axis]));
        Place::Plane(free.into(), Region(fixed.collect()))
    };
    let planes: Vec<Place> = pairs.filter(holds).map(plane).collect();
    if planes.is_empty() { vec![Place::InNoPlane] } else { planes }
}

/// The panels, and a sentence on them for the caption.
pub fn split(whole: Panel, by: Panels, axes: &[String]) -> Result<(Vec<Panel>, &'static str)> {
    let groups = groups(&whole.strokes, by);
    if groups.len() > MAX_PANELS {
        return Err(Error::new(format!(
            "this picture would have {} panels, and the limit is {MAX_PANELS}",
            groups.len()
        ))
        .help("draw fewer lines, or choose `panels: delta`"));
    }
    // The legend has given the earlier colours a meaning.
    let taken = whole.cells.iter().filter_map(|cell| {
        if let Shade::Region(number) = cell.shade { Some(number + 1) } else { None }
    });
    let own = Shade::Region(taken.max().unwrap_or(0));
    let panel = |(place, strokes): (Place, Vec<Stroke>)| {
        let (mut cells, lines) = (whole.cells.clone(), counted(strokes.len(), "line"));
        let title = match place {
            Place::Delta(group) => Some(format!("Δ = {}: {lines}", group + 1)),
            Place::Direction(_, step) => {
                Some(cell_text(step.0.into_iter().map(crate::base::exact::grouped)))
            }
            Place::Line(_) => None,
            Place::InNoPlane => Some("in no plane".to_owned()),
            Place::Plane(_, plane) => {
                cells
                    .iter_mut()
                    .filter(|cell| plane.contains(&cell.coordinates))
                    .for_each(|cell| cell.shade = own);
                Some(plane.describe(axes))
            }
        };
        Panel { title, cells, strokes }
    };
    let sentence = match by {
        _ if groups.is_empty() => return Ok((vec![whole], "")),
        Panels::None | Panels::Delta | Panels::Line => "",
        Panels::Direction => {
            " Each panel has one direction, and is headed by the step from one cell to the next."
        }
        Panels::Plane => {
            " Each panel has the lines of one shaded plane, so a straight row appears more than once."
        }
    };
    Ok((groups.into_iter().map(panel).collect(), sentence))
}
