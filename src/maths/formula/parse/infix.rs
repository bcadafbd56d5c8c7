//! Tokens whose meaning depends on their neighbours.

use super::token::{Bracket, Kind, Token};
use crate::base::diagnostic::{Error, Result};
use crate::maths::formula::expr::Function;
use crate::maths::formula::letters::{Letters, VariableKind};

/// In a recurrence, `a(n-1)` is an earlier term, and any other `a` is the side.
pub fn mark_earlier_terms(tokens: &mut [Token], letters: &Letters) {
    for place in 1..tokens.len() {
        let opens = matches!(
            tokens[place].kind,
            Kind::Open(Bracket::Round | Bracket::Square) | Kind::Underscore
        );
        if let Kind::Letter(letter) = tokens[place - 1].kind
            && opens
            && tokens[place - 1].span.end == tokens[place].span.start
            && let Some((name, VariableKind::Entries(keys))) = letters.variable(&letter.to_string())
        {
            tokens[place - 1].kind = Kind::Indexed(name, keys);
        }
    }
}

/// A spreadsheet that has semicolons between arguments writes a half as `0,5`.
pub fn check_decimal_commas(tokens: &[Token], text: &str) -> Result<()> {
    let is = |token: &Token, sign| text.get(token.span.clone()) == Some(sign);
    let is_digit = |token: &Token| matches!(token.kind, Kind::Digit(_));
    let is_decimal = |run: &&[Token]| is_digit(&run[0]) && is(&run[1], ",") && is_digit(&run[2]);
    match tokens.windows(3).find(is_decimal).filter(|_| tokens.iter().any(|it| is(it, ";"))) {
        Some(run) => Err(Error::new("beside semicolons, this comma may be a decimal point")
            .help("write a decimal as `0.5`, and part arguments with `;`")
            .at(run[1].span.clone())),
        None => Ok(()),
    }
}

/// `nCj` as `C(n, j)`. With more joined to it, as in `2nCj` or `nCj-1`, it has two readings.
pub fn open_binomials(tokens: Vec<Token>) -> Result<Vec<Token>> {
    let is_joined = |at: usize| {
        at > 0 && tokens.get(at).is_some_and(|it| tokens[at - 1].span.end == it.span.start)
    };
    let is_infix = |at: usize| match &tokens[at..] {
        [top, sign, bottom, ..] => {
            matches!((&top.kind, &sign.kind), (Kind::Letter(_), Kind::Function(Function::Binomial)))
                && matches!(bottom.kind, Kind::Letter(_) | Kind::Digit(_))
                && sign.span.len() == 1
                && is_joined(at + 1)
                && is_joined(at + 2)
        }
        _ => false,
    };
    let is_fence = |token: &Token| {
        matches!(
            token.kind,
            Kind::Times | Kind::Slash | Kind::Comma | Kind::Open(_) | Kind::Close(_)
        )
    };
    let (mut opened, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        if !is_infix(at) {
            opened.push(tokens[at].clone());
            at += 1;
            continue;
        }
        let (start, end) = (tokens[at].span.start, tokens[at + 2].span.end);
        if (is_joined(at) && !is_fence(&tokens[at - 1]))
            || (is_joined(at + 3) && !is_fence(&tokens[at + 3]))
        {
            return Err(Error::new("it is not clear how much this binomial coefficient takes in")
                .help("write it as `C(n, j)`")
                .at(start..end));
        }
        let added = |kind, at| Token { kind, span: at..at };
        opened.extend([
            added(Kind::Function(Function::Binomial), start),
            added(Kind::Open(Bracket::Round), start),
            tokens[at].clone(),
            Token { kind: Kind::Comma, span: tokens[at + 1].span.clone() },
            tokens[at + 2].clone(),
            added(Kind::Close(Bracket::Round), end),
        ]);
        at += 3;
    }
    Ok(opened)
}
