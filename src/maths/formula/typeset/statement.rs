//! A sentence with a piece of mathematics: a step of a proof, or a condition on it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Markup, sign, typeset, typeset_test};
use crate::maths::formula::expr::{Expr, Relation, Test};
use crate::maths::formula::notation::Notation;
use crate::maths::formula::{Formula, Phrase};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// Words with no closing punctuation. It reads on into the mathematics after a colon.
    pub sentence: Phrase,
    mathematics: Mathematics,
    notation: Notation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Mathematics {
    /// `2 ≤ k ≤ a`, or a formula alone.
    Chain(Expr, Vec<(Relation, Expr)>),
    Test(Test),
}

impl Statement {
    /// A formula, or several that are equal.
    pub fn equal(sentence: impl Into<Phrase>, first: &Formula, rest: &[&Formula]) -> Self {
        let rest = rest.iter().map(|formula| (Relation::Equals, formula.expr.clone())).collect();
        Self::chain(sentence.into(), first.expr.clone(), rest, &first.notation)
    }

    /// `rule = hales-jewett`.
    pub fn of_word(sentence: impl Into<Phrase>, variable: &str, word: impl ToString) -> Self {
        let (variable, word) = (variable.into(), word.to_string());
        let test = Test::Word { variable, relation: Relation::Equals, word };
        Self::of_test(sentence.into(), test, &Notation::default())
    }

    pub(in crate::maths::formula) fn chain(
        sentence: Phrase,
        first: Expr,
        rest: Vec<(Relation, Expr)>,
        notation: &Notation,
    ) -> Self {
        Self { sentence, mathematics: Mathematics::Chain(first, rest), notation: notation.clone() }
    }

    pub(in crate::maths::formula) fn of_test(
        sentence: Phrase,
        test: Test,
        notation: &Notation,
    ) -> Self {
        Self { sentence, mathematics: Mathematics::Test(test), notation: notation.clone() }
    }

    /// Whether its sentence says it better than its mathematics does.
    pub fn is_words(&self) -> bool {
        matches!(self.mathematics, Mathematics::Test(Test::Word { .. }))
    }

    /// Its mathematics, to go inside a sentence.
    pub fn phrase(&self) -> Phrase {
        Phrase::mathematics(self.plain(), self.latex())
    }

    pub fn plain(&self) -> String {
        self.set(Markup::Plain)
    }

    pub fn latex(&self) -> String {
        self.set(Markup::Latex)
    }

    fn set(&self, markup: Markup) -> String {
        let set = |expr| typeset(expr, &self.notation, markup);
        match &self.mathematics {
            Mathematics::Test(test) => typeset_test(test, &self.notation, markup),
            Mathematics::Chain(first, rest) => (rest.iter())
                .fold(set(first), |text, (relation, expr)| {
                    text + sign(*relation, markup) + &set(expr)
                }),
        }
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
