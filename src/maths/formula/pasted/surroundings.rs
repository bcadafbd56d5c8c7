//! What pasted text says beyond its formula, and all of it written out again.

use crate::maths::formula::expr::Expr;
use crate::maths::formula::typeset::{Markup, typeset, typeset_test};
use crate::maths::formula::{Condition, Formula, Generating, Parameter};

/// All that pasted text says, beyond its formula.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The name before the `=`.
    pub heading: Option<String>,
    /// The words before a colon.
    pub label: Option<String>,
    pub kind: Kind,
    pub condition: Option<Condition>,
    /// The parameters that no written condition names. If `condition` has one of them, that comes
    /// from the start of a list or from a shifted heading.
    pub implied: Vec<Parameter>,
    /// The later sides of a chain of equals.
    pub equals: Vec<Formula>,
    pub starts: Vec<Start>,
    /// What was understood that does not show in the formula or the condition.
    pub notes: Vec<String>,
}

/// How the formula gives a number.
#[derive(Clone, Debug, Default)]
pub enum Kind {
    #[default]
    Direct,
    /// From earlier terms, whose keys are these parameters.
    Recurrence(Vec<Parameter>),
    Generating(Box<Generating>),
}

/// `a(1) = 1`.
#[derive(Clone, Debug)]
pub struct Start {
    pub at: Vec<(Parameter, u64)>,
    pub value: Formula,
    pub text: String,
}

impl Surroundings {
    /// Text that reads back as the same claim.
    pub fn plain(&self, formula: &Formula) -> String {
        self.set(formula, Markup::Plain)
    }

    pub fn latex(&self, formula: &Formula) -> String {
        self.set(formula, Markup::Latex)
    }

    fn set(&self, formula: &Formula, markup: Markup) -> String {
        let words = |text: &str| {
            if markup == Markup::Latex { format!("\\text{{{text}}}") } else { text.to_owned() }
        };
        let set = |formula: &Formula| typeset(&formula.expr, &formula.notation, markup);
        let term = |keys: Vec<Expr>| {
            set(&formula
                .with_expr(Expr::Entry(self.heading.as_deref().unwrap_or("L").into(), keys)))
        };
        let started = self
            .starts
            .first()
            .map(|start| start.at.iter().map(|(parameter, _)| *parameter).collect());
        let mut text = match (&self.kind, &started) {
            (Kind::Recurrence(keys), _) | (Kind::Direct, Some(keys)) => {
                term(keys.iter().copied().map(Expr::Parameter).collect()) + " = "
            }
            (Kind::Direct, None) => String::new(),
            (Kind::Generating(_), _) => words("G.f.: "),
        };
        text += &[formula].into_iter().chain(&self.equals).map(set).collect::<Vec<_>>().join(" = ");
        if let Some(condition) = &self.condition {
            text += &(words(" for ") + &typeset_test(&condition.test, &condition.notation, markup));
        }
        for (place, start) in self.starts.iter().enumerate() {
            let keys = start.at.iter().map(|&(_, key)| Expr::number(key)).collect();
            text += &format!(
                "{}{} = {}",
                words(if place == 0 { ", with " } else { ", " }),
                term(keys),
                set(&start.value)
            );
        }
        text
    }
}
