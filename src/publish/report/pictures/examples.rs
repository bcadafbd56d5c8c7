//! One line of each Δ, chosen so that they keep out of each other's way.

use crate::publish::page::plot::Stroke;

/// The line of the rarest kind is tried in this many places.
const MOST_STARTS: usize = 16;

type Point = [i64; 2];

/// `candidates` come by Δ. A line that wraps is preferred, as it shows what the board is.
pub fn choose(candidates: &[Stroke], sides: &[u64], is_stacked: bool) -> Vec<Stroke> {
    let groups: Vec<&[Stroke]> = candidates.chunk_by(|a, b| a.group == b.group).collect();
    let Some((rarest, others)) = groups.split_last() else { return Vec::new() };
    let ends = |stroke: &Stroke| {
        [0, stroke.cells.len() - 1].map(|end| sketch(&stroke.cells[end], sides, is_stacked))
    };
    let clashes = |stroke: &Stroke, chosen: &[&Stroke]| -> usize {
        let clash = |other: &&Stroke| {
            let shared = stroke.cells.iter().filter(|cell| other.cells.contains(cell)).count();
            2 * shared
                + usize::from(!stroke.wraps() && !other.wraps() && meet(ends(stroke), ends(other)))
        };
        chosen.iter().map(clash).sum()
    };
    let from = |first| {
        let (mut chosen, mut cost): (Vec<&Stroke>, _) = (vec![first], 0);
        for group in others.iter().rev() {
            let best =
                group.iter().min_by_key(|stroke| (!stroke.wraps(), clashes(stroke, &chosen)));
            cost += best.map_or(0, |best| clashes(best, &chosen));
            chosen.extend(best);
        }
        (cost, chosen)
    };
    let any_wraps = rarest.iter().any(Stroke::wraps);
    let starts = rarest.iter().filter(|stroke| stroke.wraps() == any_wraps).take(MOST_STARTS);
    let chosen =
        starts.map(from).min_by_key(|(cost, _)| *cost).map_or_else(Vec::new, |(_, chosen)| chosen);
    chosen.into_iter().rev().cloned().collect()
}

/// About where a cell is drawn, in tenths of a cell. It need only tell which lines cross.
fn sketch(cell: &[u64], sides: &[u64], is_stacked: bool) -> Point {
    let x = |axis: usize| cell[axis] as i64;
    if is_stacked {
        return [10 * x(0) - 4 * x(1), 5 * x(1) + (5 * sides[1] as i64 + 6) * x(2)];
    }
    [0, 1].map(|first| {
        let (mut place, mut pitch) = (0, 10);
        for axis in (first..cell.len()).step_by(2) {
            (place, pitch) = (place + pitch * x(axis), pitch * sides[axis] as i64 + 6);
        }
        place
    })
}

/// Whether two segments touch.
fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let side = |p: Point, q: Point, r: Point| {
        ((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])).signum()
    };
    let overlap = |axis: usize| {
        a[axis].min(b[axis]) <= c[axis].max(d[axis]) && c[axis].min(d[axis]) <= a[axis].max(b[axis])
    };
    side(a, b, c) * side(a, b, d) <= 0
        && side(c, d, a) * side(c, d, b) <= 0
        && overlap(0)
        && overlap(1)
}
