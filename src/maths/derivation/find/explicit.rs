//! An explicit formula for a fitted sequence: Σ p(n)·bⁿ, with floors for whatever repeats.

use num_traits::One;

use super::fit::{FIT_STEPS, Fit, LONGEST_PERIOD};
use super::linear::{Coefficients, cyclotomic, solve};
use super::sequence::combined;
use crate::base::exact::fraction;
use crate::maths::formula::{Budget, Formula, Letters, Point};

const MOST_PARTS: usize = 60;

/// `None` if the recurrence has a root that is neither rational nor a root of unity.
pub fn explicit(Fit { sequence, holds_from, .. }: &Fit, letters: &Letters) -> Option<Formula> {
    let parts = parts(&sequence.factors, sequence.parameter.name())
        .filter(|parts| parts.len() <= MOST_PARTS)?;
    let letters = letters.clone().with_delta();
    let formulas =
        parts.iter().map(|part| Formula::parse(part, &letters).ok()).collect::<Option<Vec<_>>>()?;
    // Shifting n keeps the parts' linear span, so one term for each part fixes their weights.
    let (skipped, budget) = ((holds_from - sequence.first) as usize, &Budget::new(FIT_STEPS));
    let equation = |(at, term)| {
        let point = Point::default().with(sequence.parameter, Some(at));
        formulas.iter().map(|part| part.evaluate(point, budget).ok()).chain([Some(term)]).collect()
    };
    let terms = sequence.terms(skipped + parts.len()).into_iter().skip(skipped);
    let weights = solve((*holds_from..).zip(terms).map(equation).collect::<Option<_>>()?, budget)?;
    Formula::parse(&combined(weights.into_iter().zip(parts)), &letters).ok()
}

/// Formulas in `n` of which every sequence with this recurrence is a combination.
fn parts(factors: &[Coefficients], n: &str) -> Option<Vec<String>> {
    let (mut parts, mut polynomials) = (Vec::new(), 0);
    for run in factors.chunk_by(|x, y| x == y) {
        let with_powers =
            |part: String| (0..run.len()).map(move |power| format!("{n}^{power} * {part}"));
        match &run[0][..] {
            [_, root] if (-root).is_one() => polynomials = polynomials.max(run.len()),
            [_, root] => parts.extend(with_powers(format!("({})^{n}", fraction(&-root)))),
            factor => {
                let period = (1..=LONGEST_PERIOD).find(|&period| cyclotomic(period) == factor)?;
                parts.extend(
                    (0..period - 1)
                        .flat_map(|shift| with_powers(format!("floor(({n} + {shift})/{period})"))),
                );
                polynomials = polynomials.max(run.len() + 1);
            }
        }
    }
    Some((0..polynomials).map(|power| format!("{n}^{power}")).chain(parts).collect())
}
