//! Reads `derivations` and `claims`.

use super::yaml::Node;
use super::yaml::node::Fields;
use super::{filter, keys, parameters};
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Result, Source, normal_name};
use crate::base::exact::{grouped, parse_numbers};
use crate::maths::derivation::{CATALOGUE, Claim, Content, Derivation, Expectation, Quantity};
use crate::maths::formula::{Letters, Parameter};
use crate::study::own::claimed;
use crate::study::plan::{Filter, MAX_COMPARED_BOARDS, PlacedClaim, Plan, Prose};
use crate::study::sweep::Defaults;
use crate::study::vocabulary::Vocabulary;

const MAX_CLAIMS: usize = 100;

pub fn derivations(node: &Node, plan: &Plan) -> Result<Vec<&'static Derivation>> {
    let names = node.names(|name| match &*normal_name(name) {
        "all" => Ok(CATALOGUE.iter().map(|entry| entry.name).collect()),
        _ => Derivation::named(name).map(|entry| vec![entry.name]),
    })?;
    let names = names.concat();
    if !names.is_empty() && plan.survey.boards > MAX_COMPARED_BOARDS {
        let message = format!(
            "derivations are compared on up to a limit of {} boards",
            grouped(MAX_COMPARED_BOARDS)
        );
        return Err(node.error(message, "sweep fewer: a proof covers the rest"));
    }
    let is_first = |&(index, name): &(usize, &&str)| !names[..index].contains(name);
    names.iter().enumerate().filter(is_first).map(|(_, name)| Derivation::named(name)).collect()
}

pub fn claims(node: &Node, plan: &Plan, names: Vocabulary) -> Result<Vec<PlacedClaim>> {
    if node.items().len() > MAX_CLAIMS {
        return Err(
            node.error(format!("the limit is {MAX_CLAIMS} claims"), "split the experiment in two")
        );
    }
    let one = |(number, item): (usize, &Node)| {
        let fields =
            if item.is_map() { item.fields(keys::CLAIM)? } else { Fields::of_one("formula", item) };
        placed(&fields, format!("claim {number}"), plan, names)
    };
    Mistakes::gather((1..).zip(node.items()).map(one))
}

fn placed(fields: &Fields, unnamed: String, plan: &Plan, names: Vocabulary) -> Result<PlacedClaim> {
    let own = parameters::read(fields, &plan.folder, plan.games.kind)?.map(|(sweep, _)| sweep);
    let names = Vocabulary { sweep: own.as_ref().unwrap_or(names.sweep), ..names };
    let quantity = quantity(fields, names)?;
    let usual = own.as_ref().unwrap_or(&plan.sweep).letters()?;
    let letters = letters(
        fields.get("letters"),
        if quantity.has_delta() { usual.with_delta() } else { usual },
    )?;
    let name =
        fields.read("name", Node::phrase)?.filter(|name| !name.is_empty()).unwrap_or(unnamed);
    let (node, claim) = match (fields.get("formula"), fields.get("values")) {
        (Some(_), Some(values)) => {
            return Err(
                values.error("a claim has a formula or values, not both", "make it two claims")
            );
        }
        (None, Some(node)) => (node, Claim::new(name, values(node)?)),
        _ => {
            let node = fields.require("formula", "((a+2)^n - a^n)/2")?;
            let claim =
                claimed::claim(&name, node.formula_text()?, &letters, names, node.place.origin());
            (node, node.check(claim)?)
        }
    };
    let mut claim = claim.counting(quantity);
    claim.expectation = fields.parse("expect", Expectation::named)?.unwrap_or_default();
    fields.parse("formula", |_| claim.check_heading())?;

    let has_length = claim.mentions(Parameter::Length);
    let sweep = match own.clone() {
        None if plan.sweep.is_empty() => {
            Some(if has_length { Defaults::ANY_LENGTH } else { Defaults::SMALL_CUBES }.sweep()?)
        }
        own => own,
    };
    let filter = match &sweep {
        Some(sweep) => {
            filter::read(fields, &Plan::of(sweep.clone()), Vocabulary { sweep, ..names })?
        }
        None => filter::read(fields, plan, names)?,
    };
    // A claim whose boards a condition picks is judged on those alone.
    let is_picked = |filter: &Filter| filter.has_condition() || filter.first.is_some();
    claim.is_confined = is_picked(&filter) || sweep.is_none() && is_picked(&plan.filter);
    let argument = fields.read("argument", |node| {
        let source = Source::new(format!("the argument of `{}`", claim.name), node.formula_text()?);
        Ok(Prose { source, origin: node.place.origin() })
    })?;
    Ok(PlacedClaim { claim, argument, sweep, filter, origin: node.place.origin() })
}

fn quantity(fields: &Fields, names: Vocabulary) -> Result<Quantity> {
    let metric = fields.read("metric", |node| {
        node.check(names.column(node.formula_text()?, node.place.origin()))
    })?;
    let cell = fields.read("cell", |node| {
        let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
        node.check(parts.join(",").parse())
    })?;
    let blamed = fields.get("metric").or(fields.get("cell")).unwrap_or(fields.node);
    blamed.check(claimed::quantity(metric, fields.parse("delta", str::parse)?, cell, names))
}

fn letters(node: Option<&Node>, mut letters: Letters) -> Result<Letters> {
    let Some(node) = node else { return Ok(letters) };
    if !node.is_map() {
        return node.parse(|pairs| letters.with_pairs(pairs));
    }
    for (letter, meaning) in node.entries(str::to_owned)? {
        letter.check(letters.set(letter.text()?, meaning.text()?))?;
    }
    Ok(letters)
}

fn values(node: &Node) -> Result<Content> {
    let lists = node.items().iter().map(|item| item.parse(parse_numbers));
    Ok(Content::Values(lists.collect::<Result<Vec<_>>>()?.concat()))
}
