//! Clears the divisors that are powers of one count, which is known to be nowhere 0.
//!
//! The normal form can divide only by a single term, and a count such as (5ⁿ − 3ⁿ)/2 has several.

use super::form::{Form, Reduced};
use super::obstacle::Obstacle;
use super::reduce::{Reducer, flattened};
use super::written::written;
use crate::maths::formula::expr::{Expr, Operator, Role, Series, Sign};

/// The highest power of the count that is looked for in one divisor, or taken of a quotient.
const HIGHEST_POWER: u8 = 6;

pub struct Count {
    pub form: Form,
    /// The same, written out.
    expr: Expr,
}

/// `top`, over the count to this power.
pub struct Quotient {
    top: Expr,
    pub power: i32,
}

impl Count {
    /// `None` if it is a single term, which needs no clearing.
    pub fn of(expr: &Expr, reducer: &mut Reducer) -> Result<Option<Self>, Obstacle> {
        let form = reducer.reduce(expr)?;
        Ok((form.0.len() > 1).then(|| Self { expr: written(&form, &[]), form }))
    }

    /// The quotient times the count to a power that is at least its own.
    fn cleared(&self, Quotient { top, power }: Quotient, wanted: i32) -> Expr {
        match (wanted - power).unsigned_abs() {
            0 => top,
            more => {
                let factor = self.expr.clone().power(Expr::number(more));
                Expr::Product(vec![(Role::Times, top), (Role::Times, factor)])
            }
        }
    }

    pub fn reduced(&self, quotient: Quotient, power: i32, reducer: &mut Reducer) -> Reduced {
        reducer.reduce(&self.cleared(quotient, power))
    }

    pub fn quotient(&self, expr: &Expr, reducer: &mut Reducer) -> Result<Quotient, Obstacle> {
        Ok(match expr {
            Expr::Sum(terms) => {
                let each =
                    terms.iter().map(|(sign, term)| Ok((*sign, self.quotient(term, reducer)?)));
                let terms = each.collect::<Result<Vec<_>, Obstacle>>()?;
                let power = terms.iter().map(|(_, term)| term.power).max().unwrap_or(0);
                let terms = terms.into_iter().map(|(sign, term)| (sign, self.cleared(term, power)));
                Quotient { top: Expr::Sum(terms.collect()), power }
            }
            Expr::Product(factors) => {
                let (mut tops, mut power) = (Vec::new(), 0);
                for (role, factor) in flattened(factors) {
                    let own = match role {
                        Role::Times => self.quotient(factor, reducer)?,
                        Role::Over => self.divisor(factor, reducer)?,
                    };
                    power += if role == Role::Times { own.power } else { -own.power };
                    tops.push((role, own.top));
                }
                Quotient { top: Expr::product(tops), power }
            }
            Expr::Power(base, exponent) if let Some((sign, times)) = small_number(exponent) => {
                let base = match sign {
                    Sign::Plus => self.quotient(base, reducer)?,
                    Sign::Minus => self.divisor(base, reducer)?,
                };
                let times = if sign == Sign::Plus { times } else { -times };
                Quotient { top: base.top.power((**exponent).clone()), power: base.power * times }
            }
            Expr::Series(series) if series.operator == Operator::Sum => {
                let Quotient { top: body, power } = self.quotient(&series.body, reducer)?;
                Quotient {
                    top: Expr::Series(Box::new(Series { body, ..(**series).clone() })),
                    power,
                }
            }
            expr => Quotient { top: expr.clone(), power: 0 },
        })
    }

    /// As [`Self::quotient`], but with the count taken out of the top, if that leaves a single term.
    fn divisor(&self, expr: &Expr, reducer: &mut Reducer) -> Result<Quotient, Obstacle> {
        let whole = self.quotient(expr, reducer)?;
        let Some(form) = reducer.reduce(&whole.top).ok().filter(|form| form.0.len() > 1) else {
            return Ok(whole);
        };
        let mut raised = self.form.clone();
        for times in 1..=HIGHEST_POWER {
            if let Some(share) = form.share_of(&raised, &reducer.facts)? {
                return Ok(Quotient {
                    top: written(&share, &[]),
                    power: whole.power - i32::from(times),
                });
            }
            if raised.0.len() >= form.0.len() {
                break;
            }
            raised = raised.times(&self.form, reducer.facts.budget)?;
        }
        Ok(whole)
    }
}

fn small_number(expr: &Expr) -> Option<(Sign, i32)> {
    let (sign, number) = match expr {
        Expr::Sum(terms) if let [(sign, number)] = &terms[..] => (*sign, number),
        number => (Sign::Plus, number),
    };
    let Expr::Number(number) = number else { return None };
    u8::try_from(number).ok().filter(|&it| it <= HIGHEST_POWER).map(|it| (sign, it.into()))
}
