//! The functions and filters that prose can call.

use num_rational::BigRational;
use tera::Kwargs;

use super::piece::{Numeral, Piece, Placement};
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::base::exact::{Rounded, Shown};
use crate::maths::board::{Board, Shape};
use crate::maths::derivation::find::{self, Finding};
use crate::maths::derivation::{Derivation, Quantity};
use crate::maths::metric::{self, Metric, Value};
use crate::publish::report::text::Target;
use crate::study::ask::{Asker, Part};
use crate::study::sweep::{Defaults, Ranges};

const MOST_DIGITS: u32 = 10_000;
const OTHERS: [&str; 9] =
    ["value", "formula", "figure", "table", "claim", "derivation", "findings", "reasons", "ref"];
pub const FILTERS: [&str; 5] = ["grouped", "rounded", "scientific", "readable", "in_words"];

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
    pub fn call(&self, function: &str, arguments: &Kwargs) -> Result<Piece> {
        let given = |known| Arguments::new(arguments, known);
        let placement = match function {
            "figure" => self.block(Target::Figure(given(&["name"])?.required("name")?))?,
            "table" => self.block(Target::Table(given(&["name"])?.required("name")?))?,
            "findings" => given(&[]).map(|_| Placement::Findings)?,
            "reasons" => given(&[]).map(|_| Placement::Reasons)?,
            "ref" => return Ok(Piece::Reference(given(&["name"])?.required("name")?)),
            "claim" | "derivation" => {
                let given = given(&["name", "proof"])?;
                let (name, has_proof) = (given.required("name")?, given.has_proof());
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
                    has_proof: given.has_proof(),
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
        Value::Factors(factors) => Piece::Words(factors.typeset(usize::MAX)),
        value => Piece::Number(Numeral::new(
            value.number().ok_or_else(|| Error::new("this is not one number"))?,
        )),
    })
}

pub fn filter(filter: &str, numeral: Numeral, arguments: &Kwargs) -> Result<Numeral> {
    let value: &BigRational = &numeral.value;
    let digits = |name: &'static [&'static str; 1], default| {
        let Some(text) = Arguments::new(arguments, name)?.get(name[0]) else { return Ok(default) };
        text.parse().ok().filter(|&digits| digits <= MOST_DIGITS).ok_or_else(|| {
            Error::new(format!("`{}` cannot be `{}`", name[0], excerpt(&text)))
                .help(format!("choose a whole number up to {MOST_DIGITS}"))
        })
    };
    let (shown, mark) = match filter {
        "rounded" => (Shown::padded(&Rounded::to_places(value, digits(&["places"], 0)?)), ""),
        "scientific" => {
            (Shown::scientific(&Rounded::to_significant(value, digits(&["digits"], 4)?)), "")
        }
        "readable" => {
            Arguments::new(arguments, &[]).map(|_| (Shown::within(value, 24), "≈\u{a0}"))?
        }
        "in_words" => Arguments::new(arguments, &[]).map(|_| (Shown::briefly(value), "about "))?,
        _ => {
            let separator = Arguments::new(arguments, &["separator"])?.get("separator");
            return Ok(Numeral { separator: separator.unwrap_or(numeral.separator), ..numeral });
        }
    };
    Ok(Numeral { rounded: Some(shown), mark, ..numeral })
}

/// A call's arguments. A misspelt one is refused, as the call would give another board's number.
struct Arguments(Vec<(String, String)>);

impl Arguments {
    fn new(arguments: &Kwargs, known: &[&str]) -> Result<Self> {
        let given: Vec<(String, String)> =
            arguments.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        match given.iter().find(|(name, _)| !known.contains(&&**name)) {
            Some((name, _)) if known.is_empty() => {
                Err(Error::unknown("argument", name, known).help("this takes none"))
            }
            Some((name, _)) => Err(Error::unknown("argument", name, known)),
            None => Ok(Self(given)),
        }
    }

    fn get(&self, name: &str) -> Option<String> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.clone())
    }

    fn required(&self, name: &str) -> Result<String> {
        self.get(name).ok_or_else(|| {
            Error::new(format!("`{name}` is missing")).help(format!("add it, as in `{name}=\"…\"`"))
        })
    }

    fn has_proof(&self) -> bool {
        self.get("proof").is_none_or(|proof| proof != "false")
    }

    fn ranges(&self) -> Ranges<'_> {
        let text =
            |name: &str| self.0.iter().find(|(given, _)| given == name).map(|(_, value)| &**value);
        Ranges {
            side: text("side"),
            dimension: text("dimension"),
            sides: text("sides"),
            length: text("length"),
            wrap: text("wrap"),
            rule: text("rule"),
        }
    }

    fn finding(&self) -> Result<Finding> {
        let metric = self.get("metric").map_or(Ok(&metric::LINES), |name| Metric::named(&name))?;
        let (deltas, cell) = (
            self.get("delta").map(|text| text.parse()).transpose()?,
            self.get("cell").map(|text| text.parse()).transpose()?,
        );
        let (quantity, sweep) =
            (Quantity::new(metric, deltas, cell)?, self.ranges().sweep(Defaults::SMALL_CUBES)?);
        let letters =
            if quantity.has_delta() { sweep.letters()?.with_delta() } else { sweep.letters()? };
        let finding = find::formula(&quantity, &sweep.boards()?, &letters)?;
        match finding.judgement {
            Some(_) if finding.latex.is_some() => Ok(finding),
            _ => Err(Error::new("no formula was found for these boards")
                .help(finding.remark.unwrap_or_default())),
        }
    }

    fn board(&self) -> Result<Board> {
        let (options, shape): (_, Shape) =
            (self.ranges().options("side")?, self.required("board")?.parse()?);
        let lacks_length = shape.side().is_none() && self.get("length").is_none();
        options.board(&shape).map_err(|error| {
            if lacks_length {
                error.help("give the marks in a row, as in `length=4`")
            } else {
                error
            }
        })
    }

    fn part(&self, board: &Board) -> Result<Option<Part>> {
        match (self.get("delta"), self.get("through")) {
            (Some(_), Some(_)) => {
                Err(Error::new("this takes `delta` or `through`, not both").help("remove one"))
            }
            (Some(delta), None) => Ok(Some(Part::Delta(delta.trim().parse().map_err(|_| {
                Error::new(format!("Δ cannot be `{}`", excerpt(&delta)))
                    .help("give a whole number, as in `delta=2`")
            })?))),
            (None, cell) => {
                Ok(cell.map(|cell| board.parse_cell(&cell, 0)).transpose()?.map(Part::Through))
            }
        }
    }
}
