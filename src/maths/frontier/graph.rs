//! The states of every turn, and where each mark leads from them. No counts are kept here.
//!
//! With two players, a state is merged with its swap of X and O. Counts that follow such an edge are
//! swapped too, so the graph is right only once it is added to its own swap, and halved.

use std::hash::BuildHasher;

use hashbrown::hash_table::{Entry, HashTable};
use rustc_hash::FxBuildHasher;

use super::Marking;
use super::order::Order;
use super::turn::{Turn, Turns};
use crate::base::diagnostic::Result;
use crate::base::progress::Task;
use crate::maths::any_board::AnyBoard;

/// A few seconds of finding states. Their edges then take at most 800 MB.
const MAX_STEPS: u64 = 4_000_000_000;
/// The states of one turn, in words: 50 MB, which the next turn may double.
const MAX_WORDS: usize = 6_250_000;

pub struct Graph {
    pub marking: Marking,
    /// One for each turn, and one for the full board.
    pub layers: Vec<Layer>,
    /// Each player's tally, in each state of the full board.
    pub tallies: Vec<[u64; 2]>,
}

/// The states once some cells are decided.
pub struct Layer {
    pub windows: Vec<Window>,
    /// From each state, for O and for X.
    pub edges: Vec<[Edge; 2]>,
}

/// The numbers of X with which a state is reached lie in `start..end`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    pub start: u16,
    pub end: u16,
}

/// Twice the number of a state of the next layer, plus 1 if X and O are swapped on the way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edge(u32);

impl Edge {
    const NONE: Self = Self(u32::MAX);

    /// With no edge, a number past every state.
    pub fn state(self) -> usize {
        self.0 as usize / 2
    }

    pub fn swaps(self) -> bool {
        self.0 % 2 == 1
    }
}

impl Window {
    pub fn len(self) -> usize {
        self.end.saturating_sub(self.start).into()
    }

    /// With this many more X, and kept within `allowed`.
    pub fn after(self, more: u16, allowed: Self) -> Self {
        Self { start: allowed.start.max(self.start + more), end: allowed.end.min(self.end + more) }
    }

    /// The numbers of O, among so many cells.
    pub fn swapped(self, cells: usize) -> Self {
        Self { start: cells as u16 + 1 - self.end, end: cells as u16 + 1 - self.start }
    }

    /// The numbers of X among the `decided` cells that leave neither player too many.
    pub fn allowed(marking: Marking, decided: usize, cells: usize) -> Self {
        let most = decided.min(if marking.has_two_players() { cells.div_ceil(2) } else { cells });
        Self { start: (decided - most) as u16, end: most as u16 + 1 }
    }
}

impl Graph {
    pub fn of(order: &Order, marking: Marking, board: &AnyBoard) -> Result<Self> {
        let cells = order.cells.len();
        let task = Task::begin(format!("merging the {} of {board}", marking.name()), cells as u64);
        let (mut turns, mut layers, mut steps) = (Turns::of(order, marking), Vec::new(), 0);
        let mut states =
            States { words: 1, halves: vec![0; 2], windows: vec![Window { start: 0, end: 1 }] };
        let mut numbers = HashTable::new();
        for decided in 1..=cells {
            let turn = turns.make(decided - 1);
            let (count, words) = (states.windows.len(), turn.words());
            steps += count as u64 * turn.steps();
            // States are seldom much fewer until near the end, so a hopeless board shows early.
            let expected = steps + count as u64 * turn.steps() * (cells - decided) as u64 / 4;
            if expected > MAX_STEPS || 2 * count * words > MAX_WORDS {
                let why = format!("there are too many states after {decided} of its {cells} cells");
                return Err(marking.refusal(board, &why));
            }
            (states.halves, states.words) = (widened(states.halves, states.words, words), words);
            let step =
                Step { turn, marking, decided, allowed: Window::allowed(marking, decided, cells) };
            // A constant number of words lets the loops over them vanish.
            let (edges, next) = match words {
                1 => step.take(&states, &mut numbers, 1),
                _ => step.take(&states, &mut numbers, words),
            };
            layers.push(Layer { windows: std::mem::replace(&mut states, next).windows, edges });
            task.advance(1);
        }
        let States { words, halves, windows } = states;
        let tallies =
            halves.chunks_exact(2 * words).map(|state| [state[0], state[words]]).collect();
        layers.push(Layer { windows, edges: Vec::new() });
        Ok(Self { marking, layers, tallies })
    }

    /// The most X with which the full board is reached, where no window was cut short.
    pub fn most_xs(&self) -> Option<u16> {
        self.layers.last()?.windows.iter().map(|window| window.end - 1).max()
    }
}

struct States {
    words: usize,
    halves: Vec<u64>,
    windows: Vec<Window>,
}

/// From one layer to the next.
struct Step {
    turn: Turn,
    marking: Marking,
    decided: usize,
    allowed: Window,
}

impl Step {
    #[inline(always)]
    fn take(
        &self,
        states: &States,
        numbers: &mut HashTable<u32>,
        words: usize,
    ) -> (Vec<[Edge; 2]>, States) {
        let (count, size) = (states.windows.len(), 2 * words);
        let mut halves: Vec<u64> = Vec::with_capacity(2 * count * size);
        let mut windows: Vec<Window> = Vec::with_capacity(2 * count);
        let (mut edges, mut buffer) = (vec![[Edge::NONE; 2]; count], vec![0; size]);
        let state = &mut buffer[..size];
        numbers.clear();
        for ((before, window), edges) in
            states.halves.chunks_exact(size).zip(&states.windows).zip(&mut edges)
        {
            for (more, edge) in (0..).zip(edges) {
                let mut window = window.after(more, self.allowed);
                state.copy_from_slice(before);
                if window.len() == 0 || !self.turn.play(state, more == 1, words) {
                    continue;
                }
                let (x, o) = state.split_at_mut(words);
                let swaps = self.marking.has_two_players() && x.iter().lt(o.iter());
                if swaps {
                    x.swap_with_slice(o);
                    window = window.swapped(self.decided);
                }
                let known = |number: &u32| &halves[*number as usize * size..][..size];
                let is_same = |number: &u32| known(number).iter().eq(state.iter());
                let hash = |state: &[u64]| FxBuildHasher.hash_one(state);
                let number = match numbers.entry(hash(state), is_same, |number| hash(known(number)))
                {
                    Entry::Occupied(entry) => *entry.get(),
                    Entry::Vacant(entry) => {
                        halves.extend_from_slice(state);
                        windows.push(window);
                        *entry.insert(windows.len() as u32 - 1).get()
                    }
                };
                let Window { start, end } = &mut windows[number as usize];
                (*start, *end) = (window.start.min(*start), window.end.max(*end));
                *edge = Edge(2 * number + u32::from(swaps));
            }
        }
        windows.shrink_to_fit();
        (edges, States { words, halves, windows })
    }
}

/// Numbers of `old` words each, as numbers of `new` words.
pub fn widened(numbers: Vec<u64>, old: usize, new: usize) -> Vec<u64> {
    if old == new {
        return numbers;
    }
    let mut wide = vec![0; numbers.len() / old * new];
    let pairs = wide.chunks_exact_mut(new).zip(numbers.chunks_exact(old));
    pairs.for_each(|(wide, number)| wide[..old].copy_from_slice(number));
    wide
}
