//! A row as the flat fields of a CSV file or a plain table: every digit, and no grouping.

use num_traits::Signed;

use crate::base::exact::{decimal, digits, signed_digits, with_digits};
use crate::maths::metric::{Kind, Value};
use crate::study::plan::{Column, Identity};
use crate::study::sweep::Case;

/// The fields that say which board a row is.
pub fn board_headings(identity: &Identity) -> Vec<String> {
    let side = identity.side_names.is_empty().then_some("side");
    let always = side
        .into_iter()
        .chain(identity.side_names.iter().map(|name| &**name))
        .chain(["dimension", "length"]);
    let optional = [
        ("board", identity.has_shape),
        ("wrap", identity.has_wrap),
        ("rule", identity.has_rule),
        ("game", identity.has_game),
        ("name", identity.has_name),
    ];
    always
        .chain(optional.into_iter().filter_map(|(name, is_needed)| is_needed.then_some(name)))
        .map(str::to_owned)
        .collect()
}

/// Gives a field for each of the [`board_headings`].
pub fn of_board(case: &Case, identity: &Identity, mut field: impl FnMut(&str)) {
    let (board, mut number) = (case.board.regular(), itoa::Buffer::new());
    if identity.side_names.is_empty() {
        field(case.board.side().map_or("", |side| number.format(side)));
    }
    for side in board.iter().flat_map(|board| board.shape().sides()).take(identity.side_names.len())
    {
        field(number.format(side));
    }
    field(board.map_or("", |board| number.format(board.dimension())));
    field(number.format(case.board.length()));
    if identity.has_shape {
        field(&spreadsheet_safe(&case.shape_ascii()));
    }
    if identity.has_wrap {
        field(&board.map_or_else(String::new, |board| board.wrap().to_string()));
    }
    if identity.has_rule {
        field(board.map_or("", |board| board.rule().name()));
    }
    if identity.has_game {
        field(case.game.name());
    }
    if identity.has_name {
        field(&spreadsheet_safe(case.name().unwrap_or_default()));
    }
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe marks it as text.
pub fn spreadsheet_safe(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

pub fn suffixes(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Count | Kind::Index | Kind::Factors => &[""],
        // A spreadsheet would read 8/9 as a date.
        Kind::Ratio => &["", "_numerator", "_denominator"],
        Kind::Outcome => &["", "_reason"],
        Kind::Breakdown(_) => &[],
    }
}

pub fn headings(column: &Column) -> impl Iterator<Item = String> {
    suffixes(column.kind()).iter().map(|suffix| spreadsheet_safe(column.name()) + suffix)
}

/// Gives a field for each of the kind's [`suffixes`].
pub fn of_value(kind: Kind, value: Option<&Value>, mut field: impl FnMut(&str)) {
    let Some(value) = value else { return suffixes(kind).iter().for_each(|_| field("")) };
    match value {
        Value::Count(count) => with_digits(count, &mut field),
        _ => single(value).iter().for_each(|text| field(text)),
    }
    match value {
        Value::Ratio(ratio) => {
            for part in [ratio.numer(), ratio.denom()] {
                match part.is_negative() {
                    true => field(&signed_digits(part)),
                    false => with_digits(part.magnitude(), &mut field),
                }
            }
        }
        Value::Approximate(_) => ["", ""].into_iter().for_each(field),
        Value::Outcome(reason) => field(reason.name()),
        Value::Count(_) | Value::Index(_) | Value::Factors(_) | Value::Parts(_) => {}
    }
}

/// A value in one field, unless it is a breakdown. A ratio is its decimal.
pub fn single(value: &Value) -> Option<String> {
    Some(match value {
        Value::Count(count) => digits(count),
        Value::Ratio(ratio) if ratio.is_integer() => signed_digits(ratio.numer()),
        Value::Ratio(ratio) => decimal(ratio),
        Value::Approximate(number) => number.decimal(),
        Value::Index(index) => index.to_string(),
        Value::Factors(factors) => factors.to_string(),
        Value::Outcome(reason) => reason.outcome().name().to_owned(),
        Value::Parts(_) => return None,
    })
}
