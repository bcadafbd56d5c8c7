//! Which names stand for the side, the dimension and the length.

use std::sync::Arc;

use super::parse::is_reserved;
use crate::base::diagnostic::{Error, Result, choose, excerpt};

/// What a formula can depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    Side,
    Dimension,
    Length,
}

impl Parameter {
    pub const ALL: [Self; 3] = [Self::Side, Self::Dimension, Self::Length];

    pub fn name(self) -> &'static str {
        ["side", "dimension", "length"][self as usize]
    }
}

/// The Greek letters that LaTeX has a command for, less Σ and Π, which start a series.
#[rustfmt::skip]
pub(super) const GREEK: [(&str, char); 31] = [
    ("alpha", 'α'), ("beta", 'β'), ("gamma", 'γ'), ("delta", 'δ'), ("epsilon", 'ε'), ("zeta", 'ζ'),
    ("eta", 'η'), ("theta", 'θ'), ("iota", 'ι'), ("kappa", 'κ'), ("lambda", 'λ'), ("mu", 'μ'),
    ("nu", 'ν'), ("xi", 'ξ'), ("rho", 'ρ'), ("sigma", 'σ'), ("tau", 'τ'), ("phi", 'φ'),
    ("chi", 'χ'), ("psi", 'ψ'), ("omega", 'ω'), ("Gamma", 'Γ'), ("Delta", 'Δ'), ("Theta", 'Θ'),
    ("Lambda", 'Λ'), ("Xi", 'Ξ'), ("Phi", 'Φ'), ("Psi", 'Ψ'), ("Omega", 'Ω'), ("pi", 'π'),
    ("ell", 'ℓ'),
];

/// The letter that `x`, `Δ` or `Delta` is.
pub(super) fn letter(name: &str) -> Option<char> {
    let mut chars = name.chars();
    let only = chars.next().filter(|_| chars.next().is_none());
    let greek = GREEK.iter().find(|&&(word, letter)| word == name || Some(letter) == only);
    greek.map(|&(_, letter)| letter).or(only.filter(char::is_ascii_alphabetic))
}

/// The names that a formula may use: a, n and k, the three words, and whatever is added.
#[derive(Clone, Debug)]
pub struct Letters {
    /// The latest comes first.
    letters: Vec<(char, Parameter)>,
    words: Vec<(String, Parameter)>,
    variables: Vec<Arc<str>>,
}

impl Default for Letters {
    fn default() -> Self {
        Self {
            letters: ['a', 'n', 'k'].into_iter().zip(Parameter::ALL).collect(),
            words: Parameter::ALL.map(|parameter| (parameter.name().to_owned(), parameter)).into(),
            variables: Vec::new(),
        }
    }
}

impl Letters {
    /// The defaults, added to and overridden by `s=side,d=dimension`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut letters = Self::default();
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
            letters.set(name, meaning)?;
        }
        Ok(letters)
    }

    /// Lets a letter or a word stand for `side`, `dimension` or `length`.
    pub fn set(&mut self, name: &str, meaning: &str) -> Result<()> {
        let name = name.trim().trim_start_matches('\\');
        let parameters = Parameter::ALL.map(|parameter| (parameter.name(), parameter));
        if parameters.iter().any(|(word, _)| *word == name) {
            return Err(Error::new(format!("`{name}` cannot stand for anything else"))
                .help(format!("put the letter first, as in `x={name}`")));
        }
        let parameter = choose("parameter", meaning, parameters)?;
        let is_word = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic());
        match letter(name) {
            _ if is_reserved(name) => {
                return Err(Error::new(format!("`{name}` already has a meaning in formulas"))
                    .help("choose another letter"));
            }
            Some(letter) => {
                self.letters.retain(|(other, _)| *other != letter);
                self.letters.insert(0, (letter, parameter));
            }
            None if is_word => self.words.insert(0, (name.to_owned(), parameter)),
            None => {
                return Err(Error::new(format!("`{}` is not a letter", excerpt(name)))
                    .help("use a Latin or Greek letter, or a word"));
            }
        }
        Ok(())
    }

    /// Adds variables such as `lines_per_cell`. Each hides any other meaning of its name.
    pub fn with_variables<'a>(mut self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.variables.extend(names.into_iter().map(Arc::from));
        self
    }

    pub(super) fn meaning(&self, letter: char) -> Option<Parameter> {
        self.letters.iter().find(|(known, _)| *known == letter).map(|&(_, parameter)| parameter)
    }

    pub(super) fn letter_for(&self, parameter: Parameter) -> Option<char> {
        self.letters.iter().find(|(_, known)| *known == parameter).map(|&(letter, _)| letter)
    }

    pub(super) fn word(&self, name: &str) -> Option<Parameter> {
        self.words.iter().find(|(word, _)| word == name).map(|&(_, parameter)| parameter)
    }

    pub(super) fn variable(&self, name: &str) -> Option<Arc<str>> {
        self.variables.iter().find(|variable| ***variable == *name).cloned()
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().map(|variable| &**variable)
    }
}

/// How one formula writes each parameter: by a letter, or else by its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Notation(pub [Option<char>; 3]);

impl Notation {
    pub const USUAL: Self = Self([Some('a'), Some('n'), Some('k')]);

    pub fn letter(self, parameter: Parameter) -> Option<char> {
        self.0[parameter as usize]
    }
}
