//! Where a value becomes text: when a tag prints it, when it goes into a call, and before one of
//! Tera's own filters sees it.

use num_traits::Signed;
use tera::Value;

use super::piece::{self, Piece, Segment};
use super::session::Session;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{fraction, grouped};
use crate::publish::numbers::{self, Numeral};

/// The index of [`Piece::Unknown`]. The next 127 pieces are the characters of ASCII.
pub const UNKNOWN: usize = 0;
const MAX_PRINTED_DIGITS: u64 = 20_000_000;

/// Filters and tests that only pick a value, or look at no more than its kind.
const PICKING: &str = "default first last nth get";
const PRESENCE: &str = "defined undefined none";
/// Filters that keep a string's handles whole.
const KEEPING: &str = "join safe str escape indent trim";
/// Filters that work on the text that a result shows.
const RESTYLING: &str = "upper lower capitalize title replace trim_start trim_end escape_html escape_xml newlines_to_br \
    split truncate wordcount";
/// Filters that look at how many items there are, and not into them.
const COUNTING: &str = "length reverse keys values pairs";
const READING: &str = "sort unique group_by int abs pluralize";
const THROUGH_FLOATS: &str = "round float";
const TESTS: &str = "string number map bool array integer float iterable odd even divisible_by \
    starting_with ending_with containing";

/// Tera's own filters.
pub fn filters() -> impl Iterator<Item = &'static str> {
    [PICKING, KEEPING, RESTYLING, COUNTING, READING, THROUGH_FLOATS].into_iter().flat_map(words)
}

pub fn tests() -> impl Iterator<Item = &'static str> {
    [PRESENCE, TESTS].into_iter().flat_map(words)
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split_whitespace()
}

/// Whether this value, or any inside it, passes the test.
pub fn contains(value: &Value, test: &impl Fn(&Value) -> bool) -> bool {
    let items = value.as_array().into_iter().flatten();
    let fields = value.as_map().into_iter().flat_map(|map| map.values());
    test(value) || items.chain(fields).any(|inner| contains(inner, test))
}

pub fn has_handle(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(piece::is_reserved))
}

pub fn is_unknown(value: &Value) -> bool {
    contains(value, &|value| {
        let mut parts = value.as_str().into_iter().flat_map(piece::segments);
        parts.any(|part| part == Segment::Handle(UNKNOWN))
    })
}

/// Text as it is printed: each sign that Markdown might read is a handle.
pub fn escaped(text: &str) -> String {
    let each =
        |c: char| if c.is_ascii_punctuation() { piece::handle(c as usize) } else { c.into() };
    text.chars().map(each).collect()
}

impl Session {
    /// Gives Tera's filter, test or loop of this name a value that it cannot misread.
    pub fn prepare(&mut self, name: &str, value: &Value) -> Result<Value> {
        let is_in = |list| words(list).any(|known| known == name);
        let is_result = numbers::is_result(value);
        let refuse = |what: &str, help: &str| {
            Err(Error::new(format!("`{name}` cannot read {what} exactly")).help(help))
        };
        match value.as_array() {
            _ if is_in(PICKING) || is_in(PRESENCE) => Ok(value.clone()),
            Some(items) if name == "join" => {
                let items = items.iter().map(|item| self.as_string(item));
                Ok(items.collect::<Result<Vec<_>>>()?.into())
            }
            _ if is_result && name == "str" => {
                let digits = Numeral::of(value).map(|numeral| Piece::Number(numeral.plain()));
                Ok(self.keep(digits.unwrap_or(Piece::Unknown)))
            }
            _ if is_in(KEEPING) => self.as_string(value),
            _ if is_in(RESTYLING) => self.as_string(value).and_then(|text| self.restylable(&text)),
            _ if is_result && is_in(THROUGH_FLOATS) => {
                refuse("a result", "use `rounded(places=2)`")
            }
            _ if is_result && !value.is_number() => {
                refuse("a fraction or a huge number", "compute with `value`, or test with `holds`")
            }
            _ if has_handle(value) => self.characters(value).map(Value::from),
            _ if contains(value, &has_handle) && !is_in(COUNTING) && name != "for" => {
                refuse("results that are already text", "format or join them last")
            }
            _ if name == "sort"
                && contains(value, &|item| numbers::is_result(item) && item.is_map()) =>
            {
                refuse("fractions or huge numbers", "use `sort_exact`")
            }
            _ => Ok(value.clone()),
        }
    }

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

    /// With the text of its numbers in place of their handles.
    fn restylable(&self, value: &Value) -> Result<Value> {
        let Some(text) = value.as_str() else { return Ok(value.clone()) };
        let text = self.replaced(text, |index, piece| match piece.text() {
            Some(text) if value.is_safe() => Ok(escaped(&text)),
            text => Ok(text.unwrap_or_else(|| piece::handle(index))),
        })?;
        Ok(if value.is_safe() { Value::safe_string(&text) } else { text.into() })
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

    fn replaced(
        &self,
        text: &str,
        each: impl Fn(usize, &Piece) -> Result<String>,
    ) -> Result<String> {
        let part = |part| match part {
            Segment::Text(text) => Ok(text.replace(super::template::HIDDEN_BRACE, "{")),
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
