//! Which boards an experiment covers, in words.

use std::collections::BTreeMap;

use crate::base::diagnostic::{Result, counted, listed};
use crate::base::exact::grouped;
use crate::study::engine::Results;
use crate::study::plan::Filter;
use crate::study::plan::Plan;
use crate::study::select::settings;
use crate::study::sweep::{Setting, Sweep, Values, Variable};

/// A longer list of values at which nothing was kept is given by its length.
const MOST_LISTED: usize = 8;

pub fn title(plan: &Plan) -> String {
    let lengths = plan
        .sweep
        .options()
        .map(|options| &options.lengths)
        .filter(|lengths| **lengths != Values::side());
    let length = lengths.map_or_else(String::new, |lengths| format!(", length {lengths}"));
    match &plan.sweep {
        Sweep::Listed(list) if list.len() > 4 => format!("Winning lines of {} boards", list.len()),
        Sweep::Listed(list) if list.is_empty() => "Winning lines".to_owned(),
        Sweep::Listed(list) => {
            format!("Winning lines: {}", listed(list.iter().map(|listed| &listed.entry.label)))
        }
        sweep => {
            format!("Winning lines: {}{length}", sweep.describe_shapes(", ").unwrap_or_default())
        }
    }
}

pub fn sentence(plan: &Plan, results: &Results) -> Result<String> {
    let ranges = plan.sweep.describe().map_or_else(String::new, |ranges| format!(": {ranges}"));
    let covered = match &results.rows[..] {
        _ if plan.filter.kept.is_some() => {
            let (swept, missed) = missed(plan)?;
            format!(
                "The sweep has {}{ranges}. {}{missed}{}",
                counted(grouped(swept), "board"),
                kept(plan),
                undecided(&plan.filter)
            )
        }
        [only] => format!("This report covers the board {}.", only.case),
        rows => format!("This report covers {} boards{ranges}.", grouped(rows.len())),
    };
    let omitted = " The lines by Δ are left out, as they would be huge; name by_delta among the metrics to have them.";
    let has_two_games = plan.sweep.varied().contains(&Variable::Game);
    let covered = covered + if has_two_games { " A board counts once for each game." } else { "" };
    Ok(covered + if plan.omits_by_delta { omitted } else { "" })
}

/// ` 2 boards are left out because…`, or nothing.
fn undecided(filter: &Filter) -> String {
    match filter.undecided {
        0 => String::new(),
        1 => " One board is left out because its outcome is unknown.".to_owned(),
        boards => {
            format!(" {} boards are left out because their outcomes are unknown.", grouped(boards))
        }
    }
}

fn kept(plan: &Plan) -> String {
    let filter = &plan.filter;
    let link = if filter.has_condition() { "where" } else { "with" };
    let test = filter.describe().map_or_else(String::new, |test| format!(" {link} {test}"));
    let boards = counted(grouped(plan.survey.boards), "board");
    match (&filter.first, plan.survey.boards) {
        (Some(first), 0) if filter.undecided > 0 => {
            format!("The first {}{test} is not known.", first.name())
        }
        (_, 0) if filter.undecided > 0 => format!("None is known{test}."),
        (_, 0) => format!("There is none{test}."),
        (None, _) => format!("It keeps the {boards}{test}."),
        (Some(first), _) => {
            let others = plan.others(&[first], filter);
            let each = if others.is_empty() {
                String::new()
            } else {
                format!("for each {}, ", listed(others.iter().map(Variable::name)))
            };
            format!("It keeps {boards}: {each}the first {}{test}.", first.name())
        }
    }
}

/// The number of boards swept, and ` Nothing was kept at side 2 to 4.` After `first` that names the
/// combinations that had none, and otherwise the values of each variable.
fn missed(plan: &Plan) -> Result<(u64, String)> {
    let groupings: Vec<Vec<Variable>> = match &plan.filter.first {
        _ if plan.survey.boards == 0 => Vec::new(),
        Some(first) => vec![plan.others(&[first], &plan.filter)],
        None => plan.varied.iter().map(|variable| vec![variable.clone()]).collect(),
    };
    let mut has_kept = vec![BTreeMap::<Vec<Setting>, bool>::new(); groupings.len()];
    let (mut swept, mut latest) = (0, vec![None::<Vec<Setting>>; groupings.len()]);
    for case in plan.sweep.iter() {
        let case = case?;
        let is_kept = plan.filter.keeps(&case);
        swept += 1;
        for ((variables, has_kept), latest) in groupings.iter().zip(&mut has_kept).zip(&mut latest)
        {
            // Most boards are in the group of the one before, and add nothing to it.
            let own = variables.iter().filter_map(|variable| variable.of(&case));
            if is_kept || latest.as_ref().is_none_or(|latest| own.ne(latest.iter().cloned())) {
                let group = latest.insert(settings(variables, &case));
                match has_kept.get_mut(group) {
                    Some(has_kept) => *has_kept |= is_kept,
                    None => drop(has_kept.insert(group.clone(), is_kept)),
                }
            }
        }
    }
    let mut phrases = Vec::new();
    for (variables, has_kept) in groupings.iter().zip(has_kept) {
        let missed: Vec<&Vec<Setting>> =
            has_kept.iter().filter(|(_, has_kept)| !**has_kept).map(|(group, _)| group).collect();
        phrases.extend((!missed.is_empty()).then(|| describe(variables, &missed, has_kept.len())));
    }
    let sentence = (!phrases.is_empty())
        .then(|| format!(" Nothing was kept at {}.", phrases.join(", nor at ")));
    Ok((swept, sentence.unwrap_or_default()))
}

fn describe(variables: &[Variable], groups: &[&Vec<Setting>], all: usize) -> String {
    let names = listed(variables.iter().map(Variable::name));
    let numbers = Values::of(groups.iter().filter_map(|group| group.first()?.number()));
    let group = |group: &&Vec<Setting>| {
        let parts =
            variables.iter().zip(*group).map(|(variable, setting)| variable.describe(setting));
        parts.collect::<Vec<_>>().join(", ")
    };
    match variables {
        [only] if only.is_number() && numbers.parts() <= MOST_LISTED => {
            format!("{names} {numbers}")
        }
        _ if groups.len() <= MOST_LISTED => groups.iter().map(group).collect::<Vec<_>>().join("; "),
        _ => format!("{} of the {} values of {names}", grouped(groups.len()), grouped(all)),
    }
}
