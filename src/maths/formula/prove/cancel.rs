//! Tidies a product without multiplying it out: one fraction, with constants and like factors
//! cancelled, and no power of 1.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::base::exact::whole;
use crate::maths::formula::expr::{Expr, Role, Sign};
use crate::maths::formula::linear::Linear;

/// A higher power of a product is left as it is.
const HIGHEST_POWER: i32 = 8;

/// `constant · ∏ factorᵖᵒʷᵉʳ`, where a negative power divides.
struct Factored {
    constant: BigRational,
    factors: Vec<(Expr, i32)>,
}

/// The same value, wherever `expr` has one.
pub fn cancelled(expr: &Expr) -> Expr {
    let mut factored = Factored::of(expr);
    factored.join_powers();
    factored.written()
}

impl Factored {
    fn single(factor: Expr) -> Self {
        Self { constant: whole(1), factors: vec![(factor, 1)] }
    }

    fn of(expr: &Expr) -> Self {
        let one = Self { constant: whole(1), factors: Vec::new() };
        match expr {
            Expr::Number(number) if !number.is_zero() => {
                Self { constant: whole(number.clone()), ..one }
            }
            Expr::Product(factors) => factors.iter().fold(one, |all, (role, factor)| {
                all.times(Self::of(factor), if *role == Role::Times { 1 } else { -1 })
            }),
            Expr::Power(base, exponent) => {
                let power =
                    if let Expr::Number(power) = &**exponent { power.to_i32() } else { None };
                match power.filter(|&power| power <= HIGHEST_POWER) {
                    Some(power) => one.times(Self::of(base), power),
                    None => Self::single(expr.clone()),
                }
            }
            Expr::Sum(terms) => Self::of_sum(terms),
            _ => Self::single(expr.clone()),
        }
    }

    /// Takes out the constant that the terms share, so that `x/2 + y` is `(x + 2y)/2`.
    fn of_sum(terms: &[(Sign, Expr)]) -> Self {
        let terms = Vec::from_iter(terms.iter().map(|(sign, term)| (*sign, Self::of(term))));
        let shared = |x: BigRational, y: BigRational| {
            BigRational::new(x.numer().gcd(y.numer()), x.denom().lcm(y.denom()))
        };
        let constant = terms.iter().map(|(_, term)| term.constant.clone()).fold(whole(0), shared);
        let rest = |(sign, term): (Sign, Self)| {
            (sign, Self { constant: term.constant / &constant, ..term }.written())
        };
        let opened = |(outer, term)| match term {
            Expr::Sum(inner) => {
                let signed =
                    |(sign, term)| (if sign == outer { Sign::Plus } else { Sign::Minus }, term);
                inner.into_iter().map(signed).collect()
            }
            term => vec![(outer, term)],
        };
        let sum = Expr::sum(terms.into_iter().map(rest).flat_map(opened).collect());
        Self { constant, ..Self::single(sum) }
    }

    fn times(mut self, other: Self, power: i32) -> Self {
        self.constant *= other.constant.pow(power);
        for (factor, own) in other.factors {
            match self.factors.iter_mut().find(|(known, _)| *known == factor) {
                Some((_, total)) => *total += own * power,
                None => self.factors.push((factor, own * power)),
            }
        }
        self
    }

    /// Turns aⁿ⁻¹/aⁿ⁻² into a, and 2ⁿ/2 into 2ⁿ⁻¹.
    fn join_powers(&mut self) {
        for place in 0..self.factors.len() {
            let (Expr::Power(base, exponent), 1) = self.factors[place].clone() else { continue };
            let excess = |(other, power): &(Expr, i32)| {
                let Expr::Power(other, lower) = other else { return None };
                let excess = Linear::of(&exponent)?.minus(Linear::of(lower)?)?.as_constant()?;
                i32::try_from(excess)
                    .ok()
                    .filter(|it| *power == -1 && *other == base && it.abs() <= HIGHEST_POWER)
            };
            let below =
                (0..self.factors.len()).find_map(|at| Some((at, excess(&self.factors[at])?)));
            if let Some((at, excess)) = below {
                (self.factors[place], self.factors[at].1) = ((*base, excess), 0);
            } else if let (Expr::Number(base), Expr::Parameter(_)) = (&*base, &*exponent)
                && self.constant.denom().magnitude() == base
            {
                self.constant *= whole(base.clone());
                self.factors[place].0 = Expr::Number(base.clone()).power(exponent.offset(-1));
            }
        }
    }

    fn written(mut self) -> Expr {
        self.factors.sort_by_key(|(factor, _)| !matches!(factor, Expr::Parameter(_)));
        let side = |number: &num_bigint::BigInt, sign: i32| {
            let raised = |(factor, power): &(Expr, i32)| match power * sign {
                ..=0 => None,
                1 => Some(factor.clone()),
                power => Some(factor.clone().power(Expr::number(power.unsigned_abs()))),
            };
            let number = (!number.is_one()).then(|| Expr::integer(&number.abs()));
            let factors = number.into_iter().chain(self.factors.iter().filter_map(raised));
            Vec::from_iter(factors.map(|factor| (Role::Times, factor)))
        };
        let (mut top, bottom) = (side(self.constant.numer(), 1), side(self.constant.denom(), -1));
        top.extend((!bottom.is_empty()).then(|| (Role::Over, Expr::product(bottom))));
        Expr::product(top)
    }
}
