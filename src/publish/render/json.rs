//! `data.json`, and the row of it that `count --json` prints.

use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value as Json, json};

use crate::base::exact::{decimal, digits, signed_digits};
use crate::maths::board::Wrap;
use crate::maths::derivation::Judgement;
use crate::maths::metric::Value;
use crate::publish::report;
use crate::study::engine::{Identity, Results, Row};
use crate::study::experiment::{Column, Plan};

const VERSION: u32 = 1;
/// Rows are turned to text this many at a time, on all cores.
const BATCH: usize = 256;

#[derive(Serialize)]
pub(super) struct Data<'a> {
    version: u32,
    title: String,
    rows: Rows<'a>,
    derivations: &'a [Judgement],
    claims: &'a [Judgement],
}

impl<'a> Data<'a> {
    pub(super) fn of(plan: &'a Plan, results: &'a Results) -> Self {
        Self {
            version: VERSION,
            title: report::title(plan),
            rows: Rows(&results.rows, &plan.columns),
            derivations: &results.derivations,
            claims: &results.claims,
        }
    }
}

struct Rows<'a>(&'a [Row], &'a [Column]);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(rows, columns) = *self;
        let identity = Identity::of(rows);
        let batch = |rows: &[Row]| {
            rows.par_iter().map(|row| fields(row, columns, identity)).collect::<Vec<_>>()
        };
        serializer.collect_seq(rows.chunks(BATCH).flat_map(batch))
    }
}

pub(super) fn write(plan: &Plan, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, &Data::of(plan, results))?;
    writeln!(out)
}

pub fn row(row: &Row, columns: &[Column]) -> Map<String, Json> {
    fields(row, columns, Identity::of(std::slice::from_ref(row)))
}

fn fields(row: &Row, columns: &[Column], identity: Identity) -> Map<String, Json> {
    let board = &row.case.board;
    let wrap = || match board.wrap() {
        Wrap::Axes(axes) => json!(axes),
        wrap => json!(wrap.to_string()),
    };
    let named = [
        Some(("side", json!(board.side()))),
        Some(("dimension", json!(board.dimension()))),
        Some(("length", json!(board.length()))),
        identity.has_shape.then(|| ("board", json!(board.shape().ascii()))),
        board.side().is_none().then(|| ("sides", board.shape().sides().collect())),
        identity.has_wrap.then(|| ("wrap", wrap())),
        identity.has_rule.then(|| ("rule", json!(board.rule().name()))),
        identity.has_name.then(|| ("name", json!(row.case.name()))),
    ];
    let mut fields: Map<String, Json> =
        named.into_iter().flatten().map(|(name, value)| (name.to_owned(), value)).collect();
    // One huge board has only its columns to share among the cores.
    let written: Vec<Json> =
        row.values.par_iter().map(|value| value.as_ref().map_or(Json::Null, self::value)).collect();
    for ((column, value), json) in columns.iter().zip(&row.values).zip(written) {
        fields.insert(column.name().to_owned(), json);
        if let Some(Value::Outcome(reason)) = value {
            fields.insert("outcome_reason".to_owned(), json!(reason.name()));
        }
    }
    fields
}

fn value(value: &Value) -> Json {
    let powers = |key: &str, powers: &BTreeMap<BigUint, u64>| -> Json {
        powers
            .iter()
            .map(|(base, exponent)| json!({key: digits(base), "exponent": exponent}))
            .collect()
    };
    match value {
        Value::Count(count) => digits(count).into(),
        Value::Ratio(ratio) => {
            json!({"numerator": signed_digits(ratio.numer()), "denominator": signed_digits(ratio.denom()), "decimal": decimal(ratio)})
        }
        Value::Delta(delta) => json!(delta),
        Value::ByDelta(lines) => lines.iter().map(digits).collect(),
        Value::Factors(factors) => {
            json!({"text": factors.to_string(), "primes": powers("prime", &factors.primes), "unsplit": powers("part", &factors.unsplit)})
        }
        Value::Distribution(cells) => {
            cells.iter().map(|(lines, cells)| (digits(lines), digits(cells))).collect()
        }
        Value::Outcome(reason) => json!(reason.outcome().name()),
    }
}
