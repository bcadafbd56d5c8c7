//! A walk's lines as text, CSV or JSON, written as they are found.

use std::io::{self, Write};

use serde_json::json;

use super::fields::spreadsheet_safe;
use crate::base::progress::Progress;
use crate::maths::any_board::{Cell, OwnBoard};
use crate::maths::board::CellName;
use crate::maths::enumerate::Walk;
use crate::maths::metric::own;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Text,
    Csv,
    Json,
}

pub struct Listing {
    pub notation: Notation,
    /// Whether a cell is one index rather than coordinates.
    pub flat: bool,
    /// The first coordinate or index: 0 or 1.
    pub origin: u64,
    /// Lines through these cells are left out.
    pub without: Vec<Cell>,
}

/// What opens a list, stands between its items, and closes it.
struct Punctuation(&'static str, u8, &'static str);

impl Listing {
    pub fn write(&self, walk: &Walk, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let ((of_line, of_cell), board) = (self.punctuation(), &walk.grid.board);
        // A line longer than any on the board needs no columns.
        let length = board.length().min(Walk::MAX_LENGTH);
        self.open(length, Some(board.dimension()).filter(|_| !self.flat), out)?;
        let mut row = Vec::new();
        let mut digits = itoa::Buffer::new();
        let mut number = |row: &mut Vec<u8>, number: u64| {
            row.extend(digits.format(number + self.origin).as_bytes())
        };
        walk.each(progress, |line| {
            if self.without.iter().any(|&cell| line.cells.contains(&(cell as u64))) {
                return Ok(());
            }
            of_line.join(&mut row, line.cells, |row, &cell| match self.flat {
                true => number(row, cell),
                false => of_cell.join(row, walk.grid.coordinates(cell), &mut number),
            });
            self.write_row(&mut row, out)
        })?;
        self.close(out)
    }

    /// Writes these lines of an own board, with the user's names for the cells.
    pub fn write_own<'a>(
        &self,
        board: &OwnBoard,
        lines: impl Iterator<Item = &'a Vec<Cell>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (of_line, of_cell) = self.punctuation();
        let lines = Vec::from_iter(
            lines.filter(|line| !self.without.iter().any(|cell| line.contains(cell))),
        );
        if let Some(row) = board.assurance(&lines).filter(|_| self.notation != Notation::Json) {
            writeln!(out, "{row}")?;
        }
        self.open(board.length() as u64, own::axes(board).filter(|_| !self.flat), out)?;
        let text = |row: &mut Vec<u8>, text: String| row.extend(text.bytes());
        let mut row = Vec::new();
        for line in lines {
            of_line.join(&mut row, line, |row, &cell| {
                match (&board.cells()[cell], self.notation) {
                    (CellName::Point(point), _) => match board.bounds().filter(|_| self.flat) {
                        Some(bounds) => text(row, bounds.index(point).to_string()),
                        None => of_cell.join(row, point.iter().map(i64::to_string), text),
                    },
                    (CellName::Word(word), Notation::Json) => text(row, json!(word).to_string()),
                    (CellName::Word(word), Notation::Csv) => text(row, spreadsheet_safe(word)),
                    (name, _) => text(row, name.to_string()),
                }
            });
            self.write_row(&mut row, out)?;
        }
        self.close(out)
    }

    /// The punctuation of a line, and that of a cell's coordinates.
    fn punctuation(&self) -> (Punctuation, Punctuation) {
        match self.notation {
            Notation::Text => (Punctuation("", b' ', "\n"), Punctuation("(", b',', ")")),
            Notation::Csv => (Punctuation("", b',', "\n"), Punctuation("", b',', "")),
            Notation::Json => (Punctuation("\n  [", b',', "]"), Punctuation("[", b',', "]")),
        }
    }

    /// Writes what comes before the lines. `axes` is `None` where a cell takes one field.
    fn open(&self, length: u64, axes: Option<u64>, out: &mut dyn Write) -> io::Result<()> {
        if self.notation != Notation::Csv {
            return out.write_all(if self.notation == Notation::Json { b"[" } else { b"" });
        }
        let names = (1..=length).flat_map(|cell| match axes {
            None => vec![format!("cell_{cell}")],
            Some(axes) => (1..=axes).map(|axis| format!("cell_{cell}_axis_{axis}")).collect(),
        });
        for (index, name) in names.enumerate() {
            write!(out, "{}{name}", if index == 0 { "" } else { "," })?;
        }
        writeln!(out)
    }

    /// Writes a row, and leaves in its buffer what must start the next.
    fn write_row(&self, row: &mut Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(row)?;
        row.clear();
        row.extend((self.notation == Notation::Json).then_some(b','));
        Ok(())
    }

    fn close(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(if self.notation == Notation::Json { b"\n]\n" } else { b"" })
    }
}

impl Punctuation {
    fn join<T>(
        &self,
        row: &mut Vec<u8>,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Vec<u8>, T),
    ) {
        row.extend(self.0.as_bytes());
        for item in items {
            write(row, item);
            row.push(self.1);
        }
        row.pop();
        row.extend(self.2.as_bytes());
    }
}
