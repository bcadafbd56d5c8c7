//! The filters. Those for numbers are ours, and Tera's own get values that they cannot misread.

use std::cmp::Ordering;
use std::sync::Arc;

use num_rational::BigRational;
use num_traits::{One, Signed};
use tera::{Kwargs, Map, State, Value};

use super::inspect::{argument, contains, has_handle};
use super::names::{Known, Reads};
use super::piece::{self, Piece};
use super::values::{Values, escaped, formatted, kind, present};
use crate::base::diagnostic::{Error, Result, choose};
use crate::base::exact::{compare, parse_number, whole};
use crate::publish::numbers::{self, MOST_DIGITS, Numeral};

impl Values {
    pub(super) fn filter(
        &mut self,
        filter: &Known,
        value: &Value,
        given: &Kwargs,
        state: &State,
    ) -> Result<Value> {
        let arguments = self.ready_arguments(filter, given)?;
        if filter.reads != Reads::Presence {
            present(value)?;
        }
        let ready = match (filter.reads, filter.name) {
            (Reads::Presence, _) if argument(given, "boolean").is_truthy() => self.truth(value)?,
            (Reads::Presence, _) => value.clone(),
            (Reads::Format, _) => return self.format(filter.name, value, &arguments),
            (Reads::Items, _) => self.sequence(value)?,
            (_, "join") if let Some(items) = value.as_array() => {
                items.iter().map(|item| self.as_string(item)).collect::<Result<Vec<_>>>()?.into()
            }
            (_, "str") if numbers::is_result(value) => {
                return self.format("plain", value, &arguments);
            }
            (Reads::Handles | Reads::Shown, _) => self.text_for(filter, value)?,
            (_, "sort" | "sort_exact") => return self.sorted(filter.name, value, &arguments),
            (_, "unique") => return self.unique(value),
            (Reads::Order, _) if contains(value, &has_handle) => return Err(formatted()),
            (Reads::Order, _) => value.clone(),
            (_, "pluralize") => (2 - i64::from(self.read(filter, value)?.abs().is_one())).into(),
            (_, "int") if !argument(given, "base").is_undefined() => self.sequence(value)?,
            (Reads::Number, _) => return self.compute(filter, value, &arguments),
            (Reads::Special, "json") => return self.json(value).map(Value::from),
            (Reads::Special, _) => {
                return Err(Error::new("`path` needs a figure or a table")
                    .help("write, say, `figure(board=\"3x3\") | path`"));
            }
        };
        state.call_filter(filter.name, &ready, arguments).map_err(|error| {
            Error::new(format!("`{}` cannot take {}: {error}", filter.name, kind(value)))
        })
    }

    fn ready_arguments(&mut self, filter: &Known, given: &Kwargs) -> Result<Kwargs> {
        let mut ready = Map::new();
        for (key, value) in given.iter() {
            let value = match key.as_str().unwrap_or_default() {
                name if !filter.arguments.contains(&name) => continue,
                "length" | "n" | "width" | "base" | "precision" => self.whole(value)?.into(),
                "value" | "default" => value.clone(),
                "to" if filter.reads == Reads::Number => present(value)?.clone(),
                "to" | "sep" | "end" | "singular" | "plural" => self.as_string(value)?,
                "first" | "blank" | "boolean" => self.truth(value)?.is_truthy().into(),
                _ => {
                    let text = self.as_string(value)?;
                    self.characters(&text)?.into()
                }
            };
            ready.insert(key.clone(), value);
        }
        Ok(Kwargs::new(Arc::new(ready)))
    }

    fn format(&mut self, filter: &str, value: &Value, arguments: &Kwargs) -> Result<Value> {
        let numeral = match (self.only_piece(value), filter) {
            (Some(Piece::Number(numeral)), _) => Some(numeral.clone()),
            (Some(Piece::Factors(factors)), "math") => {
                return Ok(self.keep(Piece::Latex(factors.latex())));
            }
            _ => Numeral::of(value),
        };
        let numeral = numeral.ok_or_else(|| {
            let others = if filter == "math" { ", a claim or a formula" } else { "" };
            Error::new(format!("`{filter}` needs a number{others}, and was given {}", kind(value)))
                .help("put it straight after the number")
        })?;
        let numeral = numeral.formatted(filter, arguments)?;
        Ok(match filter {
            // A template may be writing JSON or CSV, where a grouped number would break.
            "rounded" if self.is_in_template() => numeral.plain().in_prose().into(),
            "math" if self.is_in_template() => Value::safe_string(&numeral.in_prose()),
            _ => self.keep(Piece::Number(numeral)),
        })
    }

    /// With no marks. A filter that looks at the text gets that of each number, and not its handle.
    fn text_for(&mut self, filter: &Known, value: &Value) -> Result<Value> {
        let value = self.as_string(value)?;
        let Some(text) = value.as_str().filter(|_| has_handle(&value)) else { return Ok(value) };
        let is_safe = value.is_safe() && !matches!(filter.name, "split" | "truncate");
        let text = self.replaced(text, |index, piece| match piece.text() {
            Some(text) if filter.reads == Reads::Shown => {
                Ok(if is_safe { escaped(&text) } else { text })
            }
            _ => Ok(piece::handle(index)),
        })?;
        Ok(if is_safe { Value::safe_string(&text) } else { text.into() })
    }

    /// The number that a filter or a test is given.
    pub(super) fn read(&self, filter: &Known, value: &Value) -> Result<BigRational> {
        let spelt = || parse_number(&self.characters(value).ok()?);
        self.number(value).or_else(spelt).ok_or_else(|| match has_handle(value) {
            true => formatted(),
            false => Error::new(format!(
                "`{}` needs a number, and was given {}",
                filter.name,
                kind(value)
            ))
            .help("put it straight after the number"),
        })
    }

    fn compute(&self, filter: &Known, value: &Value, arguments: &Kwargs) -> Result<Value> {
        let number = self.read(filter, value)?;
        let stays_result = match filter.name {
            "int" if value.is_string() => has_handle(value),
            _ => !numbers::is_typed(value),
        };
        let number = match filter.name {
            "compare" => {
                let other = self.read(filter, present(&argument(arguments, "to"))?)?;
                return Ok((compare(&number, &other) as i64).into());
            }
            "float" => return Ok(numbers::typed(&number)),
            "int" if !number.is_integer() => {
                return Err(Error::new("`int` needs a whole number").help("put `round` before it"));
            }
            "abs" => number.abs(),
            "round" => rounded(number, arguments)?,
            _ => number,
        };
        let is_decimal = filter.name == "round" && !number.is_integer();
        Ok(if stays_result && !is_decimal {
            numbers::to_value(&number)
        } else {
            numbers::typed(&number)
        })
    }

    /// Missing values come last in `sort`, as in Tera. In `sort_exact` they come first, so that the
    /// last is the greatest.
    fn sorted(&self, filter: &str, list: &Value, arguments: &Kwargs) -> Result<Value> {
        let attribute = argument(arguments, "attribute");
        let (mut missing, mut keyed) = (Vec::new(), Vec::new());
        for item in items(filter, list)? {
            let key = attribute.as_str().map_or(Ok(item), |path| {
                let lack = || Error::new(format!("an item has no `{path}` to sort by"));
                item.get_from_path(path).ok_or_else(lack)
            })?;
            match present(key)?.is_none() {
                true => missing.push(item),
                false => keyed.push((self.number(key), key, item)),
            }
        }
        let other = keyed.iter().find(|(number, ..)| number.is_none());
        match other.map(|(_, key, _)| *key) {
            None => keyed.sort_by(|(a, ..), (b, ..)| {
                a.as_ref().zip(b.as_ref()).map_or(Ordering::Equal, |(a, b)| compare(a, b))
            }),
            Some(key) if filter == "sort_exact" => {
                return Err(Error::new(format!(
                    "`{filter}` needs a number, and was given {}",
                    kind(key)
                )));
            }
            Some(word) => {
                keyed.iter().try_for_each(|(_, key, _)| self.order(key, word).map(drop))?;
                keyed.sort_by_cached_key(|(_, key, _)| self.sort_key(key));
            }
        }
        let ordered = Vec::from_iter(keyed.into_iter().map(|(.., item)| item));
        let parts = if filter == "sort" { [ordered, missing] } else { [missing, ordered] };
        Ok(Vec::from_iter(parts.into_iter().flatten().cloned()).into())
    }

    /// In a list, such as `[lines, name]`, numbers still go by their size.
    fn sort_key(&self, key: &Value) -> Vec<(Option<BigRational>, Value)> {
        match key.as_array() {
            Some(items) => items.iter().map(|item| (self.number(item), item.clone())).collect(),
            None => vec![(None, key.clone())],
        }
    }

    fn unique(&self, list: &Value) -> Result<Value> {
        let (mut seen, mut kept) = (Vec::new(), Vec::new());
        for item in items("unique", list)? {
            let number = self.number(item).filter(|_| !item.is_string() || has_handle(item));
            let key =
                number.map_or_else(|| self.sequence(item), |it| Ok(numbers::to_value(&it)))?;
            if !seen.contains(&key) {
                seen.push(key);
                kept.push(item.clone());
            }
        }
        Ok(kept.into())
    }

    /// A result is written as data.json writes it.
    fn json(&self, value: &Value) -> Result<String> {
        let entry =
            |key: String, item| Ok(format!("{}:{}", serde_json::json!(key), self.json(item)?));
        if let Some(text) = numbers::json(present(value)?) {
            Ok(text)
        } else if let Some(items) = value.as_array() {
            let items = items.iter().map(|item| self.json(item)).collect::<Result<Vec<_>>>()?;
            Ok(format!("[{}]", items.join(",")))
        } else if let Some(map) = value.as_map() {
            let entries = map.iter().map(|(key, item)| entry(key.to_string(), item));
            Ok(format!("{{{}}}", entries.collect::<Result<Vec<_>>>()?.join(",")))
        } else {
            Ok(serde_json::json!(self.sequence(value)?).to_string())
        }
    }
}

fn items<'v>(filter: &str, list: &'v Value) -> Result<&'v [Value]> {
    let mismatch = || Error::new(format!("`{filter}` needs a list, and was given {}", kind(list)));
    list.as_array().ok_or_else(mismatch)
}

fn rounded(number: BigRational, arguments: &Kwargs) -> Result<BigRational> {
    let places = argument(arguments, "precision").as_i128().unwrap_or(0);
    if places.unsigned_abs() > MOST_DIGITS.into() {
        return Err(Error::new(format!("`precision` passes the limit of {MOST_DIGITS}")));
    }
    let scale = whole(10).pow(places as i32);
    let methods: [(_, fn(&_) -> _); 2] =
        [("ceil", BigRational::ceil), ("floor", BigRational::floor)];
    let method = argument(arguments, "method");
    let method = method.as_str().map(|name| choose("method", name, methods)).transpose()?;
    Ok(method.unwrap_or(BigRational::round)(&(number * &scale)) / scale)
}
