//! The ways in which a table's values can be divided into entries.

use std::ops::Range;

use super::notation::Entry;
use super::table::{Atom, Owner, Table};

/// An entry of a cube's picture has three levels of brackets, and a constructor may add one.
const HIGHEST_ENTRY: usize = 4;

#[derive(Clone)]
pub struct Layout<'a> {
    pub name: &'static str,
    pub entries: Vec<Entry<'a>>,
    /// What was taken off every entry.
    pub trimmed: Option<&'static str>,
    /// Values that are in no entry.
    pub strays: Vec<&'a Atom<'a>>,
}

impl<'a> Layout<'a> {
    /// The layouts that the table's own brackets and rows give.
    pub fn written(table: &'a Table<'a>) -> Vec<Self> {
        let highest = table.lists.iter().map(|list| list.height).max().unwrap_or(0);
        let at_height = |height: usize| {
            let lists = table
                .lists
                .iter()
                .filter(|list| (list.height..list.outer_height).contains(&height));
            let (mut entries, mut strays, mut next) = (Vec::new(), Vec::new(), 0);
            for list in lists {
                strays.extend(&table.atoms[next..list.atoms.start]);
                entries.push(Entry::of(list, &table.atoms));
                next = list.atoms.end;
            }
            strays.extend(&table.atoms[next..]);
            Self { strays, ..Self::new("one entry to a list", entries) }
        };
        let rows = table.rows.iter().map(|row| Entry::of(row, &table.atoms)).collect();
        let mut layouts: Vec<Self> = (1..=highest.min(HIGHEST_ENTRY)).map(at_height).collect();
        layouts.push(Self::new("one entry to a row", rows));
        let trimmed: Vec<Self> = layouts.iter().filter_map(Self::without_extra_column).collect();
        layouts.extend(trimmed);
        layouts
    }

    /// One run of values, cut after every `size` of them.
    ///
    /// Where brackets or rows mark out entries of that size, a run would hide any that they
    /// mark out wrongly, so there is none.
    pub fn run(table: &'a Table<'a>, size: usize, length: usize) -> Option<Self> {
        let innermost = table.lists.iter().filter(|list| list.height == 1);
        let lists: Vec<&Range<usize>> = innermost.map(|list| &list.atoms).collect();
        let rows: Vec<&Range<usize>> = table.rows.iter().map(|row| &row.atoms).collect();
        let are_cells = size > length && lists.iter().all(|list| list.len() * length == size);
        let marked = if lists.is_empty() || are_cells { &rows } else { &lists };
        let exact = marked.iter().filter(|atoms| atoms.len() == size).count();
        let straddles =
            lists.len() > 1 && !are_cells && lists.iter().any(|list| list.len() % size > 0);
        let has_entries =
            table.lists.iter().any(|list| list.height > 1 && list.atoms.len() == size);
        let is_whole_line = size == 1 && length > 1;
        if !is_whole_line && (2 * exact >= marked.len() || straddles || has_entries) {
            return None;
        }
        let is_padded = table.atoms.len() % size == 1 && table.atoms[0].value.number() == 0;
        let (padding, atoms) = table.atoms.split_at(usize::from(is_padded));
        let entry = |atoms: &'a [Atom<'a>]| Entry {
            atoms,
            at: atoms[0].span.start,
            owner: atoms[0].owner,
            is_nested: false,
        };
        let entries = padding.chunks(1).chain(atoms.chunks(size)).map(entry).collect();
        Some(Self::new(if size == 1 { "one entry to a value" } else { "in one run" }, entries))
    }

    fn new(name: &'static str, entries: Vec<Entry<'a>>) -> Self {
        Self { name, entries, trimmed: None, strays: Vec::new() }
    }

    /// A value that no label explains, as `id` does in `{id: 1, cells: [0, 1, 2]}`.
    pub fn unexplained(&self) -> Option<&Atom<'a>> {
        self.strays.iter().copied().find(|atom| !matches!(atom.owner, Some(Owner::Label(_))))
    }

    /// Entries may be numbered, or padded so that their cells count from 1, or end in a marker.
    fn without_extra_column(&self) -> Option<Self> {
        let column = |pick: fn(&'a [Atom<'a>]) -> Option<&'a Atom<'a>>| -> Option<Vec<i64>> {
            let numbers = self.entries.iter().map(|entry| Some(pick(entry.atoms)?.value.number()));
            numbers.collect::<Option<Vec<_>>>().filter(|numbers| numbers.len() > 1)
        };
        let (first, last) = (column(<[_]>::first)?, column(<[_]>::last)?);
        let rises_by = |column: &[i64], step| {
            (-1..=1).contains(&column[0])
                && column.windows(2).all(|x| x[0].checked_add(step) == Some(x[1]))
        };
        let (from_start, trimmed) = if rises_by(&first, 1) || rises_by(&first, 0) {
            (1, "the first value of each entry, which numbers or pads it")
        } else if rises_by(&last, 0) {
            (0, "the last value of each entry, which marks its end")
        } else {
            return None;
        };
        let shortened = |entry: &Entry<'a>| {
            let atoms = &entry.atoms[from_start..][..entry.atoms.len() - 1];
            Entry { atoms, ..entry.clone() }
        };
        let entries = self.entries.iter().map(shortened).collect();
        Some(Self { name: self.name, entries, trimmed: Some(trimmed), strays: self.strays.clone() })
    }
}
