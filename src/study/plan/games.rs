//! What a run may use to say who wins, and to count play.

use std::sync::Arc;

use crate::base::diagnostic::Result;
use crate::maths::game::{GameKind, Solver};
use crate::maths::metric::{Memory, Size};
use crate::study::sweep::{Case, Sweep};

#[derive(Clone, Debug, Default)]
pub struct Games {
    /// The game, wherever a sweep or a call names none.
    pub kind: GameKind,
    pub solver: Solver,
    pub memory: Arc<Memory>,
}

impl Games {
    /// The same, with the budget that suits this sweep: one of a single board asks about that board.
    pub fn on(&self, sweep: &Sweep) -> Self {
        let solver =
            if sweep.size() == 1 { self.solver.for_one_board() } else { self.solver.for_a_sweep() };
        Self { solver, ..self.clone() }
    }

    pub fn has_proof(&self, case: &Case) -> bool {
        self.solver.proved().any(|setup| setup.game == case.game && setup.board == case.board)
    }

    /// What the costs of a board's metrics are found from. A certificate spares the search.
    pub fn size<'a>(&self, case: &'a Case) -> Result<Size<'a>> {
        let positions = if self.has_proof(case) { 0 } else { self.solver.expected_positions() };
        Ok(Size::of_game(&case.board, case.game, positions)?.starting(case.start.as_deref()))
    }
}
