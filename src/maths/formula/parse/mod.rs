//! One grammar for plain text, Python, Unicode, OEIS style and LaTeX.
//!
//! ```text
//! group    = sum (("\choose" | "choose" | "nCr") sum)?
//! sum      = ("+" | "-")? term (("+" | "-") term)*
//! term     = signed (("*" | "/" | "//") signed | power)*
//! signed   = ("+" | "-") signed | power
//! power    = atom "!"? ("^" signed)?
//! atom     = number | letter | name | "(" group ")" | "⌊" group "⌋" | "⌈" group "⌉"
//!          | letter "C" (letter | digit)
//!          | function "(" group ("," group)* ")"
//!          | ("\frac" | "\binom") argument argument
//!          | ("sum" | "prod") series
//! argument = digit | atom
//! series   = "_" "{" letter "=" sum "}" "^" atom term
//!          | "_"? "(" range ")" "of"? term
//!          | "(" range "," group ")"
//!          | "(" group "," (range | "(" letter "," sum "," sum ")") ")"
//!          | "(" group "for" letter "in" "range" "(" (sum ",")? sum ")" ")"
//!          | "(" letter "in" breakdown "," group ")"
//! range    = "from"? letter "=" sum (".." | "to" | ",") sum
//! ```
//!
//! Round, square and curly brackets are alike. `token` holds the other spellings of each symbol.
//! Where people differ on a reading, as with `x/2n` and `a^2n`, the text is refused.

mod atom;
mod bind;
mod infix;
mod logic;
mod passage;
mod series;
mod stream;
mod token;

use winnow::combinator::{alt, opt};
use winnow::prelude::*;

use super::expr::{Expr, Function, Role, Sign, Test};
use super::notation::Notation;
use super::{Formula, Letters};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use atom::{atom, starts_atom};
use bind::Meanings;
use stream::{
    Input, OpenSeries, State, ambiguous, behind, descend, eat, end, expected, is_joined, next,
    operand_end, start, token, two_readings,
};
use token::{Kind, Language, Token};

pub use passage::Passage;

const MAX_BYTES: usize = 100_000;

pub fn formula(passage: &Passage, letters: &Letters) -> Result<Formula> {
    let (mut expr, tokens) = whole(passage, letters, Language::Formula, group)?;
    let Meanings { notation, taken } = bind::bind(vec![&mut expr], passage.text, &tokens, letters)?;
    Ok(Formula { expr, notation, taken })
}

pub fn condition(passage: &Passage, letters: &Letters) -> Result<(Test, Notation)> {
    let (mut test, tokens) = whole(passage, letters, Language::Condition, logic::any)?;
    let bound = bind::bind(test.formulas_mut(), passage.text, &tokens, letters)?;
    Ok((test, bound.notation))
}

/// Whether the letter stands in the text as a letter, and not inside a word.
pub fn has_letter(passage: &Passage, letters: &Letters, letter: char) -> bool {
    let tokens = token::tokens(passage, letters, Language::Condition);
    tokens.map_or(true, |tokens| tokens.iter().any(|token| token.kind == Kind::Letter(letter)))
}

pub fn check_size(text: &str) -> Result<()> {
    if text.len() <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::new(format!("the formula is over the limit of {} bytes", grouped(MAX_BYTES)))
        .help("write a long sum as `sum(j=1..n, …)`")
        .at(0..0))
}

/// All of a passage as one `part`, with its letters not yet bound.
fn whole<T>(
    passage: &Passage,
    letters: &Letters,
    language: Language,
    part: fn(&mut Input) -> Result<T>,
) -> Result<(T, Vec<Token>)> {
    let text = passage.text;
    check_size(text)?;
    let all = token::tokens(passage, letters, language)?;
    if all.is_empty() {
        return Err(Error::new("expected a formula, found nothing").at(passage.span.clone()));
    }
    let tokens = &all[..];
    stream::check_brackets(tokens)?;
    let state = State { text, tokens, depth: 0, is_latex: passage.is_latex, open_series: None };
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

/// Whether a letter or digit follows another with no space, after a `^`. In LaTeX that is not ambiguous:
/// the author has seen `a^2n` set as a²n.
fn runs_on(input: &Input) -> bool {
    !input.state.is_latex
        && is_joined(input)
        && behind(input)
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Digit(_) | Kind::Letter(_)))
        && matches!(next(input), Some(Kind::Digit(_) | Kind::Letter(_) | Kind::Name(_)))
}
