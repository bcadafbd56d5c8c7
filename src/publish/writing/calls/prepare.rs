//! Guards Tera's own filters and tests, which would misread a result.

use tera::Value;

use super::inspect::{contains, has_handle};
use super::names::{COUNTING, KEEPING, PICKING, PRESENCE, RESTYLING, THROUGH_FLOATS, words};
use super::piece::{self, Piece};
use super::session::Session;
use super::text::escaped;
use crate::base::diagnostic::{Error, Result};
use crate::publish::numbers::{self, Numeral};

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

    /// With the text of its numbers in place of their handles.
    fn restylable(&self, value: &Value) -> Result<Value> {
        let Some(text) = value.as_str() else { return Ok(value.clone()) };
        let text = self.replaced(text, |index, piece| match piece.text() {
            Some(text) if value.is_safe() => Ok(escaped(&text)),
            text => Ok(text.unwrap_or_else(|| piece::handle(index))),
        })?;
        Ok(if value.is_safe() { Value::safe_string(&text) } else { text.into() })
    }
}
