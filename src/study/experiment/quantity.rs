//! Reads what a chart or a table shows, and the variables that it is shown by.

use super::yaml::Node;
use super::yaml::node::Fields;
use crate::base::diagnostic::{Error, Result, excerpt, listed};
use crate::maths::metric;
use crate::study::plan::table::TwoWay;
use crate::study::plan::{Column, Filter, Plan, Quantity};
use crate::study::sweep::Variable;
use crate::study::vocabulary::Vocabulary;

/// The names in one chart or table. There `result` is the key of the breakdown by result that it
/// shows, or else of the first that the plan computes.
pub fn names_in<'a>(fields: &Fields, plan: &Plan, names: Vocabulary<'a>) -> Vocabulary<'a> {
    let nodes = ["y", "value", "columns"].into_iter().filter_map(|key| fields.get(key));
    let written = nodes.filter_map(|node| node.names(|name| Ok(name.to_owned())).ok()).flatten();
    let shown = written.filter_map(|name| Column::named(&name, names.own).ok());
    let mut breakdowns =
        shown.chain(plan.columns.clone()).filter_map(|column| column.kind().breakdown());
    Vocabulary { preferred: breakdowns.find(|breakdown| breakdown.variable == "result"), ..names }
}

/// A column that is computed, or else a variable.
pub fn named(name: &str, plan: &Plan, names: Vocabulary) -> Result<Quantity> {
    match Column::named(name, names.own) {
        Ok(column) => position(&column, plan).map(Quantity::Column),
        Err(unknown) => match names.variable(name) {
            Ok(variable) => available(variable, plan).map(Quantity::Variable),
            Err(_) => Err(unknown),
        },
    }
}

pub fn list(node: &Node, plan: &Plan, names: Vocabulary) -> Result<Vec<Quantity>> {
    Some(node.names(|name| named(name, plan, names))?)
        .filter(|quantities| !quantities.is_empty())
        .ok_or_else(|| node.error("this list is empty", "name a metric"))
}

/// A variable that every board of the plan has.
pub fn variable(name: &str, plan: &Plan, names: Vocabulary) -> Result<Variable> {
    let variable = available(names.variable(name)?, plan)?;
    let mut cases = plan.cases().flatten().filter(|_| !variable.is_key());
    match cases.find(|case| variable.of(case).is_none()) {
        Some(case) => {
            Err(Error::new(format!("{} has no `{}` to go by", case.board, variable.name()))
                .help(format!("try `{}`", plan.main_variable(&Filter::default()).name())))
        }
        None => Ok(variable),
    }
}

/// A key is there only where its breakdown is computed.
fn available(variable: Variable, plan: &Plan) -> Result<Variable> {
    let mut columns = metric::CATALOGUE.into_iter().map(Column::Metric);
    if let Some(column) = columns.find(|column| column.key().as_ref() == Some(&variable)) {
        position(&column, plan)?;
    }
    Ok(variable)
}

pub fn check_swept(plan: &Plan) -> Result<()> {
    match plan.sweep.is_empty() {
        true => Err(Error::new("this shows a sweep, and the document has none")
            .help("add `parameters: {side: 3, dimension: 1..10}`")),
        false => Ok(()),
    }
}

pub fn position(column: &Column, plan: &Plan) -> Result<usize> {
    check_swept(plan)?;
    plan.columns.iter().position(|other| other == column).ok_or_else(|| {
        let error = Error::new(format!("`{}` is shown but not computed", column.name()));
        match plan.omits_by_delta && column.is(&metric::BY_DELTA) {
            true => {
                error.help("it is too large for the default metrics here: list it in `metrics`")
            }
            false => error.help("add it to `metrics`"),
        }
    })
}

/// The value by two variables, if each place then has one board. With no value, a key gives its
/// breakdown, and otherwise it is the lines.
pub fn two_way(
    rows: Variable,
    columns: Variable,
    value: Option<Quantity>,
    filter: &Filter,
    plan: &Plan,
) -> Result<TwoWay> {
    let keys: Vec<&Variable> =
        [&rows, &columns].into_iter().filter(|variable| variable.is_key()).collect();
    if rows == columns || keys.len() == 2 {
        return Err(Error::new(format!(
            "`{}` cannot be set against `{}`",
            rows.name(),
            columns.name()
        ))
        .help("choose another variable for one of them"));
    }
    let value = match (value, keys.first().and_then(|key| plan.position_of_key(key))) {
        (Some(value), _) => value,
        (None, Some(breakdown)) => Quantity::Column(breakdown),
        (None, None) => Quantity::Column(position(&Column::Metric(&metric::LINES), plan)?),
    };
    check_key(plan.key(&value).as_ref(), keys.first().copied())?;
    check_key(filter.test_of_parts().and_then(|test| test.key()), keys.first().copied())?;
    let mut places = std::collections::BTreeSet::new();
    for case in plan.cases().flatten().filter(|case| filter.keeps(case)) {
        if !places.insert([rows.of(&case), columns.of(&case)]) {
            let others = plan.others(&[&rows, &columns], filter);
            return Err(Error::new(format!(
                "this has room for one board at each {} and {}, but the sweep also varies the {}",
                rows.name(),
                columns.name(),
                listed(others.iter().map(Variable::name))
            ))
            .help("choose one, as with `where: {length: 4}`"));
        }
    }
    Ok(TwoWay { rows, columns, value, has_total: false })
}

/// Refuses to show or test a key other than the one that the parts are laid out by.
pub fn check_key(needed: Option<&Variable>, laid_out: Option<&Variable>) -> Result<()> {
    match needed.filter(|&needed| Some(needed) != laid_out) {
        Some(key) => {
            Err(Error::new(format!("this needs a place for each `{}`, and has none", key.name()))
                .help(format!(
                    "lay it out by `{}`, or read one part in a column of your own",
                    key.name()
                )))
        }
        None => Ok(()),
    }
}

/// The name of a chart or a table: only what is safe as a path, in a link and in LaTeX, and is not
/// `taken`. Spaces become hyphens.
pub fn file_name<'a>(
    fields: &Fields,
    unnamed: String,
    what: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Result<String> {
    let name = fields.parse("name", |text| {
        let name = text.split_whitespace().collect::<Vec<_>>().join("-");
        let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        if is_plain
            && name.starts_with(char::is_alphanumeric)
            && !name.contains("..")
            && name.len() <= 100
        {
            return Ok(name);
        }
        Err(Error::new(format!("`{}` cannot name a file in the report's folder", excerpt(text)))
            .help(
                "use up to 100 letters, digits and hyphens; free text goes in `title` or `caption`",
            ))
    })?;
    let name = name.unwrap_or(unnamed);
    // Some file systems do not tell capitals from small letters.
    match taken.any(|other| other.to_lowercase() == name.to_lowercase()) {
        true => Err(fields
            .get("name")
            .unwrap_or(fields.node)
            .error(format!("two {what} are named `{name}`"), "give each its own name")),
        false => Ok(name),
    }
}
