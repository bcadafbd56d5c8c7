//! The functions that prose can call.

use super::arguments::Arguments;
use super::piece::{Numeral, Piece, Placement};
use crate::base::diagnostic::{Error, Result, normal_name};
use crate::maths::derivation::Derivation;
use crate::maths::metric::{self, Metric, Value};
use crate::publish::report::text::Target;
use crate::study::ask::Asker;

const OTHERS: [&str; 9] =
    ["value", "formula", "figure", "table", "claim", "derivation", "findings", "reasons", "ref"];

pub fn names() -> Vec<&'static str> {
    let metrics = metric::CATALOGUE.into_iter().filter(|metric| metric.kind.breakdown().is_none());
    metrics.map(|metric| metric.name).chain(OTHERS).collect()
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
            "formula" => {
                let given = given(&[
                    "metric",
                    "side",
                    "dimension",
                    "sides",
                    "length",
                    "wrap",
                    "rule",
                    "delta",
                    "cell",
                    "proof",
                ])?;
                Placement::Formula {
                    finding: Box::new(given.finding()?),
                    has_proof: given.has_proof()?,
                }
            }
            "value" => {
                let given = given(&["formula", "board", "length", "wrap", "rule"])?;
                let board = given.get("board").map(|_| given.board()).transpose()?;
                return piece(self.asker.formula(&given.required("formula")?, board.as_ref())?);
            }
            metric => {
                let given = given(&["board", "length", "wrap", "rule", "delta", "through"])?;
                let board = given.board()?;
                return piece(self.asker.metric(
                    Metric::named(metric)?,
                    &board,
                    given.part(&board)?,
                )?);
            }
        };
        Ok(Piece::Placement(placement))
    }

    /// For `{% if %}`, which can see nothing of any other result.
    pub fn holds(&self, arguments: &Arguments) -> Result<bool> {
        let given = arguments.only(&["condition", "board", "length", "wrap", "rule"])?;
        self.asker.holds(&given.required("condition")?, &given.board()?)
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

fn piece(value: Value) -> Result<Piece> {
    Ok(match value {
        Value::Outcome(reason) => Piece::Words(reason.outcome().in_words().to_owned()),
        Value::Factors(factors) => Piece::Factors(*factors),
        value => Piece::Number(Numeral::new(
            value.number().ok_or_else(|| Error::new("this is not one number"))?,
        )),
    })
}
