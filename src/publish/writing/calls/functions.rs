//! The functions that prose can call, and the filters that take what they give.

use std::collections::BTreeSet;
use std::sync::Arc;

use tera::{Kwargs, State, Value};

use super::session::{Described, Pass, Session, file_name};
use crate::base::diagnostic::{Error, Result, choose, normal_name};
use crate::maths::derivation::Derivation;
use crate::publish::numbers::Numeral;
use crate::publish::numbers::{self};
use crate::publish::page::text::Target;
use crate::publish::writing::language::inspect::is_unknown;
use crate::publish::writing::language::names::Reads;
use crate::publish::writing::language::operation::Operation;
use crate::publish::writing::language::piece::{ClaimIn, Piece, Placement};
use crate::publish::writing::language::tags::Tag;
use crate::publish::writing::language::template::SITE;
use crate::study::ask::{Answer, Arguments};
use crate::study::experiment::{self, Argument, Item};

const MAX_DESCRIBED: usize = 200;

impl Session {
    pub fn call(&mut self, function: &str, given: &Kwargs, state: &State) -> Result<Value> {
        let outcome = self.answer(function, given, state);
        if outcome.as_ref().is_ok_and(|value| !is_unknown(value)) {
            return outcome;
        }
        // Later calls may use the name of a description that could not be read.
        let name = given.get::<Value>("name").ok().flatten().filter(|_| given.iter().count() > 2);
        self.unsettled.extend(
            name.iter().filter_map(|name| self.values.characters(name).ok()).collect::<Vec<_>>(),
        );
        let is_nameless = name.is_some_and(|name| is_unknown(&name));
        self.is_guessing |= is_nameless || function == "holds" && outcome.is_ok();
        self.has_conditional_names |= is_nameless;
        outcome
    }

    fn answer(&mut self, function: &str, given: &Kwargs, state: &State) -> Result<Value> {
        let mut pairs = Vec::new();
        for (name, value) in given.iter().filter(|(name, _)| name.as_str() != Some(SITE)) {
            let name = name.to_string();
            let text = match &*name {
                _ if self.is_unsure_of(value) => return Ok(self.unknown()),
                "caption" | "argument" if !value.is_undefined() => self.passage(value, state)?,
                _ => super::arguments::text(&mut self.values, &name, value)?,
            };
            pairs.push((name, text));
        }
        let arguments: &Arguments = &pairs.iter().cloned().collect();
        let name = |known| arguments.only(known)?.required("name").map(experiment::hyphenated);
        let is_only_named = pairs.iter().all(|(key, _)| key == "name");
        let has_proof = || {
            let choices = [("true", true), ("false", false)];
            arguments
                .get("proof")
                .map_or(Ok(true), |word| choose("value of `proof`", word, choices))
        };
        let placement = match function {
            "ref" => {
                return Ok(self.values.keep(Piece::Reference(name(&["name"])?, self.origin())));
            }
            "findings" => arguments.only(&[]).map(|_| Placement::Findings)?,
            "reasons" => arguments.only(&[]).map(|_| Placement::Reasons)?,
            "figure" if is_only_named => Placement::Block(Target::Figure(name(&["name"])?)),
            "table" if is_only_named => Placement::Block(Target::Table(name(&["name"])?)),
            "figure" | "game" | "table" => {
                pairs.extend((function == "game").then(|| ("kind".into(), "game".into())));
                let item = if function == "table" { Item::Table } else { Item::Chart };
                let position = self.describe(item, pairs)?;
                let target = self.described[position].target();
                Placement::Block(target.ok_or_else(|| Error::new("this describes nothing"))?)
            }
            "claim" => {
                pairs.retain(|(key, _)| key != "proof");
                let claim = match &pairs[..] {
                    [(key, name)] if key == "name" && !self.is_sure_of(name) => {
                        return Ok(self.unknown());
                    }
                    [(key, name)] if key == "name" => self.claim(name)?,
                    _ => ClaimIn::Call(self.describe(Item::Claim, pairs)?),
                };
                Placement::Claim { claim, has_proof: has_proof()? }
            }
            "derivation" => Placement::Derivation {
                derivation: Derivation::named(&name(&["name", "proof"])?)?,
                has_proof: has_proof()?,
            },
            _ => {
                let (question, has_proof) = (self.asker.check(function, arguments)?, has_proof()?);
                question.warning().into_iter().for_each(|warning| self.warn("calls", warning));
                // Once one call has failed nothing will be written, so slow work would be wasted.
                if question.is_slow()
                    && (self.pass == Pass::Rehearsal || self.problems.has_errors())
                {
                    return Ok(self.unknown());
                }
                match self.asker.answer(&question)? {
                    Answer::Number(number) => return Ok(numbers::to_value(&number)),
                    Answer::Given(number) => return Ok(numbers::typed(&number)),
                    Answer::Words(words) => return Ok(words.into()),
                    Answer::Outcome(outcome) => {
                        return Ok(self.values.keep(Piece::Outcome(outcome)));
                    }
                    Answer::Approximate(number) => {
                        return Ok(self.values.keep(Piece::Number(Numeral::approximately(number))));
                    }
                    Answer::Truth(truth) => return Ok(truth.into()),
                    Answer::Factors(factors) => {
                        return Ok(self.values.keep(Piece::Factors(factors)));
                    }
                    Answer::Formula(finding) => Placement::Formula { finding, has_proof },
                }
            }
        };
        Ok(self.values.keep(Piece::Placement(placement, self.origin())))
    }

    /// A caption or an argument is prose that is run later. It keeps the handles of any results
    /// joined to it, and starts by setting each variable that its own tags use.
    fn passage(&mut self, value: &Value, state: &State) -> Result<String> {
        let printed = self.values.as_string(value)?.to_string();
        let text = super::without_marks(&printed).text;
        let tags = Vec::from_iter(Tag::all(&text, |_| true));
        let names = BTreeSet::from_iter(tags.iter().flat_map(|tag| &tag.tokens).map(|it| it.text));
        let mut settings = String::new();
        for name in names {
            if let Some(value) = state.get::<Value>(name).ok().flatten() {
                settings +=
                    &format!("{{% set {name} = _captured[{}] %}}", self.captured_variables.len());
                self.captured_variables.push(value);
            }
        }
        Ok(settings + &text)
    }

    /// Does the operation of the site. What is made from an unknown value is unknown too.
    pub fn apply(&mut self, value: &Value, given: &Kwargs, state: &State) -> Result<Value> {
        let Some(operation) = self.site.operation else { return Ok(value.clone()) };
        let (filter, only_shows) = match operation {
            Operation::Filter(it) => (it.name, matches!(it.reads, Reads::Format | Reads::Special)),
            operation => ("", matches!(operation, Operation::Print { .. })),
        };
        let prints_text = matches!(operation, Operation::Print { .. }) && value.is_string();
        let mut operands = given.iter().map(|(_, value)| value).chain([value]);
        if !prints_text && operands.any(|value| self.is_unsure_of(value)) {
            self.is_guessing |= !only_shows;
            return Ok(self.unknown());
        }
        match (filter, self.values.only_piece(value).cloned()) {
            ("path", Some(Piece::Placement(Placement::Block(target), origin))) => {
                Ok(self.values.keep(Piece::Path(target, origin)))
            }
            ("math", Some(Piece::Placement(placement, _)))
                if let Some(latex) = self.latex(&placement) =>
            {
                if let Placement::Claim { claim, .. } = placement {
                    self.quoted.push((self.values.next_index(), claim));
                }
                Ok(self.values.keep(Piece::Latex(latex)))
            }
            _ => self.values.apply(operation, value, given, state),
        }
    }

    fn latex(&self, placement: &Placement) -> Option<String> {
        match placement {
            Placement::Formula { finding, .. } => finding.latex.clone(),
            Placement::Derivation { derivation, .. } => Some(derivation.formula().latex()),
            Placement::Claim { claim: ClaimIn::FrontMatter(position), .. } => {
                self.claims[*position].1.clone()
            }
            Placement::Claim { claim: ClaimIn::Call(position), .. } => {
                self.described[*position].plan.claims[0].claim.latex()
            }
            Placement::Block(_) | Placement::Findings | Placement::Reasons => None,
        }
    }

    /// Gives its position among all that are described.
    fn describe(&mut self, item: Item, mut pairs: Vec<(String, String)>) -> Result<usize> {
        let arguments: Arguments = pairs.iter().cloned().collect();
        let is_same = |other: &Described| other.item == item && other.arguments == arguments;
        let is_named = arguments.get("name").is_some();
        let same = self.described.iter().position(is_same);
        if let Some(position) = same.filter(|_| is_named || item == Item::Claim) {
            return Ok(position);
        }
        if self.described.len() == MAX_DESCRIBED {
            let message = format!("the limit is {MAX_DESCRIBED} figures, tables and claims");
            return Err(Error::new(message).help("split the document in two"));
        }
        let is_taken = |target: &Target| self.own.contains_key(&file_name(target));
        let unnamed = |number| match item {
            Item::Table => Target::Table(format!("{}table-{number}", self.prefix)),
            _ => Target::Figure(format!("{}figure-{number}", self.prefix)),
        };
        if !is_named && item != Item::Claim {
            let is_earlier =
                |it: &&Described| it.item == item && it.arguments.get("name").is_none();
            let earlier = self.described.iter().filter(is_earlier).count();
            let free = (earlier + 1..).map(unnamed).find(|target| !is_taken(target));
            pairs.extend(free.map(|target| ("name".to_owned(), target.name().to_owned())));
        }
        let origin = self.origin();
        let argument = |(key, text)| Argument { key, text, origin: origin.clone() };
        let given = Vec::from_iter(pairs.into_iter().map(argument));
        let plan = Arc::new(experiment::described(item, &given, &origin, &self.base)?);
        let described = Described { item, plan, origin, arguments };
        if let Some(target) = described.target().filter(is_taken) {
            return Err(Error::new(format!(
                "two {}s are named `{}`",
                target.noun(),
                target.name()
            ))
            .help("rename one; with only its name, a call means the one already described"));
        }
        self.own.extend(described.target().map(|target| (file_name(&target), target)));
        self.described.push(described);
        Ok(self.described.len() - 1)
    }

    fn claim(&self, name: &str) -> Result<ClaimIn> {
        let of_plan =
            (0..).zip(&self.claims).map(|(at, (name, _))| (&**name, ClaimIn::FrontMatter(at)));
        let described = (0..)
            .zip(&self.described)
            .filter_map(|(at, it)| Some((&*it.plan.claims.first()?.claim.name, ClaimIn::Call(at))));
        let (known, claims): (Vec<&str>, Vec<ClaimIn>) = of_plan.chain(described).unzip();
        let position = known.iter().position(|known| normal_name(known) == normal_name(name));
        position.map(|position| claims[position]).ok_or_else(|| match &known[..] {
            [] => Error::unknown("claim", name, &[])
                .help("describe it in its call, as in `claim(formula=\"(5^n - 3^n)/2\", side=3)`"),
            known => Error::unknown("claim", name, known),
        })
    }
}
