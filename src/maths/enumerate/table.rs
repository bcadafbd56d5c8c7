//! Reads a table of lines, as printed by `toolkit lines` or typed into a game's source.
//!
//! ```text
//! table = row*                 one list of entries, or else an entry or more to a row
//! row   = item* newline
//! item  = number | "[" item* "]" | "(" item* ")" | "{" item* "}"
//! ```
//! Commas, semicolons, quotes and comments (`# `, `//`, `/* */`) only separate items.
//! A first row of words is a header.

use winnow::ascii::digit1;
use winnow::combinator::{alt, not, opt, peek, repeat};
use winnow::prelude::*;
use winnow::stream::{LocatingSlice, Location, Stream};
use winnow::token::{take_until, take_while};

use crate::base::diagnostic::{Error, Result};

type Input<'a> = LocatingSlice<&'a str>;

/// A table, an entry, a cell.
const DEEPEST: usize = 3;

/// One cell as written: a flat index, or coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Flat(i64),
    Coordinates(Vec<i64>),
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The line of the file on which it starts, from 1.
    pub row: usize,
    pub cells: Vec<Cell>,
}

struct Item {
    start: usize,
    kind: Kind,
}

enum Kind {
    Number(i64),
    List { round: bool, items: Vec<Item> },
}

/// `dimension` and `length` are the board's, and settle what round brackets hold.
pub fn parse(text: &str, dimension: usize, length: u64) -> Result<Vec<Entry>> {
    let mut input = LocatingSlice::new(text);
    let first_row = text.lines().next().unwrap_or_default();
    let is_heading = |field: &str| field.trim().trim_matches('"').starts_with(char::is_alphabetic);
    let has_header = first_row.trim_end_matches([',', ';']).split([',', ';', '\t']).all(is_heading)
        && !first_row.contains(['[', '(', '{']);
    let is_spread = has_header && first_row.contains("axis");
    if has_header {
        input.next_slice(first_row.len());
    }
    let mut rows: Vec<Vec<Item>> = Vec::new();
    while input.eof_offset() > 0 {
        rows.push(items(&mut input, None, 0)?);
    }
    rows.retain(|row| !row.is_empty());

    let is_cell = |item: &Item| match &item.kind {
        Kind::Number(_) => true,
        Kind::List { round, items } => {
            *round && items.len() == dimension && items.iter().all(Item::is_number)
        }
    };
    let is_whole_table = matches!(&rows[..], [row] if matches!(&row[..],
        [Item { kind: Kind::List { items, .. }, .. }] if !items.iter().any(Item::is_number)));
    let mut lists: Vec<(usize, Vec<Item>)> = Vec::new();
    for row in rows {
        if is_whole_table {
            lists.extend(row.into_iter().flat_map(Item::into_items).map(Item::into_list));
        } else if row.iter().all(is_cell) && (row.len() > 1 || length == 1 || row[0].is_number()) {
            lists.push((row[0].start, row));
        } else if let Some(stray) = row.iter().find(|item| item.is_number()) {
            return Err(malformed(stray.start, "this number stands outside any entry"));
        } else {
            lists.extend(row.into_iter().map(Item::into_list));
        }
    }

    let (mut row, mut counted) = (1, 0);
    let entry = |(start, items): (usize, Vec<Item>)| {
        row += text[counted..start].matches('\n').count();
        counted = start;
        let cells = match is_spread {
            true => numbers(items)?
                .chunks(dimension)
                .map(|cell| Cell::Coordinates(cell.to_vec()))
                .collect(),
            false => items.into_iter().map(Item::into_cell).collect::<Result<_>>()?,
        };
        Ok(Entry { row, cells })
    };
    lists.into_iter().map(entry).collect()
}

impl Item {
    fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    fn into_items(self) -> Vec<Item> {
        match self.kind {
            Kind::List { items, .. } => items,
            Kind::Number(_) => vec![self],
        }
    }

    fn into_list(self) -> (usize, Vec<Item>) {
        (self.start, self.into_items())
    }

    fn into_cell(self) -> Result<Cell> {
        match self.kind {
            Kind::Number(index) => Ok(Cell::Flat(index)),
            Kind::List { items, .. } => numbers(items).map(Cell::Coordinates),
        }
    }
}

fn numbers(items: Vec<Item>) -> Result<Vec<i64>> {
    let number = |item: Item| match item.kind {
        Kind::Number(number) => Ok(number),
        Kind::List { .. } => Err(malformed(item.start, "a list stands where a coordinate should")),
    };
    items.into_iter().map(number).collect()
}

/// Items up to the bracket that closes the one at `opened`, or else to the end of the row.
fn items(input: &mut Input, opened: Option<(usize, char)>, depth: usize) -> Result<Vec<Item>> {
    let mut found = Vec::new();
    loop {
        skip_separators(input);
        let start = input.current_token_start();
        if let Some(number) = number(input) {
            let number =
                number.ok_or_else(|| malformed(start, "this number is too large for a cell"))?;
            found.push(Item { start, kind: Kind::Number(number) });
            continue;
        }
        match (input.next_token(), opened) {
            (None | Some('\n'), None) => return Ok(found),
            (Some('\n'), Some(_)) => {}
            (Some(close), Some((_, open)))
                if ["[]", "()", "{}"].contains(&&*format!("{open}{close}")) =>
            {
                return Ok(found);
            }
            (None, Some((at, _))) => return Err(malformed(at, "this bracket is never closed")),
            (Some('[' | '(' | '{'), _) if depth == DEEPEST => {
                return Err(malformed(start, "brackets nest too deeply for a table of lines"));
            }
            (Some(open @ ('[' | '(' | '{')), _) => {
                let items = items(input, Some((start, open)), depth + 1)?;
                found.push(Item { start, kind: Kind::List { round: open == '(', items } });
            }
            (Some(other), _) => {
                return Err(malformed(start, &format!("unexpected {other:?} in a table of lines")));
            }
        }
    }
}

/// `Some(None)` is a number too large to hold.
fn number(input: &mut Input) -> Option<Option<i64>> {
    let digits = opt::<_, _, (), _>((opt('-'), digit1).take()).parse_next(input).ok()??;
    // A spreadsheet or a data frame may write 3 as `3.0`.
    let _ = opt::<_, _, (), _>((".0", not(digit1))).parse_next(input);
    Some(digits.parse().ok())
}

fn skip_separators(input: &mut Input) {
    let separator = alt((
        take_while(1.., |c: char| c != '\n' && (c.is_whitespace() || ",;\"'".contains(c))).void(),
        // A spreadsheet's `#N/A` is no comment.
        (alt(("# ", "##", "//")), take_while(0.., |c| c != '\n')).void(),
        ('#', peek('\n')).void(),
        ("/*", take_until(0.., "*/"), "*/").void(),
    ));
    let _: Result<(), ()> = repeat(0.., separator).parse_next(input);
}

fn malformed(at: usize, message: &str) -> Error {
    Error::new(message).at(at..at + 1).help(
        "give only the table: a list of lists such as [[0, 1, 2], [3, 4, 5]], or the rows that `toolkit lines` prints",
    )
}
