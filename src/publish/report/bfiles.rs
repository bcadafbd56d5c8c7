//! A column as the integer sequence that the OEIS takes: a run of terms, a triangle or an array.

use std::collections::HashMap;

use num_bigint::BigInt;

use crate::base::diagnostic::counted;
use crate::base::exact::{grouped, signed_digits};
use crate::maths::metric::{Keys, Kind};
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::{Format, Plan};
use crate::study::sweep::Variable;

/// The OEIS takes no longer row in a b-file.
const MOST_CHARACTERS: usize = 1000;

#[derive(Default)]
pub struct BFiles {
    pub made: Vec<BFile>,
    /// Warnings about files that were cut short, or could not be made.
    pub warnings: Vec<String>,
    /// A note that names the columns that are not counts.
    pub note: Option<String>,
}

pub struct BFile {
    pub name: String,
    /// `n a(n)` on each row, and nothing else.
    pub text: String,
}

pub struct Terms<'a> {
    /// The index of the first term.
    pub offset: u64,
    pub terms: Box<dyn Iterator<Item = BigInt> + 'a>,
}

/// Why a column makes no sequence.
pub enum NoSequence {
    /// Nobody would expect one: it is a ratio, say, or a word.
    NotACount,
    Because(&'static str),
}

pub fn of(plan: &Plan, results: &Results) -> BFiles {
    let (mut files, mut others) = (BFiles::default(), Vec::new());
    for (position, column) in plan.columns.iter().enumerate().filter(|_| plan.writes(Format::BFile))
    {
        let name = format!("b-{}.txt", column.slug());
        let Terms { offset, terms } = match terms(position, plan, results) {
            Ok(terms) => terms,
            Err(NoSequence::NotACount) => {
                others.push(column.name());
                continue;
            }
            Err(NoSequence::Because(why)) => {
                files.warnings.push(format!("{name} was not written: {why}"));
                continue;
            }
        };
        let (mut text, mut written, mut why) = (String::new(), 0, None);
        for (n, term) in (offset..).zip(terms) {
            let row = format!("{n} {}", signed_digits(&term));
            if row.len() > MOST_CHARACTERS {
                why = Some(format!(
                    "the OEIS takes no row over {} characters",
                    grouped(MOST_CHARACTERS)
                ));
                break;
            }
            text += &(row + "\n");
            written += 1;
        }
        let has_gap = || terms_computed(position, plan, results).is_some_and(|all| written < all);
        let why = why.or_else(|| has_gap().then(|| "the next is left out or undefined".to_owned()));
        files.warnings.extend(why.map(|why| {
            format!("{name} stops after {}, as {why}", counted(grouped(written), "term"))
        }));
        files.made.push(BFile { name, text });
    }
    files.note = (!others.is_empty())
        .then(|| format!("a b-file holds counts, so there is none for {}", others.join(", ")));
    files
}

/// The terms of one column, up to the first that is undefined.
pub fn terms<'a>(
    position: usize,
    plan: &'a Plan,
    results: &'a Results,
) -> Result<Terms<'a>, NoSequence> {
    let (column, rows) = (&plan.columns[position], &results.rows[..]);
    let is_whole =
        || rows.iter().filter_map(|row| row.value(Some(position))).all(|value| value.is_whole());
    let term = move |row: &Row| Some(row.number(Some(position))?.into_raw().0);
    let parts = move |row: &Row| -> Option<Vec<BigInt>> {
        let value = row.value(Some(position))?;
        value.parts()?.iter().map(|(_, part)| Some(part.number()?.into_raw().0)).collect()
    };
    let terms = match (column.kind(), plan.consecutive()) {
        (Kind::Breakdown(_), _) if !is_whole() => return Err(NoSequence::NotACount),
        (Kind::Breakdown(breakdown), _) if !matches!(breakdown.keys, Keys::Run { .. }) => {
            return Err(NoSequence::Because("its keys do not run through consecutive numbers"));
        }
        (Kind::Breakdown(_), _) if let [row] = rows => {
            let first =
                row.value(Some(position)).and_then(|it| it.parts()?.iter().next()?.0.number());
            let offset = first.and_then(|key| key.to_integer().try_into().ok()).unwrap_or(0);
            Terms { offset, terms: Box::new(parts(row).into_iter().flatten()) }
        }
        (Kind::Breakdown(_), [variable]) => {
            Terms { offset: 1, terms: Box::new(run(rows, variable).map_while(parts).flatten()) }
        }
        (Kind::Breakdown(_), _) => {
            return Err(NoSequence::Because("a triangle needs a sweep of just one parameter"));
        }
        (kind, _) if kind != Kind::Count && !column.is_own() => return Err(NoSequence::NotACount),
        _ if column.is_own() && !is_whole() => {
            return Err(NoSequence::NotACount);
        }
        (_, [variable]) => {
            let rows = &rows[rows.iter().take_while(|row| term(row).is_none()).count()..];
            let offset = rows.first().and_then(|row| place(row, variable)).unwrap_or(0);
            Terms { offset, terms: Box::new(run(rows, variable).map_while(term)) }
        }
        (_, [first, second]) => {
            Terms { offset: 1, terms: Box::new(antidiagonals(rows, first, second, term)) }
        }
        _ => {
            return Err(NoSequence::Because(
                "the sweep is not of one or two consecutive parameters",
            ));
        }
    };
    let mut rest = terms.terms.peekable();
    rest.peek().ok_or(NoSequence::Because("it has no first term"))?;
    Ok(Terms { terms: Box::new(rest), ..terms })
}

/// How many terms the file would have with no gap among its boards.
fn terms_computed(position: usize, plan: &Plan, results: &Results) -> Option<usize> {
    let size = |row: &Row| {
        Some(row.value(Some(position))?.parts().map_or(1, |parts| parts.iter().count()))
    };
    let [first, second] = plan.consecutive() else {
        return Some(results.rows.iter().filter_map(size).sum());
    };
    // An array is read only as far as its antidiagonals are whole.
    let width = |variable| {
        let places = || results.rows.iter().filter_map(|row| place(row, variable));
        Some((places().max()? - places().min()? + 1) as usize)
    };
    width(first).min(width(second)).map(|side| side * (side + 1) / 2)
}

fn place(row: &Row, variable: &Variable) -> Option<u64> {
    variable.of(&row.case)?.number()
}

/// The rows up to the first gap, which a condition may leave.
fn run<'a>(rows: &'a [Row], variable: &'a Variable) -> impl Iterator<Item = &'a Row> {
    let start = rows.first().and_then(|row| place(row, variable)).unwrap_or(0);
    (start..)
        .zip(rows)
        .map_while(move |(number, row)| (place(row, variable) == Some(number)).then_some(row))
}

/// Each antidiagonal with `first` rising, as far as they are whole.
fn antidiagonals<'a>(
    rows: &'a [Row],
    first: &Variable,
    second: &Variable,
    term: impl Fn(&Row) -> Option<BigInt> + 'a,
) -> impl Iterator<Item = BigInt> + 'a {
    let at: HashMap<(u64, u64), &Row> = rows
        .iter()
        .filter_map(|row| Some(((place(row, first)?, place(row, second)?), row)))
        .collect();
    let (top, left) = (
        at.keys().map(|key| key.0).min().unwrap_or(0),
        at.keys().map(|key| key.1).min().unwrap_or(0),
    );
    let diagonal = move |sum: u64| -> Option<Vec<BigInt>> {
        (0..=sum).map(|step| term(at.get(&(top + step, left + sum - step))?)).collect()
    };
    (0..).map_while(diagonal).flatten()
}
