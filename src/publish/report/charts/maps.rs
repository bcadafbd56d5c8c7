//! Charts that colour a place for each board.

use num_traits::{Signed, Zero};

use super::axes::share_label;
use super::axes::{distinct, empty, names, suitable_scale, x_label};
use super::captions::{condition, context};
use super::series::{data, shared_settings, split};
use crate::base::diagnostic::Result;
use crate::maths::metric::Breakdown;
use crate::publish::page::plot::{Field, FieldCell, Plot, ShareColumn, Shares, Slots};
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::chart::{MAX_SLOTS, Plotted, Scale, at_most};
use crate::study::plan::table::TwoWay;
use crate::study::plan::{Filter, Plan};
use crate::study::sweep::{Setting, Variable};

pub fn shares(
    of: &Plotted,
    breakdown: &'static Breakdown,
    plot: fn(Shares) -> Plot,
    plan: &Plan,
    results: &Results,
) -> Result<(Plot, String)> {
    let key = Variable::Key(breakdown);
    let groups =
        split(&Plotted { series_by: vec![key.clone()], ..of.clone() }, &[], plan, results)?;
    let parts = || groups.iter().flat_map(|group| &group.rows);
    if groups.is_empty() {
        return Ok(empty(&of.filter, plan));
    }
    let boards = distinct(parts().map(|(slot, _)| slot));
    let keys = distinct(&parts().filter_map(|(_, datum)| datum.setting(&key)).collect::<Vec<_>>());
    at_most(keys.len() - 1, MAX_SLOTS, &format!("values of {}", breakdown.symbol))?;
    let mut columns: Vec<ShareColumn> = boards.iter().map(|_| ShareColumn::default()).collect();
    let quantity = plan.breakdown_of(&key);
    for (slot, datum) in parts() {
        let Some(quantity) = &quantity else { continue };
        let part = datum.amount(quantity, plan).map(|it| it.value).filter(|part| !part.is_zero());
        if let (Some(part), Some(key), Some(total)) =
            (part, datum.key(), datum.total(quantity, plan))
        {
            let column = &mut columns[place(&boards, slot)];
            column.counts.push((place(&keys, &key.clone().into()), part));
            column.total = total.clone();
        }
    }
    let Breakdown { symbol, counted, meaning, .. } = *breakdown;
    let plot = plot(Shares {
        boards: slots(&of.x, &boards, plan),
        keys: slots(&key, &keys, plan),
        symbol,
        counted,
        label: share_label(breakdown, false),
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
        match breakdown.has_ratios {
            true => format!("The {counted} of each {symbol}, by {x}{context}. {meaning}{scale}"),
            false => format!(
                "The {counted} split by {symbol}, as shares, for each {x}{context}. {meaning}{scale}"
            ),
        },
    ))
}

pub fn field(
    of: &TwoWay,
    filter: &Filter,
    scale: Option<Scale>,
    plan: &Plan,
    results: &Results,
) -> Result<(Plot, String)> {
    let data = data(filter, &plan.with_keys(vec![of.value.clone()], of.key()), plan, results)?;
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
                amount: datum.amount(&of.value, plan)?,
            })
        })
        .collect();
    let scale =
        scale.unwrap_or_else(|| suitable_scale(cells.iter().map(|cell| &cell.amount.value)));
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
    if scale == Scale::Log && cells.iter().any(|cell| cell.amount.value.is_negative()) {
        caption += " Values below 0 have no place on that scale, and are left blank.";
    }
    if let Some(Variable::Key(breakdown)) = of.key() {
        caption += &format!(" {}", breakdown.meaning);
    }
    let (across, up) = (slots(&of.columns, &across, plan), slots(&of.rows, &up, plan));
    Ok((Plot::Field(Field { across, up, label: of.label(plan), scale, cells }), caption))
}

fn place(settings: &[Setting], setting: &Setting) -> usize {
    settings.partition_point(|other| other < setting)
}

fn slots(variable: &Variable, settings: &[Setting], plan: &Plan) -> Slots {
    Slots {
        variable: variable.name().to_owned(),
        label: x_label(variable),
        names: names(settings, plan),
        phrases: settings.iter().map(|setting| variable.describe(setting)).collect(),
        numbers: settings.iter().map(Setting::number).collect(),
    }
}
