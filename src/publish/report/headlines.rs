//! The numbers that a paper's prose quotes, under names that LaTeX can take as macros.

use std::collections::BTreeSet;

use crate::base::exact::Shown;
use crate::base::exact::grouped;
use crate::publish::page::finding::Finding;
use crate::publish::page::model::Headline;
use crate::publish::page::text::capitalised;
use crate::study::engine::Results;
use crate::study::plan::Plan;

pub fn of(plan: &Plan, results: &Results, findings: &[Finding]) -> Vec<Headline> {
    let mut numbers = vec![("BoardCount".to_owned(), grouped(results.rows.len()))];
    if let Some(last) = results.rows.last() {
        let board = &last.case.board;
        numbers.push((
            "LastBoard".into(),
            board.regular().map_or(board.to_string(), |board| board.shape().to_string()),
        ));
        numbers.extend(board.side().map(|side| ("LastSide".into(), grouped(side))));
        numbers.extend(board.dimension().map(|axes| ("LastDimension".into(), grouped(axes))));
        numbers.push(("LastLength".into(), grouped(board.length())));
        for (position, column) in plan.columns.iter().enumerate() {
            let Some(value) = last.value(Some(position)) else { continue };
            let name = format!("Last{}", camel_case(&column.slug()));
            numbers.extend(
                value.shown(|it| Shown::within(it, 24)).map(|it| (name.clone(), it.marked())),
            );
            numbers.extend(
                value.shown(Shown::briefly).map(|it| (name + "InWords", it.after("about "))),
            );
        }
    }
    let mut found = Vec::new();
    for finding in findings {
        match finding {
            Finding::Overtake { parameter, at, .. } => {
                found.push((format!("Overtake{}", capitalised(parameter)), grouped(at)))
            }
            Finding::GrowthLimit { limit, per_cell_limit, .. } => {
                found.extend([
                    ("GrowthLimit".into(), limit.clone()),
                    ("LinesPerCellGrowthLimit".into(), per_cell_limit.clone()),
                ]);
            }
            _ => {}
        }
    }
    // A finding may be stated several times, and the first is the headline.
    let mut stated = BTreeSet::new();
    numbers.extend(found.into_iter().filter(|(name, _)| stated.insert(name.clone())));
    named_apart(numbers)
}

/// Makes the names unique, by adding `Again` to each later use of a name.
fn named_apart(numbers: Vec<(String, String)>) -> Vec<Headline> {
    let wanted: BTreeSet<String> = numbers.iter().map(|(name, _)| name.clone()).collect();
    let mut given = BTreeSet::new();
    let headline = |(mut name, text): (String, String)| {
        if given.contains(&name) {
            while given.contains(&name) || wanted.contains(&name) {
                name += "Again";
            }
        }
        given.insert(name.clone());
        Headline { name, text }
    };
    numbers.into_iter().map(headline).collect()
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
