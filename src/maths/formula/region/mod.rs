//! A set of boards, usually infinite: what a proof covers, or where a closed form holds.
//!
//! It is cut out by bounds on parameters and on their differences, as in `2 ≤ k ≤ a + 1`, and by
//! remainders. Every bound that follows from the others is kept too, so each question is a look-up.

mod branches;
mod stated;

use std::collections::{BTreeMap, BTreeSet};

use num_integer::Integer;

use super::linear::{Bound, Node};
use super::{Parameter, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Residue {
    pub modulus: u64,
    pub remainder: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Region {
    parameters: BTreeSet<Parameter>,
    /// The greatest value of the first node less the second.
    gaps: BTreeMap<(Node, Node), i128>,
    residues: BTreeMap<Parameter, Residue>,
    is_empty: bool,
}

impl Region {
    /// The region in which each of these parameters takes every value from 1.
    pub fn over(parameters: impl IntoIterator<Item = Parameter>) -> Self {
        parameters.into_iter().fold(Self::default(), |region, each| region.from(each, 1))
    }

    pub fn from(self, parameter: Parameter, least: u64) -> Self {
        self.bounded(Bound { upper: None, lower: Some(parameter), gap: -i128::from(least) })
    }

    pub fn fixed(self, parameter: Parameter, value: u64) -> Self {
        self.from(parameter, value).up_to(parameter, value)
    }

    pub fn up_to(self, parameter: Parameter, most: u64) -> Self {
        self.bounded(Bound { upper: Some(parameter), lower: None, gap: most.into() })
    }

    /// `inner ≤ outer + excess`.
    pub fn within(self, inner: Parameter, outer: Parameter, excess: i64) -> Self {
        self.bounded(Bound { upper: Some(inner), lower: Some(outer), gap: excess.into() })
    }

    /// `inner = outer + excess`.
    pub fn tied(self, inner: Parameter, outer: Parameter, excess: i64) -> Self {
        self.within(inner, outer, excess).within(outer, inner, -excess)
    }

    pub fn bounded(mut self, Bound { upper, lower, gap }: Bound) -> Self {
        self.parameters.extend(upper.into_iter().chain(lower));
        self.is_empty |= self.gap(lower, upper).is_some_and(|back| back + gap < 0);
        if self.is_empty || self.gap(upper, lower).is_some_and(|known| known <= gap) {
            return self;
        }
        let nodes: Vec<Node> = self.nodes().collect();
        for (&from, &to) in nodes.iter().flat_map(|from| nodes.iter().map(move |to| (from, to))) {
            if let (Some(before), Some(after)) = (self.gap(from, upper), self.gap(lower, to))
                && from != to
            {
                let through = before + gap + after;
                let known = self.gaps.entry((from, to)).or_insert(through);
                *known = through.min(*known);
            }
        }
        self
    }

    /// The part in which a parameter leaves this remainder. Moduli must be small.
    pub fn with_residue(mut self, parameter: Parameter, residue: Residue) -> Self {
        let known = self.residue(parameter);
        let modulus = known.modulus.lcm(&residue.modulus);
        let fits =
            |value: &u64| [known, residue].iter().all(|it| value % it.modulus == it.remainder);
        let remainder = (0..modulus).find(fits);
        self.is_empty |= remainder.is_none();
        self.residues
            .extend(remainder.map(|remainder| (parameter, Residue { modulus, remainder })));
        self.aligned_to_residues()
    }

    /// Raises each least value to one that has the right remainder.
    fn aligned_to_residues(self) -> Self {
        self.residues.clone().into_iter().fold(self, |region, (parameter, residue)| {
            let least = region.least(parameter);
            let short =
                (residue.remainder + residue.modulus - least % residue.modulus) % residue.modulus;
            region.from(parameter, least.saturating_add(short))
        })
    }

    /// The part that the two share.
    pub fn and(mut self, other: &Self) -> Self {
        self.is_empty |= other.is_empty;
        let bounded = other.bounds().fold(self, Self::bounded);
        let residues = other.residues.iter();
        residues
            .fold(bounded, |all, (each, residue)| all.with_residue(*each, *residue))
            .aligned_to_residues()
    }

    /// Disjoint regions that together hold the points of this one that are not in the other.
    pub fn minus(&self, other: &Self) -> Vec<Self> {
        if self.clone().and(other).is_empty {
            return Vec::from_iter((!self.is_empty).then(|| self.clone()));
        }
        let (mut parts, mut rest) = (Vec::new(), self.clone());
        // The edges come first, so that the bounds that follow from them cut off nothing more.
        for bound in other.edges().into_iter().chain(other.bounds()) {
            parts.push(rest.clone().bounded(bound.negated()).aligned_to_residues());
            rest = rest.bounded(bound);
        }
        for (&parameter, &residue) in &other.residues {
            let others = (0..residue.modulus).filter(|&other| other != residue.remainder);
            let part =
                |remainder| rest.clone().with_residue(parameter, Residue { remainder, ..residue });
            parts.extend(others.map(part));
            rest = rest.with_residue(parameter, residue);
        }
        parts.retain(|part| !part.is_empty);
        parts
    }

    /// The region with every condition on these parameters dropped.
    pub fn releasing(mut self, released: &[Parameter]) -> Self {
        let is_kept = |node: &Node| node.is_none_or(|each| !released.contains(&each));
        self.gaps.retain(|(upper, lower), _| is_kept(upper) && is_kept(lower));
        self.residues.retain(|each, _| !released.contains(each));
        self.parameters.retain(|each| !released.contains(each));
        self
    }

    /// The points that these moves bring into the region.
    pub fn before(mut self, moves: &[(Parameter, i64)]) -> Self {
        let by = |node: Node| {
            moves.iter().find(|(each, _)| Some(*each) == node).map_or(0, |(_, by)| i128::from(*by))
        };
        self.gaps.iter_mut().for_each(|(&(upper, lower), gap)| *gap += by(lower) - by(upper));
        for (&parameter, Residue { modulus, remainder }) in &mut self.residues {
            *remainder =
                (i128::from(*remainder) - by(Some(parameter))).rem_euclid((*modulus).into()) as u64;
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    pub fn is_within(&self, other: &Self) -> bool {
        let own = self.clone().aligned_to_residues();
        own.is_empty || own.clone().and(other) == own
    }

    pub fn has(&self, parameter: Parameter) -> bool {
        self.parameters.contains(&parameter)
    }

    pub fn contains(&self, point: Point) -> bool {
        let value = |node: Node| node.map_or(Some(0), |each| point.get(each)).map(i128::from);
        let holds = |bound: Bound| Some(value(bound.upper)? - value(bound.lower)? <= bound.gap);
        let leaves = |(each, it): (&Parameter, &Residue)| {
            point.get(*each).is_some_and(|value| value % it.modulus == it.remainder)
        };
        !self.is_empty
            && self.bounds().all(|bound| holds(bound) == Some(true))
            && self.residues.iter().all(leaves)
    }

    /// Whether the parameter has no greatest value.
    pub fn is_endless(&self, parameter: Parameter) -> bool {
        self.gap(Some(parameter), None).is_none()
    }

    pub fn least(&self, parameter: Parameter) -> u64 {
        self.gap(None, Some(parameter)).and_then(|gap| u64::try_from(-gap).ok()).unwrap_or(0)
    }

    /// The least and greatest values that the other parameters of a point leave to this one.
    pub fn ends(&self, parameter: Parameter, point: Point) -> (u64, u64) {
        let others = self.nodes().filter(|node| *node != Some(parameter));
        let (mut least, mut most) = (0, i128::from(u64::MAX));
        for other in others {
            let Some(value) = other.map_or(Some(0), |each| point.get(each)) else { continue };
            let value = i128::from(value);
            least = self.gap(other, Some(parameter)).map_or(least, |gap| least.max(value - gap));
            most = self.gap(Some(parameter), other).map_or(most, |gap| most.min(value + gap));
        }
        (u64::try_from(least).unwrap_or(u64::MAX), most.max(0) as u64)
    }

    pub fn fixed_value(&self, parameter: Parameter) -> Option<u64> {
        let (anchor, offset) = self.anchor(parameter);
        u64::try_from(offset).ok().filter(|_| anchor.is_none())
    }

    /// The first node that keeps a fixed distance from this parameter, and that distance. A
    /// parameter that is free is its own anchor.
    pub fn anchor(&self, parameter: Parameter) -> (Node, i128) {
        let tie = |node| Some((node, self.distance(Some(parameter), node)?));
        self.nodes().find_map(tie).unwrap_or((Some(parameter), 0))
    }

    /// The parameters that vary, less those that follow another.
    pub fn free(&self) -> impl Iterator<Item = Parameter> {
        self.parameters.iter().copied().filter(|&each| self.anchor(each).0 == Some(each))
    }

    pub(super) fn residue(&self, parameter: Parameter) -> Residue {
        self.residues.get(&parameter).copied().unwrap_or(Residue { modulus: 1, remainder: 0 })
    }

    /// The bounds on free parameters that do not follow from two others.
    pub(super) fn edges(&self) -> Vec<Bound> {
        let nodes: Vec<Node> = [None].into_iter().chain(self.free().map(Some)).collect();
        let is_edge = |&Bound { upper, lower, gap }: &Bound| {
            let through = |&node: &Node| Some(self.gap(upper, node)? + self.gap(node, lower)?);
            let mut others = nodes.iter().filter(|&&node| node != upper && node != lower);
            nodes.contains(&upper)
                && nodes.contains(&lower)
                && others.all(|node| through(node) != Some(gap))
        };
        self.bounds().filter(is_edge).collect()
    }

    /// The parts in which a bound holds and fails, if both have a point.
    pub(super) fn cut(&self, bound: Bound) -> Option<Vec<Self>> {
        let parts =
            [bound, bound.negated()].map(|bound| self.clone().bounded(bound).aligned_to_residues());
        (!parts.iter().any(Self::is_empty)).then(|| parts.into())
    }

    pub(super) fn gap(&self, upper: Node, lower: Node) -> Option<i128> {
        if upper == lower { Some(0) } else { self.gaps.get(&(upper, lower)).copied() }
    }

    /// `upper − lower`, if it is the same everywhere.
    fn distance(&self, upper: Node, lower: Node) -> Option<i128> {
        self.gap(upper, lower).filter(|gap| self.gap(lower, upper) == Some(-gap))
    }

    fn nodes(&self) -> impl Iterator<Item = Node> {
        [None].into_iter().chain(self.parameters.iter().copied().map(Some))
    }

    fn bounds(&self) -> impl Iterator<Item = Bound> {
        self.gaps.iter().map(|(&(upper, lower), &gap)| Bound { upper, lower, gap })
    }
}
