//! Who wins, across a sweep.

use std::collections::BTreeMap;

use super::series::shared_settings;
use super::{axes, captions};
use crate::base::diagnostic::listed;
use crate::base::exact::grouped;
use crate::maths::count;
use crate::maths::game::{GameKind, Outcome, Player, Reason};
use crate::maths::metric::{self, Value};
use crate::publish::page::finding::Finding;
use crate::publish::page::model::{Block, Definition};
use crate::publish::page::plot::{MapCell, OutcomeMap, Plot};
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::{Filter, Plan};

const MOST_NAMED: usize = 8;

fn reason(row: &Row, plan: &Plan) -> Option<Reason> {
    match row.value(plan.position(&metric::OUTCOME))?.into_owned() {
        Value::Outcome(reason) => Some(*reason),
        _ => None,
    }
}

/// One for each game that was played.
pub fn findings(plan: &Plan, results: &Results) -> Vec<Finding> {
    let mut tallies = BTreeMap::<GameKind, BTreeMap<Outcome, usize>>::new();
    for reason in results.rows.iter().filter_map(|row| reason(row, plan)) {
        *tallies.entry(reason.game).or_default().entry(reason.outcome()).or_default() += 1;
    }
    let finding = |(game, tally): (GameKind, BTreeMap<Outcome, usize>)| {
        let outcomes =
            [Outcome::of(game, Some(Player::First)), Outcome::of(game, None), Outcome::Unknown];
        let [wins, others, unknown] =
            outcomes.map(|outcome| tally.get(&outcome).copied().unwrap_or(0));
        match game {
            GameKind::Ordinary => Finding::Outcomes { wins, draws: others, unknown },
            GameKind::MakerBreaker => {
                Finding::MakerBreaker { maker: wins, breaker: others, unknown }
            }
        }
    };
    tallies.into_iter().map(finding).collect()
}

pub fn map(filter: &Filter, plan: &Plan, results: &Results) -> (Plot, String) {
    let rows = results.rows.iter().filter(|row| filter.keeps(&row.case));
    let cell = |row: &Row| {
        let (board, reason) = (row.case.board.regular()?, reason(row, plan)?);
        Some(MapCell {
            game: reason.game,
            side: board.side()?,
            dimension: board.dimension(),
            outcome: reason.outcome(),
            outcome_name: reason.outcome().in_words(),
            mark: reason.mark(),
            is_sparse: count::lines(board) * 2u8 <= count::cells(board),
            hover: format!("{board}: {}. {reason}", reason.outcome().in_words()),
        })
    };
    let cells: Vec<MapCell> = rows.clone().filter_map(cell).collect();
    if cells.is_empty() {
        return axes::empty(filter, plan);
    }
    let context =
        shared_settings(rows.map(|row| &row.case), plan) + &captions::condition(filter, plan);
    let mut caption =
        format!("Who wins, by side and dimension{context}. Each mark gives the reason.");
    if cells.iter().any(|cell| cell.is_sparse != cells[0].is_sparse) {
        caption += " The heavy line parts the dotted boards from the rest. They have at most ½ line per cell, and so enough cells to give each line two of its own.";
    }
    (Plot::Outcomes(OutcomeMap(cells)), caption)
}

/// Each argument that the outcomes rest on, once, with the boards that it settles.
pub fn reasons(plan: &Plan, results: &Results) -> Vec<Block> {
    let mut by_mark: BTreeMap<_, (Vec<&Row>, Reason)> = BTreeMap::new();
    for (row, reason) in results.rows.iter().filter_map(|row| Some((row, reason(row, plan)?))) {
        by_mark.entry((reason.mark(), reason.game)).or_insert((Vec::new(), reason)).0.push(row);
    }
    let mut groups = Vec::from_iter(by_mark.into_values());
    groups.sort_by_key(|(_, reason)| (reason.game, reason.outcome()));
    let definition = |(rows, reason): (Vec<&Row>, Reason)| {
        let (letter, meaning) = reason.mark();
        // The term names the game, so that each board need not.
        let name = |row: &Row| {
            let mut case = row.case.clone();
            case.game = GameKind::Ordinary;
            case
        };
        let boards = match rows.len() {
            ..=MOST_NAMED => listed(rows.iter().map(|row| name(row))),
            count => {
                let examples = listed([0, count / 2, count - 1].map(|place| name(rows[place])));
                format!("{} boards, such as {examples}", grouped(count))
            }
        };
        let game = match reason.game {
            GameKind::Ordinary => "",
            GameKind::MakerBreaker => ", in Maker-Breaker",
        };
        let text = format!("{} This applies to {boards}.", reason.argument());
        Definition {
            term: format!("{} ({letter}){game}", capitalised(meaning)),
            name: None,
            text: text.into(),
        }
    };
    let definitions: Vec<Definition> = groups.into_iter().map(definition).collect();
    Vec::from_iter((!definitions.is_empty()).then_some(Block::Definitions(definitions)))
}
