//! Reads `tables`.

use super::yaml::Node;
use super::yaml::node::Fields;
use super::{filter, keys, quantity};
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Result, choose};
use crate::study::plan::table::{Layout, Table, TwoWay};
use crate::study::plan::{Filter, Plan, Quantity};
use crate::study::vocabulary::Vocabulary;

const MAX_TABLES: usize = 200;

pub fn read(list: &Node, plan: &Plan, names: Vocabulary) -> Result<Vec<Table>> {
    if list.items().len() > MAX_TABLES {
        return Err(
            list.error(format!("the limit is {MAX_TABLES} tables"), "split the experiment in two")
        );
    }
    let mut taken = Vec::new();
    Mistakes::gather((1..).zip(list.items()).map(|(number, item)| {
        let fields = item.fields(keys::TABLE)?;
        let name = quantity::file_name(
            &fields,
            format!("table-{number}"),
            "tables",
            taken.iter().map(String::as_str),
        )?;
        taken.push(name.clone());
        let names = quantity::names_in(&fields, plan, names);
        let filter = filter::read(&fields, plan, names)?;
        Ok(Table {
            name,
            caption: fields.read("caption", Node::caption)?,
            layout: layout(&fields, &filter, plan, names)?,
            filter,
            origin: item.place.origin(),
        })
    }))
}

fn layout(fields: &Fields, filter: &Filter, plan: &Plan, names: Vocabulary) -> Result<Layout> {
    fields.node.check(quantity::check_swept(plan))?;
    let choices = [("true", true), ("false", false)];
    let has_total = fields.parse("total", |word| choose("value of `total`", word, choices))?;
    let total = fields.get("total").filter(|_| has_total == Some(true));
    if fields.get("rows").is_none() && fields.get("value").is_none() {
        if let Some(total) = total {
            return Err(
                total.error("only a two-way table has a total", "add `rows`, or remove this")
            );
        }
        return plain(fields, filter, plan, names).map(Layout::Plain);
    }
    let variable = |key, example| {
        fields.require(key, example)?.parse(|name| quantity::variable(name, plan, names))
    };
    let (rows, columns) = (variable("rows", "side")?, variable("columns", "dimension")?);
    let value = fields.parse("value", |name| quantity::named(name, plan, names))?;
    let table = fields.node.check(quantity::two_way(rows, columns, value, filter, plan))?;
    let kind = plan.kind(&table.value);
    match total.filter(|_| !kind.is_number() && kind.breakdown().is_none()) {
        Some(total) => Err(total.error("only numbers have a total", "remove this")),
        None => Ok(Layout::TwoWay(TwoWay { has_total: total.is_some(), ..table })),
    }
}

fn plain(
    fields: &Fields,
    filter: &Filter,
    plan: &Plan,
    names: Vocabulary,
) -> Result<Vec<Quantity>> {
    let single =
        (0..plan.columns.len()).map(Quantity::Column).filter(|column| plan.key(column).is_none());
    let columns = fields
        .read("columns", |node| quantity::list(node, plan, names))?
        .unwrap_or_else(|| single.collect());
    // With a breakdown among its columns, it has a row for each part.
    let key = columns.iter().find_map(|column| plan.key(column));
    let tested = filter.test_of_parts().and_then(|test| test.key()).cloned();
    for needed in columns.iter().map(|column| plan.key(column)).chain([tested]) {
        fields.node.check(quantity::check_key(needed.as_ref(), key.as_ref()))?;
    }
    Ok(columns)
}
