//! Reads a file of lines: one line on each row, or a JSON list of lists.
//!
//! ```text
//! row  = cell* ["#" comment]     with spaces, commas or semicolons between, one kind in a row
//! cell = number | word | "(" x "," y … ")" | "[" x "," y … "]"     perhaps in double quotes
//! ```

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use serde::Deserializer;
use serde::de::{self, SeqAccess, Visitor};

use super::{LineCheck, check_like};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::base::spreadsheet;
use crate::maths::any_board::{Bounds, Cell, OwnBoard};
use crate::maths::board::CellName;
use crate::maths::board::split_first_cell;

impl OwnBoard {
    /// The board with this title, and a warning if the file may not mean what it was read as.
    pub fn parse(title: &str, source: &Source) -> Result<(Self, Option<String>)> {
        let text = source.text.trim_start();
        let is_json = source.name.to_lowercase().ends_with(".json")
            || text.strip_prefix('[').is_some_and(|rest| rest.trim_start().starts_with('['));
        let mut reader = Reader::default();
        let read = if is_json { reader.json(&source.text) } else { reader.rows(&source.text) };
        read.map_err(|error| error.within(source))?;
        if reader.lines.is_empty() {
            return Err(Error::new("this file has no lines")
                .help("write one line on each row, such as `A B C`")
                .within(source));
        }
        let warning = reader.doubt().map(|doubt| format!("{}: {doubt}", source.name));
        Ok((reader.finish(title), warning))
    }
}

/// Numbers the cells in order of first mention, until `finish` puts them in flat order.
#[derive(Default)]
struct Reader {
    names: Vec<CellName>,
    numbers: HashMap<CellName, Cell>,
    lines: Vec<Vec<Cell>>,
    check: LineCheck,
}

impl Reader {
    fn add(&mut self, cells: Vec<CellName>) -> Result<()> {
        let mut line = Vec::new();
        for name in cells {
            if !self.numbers.contains_key(&name) {
                check_like(&name, self.names.first().unwrap_or(&name))?;
                self.numbers.insert(name.clone(), self.names.len());
                self.names.push(name.clone());
            }
            line.push(self.numbers[&name]);
        }
        self.check.add(&line, &self.names)?;
        self.lines.push(line);
        Ok(())
    }

    fn rows(&mut self, text: &str) -> Result<()> {
        let (mut start, mut axes, mut heading) = (0, None, Vec::new());
        for row in text.split('\n') {
            let place = |error: Error| error.at(start..start + row.len());
            // A spreadsheet may name its separator in a first row such as `sep=;`.
            let is_setting = start == 0 && row.starts_with("sep=") && row.len() == 5;
            let cells = if is_setting { Vec::new() } else { cells_of(row).map_err(place)? };
            match (header(&cells).filter(|_| self.lines.is_empty()), axes) {
                _ if cells.is_empty() => {}
                (Some(count), _) => (axes, heading) = (Some(count), cells),
                (None, None | Some(0)) => self.add(cells).map_err(place)?,
                (None, Some(axes)) => {
                    points(&cells, axes).and_then(|p| self.add(p)).map_err(place)?
                }
            }
            start += row.len() + 1;
        }
        // Where other rows have cells named `cell_1` and so on, that row was no heading.
        if heading.iter().any(|name| self.numbers.contains_key(name)) {
            self.add(heading)?;
            self.lines.rotate_right(1);
        }
        Ok(())
    }

    fn json(&mut self, text: &str) -> Result<()> {
        let (mut json, mut refusal) = (serde_json::Deserializer::from_str(text), None);
        let read = json.deserialize_seq(JsonLines { reader: self, refusal: &mut refusal });
        read.and_then(|()| json.end()).map_err(|cause| {
            let message = cause.to_string();
            let what = message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what);
            let unreadable = || {
                Error::new(format!("this cannot be read as a list of lines: {}", excerpt(what)))
                    .help("write a list of lists; a certificate is read by `solve --verify`")
            };
            refusal.unwrap_or_else(unreadable).at(last_read(text, &cause))
        })
    }

    fn doubt(&self) -> Option<&'static str> {
        let is_word = |name: &CellName| matches!(name, CellName::Word(_));
        let (first, rest) = self.names.split_at(self.check.length);
        let is_reused = self.lines[1..].iter().flatten().any(|&cell| cell < first.len());
        if first.iter().all(is_word) && !rest.is_empty() && !rest.iter().any(is_word) && !is_reused
        {
            return Some(
                "the first row has words and the rest have numbers, and it was read as a line; if \
                 it is a heading, put `#` before it",
            );
        }
        if !is_reused && first.iter().any(|name| name.to_string().to_lowercase() == "cell_1") {
            return Some("the first row was read as a line; if it is a heading, put `#` before it");
        }
        (self.check.length == 1 && first[0].coordinates().is_some()).then_some(
            "each row was read as one cell with coordinates; if a row lists cells, drop its brackets",
        )
    }

    fn finish(self, title: &str) -> OwnBoard {
        let mut named: Vec<(Cell, CellName)> = self.names.into_iter().enumerate().collect();
        named.sort_unstable_by(|one, other| one.1.flat_order(&other.1));
        let mut renumbered = vec![0; named.len()];
        named.iter().enumerate().for_each(|(new, (old, _))| renumbered[*old] = new);
        let cells: Vec<CellName> = named.into_iter().map(|(_, name)| name).collect();
        let mut lines = self.lines;
        lines.iter_mut().flatten().for_each(|cell| *cell = renumbered[*cell]);
        let (bounds, length) = (Bounds::around(cells.iter()), self.check.length);
        OwnBoard { source: title.to_owned(), cells, removed: Vec::new(), lines, length, bounds }
    }
}

fn cells_of(row: &str) -> Result<Vec<CellName>> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let mut rest = row.trim_matches(is_gap);
    // A spreadsheet quotes a whole row that it holds in one field, such as a comment with commas.
    if let Some(inside) = rest.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'))
        && !inside.contains('"')
    {
        rest = inside.trim_matches(is_gap);
    }
    let (mut cells, mut row_separator, mut separator) = (Vec::new(), None, None);
    while !rest.is_empty() && !rest.trim_start_matches('"').starts_with('#') {
        if let Some(separator) = separator
            && *row_separator.get_or_insert(separator) != separator
        {
            return Err(Error::new("this row separates its cells in more than one way").help(
                "put coordinates in brackets, as in `(0,0) (1,1)`, and leave spaces out of names",
            ));
        }
        let (cell, after) = split_first_cell(rest, true)?;
        cells.push(CellName::parse(cell)?);
        rest = after.trim_start_matches(is_gap);
        let gap = &after[..after.len() - rest.len()];
        separator = Some(gap.chars().find(|c| !c.is_whitespace()).unwrap_or(' '));
    }
    // Each starts as a comment does, and would otherwise hide the rest of its row.
    match spreadsheet::error_at_start(rest.trim_start_matches('"')) {
        Some(error) => Err(Error::new(format!("this row has the spreadsheet error `{error}`"))
            .help("mend that cell, and save the file again")),
        None => Ok(cells),
    }
}

/// If this is a heading that `toolkit lines --csv` writes: how many axes it has, or 0 for none.
fn header(cells: &[CellName]) -> Option<usize> {
    let names: Vec<String> = cells.iter().map(|cell| cell.to_string().to_lowercase()).collect();
    let axes = names.iter().take_while(|name| name.starts_with("cell_1_axis_")).count();
    let expected = |place: usize| match axes {
        0 => format!("cell_{}", place + 1),
        _ => format!("cell_{}_axis_{}", place / axes + 1, place % axes + 1),
    };
    names.iter().enumerate().all(|(place, name)| *name == expected(place)).then_some(axes)
}

/// A row that has a column for each coordinate of each cell.
fn points(columns: &[CellName], axes: usize) -> Result<Vec<CellName>> {
    let number = |column: &CellName| if let CellName::Number(x) = column { Some(*x) } else { None };
    let point = |part: &[CellName]| {
        part.iter().map(number).collect::<Option<Vec<_>>>().filter(|point| point.len() == axes)
    };
    let points = columns.chunks(axes).map(|part| point(part).map(CellName::Point));
    points.collect::<Option<_>>().ok_or_else(|| {
        Error::new(format!("this row does not give each cell {axes} whole coordinates"))
            .help("fill each column that the heading names")
    })
}

/// Adds each line as soon as it is read, so that serde_json can say where a bad one ends.
struct JsonLines<'a> {
    reader: &'a mut Reader,
    refusal: &'a mut Option<Error>,
}

impl<'de> Visitor<'de> for JsonLines<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut lines: A) -> Result<(), A::Error> {
        while let Some(line) = lines.next_element::<Vec<CellName>>()? {
            // The string "7" and the number 7 are one cell, as they are in `--after`.
            let normal = |name: CellName| match name {
                CellName::Word(word) => CellName::parse(&word),
                name => Ok(name),
            };
            let cells = line.into_iter().map(normal).collect::<Result<_>>();
            *self.refusal = cells.and_then(|cells| self.reader.add(cells)).err();
            if self.refusal.is_some() {
                return Err(de::Error::custom("a line was refused"));
            }
        }
        Ok(())
    }
}

/// The last character before the place of an error, less the commas and spaces read after a line.
fn last_read(text: &str, cause: &serde_json::Error) -> Range<usize> {
    let rows = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let at = text.floor_char_boundary(rows.map(str::len).sum::<usize>() + cause.column());
    let end = text[..at].trim_end_matches(|c: char| c == ',' || c.is_whitespace()).len();
    end.saturating_sub(1)..end
}
