//! Reads `derivations` and `claims`.

use super::filter;
use super::keys;
use super::node::Fields;
use super::yaml::Node;
use crate::base::diagnostic::{Result, normal_name};
use crate::base::exact::{grouped, parse_numbers};
use crate::maths::derivation::{CATALOGUE, Claim, Content, Derivation, Expectation};
use crate::maths::formula::{Formula, Letters};
use crate::maths::metric::Metric;
use crate::study::plan::{Filter, MAX_COMPARED_BOARDS, PlacedClaim, Plan};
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
        let unnamed = format!("claim {number}");
        if item.is_map() {
            return claim(&item.fields(keys::CLAIM)?, unnamed, plan, names);
        }
        let claim = Claim::new(unnamed, Content::Formula(formula(item, &plan.sweep.letters()?)?));
        item.parse(|text| claim.check_heading(text))?;
        Ok(PlacedClaim { claim, filter: Filter::default(), origin: item.place.origin() })
    };
    (1..).zip(node.items()).map(one).collect()
}

fn claim(fields: &Fields, unnamed: String, plan: &Plan, names: Vocabulary) -> Result<PlacedClaim> {
    let (node, content) = match (fields.get("formula"), fields.get("values")) {
        (Some(_), Some(values)) => {
            return Err(
                values.error("a claim has a formula or values, not both", "make it two claims")
            );
        }
        (None, Some(node)) => (node, values(node)?),
        _ => {
            let node = fields.require("formula", "((a+2)^n - a^n)/2")?;
            (
                node,
                Content::Formula(formula(
                    node,
                    &letters(fields.get("letters"), plan.sweep.letters()?)?,
                )?),
            )
        }
    };
    let mut claim = Claim::new(
        fields.read("name", Node::phrase)?.filter(|name| !name.is_empty()).unwrap_or(unnamed),
        content,
    );
    claim.expectation = fields.parse("expect", Expectation::named)?.unwrap_or_default();
    if let Some(metric) = fields.get("metric") {
        claim = metric.parse(|name| claim.about(Metric::named(name)?))?;
    }
    fields.parse("formula", |text| claim.check_heading(text))?;
    Ok(PlacedClaim {
        claim,
        filter: filter::read(fields, plan, names)?,
        origin: node.place.origin(),
    })
}

fn formula(node: &Node, letters: &Letters) -> Result<Formula> {
    node.check(Formula::parse(node.formula_text()?, letters))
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
