//! A sentence with a piece of mathematics: a step of a proof, or a condition on it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::expr::{Expr, Relation};
use super::notation::Notation;
use super::typeset::{Markup, sign, typeset};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Plain words with no closing punctuation. It reads on into the mathematics after a colon.
    pub sentence: String,
    pub(super) first: Expr,
    pub(super) rest: Vec<(Relation, Expr)>,
    pub(super) notation: Notation,
}

impl Statement {
    pub fn plain(&self) -> String {
        self.set(Markup::Plain)
    }

    pub fn latex(&self) -> String {
        self.set(Markup::Latex)
    }

    fn set(&self, markup: Markup) -> String {
        let set = |expr| typeset(expr, &self.notation, markup);
        (self.rest.iter()).fold(set(&self.first), |text, (relation, expr)| {
            text + sign(*relation, markup) + &set(expr)
        })
    }
}

impl Serialize for Statement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Statement", 3)?;
        fields.serialize_field("sentence", &self.sentence)?;
        fields.serialize_field("plain", &self.plain())?;
        fields.serialize_field("latex", &self.latex())?;
        fields.end()
    }
}
