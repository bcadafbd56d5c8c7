//! What a user says that a metric is.

use std::sync::Arc;

use num_rational::BigRational;

use super::own::OwnQuantity;
use super::probe::Probe;
use super::quantity::Quantity;
use super::terms::Terms;
use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::maths::board::Board;
use crate::maths::formula::{
    Budget, Condition, Fault, Formula, Kind, Letters, Limit, NO_VARIABLES, Parameter, Region,
    Start, Surroundings, Undefined,
};
use crate::maths::metric::Metric;

/// The words that a label may have beside the metric's name. Any other might narrow the claim.
const NAMING_WORDS: &str = "all the total number num of winning win ways to count formula answer result \
    solution closed form general possible is are theorem lemma claim conjecture";

/// Those of them that a number or a letter may follow.
const NUMBERED_WORDS: &str = "formula answer result solution theorem lemma claim conjecture";

fn words(phrase: &str) -> impl Iterator<Item = &str> {
    phrase.split([' ', '_', '-', '–']).filter(|word| !word.is_empty())
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub name: String,
    pub content: Content,
    pub expectation: Expectation,

    /// Whether the boards were picked by a test that the judge cannot apply, such as one on a
    /// metric. If so, no counterexample is looked for beyond them.
    pub is_confined: bool,
    pub(super) surroundings: Surroundings,
    /// The claim's name in error messages, such as "the formula".
    pub(super) called: String,
    quantity: Quantity,
    /// The same as its formula, where that names some of the user's own columns.
    pub(super) evaluated_by: Option<Arc<dyn OwnQuantity>>,
}

/// Why a formula has no meaning on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Misfit {
    UnequalSides,
    FewAxes,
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
}

impl Claim {
    /// A claim about the number of lines, expected to hold.
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        Self {
            name: name.into(),
            content,
            expectation: Expectation::Holds,

            is_confined: false,
            surroundings: Surroundings::default(),
            called: "the formula".into(),
            quantity: Quantity::default(),
            evaluated_by: None,
        }
    }

    /// A claim read from text as people paste it: a formula with any condition, a recurrence, and so on.
    pub fn read(name: impl Into<String>, text: &str, letters: &Letters) -> Result<Self> {
        let (formula, surroundings) = Formula::pasted(text, letters)?;
        Ok(Self { surroundings, ..Self::new(name, Content::Formula(formula)) })
    }

    /// A claim whose formula names some of the user's own columns, and so is a quantity itself.
    pub fn of_columns(
        name: impl Into<String>,
        formula: Formula,
        own: Arc<dyn OwnQuantity>,
    ) -> Self {
        Self { evaluated_by: Some(own), ..Self::new(name, Content::Formula(formula)) }
    }

    pub fn counting(self, quantity: Quantity) -> Self {
        Self { quantity, ..self }
    }

    /// Whether it says nothing of any board beyond those that it is given.
    pub(super) fn stays_in_the_sweep(&self) -> bool {
        let mut own = self.quantity.own().into_iter().chain(self.evaluated_by.as_deref());
        self.is_confined || own.any(OwnQuantity::rests_on_data)
    }

    /// Refuses a heading or a label that names another metric, or that may say more than a name does.
    pub fn check_heading(&self) -> Result<()> {
        let Surroundings { heading, label, .. } = &self.surroundings;
        heading.iter().chain(label).try_for_each(|name| self.check_name(&name.to_lowercase()))?;
        let (metric, part) = (self.metric(), self.quantity.to_string().to_lowercase());
        let is_safe = |before: &str, word: &str| {
            let known =
                [NAMING_WORDS, metric.name, metric.label, &part].into_iter().flat_map(words);
            let singular = |word: &'_ str| word.trim_end_matches('s').to_owned();
            // `Theorem 3` is a name, but `3-lines` are lines of length 3.
            let is_numeral = word.chars().count() == 1 || word.parse::<u64>().is_ok();
            is_numeral && words(NUMBERED_WORDS).any(|it| it == before)
                || known.map(singular).any(|it| it == singular(word))
        };
        // A heading of one word, such as `A102690` or `res`, is a program's name for the value.
        let phrases = heading.iter().filter(|heading| words(heading).count() > 1).chain(label);
        for phrase in phrases.map(|phrase| phrase.to_lowercase()) {
            let is_alone = words(&phrase).count() == 1;
            let before = [if is_alone { "formula" } else { "" }].into_iter().chain(words(&phrase));
            if let Some((_, word)) =
                before.zip(words(&phrase)).find(|(before, word)| !is_safe(before, word))
            {
                return Err(Error::new(format!("`{}` may limit the formula to some boards or lines, and is not read", excerpt(word)))
                    .help("leave those words out, and write a condition, as in `… for k = 2`, or a flag such as `--wrap all`"));
            }
        }
        Ok(())
    }

    fn check_name(&self, heading: &str) -> Result<()> {
        let is_meaningful =
            |word: &&str| !["all", "the", "total", "number", "count", "of"].contains(word);
        let words: Vec<&str> = heading
            .split([' ', '_'])
            .filter(|word| !word.is_empty())
            .filter(is_meaningful)
            .collect();
        let is_part_of =
            |named: &Metric| self.quantity.name().is_none() && named == Quantity::default().metric;
        let about = self.quantity.name().unwrap_or(self.metric().name);
        let is_about = |named: &Metric| named.name == about || is_part_of(named);
        match Metric::named(&words.join("_")) {
            Ok(named) if !is_about(named) => Err(Error::new(format!(
                "the heading says `{}`, but the claim is about `{about}`",
                named.name
            ))
            .help(format!("add `--metric {0}`, or in an experiment `metric: {0}`", named.name))),
            _ => Ok(()),
        }
    }

    /// For a part of the lines, the breakdown that it belongs to.
    pub fn metric(&self) -> &'static Metric {
        self.quantity.metric
    }

    pub fn quantity(&self) -> &Quantity {
        &self.quantity
    }

    /// For a recurrence, its right side.
    pub fn formula(&self) -> Option<&Formula> {
        match &self.content {
            Content::Formula(formula) => Some(formula),
            Content::Values(_) => None,
        }
    }

    /// All that was read, in one line: `L(n) = 6 L(n - 1) + 4^(n - 1) for n > 1, with L(1) = 1`.
    pub fn plain(&self) -> Option<String> {
        Some(self.surroundings.plain(self.formula()?))
    }

    pub fn latex(&self) -> Option<String> {
        Some(self.surroundings.latex(self.formula()?))
    }

    /// Whether [`Self::plain`] can follow `lines =`, having no heading of its own.
    pub fn is_bare(&self) -> bool {
        self.is_direct() && self.surroundings.starts.is_empty()
    }

    /// Whether its text is a value, and not a recurrence or a generating function.
    pub fn is_direct(&self) -> bool {
        matches!(self.surroundings.kind, Kind::Direct)
    }

    /// Whether any of its formulas, or its condition, mentions the parameter.
    pub fn mentions(&self, parameter: Parameter) -> bool {
        let Surroundings { kind, condition, equals, starts, .. } = &self.surroundings;
        let mut formulas =
            self.formula().into_iter().chain(equals).chain(starts.iter().map(|start| &start.value));
        formulas.any(|formula| formula.mentions(parameter))
            || condition.as_ref().is_some_and(|condition| condition.mentions(parameter))
            || matches!(kind, Kind::Recurrence(keys) if keys.contains(&parameter))
    }

    /// Its value on the board at this place in the sweep. A recurrence, a generating function and a
    /// claim about several values of Δ have none on one board alone.
    pub fn value(&self, place: usize, board: &Board) -> Outcome {
        let Some(probe) = self.probe(place, board) else { return Outcome::OutsideRange };
        let point = probe.point();
        match &self.content {
            _ if let Some(own) = &self.evaluated_by => {
                let value = own.value(board, &Budget::for_one_value()).ok().flatten();
                value.and_then(|it| it.exact().ok()).map_or(Outcome::OutsideRange, Outcome::Value)
            }
            Content::Values(values) => {
                values.get(place).cloned().ok_or(Undefined::Missing.into()).into()
            }
            Content::Formula(formula) => {
                let start = self.start(|parameter| point.get(parameter));
                start
                    .map_or(formula, |start| &start.value)
                    .evaluate(point, &Budget::for_one_value())
                    .into()
            }
        }
    }

    /// `None` for a list of values, and for a board that it has no value on.
    pub fn terms(&self, board: &Board) -> Option<Terms> {
        Terms::of(self.formula()?, self.probe(0, board)?.point(), &[])
    }

    fn probe<'a>(&self, place: usize, board: &'a Board) -> Option<Probe<'a>> {
        let probe = Probe { place, board, delta: self.quantity.single_delta() };
        let has_value = self.is_direct()
            && self.quantity.has_delta() == probe.delta.is_some()
            && self.misfit(board).is_none();
        (has_value && self.admits(probe, &Budget::for_one_value()).unwrap_or(false))
            .then_some(probe)
    }

    pub(super) fn misfit(&self, board: &Board) -> Option<Misfit> {
        if board.side().is_none() && self.mentions(Parameter::Side) {
            return Some(Misfit::UnequalSides);
        }
        let mut absent = Parameter::axes().skip(board.dimension() as usize);
        (self.formula()?.has_named_sides() && absent.any(|axis| self.mentions(axis)))
            .then_some(Misfit::FewAxes)
    }

    /// Whether its condition holds at the probe. It is an error only if a limit is reached.
    pub(super) fn admits(&self, probe: Probe, budget: &Budget) -> Result<bool> {
        let Some(condition) = &self.surroundings.condition else { return Ok(true) };
        match condition.evaluate_with(probe.point(), NO_VARIABLES, budget) {
            Err(Fault::Limit(limit)) => Err(limit.refusal("the condition", probe.board)),
            truth => Ok(truth == Ok(true)),
        }
    }

    pub(super) fn narrowed(&self, region: Region) -> Region {
        self.surroundings.condition.iter().fold(region, Region::narrowed)
    }

    pub(super) fn is_about_boxes(&self) -> bool {
        self.formula().is_some_and(Formula::has_named_sides) && !self.mentions(Parameter::Side)
    }

    pub(super) fn is_recurrence(&self) -> bool {
        matches!(self.surroundings.kind, Kind::Recurrence(_))
    }

    /// The start value that is given for these values of the parameters.
    pub(super) fn start(&self, value: impl Fn(Parameter) -> Option<u64>) -> Option<&Start> {
        let is_here =
            |start: &&Start| start.at.iter().all(|&(parameter, key)| value(parameter) == Some(key));
        self.surroundings.starts.iter().find(is_here)
    }

    /// The claim that one more formula is the same count.
    pub(super) fn link(&self, formula: &Formula, condition: Option<Condition>) -> Self {
        let implied = self.surroundings.implied.clone();
        let surroundings = Surroundings { condition, implied, ..Surroundings::default() };
        Self { content: Content::Formula(formula.clone()), surroundings, ..self.clone() }
    }
}
