//! A rational generating function, as two polynomials in its letter. Their coefficients may
//! depend on parameters, as in `x/((1 - a x)(1 - (a + 2) x))`.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use super::PROOF_STEPS;
use super::form::{Form, Reduced};
use super::obstacle::Obstacle;
use super::polynomial::ratio::Ratio;
use super::polynomial::{Polynomial, Symbol};
use super::written::written;
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::expr::{Expr, Role, Sign};
use crate::maths::formula::linear::Linear;
use crate::maths::formula::{Budget, Fault, Formula, Parameter, Point, add, multiply};

const MAX_DEGREE: u16 = 200;

/// Its coefficients obey c(n) = `top[n]` + Σ `weights[i]`·c(n − 1 − i), where c is 0 below 0.
#[derive(Clone, Debug)]
pub struct Generating {
    formula: Formula,
    top: Vec<Form>,
    weights: Vec<Form>,
}

struct Fraction {
    top: Polynomial,
    bottom: Polynomial,
}

impl Generating {
    /// The formula's one free index is the letter of the series.
    pub(in crate::maths::formula) fn new(formula: &Formula) -> Result<Self> {
        Self::expanded(formula, &Budget::new(PROOF_STEPS)).map_err(|obstacle| match obstacle {
            Obstacle::TooLarge => Error::new(format!("the generating function is over the limit of degree {MAX_DEGREE}, or too large to expand"))
                .help("check its exponents"),
            _ => Error::new("this is not a rational generating function").help(
                "write a quotient of polynomials whose divisor is a number other than 0 at x = 0,\nsuch as `G.f.: x/((1-4*x)*(1-6*x))`",
            ),
        })
    }

    fn expanded(formula: &Formula, budget: &Budget) -> Result<Self, Obstacle> {
        let letter = Symbol::index(0).ok_or(Obstacle::Outside)?;
        let Fraction { top, bottom } = Fraction::of(&formula.expr, letter, budget)?;
        if top.degree(letter).max(bottom.degree(letter)) > MAX_DEGREE {
            return Err(Obstacle::TooLarge);
        }
        let (top, bottom) = (top.by_powers(letter), bottom.by_powers(letter));
        let shared = bottom.iter().take_while(|each| each.is_zero()).count();
        let lead = bottom.get(shared).filter(|lead| lead.as_constant().is_some());
        let lead = lead.filter(|_| top.iter().take(shared).all(Polynomial::is_zero));
        let share = Ratio::from(lead.ok_or(Obstacle::Outside)?.clone()).inverse(budget)?;
        let scaled =
            |each: Polynomial| Ok::<_, Obstacle>(share.times(&each.into(), budget)?.into());
        Ok(Self {
            formula: formula.clone(),
            top: top.into_iter().skip(shared).map(scaled).collect::<Result<_, _>>()?,
            weights: bottom[shared + 1..]
                .iter()
                .map(|each| scaled(each.negated()))
                .collect::<Result<_, _>>()?,
        })
    }

    /// How many earlier coefficients each one depends on.
    pub fn order(&self) -> u64 {
        self.weights.len() as u64
    }

    /// From this power on, the numerator adds nothing to the recurrence.
    pub fn settled_from(&self) -> u64 {
        self.top.len() as u64
    }

    /// The right side of the recurrence, in a parameter.
    pub fn recurrence(&self, parameter: Parameter) -> Formula {
        let term = |(back, weight): (i128, &Form)| {
            let earlier = Expr::Entry("c".into(), vec![Expr::Parameter(parameter).offset(-back)]);
            let is_negative = weight.as_ratio().is_some_and(|ratio| ratio.top.leads_negative());
            let size =
                written(&if is_negative { weight.clone().negated() } else { weight.clone() }, &[]);
            let factors = [size, earlier].into_iter().filter(|factor| *factor != Expr::number(1u8));
            let product = Expr::product(factors.map(|factor| (Role::Times, factor)).collect());
            (if is_negative { Sign::Minus } else { Sign::Plus }, product)
        };
        let weights = (1..).zip(&self.weights).filter(|(_, weight)| !weight.0.is_empty());
        self.formula.with_expr(Expr::sum(weights.map(term).collect()))
    }

    /// The first coefficients, unless the algebra grows too large.
    pub fn first_coefficients(&self, count: u64) -> Option<Vec<Formula>> {
        let budget = &Budget::new(PROOF_STEPS);
        let mut forms: Vec<Form> = Vec::new();
        for power in 0..count as usize {
            budget.spend(1000).ok()?;
            let own = self.top.get(power).cloned().unwrap_or_default();
            let more = |total: Form, (weight, earlier): (&Form, &Form)| -> Reduced {
                total.plus(weight.times(earlier, budget)?, budget)
            };
            forms.push(self.weights.iter().zip(forms.iter().rev()).try_fold(own, more).ok()?);
        }
        Some(forms.iter().map(|form| self.formula.with_expr(written(form, &[]))).collect())
    }

    pub fn coefficient(
        &self,
        power: u64,
        point: Point,
        budget: &Budget,
    ) -> Result<BigRational, Fault> {
        let values = |forms: &[Form]| -> Result<Vec<_>, Fault> {
            forms
                .iter()
                .map(|form| self.formula.with_expr(written(form, &[])).evaluate(point, budget))
                .collect()
        };
        let (top, weights) = (values(&self.top)?, values(&self.weights)?);
        let mut latest = std::collections::VecDeque::new();
        for place in 0..=power {
            budget.spend(200)?;
            let own = top.get(place as usize).cloned().unwrap_or_else(BigRational::zero);
            let next = weights.iter().zip(&latest).try_fold(own, |total, (weight, earlier)| {
                add(&total, &multiply(weight, earlier, budget)?, budget)
            })?;
            latest.truncate(weights.len());
            latest.push_front(next);
        }
        Ok(latest.pop_front().unwrap_or_default())
    }
}

impl Fraction {
    fn whole(top: Polynomial) -> Self {
        Self { top, bottom: Polynomial::constant(1) }
    }

    fn of(expr: &Expr, letter: Symbol, budget: &Budget) -> Result<Self, Obstacle> {
        let of = |expr| Self::of(expr, letter, budget);
        let one = Self::whole(Polynomial::constant(1));
        match expr {
            Expr::Number(number) => Ok(Self::whole(Polynomial::constant(number.clone()))),
            Expr::Parameter(parameter) => {
                Ok(Self::whole(Polynomial::symbol(Symbol::of(*parameter))))
            }
            Expr::Index(_) => Ok(Self::whole(Polynomial::symbol(letter))),
            Expr::Sum(terms) => {
                terms.iter().try_fold(Self::whole(Polynomial::default()), |total, (sign, term)| {
                    let term = of(term)?;
                    let (mine, theirs) = (
                        total.top.times(&term.bottom, budget)?,
                        term.top.times(&total.bottom, budget)?,
                    );
                    let top =
                        if *sign == Sign::Plus { mine.plus(&theirs) } else { mine.minus(&theirs) };
                    Ok(Self { top, bottom: total.bottom.times(&term.bottom, budget)? })
                })
            }
            Expr::Product(factors) => factors.iter().try_fold(one, |total, (role, factor)| {
                total.joined(*role, &of(factor)?, letter, budget)
            }),
            Expr::Power(base, exponent) => {
                let exponent = Linear::of(exponent)
                    .and_then(|linear| linear.as_constant())
                    .ok_or(Obstacle::Outside)?;
                let (base, role) = (of(base)?, if exponent < 0 { Role::Over } else { Role::Times });
                let count = exponent.unsigned_abs().to_u16().ok_or(Obstacle::TooLarge)?;
                (0..count).try_fold(one, |total, _| total.joined(role, &base, letter, budget))
            }
            _ => Err(Obstacle::Outside),
        }
    }

    fn joined(
        self,
        role: Role,
        other: &Self,
        letter: Symbol,
        budget: &Budget,
    ) -> Result<Self, Obstacle> {
        budget.spend(300)?;
        let (top, bottom) = if role == Role::Times {
            (&other.top, &other.bottom)
        } else {
            (&other.bottom, &other.top)
        };
        // A divisor whose lowest coefficient is a number is zero on no board.
        let lowest = bottom.by_powers(letter).into_iter().find(|each| !each.is_zero());
        lowest.and_then(|lowest| lowest.as_constant()).ok_or(Obstacle::Outside)?;
        Ok(Self { top: self.top.times(top, budget)?, bottom: self.bottom.times(bottom, budget)? })
    }
}
