//! The rows of the results, laid along one variable and split into series.

use std::collections::BTreeMap;

use crate::maths::board::{Rule, Wrap};
use crate::maths::count::Family;
use crate::study::engine::{Results, Row};
use crate::study::experiment::chart::Plotted;
use crate::study::sweep::{Case, Setting, Variable};

pub struct RowSeries<'a> {
    /// `side 3`, or `side 3, wrapped`: what sets it apart from the others. Empty if nothing does.
    pub label: String,
    /// In order along the axis.
    pub rows: Vec<(Setting, &'a Row)>,
}

impl RowSeries<'_> {
    /// The closed form that every board of the series follows, if there is one.
    pub fn family(&self) -> Option<Family> {
        Family::shared_by(self.rows.iter().map(|(_, row)| &row.case.board))
    }
}

pub fn split<'a>(plotted: &Plotted, results: &'a Results) -> Vec<RowSeries<'a>> {
    let mut groups: BTreeMap<Vec<Setting>, Vec<(Setting, &Row)>> = BTreeMap::new();
    for row in &results.rows {
        if let Some((slot, series)) = plotted.locate(&row.case) {
            groups.entry(series).or_default().push((slot, row));
        }
    }
    let first = groups.keys().next().cloned().unwrap_or_default();
    let differs: Vec<bool> =
        (0..first.len()).map(|index| groups.keys().any(|key| key[index] != first[index])).collect();
    let series = |(key, mut rows): (Vec<Setting>, Vec<(Setting, &'a Row)>)| {
        rows.sort_by(|a, b| a.0.cmp(&b.0));
        let parts =
            plotted.series_by.iter().zip(&key).zip(&differs).filter(|(_, differs)| **differs);
        let label = parts
            .map(|((variable, setting), _)| variable.describe(setting))
            .collect::<Vec<_>>()
            .join(", ");
        RowSeries { label, rows }
    };
    groups.into_iter().map(series).collect()
}

/// What these boards have in common apart from defaults, to follow a caption: ` (side 3)`, or nothing.
pub fn shared_settings<'a>(cases: impl Iterator<Item = &'a Case> + Clone) -> String {
    let Some(first) = cases.clone().next() else { return String::new() };
    let excess =
        |case: &Case| Some(i128::from(case.board.length()) - i128::from(case.board.side()?));
    let offset =
        excess(first).filter(|&offset| cases.clone().all(|case| excess(case) == Some(offset)));
    let shared = |variable: Variable| {
        let is_shared = |setting: &Setting| {
            cases.clone().all(|case| variable.of(case).as_ref() == Some(setting))
        };
        let Some(setting) = variable.of(first).filter(is_shared) else {
            return offset.filter(|&offset| variable == Variable::Length && offset != 0).map(
                |offset| {
                    format!("length = side {} {}", if offset < 0 { '−' } else { '+' }, offset.abs())
                },
            );
        };
        let is_default = match variable {
            Variable::Length => offset == Some(0),
            _ => matches!(setting, Setting::Wrap(Wrap::None) | Setting::Rule(Rule::TicTacToe)),
        };
        (!is_default).then(|| variable.describe(&setting))
    };
    let variables =
        [Variable::Side, Variable::Dimension, Variable::Length, Variable::Wrap, Variable::Rule];
    let settings: Vec<String> = variables.into_iter().filter_map(shared).collect();
    if settings.is_empty() { String::new() } else { format!(" ({})", settings.join(", ")) }
}
