//! The numbers that a paper's prose quotes, under names that LaTeX can take as macros.

use super::finding::Finding;
use super::model::Headline;
use super::text::capitalised;
use crate::base::exact::{grouped, in_words, readable};
use crate::study::engine::Results;
use crate::study::plan::Plan;

pub fn of(plan: &Plan, results: &Results, findings: &[Finding]) -> Vec<Headline> {
    let mut numbers = vec![("BoardCount".to_owned(), grouped(results.rows.len()))];
    if let Some(last) = results.rows.last() {
        let board = &last.case.board;
        numbers.push(("LastBoard".into(), board.shape().to_string()));
        numbers.extend(board.side().map(|side| ("LastSide".into(), grouped(side))));
        numbers.push(("LastDimension".into(), grouped(board.dimension())));
        numbers.push(("LastLength".into(), grouped(board.length())));
        for (position, column) in plan.columns.iter().enumerate() {
            if let Some(value) = last.number(Some(position)) {
                let name = format!("Last{}", camel_case(column.name()));
                numbers.extend([
                    (name.clone(), readable(&value)),
                    (name + "InWords", in_words(&value)),
                ]);
            }
        }
    }
    for finding in findings {
        match finding {
            Finding::Overtake { parameter, at, .. } => {
                numbers.push((format!("Overtake{}", capitalised(parameter)), grouped(at)))
            }
            Finding::GrowthLimit { limit, per_cell_limit, .. } => {
                numbers.extend([
                    ("GrowthLimit".into(), limit.clone()),
                    ("LinesPerCellGrowthLimit".into(), per_cell_limit.clone()),
                ]);
            }
            _ => {}
        }
    }
    let mut headlines: Vec<Headline> = Vec::new();
    for (name, text) in numbers {
        if headlines.iter().all(|other| other.name != name) {
            headlines.push(Headline { name, text });
        }
    }
    headlines
}

/// `lines_per_cell` as `LinesPerCell`, and `top_2` as `TopTwo`.
fn camel_case(name: &str) -> String {
    const DIGITS: [&str; 10] =
        ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"];
    let spelled = |c: char| {
        c.to_digit(10).map_or_else(|| c.to_string(), |digit| DIGITS[digit as usize].to_owned())
    };
    name.split('_').map(capitalised).collect::<String>().chars().map(spelled).collect()
}
