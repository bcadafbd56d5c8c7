//! The CSV files: every board, and every digit.

use std::io::{self, Write};

use num_traits::Zero;
use rayon::prelude::*;

use super::File;
use crate::base::exact::{decimal, digits, fraction, signed_digits};
use crate::maths::derivation::Outcome;
use crate::maths::metric::{self, Kind, Value};
use crate::publish::report::{BY_DELTA_CSV, COMPARISON_CSV, DATA_CSV, LINES_THROUGH_CSV};
use crate::study::engine::{Entrant, Identity, Results, Row, Truth};
use crate::study::experiment::{Column, Plan};

/// Boards are turned to text this many at a time, on all cores.
const BATCH: usize = 2048;
const PIECES: usize = 16;
/// A usual piece fits, so its text is copied once rather than each time that it grows.
const PIECE_BYTES: usize = 120_000;

type Records<'a> = Box<dyn Fn(usize, &Row) -> Vec<Vec<String>> + Send + Sync + 'a>;

pub fn files<'a>(plan: &'a Plan, results: &'a Results) -> Vec<File<'a>> {
    let file = |name, header: Vec<String>, records: Records<'a>| {
        File::streamed(name, move |out| write(&results.rows, &header, &records, out))
    };
    let header = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect();

    let values = |_, row: &Row| {
        let mut record = Vec::with_capacity(3 * plan.columns.len());
        for (column, value) in plan.columns.iter().zip(&row.values) {
            add_fields(&mut record, column.kind(), value.as_ref());
        }
        vec![record]
    };
    let mut files =
        vec![file(DATA_CSV, plan.columns.iter().flat_map(headings).collect(), Box::new(values))];
    if let position @ Some(_) = plan.position(&metric::BY_DELTA) {
        let records = move |_, row: &Row| {
            let lines = row.lines_by_delta(position).unwrap_or_default();
            let kept =
                lines.iter().enumerate().filter(|(delta, lines)| *delta > 0 || !lines.is_zero());
            kept.map(|(delta, lines)| vec![delta.to_string(), digits(lines)]).collect()
        };
        files.push(file(BY_DELTA_CSV, header(&["delta", "lines"]), Box::new(records)));
    }
    if let position @ Some(_) = plan.position(&metric::LINES_THROUGH) {
        let records = move |_, row: &Row| match row.value(position) {
            Some(Value::Distribution(cells)) => {
                cells.iter().map(|(lines, cells)| vec![digits(lines), digits(cells)]).collect()
            }
            _ => Vec::new(),
        };
        files.push(file(LINES_THROUGH_CSV, header(&["lines_through", "cells"]), Box::new(records)));
    }
    if let Some(comparison) = &results.comparison {
        let records = |place: usize, _: &Row| {
            let Truth { lines, is_enumerated } = &comparison.truths[place];
            let judge = if *is_enumerated { "enumeration" } else { "formula" };
            let record = |entrant: &Entrant| {
                let (status, value) = match &entrant.outcomes[place] {
                    Outcome::Value(value) => {
                        (if value == lines { "right" } else { "wrong" }, fraction(value))
                    }
                    Outcome::OutsideRange => ("outside-range", String::new()),
                    Outcome::Undefined(_) => ("undefined", String::new()),
                    Outcome::OverLimit(_) => ("over-limit", String::new()),
                };
                let (top, bottom) = value
                    .split_once('/')
                    .unwrap_or((&value, if value.is_empty() { "" } else { "1" }));
                vec![
                    fraction(lines),
                    judge.into(),
                    inert(&entrant.name),
                    status.into(),
                    top.into(),
                    bottom.into(),
                ]
            };
            comparison.entrants.iter().map(record).collect()
        };
        let header = header(&[
            "lines",
            "counted_by",
            "formula",
            "status",
            "value_numerator",
            "value_denominator",
        ]);
        files.push(file(COMPARISON_CSV, header, Box::new(records)));
    }
    files
}

fn write(
    rows: &[Row],
    header: &[String],
    records: &Records,
    out: &mut dyn Write,
) -> io::Result<()> {
    let identity = Identity::of(rows);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(
        board_fields(&rows[0], identity)
            .map(|(name, _)| name)
            .chain(header.iter().map(String::as_str)),
    )?;
    out.write_all(&bytes(writer)?)?;
    let text = |places: &[usize]| {
        let mut writer =
            csv::WriterBuilder::new().buffer_capacity(PIECE_BYTES).from_writer(Vec::new());
        let mut whole = csv::ByteRecord::new();
        for (place, row) in places.iter().map(|&place| (place, &rows[place])) {
            whole.clear();
            whole.extend(board_fields(row, identity).map(|(_, value)| value));
            let board = whole.len();
            for record in records(place, row) {
                whole.truncate(board);
                whole.extend(record);
                writer.write_byte_record(&whole)?;
            }
        }
        bytes(writer)
    };
    let places: Vec<usize> = (0..rows.len()).collect();
    let mut ready: Vec<Vec<u8>> = Vec::new();
    // This thread writes one batch while the pool turns the next into text.
    for batch in places.chunks(BATCH.min(rows.len().div_ceil(PIECES))) {
        let mut next = Ok(Vec::new());
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                next = batch.par_chunks(batch.len().div_ceil(PIECES)).map(text).collect()
            });
            ready.iter().try_for_each(|piece| out.write_all(piece))
        })?;
        ready = next?;
    }
    ready.iter().try_for_each(|piece| out.write_all(piece))
}

fn bytes(writer: csv::Writer<Vec<u8>>) -> io::Result<Vec<u8>> {
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

fn board_fields(row: &Row, identity: Identity) -> impl Iterator<Item = (&'static str, String)> {
    let board = &row.case.board;
    [
        Some(("side", board.side().map_or_else(String::new, |side| side.to_string()))),
        Some(("dimension", board.dimension().to_string())),
        Some(("length", board.length().to_string())),
        identity.has_shape.then(|| ("board", board.shape().ascii())),
        identity.has_wrap.then(|| ("wrap", board.wrap().to_string())),
        identity.has_rule.then(|| ("rule", board.rule().to_string())),
        identity.has_name.then(|| ("name", inert(row.case.name().unwrap_or_default()))),
    ]
    .into_iter()
    .flatten()
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe marks it as text.
fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

fn headings(column: &Column) -> Vec<String> {
    let suffixes: &[&str] = match column.kind() {
        Kind::Count | Kind::Delta | Kind::Factors => &[""],
        // A spreadsheet would read 8/9 as a date.
        Kind::Ratio => &["", "_numerator", "_denominator"],
        Kind::Outcome => &["", "_reason"],
        Kind::ByDelta | Kind::Distribution => &[],
    };
    suffixes.iter().map(|suffix| format!("{}{suffix}", column.name())).collect()
}

fn add_fields(record: &mut Vec<String>, kind: Kind, value: Option<&Value>) {
    match value {
        Some(Value::Count(count)) => record.push(digits(count)),
        Some(Value::Ratio(ratio)) => record.extend([
            decimal(ratio),
            signed_digits(ratio.numer()),
            signed_digits(ratio.denom()),
        ]),
        Some(Value::Delta(delta)) => record.push(delta.to_string()),
        Some(Value::Factors(factors)) => record.push(factors.to_string()),
        Some(Value::Outcome(reason)) => {
            record.extend([reason.outcome().name(), reason.name()].map(str::to_owned))
        }
        Some(Value::ByDelta(_) | Value::Distribution(_)) => {}
        None => record.extend(vec![String::new(); if kind == Kind::Ratio { 3 } else { 1 }]),
    }
}
