//! Derivations and claims side by side: their verdicts, and their values board by board.

use std::collections::BTreeSet;

use super::proofs::place_of;
use super::{derivations, side_by_side};
use crate::base::exact::{fraction, grouped, shortened};
use crate::maths::board::Board;
use crate::maths::derivation::{Expectation, Judgement, Outcome, Verdict};
use crate::publish::page::files::{COMPARISON_CSV, DATA_JSON};
use crate::publish::page::finding::Finding;
use crate::publish::page::model::{Table, TableColumn};
use crate::publish::page::text::Text;
use crate::study::engine::{Comparison, Results, Truth};
use crate::study::plan::{Format, PlacedClaim, Plan};

/// Sides and dimensions of the cubes that readers know.
const FAMILIAR: [(u64, u64); 3] = [(3, 2), (3, 3), (4, 3)];
const MOST_BOARDS: usize = 8;
/// Digits of a value in the table of boards.
const ROOM: u64 = 10;
/// In characters.
const LONGEST_STATEMENT: usize = 60;

pub fn findings(plan: &Plan, results: &Results) -> Vec<Finding> {
    let finding = |noun, judgements: &[Judgement], unexpected, statement| {
        let count =
            |verdict| judgements.iter().filter(|judgement| judgement.verdict == verdict).count();
        (!judgements.is_empty()).then(|| Finding::Verdicts {
            noun,
            name: (judgements.len() == 1).then(|| judgements[0].name.clone()),
            statement,
            total: judgements.len(),
            proved: count(Verdict::Proved),
            agree: count(Verdict::Agrees),
            fail: count(Verdict::Fails),
            untested: count(Verdict::Untested),
            unexpected,
        })
    };
    let is_surprise = |(placed, judgement): &(&PlacedClaim, &Judgement)| {
        !placed.claim.expectation.is_met_by(judgement.verdict)
    };
    let surprises = plan.claims.iter().zip(&results.claims).filter(is_surprise).count();
    [
        finding("derivation", &results.derivations, 0, None),
        finding("claim", &results.claims, surprises, statement(plan)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// `lines = 4wh − 9w − 9h + 18`, if the plan has one claim and that can stand in a sentence.
fn statement(plan: &Plan) -> Option<String> {
    let [PlacedClaim { claim, .. }] = &plan.claims[..] else { return None };
    let quantity = claim.quantity().to_string().replace('_', " ");
    let text = format!("{quantity} = {}", claim.formula()?.pretty());
    (claim.is_bare() && text.chars().count() <= LONGEST_STATEMENT).then_some(text)
}

pub fn tables(plan: &Plan, results: &Results) -> Vec<Table> {
    let by_board =
        results.comparison.as_ref().map(|comparison| by_board(comparison, plan, results));
    [side_by_side::table(plan, results), verdicts(plan, results), by_board]
        .into_iter()
        .flatten()
        .collect()
}

fn verdicts(plan: &Plan, results: &Results) -> Option<Table> {
    let mut judgements = results.derivations.iter().chain(&results.claims);
    let letters = judgements.find_map(|judgement| Some(&judgement.proof.as_ref()?.letters));
    let legend = letters.map_or_else(String::new, |letters| format!(" Here {letters}."));
    let row = |judgement: &Judgement, remark: &str| {
        vec![
            judgement.name.clone().into(),
            format!("{}{remark}", judgement.verdict).into(),
            place_of(judgement, letters),
        ]
    };
    let remark = |expected: Expectation, verdict| match (expected, expected.is_met_by(verdict)) {
        (Expectation::Fails, true) => ", as expected",
        (Expectation::Fails, false) => ", but was expected to fail",
        (Expectation::Holds, _) => "",
    };
    let claims = plan.claims.iter().zip(&results.claims).map(|(placed, judgement)| {
        row(judgement, remark(placed.claim.expectation, judgement.verdict))
    });
    let rows: Vec<_> =
        results.derivations.iter().map(|judgement| row(judgement, "")).chain(claims).collect();
    (!rows.is_empty()).then(|| Table {
        name: "verdicts".into(),
        keys: 1,
        caption: format!("The verdict on each formula.{legend}").into(),
        columns: ["formula", "verdict", "where"].map(TableColumn::words).into(),
        rows,
        note: Some("“Proved” means equal by algebra on every board that meets the conditions. “Agrees” means equal on every board that was compared, and claims no more.".into()),
        file: plan.writes(Format::Json).then(|| DATA_JSON.into()),
        links: derivations::ids(plan),
        ..Table::default()
    })
}

fn by_board(comparison: &Comparison, plan: &Plan, results: &Results) -> Table {
    let places = shown_boards(comparison, results);
    let row = |name: &str, cell: &dyn Fn(usize) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(places.iter().map(|&place| cell(place)))
            .map(Text::from)
            .collect()
    };
    let mut rows: Vec<Vec<Text>> = vec![
        row("the count", &|place| shortened(&comparison.truths[place].lines, ROOM)),
        row("counted by", &|place| {
            if comparison.truths[place].is_enumerated { "walk" } else { "formula" }.to_owned()
        }),
    ];
    rows.extend(comparison.entrants.iter().map(|entrant| {
        row(&entrant.name, &|place| {
            // The search for a counterexample may have left the claim's own boards for one that is shown.
            let found = entrant
                .counterexample
                .as_ref()
                .filter(|found| results.rows[place].case.board == found.board);
            cell(
                found.map_or(&entrant.outcomes[place], |found| &found.outcome),
                &comparison.truths[place],
            )
        })
    }));

    let heading = |&place: &usize| {
        let board = results.rows[place].case.board.regular();
        TableColumn::numbers(
            board.map_or_else(String::new, |board| board.with_length_as("k\u{a0}=\u{a0}")),
        )
    };
    let boards = comparison.truths.len();
    let walked = comparison.truths.iter().filter(|truth| truth.is_enumerated).count();
    let mut note = format!(
        "✓ is right, ✗ is wrong, and a dash is outside the boards that the formula is about. k is the length, where that is not the side. \
         The count comes from walking the lines on {}.",
        match walked == boards {
            true => "every board".to_owned(),
            false => format!("{} of the {} boards", grouped(walked), grouped(boards)),
        }
    );
    let file = plan.writes(Format::Csv).then_some(COMPARISON_CSV);
    if places.len() < boards {
        let rest = file.map_or_else(String::new, |file| format!("; all are in {file}"));
        note += &format!(" {} boards are shown{rest}.", places.len());
    }
    Table {
        name: "comparison".into(),
        keys: 1,
        caption: "What each formula gives, board by board.".into(),
        columns: [TableColumn::words("formula")]
            .into_iter()
            .chain(places.iter().map(heading))
            .collect(),
        rows,
        note: Some(note),
        file: file.map(str::to_owned),
        ..Table::default()
    }
}

fn cell(outcome: &Outcome, truth: &Truth) -> String {
    match outcome {
        Outcome::Value(value) if *value == truth.lines => "✓".to_owned(),
        Outcome::Value(value)
            if !value.is_integer() && value.numer().bits() + value.denom().bits() < 30 =>
        {
            format!("✗\u{a0}{}", fraction(value).replace('-', "−"))
        }
        Outcome::Value(value) => format!("✗\u{a0}{}", shortened(value, ROOM)),
        Outcome::OutsideRange => "–".to_owned(),
        Outcome::Undefined(_) => "✗\u{a0}undefined".to_owned(),
        Outcome::OverLimit(_) => "too large".to_owned(),
    }
}

/// The familiar cubes, a board that shows each formula wrong, and an even spread of those that
/// most formulas cover.
fn shown_boards(comparison: &Comparison, results: &Results) -> BTreeSet<usize> {
    let count = results.rows.len();
    let is_familiar = |&place: &usize| {
        let board = &results.rows[place].case.board;
        FAMILIAR
            .iter()
            .any(|&(side, dimension)| Board::cube(side, dimension).is_ok_and(|cube| *board == cube))
    };
    let mut shown: BTreeSet<usize> = (0..count).filter(is_familiar).take(3).collect();
    let is_wrong = |outcome: &Outcome, truth: &Truth| match outcome {
        Outcome::Value(value) => *value != truth.lines,
        Outcome::Undefined(_) => true,
        Outcome::OutsideRange | Outcome::OverLimit(_) => false,
    };
    for entrant in &comparison.entrants {
        let is_wrong_at =
            |&place: &usize| is_wrong(&entrant.outcomes[place], &comparison.truths[place]);
        if shown.len() < MOST_BOARDS && !shown.iter().any(is_wrong_at) {
            let is_counterexample = |&place: &usize| {
                entrant
                    .counterexample
                    .as_ref()
                    .is_some_and(|found| results.rows[place].case.board == found.board)
            };
            shown.extend(
                (0..count).find(is_wrong_at).or_else(|| (0..count).find(is_counterexample)),
            );
        }
    }
    let in_range = |place: usize| {
        comparison
            .entrants
            .iter()
            .filter(|entrant| entrant.outcomes[place] != Outcome::OutsideRange)
            .count()
    };
    let most_in_range = (0..count).map(in_range).max().unwrap_or(0);
    let telling: Vec<usize> =
        (0..count).filter(|&place| 3 * in_range(place) >= 2 * most_in_range).collect();
    let missing = MOST_BOARDS - shown.len();
    let spread = (1..=missing).map(|step| telling[(telling.len() * step).div_ceil(missing) - 1]);
    for place in spread.chain(0..count) {
        if shown.len() == MOST_BOARDS {
            break;
        }
        shown.insert(place);
    }
    shown
}
