//! What a sweep varies.

use std::collections::{BTreeMap, HashSet};

use num_integer::Integer;

use super::probe::{Probe, moved};
use crate::maths::board::Board;
use crate::maths::formula::{Formula, MAX_NAMED_SIDES, Parameter, Point, Region, Statement};
use crate::maths::metric::closed::Family;

/// The values that a sweep gives to one parameter.
#[derive(Clone, Copy)]
pub struct SweptValues {
    pub least: u64,
    pub most: u64,
    /// The step between values: 2 for `2..20 step 2`. It is 1 if there are only two values.
    pub stride: u64,
}

/// A sweep of cubes, or of boxes of one dimension, that share one rule and one wrapping.
#[derive(Clone)]
pub struct SweepRanges<'a> {
    /// A board of the highest dimension, where `wrap: 1` does not read as `all`.
    pub like: &'a Board,
    /// `Side`, or an `Axis` for each axis of a box.
    pub sides: Vec<Parameter>,
    pub steps: BTreeMap<Parameter, SweptValues>,
    /// The region in which each parameter that the sweep varies takes every value from 1.
    pub widest: Region,
    /// The region in which each such parameter runs from its least swept value upwards.
    pub onwards: Region,
    /// Whether the length depends on the shape in a way that no region can express.
    pub is_irregular: bool,
}

impl SweptValues {
    fn of(values: impl Iterator<Item = u64> + Clone) -> Option<Self> {
        let (least, most) = (values.clone().min()?, values.clone().max()?);
        let stride = values.fold(0, |stride, value| (value - least).gcd(&stride));
        Some(Self { least, most, stride: if stride < most - least { stride } else { 1 } })
    }

    pub fn varies(self) -> bool {
        self.least < self.most
    }
}

impl<'a> SweepRanges<'a> {
    /// `None` if the boards are not of one family. Boxes are one only if their sides have names.
    pub fn of(probes: &[Probe<'a>], has_named_sides: bool) -> Option<Self> {
        let like = probes.iter().map(|probe| probe.board).max_by_key(|board| board.dimension())?;
        let is_box = has_named_sides && like.dimension() <= MAX_NAMED_SIDES as u64;
        let is_alike = |&Probe { board, .. }: &Probe| {
            let wraps_alike =
                || board.clone().with_wrap(like.wrap().clone()).is_ok_and(|it| it == *board);
            board.rule() == like.rule()
                && (board.wrap() == like.wrap() || wraps_alike())
                && if is_box {
                    board.dimension() == like.dimension()
                } else {
                    board.side().is_some()
                }
        };
        probes.iter().all(is_alike).then_some(())?;
        let sides = if is_box {
            Parameter::axes().take(like.dimension() as usize).collect()
        } else {
            vec![Parameter::Side]
        };
        let parameters =
            [&sides[..], &[Parameter::Dimension, Parameter::Length, Parameter::Delta]].concat();
        let values =
            |parameter| probes.iter().filter_map(move |probe| probe.point().get(parameter));
        let steps: BTreeMap<_, _> = parameters
            .into_iter()
            .filter_map(|each| Some((each, SweptValues::of(values(each))?)))
            .collect();

        let mut widest = Region::over(steps.keys().copied());
        let mut onwards = Region::default();
        for (&parameter, steps) in &steps {
            widest = if steps.varies() { widest } else { widest.fixed(parameter, steps.least) };
            onwards = onwards.from(parameter, steps.least);
        }
        let lengths = sides.iter().map(|&side| (Parameter::Length, side));
        let axes = sides.iter().flat_map(|&later| {
            sides.iter().filter(move |&&side| side < later).map(move |&side| (later, side))
        });
        for (inner, outer) in lengths.chain(axes).chain([(Parameter::Delta, Parameter::Dimension)])
        {
            let Some((own, others)) =
                steps.get(&inner).filter(|own| own.varies()).zip(steps.get(&outer))
            else {
                continue;
            };
            let (least, most) = excesses(probes, inner, outer)?;
            if least == most {
                widest = widest.tied(inner, outer, most);
            } else if !sides.contains(&inner) {
                // Lengths that stop short by choice, as `2..side-1` does, keep pace with the side.
                let keeps_pace =
                    others.varies() && own.most == others.most.saturating_add_signed(most);
                onwards = onwards.within(inner, outer, if keeps_pace { most } else { most.max(0) });
            }
        }
        let has_free_length = widest.free().any(|each| each == Parameter::Length);
        let shapes = || {
            probes.iter().map(|probe| (probe.board.shape(), probe.delta)).collect::<HashSet<_>>()
        };
        let is_irregular = has_free_length && shapes().len() == probes.len();
        Some(Self { like, sides, steps, onwards: onwards.and(&widest), widest, is_irregular })
    }

    pub fn family(&self) -> Family<'_> {
        Family {
            rule: self.like.rule(),
            wrap: self.like.wrap(),
            sides: &self.sides,
            region: &self.widest,
        }
    }

    /// The conditions of a region, in the letters of a formula, followed by the rule and the wrap.
    pub fn conditions(&self, region: &Region, like: &Formula) -> Vec<Statement> {
        let (rule, wrap) = (self.like.rule(), self.like.wrap());
        let options = [
            Statement::of_word(format!("the rule is {rule}"), "rule", rule),
            Statement::of_word(format!("the board is {}", wrap.describe()), "wrap", wrap),
        ];
        region.stated(like).into_iter().chain(options).collect()
    }

    /// The parameters that vary in their own right: a length that follows the side is not one.
    pub fn varied(&self) -> Vec<Parameter> {
        self.widest.free().collect()
    }

    /// These moves, with those of the parameters that follow them.
    pub fn with_followers(&self, moves: &[(Parameter, i64)]) -> Vec<(Parameter, i64)> {
        let of = |parameter: Parameter| {
            let own = moves.iter().find(|(moved, _)| *moved == parameter);
            let leader = || moves.iter().find(|(moved, _)| self.follows(parameter, *moved));
            Some((parameter, own.or_else(leader)?.1))
        };
        Parameter::every().filter_map(of).collect()
    }

    pub fn follows(&self, parameter: Parameter, leader: Parameter) -> bool {
        match [parameter, leader].map(|each| self.widest.anchor(each)) {
            [(Some(anchor), _), (other, _)] => other == Some(anchor),
            // Lines that span a fixed side still span it if it is moved.
            [own, other] => {
                own == other && (parameter, leader) == (Parameter::Length, Parameter::Side)
            }
        }
    }

    /// The point with these values, and with the parameters that follow them moved as far.
    pub fn placed(&self, point: Point, values: &[(Parameter, u64)]) -> Option<Point> {
        let distance = |&(parameter, value): &(Parameter, u64)| {
            Some((
                parameter,
                i64::try_from(value).ok()?.checked_sub_unsigned(point.get(parameter)?)?,
            ))
        };
        let moves = self.with_followers(&values.iter().map(distance).collect::<Option<Vec<_>>>()?);
        moves.into_iter().try_fold(point, |placed, (parameter, by)| {
            Some(moved(placed, parameter, Some(point.get(parameter)?.checked_add_signed(by)?)))
        })
    }
}

/// The least and the greatest value of `inner − outer` over a sweep.
pub fn excesses(probes: &[Probe], inner: Parameter, outer: Parameter) -> Option<(i64, i64)> {
    // Sides and lengths stop at 10¹⁸, which fits.
    let excess = |at: Point| Some(at.get(inner)? as i64 - at.get(outer)? as i64);
    let excesses = probes.iter().map(Probe::point).filter_map(excess);
    excesses.clone().min().zip(excesses.max())
}
