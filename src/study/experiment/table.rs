//! Reads `tables`.

use super::yaml::Node;
use super::yaml::node::Fields;
use super::{filter, keys, quantity};
use crate::base::diagnostic::Error;
use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Result, choose};
use crate::maths::metric::Kind;
use crate::study::plan::Column;
use crate::study::plan::table::{Layout, Table, TwoWay};
use crate::study::plan::table::{Look, Order, Show};
use crate::study::plan::{Filter, Plan, Quantity};
use crate::study::vocabulary::Vocabulary;

const MAX_TABLES: usize = 200;
const MAX_PLACES: u32 = 100;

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
        let is_transposed = fields.flag("transpose")?;
        let layout = layout(&fields, is_transposed, &filter, plan, names)?;
        let order = fields.read("sort", |node| order(node, &layout, plan, names))?;
        Ok(Table {
            name,
            caption: fields.read("caption", Node::caption)?,
            is_transposed: is_transposed && matches!(layout, Layout::Plain(_)),
            layout,
            order,
            filter,
            origin: item.place.origin(),
        })
    }))
}

fn layout(
    fields: &Fields,
    is_transposed: bool,
    filter: &Filter,
    plan: &Plan,
    names: Vocabulary,
) -> Result<Layout> {
    fields.node.check(quantity::check_swept(plan))?;
    let total = fields.flag("total")?.then(|| fields.get("total")).flatten();
    if fields.get("rows").is_none() && fields.get("value").is_none() {
        if let Some(total) = total {
            return Err(
                total.error("only a two-way table has a total", "add `rows`, or remove this")
            );
        }
        return plain(fields, filter, plan, names);
    }
    let variable = |key, example| {
        fields.require(key, example)?.parse(|name| quantity::variable(name, plan, names))
    };
    let (rows, columns) = (variable("rows", "side")?, variable("columns", "dimension")?);
    let (rows, columns) = if is_transposed { (columns, rows) } else { (rows, columns) };
    let (value, look) = fields.read("value", |node| entry(node, plan, names))?.unzip();
    let table = fields.node.check(quantity::two_way(rows, columns, value, filter, plan))?;
    match total.filter(|_| !plan.kind(&table.value).is_numeric()) {
        Some(total) => Err(total.error("only numbers have a total", "remove this")),
        None => Ok(Layout::TwoWay(
            TwoWay { has_total: total.is_some(), ..table },
            look.unwrap_or_default(),
        )),
    }
}

fn plain(fields: &Fields, filter: &Filter, plan: &Plan, names: Vocabulary) -> Result<Layout> {
    let single = (0..plan.columns.len()).map(Quantity::Column).filter(|it| plan.key(it).is_none());
    let listed =
        |list: &Node| quantity::entries(list, plan, names, |item| entry(item, plan, names));
    let layout =
        fields.read("columns", listed)?.map_or_else(|| Layout::plain(single), Layout::Plain);
    // With a breakdown among its columns, it has a row for each part.
    let (key, tested) =
        (layout.key(plan), filter.test_of_parts().and_then(|test| test.key()).cloned());
    for needed in layout.values().iter().map(|column| plan.key(column)).chain([tested]) {
        fields.node.check(quantity::check_key(needed.as_ref(), key.as_ref()))?;
    }
    Ok(layout)
}

/// A quantity, or a map that gives one its look.
fn entry(node: &Node, plan: &Plan, names: Vocabulary) -> Result<(Quantity, Look)> {
    let fields =
        if node.is_map() { node.fields(keys::TABLE_ENTRY)? } else { Fields::of_one("value", node) };
    let value = quantity::one(fields.require("value", "lines")?, plan, names)?;
    let places = fields.parse("places", |text| {
        text.trim().parse().ok().filter(|&places| places <= MAX_PLACES).ok_or_else(|| {
            Error::new("this is no number of places").help(format!("choose from 0 to {MAX_PLACES}"))
        })
    })?;
    let show = fields.parse("show", |name| choose("way to show a number", name, Show::NAMES))?;
    let has_digits = plan.kind(&value).is_numeric() && plan.column(&value).is_ok();
    let is_idle = |key: &str| {
        key == "places" && show == Some(Show::Fraction)
            || !has_digits && ["places", "show"].contains(&key)
    };
    if let Some((name, key)) = fields.keys().find(|(name, _)| is_idle(name)) {
        return Err(key.error(format!("`{name}` would not change this column"), "remove it"));
    }
    Ok((
        value,
        Look { label: fields.read("label", Node::label)?, places, show: show.unwrap_or_default() },
    ))
}

fn order(node: &Node, layout: &Layout, plan: &Plan, names: Vocabulary) -> Result<Order> {
    let text = node.formula_text()?.trim();
    // Before a formula, the sign is a part of it, which comes to the same.
    let name = text
        .strip_prefix('-')
        .filter(|name| Column::named(name, names.own).is_ok() || names.variable(name).is_ok());
    let by = node.check(quantity::named(name.unwrap_or(text), node, plan, names))?;
    node.check(quantity::check_key(plan.key(&by).as_ref(), layout.key(plan).as_ref()))?;
    match plan.kind(&by) {
        Kind::Factors => Err(node.error("factors have no order", "sort by `lines`")),
        _ => Ok(Order { by, is_falling: name.is_some() }),
    }
}
