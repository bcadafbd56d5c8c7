//! Words with mathematics among them. A terminal shows it as plain text, and a page sets it.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Markup, typeset};
use crate::maths::formula::expr::Expr;
use crate::maths::formula::notation::Notation;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(Vec<Fragment>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fragment {
    Words(String),
    Mathematics { plain: String, latex: String },
}

impl Phrase {
    pub(in crate::maths::formula) fn mathematics(plain: String, latex: String) -> Self {
        Self(vec![Fragment::Mathematics { plain, latex }])
    }

    pub(in crate::maths::formula) fn of(expr: &Expr, notation: &Notation) -> Self {
        let set = |markup| typeset(expr, notation, markup);
        Self::mathematics(set(Markup::Pretty), set(Markup::Latex))
    }

    /// The program's own words. What is between dollar signs reads as it is, and as LaTeX.
    pub fn with_dollars(words: &str) -> Self {
        words.split('$').enumerate().fold(Self::default(), |phrase, (place, part)| {
            match place % 2 {
                0 => phrase + part,
                _ => phrase + Self::mathematics(part.into(), part.into()),
            }
        })
    }

    pub fn joined(parts: impl IntoIterator<Item = Self>, link: &str) -> Self {
        parts.into_iter().reduce(|phrase, part| phrase + link + part).unwrap_or_default()
    }

    /// "x, y and z".
    pub fn listed(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = Vec::from_iter(parts);
        match parts.pop() {
            Some(last) if !parts.is_empty() => Self::joined(parts, ", ") + " and " + last,
            last => last.unwrap_or_default(),
        }
    }

    /// Mathematics keeps its case.
    pub fn capitalised(mut self) -> Self {
        if let Some(Fragment::Words(words)) = self.0.first_mut()
            && let Some(first) = words.get_mut(..1)
        {
            first.make_ascii_uppercase();
        }
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn fragments(&self) -> &[Fragment] {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(words: T) -> Self {
        let words = words.into();
        Self(Vec::from_iter((!words.is_empty()).then_some(Fragment::Words(words))))
    }
}

impl<T: Into<Self>> std::ops::Add<T> for Phrase {
    type Output = Self;

    fn add(mut self, more: T) -> Self {
        for fragment in more.into().0 {
            match (self.0.last_mut(), fragment) {
                // Mathematics that runs on is one formula.
                (
                    Some(Fragment::Mathematics { plain, latex }),
                    Fragment::Mathematics { plain: more, latex: set },
                ) => {
                    (*plain, *latex) = (format!("{plain}{more}"), format!("{latex}{set}"));
                }
                (_, fragment) => self.0.push(fragment),
            }
        }
        self
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|fragment| match fragment {
            Fragment::Words(text) | Fragment::Mathematics { plain: text, .. } => {
                out.write_str(text)
            }
        })
    }
}

impl Serialize for Phrase {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
