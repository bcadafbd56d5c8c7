//! Guesses at the work left in a proof. They steer the search, and cannot change its answer.
//!
//! The numbers were tuned on 4³ and 4⁴, and on 8×4 and 9×4 with length 4. Their counts of positions are
//! sensitive to all of them, so measure all four again after any change.

use super::position::Position;
use crate::maths::game::setup::Player;

/// The work to prove something that is false.
pub const INFINITE: u64 = u64::MAX;

/// The work to show that the attacker wins from a typical position.
const ATTACK: u128 = 100;
/// The work to show that one of the defender's moves holds. It is high so that replies are settled in turn.
const DEFENCE: u64 = 100;
/// What each lower rank adds to that, so that in a draw the defender keeps to a good move.
const DEFENCE_STEP: u64 = 1000;
/// What each lower rank adds to the attacker's work, in tenths of it, at the first three moves. Each
/// other opening has a vast tree. Later a rank adds one tenth, since trying many moves finds those
/// that leave few replies, which makes the proof small.
const OPENING_RELUCTANCE: [u64; 3] = [1_000_000, 4_000, 10];

/// What a dead end adds to the attacker's work.
const DEAD_END: u32 = 2000;
/// Even a sound attack meets a dead end in about this many nodes, and those are forgiven.
const NODES_PER_DEAD_END: u32 = 50;

/// The nodes that the search has made, in all or below one node.
#[derive(Clone, Copy, Default)]
pub struct Effort {
    pub nodes: u32,
    /// Positions in which pairings stop every move of the attacker.
    pub dead_ends: u32,
}

impl Effort {
    pub fn add_since(&mut self, then: Self, now: Self) {
        self.nodes += now.nodes - then.nodes;
        self.dead_ends += now.dead_ends - then.dead_ends;
    }

    /// An attack by threats always looks nearly proved, since the defender has so few moves. This
    /// turns the attacker away from one that keeps fizzling out.
    pub fn dead_end_penalty(self) -> u64 {
        u64::from(DEAD_END)
            * u64::from(self.dead_ends.saturating_sub(self.nodes / NODES_PER_DEAD_END))
    }
}

/// Proof and disproof numbers, from the mover's side. Only what is proved has a work of 0.
#[derive(Clone, Copy)]
pub struct Work {
    pub to_succeed: u64,
    pub to_fail: u64,
}

/// The guess for one position's untried moves.
#[derive(Clone, Copy)]
pub struct WorkGuess {
    /// The work for the best-ranked move.
    first: Work,
    /// What each lower rank adds to the work to succeed.
    step: u64,
}

impl WorkGuess {
    pub fn at(position: &Position, attacker: Player) -> Self {
        let openings = |player| {
            let lines = 0..position.lines.all.len();
            lines.filter(|&line| position.lacks(player, line) == Some(2)).take(20).count() as u32
        };
        // Each threat that the defender has in hand doubles the proof; the attacker's shrink it.
        let (own, other) = (openings(attacker), openings(attacker.other()));
        let attack = ((ATTACK << (other + own)) / 3u128.pow(own)).max(1) as u64;
        let marks = position.marks().len();
        if Player::after(marks) != attacker {
            return Self {
                first: Work { to_succeed: DEFENCE, to_fail: attack },
                step: DEFENCE_STEP,
            };
        }
        let step = attack * OPENING_RELUCTANCE.get(marks / 2).unwrap_or(&1) / 10;
        Self { first: Work { to_succeed: attack, to_fail: 1 }, step }
    }

    pub fn work(self, untried: usize, tried: usize) -> Work {
        let next = self.first.to_succeed + self.step * tried as u64;
        let to_succeed = if untried == 0 { INFINITE } else { next };
        Work { to_succeed, to_fail: self.first.to_fail * untried as u64 }
    }
}
