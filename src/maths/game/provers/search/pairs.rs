//! Pairings that stop the attacker from a position on, in which one pair may serve several lines.
//!
//! It pairs two cells of the line with the fewest left, and tries only the best two such pairs, so
//! it may miss a pairing. The tree then goes a move deeper.

use std::cmp::Reverse;

use super::position::Position;
use crate::maths::any_board::Cell;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::Pair;

/// A set of the attacker's live lines, as bits. With more of them, no pairing is tried.
type LineSet = u64;

/// A line with more cells left is taken to have this many.
const MAX_CELLS_COUNTED: usize = 7;

/// How many of the defender's heaviest moves are tried.
const PLAYS_TRIED: usize = 3;
/// The pairs that may be tried after each. A pairing is seldom found late.
const MAX_STEPS: u64 = 60;

/// The defender takes `play`, and then every live line holds one of the pairs.
pub struct Guard {
    pub play: Cell,
    pub pairs: Vec<Pair>,
}

impl Guard {
    /// The guard holds whatever other cell the attacker takes first.
    pub fn needs(&self, cell: Cell) -> bool {
        self.play == cell || self.pairs.as_flattened().contains(&cell)
    }
}

/// The lines still to be served: entry n has those with at least n unused cells.
#[derive(Clone, Copy)]
struct UnservedLines([LineSet; MAX_CELLS_COUNTED + 1]);

impl UnservedLines {
    fn serve(self, lines: LineSet) -> Self {
        Self(self.0.map(|set| set & !lines))
    }

    /// After a cell on these lines is used up.
    fn shorten(mut self, lines: LineSet) -> Self {
        for n in 1..MAX_CELLS_COUNTED {
            self.0[n] &= !lines | self.0[n + 1];
        }
        self.0[MAX_CELLS_COUNTED] &= !lines;
        self
    }

    /// A line weighs more the fewer unused cells it has.
    fn weight(&self, lines: LineSet) -> i32 {
        let under = |n: usize| (lines & self.0[0] & !self.0[n]).count_ones() as i32;
        (lines & self.0[0]).count_ones() as i32 + under(5) + 2 * under(4) + 4 * under(3)
    }
}

pub struct Pairer<'a> {
    /// The cells of each live line, taken or not.
    lines: Vec<&'a [Cell]>,
    /// For each cell, the live lines through it, or none if it is taken or used.
    through: Vec<LineSet>,
    open: UnservedLines,
    pairs: Vec<Pair>,
    pub steps: u64,
    give_up_at: u64,
}

impl<'a> Pairer<'a> {
    pub fn new(position: &Position<'a>, attacker: Player) -> Option<Self> {
        let all = &position.lines.all;
        let live = (0..all.len()).filter_map(|line| Some((line, position.lacks(attacker, line)?)));
        let live: Vec<(usize, usize)> = live.take(LineSet::BITS as usize + 1).collect();
        if live.len() > LineSet::BITS as usize {
            return None;
        }
        let (mut through, mut open) =
            (vec![0; position.lines.cells()], UnservedLines([0; MAX_CELLS_COUNTED + 1]));
        for (bit, &(line, lacks)) in live.iter().enumerate() {
            open.0[..=lacks.min(MAX_CELLS_COUNTED)].iter_mut().for_each(|set| *set |= 1 << bit);
            let free = all[line].iter().filter(|&&cell| position.is_free(cell));
            free.for_each(|&cell| through[cell] |= 1 << bit);
        }
        // A line that has all the free cells of another is served along with it.
        for (bit, &(line, _)) in live.iter().enumerate() {
            if open.0[0] >> bit & 1 == 1 {
                let free = all[line].iter().filter(|&&cell| position.is_free(cell));
                open = open.serve(free.fold(!(1 << bit), |set, &cell| set & through[cell]));
            }
        }
        let lines = live.iter().map(|&(line, _)| &all[line][..]).collect();
        Some(Self { lines, through, open, pairs: Vec::new(), steps: 0, give_up_at: 0 })
    }

    /// A guard for the defender, after the attacker has taken this cell or passed.
    pub fn guard(&mut self, attack: Option<Cell>) -> Option<Guard> {
        let Some(cell) = attack else { return self.guard_from(self.open) };
        let lines = std::mem::take(&mut self.through[cell]);
        let guard = self.guard_from(self.open.shorten(lines));
        self.through[cell] = lines;
        guard
    }

    fn guard_from(&mut self, open: UnservedLines) -> Option<Guard> {
        let urgent = open.0[0] & !open.0[2];
        let is_useful = |&cell: &Cell| self.through[cell] != 0 && urgent & !self.through[cell] == 0;
        let mut plays: Vec<Cell> = (0..self.through.len()).filter(is_useful).collect();
        plays.sort_by_cached_key(|&cell| Reverse(open.weight(self.through[cell])));
        plays.into_iter().take(PLAYS_TRIED).find_map(|play| {
            self.give_up_at = self.steps + MAX_STEPS;
            // Its lines are all served, so no pair will take the cell.
            self.pair_up(open.serve(self.through[play]))
                .then(|| Guard { play, pairs: std::mem::take(&mut self.pairs) })
        })
    }

    fn pair_up(&mut self, open: UnservedLines) -> bool {
        self.steps += 1;
        if open.0[0] == 0 {
            return true;
        }
        if open.0[0] != open.0[2] || self.steps > self.give_up_at {
            return false;
        }
        let tightest =
            (3..=MAX_CELLS_COUNTED).map(|n| open.0[0] & !open.0[n]).find(|&set| set != 0);
        let line = tightest.unwrap_or(open.0[0]).trailing_zeros() as usize;
        for pair in self.best_pairs(self.lines[line], &open).into_iter().flatten() {
            let [one, other] = pair.map(|cell| std::mem::take(&mut self.through[cell]));
            let is_paired = self.pair_up(open.serve(one & other).shorten(one).shorten(other));
            (self.through[pair[0]], self.through[pair[1]]) = (one, other);
            if is_paired {
                self.pairs.push(pair);
                return true;
            }
        }
        false
    }

    /// The two pairs in a line that serve the most lines and shorten the fewest.
    fn best_pairs(&self, line: &[Cell], open: &UnservedLines) -> [Option<Pair>; 2] {
        let mut best = [(i32::MIN, None); 2];
        let spoilt = open.0[0] & !open.0[3];
        let unused = line.iter().copied().filter(|&cell| self.through[cell] != 0);
        let mut rest = unused.take(MAX_CELLS_COUNTED);
        while let Some(first) = rest.next() {
            for second in rest.clone() {
                let (one, other) = (self.through[first], self.through[second]);
                if (one ^ other) & spoilt != 0 {
                    continue;
                }
                let worth = open.weight(one & other) - open.weight(one ^ other);
                if worth > best[1].0 {
                    best[1] = (worth, Some([first, second]));
                    if worth > best[0].0 {
                        best.swap(0, 1);
                    }
                }
            }
        }
        best.map(|(_, pair)| pair)
    }
}
