//! Computes the answer to a request.

use std::sync::Arc;

use num_rational::BigRational;

use super::{Answer, Request, Wanted};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::whole;
use crate::maths::board::{CellName, cell_text};
use crate::maths::derivation::find;
use crate::maths::formula::Undefined;
use crate::maths::game::Game;
use crate::maths::metric::{self, Key, Value};
use crate::study::measure::Meter;
use crate::study::plan::{Column, Games};
use crate::study::sweep::Case;

impl Request {
    pub(super) fn answer(&self) -> Result<Answer> {
        match self {
            Self::Board { case, games, wanted } => of_board(wanted, case, games),
            Self::Formula { quantity, sweep, letters } => {
                let finding = find::formula(quantity, &sweep.boards()?, letters)?;
                match finding.judgement.is_some() && finding.latex.is_some() {
                    true => Ok(Answer::Formula(Arc::new(finding))),
                    false => Err(Error::new("no formula was found for these boards")
                        .help(finding.remark.unwrap_or_default())),
                }
            }
        }
    }
}

fn of_board(wanted: &Wanted, case: &Case, games: &Games) -> Result<Answer> {
    let board = &case.board;
    let value = |column: &Column| {
        let mut meter = Meter::new(case, games);
        meter.value(column)?.ok_or_else(|| {
            let message = meter
                .warning
                .unwrap_or_else(|| format!("`{}` is undefined on {case}", column.name()));
            Error::new(message).help("choose a board on which it has a value")
        })
    };
    let sum = |column: &Column, is_wanted: &dyn Fn(&Key) -> bool| -> Result<BigRational> {
        let value = value(column)?;
        let parts = value.parts().into_iter().flat_map(|parts| parts.iter());
        let sum = Value::sum(parts.filter(|(key, _)| is_wanted(key)).map(|(_, part)| part));
        Ok(sum.and_then(|sum| sum.number()).unwrap_or_default())
    };
    Ok(match wanted {
        Wanted::Column(column) => match value(column)? {
            Value::Outcome(reason) => Answer::Outcome(reason.outcome()),
            Value::Approximate(number) => Answer::Approximate(*number),
            Value::Factors(factors) => Answer::Factors(*factors),
            value => {
                let number = value.number().ok_or_else(|| Error::new("this is not one number"))?;
                match column.rests_on_data() && !number.is_integer() {
                    true => Answer::Given(number),
                    false => Answer::Number(number),
                }
            }
        },
        Wanted::Part(column, wanted) => Answer::Number(sum(column, &|key| key == wanted)?),
        Wanted::LinesWith { deltas, per_cell } => {
            let is_wanted = |key: &Key| matches!(key, Key::Number(delta) if deltas.contains_in(*delta, metric::highest_delta(board)));
            let lines = sum(&Column::Metric(&metric::BY_DELTA), &is_wanted)?;
            Answer::Number(match per_cell {
                true => {
                    lines / value(&Column::Metric(&metric::CELLS))?.number().unwrap_or(whole(1))
                }
                false => lines,
            })
        }
        Wanted::LinesThrough(cell) => Answer::Number(whole(cell.lines())),
        Wanted::Holds(test) => {
            Answer::Truth(Meter::new(case, games).decide(test, None)?.map_err(|why| {
                Error::new(format!("on {case} this is neither true nor false: it rests on {why}"))
                    .help(match why {
                        Undefined::Unknown => {
                            "raise `budget`, add a certificate, or ask for `outcome = unknown`"
                        }
                        _ => "choose a board on which it has a value",
                    })
            })?)
        }
        Wanted::OutcomeAfter(game) => Answer::Outcome(games.solver.analyse(game)?.outcome),
        Wanted::BestMove { game, origin } => Answer::Words(match best_move(game, games)? {
            CellName::Point(point) => {
                cell_text(point.iter().map(|x| x.saturating_add_unsigned(*origin)))
            }
            name => name.to_string(),
        }),
    })
}

/// A move that is proved to keep the win or the draw of the player on move.
fn best_move(game: &Game, games: &Games) -> Result<CellName> {
    let analysis = games.solver.analyse(game)?;
    let (why, help) = match (analysis.next, analysis.outcome.winner()) {
        _ if game.is_over() => ("the game is over", "give fewer moves"),
        (_, Some(winner)) if winner != game.to_move() => {
            ("every move loses", "ask for the `outcome`, or for the winner's move")
        }
        (Some(cell), _) => return Ok(game.cell_name(cell)),
        (None, _) => ("none was proved within the budget", "raise `budget`, or add a certificate"),
    };
    Err(Error::new(format!("there is no best move to give: {why}")).help(help))
}
