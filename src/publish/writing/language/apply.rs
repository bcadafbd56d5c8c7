//! Does one operation: the tests and the subscripts here, and the rest in their own files.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Zero;
use tera::value::Key;
use tera::{Kwargs, State, Value};

use super::inspect::argument;
use super::names::{Known, Reads};
use super::operation::Operation;
use super::values::{Values, kind, present};
use crate::base::diagnostic::{Error, Result};
use crate::publish::numbers;

impl Values {
    pub fn apply(
        &mut self,
        operation: Operation,
        value: &Value,
        given: &Kwargs,
        state: &State,
    ) -> Result<Value> {
        match operation {
            Operation::Print { is_whole } => self.print(value, is_whole),
            Operation::Operator(sign) => self.operate(value, sign, &argument(given, "right")),
            Operation::Filter(filter) => self.filter(filter, value, given, state),
            Operation::Test(test) => self.test(test, value, given).map(Value::from),
            Operation::Index { is_optional: true } | Operation::Slice { is_optional: true }
                if value.is_undefined() || value.is_none() =>
            {
                Ok(Value::undefined())
            }
            Operation::Index { .. } => self.item(&self.sequence(value)?, &argument(given, "key")),
            Operation::Slice { .. } => self.slice(&self.sequence(value)?, given),
            Operation::Truth => self.truth(value),
            Operation::Items => self.sequence(value),
            Operation::Whole => self.whole(value).map(Value::from),
            Operation::Digits => Ok(numbers::exact(value).as_ref().map(numbers::typed).into()),
        }
    }

    fn test(&self, test: &Known, value: &Value, given: &Kwargs) -> Result<bool> {
        let other = test.arguments.first().map_or_else(Value::none, |name| argument(given, name));
        if test.reads != Reads::Presence {
            present(value).and(present(&other))?;
        }
        let is_whole = || self.number(value).map(|number| number.is_integer() && !value.is_f64());
        let integer = |value| {
            let number = Some(self.read(test, value)?).filter(BigRational::is_integer);
            let fraction = || Error::new(format!("`{}` needs a whole number", test.name));
            number.map(|number| number.to_integer()).ok_or_else(fraction)
        };
        let texts = || {
            self.check_is_known(value, [&other])?;
            Ok::<_, Error>((
                self.characters(&self.sequence(value)?)?,
                self.characters(&self.sequence(&other)?)?,
            ))
        };
        Ok(match test.name {
            "defined" => !value.is_undefined(),
            "undefined" => value.is_undefined(),
            "none" => value.is_none(),
            "string" => value.is_string(),
            "bool" => value.is_bool(),
            "array" => value.is_array(),
            "map" => value.is_map() && !numbers::is_encoded(value),
            "iterable" => value.len().is_some() && !numbers::is_encoded(value),
            "number" => is_whole().is_some(),
            "integer" => is_whole() == Some(true),
            "float" => is_whole() == Some(false),
            "odd" => integer(value)?.is_odd(),
            "even" => integer(value)?.is_even(),
            "divisible_by" => {
                let (number, divisor) = (integer(value)?, integer(&other)?);
                !divisor.is_zero() && number.is_multiple_of(&divisor)
            }
            "starting_with" => texts().map(|(text, part)| text.starts_with(&part))?,
            "ending_with" => texts().map(|(text, part)| text.ends_with(&part))?,
            _ => self.is_among(&other, value)?,
        })
    }

    fn item(&self, whole: &Value, key: &Value) -> Result<Value> {
        let found = if let Some(map) = whole.as_map() {
            // A breakdown's keys are text, as JSON's are.
            let number = self.whole(key).ok();
            let text = match number.filter(|_| !key.is_string()) {
                Some(number) => number.to_string(),
                None => self.characters(&self.sequence(key)?)?,
            };
            let keys = [Some(Key::from(text)), number.map(Key::from), key.as_bool().map(Key::Bool)];
            keys.into_iter().flatten().find_map(|key| map.get(&key).cloned())
        } else if whole.is_array() || whole.is_string() {
            let (index, length) = (self.whole(key)?, whole.len().unwrap_or(0) as i128);
            let index = if index < 0 { index + length } else { index };
            (0..length).contains(&index).then(|| match whole.as_array() {
                Some(items) => items[index as usize].clone(),
                None => characters_at(whole, [index as usize]),
            })
        } else {
            None
        };
        Ok(found.unwrap_or_else(Value::undefined))
    }

    /// As in Python.
    fn slice(&self, whole: &Value, given: &Kwargs) -> Result<Value> {
        let bound = |name| {
            let value =
                given.iter().find(|(key, value)| key.as_str() == Some(name) && !value.is_none());
            value.map(|(_, value)| self.whole(value)).transpose()
        };
        let step = bound("step")?.unwrap_or(1);
        let length = whole.len().filter(|_| !whole.is_map() && step != 0).ok_or_else(|| {
            Error::new(format!("cannot slice {} in steps of {step}", kind(whole)))
                .help("slice a list or text, in steps other than 0")
        })? as i128;
        let (first, last) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let place = |index: i128| {
            (if index < 0 { index + length } else { index }).clamp(first.min(last), first.max(last))
        };
        let (start, end) =
            (bound("start")?.map_or(first, place), bound("end")?.map_or(last, place));
        let indices = std::iter::successors(Some(start), |index| index.checked_add(step))
            .take_while(|index| (end - index).signum() == step.signum())
            .map(|index| index as usize);
        Ok(match whole.as_array() {
            Some(items) => Vec::from_iter(indices.map(|index| items[index].clone())).into(),
            None => characters_at(whole, indices),
        })
    }
}

fn characters_at(text: &Value, indices: impl IntoIterator<Item = usize>) -> Value {
    let characters = Vec::from_iter(text.as_str().unwrap_or_default().chars());
    let picked = String::from_iter(indices.into_iter().filter_map(|index| characters.get(index)));
    if text.is_safe() { Value::safe_string(&picked) } else { picked.into() }
}
