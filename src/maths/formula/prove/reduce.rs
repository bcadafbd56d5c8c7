//! Brings a formula to its normal form, and notes each step that a reader would want to see.

use super::facts::Facts;
use super::form::{Form, Reduced, inverted};
use super::obstacle::{Obstacle, SignedValue};
use super::polynomial::Polynomial;
use super::polynomial::ratio::Ratio;
use super::written::written;
use crate::maths::formula::expr::{Expr, Function, Role, Sign};
use crate::maths::formula::notation::Notation;

use crate::maths::formula::evaluate::arithmetic;
use crate::maths::formula::{Budget, Fault, Limit, Phrase, Region};

/// A part of a formula, what it came to, and why.
#[derive(PartialEq, Eq)]
pub struct Note {
    pub reason: Phrase,
    pub part: Expr,
    pub value: Expr,
}

pub struct Reducer<'a> {
    pub facts: Facts<'a>,
    pub notation: &'a Notation,
    /// The value of each index: a symbol, half of one, or a term's while a series is written out.
    pub bindings: Vec<(char, Ratio)>,
    pub notes: Vec<Note>,
}

impl<'a> Reducer<'a> {
    pub fn new(region: &'a Region, notation: &'a Notation, budget: &'a Budget) -> Self {
        Self {
            facts: Facts::new(region, budget),
            notation,
            bindings: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn reduce(&mut self, expr: &Expr) -> Reduced {
        let budget = self.facts.budget;
        budget.spend(300)?;
        match expr {
            Expr::Number(number) => Ok(Form::whole(number.clone())),
            Expr::Parameter(parameter) => Ok(self.facts.value(*parameter)?.into()),
            Expr::Variable(_) | Expr::Entry(..) => Err(Obstacle::Outside),
            Expr::Index(letter) => {
                let bound = self.bindings.iter().rfind(|(index, _)| index == letter);
                Ok(bound.ok_or(Obstacle::Outside)?.1.clone().into())
            }
            Expr::Sum(terms) => self.sum(terms, |reducer, term| reducer.reduce(term)),
            Expr::Product(factors) => self.product(flattened(factors)),
            Expr::Power(base, exponent) => {
                self.reduce(base)?.power(&self.whole(exponent)?, &self.facts)
            }
            Expr::Call(function, arguments) => self.call(*function, arguments),
            Expr::Series(series) => self.series(series),
        }
    }

    /// An expression that is plainly a whole number on every board.
    pub fn whole(&mut self, expr: &Expr) -> Result<Polynomial, Obstacle> {
        self.reduce(expr)?.as_polynomial().ok_or(Obstacle::Outside)
    }

    /// A form as it reads in a sentence.
    pub fn text(&self, form: impl Into<Form>) -> Phrase {
        Phrase::of(&written(&form.into(), &self.facts.indices), self.notation)
    }

    pub fn index(&self, letter: char) -> Phrase {
        Phrase::of(&Expr::Index(letter), self.notation)
    }

    pub fn note(&mut self, reason: Phrase, part: Expr, value: &Form) {
        // Inside a series that is being written out, there would be a note for every term.
        if self.bindings.len() > self.facts.indices.len() {
            return;
        }
        let ranges = self.facts.indices.iter().map(|index| {
            let (first, last) = (self.text(index.first.clone()), self.text(index.last.clone()));
            Phrase::from("for each ") + self.index(index.letter) + " from " + first + " to " + last
        });
        let reason = Phrase::joined(ranges.chain([reason]), ", ");
        let note = Note { reason, part, value: written(value, &self.facts.indices) };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    fn sum(
        &mut self,
        terms: &[(Sign, Expr)],
        reduce: impl Fn(&mut Self, &Expr) -> Reduced,
    ) -> Reduced {
        let budget = self.facts.budget;
        terms.iter().try_fold(Form::default(), |total, (sign, term)| match sign {
            Sign::Plus => total.plus(reduce(self, term)?, budget),
            Sign::Minus => total.minus(reduce(self, term)?, budget),
        })
    }

    fn product(&mut self, factors: Vec<(Role, &Expr)>) -> Reduced {
        let (mut above, mut below, mut by_index) = (Vec::new(), Vec::new(), Vec::new());
        let mut total = Form::whole(1);
        for (role, factor) in factors {
            if let Expr::Call(Function::Factorial, arguments) = factor
                && let argument = self.whole(&arguments[0])?
                && argument.as_constant().is_none()
            {
                if role == Role::Times { &mut above } else { &mut below }.push(argument);
                continue;
            }
            let form = self.reduce(factor)?;
            let form = match (role, form.as_polynomial().filter(Polynomial::mentions_an_index)) {
                (Role::Times, _) => form,
                (Role::Over, None) => form.inverse(&self.facts)?,
                (Role::Over, Some(divisor)) => {
                    by_index.push(divisor);
                    continue;
                }
            };
            total = total.times(&form, self.facts.budget)?;
        }
        match (&above[..], &below[..]) {
            ([], []) => {}
            ([top], [chosen, left]) if top.minus(chosen) == *left => {
                self.facts.require_nonnegative(SignedValue::Binomial, chosen)?;
                self.facts.require_nonnegative(SignedValue::Binomial, left)?;
                total =
                    total.times(&Form::binomial(top, chosen, &self.facts)?, self.facts.budget)?;
            }
            _ => return Err(Obstacle::Outside),
        }
        by_index.iter().try_fold(total, |total, divisor| self.absorbed(total, divisor))
    }

    /// C(x, j − 1)/j is C(x + 1, j)/(x + 1), which takes the index out of the divisor.
    fn absorbed(&mut self, form: Form, divisor: &Polynomial) -> Reduced {
        let budget = self.facts.budget;
        if !self.facts.is_at_least(divisor, 1)? {
            return Err(Obstacle::Outside);
        }
        form.0.into_iter().try_fold(Form::default(), |total, mut term| {
            let place =
                term.binomials.iter().position(|(_, bottom)| bottom.clone().offset(1) == *divisor);
            let (top, bottom) = term.binomials.remove(place.ok_or(Obstacle::Outside)?);
            let higher = top.clone().offset(1);
            let share = Form::from(inverted(&higher.clone().into(), &self.facts)?);
            let value = Form::binomial(&higher, divisor, &self.facts)?.times(&share, budget)?;
            let [top, bottom, divisor] = [top, bottom, divisor.clone()]
                .map(|each| written(&each.into(), &self.facts.indices));
            let part = Expr::Call(Function::Binomial, vec![top, bottom]).over(divisor);
            self.note("by the absorption identity".into(), part, &value);
            total.plus(value.times(&term.into(), budget)?, budget)
        })
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Reduced {
        let budget = self.facts.budget;
        let forms =
            arguments.iter().map(|each| self.reduce(each)).collect::<Result<Vec<_>, _>>()?;
        if let Some(numbers) = forms.iter().map(Form::as_constant).collect::<Option<Vec<_>>>() {
            return match arithmetic::call(function, &numbers, budget) {
                Ok(value) => Ok(Ratio::from(value).into()),
                Err(Fault::Undefined(_) | Fault::Limit(Limit::Approximate)) => {
                    Err(Obstacle::Outside)
                }
                Err(Fault::Limit(limit)) => Err(limit.into()),
            };
        }
        let ratio = || forms[0].as_ratio().ok_or(Obstacle::Outside);
        let whole = || {
            forms
                .iter()
                .map(Form::as_polynomial)
                .collect::<Option<Vec<_>>>()
                .ok_or(Obstacle::Outside)
        };
        let by_remainder = || Phrase::from("from the remainder of the division");
        let (value, reason): (Form, _) = match function {
            Function::Factorial | Function::Sqrt | Function::Exp | Function::Log | Function::Pi => {
                return Err(Obstacle::Outside);
            }
            Function::Binomial => {
                return match forms[1].as_polynomial().and_then(|bottom| bottom.as_constant()) {
                    Some(chosen) => forms[0].choose(&chosen, budget),
                    None => {
                        whole().and_then(|both| Form::binomial(&both[0], &both[1], &self.facts))
                    }
                };
            }
            Function::Floor => (self.facts.floor(&ratio()?)?.into(), by_remainder()),
            Function::Ceiling => {
                (self.facts.floor(&ratio()?.negated())?.negated().into(), by_remainder())
            }
            Function::Abs => {
                whole().and_then(|one| self.extreme(&[one[0].clone(), one[0].negated()], false))?
            }
            Function::Max | Function::Min => self.extreme(&whole()?, function == Function::Min)?,
        };
        self.note(reason, Expr::Call(function, arguments.to_vec()), &value);
        Ok(value)
    }

    /// The one that is greatest, or least, throughout the region, and the reason.
    fn extreme(&self, values: &[Polynomial], is_least: bool) -> Result<(Form, Phrase), Obstacle> {
        let lead = |one: &Polynomial, other: &Polynomial| {
            if is_least { other.minus(one) } else { one.minus(other) }
        };
        let mut best = &values[0];
        for value in values {
            if !self.facts.is_at_least(&lead(best, value), 0)? {
                self.facts.require_nonnegative(SignedValue::Difference, &lead(value, best))?;
                best = value;
            }
        }
        let others =
            values.iter().filter(|value| *value != best).map(|value| self.text(value.clone()));
        let (plain, latex) = if is_least { (" ≤ ", r" \le ") } else { (" ≥ ", r" \ge ") };
        let sign = Phrase::mathematics(plain.into(), latex.into());
        let reason = match Phrase::joined(others, ", ") {
            none if none.is_empty() => "since the values are equal".into(),
            others => Phrase::from("since ") + self.text(best.clone()) + sign + others,
        };
        Ok((best.clone().into(), reason))
    }
}

/// Opens inner products, so that `n!/(j! (n-j)!)` shows its three factorials. A divisor that
/// itself divides stays whole, since its own divisor must be shown not to be zero.
pub fn flattened(factors: &[(Role, Expr)]) -> Vec<(Role, &Expr)> {
    let mut flat = Vec::new();
    for (role, factor) in factors {
        let inner = if let Expr::Product(inner) = factor {
            flattened(inner)
        } else {
            vec![(Role::Times, factor)]
        };
        match role {
            Role::Times => flat.extend(inner),
            Role::Over if inner.iter().any(|(role, _)| *role == Role::Over) => {
                flat.push((*role, factor))
            }
            Role::Over => flat.extend(inner.into_iter().map(|(_, each)| (*role, each))),
        }
    }
    flat
}
