//! Wins by threats alone: each move leaves the opponent one block, until one leaves none.
//!
//! It may miss a win, since the tree tries every move in the end. Throughout, the player has no line
//! to complete at once, and `against` holds the opponent's threats.

use super::position::{Position, Threats, mark_hash};
use crate::maths::any_board::Cell;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::Finish;

/// The positions that one attempt may visit, since a failing one tries every set of threats.
const MAX_POSITIONS: u64 = 2000;
const REMEMBERED_FAILURES: usize = 1 << 16;

pub struct Forcing {
    /// Hashes of positions where no finish was found. A newer one takes the place of an older.
    failures: Vec<u64>,
    /// The two free cells of each line that is one mark from a threat. Some are since taken.
    openings: Vec<[Cell; 2]>,
    give_up_at: u64,
}

impl Forcing {
    pub fn new() -> Self {
        Self { failures: vec![0; REMEMBERED_FAILURES], openings: Vec::new(), give_up_at: 0 }
    }

    pub fn find(
        &mut self,
        position: &mut Position,
        player: Player,
        against: Threats,
    ) -> Option<Finish> {
        if !position.can_win(player) {
            return None;
        }
        self.openings.clear();
        for &(cell, _) in position.marks().iter().filter(|mark| mark.1 == player) {
            self.add_openings(position, player, cell);
        }
        self.openings.sort_unstable();
        self.openings.dedup();
        self.give_up_at = position.visited + MAX_POSITIONS;
        // The mark of a cell off the board tells the two players' attempts apart.
        let hash = position.hash() ^ mark_hash(position.lines.cells(), player);
        let slot = hash as usize % REMEMBERED_FAILURES;
        if self.failures[slot] == hash {
            return None;
        }
        let Some(mut finish) = self.extend(position, player, against, 0) else {
            self.failures[slot] = hash;
            return None;
        };
        finish.reverse();
        // A move that can be left out only gives the opponent more ways to spoil the finish.
        for index in (0..finish.len() - 1).rev() {
            let cell = finish.remove(index);
            if !wins(position, player, against, &finish) {
                finish.insert(index, cell);
            }
        }
        Some(finish)
    }

    fn add_openings(&mut self, position: &Position, player: Player, cell: Cell) {
        let lines = position.lines_lacking(player, cell, 2);
        self.openings.extend(lines.map(|line| position.last_two_cells(line)));
    }

    /// A finish, last move first. It tries the latest openings first, as they carry the attack on.
    ///
    /// Threats can mostly be made in any order, so each set of them is tried in just one: openings
    /// before `first` are left out, except to block.
    fn extend(
        &mut self,
        position: &mut Position,
        player: Player,
        against: Threats,
        first: usize,
    ) -> Option<Finish> {
        let (marks, openings) = (position.marks().len(), self.openings.len());
        let earliest = match against {
            Threats::None => first,
            Threats::One(_) => 0,
            Threats::Many => return None,
        };
        let mut has_later = false;
        for index in (earliest..openings).rev() {
            let cells = self.openings[index];
            if position.visited > self.give_up_at {
                break;
            }
            if !cells.iter().all(|&cell| position.is_free(cell)) {
                continue;
            }
            for cell in cells.into_iter().filter(|&cell| blocks_all(against, cell)) {
                if against == Threats::None
                    && !has_later
                    && !continues_attack(position, player, cell)
                {
                    continue;
                }
                let rest = match position.play(cell, player) {
                    Threats::None => None,
                    Threats::Many => Some(Finish::new()),
                    Threats::One(block) => {
                        let first = if against == Threats::None { index + 1 } else { first };
                        let against = position.play(block, player.other());
                        self.add_openings(position, player, cell);
                        self.extend(position, player, against, first)
                    }
                };
                position.rewind(marks);
                self.openings.truncate(openings);
                if let Some(mut finish) = rest {
                    finish.push(cell);
                    return Some(finish);
                }
            }
            has_later = true;
        }
        None
    }
}

/// Whether a threat at this cell makes a second one, or a new opening.
fn continues_attack(position: &Position, player: Player, cell: Cell) -> bool {
    position.lines_lacking(player, cell, 3).next().is_some()
        || position.lines_lacking(player, cell, 2).nth(1).is_some()
}

/// Whether a move at this cell leaves the opponent no line to complete.
fn blocks_all(against: Threats, cell: Cell) -> bool {
    against == Threats::None || against == Threats::One(cell)
}

/// For each cell, whether the opponent might spoil this finish by taking it first. Such a cell is
/// one that the finish needs, or one that would give the opponent a threat on the way.
pub fn zone(position: &mut Position, player: Player, finish: &[Cell]) -> Vec<bool> {
    let (marks, lines) = (position.marks().len(), position.lines);
    let mut zone = vec![false; lines.cells()];
    let mut add = |line: usize| lines.all[line].iter().for_each(|&cell| zone[cell] = true);
    let opponent = player.other();
    (0..lines.all.len())
        .filter(|&line| position.lacks(opponent, line) == Some(2))
        .for_each(&mut add);
    for &cell in finish {
        let threats = position.play(cell, player);
        position.lines_lacking(player, cell, 1).for_each(&mut add);
        if let Threats::One(block) = threats {
            position.play(block, opponent);
            position.lines_lacking(opponent, block, 2).for_each(&mut add);
        }
    }
    position.rewind(marks);
    zone
}

/// Whether a finish that was found elsewhere wins here too.
pub fn wins(
    position: &mut Position,
    player: Player,
    mut against: Threats,
    finish: &[Cell],
) -> bool {
    let marks = position.marks().len();
    let mut threats = Threats::None;
    for &cell in finish {
        if !position.is_free(cell) || !blocks_all(against, cell) {
            break;
        }
        threats = position.play(cell, player);
        let Threats::One(block) = threats else { break };
        against = position.play(block, player.other());
    }
    position.rewind(marks);
    threats == Threats::Many
}
