//! Which term is wrong, in a sum over Δ.

use std::collections::BTreeMap;

use num_rational::BigRational;
use num_traits::Zero;

use crate::base::exact::{readable, whole};
use crate::maths::count;
use crate::maths::derivation::probe::Probe;
use crate::maths::formula::Formula;

/// The terms are compared on this many of the least boards, up to this dimension.
const MOST_BOARDS: usize = 60;
const HIGHEST_DIMENSION: u64 = 100;

/// A sum's term, beside the lines whose Δ is its index.
struct Pair {
    term: Option<BigRational>,
    lines: BigRational,
}

/// A sum is taken to run over Δ if that is its index, or if its term for some Δ is right on
/// every board.
pub fn describe(formula: &Formula, witness: Probe, sweep: &[Probe]) -> Option<String> {
    let (letter, there) = pairs(formula, witness)?;
    let others: Vec<_> = sweep
        .iter()
        .take(MOST_BOARDS)
        .filter_map(|&probe| Some(pairs(formula, probe)?.1))
        .collect();
    let is_right = |pair: &Pair| pair.term.clone().unwrap_or_default() == pair.lines;
    let is_always_right = |delta: &i64| {
        let all = || others.iter().chain([&there]).filter_map(|pairs| pairs.get(delta));
        all().all(is_right) && all().any(|pair| pair.lines > whole(1))
    };
    if letter != 'Δ' && !others.iter().flat_map(BTreeMap::keys).any(is_always_right) {
        return None;
    }
    let (delta, Pair { term, lines }) = there.iter().find(|(_, pair)| !is_right(pair))?;
    let (board, count) = (witness.board, readable(lines));
    Some(match term {
        None => format!("it has no term for Δ = {delta}, where {board} has a count of {count}"),
        Some(_) if lines.is_zero() => {
            format!("it has a term for {letter} = {delta}, but no line of {board} has that Δ")
        }
        Some(term) => format!(
            "its term for Δ = {delta} is wrong: on {board} it gives {}, but the count for that Δ is {count}",
            readable(term)
        ),
    })
}

/// The index and its pairs, for a formula that is one sum.
fn pairs(formula: &Formula, probe: Probe) -> Option<(char, BTreeMap<i64, Pair>)> {
    (probe.board.dimension() <= HIGHEST_DIMENSION).then_some(())?;
    let (summands, divisor) = formula.summands(probe.point()).ok()?;
    let lines = count::lines_by_delta(probe.board)
        .into_iter()
        .map(|lines| Pair { term: None, lines: whole(lines) });
    let (letter, mut pairs) =
        (formula.outer_index()?, (1..).zip(lines).collect::<BTreeMap<_, _>>());
    for summand in summands {
        let (_, delta) = summand.index?;
        let pair =
            pairs.entry(i64::try_from(delta).ok()?).or_insert(Pair { term: None, lines: whole(0) });
        pair.term = Some(summand.value / whole(divisor.clone()));
    }
    Some((letter, pairs))
}
