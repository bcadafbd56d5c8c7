//! Removes a sum or a product over an index, and says by what means.

mod summation;

use num_traits::ToPrimitive;

use super::facts::Index;
use super::form::{Form, Reduced, Term};
use super::obstacle::{Obstacle, SignedValue};
use super::polynomial::ratio::Ratio;
use super::polynomial::{Polynomial, Symbol};
use super::reduce::Reducer;
use crate::maths::formula::expr::{Expr, Operator, Series};
use crate::maths::formula::{Limit, Parameter, Phrase};
use summation::Method;

/// A series' value, and how it was found.
type Removed = Result<(Form, Phrase), Obstacle>;

impl Reducer<'_> {
    pub fn series(&mut self, series: &Series) -> Reduced {
        let budget = self.facts.budget;
        let (first, last) = (self.limit(&series.from)?, self.limit(&series.to)?);
        let count = last.plus(&first.negated(), budget)?.plus(&Ratio::whole(1), budget)?;
        let (total, reason) = if self.facts.is_at_least(&count.top.negated(), 0)? {
            (self.written_out(series, &first, 0)?, "since the range is empty".into())
        } else if let Some(count) = count.top.as_constant() {
            let count = count.to_u32().ok_or(Limit::Work)?;
            (self.written_out(series, &first, count)?, "writing out the terms".into())
        } else {
            // The closed forms are right for an empty range, but not for one that runs backwards.
            self.facts.require_nonnegative(SignedValue::Terms, &count.top)?;
            match (series.operator, count.as_polynomial()) {
                (Operator::Sum, _) => self.summed(series, &first, &last)?,
                (Operator::Product, Some(count)) if !series.body.has_free(series.index) => {
                    let power = self.reduce(&series.body)?.power(count, &self.facts)?;
                    (power, "since the factors are equal".into())
                }
                (Operator::Product, _) => return Err(Obstacle::Outside),
            }
        };
        self.note(reason, Expr::Series(Box::new(series.clone())), &total);
        Ok(total)
    }

    /// An end of a range, once it is shown to be whole: `n`, or `(n - 1)/2` where n is odd.
    fn limit(&mut self, expr: &Expr) -> Result<Ratio, Obstacle> {
        let ratio = self.reduce(expr)?.as_ratio().ok_or(Obstacle::Outside)?;
        let is_whole = self.facts.floor(&ratio)?.equals(&ratio, self.facts.budget)?;
        is_whole.then_some(ratio).ok_or(Obstacle::Outside)
    }

    fn body(&mut self, series: &Series, index: Ratio) -> Reduced {
        self.bindings.push((series.index, index));
        let body = self.reduce(&series.body);
        self.bindings.pop();
        body
    }

    fn written_out(&mut self, series: &Series, first: &Ratio, count: u32) -> Reduced {
        let (is_sum, budget) = (series.operator == Operator::Sum, self.facts.budget);
        (0..count).try_fold(Form::whole(u8::from(!is_sum)), |total, place| {
            let term = self.body(series, first.plus(&Ratio::whole(place), budget)?)?;
            if is_sum { total.plus(term, budget) } else { total.times(&term, budget) }
        })
    }

    fn summed(&mut self, series: &Series, first: &Ratio, last: &Ratio) -> Removed {
        let budget = self.facts.budget;
        let symbol = Symbol::index(self.facts.indices.len()).ok_or(Obstacle::Outside)?;
        let noted = self.notes.len();
        if let (Some(first), Some(last)) = (first.as_polynomial(), last.as_polynomial()) {
            let index =
                Index { symbol, letter: series.index, first: first.clone(), last: last.clone() };
            match self.summed_over(series, index, Polynomial::symbol(symbol).into(), Form::whole(1))
            {
                Err(Obstacle::Outside) => self.notes.truncate(noted),
                outcome => return outcome,
            }
        }
        // With i = 2j, it is half the sum over every i, plus half the alternating sum.
        let doubled = |end: &Ratio| {
            end.times(&Ratio::whole(2), budget)?.as_polynomial().cloned().ok_or(Obstacle::Outside)
        };
        let letter = self.spare_letter(series.index);
        let index =
            Index { symbol, letter, first: doubled(first)?, last: doubled(last)?.offset(1) };
        let half = Ratio::whole(2).inverse(budget)?;
        let alternating =
            Term { bases: [(symbol, Ratio::whole(-1))].into(), ..half.clone().into() };
        let is_even = Form::from(half.clone()).plus(alternating.into(), budget)?;
        let value = half.times(&Polynomial::symbol(symbol).into(), budget)?;
        let (total, means) = self.summed_over(series, index, value, is_even)?;
        let (new, old) = (self.index(letter), self.index(series.index));
        let halves = Phrase::from(", as half the sum over all ") + new.clone();
        let reason = Phrase::from("with ") + new + Phrase::with_dollars("$ = 2$") + old + halves;
        Ok((total, reason + " plus half the alternating sum, " + means))
    }

    fn is_spare(&self, letter: char, taken: char) -> bool {
        letter != taken
            && self.bindings.iter().all(|(bound, _)| *bound != letter)
            && self.facts.indices.iter().all(|index| index.letter != letter)
            && Parameter::every().all(|each| self.notation.letter(each) != Some(letter))
    }

    fn spare_letter(&self, taken: char) -> char {
        "imtuvrs"
            .chars()
            .chain('A'..='Z')
            .find(|&letter| self.is_spare(letter, taken))
            .unwrap_or('i')
    }

    /// The sum of `weight` times the body, in which the written index has this `value`.
    fn summed_over(
        &mut self,
        series: &Series,
        index: Index,
        value: Ratio,
        weight: Form,
    ) -> Removed {
        let budget = self.facts.budget;
        self.facts.indices.push(index);
        let body = self.body(series, value);
        let index = self.facts.indices.pop().ok_or(Obstacle::Outside)?;
        let (mut total, mut means) = (Form::default(), Vec::new());
        for term in body?.times(&weight, budget)?.0 {
            let is_weighted = term.coefficient.top.mentions(index.symbol);
            let (sum, method) = summation::sum(term, &index, &self.facts)?;
            let words = self.in_words(method, index.letter, is_weighted);
            means.extend((!means.contains(&words)).then_some(words));
            total = total.plus(sum, budget)?;
        }
        Ok((
            total,
            if means.is_empty() {
                "since every term is 0".into()
            } else {
                Phrase::joined(means, ", and ")
            },
        ))
    }

    fn in_words(&self, method: Method, index: char, is_weighted: bool) -> Phrase {
        let derivatives = if is_weighted { ", and its derivatives" } else { "" };
        match method {
            Method::SumsOfPowers => "by the formulas for sums of powers".into(),
            Method::GeometricSeries { ratio } => {
                Phrase::from("by the geometric series with ratio ") + self.text(ratio) + derivatives
            }
            Method::BinomialTheorem { exponent, x, y, left_out } => {
                let term = |at| self.index(index) + Phrase::with_dollars("$ = $") + self.text(at);
                let less = match Phrase::listed(left_out.into_iter().map(term)) {
                    none if none.is_empty() => none,
                    terms => Phrase::from(", less what it gives for ") + terms,
                };
                let is_spare =
                    |pair: &[char; 2]| pair.iter().all(|&letter| self.is_spare(letter, index));
                let [one, other] =
                    [['x', 'y'], ['p', 'q']].into_iter().find(is_spare).unwrap_or(['X', 'Y']);
                Phrase::with_dollars(&format!(
                    "by the binomial theorem for $({one} + {other})$ to the power "
                )) + self.text(exponent)
                    + Phrase::with_dollars(&format!(", with ${one} = $"))
                    + self.text(x)
                    + Phrase::with_dollars(&format!(" and ${other} = $"))
                    + self.text(y)
                    + derivatives
                    + less
            }
        }
    }
}
