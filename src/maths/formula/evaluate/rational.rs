//! Finds the roots and the logarithms that are rational.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use super::arithmetic::power;
use super::budget::{Budget, Fault};
use crate::base::exact::whole;

pub fn exact_root(
    number: &BigRational,
    degree: &BigInt,
    budget: &Budget,
) -> Result<Option<BigRational>, Fault> {
    let bits = number.numer().bits().max(number.denom().bits());
    // No root of a number from 2 up is whole once the degree passes its bits.
    let degree = degree.to_u32().filter(|&degree| u64::from(degree) <= bits || bits <= 1);
    let Some(degree) = degree.filter(|degree| degree % 2 == 1 || !number.is_negative()) else {
        return Ok(None);
    };
    budget.spend_on_product(4 * bits, bits)?;
    let root = |part: &BigInt| Some(part.nth_root(degree)).filter(|root| root.pow(degree) == *part);
    Ok(root(number.denom())
        .and_then(|bottom| Some(BigRational::new_raw(root(number.numer())?, bottom))))
}

/// Of positive numbers other than 1. If it is p/q, they are the pth and qth powers of one ratio, so
/// floats can suggest p/q from their larger parts. Exact arithmetic then checks it.
pub fn exact_logarithm(
    number: &BigRational,
    base: &BigRational,
    budget: &Budget,
) -> Result<Option<BigRational>, Fault> {
    let size = |ratio: &BigRational| {
        let larger = ratio.numer().max(ratio.denom());
        let dropped = larger.bits().saturating_sub(64);
        (larger >> dropped).to_f64().unwrap_or(1.0).log2() + dropped as f64
    };
    let quotient = size(number) / size(base);
    let is_near = |bottom: &u64| {
        let top = quotient * *bottom as f64;
        (top - top.round()).abs() <= top * 1e-14
    };
    budget.spend(size(base) as u64)?;
    let Some(bottom) = (1..=size(base) as u64 + 1).find(is_near) else { return Ok(None) };
    let Some(root) = exact_root(base, &bottom.into(), budget)? else { return Ok(None) };
    let is_above_one = |ratio: &BigRational| *ratio > BigRational::one();
    let sign = if is_above_one(number) == is_above_one(base) { 1.0 } else { -1.0 };
    let top = whole((sign * quotient * bottom as f64).round() as i64);
    let raised = power(&root, &top, budget)?;
    Ok((raised.numer() == number.numer() && raised.denom() == number.denom())
        .then(|| top / whole(bottom)))
}
