//! What the boards of a plan are like and what they will cost, known before any is measured.

use std::sync::Arc;

use super::column::Column;
use super::games::Games;
use crate::base::diagnostic::Result;
use crate::base::{pipeline, progress};
use crate::maths::board::{Rule, Wrap};
use crate::maths::metric::{self, Cost};
use crate::study::sweep::Case;

#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub boards: u64,
    pub identity: Identity,
    pub bytes: u64,
    digits: u64,
    steps: u64,
    /// The most memory, and the most steps, that one board takes.
    most_bytes: u64,
    most_steps: u64,
    hard_to_factor: u64,
}

/// Which facts about its boards a table or a data file needs, beyond side, dimension and length.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    pub side_names: Vec<Arc<str>>,
    pub has_shape: bool,
    pub has_name: bool,
    pub has_wrap: bool,
    pub has_rule: bool,
    pub has_game: bool,
}

impl Identity {
    pub fn of(case: &Case) -> Self {
        Self {
            side_names: Vec::new(),
            has_shape: case.entry.is_some() || case.board.side().is_none(),
            has_name: case.name().is_some(),
            has_wrap: case.board.regular().is_some_and(|board| *board.wrap() != Wrap::None),
            has_rule: case.board.regular().is_some_and(|board| board.rule() != Rule::default()),
            has_game: case.game.unless_ordinary().is_some(),
        }
    }

    fn include(&mut self, other: &Self) {
        self.has_shape |= other.has_shape;
        self.has_name |= other.has_name;
        self.has_wrap |= other.has_wrap;
        self.has_rule |= other.has_rule;
        self.has_game |= other.has_game;
    }
}

impl Survey {
    /// Refuses columns that pass a limit on these boards, as soon as that is plain.
    pub fn of(
        cases: impl Iterator<Item = Result<Case>>,
        columns: &[Column],
        games: &Games,
    ) -> Result<Self> {
        let of_piece = |cases: Vec<Case>| {
            cases.iter().try_fold(Self::default(), |mut survey, case| {
                survey.include(&Self::of_one(case, columns, games)?).map(|()| survey)
            })
        };
        let mut survey = Self::default();
        pipeline::in_order(cases, 500, of_piece, |piece| survey.include(&piece))?;
        Ok(survey)
    }

    fn of_one(case: &Case, columns: &[Column], games: &Games) -> Result<Self> {
        let size = games.size(case)?;
        let (mut total, mut hard_to_factor) = (Cost::default(), 0);
        for column in columns {
            let cost = column.cost(size)?;
            total = total + cost;
            hard_to_factor += u64::from(
                column.is(&metric::FACTORS) && cost.digits > metric::EASY_TO_FACTOR_DIGITS,
            );
        }
        let (most_bytes, most_steps) = (total.bytes(), total.steps());
        Ok(Self {
            boards: 1,
            identity: Identity::of(case),
            bytes: most_bytes,
            digits: total.digits,
            steps: most_steps,
            most_bytes,
            most_steps,
            hard_to_factor,
        })
    }

    fn include(&mut self, other: &Self) -> Result<()> {
        self.boards += other.boards;
        self.identity.include(&other.identity);
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.digits = self.digits.saturating_add(other.digits);
        self.steps = self.steps.saturating_add(other.steps);
        self.most_bytes = self.most_bytes.max(other.most_bytes);
        self.most_steps = self.most_steps.max(other.most_steps);
        self.hard_to_factor += other.hard_to_factor;
        metric::check_factoring(self.hard_to_factor).and(metric::check_total(self.digits))
    }

    /// Adds work that each board takes beyond the known cost of its columns.
    pub fn add_steps_per_board(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps.saturating_mul(self.boards));
        self.most_steps = self.most_steps.saturating_add(steps);
    }

    /// How many boards to hand to a core at a time: a moment's work, in little memory.
    pub fn boards_per_piece(&self) -> usize {
        let by_memory = 500_000 / self.most_bytes.max(1);
        let by_work = 20_000_000 / self.most_steps.max(1);
        by_memory.min(by_work).min(self.boards / 64).clamp(1, 200) as usize
    }

    /// Roughly how long the work will take, if that is long.
    pub fn forecast(&self) -> Option<String> {
        let seconds = self.steps / rayon::current_num_threads() as u64 / 1_000_000_000;
        let time = progress::long_time(seconds)?;
        Some(format!("this may take roughly {time}; fewer boards or metrics would be quicker"))
    }
}
