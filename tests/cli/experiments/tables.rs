//! Tables with their own headings, digits, order and orientation. 3ⁿ has 1, 8 and 49 lines.

use crate::project::{Project, assert_has};

fn table(keys: &str) -> Project {
    Project::after(format!(
        "parameters: {{side: 3, dimension: 1..3}}\ntables:\n  - {{name: t, {keys}}}\n"
    ))
}

/// The report, with each table's padding taken out.
fn page(project: &Project) -> String {
    project.report("report.md").replace(' ', "")
}

#[test]
fn an_entry_has_its_own_look_and_the_file_has_the_same_order() {
    let project = table(
        "columns: [{value: by_delta(1) / lines, label: straight, places: 1, show: percent}], sort: -lines",
    );
    assert_has(&page(&project), "|dimension|straight|");
    assert_has(&page(&project), "|3|55.1%|\n|2|75.0%|\n|1|100.0%|");
    assert_has(&project.report("tables/t.csv"), "\n3,0.551020\n2,0.75\n1,1");
}

#[test]
fn a_heading_can_hold_mathematics_and_a_column_has_no_idle_places() {
    let columns = "columns: [{value: lines/4, label: {math: 'a quarter of $L_n$'}}]";
    assert_has(&page(&table(columns)), "|aquarterof$L_{n}$|");
    assert_has(&page(&table(&format!("{columns}, transpose: true"))), "$L_{n}$|0.25|2.00|12.25|");
}

#[test]
fn a_small_value_beside_large_ones_keeps_its_digits() {
    assert_has(&page(&table("columns: [1000^(n-1)/700]")), "|1|≈\u{a0}1.429\u{a0}×\u{a0}10⁻³|");
    assert_has(&page(&table("columns: [n/10]")), "|1|0.1|");
}

#[test]
fn a_transposed_table_is_so_in_its_file_too() {
    let project = table("columns: [cells, lines], transpose: true");
    assert_has(&page(&project), "|cells|3|9|27|\n|lines|1|8|49|");
    assert_has(&project.report("tables/t.csv"), "\nlines,1,8,49");
}

#[test]
fn derivations_stand_side_by_side_and_nothing_speaks_of_the_tool() {
    let project = Project::after(
        "parameters: {side: 2..5, dimension: 1..4}\nderivations: all\nclaims:\n  - {name: mine, formula: ((a+2)^n - a^n)/2, argument: Grow it.}\n",
    );
    let report = project.report("report.md");
    let row = report.lines().find(|row| row.starts_with('|') && row.contains("mine")).unwrap();
    assert_has(row, "L = ");
    assert_has(row, "76");
    assert_has(&report, "one sum in other words");
    assert!(!report.contains("wrap = none") && !report.contains("also tried"));
}
