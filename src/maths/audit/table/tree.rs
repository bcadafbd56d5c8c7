//! Tokens as nested lists of values, with the declarations taken out.
//!
//! Two rules do that for every language. What stands before `=` or `:` is a label, and not data.
//! And brackets just before a `{` hold sizes, as in `new int[8, 3] {` or `[8][3]int{`.

use std::collections::HashSet;
use std::ops::Range;

use super::token::{Kind, Token};
use super::value::Value;
use crate::base::diagnostic::{Error, Result};

const DEEPEST: usize = 32;
/// Looking back no further than this keeps a long chain of calls quick.
const LONGEST_PATH: usize = 100;
/// Words for an empty slot.
const NOTHING: [&str; 5] = ["nil", "null", "None", "undefined", "nullptr"];

/// The word that a value or a list comes after.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner<'a> {
    /// `x` in `x: 0`, and `wins` in `wins[2] = 7`.
    Label(&'a str),
    /// `Point` in `Point(0, 1)`, and `wins` in `int wins[8][3]`.
    Head(&'a str),
}

pub struct Item<'a> {
    pub node: Node<'a>,
    pub span: Range<usize>,
    pub owner: Option<Owner<'a>>,
}

pub enum Node<'a> {
    Value(Value<'a>),
    List(Vec<Item<'a>>),
    /// A word that stands alone in a list, where a cell or an entry could.
    Unknown,
    Word,
    Operator,
    Separator,
    Newline,
}

impl Item<'_> {
    fn is_break(&self) -> bool {
        matches!(self.node, Node::Separator | Node::Newline)
    }

    fn is_list(&self) -> bool {
        matches!(self.node, Node::List(_))
    }
}

pub fn parse<'a>(text: &'a str, tokens: Vec<Token<'a>>) -> Result<Vec<Item<'a>>> {
    list(text, &mut tokens.into_iter(), None, 0).map(|(items, _)| items)
}

/// The items up to the bracket that closes the one at `opened`, and where that bracket ends.
fn list<'a>(
    text: &'a str,
    tokens: &mut impl Iterator<Item = Token<'a>>,
    opened: Option<usize>,
    depth: usize,
) -> Result<(Vec<Item<'a>>, usize)> {
    let open = opened.map(|at| &text[at..=at]);
    let mut items: Vec<Item> = Vec::new();
    let (mut label, mut slots) = (None, HashSet::new());
    while let Some(Token { kind, mut span }) = tokens.next() {
        let is_between_digits = || {
            let is_digit = |c: char| c.is_ascii_digit();
            text[..span.start].ends_with(is_digit) && text[span.end..].starts_with(is_digit)
        };
        let node = match kind {
            Kind::Close(close)
                if matches!(
                    (open, close),
                    (Some("["), ']') | (Some("("), ')') | (Some("{"), '}')
                ) =>
            {
                mark_unknown_words(text, &mut items);
                return Ok((items, span.end));
            }
            Kind::Close(_) => return Err(malformed(span, "this bracket closes nothing")),
            Kind::Open(_) if depth == DEEPEST => {
                return Err(malformed(span, "brackets nest too deeply for a table of lines"));
            }
            Kind::Open(bracket) => {
                if bracket == '{' {
                    drop_sizes(text, &mut items);
                }
                let (inner, end) = list(text, tokens, Some(span.start), depth + 1)?;
                span.end = end;
                Node::List(inner)
            }
            // A range, such as `1:3`.
            Kind::Colon if open != Some("{") && is_between_digits() => Node::Operator,
            Kind::Assignment | Kind::Colon => {
                if let Some(slot) = slot(text, &items).filter(|_| matches!(kind, Kind::Assignment))
                    && !slots.insert(text[slot.clone()].replace(' ', ""))
                {
                    return Err(Error::new("this slot is given a value twice")
                        .at(slot)
                        .help("the program keeps only the later one: mend the subscript"));
                }
                label = Some(take_label(text, &mut items, kind));
                continue;
            }
            // Outside brackets these rule a table, or start the items of a list.
            Kind::Operator if open.is_none() && ["|", "-"].contains(&&text[span.clone()]) => {
                Node::Separator
            }
            Kind::Value(value) => Node::Value(value),
            Kind::Word | Kind::Text => Node::Word,
            Kind::Operator => Node::Operator,
            Kind::Separator => Node::Separator,
            Kind::Newline => Node::Newline,
        };
        let mut item = Item { node, span, owner: None };
        if item.is_list() {
            name_to_word(text, &mut items, &item);
        }
        if !matches!(item.node, Node::Newline) {
            item.owner = label.take().or_else(|| head(text, items.last()?, &item, open.is_none()));
        }
        items.push(item);
    }
    match opened {
        Some(at) => Err(malformed(at..at + 1, "this bracket is never closed")),
        None => Ok((items, text.len())),
    }
}

/// In `Vec2(0, 1)`, `Vec2` is no cell's name.
fn name_to_word(text: &str, items: &mut [Item], list: &Item) {
    if let Some(last) = items.last_mut()
        && matches!(last.node, Node::Value(value) if value.is_name())
        && text[last.span.end..list.span.start].len() <= 1
    {
        last.node = Node::Word;
    }
}

fn head<'a>(text: &'a str, last: &Item<'a>, item: &Item, is_outermost: bool) -> Option<Owner<'a>> {
    let inherited = last.owner.filter(|owner| matches!(owner, Owner::Head(_)));
    match (&last.node, &item.node) {
        (Node::Word, Node::List(_)) => Some(Owner::Head(qualified(text, last.span.clone()))),
        (Node::Word, Node::Value(_)) if is_outermost => Some(Owner::Head(&text[last.span.clone()])),
        (Node::List(_), Node::List(_)) if last.span.end == item.span.start => inherited,
        _ => None,
    }
}

/// A word with any names and dots before it, as in `game.board`.
pub fn qualified(text: &str, word: Range<usize>) -> &str {
    let before = &text[..word.start];
    let is_in_path = |c: char| c.is_alphanumeric() || "._".contains(c);
    let start = before.floor_char_boundary(word.start.saturating_sub(LONGEST_PATH));
    let path = if before.ends_with('.') {
        before[start..].trim_end_matches(is_in_path)
    } else {
        &before[start..]
    };
    &text[start + path.len()..word.end]
}

/// The place of `wins[6]` or `wins(6, 0)`, if the items end with a name and its fixed subscripts.
fn slot(text: &str, items: &[Item]) -> Option<Range<usize>> {
    let is_subscript = |item: &&Item| {
        item.is_list()
            && !text[item.span.clone()].contains(char::is_alphabetic)
            && text[item.span.clone()].contains(|c: char| c.is_ascii_digit())
    };
    let subscripts = items.iter().rev().take_while(is_subscript).count();
    let (name, last) = (items[..items.len() - subscripts].last()?, items.last()?);
    (subscripts > 0 && matches!(name.node, Node::Word)).then_some(name.span.start..last.span.end)
}

/// Removes what stands before `=` or `:`, and gives its last word.
fn take_label<'a>(text: &'a str, items: &mut Vec<Item<'a>>, sign: Kind) -> Owner<'a> {
    let is_colon = matches!(sign, Kind::Colon);
    while !is_colon && items.pop_if(|item| matches!(item.node, Node::Newline)).is_some() {}
    // A line may be the key of a map, and `x: 0 y: 1` needs no comma.
    let is_data = |item: &Item| item.is_list() || matches!(item.owner, Some(Owner::Label(_)));
    let mut word = None;
    while let Some(item) = items.pop_if(|item| !(item.is_break() || is_colon && is_data(item))) {
        let is_name = matches!(item.node, Node::Value(value) if value.is_name());
        word = word.or((is_name || matches!(item.node, Node::Word)).then(|| &text[item.span]));
    }
    Owner::Label(word.unwrap_or_default())
}

fn drop_sizes(text: &str, items: &mut Vec<Item>) {
    let is_type = |item: &&Item| match item.node {
        Node::Value(value) => value.is_name(),
        _ => matches!(item.node, Node::Word | Node::Newline),
    };
    let end = items.len() - items.iter().rev().take(3).take_while(is_type).count();
    let is_size = |item: &&Item| item.is_list() && !text[item.span.start..].starts_with('{');
    let start = end - items[..end].iter().rev().take_while(is_size).count();
    // With no type on either side, these are entries that happen to use other brackets.
    let has_type = start
        .checked_sub(1)
        .map(|at| &items[at])
        .into_iter()
        .chain(&items[end..])
        .any(|item| is_type(&item) && !item.is_break());
    if has_type {
        items.drain(start..end);
    }
}

fn mark_unknown_words(text: &str, items: &mut [Item]) {
    for field in items.split_mut(Item::is_break) {
        let ([item] | [Item { node: Node::Operator, .. }, item]) = field else { continue };
        let word = &text[item.span.clone()];
        if matches!(item.node, Node::Word)
            && item.owner.is_none()
            && !word.starts_with(['"', '\'', '`'])
            && !NOTHING.contains(&word)
        {
            item.node = Node::Unknown;
        }
    }
}

fn malformed(span: Range<usize>, message: &str) -> Error {
    Error::new(message).at(span).help("copy the whole table, and none of the code after it")
}
