//! Where a value becomes text: when a tag prints it, and when it goes into a call.

use num_traits::Signed;
use tera::Value;

use super::inspect::{contains, has_handle};
use super::piece::{self, Piece, Segment};
use super::session::Session;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{fraction, grouped};
use crate::publish::numbers::{self, Numeral};

const MAX_PRINTED_DIGITS: u64 = 20_000_000;

/// Text as it is printed: each sign that Markdown might read is a handle.
pub fn escaped(text: &str) -> String {
    let each =
        |c: char| if c.is_ascii_punctuation() { piece::handle(c as usize) } else { c.into() };
    text.chars().map(each).collect()
}

impl Session {
    /// What a tag writes. With `is_whole`, typed values become pieces too.
    pub fn print(&mut self, value: &Value, is_whole: bool) -> Result<Value> {
        if value.is_undefined() {
            return Err(Error::new("this has no value")
                .help("check its spelling, or give it one with `{% set name = … %}`"));
        }
        if value.is_f64() && value.as_f64().is_some_and(|float| !float.is_finite()) {
            return Err(Error::new("this is not a number").help("compute it with `value`"));
        }
        let typed = Numeral::of(&value.to_string().into()).filter(|_| is_whole);
        let shown = match typed.filter(|_| value.is_number() && !numbers::is_result(value)) {
            Some(numeral) => self.keep(Piece::Number(numeral.plain())),
            None => self.as_string(value)?,
        };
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

    /// A result becomes a string that holds its handle. Anything typed stays as it is.
    pub fn as_string(&mut self, value: &Value) -> Result<Value> {
        match numbers::is_result(value).then(|| Numeral::of(value)).flatten() {
            Some(numeral) => Ok(self.keep(Piece::Number(numeral))),
            None if !value.is_string()
                && contains(value, &|item| numbers::is_result(item) || has_handle(item)) =>
            {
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

    /// Whether two strings show the same. Where that depends on the grouping of a number's
    /// digits, it is refused.
    pub fn have_same_text(&self, left: &Value, right: &Value) -> Result<bool> {
        let shown = |value: &Value, show: fn(&Piece) -> Option<String>| {
            self.replaced(&value.to_string(), |index, piece| {
                Ok(show(piece).unwrap_or(piece::handle(index)))
            })
        };
        let is_same = |show| Ok::<_, Error>(shown(left, show)? == shown(right, show)?);
        match (is_same(Piece::text)?, is_same(Piece::in_address)?) {
            (grouped, plain) if grouped == plain => Ok(plain),
            _ => Ok(self.characters(left)? == self.characters(right)?),
        }
    }

    /// The text of an argument. A result is exact in it, and bracketed if a formula needs that.
    pub fn argument(&mut self, name: &str, value: &Value) -> Result<String> {
        if let Some(items) = value.as_array() {
            let items = items.iter().map(|item| self.yaml_item(item));
            return Ok(format!("[{}]", items.collect::<Result<Vec<_>>>()?.join(", ")));
        }
        if let Some(map) = value.as_map().filter(|_| !numbers::is_result(value)) {
            let entry = |(key, item)| Ok(format!("{key}: {}", self.yaml_item(item)?));
            let entries = map.iter().map(entry).collect::<Result<Vec<_>>>()?;
            return Ok(format!("{{{}}}", entries.join(", ")));
        }
        if value.is_undefined() {
            return Err(Error::new(format!("`{name}` is given a name that has no value"))
                .help("put text in quotes"));
        }
        let is_prose = ["title", "x_label", "y_label"].contains(&name);
        let text = self.as_string(value)?.to_string();
        self.replaced(&text, |_, piece| match piece {
            Piece::Number(Numeral { value, .. }) if !is_prose => {
                let is_natural = value.is_integer() && !value.is_negative();
                Ok(if is_natural { fraction(value) } else { format!("({})", fraction(value)) })
            }
            Piece::Factors(factors) if !is_prose => Ok(format!("({factors})")),
            piece => piece.text().ok_or_else(|| {
                Error::new(format!("`{name}` cannot hold a reference or a block"))
                    .help("put it in a caption, or in your own text")
            }),
        })
    }

    fn yaml_item(&mut self, item: &Value) -> Result<String> {
        let text = self.argument("", item)?;
        Ok(if item.is_string() { format!("'{}'", text.replace('\'', "''")) } else { text })
    }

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

fn cut_result() -> Error {
    Error::new("this cuts through a result").help("cut the text before the result is joined to it")
}
