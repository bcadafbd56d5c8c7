//! The parser's input, and its errors.

use std::ops::Range;

use winnow::combinator::opt;
use winnow::error::ParserError;
use winnow::prelude::*;
use winnow::stream::Stateful;
use winnow::token::any;

use super::token::{Kind, Token};
use crate::base::diagnostic::{Error, Result, excerpt};

/// Keeps every walk of the tree well inside the stack.
const MAX_DEPTH: usize = 64;

pub type Input<'t> = Stateful<&'t [Token], State<'t>>;

#[derive(Debug)]
pub struct State<'t> {
    pub text: &'t str,
    pub tokens: &'t [Token],
    pub depth: usize,
    pub is_latex: bool,
    /// The series that the last term ended in.
    pub open_series: Option<OpenSeries>,
}

/// A series with no brackets round its body.
#[derive(Debug)]
pub struct OpenSeries {
    pub index: char,
    pub start: usize,
    pub body: Range<usize>,
}

/// An error with no place only says that a parser did not match, so another may be tried.
impl<'t> ParserError<Input<'t>> for Error {
    type Inner = Self;

    fn from_input(_: &Input<'t>) -> Self {
        Self::new("cannot read this formula")
    }

    fn is_backtrack(&self) -> bool {
        self.span().is_none()
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

pub fn token<'t>(kind: Kind) -> impl Parser<Input<'t>, Token, Error> {
    any.verify(move |token: &Token| token.kind == kind)
}

pub fn eat(input: &mut Input, kind: Kind) -> Result<bool> {
    Ok(opt(token(kind)).parse_next(input)?.is_some())
}

pub fn expect<'t>(kind: Kind, what: &'static str) -> impl Parser<Input<'t>, (), Error> {
    move |input: &mut Input<'t>| match eat(input, kind.clone())? {
        true => Ok(()),
        false => Err(expected(input, what)),
    }
}

pub fn next<'t>(input: &Input<'t>) -> Option<&'t Kind> {
    input.input.first().map(|token| &token.kind)
}

/// The tokens already read.
pub fn behind<'t>(input: &Input<'t>) -> &'t [Token] {
    &input.state.tokens[..input.state.tokens.len() - input.input.len()]
}

/// Where the last token ended.
pub fn end(input: &Input) -> usize {
    behind(input).last().map_or(0, |token| token.span.end)
}

/// Where the next token starts.
pub fn start(input: &Input) -> usize {
    input.input.first().map_or_else(|| end(input), |token| token.span.start)
}

/// Whether no space comes before the next token.
pub fn is_joined(input: &Input) -> bool {
    start(input) == end(input)
}

pub fn expected(input: &Input, what: &str) -> Error {
    let span = input.input.first().map_or(end(input)..end(input), |token| token.span.clone());
    let found = match &input.state.text[span.clone()] {
        _ if input.input.is_empty() => "the end of the formula".to_owned(),
        "" => "a superscript".to_owned(),
        text => format!("`{}`", excerpt(text)),
    };
    Error::new(format!("expected {what}, found {found}")).at(span)
}

pub fn too_deep(span: Range<usize>) -> Error {
    Error::new(format!("the formula is nested beyond the limit of {MAX_DEPTH} levels"))
        .help("use fewer brackets")
        .at(span)
}

pub fn descend(input: &mut Input) -> Result<()> {
    input.state.depth += 1;
    match input.state.depth > MAX_DEPTH {
        true => Err(too_deep(start(input)..start(input))),
        false => Ok(()),
    }
}

/// Refuses the text in `whole`, showing it with brackets round each of two parts in turn.
pub fn ambiguous(input: &Input, whole: Range<usize>, parts: [Range<usize>; 2]) -> Error {
    let text = |range: Range<usize>| input.state.text.get(range).unwrap_or_default();
    let reading = |part: Range<usize>| {
        let (before, after) = (text(whole.start..part.start), text(part.end..whole.end));
        format!("{before}({}){after}", text(part))
    };
    two_readings(input, whole.clone(), parts.map(reading))
}

pub fn two_readings(input: &Input, whole: Range<usize>, readings: [String; 2]) -> Error {
    let [first, second] = readings.map(|text| text.replace(char::is_control, " "));
    let text = excerpt(&input.state.text[whole.clone()]);
    Error::new(format!("`{text}` is ambiguous"))
        .help(format!("write one of its two readings:\n{first}\n{second}"))
        .at(whole)
}

/// Finds unmatched brackets first, so that the error can point at the one left open.
pub fn check_brackets(tokens: &[Token]) -> Result<()> {
    let mut open = Vec::new();
    for token in tokens {
        let refuse = |message| Err(Error::new(message).at(token.span.clone()));
        match token.kind {
            Kind::Open(_) if open.len() == MAX_DEPTH => return Err(too_deep(token.span.clone())),
            Kind::Open(bracket) => open.push((bracket, token)),
            Kind::Close(bracket) => match open.pop() {
                None => return refuse("this bracket was never opened"),
                Some((opened, _)) if opened != bracket => {
                    return refuse("this bracket closes one of another kind");
                }
                Some(_) => {}
            },
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |(_, token)| {
        Err(Error::new("this bracket is never closed").at(token.span.clone()))
    })
}

/// The last of the leading tokens that make one operand: a number, a letter or a bracket.
pub fn operand_end<'t>(tokens: impl Iterator<Item = &'t Token>) -> Option<&'t Token> {
    let mut tokens = tokens.peekable();
    let mut depth = 0;
    while let Some(token) = tokens.next() {
        let is_digit = |token: &Token| matches!(token.kind, Kind::Digit(_));
        match token.kind {
            Kind::Open(_) => depth += 1,
            Kind::Close(_) => depth -= 1,
            _ => {}
        }
        if depth == 0 && !(is_digit(token) && tokens.peek().is_some_and(|next| is_digit(next))) {
            return Some(token);
        }
    }
    None
}
