//! Reads the user's own `columns`.

use std::sync::Arc;

use super::yaml::Node;
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::maths::formula::Formula;
use crate::maths::metric;
use crate::study::plan::{Column, OwnColumn};
use crate::study::sweep::{Sweep, Variable};
use crate::study::vocabulary::Vocabulary;

const MAX_OWN_COLUMNS: usize = 50;

pub fn read(node: &Node, sweep: &Sweep) -> Result<Vec<Column>> {
    let mut own = Vec::new();
    for (key, value) in node.entries(normal_name)? {
        if own.len() == MAX_OWN_COLUMNS {
            return Err(key.error(
                format!("the limit is {MAX_OWN_COLUMNS} columns of your own"),
                "split the experiment in two",
            ));
        }
        let name = key.parse(|text| column_name(text, sweep))?;
        let names = Vocabulary::new(sweep, &own);
        let formula = value.check(Formula::parse(value.formula_text()?, &names.letters()?))?;
        let inputs = names.inputs(|name| formula.uses(name));
        own.push(Column::Own(Arc::new(OwnColumn {
            name,
            formula,
            inputs,
            origin: value.place.origin(),
        })));
    }
    Ok(own)
}

/// A name that is safe as a heading, a key and a file name, and means nothing else.
fn column_name(text: &str, sweep: &Sweep) -> Result<String> {
    let name = text.trim().replace(['-', ' '], "_");
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.len() <= 60;
    if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(Error::new(format!("`{}` cannot name a column", excerpt(text)))
            .help("use up to 60 letters, digits and `_`, a letter first"));
    }
    let normal = normal_name(&name);
    let is_taken =
        metric::CATALOGUE.iter().any(|metric| metric.is_reserved && metric.name == normal)
            || Variable::is_reserved(&normal)
            || normal == Variable::Game.name() && sweep.variables().contains(&Variable::Game)
            || sweep.side_names().iter().any(|side| normal_name(side) == normal)
            || ["a", "n", "k", "outcome_reason"].contains(&&*normal)
            || normal.ends_with("_numerator")
            || normal.ends_with("_denominator");
    match is_taken {
        true => Err(Error::new(format!("`{name}` already has a meaning"))
            .help("choose another name for the column")),
        false => Ok(name),
    }
}
