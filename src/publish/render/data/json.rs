//! `data.json`, and the row of it that `count --json` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};

use crate::base::diagnostic::Result;
use crate::base::exact::digits;
use crate::maths::board::{Board, Wrap};
use crate::maths::derivation::Judgement;
use crate::maths::metric::{Key, Value};
use crate::publish::numbers;
use crate::publish::render::file::streamed;
use crate::publish::report;
use crate::publish::report::ledger::{Entry, Ledger};
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::table::Table;
use crate::study::plan::{Column, Identity, PlacedClaim, Plan};

const VERSION: u32 = 1;

/// The fields of `data.json` that a template can read.
pub fn for_templates(plan: &Plan, results: &Results) -> Result<Json> {
    let mut rows = Vec::new();
    let add = |piece: &mut Vec<_>, row: &Row| {
        piece.push(fields(row, &plan.columns, &plan.survey.identity));
    };
    results.in_pieces(
        plan,
        |_| true,
        add,
        |piece| {
            rows.extend(piece);
            Ok(())
        },
    )?;
    Ok(
        json!({"version": VERSION, "rows": rows, "derivations": results.derivations, "claims": claims(plan, results)}),
    )
}

#[derive(Serialize)]
struct JudgedClaim<'a> {
    #[serde(flatten)]
    judgement: &'a Judgement,
    formula: Option<String>,
    latex: Option<String>,
}

fn claims<'a>(plan: &Plan, results: &'a Results) -> Vec<JudgedClaim<'a>> {
    let judged = |(placed, judgement): (&PlacedClaim, _)| JudgedClaim {
        judgement,
        formula: placed.claim.plain(),
        latex: placed.claim.latex(),
    };
    plan.claims.iter().zip(&results.claims).map(judged).collect()
}

/// The rows stream, so the object round them is written by hand.
pub fn write(plan: &Plan, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    write!(
        out,
        "{{\n  \"version\": {VERSION},\n  \"title\": {},\n  \"rows\": [",
        json!(report::title(plan))
    )?;
    let first = plan.cases().next().and_then(Result::ok).map(|case| case.number);
    let add = |text: &mut String, row: &Row| {
        *text += if Some(row.case.number) == first { "\n    " } else { ",\n    " };
        *text += &indented(&fields(row, &plan.columns, &plan.survey.identity), "\n    ");
    };
    streamed(plan, results, |_| true, add, out)?;
    write!(out, "{}]", if first.is_some() { "\n  " } else { "" })?;
    write!(out, ",\n  \"derivations\": {}", indented(&results.derivations, "\n  "))?;
    write!(out, ",\n  \"claims\": {}", indented(&claims(plan, results), "\n  "))?;
    for (index, table) in plan.tables.iter().enumerate() {
        write!(out, "{}", if index == 0 { ",\n  \"tables\": [" } else { "," })?;
        write_table(table, plan, results, out)?;
    }
    write!(out, "{}", if plan.tables.is_empty() { "" } else { "\n  ]" })?;
    writeln!(out, "\n}}")
}

/// Pretty JSON, with `line_break` to start each new row. No string in it holds a bare one.
fn indented(value: &impl Serialize, line_break: &str) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default().replace('\n', line_break)
}

/// A row at a time, since a table can be far larger than the results.
fn write_table(
    table: &Table,
    plan: &Plan,
    results: &Results,
    out: &mut dyn Write,
) -> io::Result<()> {
    let ledger = Ledger::of(table, plan, results).map_err(io::Error::other)?;
    let entry = |entry: &Entry| match entry {
        Entry::Word(word) => json!(word.filed),
        Entry::Value(each) => value(each, false),
        Entry::Undefined | Entry::Absent => Json::Null,
    };
    let mut records =
        ledger.records().map(|record| record.iter().map(entry).collect::<Json>()).peekable();
    let (columns, is_empty) = (records.next(), records.peek().is_none());
    write!(out, "\n    {{\n      \"name\": {},", json!(table.name))?;
    write!(out, "\n      \"columns\": {},\n      \"rows\": [", indented(&columns, "\n      "))?;
    for (index, row) in records.enumerate() {
        write!(
            out,
            "{}\n        {}",
            if index == 0 { "" } else { "," },
            indented(&row, "\n        ")
        )?;
    }
    write!(out, "{}]\n    }}", if is_empty { "" } else { "\n      " })
}

pub fn fields(row: &Row, columns: &[Column], identity: &Identity) -> Map<String, Json> {
    let (case, board) = (&row.case, row.case.board.regular());
    let wrap = |board: &Board| match board.wrap() {
        Wrap::Axes(axes) => json!(axes),
        wrap => json!(wrap.to_string()),
    };
    let side = case.board.side().filter(|_| identity.side_names.is_empty());
    let sides = || board.into_iter().flat_map(|board| board.shape().sides());
    let named_sides =
        identity.side_names.iter().zip(sides()).map(|(name, side)| (&**name, json!(side)));
    let others = [
        Some(("dimension", json!(case.board.dimension()))),
        Some(("length", json!(case.board.length()))),
        identity.has_shape.then(|| ("board", json!(case.shape_ascii()))),
        (side.is_none() && board.is_some()).then(|| ("sides", sides().collect())),
        identity.has_wrap.then(|| ("wrap", json!(board.map(wrap)))),
        identity.has_rule.then(|| ("rule", json!(board.map(|board| board.rule().name())))),
        identity.has_game.then(|| ("game", json!(case.game.name()))),
        identity.has_name.then(|| ("name", json!(row.case.name()))),
    ];
    let named =
        [("side", json!(side))].into_iter().chain(named_sides).chain(others.into_iter().flatten());
    let mut fields: Map<String, Json> =
        named.map(|(name, value)| (name.to_owned(), value)).collect();
    let of_column = |(position, column): (usize, &Column)| {
        let (name, each) = (column.name(), row.value(Some(position)));
        let is_list = column.kind().breakdown().is_some_and(|breakdown| breakdown.is_list);
        let reason = match each.as_deref() {
            Some(Value::Outcome(reason)) => Some((format!("{name}_reason"), json!(reason.name()))),
            _ => None,
        };
        [(name.to_owned(), each.map_or(Json::Null, |each| value(&each, is_list)))]
            .into_iter()
            .chain(reason)
    };
    // With a single huge board, the columns are all that can be written in parallel.
    fields.extend(columns.par_iter().enumerate().flat_map_iter(of_column).collect::<Vec<_>>());
    fields
}

fn value(value: &Value, is_list: bool) -> Json {
    let powers = |key: &str, powers: &BTreeMap<BigUint, u64>| -> Json {
        powers
            .iter()
            .map(|(base, exponent)| json!({key: digits(base), "exponent": exponent}))
            .collect()
    };
    match value {
        Value::Count(count) => digits(count).into(),
        Value::Ratio(ratio) => numbers::ratio_json(ratio),
        Value::Approximate(number) => {
            json!({"numerator": null, "denominator": null, "decimal": number.decimal()})
        }
        Value::Index(index) => json!(index),
        Value::Parts(parts) if is_list => parts
            .iter()
            .filter(|(key, _)| *key != Key::Number(0))
            .map(|(_, part)| self::value(part, false))
            .collect(),
        Value::Parts(parts) => {
            parts.iter().map(|(key, count)| (key.to_string(), self::value(count, false))).collect()
        }
        Value::Factors(factors) => {
            json!({"text": factors.to_string(), "primes": powers("prime", &factors.primes), "unsplit": powers("part", &factors.unsplit)})
        }
        Value::Outcome(reason) => json!(reason.outcome().name()),
    }
}
