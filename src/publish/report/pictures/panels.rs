//! Many lines, shared out among small copies of the board.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Error, Result, counted};
use crate::maths::board::cell_text;
use crate::publish::page::plot::{Panel, Shade, Stroke};
use crate::study::plan::picture::{Panels, Picture as Request, Region};

const MAX_PANELS: usize = 64;
/// Without the key `panels`, a picture is never split into more panels than this.
const MOST_DEFAULT_PANELS: usize = 16;
/// Without the key `panels`, this many lines stay together, unless one wraps.
const MOST_LINES_IN_ONE_PANEL: usize = 4;

/// What the lines of one panel have in common. Panels are shown in the order of their keys.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum PanelKey {
    Delta(usize),
    Direction(usize, std::cmp::Reverse<Vec<i64>>),
    Line(usize),
    Plane(Vec<usize>, Region),
    InNoPlane,
}

/// The panels that untangle these lines, if they are a tangle.
pub fn suitable(strokes: &[Stroke]) -> Panels {
    let wraps = strokes.iter().any(Stroke::wraps);
    if !wraps
        && (strokes.len() <= MOST_LINES_IN_ONE_PANEL
            || strokes.iter().all(|stroke| stroke.step.len() <= 2))
    {
        return Panels::None;
    }
    let choices =
        [Panels::Line, Panels::Direction, Panels::Delta].into_iter().skip(usize::from(!wraps));
    choices
        .into_iter()
        .find(|&by| (2..=MOST_DEFAULT_PANELS).contains(&groups(strokes, by).len()))
        .unwrap_or(Panels::None)
}

fn groups(strokes: &[Stroke], by: Panels) -> BTreeMap<PanelKey, Vec<Stroke>> {
    let mut groups: BTreeMap<PanelKey, Vec<Stroke>> = BTreeMap::new();
    for (number, stroke) in strokes.iter().enumerate() {
        let places = match by {
            Panels::None => Vec::new(),
            Panels::Delta => vec![PanelKey::Delta(stroke.group)],
            Panels::Direction => {
                vec![PanelKey::Direction(stroke.group, std::cmp::Reverse(direction(stroke)))]
            }
            Panels::Line => vec![PanelKey::Line(number)],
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
fn planes(stroke: &Stroke) -> Vec<PanelKey> {
    let axes = 0..stroke.step.len();
    let pairs = axes.clone().flat_map(|second| (0..second).map(move |first| [first, second]));
    let holds =
        |free: &[usize; 2]| axes.clone().all(|axis| stroke.step[axis] == 0 || free.contains(&axis));
    let plane = |free: [usize; 2]| {
        let fixed =
            axes.clone().map(|axis| (!free.contains(&axis)).then_some(stroke.cells[0][axis]));
        PanelKey::Plane(free.into(), Region(fixed.collect()))
    };
    let planes: Vec<PanelKey> = pairs.filter(holds).map(plane).collect();
    if planes.is_empty() { vec![PanelKey::InNoPlane] } else { planes }
}

/// The panels, and a sentence on them for the caption.
pub fn split(whole: Panel, by: Panels, request: &Request) -> Result<(Vec<Panel>, &'static str)> {
    let groups = groups(&whole.strokes, by);
    if groups.len() > MAX_PANELS {
        return Err(Error::new(format!(
            "this picture would have {} panels, and the limit is {MAX_PANELS}",
            groups.len()
        ))
        .help("draw fewer lines, or choose `panels: delta`"));
    }
    // The author's shaded planes have used the first colours, so a panel's plane takes the next.
    let taken = whole.cells.iter().filter_map(|cell| {
        if let Shade::Region(number) = cell.shade { Some(number + 1) } else { None }
    });
    let own = Shade::Region(taken.max().unwrap_or(0));
    let panel = |(place, strokes): (PanelKey, Vec<Stroke>)| {
        let (mut cells, lines) = (whole.cells.clone(), counted(strokes.len(), "line"));
        let title = match place {
            PanelKey::Delta(group) => Some(format!("Δ = {}: {lines}", group + 1)),
            PanelKey::Direction(_, step) => {
                Some(cell_text(step.0.into_iter().map(crate::base::exact::grouped)))
            }
            PanelKey::Line(_) => None,
            PanelKey::InNoPlane => Some("in no plane".to_owned()),
            PanelKey::Plane(_, plane) => {
                cells
                    .iter_mut()
                    .filter(|cell| plane.contains(&cell.coordinates))
                    .for_each(|cell| cell.shade = own);
                Some(plane.describe(request))
            }
        };
        Panel { title, cells, strokes }
    };
    let has_rows = whole.strokes.iter().any(|stroke| planes(stroke).len() > 1);
    let sentence = match by {
        _ if groups.is_empty() => return Ok((vec![whole], "")),
        Panels::None | Panels::Delta | Panels::Line => "",
        Panels::Direction => {
            " Each panel has one direction, and is headed by the step from one cell to the next."
        }
        Panels::Plane if !has_rows => " Each panel has the lines of one shaded plane.",
        Panels::Plane => {
            " Each panel has the lines of one shaded plane, so a straight row appears more than once."
        }
    };
    Ok((groups.into_iter().map(panel).collect(), sentence))
}
