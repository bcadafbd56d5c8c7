//! The parts of a formula that hold together by themselves: numbers, letters, brackets and calls.

use num_bigint::BigUint;
use winnow::combinator::{alt, opt, separated, terminated};
use winnow::prelude::*;
use winnow::token::any;

use super::stream::{Input, eat, end, expected, is_joined, next, token};
use super::token::{Bracket, Kind, Token};
use super::{group, nested, series};
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::expr::{Expr, Function};

pub fn starts_atom(input: &Input) -> bool {
    use Kind::*;
    matches!(
        next(input),
        Some(Digit(_) | Letter(_) | Name(_) | Fraction(..) | Function(_) | Series(_) | Open(_))
            | Some(Frac | Binom | Pow | Indexed(..))
    )
}

pub fn atom(input: &mut Input) -> Result<Expr> {
    if let Some(Kind::Digit(_)) = next(input) {
        return number(input);
    }
    if !starts_atom(input) {
        return Err(expected(input, "a number, a letter or a bracket"));
    }
    let first: Token = any::<_, Error>.parse_next(input)?;
    match first.kind {
        Kind::Letter(letter) => Ok(Expr::Index(letter)),
        Kind::Name(name) => Ok(name),
        Kind::Indexed(name, count) => {
            let keys = nested(input, |input| match next(input) {
                Some(Kind::Open(_) | Kind::Underscore) => keys(input),
                _ => Ok(Vec::new()),
            })?;
            if keys.len() != count {
                let wanted =
                    if count == 1 { "one key".to_owned() } else { format!("{count} keys") };
                return Err(Error::new(format!("`{name}` takes {wanted}"))
                    .help(format!("write it as `{name}({})`", vec!["…"; count].join(", ")))
                    .at(first.span.start..end(input)));
            }
            Ok(Expr::Entry(name, keys))
        }
        Kind::Fraction(top, bottom) => Ok(Expr::number(top).over(Expr::number(bottom))),
        Kind::Frac => nested(input, |input| Ok(argument(input)?.over(argument(input)?))),
        Kind::Binom => nested(input, |input| {
            Ok(Expr::Call(Function::Binomial, vec![argument(input)?, argument(input)?]))
        }),
        Kind::Pow => match <[_; 2]>::try_from(nested(input, arguments)?) {
            Ok([base, exponent]) => Ok(base.power(exponent)),
            Err(_) => Err(Error::new("a power takes two arguments")
                .help("write it as `pow(base, exponent)`")
                .at(first.span.start..end(input))),
        },
        Kind::Function(function) => nested(input, |input| call(input, function, first.span.start)),
        Kind::Series(operator) => {
            nested(input, |input| series::series(input, operator, first.span.start))
        }
        Kind::Open(bracket) => {
            let inside = nested(input, |input| terminated(group, close).parse_next(input))?;
            Ok(match bracket {
                Bracket::Floor => Expr::Call(Function::Floor, vec![inside]),
                Bracket::Ceiling => Expr::Call(Function::Ceiling, vec![inside]),
                Bracket::Bars => Expr::Call(Function::Abs, vec![inside]),
                Bracket::Round | Bracket::Square | Bracket::Curly => inside,
            })
        }
        _ => Err(Error::new("a formula cannot start here").at(first.span)),
    }
}

pub fn open(input: &mut Input) -> Result<()> {
    match next(input) {
        Some(Kind::Open(Bracket::Round | Bracket::Square | Bracket::Curly)) => {
            any.void().parse_next(input)
        }
        _ => Err(expected(input, "an opening bracket")),
    }
}

/// Brackets are already known to match in kind.
pub fn close(input: &mut Input) -> Result<()> {
    match next(input) {
        Some(Kind::Close(_)) => any.void().parse_next(input),
        _ => Err(expected(input, "an operator or a closing bracket")),
    }
}

fn digit(input: &mut Input) -> Result<u8> {
    any.verify_map(
        |token: Token| if let Kind::Digit(digit) = token.kind { Some(digit) } else { None },
    )
    .parse_next(input)
}

pub fn number(input: &mut Input) -> Result<Expr> {
    let mut digits = vec![digit(input)?];
    let mut point = None;
    while is_joined(input) {
        match opt(digit).parse_next(input)? {
            Some(digit) => digits.push(digit),
            None if point.is_none() && eat(input, Kind::Point)? => point = Some(digits.len()),
            None => break,
        }
    }
    let whole = Expr::Number(BigUint::from_radix_be(&digits, 10).unwrap_or_default());
    match point.map(|point| digits.len() - point) {
        None => Ok(whole),
        Some(0) => Err(expected(input, "a digit after the point")),
        Some(places) => Ok(Expr::decimal(whole, places)),
    }
}

fn argument(input: &mut Input) -> Result<Expr> {
    alt((digit.map(Expr::number), atom)).parse_next(input)
}

fn arguments(input: &mut Input) -> Result<Vec<Expr>> {
    open(input)?;
    terminated(separated(1.., group, token(Kind::Comma)), close).parse_next(input)
}

/// `(n-1)`, or `_{n-1}`.
fn keys(input: &mut Input) -> Result<Vec<Expr>> {
    let is_bare = eat(input, Kind::Underscore)? && !matches!(next(input), Some(Kind::Open(_)));
    if is_bare { Ok(vec![argument(input)?]) } else { arguments(input) }
}

fn call(input: &mut Input, function: Function, from: usize) -> Result<Expr> {
    let is_bare = function == Function::Sqrt
        && !matches!(next(input), Some(Kind::Open(Bracket::Round | Bracket::Curly)));
    if is_bare {
        return Err(expected(input, "what the root is of, in brackets")
            .help("write another root as a power, as in `x^(1/3)`"));
    }
    let arguments = arguments(input)?;
    let (fits, wanted) = match function {
        Function::Binomial => (arguments.len() == 2, "two arguments"),
        Function::Log => (arguments.len() <= 2, "a number, and perhaps a base"),
        Function::Min | Function::Max => (arguments.len() >= 2, "two or more arguments"),
        _ => (arguments.len() == 1, "one argument"),
    };
    match fits {
        true => Ok(Expr::Call(function, arguments)),
        false => {
            Err(Error::new(format!("`{}` takes {wanted}", function.name())).at(from..end(input)))
        }
    }
}
