//! Signs that a file of lines does not mean what it was read as.
//!
//! There is no known answer to test a reading against, so these go by the shape of the table.

use std::collections::{HashMap, HashSet};

use super::{Bounds, Cell};
use crate::base::diagnostic::excerpt;
use crate::maths::board::CellName;

/// What programs write in place of a value that is missing.
const NO_VALUE: &str =
    "n/a N/A NA NaN nan null NULL None nil inf Inf -inf -Inf infinity Infinity ∞";

struct Table<'a> {
    names: &'a [CellName],
    lines: &'a [&'a Vec<Cell>],
    /// How many lines each cell is on.
    uses: Vec<usize>,
}

/// The number of a line that shows a sign, and the likely cause. All the lines have one length.
pub fn find(names: &[CellName], lines: &[&Vec<Cell>]) -> Option<(usize, String)> {
    let (mut uses, last) = (vec![0; names.len()], lines.first()?.len() - 1);
    lines.iter().copied().flatten().for_each(|&cell| uses[cell] += 1);
    let table = Table { names, lines, uses };
    let of_all_rows = || {
        let cause = match () {
            _ if names[0].coordinates().is_some() => table.has_lines_for_cells().then_some(
                "each bracket was read as a cell's coordinates, but looks like a line; put one line on each row, with no brackets",
            ),
            _ if lines.len() < 2 || last == 0 => None,
            _ if table.has_heading() => Some("this row looks like a heading; put `#` before it"),
            _ if last > 1 && (table.has_labels(0) || table.has_word_and_label()) => Some("the first column looks like labels; remove it, or end each with a colon"),
            _ if last > 1 && table.has_labels(last) => Some("the last column looks like labels; remove it"),
            _ => table.has_end_marker(last).then_some("every row ends with the same marker; remove it"),
        };
        Some((0, cause?.to_owned()))
    };
    table.stray_word().or_else(of_all_rows).or_else(|| table.summary())
}

/// Whether a row of one cell is written as `toolkit lines` writes it, in a file that is most of a box.
pub fn is_our_point(row: &str, names: &[CellName]) -> bool {
    let is_dense = |bounds: Bounds| bounds.places() <= 2 * names.len() as u64;
    row.trim() == names[0].to_string() && Bounds::around(names.iter()).is_some_and(is_dense)
}

/// `a9` for `L12`, `9` for `-7` and `aa` for `top`: what kinds of character a name is made of.
fn pattern(name: &CellName) -> String {
    let CellName::Word(word) = name else { return "9".to_owned() };
    let mut pattern = String::new();
    for c in word.chars() {
        let kind = if c.is_numeric() {
            '9'
        } else if c.is_alphabetic() {
            'a'
        } else {
            c
        };
        let is_repeat =
            kind == '9' && pattern.ends_with('9') || kind == 'a' && pattern.ends_with("aa");
        if !is_repeat {
            pattern.push(kind);
        }
    }
    pattern
}

impl Table<'_> {
    fn column(&self, column: usize) -> impl Iterator<Item = Cell> {
        self.lines.iter().map(move |line| line[column])
    }

    fn is_distinct(&self, column: usize) -> bool {
        HashSet::<Cell>::from_iter(self.column(column)).len() == self.lines.len()
    }

    /// A bullet, the rule of a table, a missing value, or a number that is also written another way.
    fn stray_word(&self) -> Option<(usize, String)> {
        let numbers: HashSet<&CellName> =
            self.names.iter().filter(|it| matches!(it, CellName::Number(_))).collect();
        let mut causes = HashMap::new();
        for (cell, name) in self.names.iter().enumerate() {
            let CellName::Word(word) = name else { continue };
            let cause = match word.parse() {
                Ok(number) if numbers.contains(&CellName::Number(number)) => {
                    "is also written another way; write it one way"
                }
                _ if NO_VALUE.split(' ').any(|it| it == word) => {
                    "looks like a missing value; fill it in"
                }
                _ if word.starts_with('%')
                    || word.chars().all(|c| c.is_ascii_punctuation() || "•–—…".contains(c)) =>
                {
                    "looks like no cell; remove it, and start any comment with `#`"
                }
                _ => continue,
            };
            causes.insert(cell, format!("`{}` {cause}", excerpt(word)));
        }
        let in_line = |(number, line): (usize, &&Vec<Cell>)| {
            Some((number, line.iter().find_map(|cell| causes.get(cell))?.clone()))
        };
        self.lines.iter().enumerate().find_map(in_line)
    }

    /// Names that no other row has, above rows that look different or that all meet another.
    fn has_heading(&self) -> bool {
        let (first, rest) = (self.lines[0], &self.lines[1..]);
        let is_apart = |&cell: &Cell| self.uses[cell] == 1;
        let is_word = |&cell: &Cell| matches!(self.names[cell], CellName::Word(_));
        let starts_alphabet = self.names[first[0]].to_string().eq_ignore_ascii_case("a");
        let others = rest.iter().copied().flatten().copied();
        first.iter().all(is_apart)
            && (self.look_different(first.iter().copied(), others)
                || first.iter().all(is_word)
                    && !starts_alphabet
                    && rest.iter().all(|line| !line.iter().all(is_apart)))
    }

    /// A last row such as `Found 8 lines`, with words unlike any cell above it.
    fn summary(&self) -> Option<(usize, String)> {
        let (last, above) = self.lines.split_last().filter(|(_, above)| above.len() > 1)?;
        let patterns = HashSet::<String>::from_iter(
            above.iter().copied().flatten().map(|&cell| pattern(&self.names[cell])),
        );
        let is_new_word =
            |cell: &&Cell| pattern(&self.names[**cell]) == "aa" && !patterns.contains("aa");
        (last.iter().filter(is_new_word).count() > 1)
            .then(|| (above.len(), "this row looks like a remark; put `#` before it".to_owned()))
    }

    /// Each row starts as `Line 1` does.
    fn has_word_and_label(&self) -> bool {
        let first = self.lines[0][0];
        self.lines[0].len() > 3 && self.column(0).all(|cell| cell == first) && self.has_labels(1)
    }

    /// A name for each row: they look unlike the cells, or they count the rows of an irregular table.
    fn has_labels(&self, column: usize) -> bool {
        let others = || (0..self.lines[0].len()).filter(move |&other| other != column);
        let counts_from = |first: usize| {
            let counter = |cell: Cell| {
                self.names[cell]
                    .to_string()
                    .trim_start_matches(|c: char| !c.is_ascii_digit())
                    .parse()
                    .ok()
            };
            (first..).zip(self.column(column)).all(|(number, cell)| counter(cell) == Some(number))
        };
        let cells = others().flat_map(|other| self.column(other));
        let varies = self.column(column).any(|cell| cell != self.lines[0][column]);
        varies && self.look_different(self.column(column), cells)
            || self.lines.len() > 2
                && (counts_from(0) || counts_from(1))
                && !others().all(|other| self.is_distinct(other))
                && !self.lines.iter().all(|line| self.is_straight(line))
    }

    fn look_different(
        &self,
        some: impl Iterator<Item = Cell>,
        mut others: impl Iterator<Item = Cell>,
    ) -> bool {
        let patterns: HashSet<String> = some.map(|cell| pattern(&self.names[cell])).collect();
        others.all(|cell| !patterns.contains(&pattern(&self.names[cell])))
    }

    fn has_end_marker(&self, last: usize) -> bool {
        let marker = self.lines[0][last];
        matches!(self.names[marker], CellName::Number(0 | -1))
            && self.column(last).all(|cell| cell == marker)
    }

    /// Crooked rows of points that never meet, none of which repeats a coordinate.
    fn has_lines_for_cells(&self) -> bool {
        let could_be_a_line = |&cell: &Cell| {
            let point = self.names[cell].coordinates().unwrap_or_default();
            self.uses[cell] == 1
                && point.len() > 1
                && HashSet::<&i64>::from_iter(point).len() == point.len()
        };
        self.lines.iter().copied().flatten().all(could_be_a_line)
            && !self.lines.iter().all(|line| self.is_straight(line))
    }

    /// Whether its numbers or its points go in equal steps. Two points must be neighbours.
    fn is_straight(&self, line: &[Cell]) -> bool {
        let place = |cell: Cell| match &self.names[cell] {
            CellName::Number(number) => Some(std::slice::from_ref(number)),
            name => name.coordinates(),
        };
        let step = |pair: &[Cell]| {
            Some(Vec::from_iter(
                place(pair[0])?
                    .iter()
                    .zip(place(pair[1])?)
                    .map(|(from, to)| to.wrapping_sub(*from)),
            ))
        };
        match line.windows(2).map(step).collect::<Option<Vec<_>>>().as_deref() {
            Some([only]) => only.len() == 1 || only.iter().all(|x| x.unsigned_abs() <= 1),
            steps => steps.is_some_and(|steps| steps.iter().all(|step| *step == steps[0])),
        }
    }
}
