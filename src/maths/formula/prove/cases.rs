//! Cuts a region into parts until some piece of algebra goes through on each.

use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::obstacle::Obstacle;
use super::polynomial::{Polynomial, Symbol};
use crate::maths::formula::linear::{Bound, Node};
use crate::maths::formula::region::Residue;
use crate::maths::formula::{Parameter, Region};

pub const MAX_CASES: usize = 32;

pub struct Cases<T> {
    /// The parts, which together cover the region, each with its result. The widest come first.
    pub parts: Vec<(Region, T)>,
    /// The obstacle that led to each cut.
    pub obstacles: Vec<Obstacle>,
}

pub fn by_cases<T>(
    region: &Region,
    work: impl Fn(&Region) -> Result<T, Obstacle>,
) -> Result<Cases<T>, Obstacle> {
    let mut cases = Cases { parts: Vec::new(), obstacles: Vec::new() };
    let mut pending = vec![region.clone()];
    while let Some(region) = pending.pop() {
        let obstacle = match work(&region) {
            Ok(result) => {
                cases.parts.push((region, result));
                continue;
            }
            Err(obstacle) => obstacle,
        };
        let room = MAX_CASES - cases.parts.len() - pending.len();
        let Some(parts) = split(&region, &obstacle).filter(|parts| parts.len() <= room) else {
            return Err(obstacle);
        };
        pending.extend(parts.into_iter().rev());
        if !cases.obstacles.contains(&obstacle) {
            cases.obstacles.push(obstacle);
        }
    }
    let endless = |region: &Region| region.free().filter(|&each| region.is_endless(each)).count();
    cases
        .parts
        .sort_by_key(|(region, _)| std::cmp::Reverse((endless(region), region.free().count())));
    Ok(cases)
}

/// Parts that together are the whole region, and in which the obstacle may be gone.
fn split(region: &Region, obstacle: &Obstacle) -> Option<Vec<Region>> {
    match obstacle {
        Obstacle::UnknownSign(_, doubt) => {
            at_root(region, doubt).or_else(|| at_edge(region, doubt))
        }
        &Obstacle::Remainder(parameter, modulus) if modulus <= MAX_CASES as u64 => {
            let part =
                |remainder| region.clone().with_residue(parameter, Residue { modulus, remainder });
            Some((0..modulus).map(part).filter(|part| !part.is_empty()).collect())
        }
        // Forms that differ may still agree on a range of a few values.
        Obstacle::Outside | Obstacle::FormsDiffer => {
            let width = |edge: &Bound| Some(edge.gap + region.gap(edge.lower, edge.upper)?);
            let is_narrow =
                |edge: &Bound| width(edge).is_some_and(|width| width < MAX_CASES as i128);
            region.edges().into_iter().filter(is_narrow).find_map(|edge| cut_off_edge(region, edge))
        }
        Obstacle::Remainder(..) | Obstacle::TooLarge => None,
    }
}

/// Cuts where a multiple of `x − y`, plus a number, changes sign.
fn at_root(region: &Region, doubt: &Polynomial) -> Option<Vec<Region>> {
    let (mut upper, mut lower, mut size): (Node, Node, _) = (None, None, None);
    for (monomial, coefficient) in doubt.terms().filter(|_| doubt.is_linear()) {
        let Some((symbol, _)) = monomial.powers().next() else { continue };
        let end = if coefficient.is_positive() { &mut upper } else { &mut lower };
        let is_second = end.replace(symbol.parameter()?).is_some();
        if is_second || *size.get_or_insert(coefficient.abs()) != coefficient.abs() {
            return None;
        }
    }
    let (root, rest) = (-doubt.constant_term()).div_mod_floor(&size?);
    let root = i128::from(root.to_i64()?);
    let negative = Bound { upper, lower, gap: root - i128::from(rest.is_zero()) };
    region.cut(negative.negated()).or_else(|| region.cut(Bound { gap: root, ..negative }.negated()))
}

/// Cuts off an edge of the region along which the polynomial's parameters are least.
fn at_edge(region: &Region, doubt: &Polynomial) -> Option<Vec<Region>> {
    let is_mentioned = |node: &Parameter| doubt.mentions(Symbol::of(*node));
    let mentions = |edge: &Bound| {
        edge.upper.iter().chain(&edge.lower).filter(|node| is_mentioned(node)).count()
    };
    let edges = region.edges().into_iter().filter(|edge| mentions(edge) > 0);
    let is_dimension = |edge: &Bound| edge.lower == Some(Parameter::Dimension);
    cut_off_edge(region, edges.rev().max_by_key(|edge| (is_dimension(edge), mentions(edge)))?)
}

fn cut_off_edge(region: &Region, edge: Bound) -> Option<Vec<Region>> {
    region.cut(Bound { gap: edge.gap - 1, ..edge })
}
