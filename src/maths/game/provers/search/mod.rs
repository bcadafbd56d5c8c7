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

use crate::base::exact::grouped;
use crate::base::progress::{self, Task};
use crate::maths::any_board::{Cell, Size};
use crate::maths::game::certificate;
use crate::maths::game::lines::Lines;
use crate::maths::game::outcome::Basis;
use crate::maths::game::setup::Player;
use crate::maths::game::strategy::{Goal, Strategy};
use symmetry::Symmetries;
use tree::Tree;

pub use generators::{least_alike, orbits};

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

/// About how many nanoseconds one position takes. A move updates each line through its cell.
pub fn nanoseconds_a_position(size: Size) -> u64 {
    150.max(6 * size.cells_along_lines / size.cells)
}

/// Searches of one board that share a budget.
pub struct Search {
    budget: u64,
    spent: u64,
}

impl Search {
    pub fn new(budget: u64) -> Self {
        Self { budget, spent: 0 }
    }

    pub fn positions(&self) -> u64 {
        self.spent
    }

    /// Whether `attacker` can force a win after these moves, none of which completed a line.
    pub fn can_win(
        &mut self,
        lines: &Lines,
        attacker: Player,
        moves: &[Cell],
    ) -> Result<SearchResult, Basis> {
        if !takes(lines.size) {
            return Err(Basis::TooLarge);
        }
        let symmetries = Symmetries::of(lines);
        let mut tree = Tree::new(lines, &symmetries, attacker, moves);
        let allowed = self.budget - self.spent;
        let mover_succeeds =
            tree.grow(allowed, MAX_MEGABYTES * 1_000_000, reporter(lines, allowed));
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
        let next = certificate::check_strategy(lines, &strategy, owner, goal, moves)
            .map_err(|_| Basis::Unconfirmed)?;
        Ok(SearchResult { attacker_wins: owner == attacker, strategy, next })
    }
}

/// Shows the budget as it is used. Most searches end at once, so only one that outlasts its first
/// second says how long it may take.
fn reporter(lines: &Lines, budget: u64) -> impl FnMut(u64) {
    let task = Task::begin(format!("searching {}; budget used", lines.setup), budget);
    let mut first_second = Some(1_000_000_000 / nanoseconds_a_position(lines.size));
    move |positions| {
        task.advance(positions);
        if first_second.take_if(|positions| task.position().0 >= *positions).is_some()
            && let Some(time) = progress::long_time(task.seconds_in_all())
        {
            progress::announce(&format!(
                "note: the search of {} may take up to roughly {time}, for its budget of {} positions",
                lines.setup,
                grouped(budget)
            ));
        }
    }
}
