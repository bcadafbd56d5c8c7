//! Real numbers. One that is not exact is kept as the steps that make it, so that its bounds can be
//! tightened until a question about it is settled.

use std::cmp::Ordering;
use std::mem::discriminant;
use std::sync::{Arc, Mutex, PoisonError};

use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::arithmetic::{self, MAX_BITS};
use super::budget::{Budget, Fault, Limit, MAX_PRECISION, Undefined};
use super::interval::Interval;
use super::rational::{exact_logarithm, exact_root};
use crate::base::exact::whole;
use crate::maths::formula::expr::Function;

/// Enough for 28 digits, with some to lose on the way.
pub(super) const FIRST_PRECISION: u64 = 128;
/// The steps of one logarithm at that precision.
const STEPS_OF_A_LOGARITHM: u64 = 40_000;
const STEPS_OF_AN_OPERAND: u64 = 300;
/// Steps inside one another are bounded by recursion, which this keeps within the stack.
const MAX_DEPTH: u32 = 500;

#[derive(Clone, Debug)]
pub enum Real {
    Exact(BigRational),
    Inexact(Arc<Node>),
}

#[derive(Debug)]
pub struct Node {
    step: Step,
    depth: u32,
    /// Whether it rests on a number that was given to a few digits, and so cannot be tightened.
    pub(super) is_rough: bool,
    /// The tightest bounds so far, with their precision.
    known: Mutex<Option<(u64, Interval)>>,
}

#[derive(Debug)]
enum Step {
    Between([BigRational; 2]),
    Pi,
    Sum(Vec<Real>),
    Product(Vec<Real>),
    Inverse(Real),
    SquareRoot(Real),
    Logarithm(Real),
    Exponential(Real),
}

type Outcome = Result<Real, Fault>;

impl From<BigRational> for Real {
    fn from(number: BigRational) -> Self {
        Self::Exact(number)
    }
}

impl Step {
    fn operands(&self) -> &[Real] {
        match self {
            Self::Between(_) | Self::Pi => &[],
            Self::Sum(all) | Self::Product(all) => all,
            Self::Inverse(one)
            | Self::SquareRoot(one)
            | Self::Logarithm(one)
            | Self::Exponential(one) => std::slice::from_ref(one),
        }
    }

    fn real(self) -> Outcome {
        let nodes = || self.operands().iter().filter_map(Real::node);
        let is_rough = matches!(self, Self::Between(_)) || nodes().any(|node| node.is_rough);
        let depth = nodes().map(|node| node.depth + 1).max().unwrap_or(0);
        match depth > MAX_DEPTH {
            true => Err(Limit::Work.into()),
            false => Ok(Real::Inexact(Arc::new(Node {
                step: self,
                depth,
                is_rough,
                known: Mutex::default(),
            }))),
        }
    }

    fn bounds(&self, bits: u64, budget: &Budget) -> Result<Option<Interval>, Limit> {
        let size = bits / FIRST_PRECISION;
        let is_slow = matches!(self, Self::Pi | Self::Logarithm(_) | Self::Exponential(_));
        let steps = if is_slow {
            STEPS_OF_A_LOGARITHM
        } else {
            STEPS_OF_AN_OPERAND * self.operands().len() as u64
        };
        budget.spend(steps * size * size.isqrt())?;
        let each = self.operands().iter().map(|operand| operand.bounds(bits, budget));
        let Some(operands) = each.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let mut operands = operands.into_iter();
        Ok(match self {
            Self::Between([low, high]) => {
                Some(Interval::around(low, bits).up_to(&Interval::around(high, bits), bits))
            }
            Self::Pi => Some(Interval::pi(bits)),
            Self::Sum(_) => operands.reduce(|a, b| a.plus(&b, bits)),
            Self::Product(_) => operands.reduce(|a, b| a.times(&b, bits)),
            Self::Inverse(_) => operands.next().and_then(|it| it.inverse(bits)),
            Self::SquareRoot(_) => operands.next().and_then(|it| it.square_root(bits)),
            Self::Logarithm(_) => operands.next().and_then(|it| it.logarithm(bits)),
            Self::Exponential(_) => match operands.next() {
                Some(it)
                    if it.magnitude() > i64::from(MAX_BITS.ilog2())
                        && it.is_positive().is_some() =>
                {
                    return Err(Limit::Digits);
                }
                operand => operand.and_then(|it| it.exponential(bits)),
            },
        })
    }
}

impl Real {
    /// A number of which only bounds are known.
    pub fn between(ends: [BigRational; 2]) -> Self {
        let node =
            Node { step: Step::Between(ends), depth: 0, is_rough: true, known: Mutex::default() };
        Self::Inexact(Arc::new(node))
    }

    pub fn exact(self) -> Result<BigRational, Limit> {
        if let Self::Exact(number) = self { Ok(number) } else { Err(Limit::Approximate) }
    }

    fn as_exact(&self) -> Option<&BigRational> {
        if let Self::Exact(number) = self { Some(number) } else { None }
    }

    pub(super) fn node(&self) -> Option<&Node> {
        if let Self::Inexact(node) = self { Some(node) } else { None }
    }

    fn bounds(&self, bits: u64, budget: &Budget) -> Result<Option<Interval>, Limit> {
        let node = match self {
            Self::Exact(number) => return Ok(Some(Interval::around(number, bits))),
            Self::Inexact(node) => node,
        };
        let known = || node.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bounds)) = known().as_ref().filter(|(precision, _)| *precision == bits) {
            return Ok(Some(bounds.clone()));
        }
        let bounds = node.step.bounds(bits, budget)?;
        if bounds.as_ref().is_some_and(|it| it.magnitude().unsigned_abs() > MAX_BITS) {
            return Err(Limit::Digits);
        }
        *known() = bounds.clone().map(|bounds| (bits, bounds));
        Ok(bounds)
    }

    /// Tightens its bounds, from this precision on, until they give an answer.
    pub(super) fn decide<T>(
        &self,
        mut bits: u64,
        budget: &Budget,
        mut answer: impl FnMut(&Interval) -> Option<T>,
    ) -> Result<T, Fault> {
        while bits <= MAX_PRECISION {
            if let Some(answer) = self.bounds(bits, budget)?.as_ref().and_then(&mut answer) {
                return Ok(answer);
            }
            if self.node().is_some_and(|node| node.is_rough) {
                return Err(Undefined::TooRough.into());
            }
            bits *= 2;
        }
        Err(Limit::Undecided.into())
    }

    /// A number that is near enough to draw it by.
    pub fn roughly(&self, budget: &Budget) -> Result<BigRational, Fault> {
        const BITS: u64 = 64;
        let either_end =
            |bounds: &Interval| bounds.is_narrow().then(|| bounds.ends()).map(|[low, _]| low);
        self.as_exact().cloned().map_or_else(|| self.decide(BITS, budget, either_end), Ok)
    }

    fn sign(&self, budget: &Budget) -> Result<Ordering, Fault> {
        let is_positive = match self {
            Self::Exact(number) if number.is_zero() => return Ok(Ordering::Equal),
            Self::Exact(number) => number.is_positive(),
            Self::Inexact(_) => self.decide(FIRST_PRECISION, budget, Interval::is_positive)?,
        };
        Ok(if is_positive { Ordering::Greater } else { Ordering::Less })
    }

    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering, Fault> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Ok(arithmetic::compare(a, b, budget)?),
            _ if self.is_made_like(other, budget)? => Ok(Ordering::Equal),
            _ => Step::Sum(vec![self.clone(), other.clone().negated()?]).real()?.sign(budget),
        }
    }

    /// Whether the same steps make both. No bounds could show that they are equal.
    fn is_made_like(&self, other: &Self, budget: &Budget) -> Result<bool, Limit> {
        let (a, b) = match (self, other) {
            (Self::Inexact(a), Self::Inexact(b)) if Arc::ptr_eq(a, b) => return Ok(true),
            (Self::Inexact(a), Self::Inexact(b)) if !a.is_rough => (&a.step, &b.step),
            (Self::Exact(a), Self::Exact(b)) => return Ok(a == b),
            _ => return Ok(false),
        };
        budget.spend(STEPS_OF_AN_OPERAND)?;
        let mut is_alike =
            discriminant(a) == discriminant(b) && a.operands().len() == b.operands().len();
        for (a, b) in a.operands().iter().zip(b.operands()) {
            is_alike = is_alike && a.is_made_like(b, budget)?;
        }
        Ok(is_alike)
    }

    pub(super) fn negated(self) -> Outcome {
        match self {
            Self::Exact(number) => Ok((-number).into()),
            inexact => Step::Product(vec![whole(-1).into(), inexact]).real(),
        }
    }

    /// Takes over the operands of a sum or a product that nothing else holds, so that a long one stays flat.
    fn extended(self, other: Self, is_sum: bool) -> Outcome {
        let step = if is_sum { Step::Sum } else { Step::Product };
        let Self::Inexact(mut node) = self else { return step(vec![self, other]).real() };
        match (Arc::get_mut(&mut node), is_sum) {
            (Some(Node { step: Step::Sum(all), depth, is_rough, known }), true)
            | (Some(Node { step: Step::Product(all), depth, is_rough, known }), false) => {
                *depth = other.node().map_or(0, |node| node.depth + 1).max(*depth);
                *is_rough |= other.node().is_some_and(|node| node.is_rough);
                *known = Mutex::default();
                all.push(other);
                Ok(Self::Inexact(node))
            }
            _ => step(vec![Self::Inexact(node), other]).real(),
        }
    }

    pub fn plus(self, other: Self, budget: &Budget) -> Outcome {
        match (&self, &other) {
            (Self::Exact(a), Self::Exact(b)) => arithmetic::add(a, b, budget).map(Self::Exact),
            _ => self.extended(other, true),
        }
    }

    pub fn times(self, other: Self, budget: &Budget) -> Outcome {
        match (&self, &other) {
            (Self::Exact(a), Self::Exact(b)) => arithmetic::multiply(a, b, budget).map(Self::Exact),
            (Self::Exact(zero), _) | (_, Self::Exact(zero)) if zero.is_zero() => {
                Ok(whole(0).into())
            }
            _ => self.extended(other, false),
        }
    }

    pub(super) fn over(self, other: Self, budget: &Budget) -> Outcome {
        let logarithm_of = |real: &Self| match &real.node()?.step {
            Step::Logarithm(Self::Exact(number)) => Some(number.clone()),
            _ => None,
        };
        match (&self, &other) {
            (Self::Exact(a), Self::Exact(b)) => arithmetic::divide(a, b, budget).map(Self::Exact),
            _ if other.sign(budget)?.is_eq() => Err(Undefined::DivisionByZero.into()),
            _ if let Some((number, base)) = logarithm_of(&self).zip(logarithm_of(&other))
                && let Some(exact) = exact_logarithm(&number, &base, budget)? =>
            {
                Ok(exact.into())
            }
            _ => self.times(Step::Inverse(other).real()?, budget),
        }
    }

    pub(super) fn power(self, exponent: Self, budget: &Budget) -> Outcome {
        match (&self, &exponent) {
            (Self::Exact(base), Self::Exact(power)) if power.is_integer() => {
                arithmetic::power(base, power, budget).map(Self::Exact)
            }
            (Self::Exact(base), Self::Exact(power))
                if let Some(root) = exact_root(base, power.denom(), budget)? =>
            {
                arithmetic::power(&root, &whole(power.numer().clone()), budget).map(Self::Exact)
            }
            (_, Self::Exact(power)) if power.is_integer() && power.numer().bits() <= 32 => {
                let mut total = Self::from(whole(1));
                for bit in (0..power.numer().bits()).rev() {
                    total = total.clone().times(total, budget)?;
                    if power.numer().magnitude().bit(bit) {
                        total = total.times(self.clone(), budget)?;
                    }
                }
                if power.is_negative() {
                    Self::from(whole(1)).over(total, budget)
                } else {
                    Ok(total)
                }
            }
            _ => self.real_power(exponent, budget),
        }
    }

    fn real_power(self, exponent: Self, budget: &Budget) -> Outcome {
        match (self.sign(budget)?, exponent.as_exact()) {
            (Ordering::Equal, _) if exponent.sign(budget)?.is_gt() => Ok(self),
            (Ordering::Equal, _) => Err(Undefined::DivisionByZero.into()),
            (Ordering::Less, Some(power)) if power.denom().bit(0) => {
                let is_odd = power.numer().bit(0);
                let size = self.negated()?.real_power(exponent, budget)?;
                if is_odd { size.negated() } else { Ok(size) }
            }
            (Ordering::Less, _) => Err(Undefined::Root.into()),
            (_, Some(power)) if *power == whole(1) / whole(2) => Step::SquareRoot(self).real(),
            _ => self.logarithm(budget)?.times(exponent, budget)?.exponential(),
        }
    }

    fn logarithm(self, budget: &Budget) -> Outcome {
        match self.as_exact() {
            Some(number) if number.is_one() => Ok(whole(0).into()),
            _ if self.sign(budget)?.is_le() => Err(Undefined::Logarithm.into()),
            _ => Step::Logarithm(self).real(),
        }
    }

    fn exponential(self) -> Outcome {
        match self.as_exact() {
            Some(number) if number.is_zero() => Ok(whole(1).into()),
            _ => Step::Exponential(self).real(),
        }
    }

    pub(super) fn call(function: Function, mut arguments: Vec<Self>, budget: &Budget) -> Outcome {
        let is_exact = arguments.iter().all(|argument| argument.node().is_none());
        let is_real =
            matches!(function, Function::Sqrt | Function::Exp | Function::Log | Function::Pi);
        if is_exact && !is_real || matches!(function, Function::Binomial | Function::Factorial) {
            let numbers = arguments.into_iter().map(Self::exact).collect::<Result<Vec<_>, _>>()?;
            return arithmetic::call(function, &numbers, budget).map(Self::Exact);
        }
        let Some(last) = arguments.pop() else { return Step::Pi.real() };
        match (function, arguments.pop()) {
            (Function::Sqrt, _) => last.power((whole(1) / whole(2)).into(), budget),
            (Function::Exp, _) => last.exponential(),
            (Function::Log, None) => last.logarithm(budget),
            (Function::Log, Some(number)) => {
                number.logarithm(budget)?.over(last.logarithm(budget)?, budget)
            }
            (Function::Abs, _) if last.sign(budget)?.is_lt() => last.negated(),
            (Function::Floor | Function::Ceiling, _) => {
                last.decide(FIRST_PRECISION, budget, |bounds| {
                    let [low, high] = bounds.ends().map(|end| end.floor());
                    (low == high)
                        .then(|| (low + whole(u8::from(function == Function::Ceiling))).into())
                })
            }
            (_, other) => {
                let better =
                    if function == Function::Min { Ordering::Less } else { Ordering::Greater };
                arguments.into_iter().chain(other).try_fold(last, |best, next| {
                    Ok(if next.compare(&best, budget)? == better { next } else { best })
                })
            }
        }
    }
}
