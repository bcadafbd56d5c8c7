//! Reads a chart of marks: its axes, the look of each entry, and its notes.

use num_rational::BigRational;
use num_traits::Signed;

use super::plot::{check_tested_key, ends, plotted, scale, shows_shares};
use crate::base::diagnostic::{Error, Result, choose, excerpt};
use crate::base::exact::parse_number;
use crate::maths::formula::{Budget, Formula, Letters, NO_VARIABLES, Point};
use crate::study::experiment::Fields;
use crate::study::experiment::yaml::Node;
use crate::study::experiment::{keys, quantity};
use crate::study::plan::chart::{Content, Curves, MAX_SERIES, MAX_SLOTS, Scale, at_most};
use crate::study::plan::look::{Colour, Coordinate, Dash, Look, Mark, Note};
use crate::study::plan::{Plan, Quantity};
use crate::study::vocabulary::Vocabulary;

const MAX_NOTES: usize = 20;

pub fn read(fields: &Fields, plan: &Plan, names: Vocabulary) -> Result<Content> {
    let x = fields.read("x", |node| quantity::one(node, plan, names))?;
    let x = x.filter(|x| plan.column(x).is_ok());
    let (mut of, extent) = plotted(fields, x.as_ref(), plan, names)?;
    let has_names = x.is_none() && !of.x.is_number();
    let y = match (fields.get("y"), plan.breakdown_of(&of.x)) {
        (None, Some(breakdown)) => vec![(breakdown, Look::default())],
        _ => {
            let list = fields.require("y", "[lines, cells]")?;
            quantity::entries(list, plan, names, |node| entry(node, has_names, plan, names))?
        }
    };
    let shown = || y.iter().map(|(y, _)| ("y", y)).chain(x.iter().map(|x| ("x", x)));
    // A breakdown that is not laid along the axis gives a series for each key.
    of.series_by.extend(y.iter().find_map(|(y, _)| plan.key(y)).filter(|_| !of.x.is_key()));
    for (key, quantity) in shown() {
        let blamed = fields.get(key).unwrap_or(fields.node);
        if !plan.column(quantity).map_or_else(|it| it.is_number(), |it| it.kind().is_numeric()) {
            let message = format!(
                "`{}` is not a number, so a line chart cannot show it",
                plan.label(quantity)
            );
            return Err(blamed.error(message, "a table can, and `outcome` takes `kind: outcomes`"));
        }
        blamed.check(quantity::check_key(plan.key(quantity).as_ref(), of.key()))?;
    }
    check_tested_key(fields, &of.filter, of.key())?;
    fields.node.check(at_most(extent.series.len() * y.len(), MAX_SERIES, "series"))?;
    if has_names {
        fields.node.check(at_most(extent.slots.len(), MAX_SLOTS, "places along its axis"))?;
    }
    if let Some(node) = fields.get("x_scale").filter(|_| has_names) {
        return Err(
            node.error("an axis of names has no scale", "remove this, or write, say, `x: cells`")
        );
    }
    if let Some(show) =
        fields.get("show").filter(|_| y.iter().any(|(y, _)| plan.kind(y).breakdown().is_none()))
    {
        return Err(show.error("only a breakdown has shares", "remove this, or plot `by_delta`"));
    }
    let (x_scale, scale) = (scale(fields, "x_scale")?, scale(fields, "scale")?);
    let range = |key, scale| {
        fields.read(key, |node| match ends(node)? {
            [low, _] if scale == Some(Scale::Log) && !low.is_positive() => {
                Err(node
                    .error("a log scale cannot reach zero", "start the range at a positive number"))
            }
            ends => Ok(ends),
        })
    };
    let (x_range, y_range) = (range("x_range", x_scale)?, range("y_range", scale)?);
    let as_shares = shows_shares(fields)?.unwrap_or(false);
    let mut curves =
        Curves { of, x, y, x_scale, scale, x_range, y_range, as_shares, notes: Vec::new() };
    for (number, node) in fields.get("notes").iter().flat_map(|list| list.items()).enumerate() {
        if number == MAX_NOTES {
            return Err(node
                .error(format!("the limit is {MAX_NOTES} notes"), "put the rest in the caption"));
        }
        curves.notes.push(note(node, &curves, has_names)?);
    }
    Ok(Content::Line(Box::new(curves)))
}

fn entry(node: &Node, has_names: bool, plan: &Plan, names: Vocabulary) -> Result<(Quantity, Look)> {
    let fields = node.fields(keys::SERIES)?;
    let value = quantity::one(fields.require("value", "lines")?, plan, names)?;
    let mark = fields.parse("mark", |name| choose("mark", name, Mark::NAMES))?;
    if let Some(node) =
        fields.get("mark").filter(|_| has_names && mark.is_some_and(Mark::is_joined))
    {
        return Err(
            node.error("places that have only names cannot be joined up", "use `points` or `bars`")
        );
    }
    if let Some(node) =
        fields.get("dash").filter(|_| has_names || mark.is_some_and(|it| !it.is_joined()))
    {
        return Err(node.error(
            "`dash` has no meaning for a mark with no line",
            "remove it, or change the `mark`",
        ));
    }
    let look = Look {
        mark,
        label: fields
            .read("label", |node| if node.is_none() { Ok("".into()) } else { node.label() })?,
        colour: colour(&fields)?,
        dash: fields.parse("dash", |name| choose("dash", name, Dash::NAMES))?,
    };
    Ok((value, look))
}

fn colour(fields: &Fields) -> Result<Option<Colour>> {
    // YAML takes an unquoted `#` for a comment, which leaves the key with no value.
    let entries = fields.node.entries(str::to_owned)?;
    if let Some((key, _)) = entries.iter().find(|(key, _)| {
        key.text().is_ok_and(|it| it == "colour") && fields.get("colour").is_none()
    }) {
        return Err(key.error("this has no value", "put quotes round a colour such as `'#0072b2'`"));
    }
    fields.parse("colour", |text| match text.trim().strip_prefix('#') {
        Some(digits) => {
            let number = u32::from_str_radix(digits, 16)
                .ok()
                .filter(|_| digits.len() == 6 && !digits.starts_with('+'));
            let [_, red, green, blue] = number.map(u32::to_be_bytes).ok_or_else(|| {
                Error::new(format!("cannot read `{}` as a colour", excerpt(text)))
                    .help("write `#rrggbb`, or a name such as `blue`")
            })?;
            Ok(Colour::Rgb([red, green, blue]))
        }
        None => choose(
            "colour",
            &text.replace("gray", "grey"),
            Colour::NAMES.into_iter().zip((0..).map(Colour::Named)),
        ),
    })
}

fn note(node: &Node, curves: &Curves, has_names: bool) -> Result<Note> {
    let fields = node.fields(keys::NOTE)?;
    let coordinate = |key, is_name: bool, scale, range: &Option<[BigRational; 2]>| {
        fields.read(key, |node| {
            let value =
                (!is_name).then(|| node.check(constant(node.formula_text()?))).transpose()?;
            let is_off = |value: &BigRational| {
                range.as_ref().is_some_and(|[low, high]| value < low || value > high)
                    || scale == Some(Scale::Log) && !value.is_positive()
            };
            match value.as_ref().is_some_and(is_off) {
                true => Err(node.error(
                    "this is off the axis",
                    "move the note, or change the axis's range or scale",
                )),
                false => Ok(Coordinate { written: node.phrase()?, value }),
            }
        })
    };
    let x = coordinate("x", has_names, curves.x_scale, &curves.x_range)?;
    let y = coordinate("y", false, curves.scale, &curves.y_range)?;
    match (&x, &y, fields.read("text", Node::label)?) {
        (None, None, _) => {
            Err(node
                .error("this note has no place", "give it `x` and `y`, or one of them for a rule"))
        }
        (Some(_), Some(_), None) => {
            Err(node.error("this note has nothing to say", "give it some `text`"))
        }
        (.., text) => Ok(Note { x, y, text: text.unwrap_or_default() }),
    }
}

/// A number, or a formula in numbers alone.
fn constant(text: &str) -> Result<BigRational> {
    if let Some(number) = parse_number(text) {
        return Ok(number);
    }
    let budget = &Budget::for_one_value();
    let value = Formula::parse(text, &Letters::default())?.real_value(
        Point::default(),
        NO_VARIABLES,
        budget,
    );
    value.and_then(|value| value.roughly(budget)).map_err(|_| {
        Error::new("this is not one number")
            .help("write a number, or a formula such as `log(5, 3)` with no letters in it")
    })
}
