//! What one of Tera's values is: a number, or the text that it shows.

use num_rational::BigRational;
use num_traits::ToPrimitive;
use tera::Value;

use super::inspect::{contains, has_handle};
use super::piece::{self, Piece, Segment};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::game::Outcome;
use crate::publish::numbers::{self, Numeral};

const MAX_PRINTED_DIGITS: u64 = 20_000_000;

/// The pieces that values hold handles for.
pub struct Values {
    /// A template has none: it writes its own markup, so a number becomes text at once.
    pieces: Option<Vec<Piece>>,
    printed_digits: u64,
}

/// Text as prose prints it: each sign that Markdown might read is a handle.
pub fn escaped(text: &str) -> String {
    let each =
        |c: char| if c.is_ascii_punctuation() { piece::handle(c as usize) } else { c.into() };
    text.chars().map(each).collect()
}

impl Values {
    pub fn of_template() -> Self {
        Self { pieces: None, printed_digits: 0 }
    }

    pub fn of_prose() -> Self {
        let ascii = (1..128u8).map(|code| Piece::Words(char::from(code).to_string()));
        Self {
            pieces: Some([Piece::Unknown].into_iter().chain(ascii).collect()),
            printed_digits: 0,
        }
    }

    pub(super) fn is_in_template(&self) -> bool {
        self.pieces.is_none()
    }

    pub fn piece(&self, index: usize) -> &Piece {
        self.pieces.as_ref().and_then(|pieces| pieces.get(index)).unwrap_or(&Piece::Unknown)
    }

    pub fn piece_mut(&mut self, index: usize) -> Option<&mut Piece> {
        self.pieces.as_mut()?.get_mut(index)
    }

    pub fn next_index(&self) -> usize {
        self.pieces.as_ref().map_or(0, Vec::len)
    }

    /// The text that stands for a piece.
    pub fn handle(&mut self, piece: Piece) -> String {
        let Some(pieces) = &mut self.pieces else { return piece.text().unwrap_or_default() };
        pieces.push(piece);
        piece::handle(pieces.len() - 1)
    }

    pub fn keep(&mut self, piece: Piece) -> Value {
        self.handle(piece).into()
    }

    /// The piece that is all of a value.
    pub fn only_piece(&self, value: &Value) -> Option<&Piece> {
        let mut parts =
            piece::segments(value.as_str()?).filter(|part| !matches!(part, Segment::Mark(_)));
        match (parts.next()?, parts.next()) {
            (Segment::Handle(index), None) => Some(self.piece(index)),
            _ => None,
        }
    }

    /// A number, or text that spells one, as the counts of a template do.
    pub(super) fn number(&self, value: &Value) -> Option<BigRational> {
        match self.only_piece(value) {
            Some(Piece::Number(numeral)) => {
                numeral.shows_its_value().then(|| numeral.value.clone())
            }
            Some(_) => None,
            None => numbers::exact(value),
        }
    }

    /// A whole number as Tera's own filters take it.
    pub(super) fn whole(&self, value: &Value) -> Result<i128> {
        let number = self.number(present(value)?).filter(BigRational::is_integer);
        number.and_then(|number| number.to_i128()).ok_or_else(|| {
            Error::new("this needs a whole number, of at most 38 digits")
                .help("`//` divides and rounds down")
        })
    }

    pub(super) fn outcome(&self, value: &Value) -> Option<Outcome> {
        if let Some(Piece::Outcome(outcome)) = self.only_piece(value) {
            Some(*outcome)
        } else {
            None
        }
    }

    /// What a tag writes. With `is_whole`, typed values become pieces too.
    pub(super) fn print(&mut self, value: &Value, is_whole: bool) -> Result<Value> {
        let typed = (is_whole && value.is_number() && numbers::is_typed(value)).then_some(value);
        let shown = match typed.and_then(Numeral::of) {
            Some(numeral) => self.keep(Piece::Number(numeral.plain())),
            None => self.as_string(value)?,
        };
        if self.is_in_template() {
            return Ok(shown);
        }
        let (text, mut printed) = (shown.to_string(), String::new());
        for part in piece::segments(&text) {
            match part {
                Segment::Text(text) if shown.is_safe() => printed += text,
                Segment::Text(text) if is_whole => {
                    printed += &self.handle(Piece::Words(text.into()))
                }
                Segment::Text(text) => printed += &escaped(text),
                Segment::Mark(offset) => printed += &piece::mark(offset),
                Segment::Handle(index) => {
                    self.count_digits(index)?;
                    printed += &piece::handle(index);
                }
                Segment::Fragment => return Err(cut_result()),
            }
        }
        Ok(Value::safe_string(&printed))
    }

    fn count_digits(&mut self, index: usize) -> Result<()> {
        if let Piece::Number(numeral) = self.piece(index) {
            self.printed_digits += numeral.digits_shown();
        }
        match self.printed_digits <= MAX_PRINTED_DIGITS {
            true => Ok(()),
            false => {
                let limit = grouped(MAX_PRINTED_DIGITS);
                Err(Error::new(format!("the page passes the limit of {limit} digits"))
                    .help("round the longest numbers, as with `scientific`"))
            }
        }
    }

    /// A number that Tera cannot print becomes a string. Anything else stays as it is.
    pub fn as_string(&mut self, value: &Value) -> Result<Value> {
        let is_ours = numbers::is_result(present(value)?) || value.is_map();
        let is_hidden = |item: &Value| {
            numbers::is_encoded(item)
                || has_handle(item)
                || item.is_undefined()
                || numbers::is_result(item) && !self.is_in_template()
        };
        match is_ours.then(|| Numeral::of(value)).flatten() {
            Some(numeral) => {
                let is_plain = self.is_in_template() || numbers::is_typed(value);
                Ok(self.keep(Piece::Number(if is_plain { numeral.plain() } else { numeral })))
            }
            None if let Some(decimal) = numbers::approximate_decimal(value) => {
                Ok(format!("≈\u{a0}{decimal}").into())
            }
            None if !value.is_string() && contains(value, &is_hidden) => {
                Err(Error::new("a list or a map of results cannot be printed whole")
                    .help("use `join(sep=\", \")`, or a loop"))
            }
            None => Ok(value.clone()),
        }
    }

    /// A string as its characters. It is refused if they depend on where it is printed.
    pub fn characters(&self, value: &Value) -> Result<String> {
        self.replaced(&value.to_string(), |_, piece| {
            let is_settled = |text: &String| match piece {
                Piece::Number(numeral) => *text == numeral.clone().plain().in_prose(),
                _ => true,
            };
            piece.text().filter(is_settled).ok_or_else(|| {
                Error::new("this looks into text that holds a formatted result").help(
                    "test the result itself and format it last; `plain` gives its bare digits",
                )
            })
        })
    }

    /// A value with no handle at its top, for what picks out its items or its characters.
    pub(super) fn sequence(&self, value: &Value) -> Result<Value> {
        match present(value)? {
            _ if numbers::is_encoded(value) || numbers::is_result(value) => {
                Err(Error::new("a number has no items").help("`plain` gives its digits, as text"))
            }
            _ if has_handle(value) => self.characters(value).map(Value::from),
            _ => Ok(value.clone()),
        }
    }

    /// A text, with what `each` gives in place of each handle.
    pub fn replaced(
        &self,
        text: &str,
        each: impl Fn(usize, &Piece) -> Result<String>,
    ) -> Result<String> {
        let part = |part| match part {
            Segment::Text(text) => Ok(text.replace(piece::HIDDEN_BRACE, "{")),
            Segment::Handle(index) => each(index, self.piece(index)),
            Segment::Mark(_) => Ok(String::new()),
            Segment::Fragment => Err(cut_result()),
        };
        piece::segments(text).map(part).collect()
    }
}

pub(super) fn present(value: &Value) -> Result<&Value> {
    match value.is_undefined() {
        true => Err(Error::new("this uses a name that has no value")
            .help("check its spelling, or give it one with `set` or `default(value=…)`")),
        false => Ok(value),
    }
}

/// A noun for what a value is.
pub(super) fn kind(value: &Value) -> &'static str {
    match value {
        _ if value.is_string() => "text",
        _ if numbers::exact(value).is_some() => "a number",
        _ if value.is_array() => "a list",
        _ if value.is_map() => "a map",
        _ if value.is_bool() => "a truth value",
        _ => "a missing value",
    }
}

pub(super) fn formatted() -> Error {
    Error::new("this result is text by now, so it cannot be compared or computed with")
        .help("compute first and format last, as in `(x + y) | rounded(places=2)`; compute with roots and logarithms inside `value` or `holds`")
}

fn cut_result() -> Error {
    Error::new("this cuts through a result").help("cut the text before the result is joined to it")
}
