//! A walk's lines as text, CSV or JSON, written as they are found.

use std::io::{self, Write};

use crate::base::progress::Progress;
use crate::maths::enumerate::{Grid, Walk};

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
    /// What cells count from.
    pub origin: u64,
}

/// What opens a list, stands between its items, and closes it.
struct Punctuation(&'static str, u8, &'static str);

impl Listing {
    pub fn write(&self, walk: &Walk, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
        let (of_line, of_cell) = match self.notation {
            Notation::Text => (Punctuation("", b' ', "\n"), Punctuation("(", b',', ")")),
            Notation::Csv => (Punctuation("", b',', "\n"), Punctuation("", b',', "")),
            Notation::Json => (Punctuation("\n  [", b',', "]"), Punctuation("[", b',', "]")),
        };
        let is_json = self.notation == Notation::Json;
        match self.notation {
            Notation::Text => {}
            Notation::Csv => self.write_header(&walk.grid, out)?,
            Notation::Json => out.write_all(b"[")?,
        }
        let mut row = Vec::new();
        let mut digits = itoa::Buffer::new();
        let mut number = |row: &mut Vec<u8>, number: u64| {
            row.extend(digits.format(number + self.origin).as_bytes())
        };
        walk.each(progress, |line| {
            of_line.join(&mut row, line.cells, |row, &cell| match self.flat {
                true => number(row, cell),
                false => of_cell.join(row, walk.grid.coordinates(cell), &mut number),
            });
            out.write_all(&row)?;
            row.clear();
            row.extend(is_json.then_some(b','));
            io::Result::Ok(())
        })?;
        out.write_all(if is_json { b"\n]\n" } else { b"" })
    }

    fn write_header(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let board = &grid.board;
        // A line longer than any on the board needs no columns.
        let names = (1..=board.length().min(Walk::MAX_LENGTH)).flat_map(|cell| match self.flat {
            true => vec![format!("cell_{cell}")],
            false => {
                (1..=board.dimension()).map(|axis| format!("cell_{cell}_axis_{axis}")).collect()
            }
        });
        for (index, name) in names.enumerate() {
            write!(out, "{}{name}", if index == 0 { "" } else { "," })?;
        }
        writeln!(out)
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
