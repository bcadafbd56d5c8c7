//! One board's values as rows of text.

use std::io::{self, Write};

use crate::base::exact::{decimal, digits, fraction, is_exact_decimal};
use crate::maths::game::NO_GRAVITY;
use crate::maths::metric::Value;
use crate::study::plan::Column;
use crate::study::sweep::Case;

/// A fraction is printed beside its decimal up to this many bits; `--json` always has it.
const LONGEST_FRACTION_BITS: u64 = 400;

/// How the board was read, with its defaults spelled out.
pub fn reading(case: &Case) -> String {
    let game = case.game.unless_ordinary().map(|game| format!(", game {game}")).unwrap_or_default();
    let Some(board) = case.board.regular() else {
        return format!("{}: length {}{game}", case.board, case.board.length());
    };
    let sides = match board.side() {
        Some(side) => format!("side {side}"),
        None => format!("sides {}", board.shape().joined(" × ")),
    };
    let (shape, wrap) = (board.shape(), board.wrap().describe());
    format!(
        "{shape}: {sides}, dimension {}, length {}, {wrap}, rule {}{game}",
        board.dimension(),
        board.length(),
        board.rule()
    )
}

/// A value as rows of text. Counts keep every digit, ungrouped, so that they can be pasted.
pub fn describe(column: &Column, value: Option<&Value>) -> Vec<String> {
    let text = match value {
        None => "undefined".to_owned(),
        Some(Value::Count(count)) => digits(count),
        Some(Value::Index(index)) => index.to_string(),
        Some(Value::Ratio(ratio)) if ratio.is_integer() => fraction(ratio),
        Some(Value::Ratio(ratio))
            if ratio.numer().bits() + ratio.denom().bits() > LONGEST_FRACTION_BITS =>
        {
            format!("≈ {} (`--json` has the exact fraction)", decimal(ratio))
        }
        Some(Value::Ratio(ratio)) => {
            let is_exact = is_exact_decimal(ratio);
            format!("{} {} {}", fraction(ratio), if is_exact { "=" } else { "≈" }, decimal(ratio))
        }
        Some(Value::Approximate(number)) => format!("≈ {}", number.decimal()),
        Some(Value::Factors(factors)) => factors.typeset(usize::MAX),
        Some(Value::Outcome(reason)) => {
            return vec![
                reason.outcome().name().to_owned(),
                reason.to_string(),
                NO_GRAVITY.to_owned(),
            ];
        }
        Some(Value::Parts(parts)) => {
            let phrase = |(key, part)| {
                Some((column.kind().breakdown()?.phrase)(
                    &key,
                    &describe(column, Some(part)).concat(),
                ))
            };
            return parts.iter().filter_map(phrase).collect();
        }
    };
    vec![text]
}

pub fn write_facts(facts: &[(String, Vec<String>)], out: &mut dyn Write) -> io::Result<()> {
    let width = facts.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0).min(40);
    for (label, rows) in facts {
        for (number, row) in rows.iter().enumerate() {
            writeln!(out, "{:width$}  {row}", if number == 0 { label } else { "" })?;
        }
    }
    Ok(())
}
