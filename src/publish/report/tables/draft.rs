//! A table cut to what a reader can take in, with a note on what was cut or rounded.

use super::cell::{Cell, GAP};
use super::ledger::{Heading, Ledger, transposed};
use crate::base::exact::grouped;
use crate::publish::page::model::{Table, TableColumn};

const MOST_ROWS: usize = 100;
/// A table that is cut keeps this many of its last rows.
const LAST_ROWS: usize = 10;
const MOST_COLUMNS: usize = 70;

pub struct Draft<'a> {
    pub columns: Vec<TableColumn>,
    pub keys: usize,
    pub length: usize,
    pub has_outcomes: bool,
    pub row: Box<dyn Fn(usize) -> Vec<Cell> + 'a>,
    /// A sentence on anything that is left out.
    pub cut: Option<String>,
}

impl<'a> Draft<'a> {
    /// Whole numbers of more than `room` digits are rounded.
    pub fn of(ledger: Ledger<'a>, room: u64) -> Self {
        let Ledger { headings, keys, length, has_outcomes, is_transposed, row } = ledger;
        let shown = || headings.iter().filter(|heading| heading.is_on_page);
        let keys = headings[..keys].iter().filter(|heading| heading.is_on_page).count();
        let column = |it: &Heading| TableColumn {
            label: it.typeset.clone().unwrap_or_else(|| it.word.shown.clone().into()),
            is_number: it.is_number,
        };
        let (columns, across) = (shown().take(MOST_COLUMNS).map(column).collect(), shown().count());
        let row = move |index| {
            let entries =
                row(index).into_iter().zip(&headings).filter(|(_, heading)| heading.is_on_page);
            entries
                .take(MOST_COLUMNS)
                .map(|(entry, heading)| Cell::of(entry, heading.digits, room))
                .collect()
        };
        let draft = Self {
            columns,
            keys,
            length,
            has_outcomes,
            row: Box::new(row),
            cut: cut_to_fit(across),
        };
        if is_transposed { draft.transposed() } else { draft }
    }

    /// Its first column becomes the headings.
    fn transposed(self) -> Self {
        let label = |it: &TableColumn| Cell { typeset: Some(it.label.clone()), ..Cell::default() };
        let labels = Vec::from_iter(self.columns.iter().map(label));
        let rows = (0..self.length.min(MOST_COLUMNS - 1)).map(&self.row);
        let mut rows = transposed([labels].into_iter().chain(rows)).into_iter();
        let is_number = self.columns.iter().skip(1).any(|column| column.is_number);
        let heading = |(place, cell): (usize, Cell)| TableColumn {
            label: cell.into_text(),
            is_number: is_number && place > 0,
        };
        let columns = rows.next().into_iter().flatten().enumerate().map(heading).collect();
        let (rows, cut) = (Vec::from_iter(rows), cut_to_fit(self.length + 1).or(self.cut));
        Self {
            columns,
            keys: 1,
            length: rows.len(),
            row: Box::new(move |index| rows[index].clone()),
            cut,
            ..self
        }
    }

    /// `file` is the data file that has it whole, if one is written.
    pub fn finish(self, name: &str, caption: String, file: Option<String>) -> Table {
        let mut notes = Vec::from_iter(self.cut);
        let rows: Vec<Vec<Cell>> = if self.length <= MOST_ROWS {
            (0..self.length).map(&self.row).collect()
        } else {
            let first = MOST_ROWS / 2;
            notes.push(format!(
                "The first {first} and last {LAST_ROWS} of {} rows are shown.",
                grouped(self.length)
            ));
            let gap = vec![Cell::from(GAP.to_owned()); self.columns.len()];
            let last = (self.length - LAST_ROWS..self.length).map(&self.row);
            (0..first).map(&self.row).chain([gap]).chain(last).collect()
        };
        let any_cell = |test: fn(&Cell) -> bool| rows.iter().flatten().any(test);
        let is_partial = !notes.is_empty() || any_cell(|cell| cell.is_rounded || cell.is_cut);
        let rounding = match any_cell(|cell| cell.is_rounded_unmarked) {
            true => "Values may be rounded, with or without ≈.",
            false => "≈ marks a rounded value.",
        };
        notes.extend(any_cell(|cell| cell.is_rounded).then(|| rounding.to_owned()));
        notes.extend(
            any_cell(|cell| cell.is_undefined).then(|| "A dash means undefined.".to_owned()),
        );
        notes.extend(rows.is_empty().then(|| "No board meets the condition.".to_owned()));
        let whereabouts =
            file.as_ref().filter(|_| is_partial).map(|file| format!("All of it is in {file}."));
        Table {
            name: name.to_owned(),
            caption: caption.into(),
            columns: self.columns,
            rows: rows
                .into_iter()
                .map(|row| row.into_iter().map(Cell::into_text).collect())
                .collect(),
            note: (!notes.is_empty()).then(|| notes.join(" ")),
            whereabouts,
            file,
            keys: self.keys,
            has_outcomes: self.has_outcomes,
            ..Table::default()
        }
    }
}

fn cut_to_fit(columns: usize) -> Option<String> {
    (columns > MOST_COLUMNS)
        .then(|| format!("The first {MOST_COLUMNS} of {} columns are shown.", grouped(columns)))
}
