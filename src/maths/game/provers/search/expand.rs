//! What can be told about a position without searching the tree below it.

use std::cmp::Reverse;

use super::forcing::{self, Forcing};
use super::pairs::Pairer;
use super::position::{Position, Threats};
use crate::maths::any_board::Cell;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::{Finish, Pair};

const PRECISION: usize = 40;
/// A line that lacks c cells weighs 2⁻ᶜ of this, rounded up.
const WHOLE: u64 = 1 << PRECISION;

pub enum Expansion {
    /// The mover succeeds: by this finish, or else in a way that the checker sees for itself.
    Succeeds(Option<Finish>),
    /// The moves worth trying, best first. Any other fails at once, or to a finish or a pairing.
    Moves { moves: Vec<Cell>, refutations: Vec<Finish>, pairings: Vec<Vec<Pair>> },
}

/// To succeed is to win for the attacker, and not to lose for the defender.
pub fn expand(position: &mut Position, forcing: &mut Forcing, attacker: Player) -> Expansion {
    let mover = Player::after(position.marks().len());
    let only = |moves| Expansion::Moves { moves, refutations: Vec::new(), pairings: Vec::new() };
    let fails = only(Vec::new());
    if position.threats(mover) != Threats::None {
        return Expansion::Succeeds(None);
    }
    let against = position.threats(mover.other());
    if against == Threats::Many {
        return fails;
    }
    if is_blockable(position, attacker, mover) {
        return if mover == attacker { fails } else { Expansion::Succeeds(None) };
    }
    if let Some(finish) = forcing.find(position, mover, against) {
        return Expansion::Succeeds(Some(finish));
    }
    if let Threats::One(block) = against {
        return only(vec![block]);
    }
    let mut moves = ranked_moves(position, mover, attacker);
    let pairings = match mover == attacker {
        true => drop_guarded(position, attacker, &mut moves),
        false => Vec::new(),
    };
    // A finish that the opponent would have after a pass also answers most real moves.
    let mut refutations = Vec::from_iter(forcing.find(position, mover.other(), Threats::None));
    if let Some(finish) = refutations.first() {
        let can_spoil = forcing::zone(position, mover.other(), finish);
        moves.retain(|&cell| {
            can_spoil[cell] && !is_refuted(position, forcing, cell, &mut refutations)
        });
    }
    Expansion::Moves { moves, refutations, pairings }
}

/// Drops the attacker's moves after which the defender has a pairing, and gives those pairings.
fn drop_guarded(
    position: &mut Position,
    attacker: Player,
    moves: &mut Vec<Cell>,
) -> Vec<Vec<Pair>> {
    let Some(mut pairer) = Pairer::new(position, attacker) else { return Vec::new() };
    let mut pairings = Vec::new();
    // With no pairing after a pass, there is none after a move.
    if let Some(after_pass) = pairer.guard(None) {
        let mut guards = vec![after_pass];
        moves.retain(|&cell| {
            guards.iter().all(|guard| guard.needs(cell))
                && pairer.guard(Some(cell)).map(|guard| guards.push(guard)).is_none()
        });
        moves.retain(|&cell| guards.iter().all(|guard| guard.needs(cell)));
        pairings.extend(guards.into_iter().map(|guard| guard.pairs));
    }
    position.visited += pairer.steps;
    pairings
}

fn weight(lacks: Option<usize>) -> u64 {
    lacks.map_or(0, |cells| WHOLE >> cells.min(PRECISION))
}

/// Erdős–Selfridge: a defender on move blocks every line if their weights total less than 1.
fn is_blockable(position: &Position, attacker: Player, mover: Player) -> bool {
    let weight = |line| weight(position.lacks(attacker, line));
    let total: u64 = (0..position.lines.all.len()).map(weight).sum();
    let gain = |cell: Cell| position.lines.through[cell].iter().map(|&l| weight(l)).sum::<u64>();
    let mut free = (0..position.lines.cells()).filter(|&cell| position.is_free(cell));
    total < WHOLE && (mover != attacker || free.all(|cell| total + gain(cell) < WHOLE))
}

fn ranked_moves(position: &mut Position, mover: Player, attacker: Player) -> Vec<Cell> {
    let worth = |line: usize| {
        let [own, other] = [mover, mover.other()].map(|player| position.lacks(player, line));
        match (mover == attacker, own, other) {
            // Save our threats for the forcing sequence. Block theirs early, since each adds branches.
            (true, Some(2), None) => 0,
            (true, None, Some(2)) => 2 * weight(other),
            (true, ..) => weight(own) + weight(other),
            (false, ..) => 3 * weight(own) + 4 * weight(other),
        }
    };
    let lines = position.lines;
    let worths: Vec<u64> = (0..lines.all.len()).map(worth).collect();
    let mut moves: Vec<Cell> = (0..lines.cells()).filter(|&cell| position.is_free(cell)).collect();
    let of_cell = |cell: Cell| lines.through[cell].iter().map(|&line| worths[line]).sum::<u64>();
    // The first move matters most, and many cells tie for it. Prefer those on lines of good cells.
    let crowding = |&line: &usize| lines.all[line].iter().map(|&cell| lines.through[cell].len());
    let of_neighbours = |cell: Cell| match position.marks() {
        [] => lines.through[cell].iter().flat_map(crowding).sum(),
        _ => 0,
    };
    moves.sort_by_cached_key(|&cell| Reverse((of_cell(cell), of_neighbours(cell))));
    position.visited += moves.len() as u64;
    moves
}

/// Whether the opponent has a finish after this move. A new one joins the known ones.
fn is_refuted(
    position: &mut Position,
    forcing: &mut Forcing,
    cell: Cell,
    known: &mut Vec<Finish>,
) -> bool {
    let marks = position.marks().len();
    let opponent = Player::after(marks + 1);
    let against = position.play(cell, opponent.other());
    let is_refuted = known.iter().any(|finish| forcing::wins(position, opponent, against, finish))
        || forcing.find(position, opponent, against).map(|finish| known.push(finish)).is_some();
    position.rewind(marks);
    is_refuted
}
