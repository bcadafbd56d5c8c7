//! The ways of writing a sum or a product over an index.

use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::prelude::*;
use winnow::token::any;

use super::atom::{atom, close, open};
use super::stream::{Input, OpenSeries, ambiguous, eat, end, expect, expected, next, start, token};
use super::token::{Kind, Token};
use super::{group, runs_on, sign, sum, term};
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::expr::{Expr, Operator, Series, Sign};

/// An index with its first and last values.
type Range = (char, Expr, Expr);

/// What follows the word or sign of a series, which began at `from`.
pub fn series(input: &mut Input, operator: Operator, from: usize) -> Result<Expr> {
    let build = |(index, from, to): Range, body| {
        Expr::Series(Box::new(Series { operator, index, from, to, body }))
    };
    eat(input, Kind::Underscore)?;
    open(input).map_err(|error| error.help("write it as `sum(j=1..n, …)`"))?;
    if input.input.get(1).is_some_and(|token| token.kind == Kind::In) {
        let range = python_range(input)?;
        let body =
            preceded(expect(Kind::Comma, "`,` and what to add up"), group).parse_next(input)?;
        close(input)?;
        return Ok(build(range, body));
    }
    if !starts_range(input) {
        let body = group(input)?;
        let range = trailing_range(input)?;
        close(input)?;
        return Ok(build(range, body));
    }
    let (index, first) = first_value(input)?;
    let last = if let Some(Kind::Close(_)) = next(input) {
        (close, expect(Kind::Caret, "`^` and the last value")).parse_next(input)?;
        upper_limit(input, from)?
    } else {
        let last = last_value(input, index)?;
        let body = opt(preceded(token(Kind::Comma), group)).parse_next(input)?;
        close(input)?;
        if let Some(body) = body {
            return Ok(build((index, first, last), body));
        }
        last
    };
    eat(input, Kind::Of)?;
    let body_start = start(input);
    let rest = input.input;
    let body = term(input, None)?;
    if operator == Operator::Product {
        check_nesting(input, index, &body, &rest[..rest.len() - input.input.len()], from)?;
    }
    input.state.open_series = Some(OpenSeries { index, start: from, body: body_start..end(input) });
    Ok(build((index, first, last), body))
}

/// Refuses `\prod_i x \prod_j y`, where the second may be inside the first or beside it. If the
/// second uses the first's index, it can only be inside.
fn check_nesting(
    input: &Input,
    index: char,
    body: &Expr,
    tokens: &[Token],
    from: usize,
) -> Result<()> {
    let mut depth = 0;
    let is_bare_series = |token: &&Token| {
        depth += i32::from(matches!(token.kind, Kind::Open(_)))
            - i32::from(matches!(token.kind, Kind::Close(_)));
        depth == 0 && matches!(token.kind, Kind::Series(_)) && token.span != tokens[0].span
    };
    let is_apart = |factor: &Expr| matches!(factor, Expr::Series(_)) && !factor.has_free(index);
    match (tokens.iter().find(is_bare_series), body) {
        (Some(second), Expr::Product(factors))
            if factors[1..].iter().any(|(_, factor)| is_apart(factor)) =>
        {
            let to = end(input);
            let first_end =
                input.state.text[..second.span.start].trim_end_matches([' ', '*']).len();
            Err(ambiguous(input, from..to, [from..first_end, tokens[0].span.start..to]))
        }
        _ => Ok(()),
    }
}

/// One atom. With no brackets round it, what follows may be meant as more of it: `^n-1`, `^2n`.
fn upper_limit(input: &mut Input, series_start: usize) -> Result<Expr> {
    let from = start(input);
    let is_bracketed = matches!(next(input), Some(Kind::Open(_)));
    let limit = atom(input)?;
    let limit_end = end(input);
    if is_bracketed || !(sign(input)?.is_some() || runs_on(input)) {
        return Ok(limit);
    }
    atom(input)?;
    Err(ambiguous(input, series_start..end(input), [from..limit_end, from..end(input)]))
}

fn starts_range(input: &Input) -> bool {
    next(input) == Some(&Kind::From)
        || input.input.get(1).is_some_and(|token| token.kind == Kind::Equals)
}

fn index(input: &mut Input) -> Result<char> {
    let letter =
        |token: Token| if let Kind::Letter(letter) = token.kind { Some(letter) } else { None };
    opt(any::<_, Error>.verify_map(letter))
        .parse_next(input)?
        .ok_or_else(|| expected(input, "one letter as the index"))
}

fn first_value(input: &mut Input) -> Result<(char, Expr)> {
    (preceded(opt(token(Kind::From)), index), preceded(expect(Kind::Equals, "`=`"), sum))
        .parse_next(input)
}

/// `..n`, or `, j=n` with the index again.
fn last_value(input: &mut Input, index: char) -> Result<Expr> {
    let through =
        alt((token(Kind::Comma).void(), expect(Kind::Through, "`..` and the last value")));
    preceded((through, opt((token(Kind::Letter(index)), token(Kind::Equals)))), sum)
        .parse_next(input)
}

/// A range that comes after the body, as in Python, SymPy, Maple and Mathematica.
fn trailing_range(input: &mut Input) -> Result<Range> {
    let comma = || expect(Kind::Comma, "`,` and a range such as `j=1..n`");
    if eat(input, Kind::For)? {
        return python_range(input);
    }
    comma().parse_next(input)?;
    if starts_range(input) {
        let (index, first) = first_value(input)?;
        return Ok((index, first, last_value(input, index)?));
    }
    delimited(open, (index, preceded(comma(), sum), preceded(comma(), sum)), close)
        .parse_next(input)
}

/// `j in range(1, n + 1)`, which stops short of its end, or `j in by_delta`.
fn python_range(input: &mut Input) -> Result<Range> {
    let index = index(input)?;
    expect(Kind::In, "`in`").parse_next(input)?;
    if let Some(Kind::Indexed(name, 1)) = next(input) {
        let keys = Expr::Entry(name.clone(), Vec::new());
        any::<_, Error>.parse_next(input)?;
        return Ok((index, keys.clone(), keys));
    }
    expect(Kind::Range, "`range`, or a breakdown").parse_next(input)?;
    let ends = (sum, opt(preceded(token(Kind::Comma), sum)));
    let (first, stop) = match delimited(open, ends, close).parse_next(input)? {
        (first, Some(stop)) => (first, stop),
        (stop, None) => (Expr::number(0u8), stop),
    };
    let last = match stop {
        Expr::Sum(mut terms) if terms.last() == Some(&(Sign::Plus, Expr::number(1u8))) => {
            terms.pop();
            Expr::sum(terms)
        }
        stop => stop.offset(-1),
    };
    Ok((index, first, last))
}
