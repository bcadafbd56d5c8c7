//! Tera's operators, exact at any size.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::{Signed, Zero};
use tera::Value;

use super::inspect::{contains, has_handle};
use super::operation::Operator;
use super::piece::{self, Piece};
use super::values::{Values, formatted, kind, present};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{compare, parse_number};
use crate::maths::formula::{self, Budget, Fault};
use crate::maths::game::Outcome;
use crate::publish::numbers;

impl Values {
    pub(super) fn operate(&mut self, left: &Value, sign: Operator, right: &Value) -> Result<Value> {
        let (left, right) = (present(left)?, present(right)?);
        Ok(match sign {
            Operator::Join => format!("{}{}", self.as_string(left)?, self.as_string(right)?).into(),
            Operator::Equal => self.are_equal(left, right)?.into(),
            Operator::Unequal => (!self.are_equal(left, right)?).into(),
            Operator::In => self.is_among(left, right)?.into(),
            Operator::NotIn => (!self.is_among(left, right)?).into(),
            Operator::Less => self.order(left, right)?.is_lt().into(),
            Operator::AtMost => self.order(left, right)?.is_le().into(),
            Operator::Greater => self.order(left, right)?.is_gt().into(),
            Operator::AtLeast => self.order(left, right)?.is_ge().into(),
            _ => self.calculate(left, sign, right)?,
        })
    }

    /// The same value, unless Tera would take it for true when it is not.
    pub(super) fn truth(&self, value: &Value) -> Result<Value> {
        self.check_is_known(value, [])?;
        let is_zero = match self.only_piece(value) {
            Some(Piece::Number(numeral)) => numeral.value.is_zero(),
            _ if value.is_map() => numbers::exact(value).is_some_and(|number| number.is_zero()),
            _ => value.as_str() == Some("0"),
        };
        Ok(if is_zero { 0.into() } else { value.clone() })
    }

    /// An unknown outcome may only be tested against words that have `unknown` among them.
    pub(super) fn check_is_known<'v>(
        &self,
        value: &Value,
        words: impl IntoIterator<Item = &'v Value>,
    ) -> Result<bool> {
        let is_unknown = self.outcome(value) == Some(Outcome::Unknown);
        let asks = |text: &Value| text.as_str().and_then(outcome_called) == Some(Outcome::Unknown);
        match is_unknown && !words.into_iter().any(asks) {
            true => Err(Error::new(
                "this outcome is unknown, so a test of it is neither true nor false",
            )
            .help("raise its `budget`, or first ask whether it is `\"unknown\"`")),
            false => Ok(is_unknown),
        }
    }

    pub(super) fn are_equal(&self, left: &Value, right: &Value) -> Result<bool> {
        let (left, right) = (present(left)?, present(right)?);
        for (outcome, other) in [(left, right), (right, left)] {
            if let Some(known) = self.outcome(outcome) {
                let other_outcome = self.as_outcome(other)?;
                self.check_is_known(outcome, [other])?;
                return Ok(known == other_outcome);
            }
        }
        let is_real =
            |side| matches!(self.only_piece(side), Some(Piece::Number(it)) if it.is_approximate());
        if is_real(left) || is_real(right) {
            return Err(formatted());
        }
        if left.is_string() && right.is_string() {
            return self.have_same_text(left, right);
        }
        let read = |value: &Value| match (self.number(value), value.as_str()) {
            (None, Some(_)) if has_handle(value) => Err(formatted()),
            (None, Some(text)) => Ok(parse_number(&text.replace(',', ""))),
            (number, _) => Ok(number),
        };
        if [left, right].iter().any(|side| !side.is_string() && numbers::exact(side).is_some()) {
            return Ok(read(left)?.zip(read(right)?).is_some_and(|(a, b)| compare(&a, &b).is_eq()));
        }
        let pairs = match (left.as_array().zip(right.as_array()), left.as_map().zip(right.as_map()))
        {
            (Some((a, b)), _) => Vec::from_iter(a.iter().zip(b)),
            (_, Some((a, b))) => {
                Vec::from_iter(a.iter().filter_map(|(key, it)| Some((it, b.get(key)?))))
            }
            _ => return Ok(left == right),
        };
        let are_alike = left.len() == right.len() && left.len() == Some(pairs.len());
        pairs.into_iter().try_fold(are_alike, |all, (a, b)| Ok(all && self.are_equal(a, b)?))
    }

    /// What an outcome is compared with.
    fn as_outcome(&self, value: &Value) -> Result<Outcome> {
        self.check_is_known(value, [])?;
        let words = self.characters(value)?;
        let known = Outcome::ALL.map(Outcome::in_words);
        outcome_called(&words).ok_or_else(|| Error::unknown("outcome", &words, &known))
    }

    /// Where it depends on the grouping of a number's digits, it is refused.
    fn have_same_text(&self, left: &Value, right: &Value) -> Result<bool> {
        // A data file calls an outcome by its name, and a call by its words.
        let is_name = |side: &Value| Outcome::ALL.iter().any(|it| side.as_str() == Some(it.name()));
        let [a, b] = [left, right].map(Value::as_str);
        if is_name(left) || is_name(right) {
            let called = |side| self.characters(side).ok().as_deref().and_then(outcome_called);
            return Ok(called(left) == called(right));
        }
        let shown = |text: Option<&str>, show: fn(&Piece) -> Option<String>| {
            self.replaced(text.unwrap_or_default(), |index, piece| {
                Ok(show(piece).unwrap_or(piece::handle(index)))
            })
        };
        let is_same = |show| Ok::<_, Error>(shown(a, show)? == shown(b, show)?);
        match (is_same(Piece::text)?, is_same(Piece::in_address)?) {
            (grouped, plain) if grouped == plain => Ok(plain),
            _ => Ok(self.characters(left)? == self.characters(right)?),
        }
    }

    pub(super) fn is_among(&self, item: &Value, whole: &Value) -> Result<bool> {
        let keys = whole.as_map().filter(|_| !numbers::is_encoded(whole));
        let keys = keys.map(|map| map.keys().map(|key| key.clone().into()).collect::<Vec<Value>>());
        if let Some(items) = keys.as_deref().or(whole.as_array()) {
            if self.check_is_known(item, items)? {
                return Ok(true);
            }
            return items
                .iter()
                .try_fold(false, |any, other| Ok(self.are_equal(item, other)? | any));
        }
        self.check_is_known(whole, [item])?;
        self.check_is_known(item, [whole])?;
        match whole.is_string() && item.is_string() {
            true => Ok(self.characters(whole)?.contains(&self.characters(item)?)),
            false => Err(Error::new(format!("cannot look for {} in {}", kind(item), kind(whole)))
                .help("put a list after `in`")),
        }
    }

    pub(super) fn order(&self, left: &Value, right: &Value) -> Result<Ordering> {
        if let Some((a, b)) = self.number(left).zip(self.number(right)) {
            return Ok(compare(&a, &b));
        }
        if let Some((a, b)) = left.as_array().zip(right.as_array()) {
            let mut orders = a.iter().zip(b).map(|(a, b)| self.order(a, b));
            let first = orders.find(|order| !matches!(order, Ok(Ordering::Equal)));
            return first.unwrap_or(Ok(a.len().cmp(&b.len())));
        }
        let is_plain = |side| !contains(side, &has_handle) && !side.is_none();
        let order = (is_plain(left) && is_plain(right)).then(|| left.partial_cmp(right));
        order.flatten().ok_or_else(|| mismatch(left, "compare", right))
    }

    fn calculate(&self, left: &Value, sign: Operator, right: &Value) -> Result<Value> {
        let Some((a, b)) = self.number(left).zip(self.number(right)) else {
            return Err(mismatch(left, &format!("use `{}` on", sign.sign()), right));
        };
        let value = exactly(&a, sign, &b).map_err(|fault| {
            let why = match fault {
                Fault::Undefined(why) => why.to_string(),
                Fault::Limit(limit) => limit.to_string(),
            };
            Error::new(format!("cannot compute this: {why}")).help("check both sides of the sign")
        })?;
        // What is made of typed numbers alone, such as a year, stays ungrouped.
        let is_typed = numbers::is_typed(left) && numbers::is_typed(right);
        Ok(if is_typed { numbers::typed(&value) } else { numbers::to_value(&value) })
    }
}

/// By its words or by its name, in any capitals.
fn outcome_called(text: &str) -> Option<Outcome> {
    let is_called = |name: &str| name.eq_ignore_ascii_case(text.trim());
    Outcome::ALL.into_iter().find(|it| is_called(it.name()) || is_called(it.in_words()))
}

fn exactly(a: &BigRational, sign: Operator, b: &BigRational) -> Result<BigRational, Fault> {
    let budget = &Budget::for_one_value();
    // As in Tera, a remainder is never negative.
    let quotient = || Ok::<_, Fault>(formula::divide(a, &b.abs(), budget)?.floor());
    match sign {
        Operator::Add => formula::add(a, b, budget),
        Operator::Subtract => formula::add(a, &-b, budget),
        Operator::Multiply => formula::multiply(a, b, budget),
        Operator::Divide => formula::divide(a, b, budget),
        Operator::Quotient => quotient().map(|whole| if b.is_negative() { -whole } else { whole }),
        Operator::Remainder => {
            formula::add(a, &-formula::multiply(&quotient()?, &b.abs(), budget)?, budget)
        }
        _ => formula::power(a, b, budget),
    }
}

fn mismatch(left: &Value, action: &str, right: &Value) -> Error {
    if has_handle(left) || has_handle(right) {
        return formatted();
    }
    Error::new(format!("cannot {action} {} and {}", kind(left), kind(right)))
        .help("give it two numbers; `~` joins text")
}
