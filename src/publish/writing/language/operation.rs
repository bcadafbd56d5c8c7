//! All that a tag can do with a value. Tera itself only keeps variables, and runs statements.

use super::names::Known;

#[derive(Clone, Copy)]
pub enum Operation {
    /// With `is_whole`, even typed text is printed as one piece.
    Print {
        is_whole: bool,
    },
    /// Its argument is `right`.
    Operator(Operator),
    Filter(&'static Known),
    Test(&'static Known),
    /// Its argument is `key`. An optional one, `?[…]`, passes over a value that is missing.
    Index {
        is_optional: bool,
    },
    /// Its arguments are `start`, `end` and `step`.
    Slice {
        is_optional: bool,
    },
    /// Makes a value ready for `if`, `and`, `or` and `not`.
    Truth,
    /// Makes it ready for `for`.
    Items,
    /// Makes it ready for `range`.
    Whole,
    /// Reads the digits of a typed number that Tera cannot hold.
    Digits,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    In,
    NotIn,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Join,
    Power,
}

/// Each operator's sign, and how tightly Tera binds it.
const OPERATORS: [(Operator, &str, u8); 16] = [
    (Operator::In, "in", 5),
    (Operator::NotIn, "not", 5),
    (Operator::Equal, "==", 7),
    (Operator::Unequal, "!=", 7),
    (Operator::Less, "<", 7),
    (Operator::AtMost, "<=", 7),
    (Operator::Greater, ">", 7),
    (Operator::AtLeast, ">=", 7),
    (Operator::Add, "+", 11),
    (Operator::Subtract, "-", 11),
    (Operator::Multiply, "*", 13),
    (Operator::Divide, "/", 13),
    (Operator::Quotient, "//", 13),
    (Operator::Remainder, "%", 13),
    (Operator::Join, "~", 13),
    (Operator::Power, "**", 16),
];

impl Operator {
    /// With how tightly it binds.
    pub(super) fn starting_with(word: &str) -> Option<(Self, u8)> {
        OPERATORS.iter().find(|entry| entry.1 == word).map(|entry| (entry.0, entry.2))
    }

    pub(super) fn sign(self) -> &'static str {
        OPERATORS.iter().find(|entry| entry.0 == self).map_or("", |entry| entry.1)
    }

    /// Whether it computes with its two sides, or orders them.
    pub(super) fn needs_numbers(self) -> bool {
        !matches!(self, Self::In | Self::NotIn | Self::Equal | Self::Unequal | Self::Join)
    }
}
