//! A table of lines as a program or a spreadsheet holds it, reduced to values and their brackets.
//!
//! Nothing here knows the board. It is `reading` that decides what the values mean.

mod token;
mod tree;
mod value;

use std::collections::HashMap;
use std::ops::Range;

use crate::base::diagnostic::{Error, Result};
use token::{Kind, Token};
use tree::{Item, Node};
pub use tree::{Owner, qualified};
pub use value::Value;

/// A declaration gives at most this many sizes: entries, cells and coordinates.
const MOST_SIZES: usize = 3;

#[derive(Clone, Debug)]
pub struct Atom<'a> {
    pub value: Value<'a>,
    pub span: Range<usize>,
    pub owner: Option<Owner<'a>>,
    /// Shared by the atoms of a list that holds no other list. Every other atom has its own.
    pub group: usize,
}

#[derive(Clone, Debug)]
pub struct List<'a> {
    pub atoms: Range<usize>,
    pub span: Range<usize>,
    pub owner: Option<Owner<'a>>,
    /// 1 if it holds no list, and otherwise one more than the highest that it holds.
    pub height: usize,
    /// The height of the list around it; `usize::MAX` if there is none.
    pub outer_height: usize,
}

/// Either the numbers of a file or its names of cells.
#[derive(Default)]
pub struct Table<'a> {
    pub atoms: Vec<Atom<'a>>,
    pub lists: Vec<List<'a>>,
    /// The rows of the file, where a list counts as part of the row that it starts on.
    pub rows: Vec<List<'a>>,
    /// Values that were taken for sizes, constants or headings.
    pub left_out: Vec<Range<usize>>,
    /// The first word that may stand for a cell or an entry.
    pub unknown: Option<Range<usize>>,
    /// Words, and values of the other kind, that stand in a list as a cell would.
    pub intruders: Vec<Range<usize>>,
    /// How many words stand beside a comma, as a cell would, and the first of them.
    pub words: usize,
    pub first_word: Option<Range<usize>>,
    /// The first number that is part of a calculation.
    pub computed: Option<Range<usize>>,
}

/// The tables that this text may hold. The first candidate has all of the text's numbers.
pub fn candidates(text: &str, most_tokens: u64) -> Result<Vec<Table<'_>>> {
    let items = tree::parse(
        text,
        data_statements(text, bare_hexadecimal(text, token::tokens(text, most_tokens)?)),
    )?;
    let header = header_length(text);
    let is_number = |atom: &Atom| !atom.value.is_name() && atom.span.start >= header;
    let numbers = Table::of(&items, &is_number, &|_| false);
    let names = Table::of(&items, &|atom| atom.value.is_name(), &|_| false);
    let mut uses = HashMap::<Owner, usize>::new();
    for owner in numbers.atoms.iter().filter_map(|atom| atom.owner) {
        *uses.entry(owner).or_default() += 1;
    }
    // Such as `int wins[8][3];`, `count = 8` and `.reshape(8, 3)`.
    let is_one_off = |atom: &Atom| atom.owner.is_some_and(|owner| uses[&owner] <= MOST_SIZES);
    let mut others = Vec::new();
    if numbers.atoms.iter().any(is_one_off) {
        others.push(Table::of(&items, &is_number, &is_one_off));
    }
    if names.atoms.first().is_some_and(|atom| atom.span.start < header) {
        let first_row = text.find('\n').unwrap_or(text.len());
        others.push(Table::of(&items, &|atom| atom.value.is_name(), &|atom| {
            atom.span.start < first_row
        }));
    }
    others.push(names);
    // A few names among many numbers are headings or variables, and so are names with no second row.
    others.retain(|table| match table.atoms.first() {
        Some(atom) if atom.value.is_name() => {
            table.atoms.len() > numbers.atoms.len() && (header == 0 || table.rows.len() > 1)
        }
        first => first.is_some(),
    });
    Ok([numbers].into_iter().chain(others).collect())
}

pub fn unreadable(span: &Range<usize>, message: &str) -> Error {
    Error::new(message).at(span.clone()).help(
        "give only the table, with every cell written out; if a program builds it, print it and audit that",
    )
}

type Filter<'f> = &'f dyn Fn(&Atom) -> bool;

impl<'a> Table<'a> {
    fn of(items: &[Item<'a>], is_wanted: Filter, is_left_out: Filter) -> Self {
        let mut table = Self::default();
        for row in items.split(|item| matches!(item.node, Node::Newline)) {
            let (start, lists) = (table.atoms.len(), table.lists.len());
            let height = table.add(row, None, is_wanted, is_left_out);
            let (atoms, is_one_list) = (start..table.atoms.len(), table.lists.len() == lists + 1);
            if let (Some(first), Some(last)) = (row.first(), row.last())
                && (height > 0 || !atoms.is_empty())
            {
                let is_only_that = is_one_list && table.lists[lists].atoms == atoms;
                table.rows.push(List {
                    owner: table.atoms.get(start).and_then(|atom| atom.owner),
                    atoms,
                    span: first.span.start..last.span.end,
                    height: if is_only_that { 1 } else { height + 1 },
                    outer_height: usize::MAX,
                });
            }
        }
        table.lists.sort_by_key(|list| list.span.start);
        table.order_fields();
        let outermost: Vec<&List> =
            table.lists.iter().filter(|list| list.outer_height == usize::MAX).collect();
        table.intruders.retain(|span| {
            let before = outermost.partition_point(|list| list.span.start < span.start);
            outermost[..before].last().is_some_and(|list| span.end <= list.span.end)
        });
        table
    }

    /// Records may give their fields in any order, so sort each into the first record's order.
    fn order_fields(&mut self) {
        let mut ranks = HashMap::new();
        for list in self.lists.iter().filter(|list| list.height == 1) {
            let fields = &mut self.atoms[list.atoms.clone()];
            if fields.iter().all(|field| matches!(field.owner, Some(Owner::Label(_)))) {
                for field in &*fields {
                    let next = ranks.len();
                    ranks.entry(field.owner).or_insert(next);
                }
                fields.sort_by_key(|field| ranks[&field.owner]);
            }
        }
    }

    /// Adds the contents of one list, and gives the height of the highest list among them.
    fn add(
        &mut self,
        items: &[Item<'a>],
        head: Option<Owner<'a>>,
        is_wanted: Filter,
        is_left_out: Filter,
    ) -> usize {
        let mut highest = 0;
        // A call that wraps the table may have other arguments, such as a type.
        let is_wrapper =
            head.is_some() && items.iter().any(|item| matches!(item.node, Node::List(_)));
        for (place, Item { node, span, owner }) in items.iter().enumerate() {
            let neighbours = &items[place.saturating_sub(1)..items.len().min(place + 2)];
            let is_operand = neighbours.iter().any(|item| matches!(item.node, Node::Operator));
            if matches!(node, Node::Word | Node::Unknown)
                && neighbours.iter().any(|item| matches!(item.node, Node::Separator))
            {
                self.words += 1;
                self.first_word.get_or_insert(span.clone());
            }
            match node {
                &Node::Value(value) => {
                    let (span, group) = (span.clone(), self.atoms.len());
                    let atom = Atom { value, span, owner: owner.or(head), group };
                    if !is_wanted(&atom) {
                        self.intruders
                            .extend((owner.is_none() && !is_wrapper).then_some(atom.span));
                        continue;
                    }
                    if is_left_out(&atom) {
                        self.left_out.push(atom.span);
                        continue;
                    }
                    if is_operand {
                        self.computed.get_or_insert(atom.span.clone());
                    }
                    self.atoms.push(atom);
                }
                Node::List(inner) => {
                    let (start, lists) = (self.atoms.len(), self.lists.len());
                    let head = owner.filter(|owner| matches!(owner, Owner::Head(_)));
                    let height = 1 + self.add(inner, head, is_wanted, is_left_out);
                    let is_blank =
                        |item: &Item| matches!(item.node, Node::Separator | Node::Newline);
                    let is_empty_slot = owner.is_none() && inner.iter().all(is_blank);
                    if start == self.atoms.len() && !is_empty_slot {
                        self.lists.truncate(lists);
                        continue;
                    }
                    if height == 1 {
                        self.atoms[start..].iter_mut().for_each(|atom| atom.group = start);
                    }
                    for list in &mut self.lists[lists..] {
                        list.outer_height = list.outer_height.min(height);
                    }
                    let (atoms, span) = (start..self.atoms.len(), span.clone());
                    self.lists.push(List {
                        atoms,
                        span,
                        owner: *owner,
                        height,
                        outer_height: usize::MAX,
                    });
                    highest = highest.max(height);
                }
                Node::Word if is_operand => drop(self.unknown.get_or_insert(span.clone())),
                Node::Unknown => {
                    self.unknown.get_or_insert(span.clone());
                    self.intruders.extend((!is_wrapper).then(|| span.clone()));
                }
                Node::Word | Node::Operator | Node::Separator | Node::Newline => {}
            }
        }
        highest
    }
}

/// Among `000f 00f0 1111`, all of one width, `f000` is no name and `000f` has no suffix.
fn bare_hexadecimal<'a>(text: &'a str, mut tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let is_value = |token: &Token| matches!(token.kind, Kind::Value(_));
    let words: Vec<&str> =
        tokens.iter().filter(|it| is_value(it)).map(|it| &text[it.span.clone()]).collect();
    let is_alike =
        |word: &&str| word.len() == words[0].len() && word.bytes().all(|c| c.is_ascii_hexdigit());
    let is_mixed = |word: &&str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            && word.contains(['a', 'c', 'd', 'e', 'f', 'A', 'C', 'D', 'E', 'F'])
    };
    if words.iter().all(is_alike) && words.iter().any(is_mixed) {
        for token in tokens.iter_mut().filter(|it| is_value(it)) {
            token.kind = Kind::Value(Value::bare(&text[token.span.clone()], Some(16)));
        }
    }
    tokens
}

/// A BASIC program's table is its `DATA` statements, run together. Other text is kept whole.
fn data_statements<'a>(text: &str, tokens: Vec<Token<'a>>) -> Vec<Token<'a>> {
    let mut data = Vec::new();
    for statement in tokens.split(|token| matches!(token.kind, Kind::Newline | Kind::Colon)) {
        let is_value = |token: &Token| matches!(token.kind, Kind::Value(_));
        let numbered = usize::from(statement.first().is_some_and(is_value));
        if let [keyword, values @ ..] = &statement[numbered..]
            && text[keyword.span.clone()].eq_ignore_ascii_case("data")
            && values.first().is_some_and(is_value)
        {
            data.push(Token { kind: Kind::Separator, span: keyword.span.clone() });
            data.extend_from_slice(values);
        }
    }
    if data.is_empty() { tokens } else { data }
}

/// The bytes up to the end of a spreadsheet's headings, which may have a title above them.
fn header_length(text: &str) -> usize {
    let (mut length, mut seen) = (0, 0);
    for row in text.split_inclusive('\n') {
        let fields =
            || row.split([',', ';', '\t', '|']).map(|field| field.trim().trim_matches('"'));
        let filled = || fields().filter(|field| !field.is_empty());
        // A data frame numbers its columns, and leaves the corner above its index empty.
        let is_numbered =
            row.starts_with(',') && filled().zip(0..).all(|(x, n)| x.parse() == Ok(n));
        let is_words =
            filled().all(|field| field.starts_with(|c: char| c.is_alphabetic() || c == '#'));
        if row.contains(['[', '(', '{', '=', ':']) || !(is_words || is_numbered) {
            break;
        }
        seen += row.len();
        if filled().count() > 1 {
            length = seen;
        }
    }
    length
}
