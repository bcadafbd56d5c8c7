//! Charts that colour a place for each board, and what all charts of the sweep share.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::captions::{condition, context};
use super::series::{data, shared_settings, split};
use crate::base::diagnostic::Result;
use crate::base::exact::compare;
use crate::maths::metric::Breakdown;
use crate::publish::page::plot::{Field, FieldCell, Plot, ShareColumn, Shares, Slots};
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::chart::{MAX_SLOTS, Plotted, Scale, at_most};
use crate::study::plan::table::TwoWay;
use crate::study::plan::{Filter, Plan};
use crate::study::sweep::{Listed, Setting, Sweep, Variable};

pub fn shares(
    of: &Plotted,
    breakdown: &'static Breakdown,
    plot: fn(Shares) -> Plot,
    plan: &Plan,
    results: &Results,
) -> Result<(Plot, String)> {
    let key = Variable::Key(breakdown);
    let groups = split(&Plotted { series_by: vec![key.clone()], ..of.clone() }, plan, results)?;
    let parts = || groups.iter().flat_map(|group| &group.rows);
    if groups.is_empty() {
        return Ok(empty(&of.filter, plan));
    }
    let boards = distinct(parts().map(|(slot, _)| slot));
    let keys = distinct(&parts().filter_map(|(_, datum)| datum.setting(&key)).collect::<Vec<_>>());
    at_most(keys.len() - 1, MAX_SLOTS, &format!("values of {}", breakdown.symbol))?;
    let mut columns: Vec<ShareColumn> = boards.iter().map(|_| ShareColumn::default()).collect();
    for (slot, datum) in parts() {
        let Some(part) = datum.part.as_ref().filter(|part| !part.count().is_zero()) else {
            continue;
        };
        let column = &mut columns[place(&boards, slot)];
        column.counts.push((place(&keys, &part.key.clone().into()), part.count().clone()));
        column.total = part.total().clone();
    }
    let Breakdown { symbol, counted, meaning, .. } = *breakdown;
    let plot = plot(Shares {
        boards: slots(&of.x, &boards, plan),
        keys: slots(&key, &keys, plan),
        symbol,
        counted,
        columns,
    });
    let scale = if matches!(plot, Plot::Heatmap(_)) {
        " Colours follow the square root of the share."
    } else {
        ""
    };
    let (x, context) = (of.x.label(), context(of, &groups, plan));
    Ok((
        plot,
        format!(
            "The share of the {counted} that has each {symbol}, by {x}{context}. {meaning}{scale}"
        ),
    ))
}

pub fn field(
    of: &TwoWay,
    filter: &Filter,
    scale: Option<Scale>,
    plan: &Plan,
    results: &Results,
) -> Result<(Plot, String)> {
    let data = data(filter, of.key(), plan, results)?;
    if data.is_empty() {
        return Ok(empty(filter, plan));
    }
    let settings = |variable| {
        distinct(&data.iter().filter_map(|datum| datum.setting(variable)).collect::<Vec<_>>())
    };
    let (across, up) = (settings(&of.columns), settings(&of.rows));
    at_most(across.len().max(up.len()), MAX_SLOTS, "places along an axis")?;
    let cells: Vec<FieldCell> = (data.iter())
        .filter_map(|datum| {
            Some(FieldCell {
                across: place(&across, &datum.setting(&of.columns)?),
                up: place(&up, &datum.setting(&of.rows)?),
                value: datum.number(&of.value, plan)?,
            })
        })
        .collect();
    let scale = scale.unwrap_or_else(|| suitable_scale(cells.iter().map(|cell| &cell.value)));
    let context =
        shared_settings(data.iter().map(|datum| &datum.row.case), plan) + &condition(filter, plan);
    let mut caption = format!(
        "{} by {} and {}{context}",
        capitalised(&of.label(plan)),
        of.columns.label(),
        of.rows.label()
    );
    caption += if scale == Scale::Log { ", with colours on a log scale." } else { "." };
    if cells.len() < across.len() * up.len() {
        caption += " A blank place has no value.";
    }
    if scale == Scale::Log && cells.iter().any(|cell| cell.value.is_negative()) {
        caption += " Values below 0 have no place on that scale, and are left blank.";
    }
    if let Some(Variable::Key(breakdown)) = of.key() {
        caption += &format!(" {}", breakdown.meaning);
    }
    let (across, up) = (slots(&of.columns, &across, plan), slots(&of.rows, &up, plan));
    Ok((Plot::Field(Field { across, up, label: of.label(plan), scale, cells }), caption))
}

pub fn empty(filter: &Filter, plan: &Plan) -> (Plot, String) {
    let caption = format!("There is no board to plot{}.", condition(filter, plan));
    (Plot::Empty("No board meets the condition.".to_owned()), caption)
}

pub fn distinct<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<Setting> {
    BTreeSet::from_iter(settings).into_iter().cloned().collect()
}

fn place(settings: &[Setting], setting: &Setting) -> usize {
    settings.partition_point(|other| other < setting)
}

fn slots(variable: &Variable, settings: &[Setting], plan: &Plan) -> Slots {
    Slots {
        label: x_label(variable),
        names: names(settings, plan),
        phrases: settings.iter().map(|setting| variable.describe(setting)).collect(),
        numbers: settings.iter().map(Setting::number).collect(),
    }
}

/// A listed board with no name leaves out whatever it shares with all the others.
pub fn names(settings: &[Setting], plan: &Plan) -> Vec<String> {
    let Sweep::Listed(list) = &plan.sweep else {
        return settings.iter().map(ToString::to_string).collect();
    };
    let listed = |setting: &Setting| {
        if let Setting::Board(entry) = setting { list.get(entry.number) } else { None }
    };
    let shown: Vec<&Listed> = settings.iter().filter_map(listed).collect();
    let is_shared = shown.windows(2).all(|pair| pair[0].options == pair[1].options);
    let name = |setting: &Setting| match listed(setting) {
        Some(listed)
            if let Some(shape) = listed.shape()
                && is_shared
                && !listed.entry.is_named =>
        {
            shape.to_string()
        }
        _ => setting.to_string(),
    };
    settings.iter().map(name).collect()
}

/// An axis of boards, wraps or rules has no label, since the names at its ticks are enough.
pub fn x_label(x: &Variable) -> String {
    match x {
        Variable::Key(breakdown) => breakdown.axis.to_owned(),
        x if x.is_number() => x.name().to_owned(),
        _ => String::new(),
    }
}

/// Log where the values spread widely and most would otherwise lie along the foot of the axis. The
/// middle value of a linear series is half of its greatest, and that of a cubic one an eighth.
pub fn suitable_scale<'a>(values: impl Iterator<Item = &'a BigRational>) -> Scale {
    let mut values: Vec<&BigRational> = values.filter(|value| !value.is_zero()).collect();
    values.sort_by(|a, b| compare(a, b));
    let Some((&least, &most)) = values.first().zip(values.last()) else { return Scale::Linear };
    let is_dwarfed = |value: &BigRational, times: u32| {
        value.numer() * times * most.denom() <= most.numer() * value.denom()
    };
    match least.is_positive()
        && is_dwarfed(least, 100)
        && is_dwarfed(values[(values.len() - 1) / 2], 10)
    {
        true => Scale::Log,
        false => Scale::Linear,
    }
}
