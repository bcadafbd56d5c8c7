//! Describes the tried boards on which a failing claim is still right.

use std::collections::BTreeMap;

use crate::base::diagnostic::listed;
use crate::base::exact::grouped;
use crate::maths::board::Board;
use crate::maths::derivation::claim::Claim;
use crate::maths::derivation::probe::Probe;
use crate::maths::formula::Parameter;

const MOST_PHRASES: usize = 3;
const MOST_VALUES: usize = 5;

/// A phrase, and which boards it speaks of. The claim agrees on all of those.
type Description = (String, Box<dyn Fn(&Probe) -> bool>);

pub fn describe(tried: &[(Probe, bool)], claim: &Claim) -> Option<String> {
    let mut left: Vec<&Probe> =
        tried.iter().filter(|(_, agrees)| *agrees).map(|(probe, _)| probe).collect();
    let (first, agreeing) = (left.first()?.board, left.len());
    let boxes = claim.formula().filter(|_| claim.is_about_boxes());
    let name = |parameter| match parameter {
        Parameter::Axis(_) => boxes.map(|formula| formula.symbol(parameter) + " ="),
        Parameter::Side if boxes.is_some() => None,
        Parameter::Delta => Some("Δ =".to_owned()),
        _ => Some(parameter.name().to_owned()),
    };
    let mut parts: Vec<Description> = Parameter::every()
        .filter_map(|parameter| by_value(parameter, &name(parameter)?, tried))
        .collect();
    parts.extend(by_kind(tried));
    let unit = claim.quantity().unit();
    let mut phrases = Vec::new();
    while phrases.len() < MOST_PHRASES {
        let covered = |(_, covers): &Description| left.iter().filter(|probe| covers(probe)).count();
        // `max_by_key` keeps the last of a tie, so reverse to prefer the earlier phrase.
        let best =
            parts.iter().rev().max_by_key(|part| covered(part)).filter(|part| covered(part) > 0);
        let Some((phrase, covers)) = best else { break };
        phrases.push(phrase.clone());
        left.retain(|probe| !covers(probe));
    }
    match (phrases.is_empty(), left.len()) {
        (true, 1) => return Some(format!("it holds only on {first}")),
        (true, _) => {
            let (agreeing, all) = (grouped(agreeing), grouped(tried.len()));
            return Some(format!(
                "it holds on {agreeing} of {all} {unit}s, the least being {first}"
            ));
        }
        (false, 0) => {}
        (false, 1) => phrases.push(format!("on {}", left[0].board)),
        (false, others) => phrases.push(format!("on {} other {unit}s", grouped(others))),
    }
    Some(format!("it holds {}", listed(phrases)))
}

/// The values of one parameter at which every board agrees.
fn by_value(parameter: Parameter, name: &str, tried: &[(Probe, bool)]) -> Option<Description> {
    let mut values: BTreeMap<u64, bool> = BTreeMap::new();
    for (probe, agrees) in tried {
        if let Some(value) = probe.point().get(parameter) {
            *values.entry(value).or_insert(true) &= agrees;
        }
    }
    let good: Vec<u64> = values.iter().filter(|(_, all)| **all).map(|(value, _)| *value).collect();
    let (first, last) = (*good.first()?, *good.last()?);
    let is_run = good.len() > 2 && values.range(first..=last).all(|(_, all)| *all);
    let phrase = match is_run {
        true if values.range(last + 1..).next().is_none() => format!("from {name} {first}"),
        true if values.range(..first).next().is_none() => format!("up to {name} {last}"),
        true => format!("from {name} {first} to {last}"),
        false if good.len() == 1 => format!("at {name} {first}"),
        false if good.len() <= MOST_VALUES => {
            format!("at {name}{} {}", if name.ends_with('=') { "" } else { "s" }, listed(&good))
        }
        false => return None,
    };
    let covers = move |probe: &Probe| {
        probe.point().get(parameter).is_some_and(|value| good.binary_search(&value).is_ok())
    };
    Some((phrase, Box::new(covers)))
}

/// The kinds of board on which it always agrees.
fn by_kind(tried: &[(Probe, bool)]) -> impl Iterator<Item = Description> {
    type Kind = (&'static str, fn(&Board) -> bool);
    let kinds: [Kind; 5] = [
        ("where length = side", |board| board.side() == Some(board.length())),
        ("where length < side", |board| board.side().is_some_and(|side| board.length() < side)),
        ("where length ≤ side", |board| board.side().is_some_and(|side| board.length() <= side)),
        ("where 2 ≤ length ≤ side + 1", |board| {
            board.side().is_some_and(|side| (2..=side + 1).contains(&board.length()))
        }),
        ("on unwrapped tic-tac-toe cubes", Board::is_plain_cube),
    ];
    // Among boxes, "the side" would not say that only cubes are meant.
    let has_boxes = tried.iter().any(|(probe, _)| probe.board.side().is_none());
    let cubes: [Kind; 1] = [("where the sides are equal", |board| board.side().is_some())];
    let kinds = if has_boxes { cubes.to_vec() } else { kinds.to_vec() };
    let always =
        |(_, is_kind): &Kind| tried.iter().all(|(probe, agrees)| *agrees || !is_kind(probe.board));
    kinds.into_iter().filter(always).map(|(phrase, is_kind)| {
        (phrase.to_owned(), Box::new(move |probe: &Probe| is_kind(probe.board)) as _)
    })
}
