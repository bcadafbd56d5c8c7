//! Bad input gets its place and remedy, exit status 2, and nothing written.

use crate::project::Project;

const SWEEP: &str = "parameters:\n  side: 3\n  dimension: 1..4\n";

fn refusals(experiments: &[String]) -> String {
    let refusal = |experiment: &String| {
        let project = Project::new();
        let run = project.run_experiment(experiment).with_status(2);
        assert!(project.reports().is_empty() && run.stdout.is_empty(), "{experiment}");
        run.stderr
    };
    experiments.iter().map(refusal).collect::<Vec<_>>().join("\n")
}

#[test]
fn mistakes_in_an_experiment() {
    let whole = [
        "",
        "title: no boards",
        "side: 3\ndimension: 2",
        "parameters:\n  side: 3",
        "parameters:\n  side: 3\n  dimension: 30..1",
        "parameters:\n  side: []\n  dimension: 2",
        "parameters:\n  side: 3\n  dimension: 1,000",
        "parameters:\n  side: 3\n  side: 4\n  dimension: 2",
        "parameters:\n  side: 3\n\tdimension: 2",
        "parameters: {side: 3, dimension: 2, length: 4..side}",
        "parameters: {side: 3, dimension: 1..3, wrap: [1, 3]}",
        "parameters: {side: 3, dimension: 2, wrap: all, rule: progression}",
        "boards: [4^3, 7x6]",
        "parameters: {side: [10, 1,500], dimension: 2}",
        "title:\u{a0}T\nboards: 4^3",
    ];
    let added = [
        "title: Δ ≈ π\nmetric: [lines]",
        "metrics: [lines, line_per_cell]",
        "title: Lines: a study",
        "version: 2",
        "---\ntitle: another",
        "charts:\n  - y: grwth",
        "charts:\n  - {name: ../../escape, y: lines}",
        "charts:\n  - {name: a, y: lines}\n  - {name: A, y: cells}",
        "charts:\n  - {y: lines, width: 85}",
        "charts:\n  - {y: lines, x_range: 1..18446744073709551615}",
        "charts:\n  - {y: lines, scale: log, y_range: 0..10}",
        "charts:\n  - {kind: pairing, board: 3x3}",
        "claims:\n  - formula: (a + 2)^n - * 3",
        "claims:\n  - formula: \"\\frac{a}{2}\"",
        "claims:\n  - formula: \"a \\times n\"",
        "claims:\n  - values: [1, 8]",
        "columns:\n  lines: 2 * cells",
    ];
    let all =
        whole.map(str::to_owned).into_iter().chain(added.map(|rest| format!("{SWEEP}{rest}")));
    insta::assert_snapshot!(refusals(&all.collect::<Vec<_>>()));
}

#[test]
fn limits_of_an_experiment() {
    let aliases: String = (1..9)
        .map(|level| format!("_{level}: &a{level} [{}]\n", format!("*a{}, ", level - 1).repeat(30)))
        .collect();
    insta::assert_snapshot!(refusals(&[
        "parameters:\n  side: 3\n  dimension: 1..999999999999".into(),
        "parameters:\n  side: 99999999999999999999999\n  dimension: 2".into(),
        "parameters:\n  side: 1..2000\n  dimension: 1..2000".into(),
        "parameters:\n  side: 3\n  dimension: 1..100000\nmetrics: [by_delta]".into(),
        "parameters:\n  side: 3\n  dimension: 1..9000\nmetrics: [factors]".into(),
        "parameters:\n  side: 2..60\n  dimension: 1..3\ncharts: {y: lines}".into(),
        format!("{SWEEP}_0: &a0 x\n{aliases}"),
        format!("{SWEEP}# {}", "x".repeat(3_000_000)),
        format!("{SWEEP}charts: {{kind: board, board: 3^7}}"),
        format!("{SWEEP}charts: {{kind: lines-through, board: 40x40}}"),
        format!("{SWEEP}columns:\n  huge: 9^9^9^9"),
    ]));
}

#[test]
fn mistakes_in_a_command() {
    let commands = [
        "count 7x6",
        "count 3^0",
        "count three",
        "count 3^3 --wrap 4",
        "count 3^3 --wrap all --rule hales-jewett",
        "count 3^3 --rule progresion",
        "count 3x3 --cell 3,0",
        "count 3^9999999",
        "count 3^30 --enumerate",
        "lines 100^50",
        "run",
    ];
    let refusal =
        |args| format!("$ toolkit {args}\n{}", Project::new().run(args).with_status(2).stderr);
    insta::assert_snapshot!(commands.map(refusal).join("\n"));
}
