//! Text in a figure: plain words, or words with some mathematics, as in `growth, $L_n / L_{n-1}$`.

use std::fmt;

use crate::base::diagnostic::{Error, Result};
use crate::base::symbols;

/// Commands that stand for their own name, upright.
const NAMES: [&str; 5] = ["log", "ln", "exp", "min", "max"];
/// Any deeper, and the letters could not be read.
const MAX_DEPTH: usize = 4;
const HELP: &str = r"a label takes letters, `^`, `_`, `\frac`, `\sqrt`, `\text{…}`, Greek letters and common signs";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label(pub Vec<Atom>);

#[derive(Clone, Debug, PartialEq)]
pub enum Atom {
    Words(String),
    /// One character of mathematics.
    Sign(char),
    /// A function such as `log`.
    Name(&'static str),
    /// They belong to the atom before.
    Scripts {
        lowered: Label,
        raised: Label,
    },
    Fraction(Label, Label),
    Root(Label),
}

impl<T: AsRef<str>> From<T> for Label {
    fn from(words: T) -> Self {
        Self::default().and(words.as_ref())
    }
}

impl Label {
    /// Mathematics stands between dollar signs. With none, all of it is mathematics.
    pub fn parse(text: &str) -> Result<Self> {
        let parts: Vec<&str> =
            if text.contains('$') { text.split('$').collect() } else { vec!["", text, ""] };
        if parts.len().is_multiple_of(2) {
            return Err(
                Error::new("a `$` is never closed").help("put mathematics between two of them")
            );
        }
        let mut label = Self::default();
        for (place, part) in parts.into_iter().enumerate() {
            label =
                if place % 2 == 0 { label.and(part) } else { label.and_mathematics(part, 0)? };
        }
        Ok(label)
    }

    /// With these words after it.
    pub fn and(mut self, words: &str) -> Self {
        match self.0.last_mut() {
            _ if words.is_empty() => {}
            Some(Atom::Words(last)) => *last += words,
            _ => self.0.push(Atom::Words(words.to_owned())),
        }
        self
    }

    pub fn as_plain(&self) -> Option<&str> {
        match &self.0[..] {
            [] => Some(""),
            [Atom::Words(words)] => Some(words),
            _ => None,
        }
    }

    fn and_mathematics(mut self, mut rest: &str, depth: usize) -> Result<Self> {
        while !rest.is_empty() {
            self = self.and_item(&mut rest, depth)?;
        }
        Ok(self)
    }

    /// Takes one character, command or group from the start of `rest`.
    fn and_item(mut self, rest: &mut &str, depth: usize) -> Result<Self> {
        let first = rest.chars().next().ok_or_else(|| refuse("this label ends too soon"))?;
        *rest = &rest[first.len_utf8()..];
        match first {
            // An argument in braces counts twice.
            _ if depth > 2 * MAX_DEPTH => return Err(refuse("this label is nested too deeply")),
            '{' => return self.and_mathematics(group(rest)?, depth + 1),
            '}' => return Err(refuse("this `}` closes nothing")),
            '\\' => self.0.extend(command(rest, depth)?),
            '^' | '_' => {
                let before = self.0.pop_if(|atom| matches!(atom, Atom::Scripts { .. }));
                let (mut lowered, mut raised) = match before {
                    Some(Atom::Scripts { lowered, raised }) => (lowered, raised),
                    _ => Default::default(),
                };
                let script = if first == '^' { &mut raised } else { &mut lowered };
                if !std::mem::replace(script, argument(rest, depth)?).0.is_empty() {
                    return Err(refuse(&format!("one letter has two `{first}`")));
                }
                self.0.push(Atom::Scripts { lowered, raised });
            }
            '-' => self.0.push(Atom::Sign('−')),
            other => self.0.push(Atom::Sign(other)),
        }
        Ok(self)
    }
}

fn refuse(message: &str) -> Error {
    Error::new(message).help(HELP)
}

fn argument(rest: &mut &str, depth: usize) -> Result<Label> {
    *rest = rest.trim_start();
    Label::default().and_item(rest, depth + 1)
}

/// What stands before the `}` that closes a group.
fn group<'a>(rest: &mut &'a str) -> Result<&'a str> {
    let mut open = 1;
    let mut closes = |c: char| {
        open += i32::from(c == '{') - i32::from(c == '}');
        open == 0
    };
    let (inside, after) = rest
        .char_indices()
        .find(|it| closes(it.1))
        .map(|(at, _)| (&rest[..at], &rest[at + 1..]))
        .ok_or_else(|| refuse("a `{` is never closed"))?;
    *rest = after;
    Ok(inside)
}

fn command(rest: &mut &str, depth: usize) -> Result<Option<Atom>> {
    let letters = rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len());
    let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    *rest = after;
    Ok(Some(match name {
        "text" | "mathrm" | "operatorname" if let Some(after) = rest.strip_prefix('{') => {
            *rest = after;
            Atom::Words(group(rest)?.replace(r"\_", "_"))
        }
        "frac" | "tfrac" | "dfrac" => {
            Atom::Fraction(argument(rest, depth)?, argument(rest, depth)?)
        }
        "sqrt" if !rest.starts_with('[') => Atom::Root(argument(rest, depth)?),
        "left" | "right" => return Ok(None),
        "," | ";" | " " => Atom::Words(" ".to_owned()),
        "%" => Atom::Words(name.to_owned()),
        _ if let Some(name) = NAMES.iter().find(|it| **it == name) => Atom::Name(name),
        _ if let Some(sign) = symbols::named(&format!("\\{name}")) => Atom::Sign(sign),
        _ => return Err(refuse(&format!("a label cannot set `\\{name}`"))),
    }))
}

/// On one row of plain text, for a sentence or a data file.
impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let term = |label: &Self| match label.to_string() {
            text if text.chars().all(char::is_alphanumeric) => text,
            text => format!("({text})"),
        };
        self.0.iter().try_for_each(|atom| match atom {
            Atom::Words(words) => f.write_str(words),
            Atom::Sign(sign) => write!(f, "{sign}"),
            Atom::Name(name) => f.write_str(name),
            Atom::Scripts { lowered, raised } => [('_', lowered), ('^', raised)]
                .into_iter()
                .filter(|(_, script)| !script.0.is_empty())
                .try_for_each(|(sign, script)| write!(f, "{sign}{}", term(script))),
            Atom::Fraction(top, bottom) if self.0.len() == 1 => {
                write!(f, "{}/{}", term(top), term(bottom))
            }
            Atom::Fraction(top, bottom) => write!(f, "({}/{})", term(top), term(bottom)),
            Atom::Root(inside) => write!(f, "√{}", term(inside)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_takes_one_item_and_bad_labels_are_refused() {
        for (text, plain) in [
            (r"mean $\Delta_{n-1}^2 x$", "mean Δ_(n−1)^2 x"),
            (r"\frac12 \sqrt{a^{b^c} + \phi}", "(1/2) √(a^(b^c) + φ)"),
            (r"\log_3\left(\text{a b}\right)", "log_3(a b)"),
        ] {
            assert_eq!(Label::parse(text).unwrap().to_string(), plain);
        }
        for text in [
            "$n",
            "n^",
            "a^b^c",
            r"\frac{a}",
            r"\input{x}",
            "a}",
            "{a",
            "\\",
            &"{".repeat(99),
            &r"\sqrt".repeat(9999),
        ] {
            assert!(Label::parse(text).is_err(), "{text}");
        }
    }
}
