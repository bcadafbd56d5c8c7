//! The CSV files: every board, and every digit.

use std::io::{self, Write};

use csv::ByteRecord;

use super::fields::{self, spreadsheet_safe};
use crate::base::diagnostic::Result;
use crate::base::exact::{fraction, signed_digits};
use crate::maths::derivation::Outcome;
use crate::maths::metric::Kind;
use crate::maths::metric::Value;
use crate::publish::page::files::{self, COMPARISON_CSV, DATA_CSV};
use crate::publish::render::file::{File, streamed};
use crate::publish::report::ledger::{Entry, Ledger};
use crate::study::engine::{Comparison, Results, Truth};
use crate::study::measure::Row;
use crate::study::plan::{Column, Plan};

/// The writer's buffer holds a usual batch of rows, so their text is copied only once.
const PIECE_BYTES: usize = 120_000;

pub fn files<'a>(plan: &'a Plan, results: &'a Results) -> Vec<File<'a>> {
    let mut files = vec![File::streamed(DATA_CSV, |out| data(plan, results, out))];
    for (position, column) in plan.columns.iter().enumerate() {
        files.extend(column.key().map(|_| {
            File::streamed(files::of_breakdown(column), move |out| {
                by_key(Some(position), false, plan, results, out)
            })
        }));
    }
    if let Some(comparison) = &results.comparison {
        let header =
            ["lines", "counted_by", "formula", "status", "value_numerator", "value_denominator"]
                .map(str::to_owned);
        files.push(File::streamed(COMPARISON_CSV, move |out| {
            write(
                &header,
                |_| false,
                |row, sheet| compare(comparison, row, sheet),
                plan,
                results,
                out,
            )
        }));
    }
    files
}

/// `data.csv`.
fn data(plan: &Plan, results: &Results, out: &mut dyn Write) -> io::Result<()> {
    by_key(None, true, plan, results, out)
}

/// A record for each board, or for each key of the breakdown at this position. With `has_single`,
/// it has the values of the columns that are no breakdowns.
pub fn by_key(
    position: Option<usize>,
    has_single: bool,
    plan: &Plan,
    results: &Results,
    out: &mut dyn Write,
) -> io::Result<()> {
    let broken_down = position.map(|position| &plan.columns[position]);
    let is_shown = |column: &Column| has_single && column.key().is_none();
    let single = Vec::from_iter(plan.columns.iter().enumerate().filter(|(_, it)| is_shown(it)));
    let mut header = Vec::from_iter(single.iter().flat_map(|(_, column)| fields::headings(column)));
    if let Some((column, breakdown)) = broken_down.and_then(|it| Some((it, it.kind().breakdown()?)))
    {
        let is_taken = column.is_own() || header.iter().any(|name| name == breakdown.counted);
        let name = if is_taken { column.name() } else { breakdown.counted };
        header.push(breakdown.field.to_owned());
        header.extend(
            fields::suffixes(column.kind_of_parts()).iter().map(|it| spreadsheet_safe(name) + it),
        );
    }
    let records = |row: &Row, sheet: &mut Sheet| {
        for &(position, column) in &single {
            fields::of_value(column.kind(), row.value(Some(position)).as_deref(), |field| {
                sheet.record.push_field(field.as_bytes())
            });
        }
        sheet.board_fields = sheet.record.len();
        let kind = broken_down.map_or(Kind::Count, Column::kind_of_parts);
        let mut write = |key: String, part: Option<&Value>| {
            sheet.record.push_field(key.as_bytes());
            fields::of_value(kind, part, |field| sheet.record.push_field(field.as_bytes()));
            sheet.write([]);
        };
        match row.value(position).as_deref().and_then(Value::parts) {
            Some(parts) => parts.iter().for_each(|(key, part)| write(key.to_string(), Some(part))),
            None if position.is_none() => sheet.write([]),
            None if !single.is_empty() => write(String::new(), None),
            None => {}
        }
    };
    write(
        &header,
        |column| is_shown(column) || Some(column) == broken_down,
        records,
        plan,
        results,
        out,
    )
}

fn compare(comparison: &Comparison, row: &Row, sheet: &mut Sheet) {
    let place = comparison.place(&row.case);
    let Truth { lines, is_enumerated } = &comparison.truths[place];
    let judge = if *is_enumerated { "enumeration" } else { "formula" };
    for entrant in &comparison.entrants {
        let (status, value) = match &entrant.outcomes[place] {
            Outcome::Value(value) => (if value == lines { "right" } else { "wrong" }, Some(value)),
            Outcome::OutsideRange => ("outside-range", None),
            Outcome::Undefined(_) => ("undefined", None),
            Outcome::OverLimit(_) => ("over-limit", None),
        };
        let [top, bottom] = value.map_or_else(Default::default, |value| {
            [value.numer(), value.denom()].map(signed_digits)
        });
        sheet.write([
            fraction(lines),
            judge.into(),
            spreadsheet_safe(&entrant.name),
            status.into(),
            top,
            bottom,
        ]);
    }
}

/// Each table that the experiment asks for, whole.
pub fn tables<'a>(plan: &'a Plan, results: &'a Results) -> Result<Vec<File<'a>>> {
    let mut files = Vec::new();
    for table in &plan.tables {
        let ledger = Ledger::of(table, plan, results).map_err(|error| table.origin.blame(error))?;
        files.push(File::streamed(files::of_table(table), move |out| {
            let mut writer = csv::Writer::from_writer(out);
            for record in ledger.records() {
                writer.write_record(record.iter().map(|entry| match entry {
                    Entry::Word(word) => spreadsheet_safe(&word.filed),
                    Entry::Value(value) => fields::single(value).unwrap_or_default(),
                    Entry::Undefined | Entry::Absent => String::new(),
                }))?;
            }
            writer.flush()
        }));
    }
    Ok(files)
}

/// CSV records that are being written. Each starts with the fields that name its board.
struct Sheet {
    writer: csv::Writer<Vec<u8>>,
    record: ByteRecord,
    board_fields: usize,
}

impl Default for Sheet {
    fn default() -> Self {
        let writer = csv::WriterBuilder::new()
            .buffer_capacity(PIECE_BYTES)
            .flexible(true)
            .from_writer(Vec::new());
        Self { writer, record: ByteRecord::new(), board_fields: 0 }
    }
}

impl Sheet {
    fn write(&mut self, last_fields: impl IntoIterator<Item = String>) {
        self.record.extend(last_fields);
        // A writer into memory that takes records of any length cannot fail.
        let _ = self.writer.write_byte_record(&self.record);
        self.record.truncate(self.board_fields);
    }
}

impl From<Sheet> for Vec<u8> {
    fn from(sheet: Sheet) -> Self {
        sheet.writer.into_inner().unwrap_or_default()
    }
}

fn write(
    header: &[String],
    wanted: impl Fn(&Column) -> bool,
    records: impl Fn(&Row, &mut Sheet) + Sync,
    plan: &Plan,
    results: &Results,
    out: &mut dyn Write,
) -> io::Result<()> {
    let identity = &plan.survey.identity;
    let mut sheet = Sheet::default();
    sheet.write(fields::board_headings(identity).into_iter().chain(header.iter().cloned()));
    out.write_all(&Vec::from(sheet))?;
    let add = |sheet: &mut Sheet, row: &Row| {
        sheet.record.clear();
        fields::of_board(&row.case, identity, |field| sheet.record.push_field(field.as_bytes()));
        sheet.board_fields = sheet.record.len();
        records(row, sheet);
    };
    streamed(plan, results, wanted, add, out)
}
