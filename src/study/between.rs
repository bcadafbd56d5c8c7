//! A formula between the boards, for a curve through them.

use num_rational::BigRational;
use num_traits::Signed;
use rayon::prelude::*;

use super::measure::point;
use super::plan::chart::Scale;
use super::plan::{Column, Definition};
use super::sweep::{Case, Variable};
use crate::base::exact::{compare, whole};
use crate::maths::formula::{Budget, Formula, Parameter, Point, Real, Variables};

/// The axis is halved this many times, and a piece that still bends this many more.
const HALVINGS: u32 = 6;
const MORE_HALVINGS: u32 = 12;
/// With more places than this, the boards themselves show every bend.
const MOST_TO_REFINE: usize = 700;
/// A piece is straight if it strays by less than one such part of the curve's height.
const PARTS_OF_THE_HEIGHT: u32 = 500;
/// Towards a pole, a curve is followed for this many times its own height.
const HEIGHTS_FOLLOWED: u32 = 10;
/// For one value: a few milliseconds.
const STEPS: u64 = 5_000_000;

/// A place on the horizontal axis, and the value there. With no value, the curve is broken.
#[derive(Clone)]
pub struct Sample {
    pub x: BigRational,
    pub y: Option<BigRational>,
    /// Whether it was added to follow a bend. Near a pole, no axis could hold it.
    pub is_detail: bool,
}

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
        // Between whole numbers, a floor would add teeth that its author never meant.
        (!formula.rounds()).then_some(())?;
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
                (false, ahead) => moving.push((parameter, ahead?)),
                (true, Some(0)) if parameter.name() == x_name => moving.push((parameter, 0)),
                // One board cannot show whether the length follows the side.
                (true, Some(_)) => {
                    (parameter == Parameter::Dimension || x_name == "dimension").then_some(())?
                }
                // Nor can one board show what stays as a quantity such as `cells` moves.
                (true, None) => (x.is_err() || cases.len() > 1).then_some(())?,
            }
        }
        Some(Self { formula, x_name, fixed: point(&first.board), moving })
    }

    /// At the `boards`, evenly along the axis, and closer where it bends. A formula that is defined only
    /// at whole numbers is taken at those.
    pub fn samples(
        &self,
        ends: [BigRational; 2],
        boards: impl Iterator<Item = Sample>,
        scales: [Scale; 2],
    ) -> Vec<Sample> {
        let places = (0..HALVINGS).fold(ends.to_vec(), |places, _| {
            let halves = places
                .windows(2)
                .flat_map(|pair| [pair[0].clone(), middle(&pair[0], &pair[1], scales[0])]);
            halves.chain([ends[1].clone()]).collect()
        });
        let mut off_whole = places.iter().map(|x| x + whole(1) / whole(1009));
        let is_smooth = off_whole.any(|x| self.value(x).is_some());
        let at = |x: BigRational| {
            let x = if is_smooth { x } else { x.round() };
            Sample { y: self.value(x.clone()), x, is_detail: false }
        };
        let between: Vec<Sample> = places.into_par_iter().map(at).collect();
        let is_shown = |it: &Sample| ends[0] <= it.x && it.x <= ends[1];
        let mut samples = Vec::from_iter(boards.filter(is_shown).chain(between));
        samples.sort_by(|a, b| compare(&a.x, &b.x));
        samples.dedup_by(|a, b| compare(&a.x, &b.x).is_eq());
        match is_smooth && samples.len() <= MOST_TO_REFINE {
            true => self.refined(samples, scales),
            false => samples,
        }
    }

    fn refined(&self, mut samples: Vec<Sample>, scales: [Scale; 2]) -> Vec<Sample> {
        samples.iter_mut().for_each(|it| it.y = it.y.take().filter(|y| has_place(y, scales[1])));
        let ys = || samples.iter().filter_map(|it| it.y.as_ref());
        let [low, high] = [ys().min_by(|a, b| compare(a, b)), ys().max_by(|a, b| compare(a, b))]
            .map(|end| end.cloned().unwrap_or_default());
        let bends = Bends { curve: self, scales, height: &high - &low, low, high };
        let pieces = samples.par_windows(2).flat_map_iter(|pair| {
            let mut piece = vec![pair[0].clone()];
            bends.follow(&pair[0], &pair[1], MORE_HALVINGS, &mut piece);
            piece
        });
        pieces.chain(samples.last().cloned()).collect()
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

/// Follows a curve between two samples.
struct Bends<'a> {
    curve: &'a Curve<'a>,
    scales: [Scale; 2],
    /// Of the samples that were taken first.
    low: BigRational,
    high: BigRational,
    height: BigRational,
}

impl Bends<'_> {
    /// Adds samples until each piece is straight. What never is, such as a pole, breaks the curve.
    fn follow(&self, from: &Sample, to: &Sample, halvings: u32, samples: &mut Vec<Sample>) {
        let x = middle(&from.x, &to.x, self.scales[0]);
        let y = self.curve.value(x.clone()).filter(|y| has_place(y, self.scales[1]));
        let half = Sample { x, y, is_detail: true };
        match [from, &half, to].map(|it| it.y.as_ref()) {
            [None, None, None] => {}
            [Some(a), Some(b), Some(c)] if self.is_straight([a, b, c]) => samples.push(half),
            ys if halvings == 0 || ys.iter().all(|y| y.is_none_or(|y| self.is_far_off(y))) => {
                samples.push(Sample { y: None, ..half });
            }
            _ => {
                self.follow(from, &half, halvings - 1, samples);
                samples.push(half.clone());
                self.follow(&half, to, halvings - 1, samples);
            }
        }
    }

    fn is_straight(&self, [from, half, to]: [&BigRational; 3]) -> bool {
        let level = middle(from, to, self.scales[1]);
        // Real values are a little off, even where the curve is level.
        let slack = match self.scales[1] {
            Scale::Linear => {
                &self.height / whole(PARTS_OF_THE_HEIGHT) + half.abs() / whole(1u64 << 40)
            }
            Scale::Log => half / whole(PARTS_OF_THE_HEIGHT / 10),
        };
        compare(&(half - level).abs(), &slack).is_le()
    }

    fn is_far_off(&self, y: &BigRational) -> bool {
        let margin = &self.height * whole(HEIGHTS_FOLLOWED);
        self.scales[1] == Scale::Linear && (*y < &self.low - &margin || *y > &self.high + &margin)
    }
}

fn has_place(y: &BigRational, scale: Scale) -> bool {
    scale == Scale::Linear || y.is_positive()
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
