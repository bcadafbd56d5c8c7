//! Depth-first proof-number search over a graph of positions in canonical form.
//!
//! Each node estimates the work to show that its mover succeeds, and that its mover fails. The
//! search stays under a node until those estimates make another part of the graph look cheaper.

use std::collections::HashMap;

use super::expand::{Expansion, expand};
use super::forcing::Forcing;
use super::position::Position;
use super::symmetry::{CanonicalForm, ImageHashes, Symmetries};
use super::work::{Effort, INFINITE, Work, WorkGuess};
use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;

/// The bytes of a node besides its lists, with its slot in the table and the allocator's overhead.
const NODE_BYTES: usize = 244;

/// A cell of a canonical form. It fits in 16 bits because of `MAX_CELLS`.
pub type StoredCell = u16;

pub struct Node {
    work: Work,
    guess: WorkGuess,
    effort: Effort,
    /// The moves worth trying. The first `untried` of them are not yet tried, and stand best last.
    pub moves: Box<[StoredCell]>,
    untried: usize,
    /// Each node that a tried move leads to, and one such move.
    pub tried: Vec<(StoredCell, u32)>,
    /// The finish with which the mover wins at once, or else the finishes that refute dropped moves.
    pub finishes: Box<[Box<[StoredCell]>]>,
    /// The defender's answers to the attacker's moves that are not in the lists.
    pub pairings: Box<[Box<[[StoredCell; 2]]>]>,
}

impl Node {
    pub fn succeeds(&self) -> bool {
        self.work.to_succeed == 0
    }

    pub fn fails(&self) -> bool {
        self.work.to_fail == 0
    }
}

/// A node on the path from the root, and the estimates at which to leave it.
#[derive(Clone, Copy)]
struct Visit<'a> {
    node: usize,
    canonical: CanonicalForm<'a>,
    limit: Work,
    on_arrival: Effort,
}

/// The move that looks cheapest to prove, and the work of the next cheapest.
struct Choice {
    /// `None` stands for the next untried move.
    tried: Option<(StoredCell, u32)>,
    runner_up: u64,
}

pub struct Tree<'a> {
    pub position: Position<'a>,
    pub images: ImageHashes<'a>,
    /// The root comes first.
    pub nodes: Vec<Node>,
    table: HashMap<u64, u32>,
    forcing: Forcing,
    attacker: Player,
    bytes: usize,
    effort: Effort,
    /// For each number of marks, the latest move that succeeded. It often serves again.
    killers: Vec<Option<Cell>>,
}

impl<'a> Tree<'a> {
    pub fn new(
        lines: &'a Lines,
        symmetries: &'a Symmetries,
        attacker: Player,
        moves: &[Cell],
    ) -> Self {
        let mut tree = Self {
            position: Position::empty(lines),
            images: ImageHashes::of_empty_board(symmetries),
            nodes: Vec::new(),
            table: HashMap::new(),
            forcing: Forcing::new(),
            attacker,
            bytes: 0,
            effort: Effort::default(),
            killers: vec![None; lines.cells()],
        };
        moves.iter().for_each(|&cell| tree.play(cell));
        tree.position.visited = 1;
        tree.node_here();
        tree
    }

    pub fn positions(&self) -> u64 {
        self.position.visited
    }

    pub fn mover(&self) -> Player {
        Player::after(self.position.marks().len())
    }

    pub fn play(&mut self, cell: Cell) {
        self.images.toggle(cell, self.mover());
        self.position.play(cell, self.mover());
    }

    pub fn undo(&mut self) {
        if let Some(&(cell, player)) = self.position.marks().last() {
            self.images.toggle(cell, player);
            self.position.rewind(self.position.marks().len() - 1);
        }
    }

    /// Whether the mover at the root succeeds, unless the positions or the bytes run out first.
    /// `advance` hears of the positions as they are searched.
    pub fn grow(
        &mut self,
        positions: u64,
        bytes: usize,
        mut advance: impl FnMut(u64),
    ) -> Option<bool> {
        let limit = Work { to_succeed: INFINITE, to_fail: INFINITE };
        let mut visit =
            Visit { node: 0, canonical: self.images.canonical(), limit, on_arrival: self.effort };
        let mut path = Vec::new();
        let mut shown = 0;
        while self.positions() <= positions && self.bytes <= bytes {
            advance(self.positions() - std::mem::replace(&mut shown, self.positions()));
            let choice = self.reassess(visit.node);
            let (work, limit) = (self.nodes[visit.node].work, visit.limit);
            if let (0, Some((cell, _))) = (work.to_succeed, choice.tried) {
                self.killers[self.position.marks().len()] =
                    Some(visit.canonical.from[usize::from(cell)]);
            }
            if work.to_succeed >= limit.to_succeed || work.to_fail >= limit.to_fail {
                let Some(parent) = path.pop() else { return Some(work.to_succeed == 0) };
                self.nodes[visit.node].effort.add_since(visit.on_arrival, self.effort);
                self.reassess(visit.node);
                self.undo();
                visit = parent;
            } else if let Some((cell, child)) = choice.tried {
                let node = child as usize;
                // The margin keeps the search from flitting between close rivals.
                let rival = choice.runner_up.saturating_add(choice.runner_up / 4 + 1);
                let limit = Work {
                    to_succeed: (limit.to_fail - work.to_fail)
                        .saturating_add(self.nodes[node].work.to_succeed),
                    to_fail: limit.to_succeed.min(rival),
                };
                self.play(visit.canonical.from[usize::from(cell)]);
                path.push(visit);
                visit = Visit {
                    node,
                    canonical: self.images.canonical(),
                    limit,
                    on_arrival: self.effort,
                };
            } else {
                self.try_next_move(visit);
            }
        }
        None
    }

    /// Brings a node's estimates up to date with its children's.
    fn reassess(&mut self, index: usize) -> Choice {
        let node = &self.nodes[index];
        let mut choice = Choice { tried: None, runner_up: INFINITE };
        if node.succeeds() || node.fails() {
            return choice;
        }
        let mut work = node.guess.work(node.untried, node.tried.len());
        for &(cell, child) in &node.tried {
            let child_work = self.nodes[child as usize].work;
            // Shared nodes are counted many times over, and no such sum may be taken for infinite.
            work.to_fail = work.to_fail.saturating_add(child_work.to_succeed).min(INFINITE - 1);
            choice.runner_up = choice.runner_up.min(child_work.to_fail.max(work.to_succeed));
            if child_work.to_fail < work.to_succeed {
                (work.to_succeed, choice.tried) = (child_work.to_fail, Some((cell, child)));
            }
        }
        if work.to_succeed == 0 {
            work.to_fail = INFINITE;
        } else if work.to_fail > 0 && self.mover() != self.attacker {
            work.to_fail =
                work.to_fail.saturating_add(node.effort.dead_end_penalty()).min(INFINITE - 1);
        }
        self.nodes[index].work = work;
        if work.to_succeed == 0 {
            // The move that succeeds is in `tried`, and the list can be long.
            self.bytes -= size_of_val(&*std::mem::take(&mut self.nodes[index].moves));
        }
        choice
    }

    fn try_next_move(&mut self, visit: Visit) {
        let killer =
            self.killers[self.position.marks().len()].filter(|_| self.mover() == self.attacker);
        let node = &mut self.nodes[visit.node];
        let untried = &mut node.moves[..node.untried];
        let place = killer.and_then(|killer| {
            untried.iter().position(|&cell| usize::from(cell) == visit.canonical.to[killer])
        });
        place.into_iter().for_each(|place| untried[place..].rotate_left(1));
        let Some(&cell) = untried.last() else { return };
        node.untried -= 1;
        self.play(visit.canonical.from[usize::from(cell)]);
        let child = self.node_here();
        self.undo();
        let tried = &mut self.nodes[visit.node].tried;
        if tried.iter().all(|&(_, known)| known != child) {
            tried.push((cell, child));
            self.bytes += 2 * size_of::<(StoredCell, u32)>();
        }
    }

    /// The node of the present position, made now if the table lacks it.
    fn node_here(&mut self) -> u32 {
        let canonical = self.images.canonical();
        if let Some(&known) = self.table.get(&canonical.hash) {
            return known;
        }
        let guess = WorkGuess::at(&self.position, self.attacker);
        let (work, moves, finishes, pairings) =
            match expand(&mut self.position, &mut self.forcing, self.attacker) {
                Expansion::Succeeds(finish) => (
                    Work { to_succeed: 0, to_fail: INFINITE },
                    Vec::new(),
                    Vec::from_iter(finish),
                    Vec::new(),
                ),
                Expansion::Moves { moves, refutations, pairings } => {
                    (guess.work(moves.len(), 0), moves, refutations, pairings)
                }
            };
        self.effort.nodes += 1;
        self.effort.dead_ends += u32::from(moves.is_empty() && !pairings.is_empty());
        let store = |&cell: &Cell| canonical.to[cell] as StoredCell;
        self.bytes += NODE_BYTES + 2 * moves.len();
        self.bytes += finishes.iter().map(|finish| 48 + 2 * finish.len()).sum::<usize>();
        self.bytes += pairings.iter().map(|pairs| 48 + 4 * pairs.len()).sum::<usize>();
        let store_pair = |pair: &[Cell; 2]| pair.each_ref().map(store);
        let index = self.nodes.len() as u32;
        self.nodes.push(Node {
            work,
            guess,
            effort: Effort::default(),
            moves: moves.iter().rev().map(store).collect(),
            untried: moves.len(),
            tried: Vec::new(),
            finishes: finishes.iter().map(|finish| finish.iter().map(store).collect()).collect(),
            pairings: pairings.iter().map(|pairs| pairs.iter().map(store_pair).collect()).collect(),
        });
        self.table.insert(canonical.hash, index);
        index
    }

    /// The node of the present position, if it has one.
    pub fn find(&self) -> Option<(usize, CanonicalForm<'a>)> {
        let canonical = self.images.canonical();
        Some((*self.table.get(&canonical.hash)? as usize, canonical))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::board::Board;

    #[test]
    fn a_full_table_stops_the_search_whatever_the_budget() {
        let lines = Lines::of(&Board::cube(5, 3).unwrap()).unwrap();
        let symmetries = Symmetries::of(&lines);
        let mut tree = Tree::new(&lines, &symmetries, Player::First, &[]);
        assert_eq!(tree.grow(u64::MAX, 1_000_000, drop), None);
        assert!(tree.nodes.len() <= 1_000_000 / NODE_BYTES);
    }
}
