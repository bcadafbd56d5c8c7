//! Which names a formula may use, and what each stands for.

use std::sync::Arc;

use super::expr::Expr;
use super::notation::{Notation, letter};
use super::parameter::{MAX_NAMED_SIDES, Parameter};
use super::spelling::is_reserved;
use crate::base::diagnostic::{Error, Result, choose, excerpt};

/// Gives the standard spelling of a word variable's value, or refuses an unknown value.
pub type Spelling = fn(&str) -> Result<String>;

/// The keys of a variable, where they are words.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    /// The word for whichever of them is being shown.
    pub variable: &'static str,
    pub keys: &'static [&'static str],
}

/// What one of the caller's variables holds.
#[derive(Clone, Copy, Debug)]
pub(super) enum VariableKind {
    Number,
    /// A number for each choice of this many keys.
    Entries(usize),
    Worded(Words),
    Word(Spelling),
}

/// The names that a formula may use: a, n and k, the three words, and whatever is added.
#[derive(Clone, Debug)]
pub struct Letters {
    /// The letters and words for parameters. The one added last comes first.
    names: Vec<(String, Parameter)>,
    variables: Vec<(Arc<str>, VariableKind)>,
    /// Letters that stand for a formula, as in `with p = 6`.
    bindings: Vec<(char, Expr)>,
}

impl Default for Letters {
    fn default() -> Self {
        let letters = ["a", "n", "k"].into_iter().zip(Parameter::ALL);
        let words =
            Parameter::ALL.into_iter().chain(Parameter::axes()).map(|each| (each.name(), each));
        let names = letters.chain(words).map(|(name, parameter)| (name.to_owned(), parameter));
        Self { names: names.collect(), variables: Vec::new(), bindings: Vec::new() }
    }
}

impl Letters {
    /// Adds or overrides letters, given pairs such as `s=side,d=dimension`.
    pub fn with_pairs(mut self, text: &str) -> Result<Self> {
        let mut given = Vec::new();
        for pair in text.split([',', ';']).filter(|pair| !pair.trim().is_empty()) {
            let Some((name, meaning)) = pair.split_once(['=', ':']) else {
                return Err(Error::new(format!("`{}` gives no meaning", excerpt(pair.trim())))
                    .help("write pairs such as `s=side,d=dimension`"));
            };
            if given.contains(&name.trim()) {
                return Err(Error::new(format!("`{}` is given twice", excerpt(name.trim())))
                    .help("give each letter one meaning"));
            }
            given.push(name.trim());
            self.set(name, meaning)?;
        }
        Ok(self)
    }

    /// Lets a letter or a word stand for `side`, `dimension`, `length`, `delta` or a named side.
    pub fn set(&mut self, name: &str, meaning: &str) -> Result<()> {
        let name = name.trim().trim_start_matches('\\');
        if Parameter::ALL.iter().any(|parameter| parameter.name() == name) {
            return Err(Error::new(format!("`{name}` cannot stand for anything else"))
                .help(format!("put the letter first, as in `x={name}`")));
        }
        let known = Parameter::ALL.into_iter().chain([Parameter::Delta]);
        let parameter = match self.parameter(meaning.trim()) {
            Some(side @ Parameter::Axis(_)) => side,
            _ => choose("parameter", meaning, known.map(|each| (each.name(), each)))?,
        };
        self.name(letter(name).map_or_else(|| name.to_owned(), String::from), parameter)
    }

    fn name(&mut self, name: String, parameter: Parameter) -> Result<()> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_another = |other: Parameter| other != parameter && other.name() == name;
        if is_reserved(&name) || Parameter::every().any(is_another) {
            return Err(Error::new(format!("`{name}` already has a meaning in formulas"))
                .help("choose another letter"));
        }
        if !is_word && letter(&name).is_none() {
            return Err(Error::new(format!("`{}` is not a letter", excerpt(&name)))
                .help("use a Latin or Greek letter, or a word"));
        }
        self.names.retain(|(other, _)| *other != name);
        self.names.insert(0, (name, parameter));
        Ok(())
    }

    /// Names the sides of a box, in the order of its axes. Each may take the place of a, n or k.
    pub fn with_sides<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut axes = Parameter::axes();
        for name in names {
            let axis = axes.next().ok_or_else(|| {
                Error::new(format!("the limit is {MAX_NAMED_SIDES} named sides"))
                    .help("name fewer, or sweep cubes by `side` and `dimension`")
            })?;
            self.name(letter(name).map_or_else(|| name.to_owned(), String::from), axis)?;
        }
        Ok(self)
    }

    /// Lets `Δ` and `delta` stand for the Δ of a claim about part of the count.
    pub fn with_delta(mut self) -> Self {
        self.names.extend(["Δ", "delta"].map(|name| (name.to_owned(), Parameter::Delta)));
        self
    }

    /// Adds variables such as `lines_per_cell`. Each hides any other meaning of its name.
    pub fn with_variables<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.holding(names, VariableKind::Number)
    }

    /// Adds variables that take a key, as in `by_delta(j)`.
    pub fn with_indexed<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.holding(names, VariableKind::Entries(1))
    }

    /// Adds a variable that takes a word, as in `games_by_result(first)`.
    pub fn with_worded(self, name: &str, words: Words) -> Self {
        self.holding([name], VariableKind::Worded(words))
    }

    /// Whether the name stands for a parameter.
    pub fn has(&self, name: &str) -> bool {
        self.parameter(name).is_some()
    }

    /// Adds a variable that a condition can compare with a word, as in `rule = hales-jewett`.
    pub fn with_word_variable(self, name: &str, spelling: Spelling) -> Self {
        self.holding([name], VariableKind::Word(spelling))
    }

    pub(super) fn holding<'a>(
        mut self,
        names: impl IntoIterator<Item = &'a str>,
        holds: VariableKind,
    ) -> Self {
        self.variables.extend(names.into_iter().map(|name| (Arc::from(name), holds)));
        self
    }

    /// The given letters that have no meaning yet.
    pub fn spare<const N: usize>(&self, letters: [char; N]) -> impl Iterator<Item = char> {
        letters.into_iter().filter(|&letter| self.meaning(letter).is_none())
    }

    pub(super) fn binding(mut self, letter: char, value: Expr) -> Self {
        self.bindings.push((letter, value));
        self
    }

    pub(super) fn bound(&self, letter: char) -> Option<&Expr> {
        self.bindings.iter().find(|(known, _)| *known == letter).map(|(_, value)| value)
    }

    pub(super) fn parameter(&self, name: &str) -> Option<Parameter> {
        self.names.iter().find(|(known, _)| known == name).map(|&(_, parameter)| parameter)
    }

    pub(super) fn meaning(&self, letter: char) -> Option<Parameter> {
        self.parameter(letter.encode_utf8(&mut [0; 4]))
    }

    /// A word for a parameter. Letters are bound later, since an index may hide one.
    pub(super) fn word(&self, name: &str) -> Option<Expr> {
        self.parameter(name).filter(|_| name.chars().count() > 1).map(Expr::Parameter)
    }

    /// The latest name of each parameter that is not `hidden`. A letter is preferred to a word.
    pub(super) fn notation(&self, hidden: impl Fn(char) -> bool) -> Notation {
        let (letters, words): (Vec<_>, Vec<_>) = (self.names.iter())
            .map(|(name, parameter)| (*parameter, name.clone()))
            .filter(|(parameter, name)| name != parameter.name())
            .partition(|(_, name)| name.chars().count() == 1);
        let letters = letters.into_iter().filter(|(_, name)| !name.chars().any(&hidden));
        Notation(letters.chain(words).collect())
    }

    pub(super) fn variable(&self, name: &str) -> Option<(Arc<str>, VariableKind)> {
        self.variables.iter().find(|(variable, _)| **variable == *name).cloned()
    }

    /// The caller's variables, and the words that name sides.
    pub(super) fn added_words(&self) -> impl Iterator<Item = &str> {
        let words = self
            .names
            .iter()
            .filter(|(name, parameter)| name.chars().count() > 1 && name != parameter.name());
        self.variables.iter().map(|(name, _)| &**name).chain(words.map(|(name, _)| &**name))
    }
}
