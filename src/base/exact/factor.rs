//! Prime factors, within a budget that is counted in steps so that results repeat.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use num_bigint::BigUint;
use num_integer::Integer;
use num_prime::{PrimalityTestConfig, factor::pollard_rho, nt_funcs};
use num_traits::{One, ToPrimitive, Zero};

use super::{digits, superscript};

static SMALL_PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| nt_funcs::primes(1 << 16));

/// Testing a longer number for primality takes over a tenth of a second.
const LONGEST_TESTED_BITS: u64 = 4096;
/// Steps of Pollard's method on a one-word number; a longer one gets fewer.
const RHO_STEPS: u64 = 600_000;
const NOT_SPLIT: &str = ", not split";

/// A positive number as powers of primes, and of parts that the budget did not split.
///
/// Above 2⁶⁴, "prime" means that it passed the Baillie–PSW test.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Factors {
    pub primes: BTreeMap<BigUint, u64>,
    pub unsplit: BTreeMap<BigUint, u64>,
}

impl Factors {
    /// Factors the product of `pieces`, each a positive number with its exponent.
    pub fn of(pieces: impl IntoIterator<Item = (BigUint, u64)>) -> Self {
        let mut factors = Self::default();
        for (mut piece, exponent) in pieces {
            if piece.bits() > 64 {
                factors.remove_small_primes(&mut piece, exponent);
            }
            factors.split(piece, exponent);
        }
        factors
    }

    fn remove_small_primes(&mut self, number: &mut BigUint, exponent: u64) {
        for &prime in SMALL_PRIMES.iter() {
            while (&*number % prime).is_zero() {
                *number /= prime;
                *self.primes.entry(prime.into()).or_default() += exponent;
            }
        }
    }

    fn split(&mut self, number: BigUint, exponent: u64) {
        if let Some(small) = number.to_u64() {
            for (prime, times) in nt_funcs::factorize64(small).into_iter().filter(|(p, _)| *p > 1) {
                *self.primes.entry(prime.into()).or_default() += exponent * times as u64;
            }
        } else if number.bits() > LONGEST_TESTED_BITS {
            *self.unsplit.entry(number).or_default() += exponent;
        } else if nt_funcs::is_prime(&number, Some(PrimalityTestConfig::bpsw())).probably() {
            *self.primes.entry(number).or_default() += exponent;
        } else if let Some(divisor) = find_divisor(&number) {
            self.split(&number / &divisor, exponent);
            self.split(divisor, exponent);
        } else {
            *self.unsplit.entry(number).or_default() += exponent;
        }
    }

    /// `2¹⁴·5·37·79`, with an unsplit part in square brackets. Factors over `room` digits are
    /// given by their length.
    pub fn typeset(&self, room: usize) -> String {
        self.typeset_each(room).join("·")
    }

    pub fn typeset_each(&self, room: usize) -> Vec<String> {
        self.written(room, superscript, NOT_SPLIT)
    }

    /// `2^{14} \cdot 5`, whole.
    pub fn latex(&self) -> String {
        let raised = |exponent| format!("^{{{exponent}}}");
        self.written(usize::MAX, raised, &format!(r"\text{{{NOT_SPLIT}}}")).join(r" \cdot ")
    }

    fn written(&self, room: usize, raised: impl Fn(u64) -> String, not_split: &str) -> Vec<String> {
        let write = |number: &BigUint, exponent: u64, is_prime: bool| {
            let digits = digits(number);
            let base = match (is_prime, digits.len() <= room) {
                (true, true) => digits,
                (true, false) => format!("({}-digit prime)", digits.len()),
                (false, true) => format!("[{digits}{not_split}]"),
                (false, false) => format!("[{} digits{not_split}]", digits.len()),
            };
            if exponent == 1 { base } else { base + &raised(exponent) }
        };
        let primes = self.primes.iter().map(|(prime, &exponent)| write(prime, exponent, true));
        let unsplit = self.unsplit.iter().map(|(part, &exponent)| write(part, exponent, false));
        let parts: Vec<String> = primes.chain(unsplit).collect();
        if parts.is_empty() { vec!["1".to_owned()] } else { parts }
    }
}

/// `2^14 * 5 * 37 * 79`, whole.
impl fmt::Display for Factors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.written(usize::MAX, |exponent| format!("^{exponent}"), NOT_SPLIT).join(" * "),
        )
    }
}

fn find_divisor(number: &BigUint) -> Option<BigUint> {
    let words = number.bits().div_ceil(64);
    let steps = (RHO_STEPS / (words * words)) as usize;
    let divisor = match number.to_u128() {
        Some(small) => pollard_rho(&small, 2, 1, steps).0.map(BigUint::from),
        None => pollard_rho(number, 2u8.into(), 1u8.into(), steps).0,
    };
    divisor
        .filter(|divisor| !divisor.is_one() && divisor < number && number.is_multiple_of(divisor))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::exact::power;

    #[test]
    fn splits_what_it_can_and_marks_the_rest() {
        assert_eq!(Factors::of([(239_452_160u32.into(), 1)]).typeset(30), "2¹⁴·5·37·79");
        // Cole's factors of 2⁶⁷ − 1.
        assert_eq!(
            Factors::of([(power(2u8, 67) - 1u8, 1)]).to_string(),
            "193707721 * 761838257287"
        );
        // Two Mersenne primes, far beyond Pollard's method.
        let hard = (power(2u8, 107) - 1u8) * (power(2u8, 127) - 1u8);
        assert_eq!(Factors::of([(hard * 12u8, 1)]).typeset(30), "2²·3·[71 digits, not split]");
    }
}
