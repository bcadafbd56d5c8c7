//! One grammar for plain text, Python, Unicode, OEIS style and LaTeX.
//!
//! ```text
//! formula  = (name ("(" letters ")")? "=")? group "."?
//! group    = sum (("\choose" | "choose" | "nCr") sum)?
//! sum      = ("+" | "-")? term (("+" | "-") term)*
//! term     = signed (("*" | "/" | "//") signed | power)*
//! signed   = ("+" | "-") signed | power
//! power    = atom "!"? ("^" signed)?
//! atom     = number | letter | name | "(" group ")" | "⌊" group "⌋" | "⌈" group "⌉"
//!          | function "(" group ("," group)* ")"
//!          | ("\frac" | "\binom") argument argument
//!          | ("sum" | "prod") series
//! argument = digit | atom
//! series   = "_" "{" letter "=" sum "}" "^" atom term
//!          | "_"? "(" range ")" "of"? term
//!          | "(" range "," group ")"
//!          | "(" group "," (range | "(" letter "," sum "," sum ")") ")"
//!          | "(" group "for" letter "in" "range" "(" (sum ",")? sum ")" ")"
//! range    = "from"? letter "=" sum (".." | "to" | ",") sum
//! ```
//!
//! Round, square and curly brackets are alike. `token` holds the other spellings of each symbol.
//! Where people differ on a reading, as with `x/2n` and `a^2n`, the text is refused.

mod bind;
mod logic;
mod series;
mod stream;
mod token;

use num_bigint::BigUint;
use winnow::combinator::{alt, opt, separated, terminated};
use winnow::prelude::*;
use winnow::token::any;

use super::expr::{Expr, Function, Role, Sign, Test};
use super::notation::Notation;
use super::{Formula, Letters};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{self, grouped};
use bind::Bound;
use stream::{
    Input, OpenSeries, State, ambiguous, behind, descend, eat, end, expected, is_joined, next,
    operand_end, start, token, two_readings,
};
use token::{Bracket, Kind, Language, Token};

pub use token::heading;

const MAX_BYTES: usize = 100_000;

pub fn parse(text: &str, letters: &Letters) -> Result<Formula> {
    let (mut expr, tokens) = whole(text, letters, Language::Formula, group)?;
    let Bound { notation, taken } = bind::bind(vec![&mut expr], text, &tokens, letters)?;
    Ok(Formula { expr, notation, taken })
}

pub fn condition(text: &str, letters: &Letters) -> Result<(Test, Notation)> {
    let (mut test, tokens) = whole(text, letters, Language::Condition, logic::any)?;
    let bound = bind::bind(test.formulas_mut(), text, &tokens, letters)?;
    Ok((test, bound.notation))
}

/// All of the text as one `part`, with its letters not yet bound.
fn whole<T>(
    text: &str,
    letters: &Letters,
    language: Language,
    part: fn(&mut Input) -> Result<T>,
) -> Result<(T, Vec<Token>)> {
    if text.len() > MAX_BYTES {
        let limit = grouped(MAX_BYTES);
        return Err(Error::new(format!("the formula is over the limit of {limit} bytes"))
            .help("write a long sum as `sum(j=1..n, …)`")
            .at(0..0));
    }
    let all = token::tokens(text, letters, language)?;
    let tokens = &all[..];
    stream::check_brackets(tokens)?;
    let state = State { text, tokens, depth: 0, is_latex: text.contains('\\'), open_series: None };
    let input = &mut Input { input: tokens, state };
    let whole = part(input).and_then(|tree| match next(input) {
        Some(_) => Err(expected(input, "an operator")),
        None => Ok(tree),
    });
    // A misspelt name, read as a product of letters, is the likelier cause of a syntax error.
    let tree = whole.map_err(|error| bind::misspelt(text, tokens, letters).unwrap_or(error))?;
    Ok((tree, all))
}

fn group(input: &mut Input) -> Result<Expr> {
    let from = start(input);
    let top = sum(input)?;
    let tight_from = operand_end(behind(input).iter().rev()).map_or(from, |token| token.span.start);
    let top_end = end(input);
    let Some(infix) = opt(alt((token(Kind::Atop), token(Kind::Choose)))).parse_next(input)? else {
        return Ok(top);
    };
    let tight_to = operand_end(input.input.iter()).map_or(from, |token| token.span.end);
    let bottom_start = start(input);
    let bottom = sum(input)?;
    let whole = from..end(input);
    if infix.kind == Kind::Choose && whole != (tight_from..tight_to) {
        let text = |range| input.state.text.get(range).unwrap_or_default();
        let reading = |left: usize, right: usize| {
            let (top, bottom) = (text(left..top_end), text(bottom_start..right));
            format!("{}C({top}, {bottom}){}", text(from..left), text(right..whole.end))
        };
        let readings = [reading(from, whole.end), reading(tight_from, tight_to)];
        return Err(two_readings(input, whole, readings));
    }
    Ok(Expr::Call(Function::Binomial, vec![top, bottom]))
}

fn sign(input: &mut Input) -> Result<Option<Sign>> {
    opt(alt((token(Kind::Plus).value(Sign::Plus), token(Kind::Minus).value(Sign::Minus))))
        .parse_next(input)
}

fn sum(input: &mut Input) -> Result<Expr> {
    let mut terms = Vec::new();
    // Series with no brackets end with their term. A later use of the index puts that in doubt.
    let mut ended: Vec<OpenSeries> = Vec::new();
    let mut pending = Some(sign(input)?.unwrap_or(Sign::Plus));
    while let Some(mut this_sign) = pending {
        let term = term(input, terms.is_empty().then_some(&mut this_sign))?;
        if let Some(open) = ended.iter().find(|open| term.has_free(open.index)) {
            let (from, to) = (open.start, end(input));
            return Err(ambiguous(input, from..to, [from..open.body.end, open.body.start..to]));
        }
        if let Some(open) = input.state.open_series.take() {
            ended.retain(|earlier| earlier.index != open.index);
            ended.push(open);
        }
        terms.push((this_sign, term));
        pending = sign(input)?;
    }
    Ok(Expr::sum(terms))
}

fn starts_atom(input: &Input) -> bool {
    use Kind::*;
    matches!(
        next(input),
        Some(Digit(_) | Letter(_) | Name(_) | Fraction(..) | Function(_) | Series(_) | Open(_))
            | Some(Frac | Binom | Indexed(..))
    )
}

/// `leading` is the sign before the first term of a sum. As in Python, `//` rounds after it.
fn term(input: &mut Input, mut leading: Option<&mut Sign>) -> Result<Expr> {
    let (from, depth) = (start(input), input.state.depth);
    let mut last_start = from;
    let mut factors = vec![(Role::Times, signed(input)?)];
    loop {
        if starts_atom(input) {
            let previous_start = std::mem::replace(&mut last_start, start(input));
            let factor = juxtaposed(input, &factors[factors.len() - 1].1, previous_start)?;
            factors.push((Role::Times, factor));
            continue;
        }
        let operator = alt((token(Kind::Times), token(Kind::Slash), token(Kind::FloorSlash)));
        let Some(operator) = opt(operator).parse_next(input)? else { break };
        last_start = start(input);
        let role = if operator.kind == Kind::Times { Role::Times } else { Role::Over };
        factors.push((role, signed(input)?));
        if role == Role::Over && starts_atom(input) {
            let divisor_end = end(input);
            while starts_atom(input) {
                power(input)?;
            }
            let to = end(input);
            return Err(ambiguous(input, from..to, [from..divisor_end, last_start..to]));
        }
        if operator.kind == Kind::FloorSlash {
            descend(input)?;
            if let Some(sign) = leading.take() {
                let (role, first) = factors.remove(0);
                let sign = std::mem::replace(sign, Sign::Plus);
                factors.insert(0, (role, Expr::sum(vec![(sign, first)])));
            }
            factors =
                vec![(Role::Times, Expr::Call(Function::Floor, vec![Expr::product(factors)]))];
        }
    }
    input.state.depth = depth;
    Ok(Expr::product(factors))
}

/// A factor with no sign before it, unless it could be part of the one before: `a2`, `1 000`, `2½`.
fn juxtaposed(input: &mut Input, previous: &Expr, from: usize) -> Result<Expr> {
    let (kind, was_joined) = (next(input), is_joined(input));
    let last = behind(input).last().map(|token| &token.kind);
    let (previous_end, factor_start) = (end(input), start(input));
    let factor = power(input)?;
    let is_number = |(_, expr): &(Role, Expr)| matches!(expr, Expr::Number(_));
    let is_fraction = matches!(&factor, Expr::Product(parts) if parts.iter().all(is_number));
    let other = match (previous, last, kind) {
        (Expr::Number(_), Some(Kind::Digit(_)), Some(Kind::Digit(_))) => "",
        (Expr::Number(_), Some(Kind::Digit(_)), Some(Kind::Fraction(..) | Kind::Frac))
            if is_fraction =>
        {
            " + "
        }
        (Expr::Index(_), Some(Kind::Letter(_)), Some(Kind::Digit(_))) if was_joined => "^",
        _ => return Ok(factor),
    };
    let text = input.state.text;
    let (left, right) = (&text[from..previous_end], &text[factor_start..end(input)]);
    let readings = [" * ", other].map(|between| format!("{left}{between}{right}"));
    Err(two_readings(input, from..end(input), readings))
}

fn signed(input: &mut Input) -> Result<Expr> {
    let Some(sign) = sign(input)? else { return power(input) };
    Ok(Expr::sum(vec![(sign, nested(input, signed)?)]))
}

fn nested<T>(input: &mut Input, parser: impl FnOnce(&mut Input) -> Result<T>) -> Result<T> {
    descend(input)?;
    let expr = parser(input)?;
    input.state.depth -= 1;
    Ok(expr)
}

fn power(input: &mut Input) -> Result<Expr> {
    let from = start(input);
    let mut base = atom(input)?;
    if eat(input, Kind::Bang)? {
        base = Expr::Call(Function::Factorial, vec![base]);
        if eat(input, Kind::Bang)? {
            return Err(Error::new("`!!` may be a double factorial or a factorial taken twice")
                .help("write the first with `prod`, or the second as `(n!)!`")
                .at(from..end(input)));
        }
    }
    if !eat(input, Kind::Caret)? {
        return Ok(base);
    }
    let exponent_start = start(input);
    let exponent = nested(input, signed)?;
    let last = behind(input).last().map_or(&Kind::Caret, |token| &token.kind);
    let mut exponent_end = end(input);
    if runs_on(input) {
        atom(input)?;
    } else if *last == Kind::Bang {
        exponent_end -= 1;
    } else {
        return Ok(base.power(exponent));
    }
    let to = end(input);
    Err(ambiguous(input, from..to, [from..exponent_end, exponent_start..to]))
}

/// Whether a letter or digit follows another with no space, after a `^`. In LaTeX that is no doubt:
/// the author has seen `a^2n` set as a²n.
fn runs_on(input: &Input) -> bool {
    !input.state.is_latex
        && is_joined(input)
        && behind(input)
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Digit(_) | Kind::Letter(_)))
        && matches!(next(input), Some(Kind::Digit(_) | Kind::Letter(_) | Kind::Name(_)))
}

fn atom(input: &mut Input) -> Result<Expr> {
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

fn open(input: &mut Input) -> Result<()> {
    match next(input) {
        Some(Kind::Open(Bracket::Round | Bracket::Square | Bracket::Curly)) => {
            any.void().parse_next(input)
        }
        _ => Err(expected(input, "an opening bracket")),
    }
}

/// Brackets are already known to match in kind.
fn close(input: &mut Input) -> Result<()> {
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

fn number(input: &mut Input) -> Result<Expr> {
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
        Some(places) => Ok(whole.over(Expr::Number(exact::power(10u8, places as u64)))),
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
    let arguments = arguments(input)?;
    let (fits, wanted) = match function {
        Function::Binomial => (arguments.len() == 2, "two arguments"),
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
