//! Reads another program's table of lines, and checks it against the walk.
//!
//! `table` reduces the text to values in brackets, `layout` divides those into entries, `notation`
//! turns an entry into cells, and `reading` chooses the layout and notation that fit best.

mod layout;
mod misreading;
mod notation;
mod reading;
mod table;

use std::collections::HashSet;
use std::ops::Range;

use crate::base::diagnostic::{Error, Result, Source, excerpt, listed};
use crate::base::exact::{in_words, whole};
use crate::maths::board::{Board, cell_text};
use crate::maths::enumerate::{Grid, too_large};
use notation::{Cell, Entry, Notation};
use reading::{BoardLines, Reading, sorted};
pub use reading::{Convention, Problem};
use table::{Table, unreadable};

/// The limit on cells along all lines, since every line is held in memory.
const MAX_VISITS: u64 = 5_000_000;
/// A file may have this many tokens beyond what a table for the board could need.
const SPARE_TOKENS: u64 = 500_000;
/// Pairs of a bad entry and a missing line that are compared in search of a suggestion.
const MAX_COMPARISONS: usize = 5_000_000;

/// What a table gets wrong. Lines are written as indices or coordinates, as its entries are.
#[derive(Default)]
pub struct Audit {
    pub entries: usize,
    pub lines: usize,
    /// How the table was read, unless it is empty.
    pub read_as: Option<String>,
    /// The values that were taken to be no part of the table.
    pub left_out: Vec<String>,
    pub faults: Vec<Fault>,
    pub missing: Vec<String>,
    /// Another convention, under which more of the entries would be lines.
    pub better_convention: Option<Convention>,
}

impl Audit {
    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && self.missing.is_empty()
    }
}

/// A bad entry. Entries and rows count from 1.
pub struct Fault {
    pub entry: usize,
    pub row: usize,
    pub written: String,
    pub problem: Problem,
    /// The missing line that shares most cells with it.
    pub nearest_missing: Option<String>,
}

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

const COMPUTED: &str =
    "this value is part of a calculation or a range, which the audit does not work out";

/// Refuses to judge a table if some of it may not mean what this reading takes it to.
fn check_is_understood(known: &BoardLines, reading: &Reading, text: &str) -> Result<()> {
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

fn compare(
    known: &BoardLines,
    entries: &[Entry],
    notation: Notation,
    convention: Convention,
    text: &str,
) -> Audit {
    let (BoardLines { grid, lines, .. }, origin) = (known, convention.origin);
    let mut listed_at = vec![None; lines.len()];
    let mut problems = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let line = known.find(entry, notation, convention);
        match line.map(|line| *listed_at[line].get_or_insert(number)) {
            Ok(first) if first == number => {}
            Ok(first) => problems.push((number, Problem::Duplicate { of_entry: first })),
            Err(problem) => problems.push((number, problem)),
        }
    }
    let missing: Vec<&Vec<u64>> =
        lines.iter().zip(&listed_at).filter(|(_, at)| at.is_none()).map(|(line, _)| line).collect();

    let cells = |entry: &Entry| notation.cells(entry, grid, origin as i64).unwrap_or_default();
    let first_cell = entries.iter().find_map(|entry| cells(entry).into_iter().next());
    let write_line = |line: &Vec<u64>| {
        let cell = |&cell: &u64| match first_cell {
            Some(Cell::Coordinates(_)) => grid.cell_text(cell, origin),
            Some(Cell::Flat(_)) | None => (cell + origin).to_string(),
        };
        line.iter().map(cell).collect::<Vec<_>>().join(" ")
    };
    let suggested =
        MAX_COMPARISONS / missing.len().max(1) / grid.length().min(1000).pow(2) as usize;
    let (mut row, mut counted) = (1, 0);
    let fault = |(rank, (number, problem)): (usize, (usize, Problem))| {
        let entry = &entries[number - 1];
        let at = entry.at.max(counted);
        row += newlines(&text[counted..at]);
        counted = at;
        let cells = cells(entry);
        let indices = cells.iter().filter_map(|cell| known.index(cell, convention)).collect();
        let nearest = (rank <= suggested).then(|| nearest(&sorted(indices), &missing)).flatten();
        Fault {
            entry: number,
            row,
            written: written(entry, &cells, notation, text),
            problem,
            nearest_missing: nearest.map(write_line),
        }
    };
    Audit {
        entries: entries.len(),
        lines: lines.len(),
        faults: problems.into_iter().enumerate().map(fault).collect(),
        missing: missing.iter().copied().map(write_line).collect(),
        ..Audit::default()
    }
}

fn newlines(text: &str) -> usize {
    text.matches('\n').count()
}

/// The first line that shares most cells with these, if it shares at least half its own.
fn nearest<'a>(cells: &[u64], lines: &[&'a Vec<u64>]) -> Option<&'a Vec<u64>> {
    let shared =
        |line: &Vec<u64>| line.iter().filter(|cell| cells.binary_search(cell).is_ok()).count();
    lines
        .iter()
        .copied()
        .rev()
        .max_by_key(|line| shared(line))
        .filter(|line| 2 * shared(line) >= line.len())
}

/// An entry's cells, after its own spelling where that is different.
fn written(entry: &Entry, cells: &[Cell], notation: Notation, text: &str) -> String {
    let cell = |cell: &Cell| match cell {
        Cell::Flat(index) => index.to_string(),
        Cell::Coordinates(parts) => cell_text(parts),
    };
    let cells = cells.iter().map(cell).collect::<Vec<_>>().join(" ");
    if matches!(notation, Notation::Plain | Notation::CellByCell) && !cells.is_empty() {
        return cells;
    }
    let values: Vec<&str> = entry.atoms.iter().map(|atom| &text[atom.span.clone()]).collect();
    let spelling = format!("`{}`", excerpt(&values.join(" ")));
    if cells.is_empty() { spelling } else { format!("{spelling} = {cells}") }
}

#[cfg(test)]
mod tests;
