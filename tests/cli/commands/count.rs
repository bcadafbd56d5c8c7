use std::io::Read;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::project::{Project, assert_has};

fn row(args: &str) -> Value {
    serde_json::from_str(&Project::new().run(&format!("count {args} --json")).with_status(0).stdout)
        .unwrap()
}

#[test]
fn says_how_it_read_the_board_and_gives_the_breakdown() {
    insta::assert_snapshot!(Project::new().run("count 12^6 --length 5").with_status(0).stdout);
}

#[test]
fn json_is_a_row_of_the_data_file() {
    let expected = json!({
        "side": 3, "dimension": 2, "length": 3, "cells": "9", "lines": "8",
        "lines_per_cell": {"numerator": "8", "denominator": "9", "decimal": "0.888889"},
        "growth": {"numerator": "8", "denominator": "1", "decimal": "8"},
        "by_delta": ["6", "2"]
    });
    assert_eq!(row("3x3"), expected);
    assert_eq!(
        Project::after("parameters: {side: 3, dimension: 2}").data()["rows"],
        json!([expected])
    );
}

#[test]
fn boxes_tori_and_cells() {
    let connect_four = row("7x6 --length 4 --cell 3,2");
    assert_eq!(
        [&connect_four["lines"], &connect_four["lines_through_cell"], &connect_four["growth"]],
        [&json!("69"), &json!("13"), &Value::Null]
    );
    assert_eq!(row("3^4 --wrap all")["lines"], "1080");
    assert_eq!(
        row("3x3 --metrics lines_through")["lines_through"],
        json!({"2": "4", "3": "4", "4": "1"})
    );
    assert_eq!(row("12^6 --length 5 --metrics factors")["factors"]["text"], "2^14 * 5 * 37 * 79");
}

#[test]
fn walking_confirms_the_formula() {
    let walked = row("12^6 --length 5 --enumerate");
    assert_eq!([&walked["lines"], &walked["formula_agrees"]], [&json!("239452160"), &json!(true)]);
}

#[test]
fn a_huge_breakdown_is_left_out_with_a_note() {
    let run = Project::new().run("count 3^100000").with_status(0);
    assert_has(&run.stderr, "`by_delta` is left out");
    assert!(run.stdout.len() > 69_897 && !run.stdout.contains('Δ'));
    let project = Project::after("parameters: {side: 3, dimension: 100000}");
    assert_has(&project.report("report.md"), "The lines by Δ are left out");
}

#[test]
fn a_closed_pipe_is_no_error() {
    for args in [&["count", "3^300000"][..], &["lines", "3^9"]] {
        let project = Project::new();
        let mut child =
            project.command(args).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        assert!(child.wait().unwrap().success());
    }
}
