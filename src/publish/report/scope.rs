//! Which boards an experiment covers, in words.

use crate::base::diagnostic::listed;
use crate::base::exact::grouped;
use crate::maths::board::{Rule, Wrap};
use crate::study::engine::Results;
use crate::study::experiment::Plan;
use crate::study::sweep::{Options, Sweep, Values};

pub fn title(plan: &Plan) -> String {
    match &plan.sweep {
        Sweep::Cubes { sides, dimensions, options } => {
            let length = if options.lengths == Values::side() {
                String::new()
            } else {
                format!(", length {}", options.lengths)
            };
            format!("Winning lines: side {sides}, dimension {dimensions}{length}")
        }
        Sweep::Listed(list) if list.len() <= 4 => {
            format!("Winning lines: {}", listed(list.iter().map(|listed| &listed.entry.label)))
        }
        Sweep::Listed(list) => format!("Winning lines of {} boards", list.len()),
    }
}

pub fn sentence(plan: &Plan, results: &Results) -> String {
    let boards = grouped(results.rows.len());
    let covered = match (&results.rows[..], &plan.sweep) {
        ([only], _) => format!("This report covers the board {}.", only.case),
        (_, Sweep::Listed(_)) => format!("This report covers {boards} boards."),
        (_, Sweep::Cubes { sides, dimensions, options }) => {
            format!(
                "This report covers {boards} boards: side {sides}; dimension {dimensions}; {}.",
                describe(options)
            )
        }
    };
    match plan.omits_by_delta {
        true => {
            covered
                + " The lines by Δ are left out, as they would be huge; name by_delta among the metrics to have them."
        }
        false => covered,
    }
}

fn describe(options: &Options) -> String {
    let mut parts = vec![match options.lengths == Values::side() {
        true => "lines as long as the side".to_owned(),
        false => format!("length {}", options.lengths),
    }];
    if options.wraps != [Wrap::None] {
        parts.push(listed(options.wraps.iter().map(Wrap::describe)));
    }
    if options.rules != [Rule::TicTacToe] {
        parts.push(format!(
            "the {} {}",
            if options.rules.len() == 1 { "rule" } else { "rules" },
            listed(&options.rules)
        ));
    }
    parts.join("; ")
}
