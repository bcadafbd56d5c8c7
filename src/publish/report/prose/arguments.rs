//! The arguments of a call in prose, and the boards that they name.

use crate::base::diagnostic::{Error, Result, choose};
use crate::study::ask;

/// A misspelt one is refused, as the call would give another board's number.
pub struct Arguments(Vec<(String, String)>);

impl Arguments {
    pub fn new(given: Vec<(String, String)>) -> Self {
        Self(given)
    }

    pub fn only(&self, known: &[&str]) -> Result<&Self> {
        match self.0.iter().find(|(name, _)| !known.contains(&&**name)) {
            Some((name, _)) if known.is_empty() => {
                Err(Error::unknown("argument", name, known).help("this takes none"))
            }
            Some((name, _)) => Err(Error::unknown("argument", name, known)),
            None => Ok(self),
        }
    }

    pub fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone())
    }

    pub fn required(&self, name: &str) -> Result<String> {
        self.get(name).ok_or_else(|| {
            Error::new(format!("`{name}` is missing")).help(format!("add it, as in `{name}=\"…\"`"))
        })
    }

    pub fn has_proof(&self) -> Result<bool> {
        let choices = [("true", true), ("false", false)];
        self.get("proof").map_or(Ok(true), |word| choose("value of `proof`", &word, choices))
    }

    pub fn for_asker(&self) -> ask::Arguments {
        self.0.iter().cloned().collect()
    }
}
