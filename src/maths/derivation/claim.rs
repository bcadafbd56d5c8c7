//! What a user says that a metric is.

use num_rational::BigRational;

use super::{Judgement, Verdict, judge, point};
use crate::base::diagnostic::{Error, Result, choose};
use crate::maths::board::Board;
use crate::maths::formula::{self, Budget, Fault, Formula, Limit, Parameter, Undefined};
use crate::maths::metric::{self, Metric};

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub content: Content,
    pub expectation: Expectation,
    metric: &'static Metric,
}

#[derive(Clone, Debug)]
pub enum Content {
    Formula(Formula),
    /// One for each board of the sweep, in its order, and each in lowest terms.
    Values(Vec<BigRational>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Expectation {
    #[default]
    Holds,
    Fails,
}

/// What a derivation or a claim gives on one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Value(BigRational),
    OutsideRange,
    Undefined(Undefined),
    OverLimit(Limit),
}

impl From<Result<BigRational, Fault>> for Outcome {
    fn from(result: Result<BigRational, Fault>) -> Self {
        match result {
            Ok(value) => Self::Value(value),
            Err(Fault::Undefined(why)) => Self::Undefined(why),
            Err(Fault::Limit(limit)) => Self::OverLimit(limit),
        }
    }
}

impl Expectation {
    pub fn named(name: &str) -> Result<Self> {
        choose("expectation", name, [("holds", Self::Holds), ("fails", Self::Fails)])
    }

    pub fn is_met_by(self, verdict: Verdict) -> bool {
        (verdict == Verdict::Fails) == (self == Self::Fails)
    }
}

impl Claim {
    /// A claim about the number of lines, expected to hold.
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self { name: name.into(), content, expectation: Expectation::Holds, metric: &metric::LINES }
    }

    /// The same claim about another metric, which must be a single number.
    pub fn about(self, metric: &'static Metric) -> Result<Self> {
        if metric.kind.is_number() {
            return Ok(Self { metric, ..self });
        }
        let numbers = metric::CATALOGUE.iter().filter(|metric| metric.kind.is_number());
        let names: Vec<&str> = numbers.map(|metric| metric.name).collect();
        Err(Error::new(format!("a claim gives one number, and `{}` is more", metric.name))
            .help(format!("choose from {}", names.join(", "))))
    }

    /// Refuses the text of a formula whose heading names another metric than the claim's.
    pub fn check_heading(&self, text: &str) -> Result<()> {
        match formula::heading(text).and_then(|name| Metric::named(name).ok()) {
            Some(named) if named != self.metric => Err(Error::new(format!(
                "the heading says `{}`, but the claim is about `{}`",
                named.name, self.metric.name
            ))
            .help(format!("add `--metric {0}`, or in an experiment `metric: {0}`", named.name))),
            _ => Ok(()),
        }
    }

    pub fn metric(&self) -> &'static Metric {
        self.metric
    }

    pub fn formula(&self) -> Option<&Formula> {
        match &self.content {
            Content::Formula(formula) => Some(formula),
            Content::Values(_) => None,
        }
    }

    /// Its value on the board at this place in the sweep. A formula that uses the side has no
    /// meaning on a box.
    pub fn value(&self, place: usize, board: &Board) -> Outcome {
        if board.side().is_none() && self.needs_a_side() {
            return Outcome::OutsideRange;
        }
        self.evaluate(place, board, &Budget::for_one_value()).into()
    }

    /// Compares it with the metric on the boards of a sweep.
    ///
    /// It is refused if its values are not one for each board, or if even the least board is
    /// over a limit.
    pub fn judge(&self, boards: &[Board]) -> Result<Judgement> {
        if let Content::Values(values) = &self.content
            && values.len() != boards.len()
        {
            return Err(Error::new(format!(
                "the number of values is {}, but the number of boards is {}",
                values.len(),
                boards.len()
            ))
            .help("give one value for each board, in order of side, then dimension, then length"));
        }
        judge::judge(self, None, boards)
    }

    pub(super) fn needs_a_side(&self) -> bool {
        self.formula().is_some_and(|formula| formula.mentions(Parameter::Side))
    }

    pub(super) fn evaluate(
        &self,
        place: usize,
        board: &Board,
        budget: &Budget,
    ) -> Result<BigRational, Fault> {
        match &self.content {
            Content::Formula(formula) => formula.evaluate(point(board), budget),
            Content::Values(values) => Ok(values.get(place).ok_or(Undefined::Missing)?.clone()),
        }
    }
}
