//! What a call gives. Tera sees only a handle to it, so no value is ever Markdown.

use num_rational::BigRational;
use num_traits::Signed;

use crate::base::exact::{Factors, Shown, Unit, grouped_fraction};
use crate::maths::derivation::Derivation;
use crate::maths::derivation::find::Finding;
use crate::publish::report::text::Target;

const OPEN: char = '\u{2}';
const CLOSE: char = '\u{3}';

#[derive(Clone)]
pub enum Piece {
    Number(Numeral),
    Factors(Factors),
    Words(String),
    /// Its name, which is resolved once it is known what the page shows.
    Reference(String),
    Placement(Placement),
}

#[derive(Clone)]
pub enum Placement {
    Block(Target),
    Findings,
    Reasons,
    Formula { finding: Box<Finding>, has_proof: bool },
    Claim { position: usize, has_proof: bool },
    Derivation { derivation: &'static Derivation, has_proof: bool },
}

/// An exact number, and how the filters have asked for it to be shown.
#[derive(Clone)]
pub struct Numeral {
    pub value: BigRational,
    /// With none, it is shown whole.
    pub rounded: Option<Shown>,
    /// What goes before it in prose, if it is rounded.
    pub mark: &'static str,
    pub separator: String,
}

impl Numeral {
    pub fn new(value: BigRational) -> Self {
        Self { value, rounded: None, mark: "", separator: ",".to_owned() }
    }

    pub fn in_prose(&self) -> String {
        let text = match &self.rounded {
            Some(shown) => shown.after(self.mark),
            None => grouped_fraction(&self.value),
        };
        self.punctuated(&text, &self.separator, ",")
    }

    /// Where points group the digits, a comma starts the decimals.
    fn punctuated(&self, digits: &str, separator: &str, comma: &str) -> String {
        let point = if self.separator == "." { comma } else { "." };
        Vec::from_iter(digits.split('.').map(|part| part.replace(',', separator))).join(point)
    }

    /// Whether a power or a factorial of it needs no brackets.
    pub fn is_atom(&self) -> bool {
        match &self.rounded {
            Some(shown) => matches!(shown.unit, Unit::One) && !self.value.is_negative(),
            None => is_natural(&self.value),
        }
    }

    /// Whether mathematics must say that it is only about right.
    pub fn is_marked(&self) -> bool {
        self.rounded.as_ref().is_some_and(|shown| !shown.is_exact) && !self.mark.is_empty()
    }

    /// One group, so that it can be an exponent.
    pub fn in_mathematics(&self) -> String {
        let separator = match &*self.separator {
            "" => "",
            "." => "{.}",
            "," => "{,}",
            _ => r"\,",
        };
        let digits =
            |shown: &Shown| self.punctuated(&shown.digits.replace('−', "-"), separator, "{,}");
        let Some(shown) = &self.rounded else {
            let [top, bottom] = [self.value.numer().abs(), self.value.denom().clone()]
                .map(|part| digits(&Shown::exactly(&part)));
            let sign = if self.value.is_negative() { "-" } else { "" };
            return if self.value.is_integer() {
                format!("{{{sign}{top}}}")
            } else {
                format!(r"{{{sign}\frac{{{top}}}{{{bottom}}}}}")
            };
        };
        match shown.unit {
            Unit::One => format!("{{{}}}", digits(shown)),
            Unit::Named(name) => format!(r"{{{}\text{{ {name}}}}}", digits(shown)),
            Unit::PowerOfTen(power) => format!(r"{{{} \times 10^{{{power}}}}}", digits(shown)),
        }
    }
}

pub fn is_natural(value: &BigRational) -> bool {
    value.is_integer() && !value.is_negative()
}

pub fn handle(index: usize) -> String {
    format!("{OPEN}{index}{CLOSE}")
}

pub enum Part<'a> {
    Text(&'a str),
    /// By its place among the pieces.
    Handle(usize),
}

pub fn parts(text: &str) -> impl Iterator<Item = Part<'_>> {
    let part = |(place, text): (usize, _)| match str::parse(text) {
        Ok(index) if place % 2 == 1 => Part::Handle(index),
        _ => Part::Text(text),
    };
    text.split([OPEN, CLOSE]).enumerate().filter(|(_, text)| !text.is_empty()).map(part)
}
