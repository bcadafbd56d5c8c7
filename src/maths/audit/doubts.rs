//! Refuses a table if a part of it may not mean what the best reading takes it to.

use std::collections::HashSet;

use super::notation::Entry;
use super::reading::{BoardLines, Problem, Reading};
use super::table::unreadable;
use crate::base::diagnostic::Result;

pub const COMPUTED: &str =
    "this value is part of a calculation or a range, which the audit does not work out";

pub fn check_is_understood(known: &BoardLines, reading: &Reading, text: &str) -> Result<()> {
    if let Some(span) = &reading.table.computed {
        return Err(unreadable(span, COMPUTED));
    }
    if let Some(stray) = reading.layout.unexplained() {
        return Err(unreadable(&stray.span, "this value stands outside any entry"));
    }
    check_is_uniform(reading, text)?;
    let (mut owners, mut misshapen, mut crooked) = (HashSet::new(), Vec::new(), Vec::new());
    for entry in reading.entries() {
        match known.find(entry, reading.notation, reading.convention) {
            Ok(_) => drop(owners.insert(entry.owner)),
            Err(Problem::WrongLength { .. } | Problem::OffTheBoard | Problem::Unreadable) => {
                misshapen.push(entry);
            }
            Err(Problem::NotStraight) => crooked.push(entry),
            Err(Problem::Duplicate { .. }) => {}
        }
    }
    let is_foreign = |entry: &&&Entry| entry.owner.is_some() && !owners.contains(&entry.owner);
    // One crooked entry may have a label of its own, but a label on several is another field.
    let mut labels = HashSet::new();
    let other_field = crooked.iter().filter(is_foreign).find(|entry| !labels.insert(entry.owner));
    if let Some(Entry { at, .. }) = misshapen.iter().find(is_foreign).or(other_field) {
        let message = "this is not a line, and is written unlike the entries that are";
        return Err(unreadable(&(*at..at + 1), message));
    }
    let is_short = reading.entries().len() - misshapen.len() < known.lines.len();
    match reading.table.unknown.as_ref().filter(|_| is_short) {
        Some(span) => {
            Err(unreadable(span, "the table is short of lines, and this word may stand for some"))
        }
        None => Ok(()),
    }
}

/// A `#` before only some entries may comment them out, so refuse the table. The same goes for
/// a word among only some entries. A mark on most entries is just the language's syntax.
fn check_is_uniform(reading: &Reading, text: &str) -> Result<()> {
    let entries = reading.entries();
    let is_few = |count: usize| count > 0 && 2 * count <= entries.len();
    let is_marked = |entry: &&Entry| {
        let (before, rest) = text.split_at(entry.at);
        before.trim_end_matches(' ').ends_with(['#', '\'', '%', '!'])
            && rest.starts_with(['(', '[', '{'])
    };
    let marked: Vec<&Entry> = entries.iter().filter(is_marked).collect();
    if is_few(marked.len()) {
        return Err(unreadable(
            &(marked[0].at..marked[0].at + 1),
            "this entry may be commented out",
        ));
    }
    let intruders = &reading.table.intruders;
    match is_few(intruders.len()) {
        true => Err(unreadable(&intruders[0], "this word may stand for a cell or an entry")),
        false => Ok(()),
    }
}
