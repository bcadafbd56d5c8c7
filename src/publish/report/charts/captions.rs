//! What a caption says of the boards that a chart or a table shows.

use super::series::{RowSeries, shared_settings};
use crate::study::plan::chart::Plotted;
use crate::study::plan::{Filter, Plan};

/// ` (side 3)`: what the plotted boards share, and any condition that they meet.
pub fn context(of: &Plotted, groups: &[RowSeries], plan: &Plan) -> String {
    let cases = groups.iter().flat_map(|group| &group.rows).map(|(_, datum)| &datum.row.case);
    shared_settings(cases, plan) + &condition(&of.filter, plan)
}

/// `, where lines > cells`, from the experiment's filter and this one.
pub fn condition(filter: &Filter, plan: &Plan) -> String {
    let words = |filter: &Filter| {
        let first = filter.first.as_ref().map(|first| format!("at the first {}", first.name()));
        let test = filter.describe().filter(|_| filter.has_condition());
        let words =
            Vec::from_iter(first.into_iter().chain(test.map(|test| format!("where {test}"))));
        let doubt = if filter.undecided > 0 { " (as far as outcomes are known)" } else { "" };
        (!words.is_empty()).then(|| words.join(" ") + doubt)
    };
    let both = Vec::from_iter([&plan.filter, filter].into_iter().filter_map(words));
    if both.is_empty() { String::new() } else { format!(", {}", both.join(", and ")) }
}
