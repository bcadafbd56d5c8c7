//! The functions that prose can call.

use super::arguments::Arguments;
use super::piece::{Numeral, Piece, Placement};
use crate::base::diagnostic::{Error, Result, normal_name};
use crate::maths::derivation::Derivation;
use crate::publish::report::text::Target;
use crate::study::ask::{self, Answer, Asker};

const OTHERS: [&str; 7] = ["figure", "table", "claim", "derivation", "findings", "reasons", "ref"];

pub fn names() -> Vec<&'static str> {
    ask::functions().into_iter().filter(|name| *name != "holds").chain(OTHERS).collect()
}

/// What calls can ask about.
pub struct Functions {
    pub asker: Asker,
    pub targets: Vec<Target>,
    pub claims: Vec<String>,
}

impl Functions {
    pub fn call(&self, function: &str, arguments: &Arguments) -> Result<Piece> {
        let given = |known| arguments.only(known);
        let placement = match function {
            "figure" => self.block(Target::Figure(given(&["name"])?.required("name")?))?,
            "table" => self.block(Target::Table(given(&["name"])?.required("name")?))?,
            "findings" => given(&[]).map(|_| Placement::Findings)?,
            "reasons" => given(&[]).map(|_| Placement::Reasons)?,
            "ref" => return Ok(Piece::Reference(given(&["name"])?.required("name")?)),
            "claim" | "derivation" => {
                let given = given(&["name", "proof"])?;
                let (name, has_proof) = (given.required("name")?, given.has_proof()?);
                match function {
                    "claim" => Placement::Claim { position: self.claim(&name)?, has_proof },
                    _ => Placement::Derivation { derivation: Derivation::named(&name)?, has_proof },
                }
            }
            _ => match self.ask(function, arguments)? {
                Answer::Formula(finding) => Placement::Formula {
                    finding: Box::new((*finding).clone()),
                    has_proof: arguments.has_proof()?,
                },
                Answer::Number(number) => return Ok(Piece::Number(Numeral::new(number))),
                Answer::Factors(factors) => return Ok(Piece::Factors(factors)),
                Answer::Words(words) => return Ok(Piece::Words(words)),
                Answer::Truth(truth) => return Ok(Piece::Words(truth.to_string())),
            },
        };
        Ok(Piece::Placement(placement))
    }

    /// For `{% if %}`, which can see nothing of any other result.
    pub fn holds(&self, arguments: &Arguments) -> Result<bool> {
        Ok(matches!(self.ask("holds", arguments)?, Answer::Truth(true)))
    }

    fn ask(&self, function: &str, arguments: &Arguments) -> Result<Answer> {
        self.asker.answer(&self.asker.check(function, &arguments.for_asker())?)
    }

    fn block(&self, target: Target) -> Result<Placement> {
        if self.targets.contains(&target) {
            return Ok(Placement::Block(target));
        }
        let is_alike =
            |other: &&Target| std::mem::discriminant(*other) == std::mem::discriminant(&target);
        let known: Vec<&str> = self.targets.iter().filter(is_alike).map(Target::name).collect();
        let (what, key) = if matches!(target, Target::Figure(_)) {
            ("figure", "charts")
        } else {
            ("table", "tables")
        };
        Err(unknown(what, target.name(), &known, key))
    }

    fn claim(&self, name: &str) -> Result<usize> {
        let position = self.claims.iter().position(|claim| normal_name(claim) == normal_name(name));
        position.ok_or_else(|| {
            unknown(
                "claim",
                name,
                &self.claims.iter().map(String::as_str).collect::<Vec<_>>(),
                "claims",
            )
        })
    }
}

fn unknown(what: &str, name: &str, known: &[&str], key: &str) -> Error {
    let error = Error::unknown(what, name, known);
    if known.is_empty() {
        error.help(format!("add it under `{key}:` in the front matter"))
    } else {
        error
    }
}
