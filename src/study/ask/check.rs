//! From a call to a request that is within the limits. Nothing here is slow.

use super::arguments::NAMING_A_BOARD;
use super::{Arguments, Asker, Request, Wanted};
use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use crate::maths::formula::Parameter;
use crate::maths::game::Game;
use crate::maths::metric::{self, Cost, Metric};
use crate::maths::range::parse_budget;
use crate::study::measure::ChosenCell;
use crate::study::own::claimed;
use crate::study::plan::Definition;
use crate::study::plan::check_start_is_used;
use crate::study::plan::{Column, Games, Origin};
use crate::study::sweep::{Case, Defaults};
use crate::study::vocabulary::Vocabulary;

impl Asker {
    pub(super) fn read(&self, function: &str, given: &Arguments) -> Result<Request> {
        let allow = |more: &[&str]| {
            given.only(
                &[&NAMING_A_BOARD[..], &["game", "budget", "after", "position", "one_based"], more]
                    .concat(),
            )
        };
        let game = given.ranges().game()?.unwrap_or(self.games.kind);
        let case = |given: &Arguments| Ok(Case::new(self.board(given)?, game));
        let names = Vocabulary::new(&self.sweep, &self.own);
        let (case, wanted) = match function {
            "formula" => return formula_to_find(given, &self.own),
            "value" => {
                let column = formula_column(allow(&["formula"])?, names)?;
                // With no board the formula holds only numbers, so any board will serve.
                let case = given
                    .get("board")
                    .map_or(Board::cube(1, 1).map(Case::from), |_| case(given))?;
                (case, Wanted::Column(column))
            }
            "holds" => {
                let condition = allow(&["condition"])?.required("condition")?;
                (case(given)?, Wanted::Holds(names.condition(condition, Origin::default())?))
            }
            "best_move" => {
                let case = case(allow(&[])?)?;
                let game = given.game(&case)?.map_or_else(|| Game::new(&case), Ok)?;
                let origin = given.origin(&case.board)?;
                (case, Wanted::BestMove { game, origin })
            }
            name => {
                let metric = Metric::named(name)?;

                let key = metric.kind.breakdown().map(|breakdown| breakdown.variable);
                let more = ["delta", "through", "cell"].into_iter().chain(key);
                let case = case(allow(&Vec::from_iter(more))?)?;
                let wanted = of_metric(metric, given, &case)?;
                (case, wanted)
            }
        };
        let case = match wanted {
            Wanted::OutcomeAfter(_) | Wanted::BestMove { .. } => case,
            _ => given.game(&case)?.iter().try_fold(case, Case::starting)?,
        };
        check_start_is_used(&case, &wanted.columns())?;
        let budget = given.get("budget").map(parse_budget).transpose()?;
        let solver = self.games.solver.for_one_board().with_budget(budget);
        let games = Games { solver, ..self.games.clone() };
        Ok(Request::Board { case, games, wanted })
    }

    fn board(&self, given: &Arguments) -> Result<AnyBoard> {
        let whole = self.boards.get_or(&given.of_board(), || given.board(&self.folder))?;
        given.get("without").map_or(Ok(whole.clone()), |cells| whole.without(cells))
    }

    /// About how many nanoseconds the answer may take, or the limit that it would pass.
    pub(super) fn steps(&self, request: &Request) -> Result<u64> {
        let Request::Board { case, games, wanted } = request else { return Ok(u64::MAX) };
        let mut costs = wanted.columns().into_iter().map(|column| column.cost(games.size(case)?));
        let steps = match wanted {
            Wanted::OutcomeAfter(_) | Wanted::BestMove { .. } => u64::MAX,
            _ => costs.try_fold(Cost::default(), |sum, cost| cost.map(|cost| sum + cost))?.steps(),
        };
        // Any answer about a game that has a certificate may be the one that verifies it.
        Ok(if games.has_proof(case) { u64::MAX } else { steps })
    }
}

impl Wanted {
    /// Those that the answer is made from.
    fn columns(&self) -> Vec<Column> {
        match self {
            Self::Column(column) | Self::Part(column, _) => vec![column.clone()],
            Self::LinesWith { per_cell, .. } => {
                let ratio = per_cell.then_some(&metric::LINES_PER_CELL);
                ratio.into_iter().chain([&metric::BY_DELTA]).map(Column::Metric).collect()
            }
            Self::Holds(test) => test.inputs().to_vec(),
            Self::LinesThrough(_) => vec![Column::Metric(&metric::LINES)],
            Self::OutcomeAfter(_) | Self::BestMove { .. } => Vec::new(),
        }
    }
}

impl Request {
    pub(super) fn warning(&self) -> Option<String> {
        let Self::Board { case, wanted: Wanted::LinesWith { deltas, .. }, .. } = self else {
            return None;
        };
        let (board, highest) = (&case.board, metric::highest_delta(&case.board));
        let is_beyond = highest > 0 && deltas.is_beyond(highest);
        is_beyond.then(|| format!("Δ is at most {highest} on {board}, so there are no such lines"))
    }
}

fn of_metric(metric: &'static Metric, given: &Arguments, case: &Case) -> Result<Wanted> {
    let is_among = |metrics: &[&Metric]| metrics.contains(&metric);
    match (given.parse("delta")?, given.cell()?) {
        (Some(_), Some(_)) => {
            Err(Error::new("this takes `delta` or `through`, not both").help("remove one"))
        }
        (Some(deltas), None)
            if is_among(&[&metric::LINES, &metric::LINES_PER_CELL, &metric::BY_DELTA]) =>
        {
            Ok(Wanted::LinesWith { deltas, per_cell: *metric == metric::LINES_PER_CELL })
        }
        (None, Some(cell)) if is_among(&[&metric::LINES, &metric::LINES_THROUGH]) => {
            ChosenCell::parse(cell, &case.board, given.origin(&case.board)?)
                .map(Wanted::LinesThrough)
        }
        (None, None) => Ok(match metric.kind.breakdown() {
            Some(breakdown) => {
                let key = breakdown.key(given.required(breakdown.variable)?)?;
                Wanted::Part(Column::Metric(metric), key)
            }
            None if *metric == metric::OUTCOME
                && let Some(game) = given.game(case)? =>
            {
                Wanted::OutcomeAfter(game)
            }
            None => Wanted::Column(Column::Metric(metric)),
        }),
        _ => Err(Error::new(format!("`{}` cannot be narrowed to some of the lines", metric.name))
            .help("`delta` and `through` are for `lines`; a formula can read `by_delta(2)`")),
    }
}

/// The formula of `value`, as a column.
fn formula_column(given: &Arguments, names: Vocabulary) -> Result<Column> {
    let column = names.formula(None, given.required("formula")?, Origin::default())?;
    let needs_board = matches!(&column, Column::Own(own) if matches!(&own.definition,
        Definition::Formula(formula, inputs) if !inputs.is_empty() || Parameter::every().any(|it| formula.mentions(it))));
    match needs_board && given.get("board").is_none() {
        true => {
            Err(Error::new("this formula needs a board").help("add one, as in `board=\"4^3\"`"))
        }
        false => Ok(column),
    }
}

fn formula_to_find(given: &Arguments, own: &[Column]) -> Result<Request> {
    let of_a_sweep = ["side", "dimension", "sides", "length", "wrap", "rule"];
    // `proof` says how much of the answer to show, so the page reads that one.
    given.only(&[&of_a_sweep[..], &["metric", "delta", "cell", "through", "proof"]].concat())?;
    let sweep = given.ranges().sweep(Defaults::SMALL_CUBES)?;
    let names = Vocabulary::new(&sweep, own);
    let metric =
        given.get("metric").map(|text| names.column(text, Origin::default())).transpose()?;
    let cell = given.cell()?.map(str::parse).transpose()?;
    let quantity = claimed::quantity(metric, given.parse("delta")?, cell, names)?;
    let letters = sweep.letters()?;
    let letters = if quantity.has_delta() { letters.with_delta() } else { letters };
    Ok(Request::Formula { quantity, sweep, letters })
}
