//! Reads another program's table of lines, and checks it against the walk.
//!
//! `table` reduces the text to values in brackets, `layout` divides those into entries, `notation`
//! turns an entry into cells, and `reading` chooses the layout and notation that fit best.
//! `doubts` and `misreading` refuse what that may have misread, and `report` lists the faults.

mod doubts;
mod layout;
mod misreading;
mod notation;
mod reading;
mod report;
mod table;

use std::ops::Range;

use crate::base::diagnostic::{Error, Result, Source, excerpt, listed};
use crate::base::exact::{in_words, whole};
use crate::maths::board::Board;
use crate::maths::enumerate::{Grid, too_large};
use doubts::{COMPUTED, check_is_understood};
use notation::{Entry, Notation};
use reading::{BoardLines, Reading};
pub use reading::{Convention, Problem};
pub use report::Audit;
use report::{compare, newlines};
use table::{Table, unreadable};

/// The limit on cells along all lines, since every line is held in memory.
const MAX_VISITS: u64 = 5_000_000;
/// A file may have this many tokens beyond what a table for the board could need.
const SPARE_TOKENS: u64 = 500_000;

/// Cells in the table count from `origin`, and may stand in any order within an entry.
pub fn audit(board: &Board, source: &Source, origin: u64) -> Result<Audit> {
    let grid = Grid::of(board)?;
    if grid.visits() > MAX_VISITS.into() {
        let size = format!("{} cells along its lines to audit", in_words(&whole(grid.visits())));
        return Err(too_large(board, &size, MAX_VISITS));
    }
    let known = BoardLines::of(grid)?;
    judge(&known, &source.text, origin).map_err(|error| error.within(source))
}

fn judge(known: &BoardLines, text: &str, origin: u64) -> Result<Audit> {
    let tables = table::candidates(text, most_tokens(known))?;
    let asked = Convention { origin, is_reversed: false };
    let best = known.best_reading(&tables, origin);
    misreading::check(known, &tables[0], best.as_ref(), text)?;
    let Some(reading) = best.as_ref().filter(|reading| reading.is_convincing()) else {
        return without_lines(known, &tables, text, best.as_ref(), origin);
    };
    check_is_understood(known, reading, text)?;
    Ok(Audit {
        read_as: Some(format!("{}, {}", reading.notation.name(), reading.layout.name)),
        left_out: left_out(reading, text),
        better_convention: Some(reading.convention).filter(|&convention| convention != asked),
        ..compare(known, reading.entries(), reading.notation, asked, text)
    })
}

/// Every token is held in memory, so a small board is not allowed a huge file.
fn most_tokens(BoardLines { grid, lines, .. }: &BoardLines) -> u64 {
    let as_records = grid.length() * 4 * (grid.axes.len() as u64 + 1);
    let as_picture = grid.cells.saturating_mul(3);
    as_records.max(as_picture).saturating_mul(lines.len() as u64).saturating_add(SPARE_TOKENS)
}

/// If no reading finds lines, there is a verdict only if the table is empty or the board has no lines.
fn without_lines(
    known: &BoardLines,
    tables: &[Table],
    text: &str,
    best: Option<&Reading>,
    origin: u64,
) -> Result<Audit> {
    let numbers = &tables[0];
    let is_empty = numbers.atoms.is_empty() && !text.contains(char::is_alphanumeric);
    if is_empty || known.lines.is_empty() {
        let lists = numbers.lists.iter().filter(|list| list.outer_height == usize::MAX);
        let height = lists.map(|list| list.height - 1).max().unwrap_or(0).max(1);
        let entries = numbers.lists.iter().filter(|list| list.height == height);
        let entries = if numbers.lists.is_empty() {
            numbers.rows.iter().collect()
        } else {
            Vec::from_iter(entries)
        };
        let entries = entries.iter().filter(|_| !numbers.atoms.is_empty());
        let entries: Vec<Entry> = entries.map(|list| Entry::of(list, &numbers.atoms)).collect();
        let asked = Convention { origin, is_reversed: false };
        return Ok(compare(known, &entries, Notation::Plain, asked, text));
    }
    if let Some(span) = &numbers.computed {
        return Err(unreadable(span, COMPUTED));
    }
    let closest = best.map_or_else(String::new, |best| {
        let (name, lines, entries) = (best.notation.name(), best.lines, best.entries().len());
        format!("\n  closest: {name}, which makes lines of {lines} of its {entries} entries")
    });
    Err(Error::new(format!(
        "cannot read this as a table for {}: no reading makes half of its entries lines\n  \
         tried: indices, coordinates, packed digits, names such as a1, pictures in 0 and 1, and bit masks,\n    \
         in lists, in rows and in one run, counted from 0 and from 1, with the axes in either order{closest}",
        known.grid.board
    ))
    .help("check the board and its `--length`, and that the file holds just one table"))
}

fn left_out(reading: &Reading, text: &str) -> Vec<String> {
    const MOST_SHOWN: usize = 5;
    let strays = reading.layout.strays.iter().map(|atom| &atom.span);
    let spans: Vec<&Range<usize>> = reading.table.left_out.iter().chain(strays).collect();
    let shown = spans.iter().take(MOST_SHOWN).map(|&span| {
        format!("{} (row {})", excerpt(&text[span.clone()]), 1 + newlines(&text[..span.start]))
    });
    let more = (spans.len() > MOST_SHOWN).then(|| format!("{} more", spans.len() - MOST_SHOWN));
    let values = (!spans.is_empty()).then(|| listed(shown.chain(more)));
    let padding = reading.is_padded.then_some("the first entry, which is padding or a heading");
    let marker = reading.is_terminated.then_some("the last entry, which marks the end");
    padding
        .into_iter()
        .chain(marker)
        .chain(reading.layout.trimmed)
        .map(str::to_owned)
        .chain(values)
        .collect()
}

#[cfg(test)]
mod tests;
