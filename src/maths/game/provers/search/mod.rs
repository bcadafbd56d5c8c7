//! Whether a player can force a win, by proof-number search.
//!
//! `tree` grows a graph of positions where the `work` left looks least, with one node for all that a
//! `symmetry` makes alike. `expand` makes each node, and settles what it can by `forcing` moves, by
//! Erdős–Selfridge weights and by `pairs`. `extract` writes out the strategy of whichever player succeeds.
//!
//! A position counts towards the budget each time that a move is made or weighed.

mod expand;
mod extract;
mod forcing;
mod generators;
mod pairs;
mod position;
mod symmetry;
mod tree;
mod work;

use crate::base::progress::Progress;
use crate::maths::any_board::{Cell, Size};
use crate::maths::game::certificate;
use crate::maths::game::lines::Lines;
use crate::maths::game::outcome::Basis;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::{Goal, Strategy};
use symmetry::Symmetries;
use tree::Tree;

pub use generators::orbits;

pub const MAX_CELLS: u64 = 10_000;
pub const MAX_CELLS_ALONG_LINES: u64 = 1_000_000;
pub const MAX_MEGABYTES: usize = 800;

pub fn takes(size: Size) -> bool {
    size.cells <= MAX_CELLS && size.cells_along_lines <= MAX_CELLS_ALONG_LINES
}

/// An answer that the checker has accepted.
pub struct SearchResult {
    pub attacker_wins: bool,
    /// The attacker's strategy if the attacker wins, and otherwise the defender's.
    pub strategy: Strategy,
    /// The strategy's first move, if its owner is to move.
    pub next: Option<Cell>,
}

/// Searches of one board that share a budget.
pub struct Search<'a> {
    lines: &'a Lines,
    budget: u64,
    spent: u64,
    progress: &'a Progress,
}

impl<'a> Search<'a> {
    pub fn new(lines: &'a Lines, budget: u64, progress: &'a Progress) -> Self {
        Self { lines, budget, spent: 0, progress }
    }

    pub fn positions(&self) -> u64 {
        self.spent
    }

    /// Whether `attacker` can force a win after these moves, none of which completed a line.
    pub fn can_win(&mut self, attacker: Player, moves: &[Cell]) -> Result<SearchResult, Basis> {
        if !takes(self.lines.size) {
            return Err(Basis::TooLarge);
        }
        let symmetries = Symmetries::of(self.lines);
        let mut tree = Tree::new(self.lines, &symmetries, attacker, moves);
        let allowed = self.budget - self.spent;
        self.progress.start(0);
        let mover_succeeds = tree.grow(allowed, MAX_MEGABYTES * 1_000_000, self.progress);
        self.spent += tree.positions().min(allowed);
        let mover = Player::after(moves.len());
        let owner = match mover_succeeds {
            _ if tree.positions() > allowed => {
                return Err(Basis::Budget { positions: self.budget });
            }
            None => return Err(Basis::Memory { positions: self.spent }),
            Some(true) => mover,
            Some(false) => mover.other(),
        };
        let goal = if owner == attacker { Goal::Win } else { Goal::Hold };
        let strategy = extract::strategy(tree, owner, goal);
        let next =
            certificate::check_strategy(self.lines, &strategy, owner, goal, moves, self.progress)
                .map_err(|_| Basis::Unconfirmed)?;
        Ok(SearchResult { attacker_wins: owner == attacker, strategy, next })
    }
}
