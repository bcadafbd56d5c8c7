//! Sums of p(j)·xʲ and of p(j)·xʲ·C(N, ±j + c), in closed form.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::maths::formula::Limit;
use crate::maths::formula::prove::facts::{Facts, Index};
use crate::maths::formula::prove::form::{Form, Reduced, Term, inverted};
use crate::maths::formula::prove::obstacle::{Obstacle, SignedValue};
use crate::maths::formula::prove::polynomial::ratio::Ratio;
use crate::maths::formula::prove::polynomial::{Polynomial, Symbol};

pub enum Method {
    /// For (x + y) to the exponent, less the terms at these values of the index.
    BinomialTheorem {
        exponent: Polynomial,
        x: Ratio,
        y: Ratio,
        left_out: Vec<Polynomial>,
    },
    GeometricSeries {
        ratio: Ratio,
    },
    SumsOfPowers,
}

/// A sum by the binomial theorem, and the values of the index that its range leaves out.
type Expanded = Result<(Form, Vec<Polynomial>), Obstacle>;

/// The sum of `weight(j) · baseʲ` from `first` to `last`.
struct Sum<'a> {
    index: Symbol,
    first: Polynomial,
    last: Polynomial,
    weight: Ratio,
    base: Ratio,
    facts: &'a Facts<'a>,
}

/// The sum of one term over a range that the caller knows not to run backwards: it is at worst
/// empty. `facts` no longer holds the index.
pub fn sum(mut term: Term, index: &Index, facts: &Facts) -> Result<(Form, Method), Obstacle> {
    let symbol = index.symbol;
    let (varying, fixed): (Vec<_>, _) = (term.binomials.into_iter())
        .partition(|(top, bottom)| top.mentions(symbol) || bottom.mentions(symbol));
    let sum = Sum {
        index: symbol,
        first: index.first.clone(),
        last: index.last.clone(),
        weight: term.coefficient,
        base: term.bases.remove(&symbol).unwrap_or(Ratio::whole(1)),
        facts,
    };
    let (total, method) = match &varying[..] {
        [] if sum.base.is_one() => (sum.of_powers()?, Method::SumsOfPowers),
        [] => (sum.geometric()?, Method::GeometricSeries { ratio: sum.base }),
        [(top, bottom)] if !top.mentions(symbol) => {
            // In C(n, j)·xʲ·yⁿ⁻ʲ, the base of n is y and the base of j is x/y.
            let is_exponent =
                |symbol: Symbol| top.minus(&Polynomial::symbol(symbol)).as_constant().is_some();
            let y = term.bases.iter().find(|(symbol, _)| is_exponent(**symbol));
            let y = y.map_or(Ratio::whole(1), |(_, base)| base.clone());
            let x = sum.base.times(&y, facts.budget)?;
            let (total, left_out) = sum.with_binomial(top, bottom)?;
            (total, Method::BinomialTheorem { exponent: top.clone(), x, y, left_out })
        }
        _ => return Err(Obstacle::Outside),
    };
    let rest = Term { coefficient: Ratio::whole(1), bases: term.bases, binomials: fixed };
    Ok((total.times(&rest.into(), facts.budget)?, method))
}

impl Sum<'_> {
    /// p, Δp, Δ²p and so on, where Δp(j) = p(j + 1) − p(j), until they vanish.
    fn differences(&self) -> Result<Vec<Ratio>, Limit> {
        let (budget, next) = (self.facts.budget, Polynomial::symbol(self.index).offset(1));
        let mut all = Vec::new();
        let mut current = self.weight.clone();
        while !current.is_zero() {
            let difference =
                current.at(self.index, &next, budget)?.plus(&current.negated(), budget)?;
            all.push(std::mem::replace(&mut current, difference));
        }
        Ok(all)
    }

    /// The sum over m of Δᵐp(0) · `of_choose(m)`, since p(j) is the sum of Δᵐp(0) · C(j, m).
    fn by_newton(&self, of_choose: impl Fn(BigInt) -> Reduced) -> Reduced {
        let budget = self.facts.budget;
        let mut total = Form::default();
        for (order, difference) in self.differences()?.iter().enumerate() {
            let multiple = Form::from(difference.at(self.index, &Polynomial::default(), budget)?);
            total = total.plus(multiple.times(&of_choose(order.into())?, budget)?, budget)?;
        }
        Ok(total)
    }

    /// `weight(at) · base^at`.
    fn term(&self, weight: &Ratio, at: &Polynomial) -> Reduced {
        let budget = self.facts.budget;
        let power = Form::from(self.base.clone()).power(at, self.facts)?;
        power.times(&weight.at(self.index, at, budget)?.into(), budget)
    }

    /// C(j, m) is the difference of C(j, m + 1), so the sum telescopes.
    fn of_powers(&self) -> Reduced {
        let budget = self.facts.budget;
        let (first, stop) =
            (Form::from(self.first.clone()), Form::from(self.last.clone().offset(1)));
        self.by_newton(|order| {
            let above = order + 1;
            stop.choose(&above, budget)?.minus(first.choose(&above, budget)?, budget)
        })
    }

    /// p(j)·xʲ is the difference of q(j)·xʲ, where q is the sum of (−x)ᵐ Δᵐp / (x − 1)ᵐ⁺¹.
    fn geometric(&self) -> Reduced {
        let budget = self.facts.budget;
        let share = inverted(&self.base.plus(&Ratio::whole(-1), budget)?, self.facts)?;
        let step = self.base.negated().times(&share, budget)?;
        let mut antidifference = Ratio::whole(0);
        for difference in self.differences()?.iter().rev() {
            antidifference = antidifference.times(&step, budget)?.plus(difference, budget)?;
        }
        let antidifference = antidifference.times(&share, budget)?;
        let upper = self.term(&antidifference, &self.last.clone().offset(1))?;
        upper.minus(self.term(&antidifference, &self.first)?, budget)
    }

    /// Takes the bottom of the binomial as the new index.
    fn with_binomial(self, top: &Polynomial, bottom: &Polynomial) -> Expanded {
        let (facts, budget) = (self.facts, self.facts.budget);
        let index = Polynomial::symbol(self.index);
        let shift = bottom.substituted(self.index, &Polynomial::default(), budget)?;
        let (old_index, scale, renamed) = if bottom.minus(&shift) == index {
            let (first, last) = (self.first.clone().plus(&shift), self.last.clone().plus(&shift));
            let base = self.base.clone();
            (index.minus(&shift), shift.negated(), (first, last, base))
        } else if shift.minus(bottom) == index {
            let (first, last) = (shift.minus(&self.last), shift.minus(&self.first));
            (bottom.clone(), shift.clone(), (first, last, inverted(&self.base, facts)?))
        } else {
            return Err(Obstacle::Outside);
        };
        if !shift.is_zero() {
            // Splitting a power in two needs a base that is not zero.
            inverted(&self.base, facts)?;
        }
        let scale = Form::from(self.base.clone()).power(&scale, facts)?;
        let (first, last, base) = renamed;
        let weight = self.weight.at(self.index, &old_index, budget)?;
        let symbol = self.index;
        let (total, left_out) = Self { first, last, weight, base, ..self }.binomial_theorem(top)?;
        let left_out = left_out.iter().map(|at| old_index.substituted(symbol, at, budget));
        Ok((total.times(&scale, budget)?, left_out.collect::<Result<_, _>>()?))
    }

    /// Over all j, C(j, m)·C(N, j)·xʲ sums to C(N, m)·xᵐ·(1 + x)ᴺ⁻ᵐ. The terms that the range
    /// leaves out at each end are then taken off. C(N, j) is 0 unless 0 ≤ j ≤ N.
    fn binomial_theorem(&self, top: &Polynomial) -> Expanded {
        let (facts, budget) = (self.facts, self.facts.budget);
        facts.require_nonnegative(SignedValue::Binomial, top)?;
        let base = Form::from(self.base.clone());
        let one_more = base.clone().plus(Form::whole(1), budget)?;
        let top_form = Form::from(top.clone());
        let mut total = self.by_newton(|order| {
            let power = base.power(&Polynomial::constant(order.clone()), facts)?;
            let rest = one_more.power(&top.clone().offset(-&order), facts)?;
            top_form.choose(&order, budget)?.times(&power, budget)?.times(&rest, budget)
        })?;
        let below = (0..left_out(&self.first, facts)?).map(|by| (by, Polynomial::constant(by)));
        let above =
            (0..left_out(&top.minus(&self.last), facts)?).map(|by| (by, top.clone().offset(-by)));
        let mut taken_off = Vec::new();
        for (from_end, at) in below.chain(above) {
            let binomial = top_form.choose(&from_end.into(), budget)?;
            total = total.minus(self.term(&self.weight, &at)?.times(&binomial, budget)?, budget)?;
            taken_off.push(at);
        }
        Ok((total, taken_off))
    }
}

/// How many terms a gap at one end of the range holds. It must be the same on every board.
fn left_out(gap: &Polynomial, facts: &Facts) -> Result<i32, Obstacle> {
    match gap.as_constant() {
        Some(gap) if gap.is_positive() => Ok(gap.to_i32().ok_or(Limit::Work)?),
        _ if facts.is_at_least(&gap.negated(), 0)? => Ok(0),
        _ => Err(Obstacle::Outside),
    }
}
