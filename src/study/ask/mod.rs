//! Answers the calls of a document, about boards that need not be in its sweep.
//!
//! There are two steps. [`Asker::check`] reads a call and refuses one that is past a limit, with no
//! slow work, so that a document can report all its bad calls first. [`Asker::answer`] then
//! computes, and remembers what it has answered.

mod answer;
mod arguments;
mod check;

use std::path::PathBuf;
use std::sync::Arc;

use num_rational::BigRational;

use crate::base::diagnostic::Result;
use crate::base::exact::Factors;
use crate::base::memo::Memo;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use crate::maths::derivation::find::Finding;
use crate::maths::derivation::{Derivation, Judgement, Quantity};
use crate::maths::formula::Approximate;
use crate::maths::formula::Letters;
use crate::maths::game::Game;
use crate::maths::game::Outcome;
use crate::maths::metric::{self, Key};
use crate::maths::range::Deltas;
use crate::study::measure::ChosenCell;
use crate::study::plan::{Column, Games, Plan, Test};
use crate::study::sweep::{Case, Defaults, Sweep};

pub use arguments::Arguments;

/// About twenty milliseconds.
const QUICK_STEPS: u64 = 20_000_000;

/// The name of every function that [`Asker::check`] takes.
pub fn functions() -> Vec<&'static str> {
    let metrics = metric::CATALOGUE.into_iter().map(|metric| metric.name);
    metrics.chain(["value", "holds", "best_move", "formula"]).collect()
}

/// Answers questions with a plan's letters, columns, budget and certificates.
pub struct Asker {
    sweep: Sweep,
    own: Vec<Column>,
    games: Games,
    folder: PathBuf,
    /// A file of lines is read once, however many calls name it.
    boards: Memo<Arguments, Result<AnyBoard>>,
    answers: Memo<(String, Arguments), Result<Answer>>,
    judgements: Memo<&'static str, Result<Judgement>>,
}

/// A call that has been read, and is within the limits.
pub struct Question {
    /// The function and its arguments, under which the answer is remembered.
    call: (String, Arguments),
    request: Request,
    /// About how many nanoseconds the answer may take.
    steps: u64,
    warning: Option<String>,
}

impl Question {
    pub fn is_slow(&self) -> bool {
        self.steps > QUICK_STEPS
    }

    /// A doubt about the call, which is answered all the same.
    pub fn warning(&self) -> Option<&str> {
        self.warning.as_deref()
    }
}

enum Request {
    Board { case: Case, games: Games, wanted: Wanted },
    Formula { quantity: Quantity, sweep: Sweep, letters: Letters },
}

/// What is asked of one board.
enum Wanted {
    Column(Column),
    /// One count of a breakdown.
    Part(Column, Key),
    LinesWith {
        deltas: Deltas,
        per_cell: bool,
    },
    LinesThrough(ChosenCell),
    Holds(Test),
    OutcomeAfter(Game),
    /// Its coordinates count from `origin`.
    BestMove {
        game: Game,
        origin: u64,
    },
}

#[derive(Clone)]
pub enum Answer {
    /// It rests on a user's file of data, whose numbers were likely typed as decimals.
    Given(BigRational),
    Number(BigRational),
    Approximate(Approximate),
    Factors(Factors),
    Outcome(Outcome),
    /// A cell.
    Words(String),
    /// What `holds` gives.
    Truth(bool),
    /// What `formula` gives. It has a judgement and its LaTeX.
    Formula(Arc<Finding>),
}

impl Asker {
    pub fn of(plan: &Plan) -> Self {
        Self {
            sweep: plan.sweep.clone(),
            own: plan.own_columns(),
            games: plan.games.clone(),
            folder: plan.folder.clone(),
            boards: Memo::default(),
            answers: Memo::default(),
            judgements: Memo::default(),
        }
    }

    /// Reads a call to one of the [`functions`], and checks its limits.
    pub fn check(&self, function: &str, arguments: &Arguments) -> Result<Question> {
        let request = self.read(function, arguments)?;
        let steps = self.steps(&request)?;
        let warning = request.warning();
        Ok(Question { call: (function.to_owned(), arguments.clone()), request, steps, warning })
    }

    /// It can still fail, as where the value turns out to be undefined.
    pub fn answer(&self, question: &Question) -> Result<Answer> {
        self.answers.get_or(&question.call, || question.request.answer())
    }

    /// Judges, on small cubes, a derivation that the plan does not list.
    pub fn judge(&self, derivation: &'static Derivation) -> Result<Judgement> {
        let boards = || -> Result<Vec<Board>> { Defaults::SMALL_CUBES.sweep()?.boards() };
        self.judgements.get_or(&derivation.name, || derivation.judge(&boards()?))
    }
}
