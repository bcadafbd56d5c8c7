//! Who wins, across a sweep.

use super::findings::Finding;
use super::plot::{MapCell, OutcomeMap, Plot};
use super::series::shared_settings;
use crate::count;
use crate::engine::{Results, Row};
use crate::experiment::{Filter, Plan};
use crate::game::{Outcome, Reason};
use crate::metric::{self, Value};

pub fn name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::FirstPlayerWin => "first player wins",
        Outcome::Draw => "draw",
        Outcome::Unknown => "unknown",
    }
}

/// The reason as a mark for the map, and in a few words.
pub fn mark(reason: &Reason) -> (&'static str, &'static str) {
    match reason {
        Reason::NoLines => ("0", "no lines"),
        Reason::ShortLines { .. } => ("T", "trivial: short lines"),
        Reason::ErdosSelfridge { .. } | Reason::ErdosSelfridgeByDigits { .. } => {
            ("E", "Erdős–Selfridge")
        }
        Reason::Pairing { .. } => ("P", "pairing"),
        Reason::Search { .. } => ("S", "search"),
        Reason::Budget { .. } | Reason::Memory { .. } | Reason::Unconfirmed => {
            ("?", "search cut short")
        }
        Reason::TooLarge => ("", "too large to search"),
    }
}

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
            outcome_name: name(reason.outcome()),
            mark: mark(reason),
            is_sparse: count::lines(board) * 2u8 <= count::cells(board),
            hover: format!("{board}: {}. {reason}", name(reason.outcome())),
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
