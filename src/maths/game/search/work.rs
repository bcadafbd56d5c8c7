//! Guesses at the work left in a proof. They steer the search, and cannot change its answer.
//!
//! The numbers were tuned on positions of 4³. Its count of positions is sensitive to all of them, so
//! measure it again after any change.

use super::position::Position;
use crate::maths::game::play::Player;

/// The work to show what is false.
pub const ENDLESS: u64 = u64::MAX;

/// To show that the attacker wins from a typical position.
const ATTACK: u128 = 10;
/// To show that one of the defender's moves holds. It is high so that replies are settled in turn.
const DEFENCE: u64 = 100;
/// How loath the attacker is to try another first or second move, since each has a vast tree.
const OPENING_RELUCTANCE: [u64; 2] = [100_000, 400];

/// Proof and disproof numbers, from the mover's side. Only what is proved has a work of 0.
#[derive(Clone, Copy)]
pub struct Work {
    pub to_succeed: u64,
    pub to_fail: u64,
}

/// The guess for one position's untried moves.
#[derive(Clone, Copy)]
pub struct Guess {
    /// For the best-ranked move.
    first: Work,
    /// What each lower rank adds to the work to succeed.
    step: u64,
}

impl Guess {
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
            return Self { first: Work { to_succeed: DEFENCE, to_fail: attack }, step: 0 };
        }
        let step = attack * OPENING_RELUCTANCE.get(marks / 2).unwrap_or(&1);
        Self { first: Work { to_succeed: attack, to_fail: 1 }, step }
    }

    pub fn work(self, untried: usize, tried: usize) -> Work {
        let next = self.first.to_succeed + self.step * tried as u64;
        let to_succeed = if untried == 0 { ENDLESS } else { next };
        Work { to_succeed, to_fail: self.first.to_fail * untried as u64 }
    }
}
