//! A value as a table on a page shows it.

use super::digits::Digits;
use super::ledger::Entry;
use crate::base::exact::Shown;
use crate::maths::metric::Value;
use crate::publish::page::text::Text;

/// Digits of a whole number in a column of its own, and in a table that has many across.
pub const ROOMY: u64 = 24;
pub const NARROW: u64 = 12;
/// Digits of one prime factor.
const FACTOR_ROOM: usize = 20;
const MOST_LISTED_CHARACTERS: usize = 56;
pub const GAP: &str = "…";

/// A cell's text, and what a note under the table must say about it.
#[derive(Clone, Default)]
pub struct Cell {
    pub text: String,
    /// If it holds mathematics, this takes the place of `text`.
    pub typeset: Option<Text>,
    pub is_rounded: bool,
    /// Its author asked for that, so it has no mark.
    pub is_rounded_unmarked: bool,
    pub is_cut: bool,
    pub is_undefined: bool,
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<Shown> for Cell {
    fn from(shown: Shown) -> Self {
        Self { text: shown.marked(), is_rounded: !shown.is_exact, ..Self::default() }
    }
}

impl Cell {
    pub fn of(entry: Entry, digits: Digits, room: u64) -> Self {
        let value = match entry {
            Entry::Value(value) => value,
            Entry::Word(word) => return word.shown.into(),
            Entry::Undefined => return Self::undefined(),
            Entry::Absent => return Self::default(),
        };
        match &*value {
            Value::Outcome(reason) => reason.outcome().in_words().to_owned().into(),
            Value::Factors(factors) => {
                Self::list(factors.typeset_each(FACTOR_ROOM).into_iter().map(Self::from), "·")
            }
            value => Self::number(value, digits, room),
        }
    }

    pub fn number(value: &Value, digits: Digits, room: u64) -> Self {
        match digits.shown(value, room) {
            Some(shown) if digits.is_chosen() && value.approximate().is_none() => {
                Self { is_rounded_unmarked: !shown.is_exact, ..shown.bare().into() }
            }
            shown => shown.map_or_else(Self::undefined, Self::from),
        }
    }

    pub fn into_text(self) -> Text {
        self.typeset.unwrap_or_else(|| self.text.into())
    }

    pub fn undefined() -> Self {
        Self { text: "–".to_owned(), is_undefined: true, ..Self::default() }
    }

    /// As many of the items as fit, with `between` them.
    pub fn list(items: impl IntoIterator<Item = Self>, between: &str) -> Self {
        let (mut kept, mut length, mut list) = (Vec::new(), 0, Self::default());
        for item in items {
            length += item.text.chars().count() + between.chars().count();
            list.is_cut = length > MOST_LISTED_CHARACTERS && !kept.is_empty();
            if list.is_cut {
                kept.push(GAP.to_owned());
                break;
            }
            list.is_rounded |= item.is_rounded;
            kept.push(item.text);
        }
        Self { text: kept.join(between), ..list }
    }
}
