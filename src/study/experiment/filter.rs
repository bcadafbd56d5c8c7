//! Reads `where` and `first`.

use super::parameters;
use super::yaml::Node;
use super::yaml::node::Fields;
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::maths::formula::Parameter;
use crate::maths::metric::{self, Keys};
use crate::study::plan::{Allowed, Filter, Plan, Test};
use crate::study::select;
use crate::study::sweep::{ListedBoard, Setting, Sweep, Values, Variable};
use crate::study::vocabulary::Vocabulary;

pub fn read(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Filter> {
    let test = fields.read("where", |node| match node.is_map() {
        true => among(node, names),
        false => names.condition(node.formula_text()?, node.place.origin()),
    })?;
    let first = fields.parse("first", |name| select::check_first(names.variable(name)?, plan))?;
    match fields.get("where").or(fields.get("first")) {
        Some(node) => node.check(select::boards(plan, test, first)),
        None => Ok(Filter::default()),
    }
}

/// `{side: 3, dimension: 1..6}`.
fn among(node: &Node, names: Vocabulary) -> Result<Test> {
    let mut pairs = Vec::new();
    for (key, value) in node.given_entries()? {
        let variable = key.parse(|name| names.variable(name))?;
        pairs.push((variable.clone(), allowed(value, &variable, names.sweep)?));
    }
    let order = names.variables();
    pairs.sort_by_key(|(variable, _)| order.iter().position(|other| other == variable));
    Ok(Test::Among(pairs))
}

fn allowed(node: &Node, variable: &Variable, sweep: &Sweep) -> Result<Allowed> {
    let numbers = |parameter| parameters::values(node, parameter).map(Allowed::Numbers);
    match variable {
        Variable::Side | Variable::Named { .. } => numbers(Parameter::Side),
        Variable::Dimension => numbers(Parameter::Dimension),
        Variable::Length => numbers(Parameter::Length),
        Variable::Wrap => parameters::wraps(node).map(Allowed::wraps),
        Variable::Rule => {
            Ok(Allowed::Settings(parameters::rules(node)?.into_iter().map(Setting::Rule).collect()))
        }
        Variable::Game => {
            Ok(Allowed::Settings(parameters::games(node)?.into_iter().map(Setting::Game).collect()))
        }
        Variable::Board => {
            let lists = node.items().iter().map(|item| item.parse(|name| entries(name, sweep)));
            Ok(Allowed::Settings(lists.collect::<Result<Vec<_>>>()?.concat()))
        }
        Variable::Key(breakdown) => match breakdown.keys {
            Keys::Words(_) => {
                node.names(|word| breakdown.key(word).map(Setting::from)).map(Allowed::Settings)
            }
            _ if metric::BY_DELTA.kind.breakdown() == Some(breakdown) => {
                let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
                node.check(parts.join(", ").parse()).map(Allowed::Deltas)
            }
            Keys::Run { .. } | Keys::Scattered { .. } => {
                let lists = node
                    .items()
                    .iter()
                    .map(|item| item.parse(|text| Values::parse_keys(text, breakdown.variable)));
                Ok(Allowed::Numbers(Values::join(lists.collect::<Result<Vec<_>>>()?)))
            }
        },
    }
}

/// The entries of `boards` that have this name or these sides.
fn entries(name: &str, sweep: &Sweep) -> Result<Vec<Setting>> {
    let found = sweep.entries().iter().filter(|listed| {
        normal_name(&listed.entry.label) == normal_name(name)
            || matches!(&listed.board, ListedBoard::One(board) if board.to_string() == name.trim())
            || name.parse().is_ok_and(|shape| listed.shape() == Some(&shape))
    });
    Some(found.map(|listed| Setting::Board(listed.entry.clone())).collect::<Vec<_>>())
        .filter(|found| !found.is_empty())
        .ok_or_else(|| {
            Error::new(format!("`boards` has no entry `{}`", excerpt(name)))
                .help("give its name or its sides")
        })
}
