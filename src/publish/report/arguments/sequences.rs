//! A sweep of one parameter, as the integer sequences that the OEIS takes.

use crate::maths::metric;
use crate::publish::page::model::Block;
use crate::publish::page::text::capitalised;
use crate::publish::report::bfiles::{Terms, terms};
use crate::publish::report::charts::captions::condition;
use crate::study::engine::Results;
use crate::study::plan::{Filter, Plan};

/// The OEIS takes about this many characters of terms in an entry.
const MOST_CHARACTERS: usize = 260;

pub fn blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let [variable] = plan.consecutive() else { return Vec::new() };
    let mut blocks = Vec::new();
    for (position, column) in plan.columns.iter().enumerate() {
        if column.is(&metric::CELLS) || column.key().is_some() {
            continue;
        }
        let Ok(Terms { offset, terms }) = terms(position, plan, results) else { continue };
        let mut length = 0;
        let fits = |term: &String| {
            length += term.len() + 2;
            length <= MOST_CHARACTERS + 2
        };
        let terms: Vec<String> = terms.map(|term| term.to_string()).take_while(fits).collect();
        if terms.is_empty() {
            continue;
        }
        let label = capitalised(&column.label());
        blocks.push(Block::paragraph(format!(
            "{label} by {}{}, as the OEIS takes them, with offset {offset}:",
            variable.name(),
            condition(&Filter::default(), plan)
        )));
        blocks.push(Block::code(terms.join(", ")));
    }
    blocks
}
