//! Exact arithmetic that charges the budget before each operation, and takes no gcd of whole numbers.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::budget::{Budget, Fault, Limit, MAX_DIGITS, MAX_TERMS, STEP, Undefined};
use crate::base::exact::whole;
use crate::maths::formula::expr::Function;

type Value = Result<BigRational, Fault>;

/// A digit takes a little over 3.32 bits.
pub(super) const MAX_BITS: u64 = MAX_DIGITS * 3322 / 1000;

pub fn product(left: &BigInt, right: &BigInt, budget: &Budget) -> Result<BigInt, Limit> {
    if left.bits() + right.bits() > MAX_BITS {
        return Err(Limit::Digits);
    }
    budget.spend_on_product(left.bits(), right.bits())?;
    Ok(left * right)
}

/// The gcd of any number and a positive one.
pub fn gcd(left: &BigInt, right: &BigInt, budget: &Budget) -> Result<BigInt, Limit> {
    let (short, long) = if left.bits() < right.bits() { (left, right) } else { (right, left) };
    if short.is_zero() {
        return Ok(long.abs());
    }
    // The library's gcd takes a pass for each bit of the longer number, so shorten that first.
    pay_for_division(long, short, budget)?;
    let rest = long % short;
    if !rest.is_zero() {
        budget.spend(short.bits() * (short.bits() / 64 + 16))?;
    }
    Ok(short.gcd(&rest))
}

fn pay_for_division(top: &BigInt, bottom: &BigInt, budget: &Budget) -> Result<(), Limit> {
    let quotient = top.bits().saturating_sub(bottom.bits());
    budget.spend((quotient / 64 + 1) * (bottom.bits() / 32 + 8) + STEP)
}

fn reduced(top: BigInt, bottom: BigInt, budget: &Budget) -> Value {
    if bottom.is_one() {
        return Ok(whole(top));
    }
    let common = gcd(&top, &bottom, budget)?;
    pay_for_division(&top, &common, budget)?;
    Ok(BigRational::new_raw(top / &common, bottom / common))
}

pub fn add(left: &BigRational, right: &BigRational, budget: &Budget) -> Value {
    if left.is_integer() && right.is_integer() {
        budget.spend(STEP + left.numer().bits().max(right.numer().bits()) / 32)?;
        return Ok(whole(left.numer() + right.numer()));
    }
    let top = product(left.numer(), right.denom(), budget)?
        + product(right.numer(), left.denom(), budget)?;
    reduced(top, product(left.denom(), right.denom(), budget)?, budget)
}

pub fn multiply(left: &BigRational, right: &BigRational, budget: &Budget) -> Value {
    let top = product(left.numer(), right.numer(), budget)?;
    if left.is_integer() && right.is_integer() {
        return Ok(whole(top));
    }
    reduced(top, product(left.denom(), right.denom(), budget)?, budget)
}

pub fn divide(left: &BigRational, right: &BigRational, budget: &Budget) -> Value {
    if right.is_zero() {
        return Err(Undefined::DivisionByZero.into());
    }
    multiply(left, &right.recip(), budget)
}

/// 0⁰ is 1, as the binomial theorem needs.
pub fn power(base: &BigRational, exponent: &BigRational, budget: &Budget) -> Value {
    if !exponent.is_integer() {
        return Err(Limit::Approximate.into());
    }
    let raise = |number: &BigInt| whole_power(number, exponent.numer(), budget);
    let raised = BigRational::new_raw(raise(base.numer())?, raise(base.denom())?);
    match exponent.is_negative() {
        true if raised.is_zero() => Err(Undefined::DivisionByZero.into()),
        true => Ok(raised.recip()),
        false => Ok(raised),
    }
}

/// `base` to the magnitude of `exponent`.
fn whole_power(base: &BigInt, exponent: &BigInt, budget: &Budget) -> Result<BigInt, Limit> {
    if exponent.is_zero() {
        return Ok(BigInt::one());
    }
    if base.bits() <= 1 {
        return Ok(if exponent.is_even() { base.abs() } else { base.clone() });
    }
    let exponent = exponent.magnitude().to_u64().ok_or(Limit::Digits)?;
    let bits = match base.magnitude().to_u128() {
        Some(base) => {
            crate::base::exact::digits_of_power(base, exponent).saturating_mul(3322) / 1000
        }
        None => base.bits().saturating_mul(exponent),
    };
    if bits > MAX_BITS {
        return Err(Limit::Digits);
    }
    budget.spend(STEP * u64::from(exponent.ilog2()))?;
    budget.spend_on_product(bits, bits / 2)?;
    Ok(Pow::pow(base, exponent))
}

pub fn compare(
    left: &BigRational,
    right: &BigRational,
    budget: &Budget,
) -> Result<Ordering, Limit> {
    if left.is_integer() && right.is_integer() {
        return Ok(left.numer().cmp(right.numer()));
    }
    let scaled = product(left.numer(), right.denom(), budget)?;
    Ok(scaled.cmp(&product(right.numer(), left.denom(), budget)?))
}

fn count_of_terms(count: &BigInt) -> Result<u64, Limit> {
    count.to_u64().filter(|&count| count <= MAX_TERMS).ok_or(Limit::Terms)
}

/// The count of whole numbers from `first` to `last`. A range that runs backwards has none.
pub fn range_length(first: &BigRational, last: &BigRational) -> Result<u64, Fault> {
    if !first.is_integer() || !last.is_integer() {
        return Err(Undefined::Bound.into());
    }
    Ok(count_of_terms(&(last.numer() - first.numer() + 1u8).max(BigInt::zero()))?)
}

/// x(x−1)…(x−r+1)/r! for any x, and 0 for r < 0.
fn binomial(top: &BigRational, chosen: &BigRational, budget: &Budget) -> Value {
    if !chosen.is_integer() {
        return Err(Undefined::Binomial.into());
    }
    let mut chosen = chosen.numer().clone();
    if top.is_integer() && !top.is_negative() {
        chosen = (top.numer() - &chosen).min(chosen);
    }
    if chosen.is_negative() {
        return Ok(BigRational::zero());
    }
    let count = count_of_terms(&chosen)?;
    if top.is_integer() {
        let mut value = BigInt::one();
        for taken in 0..count {
            budget.spend(STEP + value.bits() / 8)?;
            value = product(&value, &(top.numer() - taken), budget)? / (taken + 1);
        }
        return Ok(whole(value));
    }
    (0..count).try_fold(BigRational::one(), |value, taken| {
        let factor = add(top, &-whole(taken), budget)?;
        divide(&multiply(&value, &factor, budget)?, &whole(taken + 1), budget)
    })
}

fn factorial(number: &BigRational, budget: &Budget) -> Value {
    if !number.is_integer() || number.is_negative() {
        return Err(Undefined::Factorial.into());
    }
    let mut factors = 2..=count_of_terms(number.numer())?;
    Ok(whole(factors.try_fold(BigInt::one(), |value, next| product(&value, &next.into(), budget))?))
}

pub fn call(function: Function, arguments: &[BigRational], budget: &Budget) -> Value {
    let Some(first) = arguments.first() else { return Err(Limit::Approximate.into()) };
    match function {
        Function::Sqrt | Function::Exp | Function::Log | Function::Pi => {
            Err(Limit::Approximate.into())
        }
        Function::Binomial => binomial(first, &arguments[1], budget),
        Function::Factorial => factorial(first, budget),
        Function::Abs => Ok(first.abs()),
        Function::Floor | Function::Ceiling => {
            pay_for_division(first.numer(), first.denom(), budget)?;
            let round =
                if function == Function::Floor { Integer::div_floor } else { Integer::div_ceil };
            Ok(whole(round(first.numer(), first.denom())))
        }
        Function::Min | Function::Max => {
            let better = if function == Function::Min { Ordering::Less } else { Ordering::Greater };
            let mut best = first;
            for argument in arguments {
                if compare(argument, best, budget)? == better {
                    best = argument;
                }
            }
            Ok(best.clone())
        }
    }
}
