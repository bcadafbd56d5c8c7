//! Reads what a chart or a table shows, and the variables that it is shown by.

use super::yaml::Node;
use super::yaml::node::Fields;
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Error, Result, excerpt, listed};
use crate::maths::metric;
use crate::study::plan::Origin;
use crate::study::plan::table::TwoWay;
use crate::study::plan::{Column, Filter, Plan, Quantity};
use crate::study::sweep::Variable;
use crate::study::vocabulary::Vocabulary;

/// The names in one chart or table. There a key is that of the first breakdown that it shows, and
/// `result` is otherwise that of the first that the plan computes.
pub fn names_in<'a>(fields: &Fields, plan: &Plan, names: Vocabulary<'a>) -> Vocabulary<'a> {
    let shown = shown(fields, &["y", "value", "columns", "x"])
        .filter(|text| names.variable(text).is_err())
        .filter_map(|text| names.column(&text, Origin::default()).ok());
    let mut breakdowns = shown.filter_map(|column| column.kind().breakdown());
    let listed = || {
        plan.columns
            .iter()
            .filter_map(|column| column.kind().breakdown())
            .find(|it| it.variable == "result")
    };
    Vocabulary { preferred: breakdowns.next().or_else(listed), ..names }
}

/// The text of each quantity under these keys, as far as it can be read.
pub fn shown<'a>(fields: &'a Fields, keys: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    let items = keys.iter().filter_map(|key| fields.get(key)).flat_map(Node::items);
    let values = items.map(|item| {
        // An error is slow to make, since it finds its place in the file.
        let entries = item.is_map().then(|| item.entries(str::to_owned).ok()).flatten();
        let entries = entries.unwrap_or_default();
        entries
            .into_iter()
            .find(|(key, _)| key.text().is_ok_and(|it| it == "value"))
            .map_or(item, |it| it.1)
    });
    values.filter_map(|node| node.names(|name| Ok(name.to_owned())).ok()).flatten()
}

/// A column or a variable by its name, or else a formula. `node` is where the text stands.
pub fn named(text: &str, node: &Node, plan: &Plan, names: Vocabulary) -> Result<Quantity> {
    check_swept(plan)?;
    match names.variable(text) {
        Ok(variable) if Column::named(text, names.own).is_err() => Ok(Quantity::Variable(variable)),
        _ => names.column(text, node.place.origin()).map(|column| plan.quantity(column)),
    }
}

pub fn one(node: &Node, plan: &Plan, names: Vocabulary) -> Result<Quantity> {
    node.check(named(node.formula_text()?, node, plan, names))
}

pub fn list(node: &Node, plan: &Plan, names: Vocabulary) -> Result<Vec<Quantity>> {
    Some(node.names(|text| named(text, node, plan, names))?)
        .filter(|quantities| !quantities.is_empty())
        .ok_or_else(|| node.error("this list is empty", "name a metric"))
}

/// Quantities, each with the usual look unless it is a map, which `read_map` reads.
pub fn entries<Look: Clone + Default>(
    list: &Node,
    plan: &Plan,
    names: Vocabulary,
    read_map: impl Fn(&Node) -> Result<(Quantity, Look)>,
) -> Result<Vec<(Quantity, Look)>> {
    list.items().iter().skip(1).try_for_each(Node::check_is_not_cut)?;
    let of_item = |item: &Node| match item.is_map() {
        true => Ok(vec![read_map(item)?]),
        false => Ok(self::list(item, plan, names)?
            .into_iter()
            .map(|it| (it, Look::default()))
            .collect::<Vec<_>>()),
    };
    Some(Mistakes::gather(list.items().iter().map(of_item))?.concat())
        .filter(|entries| !entries.is_empty())
        .ok_or_else(|| list.error("this list is empty", "name a metric"))
}

pub fn columns(node: &Node, names: Vocabulary) -> Result<Vec<Column>> {
    node.names(|text| names.column(text, node.place.origin()))
}

/// A variable that every board of the plan has.
pub fn variable(name: &str, plan: &Plan, names: Vocabulary) -> Result<Variable> {
    let variable = names.variable(name)?;
    let mut cases = plan.cases().flatten().filter(|_| !variable.is_key());
    match cases.find(|case| variable.of(case).is_none()) {
        Some(case) => {
            Err(Error::new(format!("{} has no `{}` to go by", case.board, variable.name()))
                .help(format!("try `{}`", plan.main_variable(&Filter::default()).name())))
        }
        None => Ok(variable),
    }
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
        Error::new(format!("`{}` is shown but not computed", column.name()))
            .help("add it to `metrics`")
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
    let value = match (value, keys.first().and_then(|key| plan.breakdown_of(key))) {
        (Some(value), _) => value,
        (None, Some(breakdown)) => breakdown,
        (None, None) => plan.quantity(Column::Metric(&metric::LINES)),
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
    match needed.filter(|needed| Some(needed.name()) != laid_out.map(Variable::name)) {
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

/// Spaces in the name of a chart or a table become hyphens.
pub fn hyphenated(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join("-")
}

/// The name of a chart or a table: only what is safe as a path, in a link and in LaTeX, and is not
/// `taken`.
pub fn file_name<'a>(
    fields: &Fields,
    unnamed: String,
    what: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Result<String> {
    let name = fields.parse("name", |text| {
        let name = hyphenated(text);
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
