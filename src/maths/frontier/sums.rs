//! Carries the counts along the edges of a graph.
//!
//! A layer's counts are one flat array. With i cells decided none exceeds 2ⁱ, which fixes how many
//! words each takes.

use std::ops::Range;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::Marking;
use super::graph::{Graph, Layer, Window, widened};
use crate::base::progress::{self, Task};

/// Additions of one word: a minute or two.
const MAX_ADDITIONS: u64 = 150_000_000_000;
/// The graph, and the counts of two layers.
const MAX_BYTES: usize = 2_000_000_000;
/// A smaller layer is not worth sharing among threads.
const WORDS_WORTH_A_THREAD: usize = 20_000;

/// The counts that the graph's marking lists, or the limit that they would pass.
pub fn counts(graph: Graph, doing: String) -> Result<Vec<BigUint>, String> {
    let Graph { marking, layers, tallies } = graph;
    let cells = layers.len() - 1;
    let additions = additions(&layers)?;
    if let Some(time) = progress::long_time(additions / 1_500_000_000) {
        progress::announce(&format!("note: {doing} may take roughly {time}"));
    }
    let task = Task::begin(doing, additions);
    let mut layers = layers.into_iter();
    let Some(mut layer) = layers.next() else { return Ok(Vec::new()) };
    let (mut counts, mut spare, mut words) = (vec![1], Vec::new(), 1);
    for (decided, next) in (1..).zip(layers) {
        if words_for(decided) > words {
            spare = Vec::new();
            (counts, words) = (widened(counts, words, words + 1), words + 1);
        }
        let allowed = Window::allowed(marking, decided, cells);
        Sum { from: &layer, counts: &counts, to: &next.windows, decided, allowed }
            .write(&mut spare, words);
        task.advance(2 * counts.len() as u64);
        (counts, spare, layer) = (spare, counts, next);
    }
    let whole =
        |words: &[u64]| words.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word);
    let places = layer.windows.iter().zip(tallies).flat_map(|(window, tally)| {
        (window.start..window.end).map(move |xs| (tally, usize::from(xs)))
    });
    Ok(listed(marking, cells, places.zip(counts.chunks_exact(words).map(whole))))
}

fn words_for(decided: usize) -> usize {
    decided / 64 + 1
}

fn additions(layers: &[Layer]) -> Result<u64, String> {
    let words = |(decided, layer): (usize, &Layer)| {
        layer.windows.iter().map(|it| it.len()).sum::<usize>() * words_for(decided + 1)
    };
    let words = Vec::from_iter(layers.iter().enumerate().map(words));
    let graph_bytes =
        layers.iter().map(|it| size_of_val(&it.edges[..]) + size_of_val(&it.windows[..]));
    if graph_bytes.sum::<usize>() + 2 * 8 * words.iter().max().unwrap_or(&0) > MAX_BYTES {
        return Err(format!("the counts would take over {} GB", MAX_BYTES / 1_000_000_000));
    }
    Some(2 * words.iter().sum::<usize>() as u64).filter(|&it| it <= MAX_ADDITIONS).ok_or_else(
        || {
            format!(
                "the counts would take over {} billion additions",
                MAX_ADDITIONS / 1_000_000_000
            )
        },
    )
}

/// Sorts the counts of the full board, each with its tallies and its number of X, into the answer.
fn listed(
    marking: Marking,
    cells: usize,
    counts: impl Iterator<Item = (([u64; 2], usize), BigUint)>,
) -> Vec<BigUint> {
    let mut list = vec![BigUint::ZERO; if marking == Marking::ByWinner { 4 } else { 1 }];
    let copies = if marking.has_two_players() { 2 } else { 1 };
    for (([x, o], xs), count) in counts.filter(|(_, count)| count.bits() > 0) {
        for (x, o, xs) in [(x, o, xs), (o, x, cells - xs)].into_iter().take(copies) {
            let place = match marking {
                Marking::LineFree | Marking::Largest => xs,
                _ if xs != cells.div_ceil(2) => continue,
                Marking::ByWinner => (x + 2 * o) as usize,
                Marking::Drawn | Marking::ByLines => x as usize,
            };
            list.resize(list.len().max(place + 1), BigUint::ZERO);
            list[place] += &count;
        }
    }
    list.into_iter().map(|count| count / copies).collect()
}

/// The counts of one layer, from those of the layer before.
struct Sum<'a> {
    from: &'a Layer,
    counts: &'a [u64],
    to: &'a [Window],
    decided: usize,
    allowed: Window,
}

impl Sum<'_> {
    /// Each thread reads every edge, and follows those that lead to its own states.
    fn write(&self, sums: &mut Vec<u64>, words: usize) {
        let mut starts = vec![0u32; self.to.len() + 1];
        (0..self.to.len()).for_each(|it| starts[it + 1] = starts[it] + self.to[it].len() as u32);
        let total = starts[self.to.len()] as usize;
        sums.reserve_exact((total * words).saturating_sub(sums.len()));
        sums.resize(total * words, 0);
        let threads = (sums.len() / WORDS_WORTH_A_THREAD).clamp(1, rayon::current_num_threads());
        let first =
            |thread: usize| starts.partition_point(|&it| (it as usize) < total * thread / threads);
        let mut rest = &mut sums[..];
        let shares = Vec::from_iter(
            (0..threads).map(first).zip((1..=threads).map(first)).filter_map(|(from, to)| {
                Some((
                    from..to,
                    rest.split_off_mut(..(starts[to] - starts[from]) as usize * words)?,
                ))
            }),
        );
        // A constant number of words lets the loop over them vanish.
        shares.into_par_iter().for_each(|(states, sums)| match words {
            1 => self.add_into(states, sums, &starts, 1),
            2 => self.add_into(states, sums, &starts, 2),
            _ => self.add_into(states, sums, &starts, words),
        });
    }

    #[inline(always)]
    fn add_into(&self, states: Range<usize>, sums: &mut [u64], starts: &[u32], words: usize) {
        sums.fill(0);
        let mut source = 0;
        for (window, edges) in self.from.windows.iter().zip(&self.from.edges) {
            for (more, edge) in (0..).zip(edges).filter(|(_, edge)| states.contains(&edge.state()))
            {
                let carried = window.after(more, self.allowed);
                let from = source + usize::from(carried.start - more - window.start);
                let terms =
                    self.counts[from * words..][..carried.len() * words].chunks_exact(words);
                let landing = if edge.swaps() { carried.swapped(self.decided) } else { carried };
                let to = (starts[edge.state()] - starts[states.start]) as usize
                    + usize::from(landing.start - self.to[edge.state()].start);
                let sums = sums[to * words..][..carried.len() * words].chunks_exact_mut(words);
                match edge.swaps() {
                    true => sums.zip(terms.rev()).for_each(|(sum, term)| add(sum, term)),
                    false => sums.zip(terms).for_each(|(sum, term)| add(sum, term)),
                }
            }
            source += window.len();
        }
    }
}

#[inline(always)]
fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    sum.iter_mut().zip(term).for_each(|(sum, term)| (*sum, carry) = sum.carrying_add(*term, carry));
}
