//! What a name means in one experiment: a variable, a metric, or a column of the user's own.

use std::collections::BTreeSet;

use crate::base::diagnostic::listed;
use crate::base::diagnostic::{Error, Result, choose, normal_name};
use crate::maths::board::{Rule, Wrap};
use crate::maths::formula::{Condition, Letters};
use crate::maths::formula::{Formula, Words};
use crate::maths::game::{GameKind, Outcome};
use crate::maths::metric::{self, Breakdown, Keys, Kind};
use crate::study::plan::Definition;
use crate::study::plan::{Column, Origin, Test};
use crate::study::sweep::{Sweep, Variable};

#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub sweep: &'a Sweep,
    /// The user's own columns. Each hides any metric or key that has its name.
    pub own: &'a [Column],
    /// Whether the keys of breakdowns are variables, as they are in charts and tables.
    pub has_keys: bool,
    /// The breakdown that is meant, where several have keys of one name.
    pub preferred: Option<&'static Breakdown>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(sweep: &'a Sweep, own: &'a [Column]) -> Self {
        Self { sweep, own, has_keys: false, preferred: None }
    }

    pub fn with_keys(self) -> Self {
        Self { has_keys: true, ..self }
    }

    fn is_own(self, name: &str) -> bool {
        self.own.iter().any(|column| normal_name(column.name()) == name)
    }

    fn columns(self) -> Vec<Column> {
        let metrics = metric::CATALOGUE.into_iter().filter(|metric| !self.is_own(metric.name));
        metrics.map(Column::Metric).chain(self.own.iter().cloned()).collect()
    }

    fn keys(self) -> Vec<Variable> {
        let keys = metric::CATALOGUE.into_iter().filter_map(|metric| metric.kind.breakdown());
        let mut keys =
            Vec::from_iter(self.preferred.into_iter().chain(keys).filter(|_| self.has_keys));
        let mut names = BTreeSet::new();
        keys.retain(|key| names.insert(key.variable));
        keys.into_iter().map(Variable::Key).collect()
    }

    pub fn variables(self) -> Vec<Variable> {
        let mut variables = self.sweep.variables();
        let others: Vec<Variable> = Variable::FIXED
            .into_iter()
            .chain([Variable::Game])
            .filter(|fixed| !variables.contains(fixed))
            .collect();
        variables.extend(others.into_iter().chain(self.keys()));
        variables
    }

    pub fn variable(self, name: &str) -> Result<Variable> {
        let variables = self.variables();
        let is_named = |variable: &&Variable| {
            normal_name(variable.name()) == normal_name(name) || variable.label() == name.trim()
        };
        variables.iter().find(is_named).cloned().ok_or_else(|| {
            Error::unknown(
                "parameter",
                name,
                &variables.iter().map(Variable::name).collect::<Vec<_>>(),
            )
        })
    }

    /// The names that a formula may use: the parameters, the metrics and the columns.
    pub fn letters(self) -> Result<Letters> {
        Ok(self.with_columns(self.sweep.letters()?))
    }

    pub fn with_columns(self, letters: Letters) -> Letters {
        self.columns().iter().fold(letters, |letters, column| {
            match (column.kind(), column.name()) {
                (_, name) if letters.has(name) && !column.is_own() => letters,
                (Kind::Breakdown(&Breakdown { keys: Keys::Words(keys), variable, .. }), name) => {
                    letters.with_worded(name, Words { variable, keys })
                }
                (Kind::Breakdown(_), name) => letters.with_indexed([name]),
                (kind, name) => letters.with_variables(kind.is_number().then_some(name)),
            }
        })
    }

    /// A metric or an own column by its name, or else a formula.
    pub fn column(self, text: &str, origin: Origin) -> Result<Column> {
        let is_name = text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c));
        Column::named(text, self.own).or_else(|unknown| {
            self.formula(None, text, origin).map_err(|error| if is_name { unknown } else { error })
        })
    }

    /// The column that a formula defines. If it names a key, such as `delta`, it is a breakdown by that.
    pub fn formula(self, name: Option<String>, text: &str, origin: Origin) -> Result<Column> {
        let (letters, mut keys) = (self.letters()?, self.with_keys().keys());
        keys.retain(|key| !self.is_own(key.name()) && !letters.has(key.name()));
        let numbers = keys.iter().filter(|key| key.is_number()).map(Variable::name);
        let formula = Formula::parse(text, &letters.with_variables(numbers))?;
        let mut inputs = self.inputs(|name| formula.uses(name));
        keys.retain(|key| formula.uses(key.name()));
        let key = match &keys[..] {
            [] => None,
            [key] => {
                let mut all = inputs.iter().cloned().chain(metric::CATALOGUE.map(Column::Metric));
                all.find(|column| column.has_key(key))
            }
            _ => {
                let names = listed(keys.iter().map(|key| format!("`{}`", key.name())));
                return Err(Error::new(format!(
                    "this has the keys {names}, and a column can have one"
                ))
                .help("add one of them up, with `sum(j in …, …)`"));
            }
        };
        inputs.extend(key.clone().filter(|column| !inputs.contains(column)));
        let label = name.as_ref().map_or_else(|| formula.pretty(), |name| name.replace('_', " "));
        let name = name.unwrap_or_else(|| formula.plain());
        let key = key.and_then(|column| column.kind().breakdown());
        Ok(Column::own(name, label, Definition::Formula(formula, inputs), key, origin))
    }

    /// The columns that a formula reads.
    pub fn inputs(self, uses: impl Fn(&str) -> bool) -> Vec<Column> {
        self.columns().into_iter().filter(|column| uses(column.name())).collect()
    }

    /// Reads a condition such as `lines > cells and rule = hales-jewett`.
    pub fn condition(self, text: &str, origin: Origin) -> Result<Test> {
        let mut letters = (self.letters()?)
            .with_word_variable(Variable::Rule.name(), |word| Ok(word.parse::<Rule>()?.to_string()))
            .with_word_variable(Variable::Wrap.name(), |word| Ok(word.parse::<Wrap>()?.to_string()))
            .with_word_variable(metric::OUTCOME.name, outcome);
        let game = Variable::Game;
        if !self.is_own(game.name())
            && !self.sweep.side_names().iter().any(|side| **side == *game.name())
        {
            letters = letters
                .with_word_variable(game.name(), |word| Ok(word.parse::<GameKind>()?.to_string()));
        }
        let mut keys = self.keys();
        keys.retain(|key| !self.is_own(key.name()));
        for key in &keys {
            letters = match key.is_number() {
                true => letters.with_variables([key.name()]),
                false => letters.with_word_variable(key.name(), key_word),
            };
        }
        let condition = Condition::parse(text, &letters).map_err(|error| origin.blame(error))?;
        let key = keys.into_iter().find(|key| condition.uses(key.name()));
        Ok(Test::Holds { inputs: self.inputs(|name| condition.uses(name)), condition, key, origin })
    }
}

fn outcome(word: &str) -> Result<String> {
    let names = Outcome::ALL.map(Outcome::name);
    choose("outcome", word, names.map(|name| (name, name.to_owned())))
}

fn key_word(word: &str) -> Result<String> {
    let breakdowns = metric::CATALOGUE.into_iter().filter_map(|metric| metric.kind.breakdown());
    let words = breakdowns
        .flat_map(|breakdown| if let Keys::Words(words) = breakdown.keys { words } else { &[] });
    choose("key", word, words.map(|&word| (word, word.to_owned())))
}
