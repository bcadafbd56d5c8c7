//! What all charts of the sweep share: the places along an axis, its label and its scale.

use std::collections::BTreeSet;

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::captions::condition;
use crate::base::exact::compare;
use crate::maths::metric::Breakdown;
use crate::publish::page::plot::Plot;
use crate::study::plan::chart::Scale;
use crate::study::plan::{Filter, Plan};
use crate::study::sweep::{Listed, Setting, Sweep, Variable};

pub fn empty(filter: &Filter, plan: &Plan) -> (Plot, String) {
    let caption = format!("There is no board to plot{}.", condition(filter, plan));
    (Plot::Empty("No board meets the condition.".to_owned()), caption)
}

pub fn distinct<'a>(settings: impl IntoIterator<Item = &'a Setting>) -> Vec<Setting> {
    BTreeSet::from_iter(settings).into_iter().cloned().collect()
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

/// The ratios of the catalogue are chances, which a label must not call shares.
pub fn share_label(breakdown: &Breakdown, is_own: bool) -> String {
    let lead = if breakdown.has_ratios && !is_own { "" } else { "share of the " };
    format!("{lead}{}", breakdown.counted)
}
