//! The strategy in a settled tree: one entry for each position at which its owner had to choose.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::position::Threats;
use super::symmetry::CanonicalForm;
use super::tree::{StoredCell, Tree};
use crate::maths::any_board::Cell;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::{Entry, Finish, Goal, MAX_FORCED_BLOCKS, Pair, Strategy};

pub fn strategy(tree: Tree, owner: Player, goal: Goal) -> Strategy {
    let blocks = if goal == Goal::Win { MAX_FORCED_BLOCKS } else { 0 };
    let start = tree.position.marks().len();
    let mut extraction = Extraction {
        tree,
        start,
        written: HashMap::new(),
        pending: Vec::new(),
        symmetries: BTreeSet::new(),
    };
    let finishes = match extraction.tree.mover() == owner {
        true => extraction.at_own_turn(blocks),
        false => extraction.at_other_turn(blocks),
    };
    let pairings =
        if extraction.tree.mover() == owner { Vec::new() } else { extraction.pairings() };
    let mut entries = Vec::new();
    while let Some((moves, play)) = extraction.pending.pop() {
        moves.iter().for_each(|&cell| extraction.tree.play(cell));
        let [own, other] = [owner, owner.other()].map(|player| extraction.cells_of(player));
        extraction.tree.play(play);
        let (finishes, pairings) = (extraction.at_other_turn(blocks), extraction.pairings());
        entries.push(Entry { own, other, play, finishes, pairings });
        (0..=moves.len()).for_each(|_| extraction.tree.undo());
    }
    Strategy {
        symmetries: extraction.symmetries.into_iter().collect(),
        finishes,
        pairings,
        entries,
    }
}

struct Extraction<'a> {
    tree: Tree<'a>,
    /// The number of marks at the root.
    start: usize,
    /// For each node with an entry, the symmetry between the entry's position and its canonical form.
    written: HashMap<usize, CanonicalForm<'a>>,
    /// Entries to be written: the moves from the root, and the move to make.
    pending: Vec<(Vec<Cell>, Cell)>,
    symmetries: BTreeSet<Vec<Cell>>,
}

impl Extraction<'_> {
    /// Gives the finishes that win here, or else makes sure that this position gets an entry. Up to
    /// `blocks` more forced blocks in a row may go without one.
    fn at_own_turn(&mut self, blocks: usize) -> Vec<Finish> {
        let Some((index, canonical)) = self.tree.find() else { return Vec::new() };
        let nodes = &self.tree.nodes;
        let good = nodes[index].tried.iter().find(|&&(_, child)| nodes[child as usize].fails());
        let Some(&(play, _)) = good else { return restored(&nodes[index].finishes, canonical) };
        if let Some(entry) = self.written.get(&index) {
            if entry.to != canonical.to {
                self.symmetries.insert(canonical.to.iter().map(|&cell| entry.from[cell]).collect());
            }
        } else if blocks > 0
            && self.tree.position.threats(self.tree.mover().other()) != Threats::None
        {
            self.tree.play(canonical.from[usize::from(play)]);
            let finishes = self.at_other_turn(blocks - 1);
            self.tree.undo();
            return finishes;
        } else {
            let moves = self.tree.position.marks()[self.start..].iter().map(|mark| mark.0);
            self.pending.push((moves.collect(), canonical.from[usize::from(play)]));
            self.written.insert(index, canonical);
        }
        Vec::new()
    }

    /// Gives the finishes that answer the opponent's moves, and queues entries for the other moves.
    fn at_other_turn(&mut self, blocks: usize) -> Vec<Finish> {
        let Some((index, canonical)) = self.tree.find() else { return Vec::new() };
        let node = &self.tree.nodes[index];
        let mut finishes = restored(&node.finishes, canonical);
        let mut known: HashSet<Finish> = finishes.iter().cloned().collect();
        let mut replies: Vec<Cell> =
            node.moves.iter().map(|&cell| canonical.from[usize::from(cell)]).collect();
        replies.sort_unstable();
        for reply in replies {
            self.tree.play(reply);
            let needed = self.at_own_turn(blocks);
            finishes.extend(needed.into_iter().filter(|new| known.insert(new.clone())));
            self.tree.undo();
        }
        finishes
    }

    /// The pairings that the opponent's moves call for.
    fn pairings(&self) -> Vec<Vec<Pair>> {
        let Some((index, canonical)) = self.tree.find() else { return Vec::new() };
        let restore = |pair: &[StoredCell; 2]| pair.map(|cell| canonical.from[usize::from(cell)]);
        let pairings = self.tree.nodes[index].pairings.iter();
        pairings.map(|pairs| pairs.iter().map(restore).collect()).collect()
    }

    fn cells_of(&self, player: Player) -> Vec<Cell> {
        let marks = self.tree.position.marks().iter().filter(|mark| mark.1 == player);
        BTreeSet::from_iter(marks.map(|mark| mark.0)).into_iter().collect()
    }
}

fn restored(finishes: &[Box<[StoredCell]>], canonical: CanonicalForm) -> Vec<Finish> {
    let restore = |&cell: &StoredCell| canonical.from[usize::from(cell)];
    finishes.iter().map(|finish| finish.iter().map(restore).collect()).collect()
}
