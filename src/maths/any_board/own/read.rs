//! Reads a file of lines: one line on each row, or a JSON list of lists.
//!
//! ```text
//! row  = label? cell* comment?     with spaces, commas or semicolons between, one kind in a row
//! label = "1." | "1)" | "Line 1:"        comment = ("#" | "//") text
//! cell = number | word | "(" x "," y … ")" | "[" x "," y … "]"     perhaps in double quotes
//! ```

use std::collections::HashMap;

use super::signs;
use super::{LineCheck, check_like};
use crate::base::diagnostic::{Error, Result, Source, excerpt};
use crate::base::{json, spreadsheet};
use crate::maths::any_board::{Bounds, Cell, OwnBoard};
use crate::maths::board::CellName;
use crate::maths::board::split_first_cell;

/// After this comment, a file is taken at its word.
const AS_WRITTEN: &str = "# as written";

impl OwnBoard {
    /// The board with this title. A file that shows a sign of meaning something else is refused.
    pub fn parse(title: &str, source: &Source) -> Result<Self> {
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
        Ok(reader.finish(title))
    }

    /// The row with which a file of these lines must start, if it would otherwise be refused.
    pub fn assurance(&self, lines: &[&Vec<Cell>]) -> Option<&'static str> {
        let is_label = |line: &&Vec<Cell>| {
            let row = format!("{} ", self.cells[line[0]]);
            without_label(&row) != row
        };
        let is_doubtful = self.length == 1
            || lines.iter().any(is_label)
            || signs::find(&self.cells, lines).is_some();
        is_doubtful.then_some(AS_WRITTEN)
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
        for name in cells.into_iter().map(CellName::in_one_spelling) {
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
        let (mut spans, mut is_literal) = (Vec::new(), false);
        for row in text.split('\n') {
            let span = start..start + row.len();
            let place = |error: Error| error.at(span.clone());
            // A spreadsheet may name its separator in a first row such as `sep=;`.
            let is_setting = start == 0 && row.starts_with("sep=") && row.len() == 5;
            start += row.len() + 1;
            is_literal |= row.trim_start_matches('"').to_lowercase().starts_with(AS_WRITTEN);
            let row = &row.replace(is_invisible, "");
            let row = if is_literal { row } else { without_label(row) };
            let cells = if is_setting { Vec::new() } else { cells_of(row).map_err(place)? };
            match (header(&cells).filter(|_| self.lines.is_empty()), axes) {
                _ if cells.is_empty() => {}
                (Some(count), _) => (axes, heading) = (Some(count), cells),
                (None, None | Some(0)) => self.add(cells).map_err(place)?,
                (None, Some(axes)) => {
                    points(&cells, axes).and_then(|p| self.add(p)).map_err(place)?
                }
            }
            spans.resize(self.lines.len(), span);
        }
        let columns = self.check.length * axes.unwrap_or(0).max(1);
        let sign = match (heading.len(), spans.first()) {
            (_, None) => None,
            (named, _) if named > 0 && named != columns => Some((0, "this row does not have the columns that the heading names".into())),
            // A lone cell is meant if our own heading names it, or if it is written as we write one.
            (0, Some(first)) if self.check.length == 1 && !signs::is_our_point(&text[first.clone()], &self.names) => {
                Some((0, "each row was read as a line of one cell; put spaces between cells, and no brackets round a line".into()))
            }
            _ => signs::find(&self.names, &Vec::from_iter(&self.lines)),
        };
        // Where other rows have cells named `cell_1` and so on, that row was no heading.
        if heading.iter().any(|name| self.numbers.contains_key(name)) {
            self.add(heading)?;
            self.lines.rotate_right(1);
        }
        let Some((line, cause)) = sign.filter(|_| !is_literal) else { return Ok(()) };
        let help =
            format!("if the file means just what it says, put the row `{AS_WRITTEN}` at its top");
        Err(Error::new(cause).help(help).at(spans[line].clone()))
    }

    fn json(&mut self, text: &str) -> Result<()> {
        // The string "7" and the number 7 are one cell, as they are in `--after`.
        let normal = |name: CellName| match name {
            CellName::Word(word) => CellName::parse(&word.replace(is_invisible, "")),
            name => Ok(name),
        };
        let add =
            |line: Vec<CellName>| self.add(line.into_iter().map(normal).collect::<Result<_>>()?);
        json::each_item(text, add, |what| {
            Error::new(format!("this cannot be read as a list of lines: {what}"))
                .help("write a list of lists; a certificate is read by `solve --verify`")
        })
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

/// Marks of byte order, direction and line breaks, which come along with pasted text.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// The row less a number or a name that it starts with, as in `1. A B C` or `Line 1: A B C`.
fn without_label(row: &str) -> &str {
    let row = row.trim_start();
    let after_number = row.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_name = row.trim_start_matches(|c: char| c.is_alphanumeric() || " _-".contains(c));
    // Some programs write every whole number with a point after it.
    let has_points =
        row.split([' ', '\t', ',', ';']).filter(|word| word.trim().ends_with('.')).count() > 1;
    let rest = after_number
        .strip_prefix(['.', ')'])
        .filter(|_| !has_points || row.contains('#'))
        .or(after_name.strip_prefix(':'));
    let is_label =
        |rest: &&str| rest.len() + 1 < row.len() && rest.starts_with([' ', '\t', ',', ';']);
    rest.filter(is_label).unwrap_or(row)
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
    while !rest.is_empty()
        && !["#", "//"].iter().any(|it| rest.trim_start_matches('"').starts_with(it))
    {
        if let Some(separator) = separator
            && *row_separator.get_or_insert(separator) != separator
        {
            return Err(Error::new("this row separates its cells in more than one way").help(
                "put coordinates in brackets, as in `(0,0) (1,1)`, and leave spaces out of names",
            ));
        }
        let (cell, after) = split_first_cell(rest, true)?;
        if cell.ends_with(char::is_alphabetic) && after.starts_with('#') {
            return Err(Error::new(format!(
                "`{}#` cannot be a name, since `#` starts a comment",
                excerpt(cell)
            ))
            .help("rename the cell, or put a space before the comment"));
        }
        // An apostrophe keeps a spreadsheet from taking a name for a formula.
        let name = cell.strip_prefix('\'').filter(|name| name.starts_with(['=', '+', '-', '@']));
        cells.push(CellName::parse(name.unwrap_or(cell))?);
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
