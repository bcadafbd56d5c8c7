//! The simplest linear recurrence with constant coefficients that gives some terms.
//!
//! Order d uses up 2d terms, and any 2d numbers fit, so only the spare terms are evidence. A
//! polynomial of degree d uses up only d + 1, and one more for each first term that it misses.

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::linear::{Coefficients, cyclotomic, divided, solve, times, trimmed};
use super::sequence::Sequence;
use crate::base::exact::whole;
use crate::maths::formula::{Budget, Parameter, add, multiply};

/// Fewer spare terms are weak evidence: even the first seven primes fit with one to spare.
const LEAST_SPARE: usize = 3;
const MAX_ORDER: usize = 24;
/// The search looks at this many terms. What it finds must give the rest too.
const MOST_SEARCHED: usize = 100;
/// Terms that repeat within this period get a formula.
pub const LONGEST_PERIOD: usize = 12;
/// With this many terms and none to spare, more are unlikely to help.
const PLENTY: usize = 12;
pub const FIT_STEPS: u64 = 500_000_000;
const PRIME: u128 = (1 << 61) - 1;

pub struct Fit {
    pub sequence: Sequence,
    /// The first term that is not an exception.
    pub holds_from: u64,
    pub spare: usize,
}

/// A recurrence, as the divisor of a generating function.
struct Candidate {
    divisor: Coefficients,
    exceptions: usize,
    used: usize,
}

/// Fits the terms. The error is a sentence or two on why nothing fits.
pub fn fit(terms: &[BigRational], parameter: Parameter, first: u64) -> Result<Fit, String> {
    let budget = &Budget::new(FIT_STEPS);
    let searched = &terms[..terms.len().min(MOST_SEARCHED)];
    let too_large = || "Nothing fits within the limit on work: the terms are too large.".to_owned();
    let polynomial = by_differences(searched, budget).ok_or_else(too_large)?;
    let order = shortest_order(searched);
    let used =
        polynomial.as_ref().map_or(2 * order, |polynomial| polynomial.used.min(2 * order)).max(1);
    if used + LEAST_SPARE > searched.len() {
        return Err(shortfall(used.min(searched.len()).max(1), terms.len()));
    }
    let best = match polynomial.filter(|polynomial| polynomial.used == used) {
        Some(polynomial) => polynomial,
        None if order > MAX_ORDER => {
            return Err(format!(
                "Nothing fits, up to the limit of recurrences of order {MAX_ORDER}."
            ));
        }
        None => by_recurrence(searched, order, budget).ok_or_else(too_large)?,
    };
    let start = best.exceptions + best.divisor.len() - 1;
    for (at, window) in
        (first + start as u64..).zip(terms[best.exceptions..].windows(best.divisor.len()))
    {
        let mut pairs = best.divisor.iter().zip(window.iter().rev());
        let rest = pairs.try_fold(BigRational::zero(), |total, (x, y)| {
            add(&total, &multiply(x, y, budget)?, budget)
        });
        if !rest.map_err(|_| too_large())?.is_zero() {
            return Err(format!(
                "Nothing fits: the pattern of the first terms breaks at term {at}."
            ));
        }
    }
    let sequence = Sequence::new(&terms[..start], factored(best.divisor), parameter, first);
    Ok(Fit { sequence, holds_from: first + best.exceptions as u64, spare: terms.len() - used })
}

fn shortfall(used: usize, given: usize) -> String {
    if given >= PLENTY && used >= given.min(MOST_SEARCHED) {
        return format!(
            "Nothing fits these {given} terms: no polynomial, and no linear recurrence with constant coefficients."
        );
    }
    let more = used + LEAST_SPARE - given.min(MOST_SEARCHED);
    format!(
        "Nothing fits with {LEAST_SPARE} terms to spare. The simplest pattern uses up {used}, and the list has {given}, \
         so it needs at least {more} more {}.",
        if more == 1 { "term" } else { "terms" }
    )
}

/// The polynomial that uses up the fewest terms, if any leaves one. The outer `None` means that a limit was reached.
fn by_differences(terms: &[BigRational], budget: &Budget) -> Option<Option<Candidate>> {
    let (mut row, mut divisor) = (terms.to_vec(), vec![BigRational::one()]);
    let (mut best, mut most_zeros) = (None, 0);
    for _ in 0..MAX_ORDER.min(terms.len()) {
        row = row
            .windows(2)
            .map(|pair| add(&pair[1], &-&pair[0], budget).ok())
            .collect::<Option<_>>()?;
        divisor = times(&divisor, &cyclotomic(1));
        let zeros = row.iter().rev().take_while(|difference| difference.is_zero()).count();
        if zeros > most_zeros {
            best = Some(Candidate {
                divisor: divisor.clone(),
                exceptions: row.len() - zeros,
                used: terms.len() - zeros,
            });
            most_zeros = zeros;
        }
    }
    Some(best)
}

/// Berlekamp and Massey's method, modulo a prime: exact numbers grow huge on terms that fit nothing.
fn shortest_order(terms: &[BigRational]) -> usize {
    let modulus = BigInt::from(PRIME);
    let residue = |number: &BigInt| number.mod_floor(&modulus).to_u128().unwrap_or(0);
    let inverse =
        |number: u128| residue(&BigInt::from(number).modinv(&modulus).unwrap_or_default());
    let terms: Vec<u128> = terms
        .iter()
        .map(|term| residue(term.numer()) * inverse(residue(term.denom())) % PRIME)
        .collect();
    let (mut current, mut previous) = (vec![1], vec![1]);
    let (mut order, mut shift, mut previous_miss) = (0, 0, 1);
    for place in 0..terms.len() {
        shift += 1;
        let miss = current
            .iter()
            .zip(terms[..=place].iter().rev())
            .fold(0, |sum, (x, y)| (sum + x * y) % PRIME);
        if miss == 0 {
            continue;
        }
        let (before, scale) = (current.clone(), PRIME - miss * inverse(previous_miss) % PRIME);
        current.resize(current.len().max(previous.len() + shift), 0);
        current[shift..].iter_mut().zip(&previous).for_each(|(x, y)| *x = (*x + scale * y) % PRIME);
        if 2 * order <= place {
            (order, previous, previous_miss, shift) = (place + 1 - order, before, miss, 0);
        }
    }
    order
}

fn by_recurrence(terms: &[BigRational], order: usize, budget: &Budget) -> Option<Candidate> {
    let equation = |window: &[BigRational]| {
        window[..order].iter().rev().cloned().chain([-&window[order]]).collect()
    };
    let weights = solve(terms.windows(order + 1).take(order).map(equation).collect(), budget)?;
    let divisor = trimmed([vec![BigRational::one()], weights].concat());
    Some(Candidate { exceptions: order + 1 - divisor.len(), divisor, used: 2 * order })
}

/// Cyclotomic factors, then 1 − bx for each rational root b, then whatever is left.
fn factored(mut rest: Coefficients) -> Vec<Coefficients> {
    let mut factors = Vec::new();
    for factor in (1..=LONGEST_PERIOD).map(cyclotomic) {
        while let Some(quotient) = divided(&rest, &factor) {
            rest = quotient;
            factors.push(factor.clone());
        }
    }
    while let Some((factor, quotient)) = greatest_root(&rest).and_then(|root| {
        let factor = vec![BigRational::one(), -root];
        divided(&rest, &factor).map(|quotient| (factor, quotient))
    }) {
        rest = quotient;
        factors.push(factor);
    }
    factors.extend((rest.len() > 1).then_some(rest));
    factors
}

/// The greatest root of the recurrence, if all are rational. They are scaled to whole numbers, and
/// Newton's method comes down to the greatest without passing it.
fn greatest_root(divisor: &[BigRational]) -> Option<BigRational> {
    const MOST_STEPS: usize = 2000;
    const MOST_BITS: u64 = 20_000;
    let scale = divisor.iter().fold(BigInt::one(), |scale, each| scale.lcm(each.denom()));
    (scale.bits() * divisor.len() as u64 <= MOST_BITS).then_some(())?;
    let scaled =
        (0..).zip(divisor).map(|(power, each)| each.numer() * scale.pow(power) / each.denom());
    let monic: Vec<BigInt> = scaled.collect();
    let squares: BigInt = monic.get(1)?.pow(2) - monic.get(2).cloned().unwrap_or_default() * 2;
    let mut root =
        (!squares.is_negative() && squares.bits() <= MOST_BITS).then(|| squares.sqrt())?;
    for _ in 0..MOST_STEPS {
        let horner =
            |(value, slope): (BigInt, BigInt), next| (&value * &root + next, slope * &root + value);
        let (value, slope) = monic.iter().fold((BigInt::zero(), BigInt::zero()), horner);
        if value.is_zero() {
            return Some(whole(root) / whole(scale));
        }
        root -=
            (value.is_positive() && slope.is_positive()).then(|| value / slope)?.max(BigInt::one());
    }
    None
}
