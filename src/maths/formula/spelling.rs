//! The symbols of formulas and conditions, with every spelling of each.

use std::sync::Arc;

use super::expr::{Expr, Function, Operator, Relation, Test};
use super::notation::letter;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Digits come singly, because `\frac12` has two arguments.
    Digit(u8),
    Point,
    Letter(char),
    /// A word for a parameter or a variable.
    Name(Expr),
    /// A variable that takes this many keys.
    Indexed(Arc<str>, usize),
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
    /// `pow`, which takes the base and the exponent as arguments.
    Pow,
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
    Relation(Relation),
    And,
    Or,
    Not,
    Mod,
    /// `even` or `odd`, by its remainder.
    Parity(u64),
    /// All of `rule = hales-jewett`, whose word would otherwise read as a difference.
    WordTest(Box<Test>),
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

/// LaTeX commands that only change the layout.
#[rustfmt::skip]
pub const LAYOUT: [&str; 17] = [
    "left", "right", "big", "Big", "bigg", "Bigg", "bigl", "bigr", "Bigl", "Bigr", "biggl", "biggr",
    "quad", "qquad", "limits", "displaystyle", "textstyle",
];

pub fn is_reserved(word: &str) -> bool {
    keyword(word).is_some()
}

/// `pow(x, y)`, or a spreadsheet's `POWER(x, y)`. Neither is reserved, so a column may be called `power`.
pub fn is_power(word: &str) -> bool {
    ["pow", "power"].iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// These are not reserved either. Each is a function only before a bracket.
pub fn real_function(word: &str) -> Option<Function> {
    Some(match word.to_ascii_lowercase().as_str() {
        "sqrt" => Function::Sqrt,
        "exp" => Function::Exp,
        "log" | "ln" => Function::Log,
        _ => return None,
    })
}

pub fn keyword(word: &str) -> Option<Kind> {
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
        "sum" | "summation" | "add" => Kind::Series(Operator::Sum),
        "prod" | "product" | "mul" => Kind::Series(Operator::Product),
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

pub fn command(name: &str) -> Option<Kind> {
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
        "sum" | "prod" | "min" | "max" | "in" => keyword(name)?,
        _ if let Some(function) = real_function(name) => Kind::Function(function),
        _ => Kind::Letter(letter(name).filter(|_| name.len() > 1)?),
    })
}

pub fn symbol(c: char) -> Option<Kind> {
    Some(match c {
        '0'..='9' => Kind::Digit(c as u8 - b'0'),
        '.' => Kind::Point,
        '+' => Kind::Plus,
        '-' | '−' | '–' => Kind::Minus,
        '*' | '×' | '·' | '⋅' | '∗' | '∙' => Kind::Times,
        '/' | '÷' | '⁄' | '∕' => Kind::Slash,
        '^' => Kind::Caret,
        '!' => Kind::Bang,
        ',' | ';' => Kind::Comma,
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
        '√' => Kind::Function(Function::Sqrt),
        '∈' => Kind::In,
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

/// What a word, a sign or a LaTeX command means in a condition, and nowhere else.
pub fn connective(text: &str) -> Option<Kind> {
    Some(match text.to_ascii_lowercase().as_str() {
        "==" => Kind::Equals,
        "!=" | "<>" | "≠" | "\\ne" | "\\neq" => Kind::Relation(Relation::Differs),
        "<" | "\\lt" => Kind::Relation(Relation::Below),
        ">" | "\\gt" => Kind::Relation(Relation::Above),
        "<=" | "≤" | "⩽" | "\\le" | "\\leq" => Kind::Relation(Relation::AtMost),
        ">=" | "≥" | "⩾" | "\\ge" | "\\geq" => Kind::Relation(Relation::AtLeast),
        "and" | "&&" => Kind::And,
        "or" | "||" => Kind::Or,
        "not" => Kind::Not,
        "mod" | "%" | "\\bmod" => Kind::Mod,
        "even" | "is even" => Kind::Parity(0),
        "odd" | "is odd" => Kind::Parity(1),
        _ => return None,
    })
}
