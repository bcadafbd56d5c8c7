//! The grammar of conditions. `sum`, `atom` and `number` are those of formulas.
//!
//! ```text
//! any        = all ("or" all)*
//! all        = negation (("and" | ",") negation)*
//! negation   = "not" negation | "(" any ")" | word-test | remainder | comparison
//! remainder  = parity atom | atom parity | atom "mod" number ("=" | "≠") number
//! comparison = sum ("," sum)* (relation sum)+
//! ```

use num_traits::ToPrimitive;
use winnow::prelude::*;
use winnow::token::any as any_token;

use super::atom::{atom, close, number};
use super::stream::{Input, descend, eat, end, expected, next, start};
use super::sum;
use super::token::{Bracket, Kind};
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::expr::{Expr, Relation, Test};

/// `w, h ≥ 3` repeats its right side for each of these.
const MOST_SUBJECTS: usize = 8;

pub fn any(input: &mut Input) -> Result<Test> {
    let mut parts = vec![all(input)?];
    while eat(input, Kind::Or)? {
        parts.push(all(input)?);
    }
    Ok(if parts.len() == 1 { parts.remove(0) } else { Test::Any(parts) })
}

fn all(input: &mut Input) -> Result<Test> {
    let mut parts = vec![negation(input)?];
    while eat(input, Kind::Comma)? | eat(input, Kind::And)? {
        parts.push(negation(input)?);
    }
    Ok(Test::all(parts))
}

fn negation(input: &mut Input) -> Result<Test> {
    descend(input)?;
    let test = match next(input) {
        Some(Kind::Not) => skip(input).and_then(|()| Ok(Test::Not(Box::new(negation(input)?)))),
        Some(Kind::WordTest(test)) => skip(input).map(|()| (**test).clone()),
        Some(&Kind::Parity(remainder)) => skip(input)
            .and_then(|()| Ok(Test::Remainder { of: atom(input)?, modulus: 2, remainder })),
        Some(Kind::Open(Bracket::Round)) => bracketed(input),
        _ => comparison(input),
    }?;
    input.state.depth -= 1;
    Ok(test)
}

fn skip(input: &mut Input) -> Result<()> {
    any_token.void().parse_next(input)
}

/// A bracket may hold a condition, or start a formula. If both fail, report the error that is further on.
fn bracketed(input: &mut Input) -> Result<Test> {
    let (rest, depth) = (input.input, input.state.depth);
    let inner = skip(input).and_then(|()| any(input)).and_then(|test| close(input).map(|()| test));
    inner.or_else(|first| {
        (input.input, input.state.depth) = (rest, depth);
        let reach = |error: &Error| error.span().map(|span| span.end);
        comparison(input)
            .map_err(|second| if reach(&first) > reach(&second) { first } else { second })
    })
}

fn relation(input: &mut Input) -> Result<Option<Relation>> {
    let relation = match next(input) {
        Some(Kind::Equals) => Relation::Equals,
        Some(Kind::Relation(relation)) => *relation,
        _ => return Ok(None),
    };
    skip(input).map(|()| Some(relation))
}

fn comparison(input: &mut Input) -> Result<Test> {
    let from = start(input);
    let mut subjects = vec![sum(input)?];
    match next(input) {
        Some(&Kind::Parity(remainder)) => {
            return skip(input).map(|()| Test::Remainder {
                of: subjects.remove(0),
                modulus: 2,
                remainder,
            });
        }
        Some(Kind::Mod) => return remainder(input, subjects.remove(0), from),
        _ => {}
    }
    while subjects.len() < MOST_SUBJECTS && eat(input, Kind::Comma)? {
        subjects.push(sum(input)?);
    }
    let mut parts = Vec::new();
    while let Some(relation) = relation(input)? {
        let right = sum(input)?;
        let lefts = std::mem::replace(&mut subjects, vec![right.clone()]);
        parts.extend(lefts.into_iter().map(|left| Test::Compare(left, relation, right.clone())));
    }
    match parts.is_empty() {
        true => Err(expected(input, "a comparison").help("compare with =, !=, <, <=, > or >=")),
        false => Ok(Test::all(parts)),
    }
}

fn remainder(input: &mut Input, of: Expr, from: usize) -> Result<Test> {
    let small = |input: &mut Input| match number(input) {
        Ok(Expr::Number(number)) => number.to_u64(),
        _ => None,
    };
    let is_bracketed = input.state.text[..start(input)].trim_end().ends_with(')')
        && input.state.text[from..].starts_with('(');
    let is_clear = is_bracketed || !matches!(of, Expr::Sum(_));
    skip(input)?;
    match (small(input), relation(input)?, small(input)) {
        (
            Some(modulus),
            Some(relation @ (Relation::Equals | Relation::Differs)),
            Some(remainder),
        ) if is_clear && remainder < modulus => {
            let test = Test::Remainder { of, modulus, remainder };
            Ok(if relation == Relation::Equals { test } else { Test::Not(Box::new(test)) })
        }
        _ => Err(Error::new("cannot read this test of a remainder")
            .help("write it as `a mod 3 = 1`, or `(a + n) mod 3 != 0`")
            .at(from..end(input))),
    }
}
