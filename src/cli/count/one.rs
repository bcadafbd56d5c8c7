//! `count` on one board.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::text::{describe, reading, write_facts};
use super::{Args, is_in_all};
use crate::base::diagnostic::Result;
use crate::base::exact::digits;
use crate::cli::{Status, terminal};
use crate::maths::board::Board;
use crate::maths::game::Game;
use crate::maths::metric::{self, Parts, Size, Value};
use crate::maths::{count, enumerate};
use crate::publish::render::data::json;
use crate::study::measure::{ChosenCell, Meter, Row};
use crate::study::plan::check_start_is_used;
use crate::study::plan::{Column, Identity, Survey};
use crate::study::sweep::Case;
use crate::study::sweep::Sweep;
use crate::study::vocabulary::Vocabulary;

/// By default, `by_delta` is printed up to this many digits in all.
const DEFAULT_BY_DELTA_DIGITS: u64 = 100_000;

pub fn run(case: Case, args: &Args) -> Result<Status> {
    let game = Game::read(&case, args.after.as_deref(), args.position.as_deref(), 0)?;
    let case = game.iter().try_fold(case, Case::starting)?;
    let cell =
        args.cell.as_deref().map(|text| ChosenCell::parse(text, &case.board, 0)).transpose()?;
    let games = args.games(true)?;
    let size = games.size(&case)?;
    let sweep = Sweep::of_one(case.clone());
    let own = args.own.columns(&sweep)?;
    let named = args.columns(Vocabulary::new(&sweep, &own), |metric| is_in_all(metric, size))?;
    let mut columns = named.unwrap_or_else(|| match game {
        Some(_) => [&metric::GAMES_BY_RESULT, &metric::CHANCE_BY_RESULT].map(Column::Metric).into(),
        None => defaults(size),
    });
    columns.extend(Vec::from_iter(own.into_iter().filter(|column| !columns.contains(column))));
    args.check_budget(columns.iter().any(|column| column.is(&metric::OUTCOME)))?;
    let survey = Survey::of([Ok(case.clone())].into_iter(), &columns, &games)?;
    check_start_is_used(&case, &columns)?;
    survey.forecast().iter().for_each(|note| terminal::tell(format!("note: {note}")));

    let walk = || -> Result<_> {
        let board = case.regular_for("`--enumerate`")?;
        Ok((
            board,
            terminal::with_progress("walking", |progress| enumerate::count(board, progress))?,
        ))
    };
    let walked = args.enumerate.then(walk).transpose()?;

    let mut values: Vec<Option<Value>> = terminal::with_progress("counting", |_| {
        let mut meter = Meter::new(&case, &games);
        let values = columns.iter().map(|column| meter.value(column)).collect::<Result<_>>();
        terminal::warn(meter.warning);
        values
    })?;
    let agrees = walked.map(|(board, tally)| take_from_walk(board, &columns, &mut values, &tally));
    let through = cell.map(|cell| (digits(&cell.lines()), cell.name));

    if args.json {
        let (identity, row) = (Identity::of(&case), Row::new(case, values));
        let mut fields =
            terminal::with_progress("writing digits", |_| json::fields(&row, &columns, &identity));
        fields.extend(game.map(|game| ("position".to_owned(), game.position_text().into())));
        fields.extend(agrees.map(|agrees| ("formula_agrees".to_owned(), agrees.into())));
        if let Some((lines, cell)) = through {
            fields.extend([
                ("cell".to_owned(), serde_json::json!(cell)),
                ("lines_through_cell".to_owned(), lines.into()),
            ]);
        }
        terminal::print_json(&fields)?;
    } else {
        let fact = |(column, value): (&Column, &Option<Value>)| {
            (column.label(), describe(column, value.as_ref()))
        };
        let mut facts: Vec<_> = terminal::with_progress("writing digits", |_| {
            columns.par_iter().zip(&values).map(fact).collect()
        });
        facts.splice(..0, game.map(|game| ("position".to_owned(), vec![game.position_text()])));
        facts.insert(0, ("board".to_owned(), vec![reading(&case)]));
        facts.extend(through.map(|(lines, cell)| (format!("lines through {cell}"), vec![lines])));
        let verdict = |agrees| if agrees { "the formula agrees" } else { "THE FORMULA DISAGREES" };
        facts.extend(agrees.map(|agrees| {
            ("counted".to_owned(), vec![format!("by walking the board; {}", verdict(agrees))])
        }));
        terminal::print(|out| write_facts(&facts, out))?;
    }
    Ok(Status::of_check(agrees != Some(false)))
}

fn defaults(size: Size) -> Vec<Column> {
    let has_room =
        metric::BY_DELTA.digits(size).is_ok_and(|digits| digits <= DEFAULT_BY_DELTA_DIGITS);
    if !has_room {
        terminal::tell(
            "note: `by_delta` is left out, as it would be huge; `--metrics by_delta` asks for it",
        );
    }
    metric::DEFAULTS
        .into_iter()
        .filter(|&metric| has_room || *metric != metric::BY_DELTA)
        .map(Column::Metric)
        .collect()
}

/// Puts what the walk found in place of the formula's counts, and says whether the two agree.
fn take_from_walk(
    board: &Board,
    columns: &[Column],
    values: &mut [Option<Value>],
    tally: &enumerate::Tally,
) -> bool {
    let lines = BigUint::from(tally.total());
    let by_delta: Vec<BigUint> = tally.0.iter().map(|&lines| lines.into()).collect();
    let first = u8::from(board.length() > 1);
    for (column, value) in columns.iter().zip(values) {
        if column.is(&metric::LINES) {
            *value = Some(Value::Count(lines.clone()));
        } else if column.is(&metric::BY_DELTA) {
            *value = Some(Value::Parts(Parts::run(first, by_delta[first.into()..].to_vec())));
        }
    }
    lines == count::Counts::of(board).lines() && by_delta[1..] == count::lines_by_delta(board)
}
