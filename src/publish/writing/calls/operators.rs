//! Tera's operators, exact wherever one side is a result. On typed values they are Tera's own.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use tera::Value;

use super::inspect::{contains, has_handle};
use super::session::Session;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{compare, parse_number};
use crate::maths::formula::{self, Budget, Fault};
use crate::maths::game::Outcome;
use crate::publish::numbers::{self, is_result};

/// A float with more digits than this has been rounded by some earlier step.
const MOST_TYPED_DIGITS: usize = 12;

impl Session {
    pub fn operate(&mut self, left: &Value, sign: &str, right: &Value) -> Result<Value> {
        let is_equality = matches!(sign, "==" | "!=" | "in" | "not in");
        if is_equality && (left.is_undefined() || right.is_undefined()) {
            let message =
                "this compares a name that has no value; check its spelling, or write `is defined`";
            self.warn("undefined names", message);
        }
        Ok(match sign {
            "~" => format!("{}{}", self.as_string(left)?, self.as_string(right)?).into(),
            "==" | "!=" => (self.are_equal(left, right)? == (sign == "==")).into(),
            "in" | "not in" => (self.is_among(left, right)? == (sign == "in")).into(),
            "<" => order(left, right)?.is_lt().into(),
            "<=" => order(left, right)?.is_le().into(),
            ">" => order(left, right)?.is_gt().into(),
            ">=" => order(left, right)?.is_ge().into(),
            _ => self.calculate(left, sign, right)?,
        })
    }

    fn are_equal(&self, left: &Value, right: &Value) -> Result<bool> {
        if is_result(left) || is_result(right) {
            let read = |value: &Value| match value.is_string() {
                true if has_handle(value) => Err(formatted()),
                true => Ok(parse_number(&value.to_string().replace(',', ""))),
                false => number(value),
            };
            return Ok(read(left)?.zip(read(right)?).is_some_and(|(a, b)| compare(&a, &b).is_eq()));
        }
        if let (Some(left), Some(right)) = (left.as_array(), right.as_array()) {
            let each = left.iter().zip(right).map(|(left, right)| self.are_equal(left, right));
            return Ok(
                left.len() == right.len() && !each.collect::<Result<Vec<_>>>()?.contains(&false)
            );
        }
        if left.is_string() && right.is_string() {
            // A flag and a data file call an outcome by its name, and a call by its words.
            let in_words = |text: &Value| {
                let named = Outcome::ALL.iter().find(|it| text.as_str() == Some(it.name()));
                named.map_or_else(|| text.clone(), |outcome| outcome.in_words().into())
            };
            return self.have_same_text(&in_words(left), &in_words(right));
        }
        match contains(left, &has_handle) || contains(right, &has_handle) {
            true => Err(formatted()),
            false => Ok(left == right),
        }
    }

    fn is_among(&self, item: &Value, whole: &Value) -> Result<bool> {
        let keys = whole.as_map().filter(|_| !is_result(whole));
        let keys = keys.map(|map| map.keys().map(|key| key.clone().into()).collect::<Vec<Value>>());
        if let Some(items) = keys.as_deref().or(whole.as_array()) {
            let each = items.iter().map(|other| self.are_equal(item, other));
            return Ok(each.collect::<Result<Vec<_>>>()?.contains(&true));
        }
        match whole.is_string() && !is_result(item) {
            true => {
                Ok(item.is_string() && self.characters(whole)?.contains(&self.characters(item)?))
            }
            false => Err(Error::new(format!("cannot look for {} in {}", kind(item), kind(whole)))
                .help("put a list after `in`")),
        }
    }

    fn calculate(&mut self, left: &Value, sign: &str, right: &Value) -> Result<Value> {
        let is_typed = !is_result(left) && !is_result(right);
        if let (true, Some(a), Some(b)) = (is_typed, left.as_number(), right.as_number()) {
            let divides = sign == "/" || sign == "**" && b.as_float() < 0.0;
            let has_float = left.is_f64() || right.is_f64();
            if divides || sign == "**" && has_float {
                let message = format!(
                    "`{sign}` on typed numbers goes through floats; for the exact result write `value(formula=\"…\")`"
                );
                self.warn("floats", &message);
            }
            if divides || has_float {
                return in_floats(a.as_float(), sign, b.as_float()).map(Value::from);
            }
        }
        let Some((a, b)) = number(left)?.zip(number(right)?) else {
            return Err(mismatch(left, sign, right));
        };
        let value = exactly(&a, sign, &b).map_err(|fault| {
            let why = match fault {
                Fault::Undefined(why) => why.to_string(),
                Fault::Limit(limit) => limit.to_string(),
            };
            Error::new(format!("cannot compute this: {why}")).help("check both sides of the sign")
        })?;
        // What is made of typed numbers alone, such as a year, stays ungrouped.
        Ok(match value.numer().to_i64().filter(|_| is_typed) {
            Some(typed) => typed.into(),
            None => numbers::to_value(&value),
        })
    }
}

fn order(left: &Value, right: &Value) -> Result<Ordering> {
    let order = match is_result(left) || is_result(right) {
        true => number(left)?.zip(number(right)?).map(|(a, b)| compare(&a, &b)),
        false if contains(left, &has_handle) || contains(right, &has_handle) => {
            return Err(formatted());
        }
        false => left.partial_cmp(right),
    };
    order.ok_or_else(|| mismatch(left, "compare", right))
}

/// A typed decimal is what it says, so `1.1` is 11/10.
fn number(value: &Value) -> Result<Option<BigRational>> {
    let digits = || {
        let text = value.to_string();
        let mantissa = text.split('e').next().unwrap_or_default().replace(['.', '-'], "");
        mantissa.trim_matches('0').len()
    };
    if value.is_f64() && digits() > MOST_TYPED_DIGITS {
        return Err(Error::new(format!("{value} is a rounded float, so this would not be exact"))
            .help("write the fraction as `value(formula=\"1/3\")`"));
    }
    Ok((value.is_number() || is_result(value)).then(|| numbers::exact(value)).flatten())
}

fn exactly(a: &BigRational, sign: &str, b: &BigRational) -> Result<BigRational, Fault> {
    let budget = &Budget::for_one_value();
    // As in Tera, a remainder is never negative.
    let quotient = || Ok::<_, Fault>(formula::divide(a, &b.abs(), budget)?.floor());
    match sign {
        "+" => formula::add(a, b, budget),
        "-" => formula::add(a, &-b, budget),
        "*" => formula::multiply(a, b, budget),
        "/" => formula::divide(a, b, budget),
        "//" => quotient().map(|whole| if b.is_negative() { -whole } else { whole }),
        "%" => formula::add(a, &-formula::multiply(&quotient()?, &b.abs(), budget)?, budget),
        _ => formula::power(a, b, budget),
    }
}

fn in_floats(a: f64, sign: &str, b: f64) -> Result<f64> {
    Ok(match sign {
        "/" | "//" | "%" if b == 0.0 => {
            return Err(Error::new("this divides by zero").help("check the right side"));
        }
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "//" => a.div_euclid(b),
        "%" => a.rem_euclid(b),
        _ => a.powf(b),
    })
}

fn kind(value: &Value) -> &'static str {
    match value {
        _ if value.is_number() || is_result(value) => "a number",
        _ if value.is_string() => "text",
        _ if value.is_undefined() => "a name with no value",
        _ if value.is_array() => "a list",
        _ => value.name(),
    }
}

fn mismatch(left: &Value, action: &str, right: &Value) -> Error {
    if has_handle(left) || has_handle(right) {
        return formatted();
    }
    let action = if action == "compare" { action.to_owned() } else { format!("use `{action}` on") };
    Error::new(format!("cannot {action} {} and {}", kind(left), kind(right)))
        .help("give it two numbers; `~` joins text")
}

fn formatted() -> Error {
    Error::new("this result is text by now, so it cannot be compared or computed with")
        .help("compute first and format last, as in `(x + y) | rounded(places=2)`")
}
