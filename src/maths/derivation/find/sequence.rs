//! A sequence that obeys a linear recurrence with constant coefficients, and how the OEIS writes it.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::linear::{Coefficients, cyclotomic, divided, plus_product, times, trimmed};
use crate::base::exact::fraction;
use crate::maths::formula::{Formula, Growth, Letters, Parameter};

/// A recurrence of a higher order is too long to be worth printing.
const MAX_ORDER: usize = 60;

/// Its generating function is x^`first`·`top`, over the product of the factors.
pub struct Sequence {
    pub parameter: Parameter,
    pub first: u64,
    top: Coefficients,
    /// The divisor's factors, each with the constant term 1. Equal factors stand together.
    pub factors: Vec<Coefficients>,
}

impl Sequence {
    /// The sequence that starts with these terms, and goes on by the recurrence of the factors.
    pub fn new(
        terms: &[BigRational],
        mut factors: Vec<Coefficients>,
        parameter: Parameter,
        first: u64,
    ) -> Self {
        let mut top = factors.iter().fold(terms.to_vec(), |top, factor| times(&top, factor));
        top.truncate(terms.len());
        top = trimmed(top);
        factors.retain(|factor| divided(&top, factor).map(|quotient| top = quotient).is_none());
        factors.sort_by_cached_key(|factor| (factor.len(), factor[1].abs(), factor.clone()));
        Self { parameter, first, top, factors }
    }

    pub fn of_growths(
        growths: &[Growth],
        parameter: Parameter,
        first: u64,
        term: impl Fn(u64) -> Option<BigRational>,
    ) -> Option<Self> {
        let period = growths.iter().fold(1, |period, growth| growth.period.lcm(&period)) as usize;
        let mut factors: Vec<Coefficients> = Vec::new();
        for growth in growths {
            for d in (1..=period).filter(|&d| period.is_multiple_of(d)) {
                let scaled =
                    |(power, coefficient): (i32, BigRational)| coefficient * growth.base.pow(power);
                let factor: Coefficients = (0..).zip(cyclotomic(d)).map(scaled).collect();
                let held = factors.iter().filter(|known| **known == factor).count();
                factors.extend(vec![factor; (usize::from(growth.degree) + 1).saturating_sub(held)]);
            }
        }
        let order = Some(factors.iter().map(|factor| factor.len() - 1).sum::<usize>())
            .filter(|&order| order <= MAX_ORDER)?;
        let terms = (first..).take(order).map(term).collect::<Option<Vec<_>>>()?;
        Some(Self::new(&terms, factors, parameter, first))
    }

    fn bottom(&self) -> Coefficients {
        self.factors.iter().fold(vec![BigRational::one()], |all, factor| times(&all, factor))
    }

    /// The first index at which the recurrence holds.
    pub fn settled(&self) -> u64 {
        self.first + self.top.len().max(self.bottom().len() - 1) as u64
    }

    /// Whether every term is a whole number.
    pub fn is_whole(&self) -> bool {
        self.top.iter().chain(&self.bottom()).all(BigRational::is_integer)
    }

    pub fn terms(&self, count: usize) -> Vec<BigRational> {
        let weights: Coefficients =
            self.bottom().into_iter().skip(1).map(|weight| -weight).collect();
        let mut terms = Vec::new();
        for place in 0..count {
            let own = self.top.get(place).cloned().unwrap_or_default();
            terms.push(
                weights
                    .iter()
                    .zip(terms.iter().rev())
                    .fold(own, |total, (weight, earlier)| plus_product(&total, weight, earlier)),
            );
        }
        terms
    }

    /// `a(n) = 8*a(n-1) - 15*a(n-2) for n > 2, with a(1) = 1, a(2) = 8`, in the letters of a formula.
    pub fn recurrence(&self, like: &Formula) -> Option<String> {
        let (letter, settled) = (like.symbol(self.parameter), self.settled());
        let name = match &*letter {
            "n" => 'a',
            "L" => 'T',
            _ => 'L',
        };
        let earlier = self
            .bottom()
            .into_iter()
            .enumerate()
            .skip(1)
            .map(|(back, weight)| (-weight, format!("{name}({letter}-{back})")));
        let starts = (self.first..).zip(self.terms((settled - self.first) as usize));
        let starts: Vec<String> =
            starts.map(|(at, term)| format!("{name}({at}) = {}", fraction(&term))).collect();
        (!self.factors.is_empty() && !starts.is_empty()).then(|| {
            format!(
                "{name}({letter}) = {} for {letter} > {}, with {}",
                combined(earlier),
                settled - 1,
                starts.join(", ")
            )
        })
    }

    /// `x/((1 - 3*x)*(1 - 5*x))`.
    pub fn generating_function(&self, letters: &Letters) -> Option<String> {
        let x = letters.spare(['x', 'z', 't']).next()?;
        let power = |exponent: u64| match exponent {
            0 => String::new(),
            1 => x.to_string(),
            _ => format!("{x}^{exponent}"),
        };
        let written = |polynomial: &[BigRational], from: u64| {
            combined(polynomial.iter().cloned().zip((from..).map(power)))
        };
        let zeros = self.top.iter().position(|coefficient| !coefficient.is_zero())?;
        let (top, lowest) = (&self.top[zeros..], self.first + zeros as u64);
        let top = match (top.len(), lowest) {
            (1, _) => written(top, lowest),
            (_, 0) => format!("({})", written(top, 0)),
            _ => format!("{}*({})", power(lowest), written(top, 0)),
        };
        let raised = |run: &[Coefficients]| match run.len() {
            1 => format!("({})", written(&run[0], 0)),
            count => format!("({})^{count}", written(&run[0], 0)),
        };
        Some(match &self.factors.chunk_by(|x, y| x == y).map(raised).collect::<Vec<_>>()[..] {
            [] => top,
            [only] => format!("{top}/{only}"),
            several => format!("{top}/({})", several.join("*")),
        })
    }
}

/// `8*x - 15*y`, from numbers and what they multiply. An empty name is 1.
pub fn combined(terms: impl IntoIterator<Item = (BigRational, String)>) -> String {
    let mut text = String::new();
    for (number, name) in terms.into_iter().filter(|(number, _)| !number.is_zero()) {
        text += match (text.is_empty(), number.is_negative()) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        text += &match (fraction(&number.abs()), name) {
            (size, name) if name.is_empty() => size,
            (size, name) if size == "1" => name,
            (size, name) => format!("{size}*{name}"),
        };
    }
    if text.is_empty() { "0".to_owned() } else { text }
}
