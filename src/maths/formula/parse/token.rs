//! Text to tokens. Every spelling of one symbol becomes the same token here.

use std::ops::Range;

use winnow::ascii::{alpha1, multispace0};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::maths::formula::expr::{Expr, Function, Operator};
use crate::maths::formula::letters::{Letters, letter};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Digits come singly, because `\frac12` has two arguments.
    Digit(u8),
    Point,
    Letter(char),
    /// A word for a parameter or a variable.
    Name(Expr),
    /// `½`.
    Fraction(u8, u8),
    Function(Function),
    Series(Operator),
    Open(Bracket),
    Close(Bracket),
    Plus,
    Minus,
    Times,
    Slash,
    FloorSlash,
    Caret,
    Bang,
    Comma,
    Equals,
    Through,
    Underscore,
    Frac,
    Binom,
    /// `\choose`, which takes all that is on each side of it.
    Atop,
    /// `choose` and `nCr`.
    Choose,
    From,
    Of,
    For,
    In,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
    Floor,
    Ceiling,
    Bars,
}

const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵟ";
const LOWERED: &str = "0123456789+-()abcdefghijklmnoprstuvwxyzδ";

/// LaTeX commands that only change the layout.
#[rustfmt::skip]
const LAYOUT: [&str; 17] = [
    "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr",
    "quad", "qquad", "limits", "displaystyle", "textstyle",
];

pub fn is_reserved(word: &str) -> bool {
    keyword(word).is_some()
}

fn keyword(word: &str) -> Option<Kind> {
    if word == "C" {
        return Some(Kind::Function(Function::Binomial));
    }
    Some(match word.to_ascii_lowercase().as_str() {
        "binomial" | "binom" | "comb" | "combin" => Kind::Function(Function::Binomial),
        "factorial" | "fact" => Kind::Function(Function::Factorial),
        "floor" => Kind::Function(Function::Floor),
        "ceil" | "ceiling" => Kind::Function(Function::Ceiling),
        "abs" => Kind::Function(Function::Abs),
        "min" => Kind::Function(Function::Min),
        "max" => Kind::Function(Function::Max),
        "sum" | "summation" => Kind::Series(Operator::Sum),
        "prod" | "product" => Kind::Series(Operator::Product),
        "choose" | "ncr" => Kind::Choose,
        "from" => Kind::From,
        "to" => Kind::Through,
        "of" => Kind::Of,
        "for" => Kind::For,
        "in" => Kind::In,
        "range" => Kind::Range,
        _ => return None,
    })
}

fn command(name: &str) -> Option<Kind> {
    Some(match name {
        "frac" | "dfrac" | "tfrac" => Kind::Frac,
        "binom" | "dbinom" | "tbinom" => Kind::Binom,
        "choose" => Kind::Atop,
        "cdot" | "times" | "ast" => Kind::Times,
        "div" => Kind::Slash,
        "dots" | "ldots" => Kind::Through,
        "lfloor" => Kind::Open(Bracket::Floor),
        "rfloor" => Kind::Close(Bracket::Floor),
        "lceil" => Kind::Open(Bracket::Ceiling),
        "rceil" => Kind::Close(Bracket::Ceiling),
        "lvert" => Kind::Open(Bracket::Bars),
        "rvert" => Kind::Close(Bracket::Bars),
        "sum" | "prod" | "min" | "max" => keyword(name)?,
        _ => Kind::Letter(letter(name).filter(|_| name.len() > 1)?),
    })
}

fn symbol(c: char) -> Option<Kind> {
    Some(match c {
        '0'..='9' => Kind::Digit(c as u8 - b'0'),
        '.' => Kind::Point,
        '+' => Kind::Plus,
        '-' | '−' | '–' => Kind::Minus,
        '*' | '×' | '·' | '⋅' | '∗' | '∙' => Kind::Times,
        '/' | '÷' | '⁄' | '∕' => Kind::Slash,
        '^' => Kind::Caret,
        '!' => Kind::Bang,
        ',' => Kind::Comma,
        '=' => Kind::Equals,
        '…' => Kind::Through,
        '_' => Kind::Underscore,
        '(' => Kind::Open(Bracket::Round),
        ')' => Kind::Close(Bracket::Round),
        '[' => Kind::Open(Bracket::Square),
        ']' => Kind::Close(Bracket::Square),
        '{' => Kind::Open(Bracket::Curly),
        '}' => Kind::Close(Bracket::Curly),
        '⌊' => Kind::Open(Bracket::Floor),
        '⌋' => Kind::Close(Bracket::Floor),
        '⌈' => Kind::Open(Bracket::Ceiling),
        '⌉' => Kind::Close(Bracket::Ceiling),
        '∑' | 'Σ' => Kind::Series(Operator::Sum),
        '∏' | 'Π' => Kind::Series(Operator::Product),
        '½' => Kind::Fraction(1, 2),
        '⅓' => Kind::Fraction(1, 3),
        '⅔' => Kind::Fraction(2, 3),
        '¼' => Kind::Fraction(1, 4),
        '¾' => Kind::Fraction(3, 4),
        '⅙' => Kind::Fraction(1, 6),
        '∆' => Kind::Letter('Δ'),
        'C' => Kind::Function(Function::Binomial),
        _ => Kind::Letter(letter(c.encode_utf8(&mut [0; 4]))?),
    })
}

type Scan<T> = winnow::Result<T, EmptyError>;

/// One run of text, before its meaning is looked up.
#[derive(Clone)]
enum Piece<'t> {
    Blank,
    Known(Kind),
    Word(&'t str),
    Command(&'t str),
    Raised(&'t str),
    Other(char),
}

fn identifier<'t>(rest: &mut &'t str) -> Scan<&'t str> {
    (alpha1, take_while(0.., |c: char| c.is_ascii_alphanumeric() || c == '_'))
        .take()
        .parse_next(rest)
}

fn piece<'t>(rest: &mut &'t str, letters: &Letters) -> Scan<Piece<'t>> {
    let blank = alt((
        one_of(|c: char| c.is_whitespace() || "$~\u{200b}\u{2061}\u{2062}".contains(c)).void(),
        ('\\', one_of([',', ';', ':', '!', ' ', '(', ')', '[', ']'])).void(),
        alt(("math.", "sympy.")).void(),
    ));
    let upright = (alt(("\\mathrm", "\\mathit", "\\text", "\\operatorname")), '{');
    // Capped, so that a long run of letters and digits is not scanned again from each of them.
    let variable = take_while(1..100, |c: char| c.is_ascii_alphanumeric() || c == '_')
        .verify_map(|name| letters.variable(name));
    let known = alt((
        "**".value(Kind::Caret),
        "//".value(Kind::FloorSlash),
        ("..", opt('.')).value(Kind::Through),
        "\\{".value(Kind::Open(Bracket::Curly)),
        "\\}".value(Kind::Close(Bracket::Curly)),
        variable.map(|name| Kind::Name(Expr::Variable(name))),
    ));
    alt((
        blank.value(Piece::Blank),
        known.map(Piece::Known),
        alt((alpha1, delimited(upright, alpha1, '}'))).map(Piece::Word),
        preceded('\\', alpha1).map(Piece::Command),
        take_while(1.., |c| RAISED.contains(c)).map(Piece::Raised),
        winnow::token::any.map(Piece::Other),
    ))
    .parse_next(rest)
}

/// `a(n) =`, `L_k(a, n) =` or `lines =`: its name, and its arguments if it has any.
fn head<'t>(rest: &mut &'t str) -> Scan<(&'t str, Option<&'t str>)> {
    let list = || take_while(0.., |c: char| c.is_alphanumeric() || ", ".contains(c));
    let name = preceded(take_while(0.., [' ', '$']), identifier).parse_next(rest)?;
    opt(('{', list(), '}')).parse_next(rest)?;
    let arguments = opt(delimited('(', list(), ')')).parse_next(rest)?;
    (multispace0, alt((":=", "="))).parse_next(rest)?;
    Ok((name, arguments))
}

/// The name before the `=` of a formula such as `cells = a^n`.
pub fn heading(mut text: &str) -> Option<&str> {
    head(&mut text).ok().map(|(name, _)| name)
}

pub fn tokens(text: &str, letters: &Letters) -> Result<Vec<Token>> {
    let mut rest = text;
    let head = opt(head).parse_next(&mut rest).ok().flatten();
    let defined = head.and_then(|(name, arguments)| arguments.map(|_| name));
    // `a(2n) =` and `L(a, n, 2) =` claim something else than the formula alone does.
    if head.and_then(|(_, arguments)| arguments).is_some_and(|list| list.contains(char::is_numeric))
    {
        return Err(Error::new(
            "a heading with a number among its arguments would change the claim",
        )
        .help("drop the heading, and fix the parameter in the sweep, as with `--length 2`")
        .at(0..text.len() - rest.len()));
    }
    let mut tokens = Vec::new();
    loop {
        let start = text.len() - rest.len();
        let Ok(piece) = piece(&mut rest, letters) else { break };
        let span = start..text.len() - rest.len();
        let kind = match piece {
            Piece::Blank => continue,
            Piece::Command(name) if LAYOUT.contains(&name) => continue,
            Piece::Known(kind) => kind,
            Piece::Word(word) if Some(word) == defined && rest.starts_with('(') => {
                return Err(Error::new(format!("`{}(…)` refers to itself", excerpt(word)))
                    .help("a recurrence cannot be checked; for a product, write `*`")
                    .at(span));
            }
            Piece::Word(word) => match whole_word(word, letters) {
                Some(kind) => kind,
                None => {
                    let start = span.end - word.len() - usize::from(span.len() > word.len());
                    tokens.extend(singly(word, start, symbol));
                    continue;
                }
            },
            Piece::Raised(run)
                if ["^", "**"].iter().any(|caret| rest.trim_start().starts_with(caret)) =>
            {
                return Err(Error::new(format!(
                    "`{}` and then a power is ambiguous",
                    excerpt(run)
                ))
                .help("write one of its two readings:\n(x²)^n\nx^(2^n)")
                .at(span));
            }
            Piece::Raised(run) => {
                tokens.extend(exponent(run, span));
                continue;
            }
            Piece::Command(name) => command(name).ok_or_else(|| {
                Error::new(format!("unknown command `\\{}`", excerpt(name)))
                    .help("formulas have \\frac, \\binom, \\sum, \\prod, \\lfloor, \\min and \\max")
                    .at(span.clone())
            })?,
            Piece::Other(c) => symbol(c).ok_or_else(|| unreadable(c).at(span.clone()))?,
        };
        tokens.push(Token { kind, span });
    }
    // A formula pasted from a sentence ends with its full stop.
    tokens.pop_if(|token| token.kind == Kind::Point);
    Ok(tokens)
}

fn whole_word(word: &str, letters: &Letters) -> Option<Kind> {
    let variable = letters.variable(word).map(Expr::Variable);
    let name = variable.or_else(|| letters.word(word).map(Expr::Parameter));
    name.map(Kind::Name).or_else(|| keyword(word)).or_else(|| letter(word).map(Kind::Letter))
}

fn singly(run: &str, start: usize, kind: fn(char) -> Option<Kind>) -> impl Iterator<Item = Token> {
    run.char_indices().filter_map(move |(at, c)| {
        Some(Token { kind: kind(c)?, span: start + at..start + at + c.len_utf8() })
    })
}

/// `ⁿ⁻¹` as `^{n-1}`.
fn exponent(run: &str, Range { start, end }: Range<usize>) -> impl Iterator<Item = Token> {
    let lowered = |c| symbol(RAISED.chars().zip(LOWERED.chars()).find(|pair| pair.0 == c)?.1);
    let opening = [Kind::Caret, Kind::Open(Bracket::Curly)];
    (opening.into_iter().map(move |kind| Token { kind, span: start..start }))
        .chain(singly(run, start, lowered))
        .chain([Token { kind: Kind::Close(Bracket::Curly), span: end..end }])
}

fn unreadable(c: char) -> Error {
    let error = Error::new(format!("`{}` has no meaning in a formula", c.escape_debug()));
    match c {
        '|' => error.help("write an absolute value as `abs(x)`"),
        '%' => error.help("write a remainder as `x - m floor(x/m)`"),
        _ if c.is_control() => {
            error.help("in YAML, put LaTeX in single quotes: double quotes change `\\f` and `\\b`")
        }
        _ => error,
    }
}
