//! A formula as a Python expression that never meets a float: one whole number over another.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use super::PROOF_STEPS;
use super::reduce::Reducer;
use super::written::written;
use crate::maths::formula::expr::{Expr, Function, Role, Sign};
use crate::maths::formula::{Budget, Formula, Region};

/// `top / (scale · ∏ factors)`, where no part divides.
struct Quotient {
    top: Expr,
    scale: BigUint,
    factors: Vec<Expr>,
}

impl Formula {
    /// Exact on the region. A whole value divides with `//`, and any other calls `Fraction`. It is
    /// `None` for a sum over an index, which no formula that the toolkit finds has.
    pub fn python(&self, region: &Region, is_whole: bool) -> Option<String> {
        let budget = &Budget::new(PROOF_STEPS / 4);
        let reducer = &mut Reducer::new(region, &self.notation, budget);
        let quotient = Quotient::of(&self.expr, reducer)?;
        let (top, bottom) = (&quotient.top, &quotient.bottom());
        Some(match (*bottom == Expr::number(1u8), is_whole) {
            (true, _) => self.code(top, 0)?,
            (false, true) => format!("{}//{}", self.code(top, 1)?, self.code(bottom, 2)?),
            (false, false) => {
                format!("Fraction({}, {})", self.code(top, 0)?, self.code(bottom, 0)?)
            }
        })
    }

    /// In brackets if it binds less tightly than `least`: sums are 0, products 1 and powers 2.
    fn code(&self, expr: &Expr, least: u8) -> Option<String> {
        let list = |all: &[Expr]| {
            Some(all.iter().map(|each| self.code(each, 0)).collect::<Option<Vec<_>>>()?.join(", "))
        };
        let (text, binding) = match expr {
            Expr::Number(number) => (number.to_string(), 3),
            Expr::Parameter(parameter) => (self.notation.name(*parameter).to_owned(), 3),
            Expr::Sum(terms) => {
                let term = |(sign, term): &(Sign, Expr)| {
                    Some(format!(
                        " {} {}",
                        if *sign == Sign::Plus { '+' } else { '-' },
                        self.code(term, 1)?
                    ))
                };
                let text = terms.iter().map(term).collect::<Option<String>>()?;
                (
                    text.strip_prefix(" + ")
                        .map_or_else(|| format!("-{}", &text[3..]), str::to_owned),
                    0,
                )
            }
            Expr::Product(factors) => {
                let factor = |(role, factor): &(Role, Expr)| {
                    Some(
                        (if *role == Role::Times { "*" } else { "//" }).to_owned()
                            + &self.code(factor, 2)?,
                    )
                };
                (factors.iter().map(factor).collect::<Option<String>>()?.split_off(1), 1)
            }
            Expr::Power(base, exponent) => {
                (format!("{}**{}", self.code(base, 3)?, self.code(exponent, 3)?), 2)
            }
            Expr::Call(Function::Floor, inside) => (format!("({})", self.code(&inside[0], 0)?), 3),
            Expr::Call(Function::Binomial, both) => (format!("comb({})", list(both)?), 3),
            Expr::Call(function @ (Function::Min | Function::Max | Function::Abs), all) => {
                (format!("{}({})", function.name(), list(all)?), 3)
            }
            _ => return None,
        };
        Some(if binding < least { format!("({text})") } else { text })
    }
}

fn product(factors: impl IntoIterator<Item = Expr>) -> Expr {
    let opened = |factor| {
        if let Expr::Product(inner) = factor { inner } else { vec![(Role::Times, factor)] }
    };
    Expr::product(
        factors
            .into_iter()
            .filter(|factor| *factor != Expr::number(1u8))
            .flat_map(opened)
            .collect(),
    )
}

impl Quotient {
    fn whole(top: Expr) -> Self {
        Self { top, scale: BigUint::one(), factors: Vec::new() }
    }

    fn bottom(&self) -> Expr {
        product([Expr::Number(self.scale.clone())].into_iter().chain(self.factors.clone()))
    }

    fn inverse(self) -> Self {
        match (self.bottom(), self.top) {
            (top, Expr::Number(scale)) => Self { top, scale, factors: Vec::new() },
            (top, factor) => Self { top, scale: BigUint::one(), factors: vec![factor] },
        }
    }

    fn times(self, other: Self) -> Self {
        let factors = [self.factors, other.factors].concat();
        Self { top: product([self.top, other.top]), scale: self.scale * other.scale, factors }
    }

    fn of(expr: &Expr, reducer: &mut Reducer) -> Option<Self> {
        match expr {
            Expr::Sum(terms) => {
                let terms =
                    terms.iter().map(|(sign, term)| Some((*sign, Self::of(term, reducer)?)));
                Some(Self::sum(terms.collect::<Option<_>>()?))
            }
            Expr::Product(factors) => {
                factors.iter().try_fold(Self::whole(Expr::number(1u8)), |total, (role, factor)| {
                    let factor = Self::of(factor, reducer)?;
                    Some(total.times(if *role == Role::Over { factor.inverse() } else { factor }))
                })
            }
            Expr::Power(base, exponent) => {
                let base = Self::of(base, reducer)?;
                let raised = |by: Expr| {
                    let raise = |part: Expr| {
                        if part == Expr::number(1u8) || by == Expr::number(1u8) {
                            part
                        } else {
                            part.power(by.clone())
                        }
                    };
                    Self::whole(raise(base.top.clone()))
                        .times(Self::whole(raise(base.bottom())).inverse())
                };
                // Python's power of a negative exponent is a float.
                let exponent = reducer.whole(exponent).ok()?;
                if reducer.facts.is_at_least(&exponent, 0).ok()? {
                    return Some(raised(written(&exponent.into(), &[])));
                }
                let [down, up] = [exponent.negated(), exponent]
                    .map(|each| written(&each.positive_part().into(), &[]));
                Some(raised(up).times(raised(down).inverse()))
            }
            Expr::Call(Function::Floor, inside) => {
                let inside = Self::of(&inside[0], reducer)?;
                let bottom = inside.bottom();
                Some(Self::whole(Expr::Call(Function::Floor, vec![inside.top.over(bottom)])))
            }
            Expr::Call(function, arguments) => {
                let whole = |each| {
                    Self::of(each, reducer)
                        .filter(|it| it.bottom() == Expr::number(1u8))
                        .map(|it| it.top)
                };
                Some(Self::whole(Expr::Call(
                    *function,
                    arguments.iter().map(whole).collect::<Option<_>>()?,
                )))
            }
            _ => Some(Self::whole(expr.clone())),
        }
    }

    /// Over the least divisor that the terms share.
    fn sum(terms: Vec<(Sign, Self)>) -> Self {
        let lacking = |all: &[Expr], some: &[Expr]| {
            let mut rest = all.to_vec();
            for factor in some {
                rest.iter().position(|each| each == factor).map(|place| rest.remove(place));
            }
            rest
        };
        let (mut scale, mut factors) = (BigUint::one(), Vec::new());
        for (_, term) in &terms {
            scale = scale.lcm(&term.scale);
            factors.extend(lacking(&term.factors, &factors));
        }
        let raised = |(sign, term): (Sign, Self)| {
            let multiple = Expr::Number(&scale / term.scale);
            (
                sign,
                product([multiple, term.top].into_iter().chain(lacking(&factors, &term.factors))),
            )
        };
        Self { top: Expr::sum(terms.into_iter().map(raised).collect()), scale, factors }
    }
}
