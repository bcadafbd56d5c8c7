//! One marking, found by walking back through the states.

use std::collections::HashSet;

use super::graph::{Graph, Window};

/// A state of some layer, and a number of X with which it may be reached.
type Place = (usize, u16);

/// Whether X has the cell of each turn, in a marking with the least tally, and of those the most X.
pub fn find(graph: &Graph) -> Option<Vec<bool>> {
    let last = graph.layers.last()?;
    let ends = last
        .windows
        .iter()
        .enumerate()
        .flat_map(|(state, it)| (it.start..it.end).map(move |xs| (state, xs)));
    let mut ends = Vec::from_iter(ends);
    ends.sort_by_key(|&(state, xs)| (graph.tallies[state], std::cmp::Reverse(xs)));
    let mut failed = HashSet::new();
    let mut marks = ends
        .into_iter()
        .find_map(|end| marks_before(graph, graph.layers.len() - 1, end, &mut failed))?;
    // The walk may have met the swap of the board that is wanted.
    if graph.marking.has_two_players()
        && 2 * marks.iter().filter(|&&is_x| is_x).count() < marks.len()
    {
        marks.iter_mut().for_each(|is_x| *is_x = !*is_x);
    }
    Some(marks)
}

/// A window may have gaps, so a step back can lead nowhere. `failed` has the places where one did.
fn marks_before(
    graph: &Graph,
    decided: usize,
    (state, xs): Place,
    failed: &mut HashSet<(usize, Place)>,
) -> Option<Vec<bool>> {
    let Some(layer) = decided.checked_sub(1).map(|before| &graph.layers[before]) else {
        return Some(Vec::new());
    };
    failed.insert((decided, (state, xs))).then_some(())?;
    let edges = layer
        .edges
        .iter()
        .enumerate()
        .flat_map(|(from, edges)| (0..).zip(edges).map(move |it| (from, it)));
    edges.filter(|(_, (_, edge))| edge.state() == state).find_map(|(from, (more, edge))| {
        let (xs, Window { start, end }) =
            (if edge.swaps() { decided as u16 - xs } else { xs }, layer.windows[from]);
        let before = xs.checked_sub(more).filter(|before| (start..end).contains(before))?;
        let mut marks = marks_before(graph, decided - 1, (from, before), failed)?;
        marks.push(more == 1);
        marks.iter_mut().for_each(|is_x| *is_x ^= edge.swaps());
        Some(marks)
    })
}
