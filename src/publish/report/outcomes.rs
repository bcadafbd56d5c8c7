//! Who wins, across a sweep.

use super::findings::Finding;
use super::plot::{MapCell, OutcomeMap, Plot};
use super::series::shared_settings;
use crate::maths::count;
use crate::maths::game::{Outcome, Reason};
use crate::maths::metric::{self, Value};
use crate::study::engine::{Results, Row};
use crate::study::experiment::{Filter, Plan};

fn reason<'a>(row: &'a Row, plan: &Plan) -> Option<&'a Reason> {
    if let Value::Outcome(reason) = row.value(plan.position(&metric::OUTCOME))? {
        Some(reason)
    } else {
        None
    }
}

pub fn finding(plan: &Plan, results: &Results) -> Option<Finding> {
    plan.position(&metric::OUTCOME)?;
    let count = |outcome| {
        results
            .rows
            .iter()
            .filter(|row| reason(row, plan).is_some_and(|reason| reason.outcome() == outcome))
            .count()
    };
    Some(Finding::Outcomes {
        wins: count(Outcome::FirstPlayerWin),
        draws: count(Outcome::Draw),
        unknown: count(Outcome::Unknown),
    })
}

pub fn map(filter: &Filter, plan: &Plan, results: &Results) -> (Plot, String) {
    let rows = results.rows.iter().filter(|row| filter.keeps(&row.case));
    let cell = |row: &Row| {
        let (board, reason) = (&row.case.board, reason(row, plan)?);
        Some(MapCell {
            side: board.side()?,
            dimension: board.dimension(),
            outcome: reason.outcome(),
            outcome_name: reason.outcome().in_words(),
            mark: (reason.mark().letter, reason.mark().meaning),
            is_sparse: count::lines(board) * 2u8 <= count::cells(board),
            hover: format!("{board}: {}. {reason}", reason.outcome().in_words()),
        })
    };
    let cells: Vec<MapCell> = rows.clone().filter_map(cell).collect();
    let context = shared_settings(rows.map(|row| &row.case));
    let mut caption =
        format!("Who wins, by side and dimension{context}. Each mark gives the reason.");
    if cells.iter().any(|cell| cell.is_sparse != cells[0].is_sparse) {
        caption += " The heavy line parts the boards with at most ½ line per cell, which a pairing needs, from the rest.";
    }
    (Plot::Outcomes(OutcomeMap(cells)), caption)
}
