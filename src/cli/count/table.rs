//! A sweep as an aligned table. It streams, so it measures the rows once for their widths first.

use std::io::{self, Write};

use crate::base::exact::{decimal, is_exact_decimal};
use crate::maths::game::Outcome;
use crate::maths::metric::Value;
use crate::publish::render::data::fields;
use crate::publish::render::streamed;
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::Plan;

/// A wider value runs past its column, rather than push all the others aside.
const MAX_COLUMN_WIDTH: usize = 60;

pub fn write(plan: &Plan, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut headings = fields::board_headings(&plan.survey.identity);
    headings.extend(plan.columns.iter().map(|column| column.name().to_owned()));
    let mut widths = lengths(&headings);
    let add = |widths: &mut Vec<usize>, row: &Row| widen(widths, lengths(&cells(row, plan)));
    let take = |piece| {
        widen(&mut widths, piece);
        Ok(())
    };
    results.in_pieces(plan, |_| true, add, take).map_err(io::Error::other)?;
    let line = |cells: &[String]| {
        let padded: Vec<String> =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        padded.join("  ") + "\n"
    };
    out.write_all(line(&headings).as_bytes())?;
    streamed(
        plan,
        results,
        |_| true,
        |text: &mut String, row| *text += &line(&cells(row, plan)),
        out,
    )
}

fn lengths(cells: &[String]) -> Vec<usize> {
    cells.iter().map(|cell| cell.chars().count()).collect()
}

fn widen(widths: &mut Vec<usize>, others: Vec<usize>) {
    widths.resize(others.len(), 0);
    widths
        .iter_mut()
        .zip(others)
        .for_each(|(width, other)| *width = other.min(MAX_COLUMN_WIDTH).max(*width));
}

fn cells(row: &Row, plan: &Plan) -> Vec<String> {
    let mut cells = Vec::new();
    fields::of_board(&row.case, &plan.survey.identity, |field| cells.push(field.to_owned()));
    let cell = |position| row.value(Some(position)).map_or("–".to_owned(), |value| text(&value));
    cells.extend((0..plan.columns.len()).map(cell));
    cells
}

fn text(value: &Value) -> String {
    match value {
        Value::Ratio(ratio) if !ratio.is_integer() && !is_exact_decimal(ratio) => {
            format!("≈{}", decimal(ratio))
        }
        Value::Approximate(number) => format!("≈{}", number.decimal()),
        Value::Parts(parts) => {
            Vec::from_iter(parts.iter().map(|(key, part)| format!("{key}:{}", text(part))))
                .join(",")
        }
        Value::Outcome(reason) if reason.outcome() == Outcome::Unknown => {
            format!("unknown ({})", reason.name())
        }
        value => fields::single(value).unwrap_or_default(),
    }
}
