//! Reads `parameters` and `boards` into a sweep.

use std::sync::Arc;

use super::keys;
use super::node::Fields;
use super::yaml::{Kind, Node};
use crate::base::diagnostic::Result;
use crate::maths::board::{Rule, Shape, Wrap};
use crate::maths::formula::Parameter;
use crate::study::sweep::Entry;
use crate::study::sweep::{Listed, NamedSide, Options, Sweep, check_size};
use crate::study::sweep::{Values, check_grouping};

/// The sweep, if these fields name one, and the key to blame for its size.
pub fn read<'a>(experiment: &Fields<'a>) -> Result<Option<(Sweep, &'a Node)>> {
    let Some((_, key)) =
        experiment.keys().find(|(name, _)| ["parameters", "boards"].contains(name))
    else {
        return Ok(None);
    };
    let parameters = experiment.read("parameters", |node| node.fields(keys::PARAMETERS))?;
    let options = match &parameters {
        Some(parameters) => options(parameters, &Options::default())?,
        None => Options::default(),
    };
    let given = |name| parameters.as_ref().and_then(|parameters| parameters.get(name));
    let clash = (given("side").or(given("dimension")).or(given("sides")))
        .or(given("boards").and(experiment.get("boards")));
    let sweep = match (given("boards").or(experiment.get("boards")), clash, &parameters) {
        (Some(_), Some(clash), _) => {
            return Err(clash.error(
                "the boards are given in two ways",
                "keep `boards`, or `side` and `dimension`",
            ));
        }
        (Some(boards), ..) => Sweep::Listed(listed(boards, &options)?),
        (None, ..) if let Some(sides) = given("sides") => {
            if let Some(clash) = given("side").or(given("dimension")) {
                return Err(clash.error(
                    "the boards are given in two ways",
                    "keep `sides`, or `side` and `dimension`",
                ));
            }
            sides.check(Sweep::boxes(named_sides(sides)?, options))?
        }
        (None, _, parameters) => {
            let parameters = parameters.as_ref().unwrap_or(experiment);
            let sides = values(parameters.require("side", "3")?, Parameter::Side)?;
            let dimensions =
                values(parameters.require("dimension", "1..10")?, Parameter::Dimension)?;
            Sweep::Cubes { sides, dimensions, options }
        }
    };
    key.check(sweep.check_size())?;
    // The first board has the fewest axes, so it shows any wrap or rule that cannot be.
    if let (Some(options), Some(wrap), Some(first)) =
        (sweep.options(), given("wrap"), sweep.first_shape())
    {
        wrap.check(Options { lengths: Values::of([1]), ..options.clone() }.cases(&first))?;
    }
    Ok(Some((sweep, key)))
}

fn named_sides(node: &Node) -> Result<Vec<NamedSide>> {
    if !node.is_map() {
        return node.parse(NamedSide::parse_all);
    }
    let side = |(name, list): (&Node, &Node)| {
        name.check(NamedSide::new(name.text()?, values(list, Parameter::Side)?))
    };
    node.entries(str::to_owned)?.into_iter().map(side).collect()
}

/// The `length`, `wrap` and `rule` among these fields, and for the rest those of `fallback`.
pub fn options(fields: &Fields, fallback: &Options) -> Result<Options> {
    let fallback = fallback.clone();
    Ok(Options {
        lengths: fields
            .read("length", |node| values(node, Parameter::Length))?
            .unwrap_or(fallback.lengths),
        wraps: fields.read("wrap", wraps)?.unwrap_or(fallback.wraps),
        rules: fields.read("rule", rules)?.unwrap_or(fallback.rules),
    })
}

pub fn values(node: &Node, parameter: Parameter) -> Result<Values> {
    // YAML reads `[10, 1,500]` as three numbers, but its spaces say two.
    if let [first, .., last] = node.items()
        && let (Some(start), Some(end), Kind::Scalar(tail)) =
            (first.place.start, last.place.start, &last.kind)
        && let Some(written) = node.place.file().get(start..end + tail.len())
        && node.place.file()[..start].trim_end().ends_with('[')
        && written.contains(", ")
        && !written.contains(['\n', ']'])
    {
        node.check(check_grouping(&format!("[{written}]"), [',']))?;
    }
    let lists = filled(node)?.iter().map(|item| item.parse(|text| Values::parse(text, parameter)));
    Ok(Values::join(lists.collect::<Result<Vec<_>>>()?))
}

pub fn rules(node: &Node) -> Result<Vec<Rule>> {
    filled(node)?;
    node.names(str::parse)
}

/// A list of numbers is one set of axes. Any other list is swept.
pub fn wraps(node: &Node) -> Result<Vec<Wrap>> {
    let one = |node: &Node| {
        let parts = node.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
        if parts.is_empty() { Ok(Wrap::None) } else { node.check(parts.join(",").parse()) }
    };
    let is_axis = |item: &Node| matches!(&item.kind, Kind::Scalar(text) if text.trim().parse::<u64>().is_ok());
    if node.items().iter().all(is_axis) {
        return Ok(vec![one(node)?]);
    }
    let mut wraps = node.items().iter().map(one).collect::<Result<Vec<_>>>()?;
    wraps.sort();
    wraps.dedup();
    Ok(wraps)
}

fn filled(node: &Node) -> Result<&[Node]> {
    match node.items() {
        [] => Err(node.error("this list is empty", "give at least one value")),
        items => Ok(items),
    }
}

fn listed(boards: &Node, shared: &Options) -> Result<Vec<Listed>> {
    let (mut list, mut total) = (Vec::new(), 0);
    for item in filled(boards)? {
        let fields = item.is_map().then(|| item.fields(keys::BOARD)).transpose()?;
        let (shapes, name, options) = match &fields {
            Some(fields) => (
                fields.require("board", "7x6")?,
                fields.read("name", Node::phrase)?,
                options(fields, shared)?,
            ),
            None => (item, None, shared.clone()),
        };
        for shape in shapes.names(str::parse::<Shape>)? {
            let cases = item.check(options.cases(&shape))?;
            total += cases.len() as u64;
            item.check(check_size(total))?;
            // Entries of one shape are told apart by their length, wrap and rule.
            let unnamed = match &cases[..] {
                [only] => only.board.to_string(),
                _ => shape.to_string(),
            };
            let entry = Entry {
                number: list.len(),
                is_named: name.is_some(),
                label: name.clone().unwrap_or(unnamed),
            };
            list.push(Listed { shape, entry: Arc::new(entry), options: options.clone() });
        }
    }
    Ok(list)
}
