//! A formula between the boards, for a curve through them.

use num_rational::BigRational;
use num_traits::Signed;
use rayon::prelude::*;

use super::measure::point;
use super::plan::chart::Scale;
use super::plan::{Column, Definition};
use super::sweep::{Case, Variable};
use crate::base::exact::whole;
use crate::maths::formula::{Budget, Formula, Parameter, Point, Real, Variables};

/// The axis is halved this many times.
const HALVINGS: u32 = 7;
/// For one value: a few milliseconds.
const STEPS: u64 = 5_000_000;

/// A place on the horizontal axis, and the value there if it has one.
pub type Sample = (BigRational, Option<BigRational>);

/// A formula that depends only on the horizontal axis, along one series of boards.
pub struct Curve<'a> {
    formula: &'a Formula,
    x_name: &'a str,
    /// The parameters that stay as they are.
    fixed: Point,
    /// Those that move with the axis, each with how far it stays ahead.
    moving: Vec<(Parameter, i128)>,
}

impl<'a> Curve<'a> {
    /// `None` if the column needs anything that only a board has. `x` is a column, or else a variable.
    pub fn of(
        column: &'a Column,
        x: Result<&'a Column, &'a Variable>,
        cases: &[&Case],
    ) -> Option<Self> {
        let Column::Own(own) = column else { return None };
        let Definition::Formula(formula, _) = &own.definition else { return None };
        let (x_name, first) = (x.map_or_else(Variable::name, Column::name), cases.first()?);
        formula.variables().iter().all(|name| *name == x_name).then_some(())?;
        let mut moving = Vec::new();
        for parameter in Parameter::every().filter(|&it| formula.mentions(it)) {
            let value = |case: &Case| point(&case.board).get(parameter);
            let ahead = |case: &Case| {
                Some(i128::from(value(case)?) - i128::from(x.err()?.of(case)?.number()?))
            };
            let stays = cases.iter().all(|case| value(case) == value(first));
            let moves =
                ahead(first).filter(|_| cases.iter().all(|case| ahead(case) == ahead(first)));
            match (stays, moves) {
                (true, None) => {}
                (false, ahead) => moving.push((parameter, ahead?)),
                (true, Some(0)) if parameter.name() == x_name => moving.push((parameter, 0)),
                // One board cannot show whether the length follows the side.
                (true, Some(_)) => {
                    (parameter == Parameter::Dimension || x_name == "dimension").then_some(())?
                }
            }
        }
        Some(Self { formula, x_name, fixed: point(&first.board), moving })
    }

    /// Evenly along an axis. A formula that is defined only at whole numbers is taken at those.
    pub fn samples(&self, ends: [BigRational; 2], scale: Scale) -> Vec<Sample> {
        let at = |places: Vec<BigRational>| -> Vec<Sample> {
            places.into_par_iter().map(|x| (x.clone(), self.value(x))).collect()
        };
        let places = (0..HALVINGS).fold(ends.to_vec(), |places, _| {
            let halves = places
                .windows(2)
                .flat_map(|pair| [pair[0].clone(), middle(&pair[0], &pair[1], scale)]);
            halves.chain([ends[1].clone()]).collect()
        });
        let samples = at(places.clone());
        if samples.windows(2).any(|pair| pair[0].1.is_some() && pair[1].1.is_some()) {
            return samples;
        }
        let mut places = Vec::from_iter(places.iter().map(BigRational::round));
        places.dedup();
        at(places)
    }

    fn value(&self, x: BigRational) -> Option<BigRational> {
        let at = |formula: Formula, &(parameter, ahead): &(Parameter, i128)| {
            formula.with_value(parameter, &(&x + whole(ahead)))
        };
        let (formula, budget) =
            (self.moving.iter().fold(self.formula.clone(), at), &Budget::new(STEPS));
        formula
            .real_value(self.fixed, &Axis(self.x_name, x), budget)
            .and_then(|it| it.roughly(budget))
            .ok()
    }
}

/// Halfway along the axis, or on a log scale very nearly.
fn middle(low: &BigRational, high: &BigRational, scale: Scale) -> BigRational {
    if scale == Scale::Linear || !low.is_positive() {
        return (low + high) / whole(2);
    }
    let product = low * high;
    let bits = 20 + product.denom().bits().saturating_sub(product.numer().bits());
    let unit = whole(1).to_integer() << bits;
    BigRational::new((product * whole(&unit * &unit)).to_integer().sqrt(), unit)
}

/// The one variable that a curve's formula may read.
struct Axis<'a>(&'a str, BigRational);

impl Variables for Axis<'_> {
    fn number(&self, name: &str) -> Option<Real> {
        (name == self.0).then(|| self.1.clone().into())
    }
}
