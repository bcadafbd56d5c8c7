//! Other programs' syntax that is not read, and what to write in its place.

use crate::base::diagnostic::Error;

/// What gives the syntax away, in small letters; what it is; and the remedy. The first match counts.
const REFUSALS: [(&[&str], &str, &str); 4] = [
    (
        &["e.g.f", "egf", "d.g.f", "exponential g", "dirichlet"],
        "this kind of generating function is not read",
        "give the formula for a term, or an ordinary generating function as in `G.f.: x/((1-3x)(1-5x))`",
    ),
    (
        &["linearrecurrence", "recurrencetable", "rsolve"],
        "a program's call for a recurrence is not read",
        "write it out, as in `a(n) = 8*a(n-1) - 15*a(n-2), a(0) = 0, a(1) = 1`",
    ),
    (
        &["coefficientlist", "series[", "series(", "vec(", "polcoef", "taylor("],
        "a program's call for the terms of a series is not read",
        "give the function alone after `G.f.:`, as in `G.f.: x/((1-3x)(1-5x))`",
    ),
    (
        &["->", "=>", "↦", "→"],
        "a function written with an arrow is not read",
        "give only what follows the arrow, as in `(5^n - 3^n)/2`",
    ),
];

/// A better refusal for text that could not be read, if it is in a syntax that is known.
pub fn refusal(text: &str) -> Option<Error> {
    let text = text.to_ascii_lowercase();
    REFUSALS.iter().find_map(|(signs, message, help)| {
        let span = signs.iter().find_map(|sign| text.find(sign).map(|at| at..at + sign.len()))?;
        Some(Error::new(*message).help(*help).at(span))
    })
}
