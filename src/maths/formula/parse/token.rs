//! Text to tokens. Every spelling of one symbol becomes the same token here.

use std::ops::Range;

use winnow::ascii::{alpha1, multispace0};
use winnow::combinator::{alt, delimited, opt, preceded};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{one_of, take_while};

use super::{Passage, infix};
use crate::base::diagnostic::choose;
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::lowered;
use crate::maths::formula::expr::{Expr, Relation, Test};
use crate::maths::formula::letters::{Letters, Spelling, VariableKind, Words};
use crate::maths::formula::notation::{PRIMES, letter, primed};
use crate::maths::formula::spelling::{
    LAYOUT, command, connective, is_power, keyword, real_function, symbol,
};

pub use crate::maths::formula::spelling::{Bracket, Kind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Formula,
    Condition,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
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
    WordVariable(&'t str, Spelling),
    /// A variable whose keys are these words.
    Worded(&'t str, Words),
    Other(char),
}

fn piece<'t>(rest: &mut &'t str, letters: &Letters, language: Language) -> Scan<Piece<'t>> {
    let blank = alt((
        one_of(|c: char| c.is_whitespace() || "$~\u{200b}\u{2061}\u{2062}".contains(c)).void(),
        ('\\', one_of([',', ';', ':', '!', ' ', '(', ')', '[', ']'])).void(),
        alt(("math.", "Math.", "sympy.", "numpy.", "np.", "std::")).void(),
    ));
    let upright = (alt(("\\mathrm", "\\mathit", "\\text", "\\operatorname")), '{');
    // Capped, so that a long run of letters and digits is not scanned again from each of them.
    let variable = take_while(1..100, |c: char| c.is_ascii_alphanumeric() || c == '_')
        .verify_map(|name| named(name, letters));
    let logic = alt((
        alt(("is even", "is odd", "==", "!=", "<>", "<=", ">=", "&&", "||")),
        (opt('\\'), alpha1).take(),
        winnow::token::any.take(),
    ))
    .verify_map(|text| connective(text).filter(|_| language == Language::Condition));
    let known = alt((
        "**".value(Kind::Caret),
        "//".value(Kind::FloorSlash),
        ("..", opt('.')).value(Kind::Through),
        "\\{".value(Kind::Open(Bracket::Curly)),
        "\\}".value(Kind::Close(Bracket::Curly)),
    ));
    alt((
        blank.value(Piece::Blank),
        known.map(Piece::Known),
        variable,
        logic.map(Piece::Known),
        alt((alpha1, delimited(upright, alpha1, '}'))).map(Piece::Word),
        preceded('\\', alpha1).map(Piece::Command),
        take_while(1.., |c| lowered(c).is_some()).map(Piece::Raised),
        winnow::token::any.map(Piece::Other),
    ))
    .parse_next(rest)
}

/// One of the caller's variables, or a word for a parameter.
fn named<'t>(name: &'t str, letters: &Letters) -> Option<Piece<'t>> {
    Some(match letters.variable(name) {
        Some((name, VariableKind::Number)) => Piece::Known(Kind::Name(Expr::Variable(name))),
        Some((name, VariableKind::Entries(_))) if name.chars().count() == 1 => return None,
        Some((name, VariableKind::Entries(keys))) => Piece::Known(Kind::Indexed(name, keys)),
        Some((_, VariableKind::Worded(words))) => Piece::Worded(name, words),
        Some((_, VariableKind::Word(spelling))) => Piece::WordVariable(name, spelling),
        None => Piece::Known(Kind::Name(letters.word(name)?)),
    })
}

/// With a word for its key, as in `games_by_result(first)`, it is one variable. A letter is an index.
fn worded(name: &str, words: Words, rest: &mut &str) -> Result<Kind> {
    let inside = rest.trim_start().strip_prefix('(').and_then(|inside| inside.split_once(')'));
    let Some((key, after)) = inside.filter(|(key, _)| letter(key.trim()).is_none()) else {
        return Ok(Kind::Indexed(name.into(), 1));
    };
    let known = words.keys.iter().chain([&words.variable]).map(|&word| (word, word));
    let key = choose(words.variable, key.trim().trim_matches(['"', '\'']), known)?;
    *rest = after;
    Ok(Kind::Name(Expr::Variable(format!("{name}({key})").into())))
}

/// `= hales-jewett`, or `!= "1,3"`.
fn compared_word<'t>(rest: &mut &'t str) -> Scan<(Relation, &'t str)> {
    let relation = alt((
        alt(("==", "=")).value(Relation::Equals),
        alt(("!=", "<>", "≠")).value(Relation::Differs),
    ));
    let quoted = |quote: char| delimited(quote, take_while(0.., move |c| c != quote), quote);
    let bare = take_while(1.., |c: char| c.is_alphanumeric() || "-_–".contains(c));
    (delimited(multispace0, relation, multispace0), alt((quoted('"'), quoted('\''), bare)))
        .parse_next(rest)
}

pub fn tokens(passage: &Passage, letters: &Letters, language: Language) -> Result<Vec<Token>> {
    let (text, mut rest) = (&passage.text[..passage.span.end], passage.as_str());
    let mut tokens = Vec::new();
    loop {
        let start = text.len() - rest.len();
        let Ok(piece) = piece(&mut rest, letters, language) else { break };
        let mut span = start..text.len() - rest.len();
        let kind = match piece {
            Piece::Blank => continue,
            Piece::Command(name) if LAYOUT.contains(&name) => continue,
            Piece::Known(kind) => kind,
            Piece::WordVariable(name, spelling) => {
                let (relation, word) = compared_word(&mut rest).map_err(|_| {
                    Error::new(format!("`{name}` is a word, and not a number"))
                        .help(format!("compare it with a word: `{name} = …` or `{name} != …`"))
                        .at(span.clone())
                })?;
                span.end = text.len() - rest.len();
                let word = spelling(word).map_err(|error| error.at(span.clone()))?;
                Kind::WordTest(Box::new(Test::Word { variable: name.into(), relation, word }))
            }
            Piece::Word(word)
                if let Some(function) =
                    real_function(word).filter(|_| rest.trim_start().starts_with('(')) =>
            {
                Kind::Function(function)
            }
            Piece::Worded(name, words) => {
                let kind =
                    worded(name, words, &mut rest).map_err(|error| error.at(span.clone()))?;
                span.end = text.len() - rest.len();
                kind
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
            Piece::Other(c) if PRIMES.contains(&c) => {
                let last = tokens.pop().filter(|last: &Token| last.span.end == start);
                let Some(Token { kind: Kind::Letter(letter), span: own }) = last else {
                    return Err(unreadable(c).at(span));
                };
                span.start = own.start;
                Kind::Letter(primed(letter).ok_or_else(|| unreadable(c).at(span.clone()))?)
            }
            Piece::Other(c) => symbol(c).ok_or_else(|| unreadable(c).at(span.clone()))?,
        };
        tokens.push(Token { kind, span });
    }
    infix::check_decimal_commas(&tokens, text)?;
    infix::mark_earlier_terms(&mut tokens, letters);
    infix::open_binomials(tokens)
}

fn whole_word(word: &str, letters: &Letters) -> Option<Kind> {
    match named(word, letters) {
        Some(Piece::Known(kind)) => Some(kind),
        _ if is_power(word) => Some(Kind::Pow),
        _ => keyword(word).or_else(|| letter(word).map(Kind::Letter)),
    }
}

fn singly(run: &str, start: usize, kind: fn(char) -> Option<Kind>) -> impl Iterator<Item = Token> {
    run.char_indices().filter_map(move |(at, c)| {
        Some(Token { kind: kind(c)?, span: start + at..start + at + c.len_utf8() })
    })
}

/// `ⁿ⁻¹` as `^{n-1}`.
fn exponent(run: &str, Range { start, end }: Range<usize>) -> impl Iterator<Item = Token> {
    let opening = [Kind::Caret, Kind::Open(Bracket::Curly)];
    (opening.into_iter().map(move |kind| Token { kind, span: start..start }))
        .chain(singly(run, start, |c| symbol(lowered(c)?)))
        .chain([Token { kind: Kind::Close(Bracket::Curly), span: end..end }])
}

fn unreadable(c: char) -> Error {
    let error = Error::new(format!("`{}` has no meaning in a formula", c.escape_debug()));
    match c {
        '|' => error.help("write an absolute value as `abs(x)`"),
        _ if PRIMES.contains(&c) => error.help("a letter may have one prime, as in `w'`"),
        '%' => error.help("write a remainder as `x - m floor(x/m)`"),
        _ if c.is_control() => {
            error.help("in YAML, put LaTeX in single quotes: double quotes change `\\f` and `\\b`")
        }
        _ => error,
    }
}
