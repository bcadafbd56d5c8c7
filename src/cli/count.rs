//! `toolkit count`: answer for one board.

use std::io::{self, Write};

use num_bigint::BigUint;
use num_traits::One;
use rayon::prelude::*;

use super::board::BoardArgs;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{decimal, digits, fraction, parse_number};
use crate::maths::board::{Board, cell_text};
use crate::maths::metric::{self, Metric, Size, Value};
use crate::maths::{count, enumerate, game};
use crate::publish::render::json;
use crate::study::engine::{self, Row};
use crate::study::experiment::Column;
use crate::study::sweep::Case;

/// By default, `by_delta` is printed up to this many digits in all.
const DEFAULT_BY_DELTA_DIGITS: u64 = 100_000;
/// A fraction is printed beside its decimal up to this many bits; `--json` always has it.
const LONGEST_FRACTION_BITS: u64 = 400;

/// Count the lines of one board
#[derive(clap::Args)]
#[command(after_help = help())]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// What to compute, with commas between, or `all` [default: cells, lines, lines_per_cell, growth, by_delta]
    #[arg(long, alias = "metric", value_delimiter = ',', value_name = "NAMES")]
    metrics: Vec<String>,

    /// Also count the lines through this cell, such as `3,2`; cells count from 0
    #[arg(long, allow_hyphen_values = true)]
    cell: Option<String>,

    /// Count by walking the board, and exit 1 if the formula disagrees
    #[arg(long)]
    enumerate: bool,

    /// Print the board's row of `data.json`
    #[arg(long)]
    json: bool,
}

fn help() -> String {
    let metrics: Vec<String> = metric::CATALOGUE
        .iter()
        .map(|metric| {
            format!(
                "  {:22} {}",
                metric.name,
                metric.definition.split(". ").next().unwrap_or_default().trim_end_matches('.')
            )
        })
        .collect();
    format!(
        "Metrics:\n{}\n\nExamples:
  toolkit count 12^6 --length 5
  toolkit count 3^30 --metrics lines,factors,lines_through --json
  toolkit count 7x6 --length 4 --cell 3,2
  toolkit count 3^4 --wrap all --enumerate",
        metrics.join("\n")
    )
}

pub fn run(args: Args) -> Result<Status> {
    let board = args.board.board()?;
    let cell = args.cell.as_deref().map(|text| read_cell(text, &board)).transpose()?;
    let columns: Vec<Column> =
        metrics(&args.metrics, &board)?.into_iter().map(Column::Metric).collect();
    let walked = args
        .enumerate
        .then(|| terminal::with_progress("walking", |progress| enumerate::count(&board, progress)))
        .transpose()?;

    let case = Case::from(board.clone());
    let values = terminal::with_progress("counting", |_| {
        engine::measure(&case.board, &columns, game::EXPERIMENT_BUDGET)
    })?
    .values;
    let mut row = Row { case, values };
    let agrees = walked.map(|tally| take_from_walk(&mut row, &columns, &tally));
    let through = cell.map(|cell| (count::lines_through_cell(&board, &cell), cell));

    if args.json {
        let mut fields = terminal::with_progress("writing digits", |_| json::row(&row, &columns));
        fields.extend(agrees.map(|agrees| ("formula_agrees".to_owned(), agrees.into())));
        if let Some((lines, cell)) = through {
            fields.extend([
                ("cell".to_owned(), cell.into()),
                ("lines_through_cell".to_owned(), digits(&lines).into()),
            ]);
        }
        terminal::print_json(&fields)?;
    } else {
        let describe = |(column, value): (&Column, &Option<Value>)| {
            let mut rows = describe(value.as_ref());
            if column.is(&metric::BY_DELTA) && board.length() == 1 {
                rows.insert(0, format!("Δ = 0: {}", digits(&count::cells(&board))));
            }
            (column.label(), rows)
        };
        let mut facts: Vec<_> = terminal::with_progress("writing digits", |_| {
            columns.par_iter().zip(&row.values[..]).map(describe).collect()
        });
        facts.insert(0, ("board".to_owned(), vec![reading(&board)]));
        facts.extend(through.map(|(lines, cell)| {
            (format!("lines through {}", cell_text(&cell)), vec![digits(&lines)])
        }));
        let verdict = |agrees| {
            if agrees {
                "by walking the board; the formula agrees"
            } else {
                "by walking the board; THE FORMULA DISAGREES"
            }
        };
        facts.extend(agrees.map(|agrees| ("counted".to_owned(), vec![verdict(agrees).to_owned()])));
        terminal::print(|out| write_facts(&facts, out))?;
    }
    Ok(Status::of_check(agrees != Some(false)))
}

fn read_cell(text: &str, board: &Board) -> Result<Vec<u64>> {
    metric::check_cell(board)?;
    board.parse_cell(text, 0)
}

fn metrics(names: &[String], board: &Board) -> Result<Vec<&'static Metric>> {
    let size = Size::of(board)?;
    let mut metrics = Vec::new();
    for name in names.iter().map(|name| name.trim()).filter(|name| !name.is_empty()) {
        let named = if name.eq_ignore_ascii_case("all") {
            metric::CATALOGUE.into()
        } else {
            vec![Metric::named(name)?]
        };
        for metric in named {
            if !metrics.contains(&metric) {
                metrics.push(metric);
            }
        }
    }
    if names.is_empty() {
        metrics.extend(metric::DEFAULTS);
        if !metric::BY_DELTA.digits(size).is_ok_and(|digits| digits <= DEFAULT_BY_DELTA_DIGITS) {
            metrics.retain(|&metric| *metric != metric::BY_DELTA);
            terminal::tell(
                "note: `by_delta` is left out, as it would be huge; `--metrics by_delta` asks for it",
            );
        }
    } else if metrics.is_empty() {
        return Err(Error::new("`--metrics` names nothing").help("name one, such as `lines`"));
    }
    metrics.iter().try_for_each(|metric| metric.digits(size).map(drop))?;
    Ok(metrics)
}

/// Puts what the walk found in place of the formula's counts, and says whether the two agree.
fn take_from_walk(row: &mut Row, columns: &[Column], tally: &enumerate::Tally) -> bool {
    let lines = BigUint::from(tally.total());
    let by_delta: Vec<BigUint> = tally.0[1..].iter().map(|&lines| lines.into()).collect();
    for (column, value) in columns.iter().zip(&mut row.values) {
        if column.is(&metric::LINES) {
            *value = Some(Value::Count(lines.clone()));
        } else if column.is(&metric::BY_DELTA) {
            *value = Some(Value::ByDelta(by_delta.clone().into()));
        }
    }
    let board = &row.case.board;
    lines == count::Counts::of(board).lines() && by_delta == count::lines_by_delta(board)
}

/// How the board was read, with its defaults spelled out.
fn reading(board: &Board) -> String {
    let sides = match board.side() {
        Some(side) => format!("side {side}"),
        None => format!("sides {}", board.shape().ascii().replace('x', " × ")),
    };
    let (shape, wrap) = (board.shape(), board.wrap().describe());
    format!(
        "{shape}: {sides}, dimension {}, length {}, {wrap}, rule {}",
        board.dimension(),
        board.length(),
        board.rule()
    )
}

/// A value as rows of text. Counts keep every digit, ungrouped, so that they can be pasted.
fn describe(value: Option<&Value>) -> Vec<String> {
    let text = match value {
        None => "undefined".to_owned(),
        Some(Value::Count(count)) => digits(count),
        Some(Value::Delta(delta)) => delta.to_string(),
        Some(Value::Ratio(ratio)) if ratio.is_integer() => fraction(ratio),
        Some(Value::Ratio(ratio))
            if ratio.numer().bits() + ratio.denom().bits() > LONGEST_FRACTION_BITS =>
        {
            format!("≈ {} (`--json` has the exact fraction)", decimal(ratio))
        }
        Some(Value::Ratio(ratio)) => {
            let is_exact = parse_number(&decimal(ratio)).is_some_and(|read| read == **ratio);
            format!("{} {} {}", fraction(ratio), if is_exact { "=" } else { "≈" }, decimal(ratio))
        }
        Some(Value::Factors(factors)) => factors.typeset(usize::MAX),
        Some(Value::Outcome(reason)) => {
            return vec![reason.outcome().name().to_owned(), reason.to_string()];
        }
        Some(Value::ByDelta(lines)) => {
            return (1..)
                .zip(lines)
                .map(|(delta, lines)| format!("Δ = {delta}: {}", digits(lines)))
                .collect();
        }
        Some(Value::Distribution(cells)) => {
            let counted = |count: &BigUint, noun: &str| {
                format!("{} {noun}{}", digits(count), if count.is_one() { "" } else { "s" })
            };
            return cells
                .iter()
                .map(|(lines, cells)| {
                    format!("{} on {}", counted(cells, "cell"), counted(lines, "line"))
                })
                .collect();
        }
    };
    vec![text]
}

fn write_facts(facts: &[(String, Vec<String>)], out: &mut dyn Write) -> io::Result<()> {
    let width = facts.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(40);
    for (label, rows) in facts {
        for (number, row) in rows.iter().enumerate() {
            writeln!(out, "{:width$}  {row}", if number == 0 { label } else { "" })?;
        }
    }
    Ok(())
}
