//! Checks a strategy by playing every reply to every entry.
//!
//! An entry claims that the owner, on move, reaches the goal. It may lean only on entries with
//! more marks, so if each holds by itself then all are true, by induction from the full board.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::offers::{Guard, guard, spoilers, start_of_win};
use super::table::{MarkedBoard, Side};
use super::{Flaw, require};
use crate::base::progress::Task;
use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::{Entry, Finish, Goal, MAX_FORCED_BLOCKS, Pair, Strategy};

pub struct Replay<'a> {
    lines: &'a Lines,
    strategy: &'a Strategy,
    owner: Player,
    goal: Goal,
    identity: Vec<Cell>,
    /// By the owner's cells and the other's, each in rising order.
    entries: HashMap<[Vec<Cell>; 2], &'a Entry>,
    /// The `fingerprint` of each entry, which rules out most positions quickly.
    fingerprints: HashSet<u64>,
}

/// The finishes and pairings that may answer a position, besides the entries.
#[derive(Clone, Copy)]
struct Offers<'a> {
    finishes: &'a [Finish],
    pairings: &'a [Vec<Pair>],
    /// How many more forced blocks may go without an entry.
    blocks: usize,
}

/// What the owner does at a turn.
enum Answer {
    Play(Cell),
    /// Takes the heaviest cell: the weights call for it, or any move will do.
    Block,
}

fn sorted(cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.collect();
    cells.sort_unstable();
    cells
}

/// A number that does not depend on the order of the cells, and is quicker to make than a key.
fn fingerprint(own: impl Iterator<Item = Cell>, other: impl Iterator<Item = Cell>) -> u64 {
    let mix = |cell: Cell| {
        (cell as u64 ^ 0x9e37_79b9_7f4a_7c15).wrapping_pow(3).rotate_left(32).wrapping_pow(3)
    };
    own.map(mix).chain(other.map(|cell| mix(!cell))).fold(0, u64::wrapping_add)
}

fn preimage(map: &[Cell], image: Cell) -> Option<Cell> {
    map.iter().position(|&cell| cell == image)
}

impl<'a> Replay<'a> {
    pub fn new(lines: &'a Lines, strategy: &'a Strategy, owner: Player, goal: Goal) -> Self {
        let key = |entry: &Entry| [&entry.own, &entry.other].map(|c| sorted(c.iter().copied()));
        let entries = strategy.entries.iter().map(|entry| (key(entry), entry)).collect();
        let of_entry = |e: &Entry| fingerprint(e.own.iter().copied(), e.other.iter().copied());
        let fingerprints = strategy.entries.iter().map(of_entry).collect();
        let identity = (0..lines.cells()).collect();
        Self { lines, strategy, owner, goal, identity, entries, fingerprints }
    }

    pub fn check_entries(&self) -> Result<(), Flaw> {
        self.check_symmetries()?;
        let doing = format!("verifying the strategy for {}", self.lines.setup);
        let progress = Task::begin(doing, self.strategy.entries.len() as u64);
        let check = |table: &mut MarkedBoard, (index, entry): (usize, &Entry)| {
            table.lift_to(0);
            let verdict = self.check_entry(table, entry);
            progress.advance(1);
            let flaw = verdict.err()?;
            Some(Flaw(format!("in entry {}, {flaw}", index + 1)))
        };
        let entries = self.strategy.entries.par_iter().enumerate();
        let flaws = entries.map_init(|| MarkedBoard::empty(self.lines, self.owner), check);
        flaws.find_map_first(|flaw| flaw).map_or(Ok(()), Err)
    }

    fn check_symmetries(&self) -> Result<(), Flaw> {
        let lines: HashSet<&Vec<Cell>> = self.lines.all.iter().collect();
        for (number, map) in (1u64..).zip(&self.strategy.symmetries) {
            require(sorted(map.iter().copied()) == self.identity, || {
                format!("symmetry {number} is not a permutation of the cells")
            })?;
            let is_kept = |line: &Vec<Cell>| lines.contains(&sorted(line.iter().map(|&c| map[c])));
            require(self.lines.all.iter().all(is_kept), || {
                format!("symmetry {number} does not map lines to lines")
            })?;
        }
        Ok(())
    }

    fn check_entry(&self, table: &mut MarkedBoard, entry: &Entry) -> Result<(), Flaw> {
        let own = entry.own.iter().chain([&entry.play]).map(|&cell| (cell, Side::Own));
        let mut has_won = false;
        for (cell, side) in entry.other.iter().map(|&cell| (cell, Side::Other)).chain(own) {
            require(table.is_free(cell), || {
                format!("cell {cell} is taken twice or off the board")
            })?;
            require(!has_won, || "the game is already over".to_owned())?;
            has_won = table.place(cell, side);
        }
        let offers = Offers {
            finishes: &entry.finishes,
            pairings: &entry.pairings,
            blocks: MAX_FORCED_BLOCKS,
        };
        if has_won { Ok(()) } else { self.check_replies(table, offers) }
    }

    /// Checks that every move of the other player, who is to move, is answered.
    fn check_replies(&self, table: &mut MarkedBoard, offers: Offers) -> Result<(), Flaw> {
        let mut replies = match self.goal {
            Goal::Win => table.free_cells(),
            Goal::Hold => unguarded(table, offers.pairings),
        };
        require(self.goal == Goal::Hold || !replies.is_empty(), || {
            "the board fills up with no line complete".to_owned()
        })?;
        if let Some(mut spoilers) =
            offers.finishes.iter().find_map(|finish| spoilers(table, finish))
        {
            spoilers.sort_unstable();
            replies.retain(|reply| spoilers.binary_search(reply).is_ok());
        }
        let marks = table.marks();
        for reply in replies {
            let is_lost = table.place(reply, Side::Other);
            require(!is_lost && self.answer(table, offers).is_some(), || {
                format!("there is no answer to the move {}", self.lines.cell_text(reply))
            })?;
            table.lift_to(marks);
        }
        Ok(())
    }

    /// The owner's move, if one of the manual's six rules answers this position.
    fn answer(&self, table: &mut MarkedBoard, offers: Offers) -> Option<Answer> {
        let at_once = table.winning_cells(Side::Own).min();
        let by_finish = || offers.finishes.iter().find_map(|finish| start_of_win(table, finish));
        let play = at_once.or_else(by_finish).or_else(|| {
            let (entry, map) = self.look_up(table)?;
            preimage(map, entry.play)
        });
        if play.is_some() || self.goal == Goal::Win {
            return play.or_else(|| self.forced_block(table, offers)).map(Answer::Play);
        }
        if table.is_blockable() {
            return Some(Answer::Block);
        }
        offers.pairings.iter().find_map(|pairs| match guard(table, pairs)? {
            Guard::Whole => Some(Answer::Block),
            Guard::After(cell) => Some(Answer::Play(cell)),
        })
    }

    /// The cell that blocks the other player's threat, if the same offers meet every reply to it.
    fn forced_block(&self, table: &mut MarkedBoard, offers: Offers) -> Option<Cell> {
        let offers = Offers { blocks: offers.blocks.checked_sub(1)?, ..offers };
        let (block, marks) = (table.winning_cells(Side::Other).min()?, table.marks());
        table.place(block, Side::Own);
        let holds = self.check_replies(table, offers).is_ok();
        table.lift_to(marks);
        holds.then_some(block)
    }

    /// The entry for this position, and the symmetry that maps the position onto it.
    fn look_up(&self, table: &MarkedBoard) -> Option<(&'a Entry, &[Cell])> {
        [&self.identity].into_iter().chain(&self.strategy.symmetries).find_map(|map| {
            let image = |side| table.cells_of(side).map(|cell| map[cell]);
            self.fingerprints.get(&fingerprint(image(Side::Own), image(Side::Other)))?;
            let key = [Side::Own, Side::Other].map(|side| sorted(image(side)));
            Some((*self.entries.get(&key)?, &map[..]))
        })
    }

    /// Checks that the strategy covers the position after these legal moves, and gives the owner's
    /// move if it is the owner's turn. It takes the entries as true.
    pub fn follow(&self, moves: &[Cell]) -> Result<Option<Cell>, Flaw> {
        let owner = self.owner;
        // An entry's offers use that entry's coordinates. So each entry met on the way maps the board,
        // and the earlier offers, by its symmetry. `view` is the product of those maps.
        let mut view = self.identity.clone();
        let mut finishes = self.strategy.finishes.clone();
        let mut pairings = self.strategy.pairings.clone();
        let seen = |view: &[Cell], moves: &[Cell]| {
            MarkedBoard::after(
                self.lines,
                owner,
                &moves.iter().map(|&c| view[c]).collect::<Vec<_>>(),
            )
        };
        for made in (0..moves.len()).filter(|&made| Player::after(made) == owner) {
            if let Some((entry, map)) = self.look_up(&seen(&view, &moves[..made])) {
                let paired = pairings.iter_mut().flatten().flatten();
                for cell in view.iter_mut().chain(finishes.iter_mut().flatten()).chain(paired) {
                    *cell = map.get(*cell).copied().unwrap_or(*cell);
                }
                finishes.extend_from_slice(&entry.finishes);
                pairings.extend_from_slice(&entry.pairings);
            }
        }
        let mut table = seen(&view, moves);
        let offers = Offers { finishes: &finishes, pairings: &pairings, blocks: MAX_FORCED_BLOCKS };
        if Player::after(moves.len()) != owner {
            return self.check_replies(&mut table, offers).map(|()| None);
        }
        match self.answer(&mut table, offers) {
            Some(Answer::Play(cell)) => Ok(preimage(&view, cell)),
            Some(Answer::Block) => Ok(table.heaviest_cell().and_then(|cell| preimage(&view, cell))),
            None => Err(Flaw("the strategy has no first move".to_owned())),
        }
    }
}

/// The other player's moves that need checking: those that leave too much weight to block, and
/// that disturb every pairing on offer.
fn unguarded(table: &MarkedBoard, pairings: &[Vec<Pair>]) -> Vec<Cell> {
    let mut replies = table.dangerous_cells();
    for pairs in pairings {
        match guard(table, pairs) {
            Some(Guard::Whole) => replies.clear(),
            Some(Guard::After(play)) => {
                replies.retain(|reply| *reply == play || pairs.as_flattened().contains(reply));
            }
            None => {}
        }
    }
    replies
}
