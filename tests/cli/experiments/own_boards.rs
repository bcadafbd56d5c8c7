//! Files of lines, boards with cells taken out, and the Maker-Breaker game, outside `solve`.

use serde_json::{Value, json};

use super::answers::{json, printed_by};
use crate::project::{Project, assert_has};

const FANO: &str = "A B C\nA D E\nA F G\nB D F\nB E G\nC D G\nC E F\n";

fn with_fano() -> Project {
    let project = Project::new();
    project.write("fano.txt", FANO);
    project
}

fn column(project: &Project, name: &str) -> Value {
    project.data()["rows"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn the_fano_plane_has_the_counts_that_play_gives() {
    let row =
        json(&with_fano(), &["count", "fano.txt", "--metrics", "all", "--cell", "G", "--json"]);
    let expected = json!({
        "board": "fano.txt", "side": null, "dimension": null, "length": 3, "cells": "7", "lines": "7",
        "lines_through": {"3": "7"}, "cell": "G", "lines_through_cell": "3", "outcome": "first-player-win",
        "positions": "715", "positions_by_result": {"first": "70", "second": "28", "draw": "0"},
        "tree_nodes": "10676", "growth": null, "by_delta": null, "symmetries": null,
    });
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(row.get(name), Some(value), "{name}");
    }
}

#[test]
fn what_lines_prints_is_the_same_board() {
    let project = with_fano();
    let counts = |board: &str| {
        let metrics = "cells,lines,by_delta,commonest_delta,factors,lines_through,games,outcome";
        let command = format!("count {board} --metrics {metrics} --json");
        let row = json(&project, &Vec::from_iter(command.split(' ')));
        Vec::from_iter(metrics.split(',').map(|name| row[name].clone()))
    };
    for board in ["4x3 -k 3", "3x3 --wrap all", "4x3 -k 3 --without 0,0", "fano.txt --without A"] {
        for (format, file) in [("text", "b.txt"), ("csv", "b.csv"), ("json", "b.json")] {
            let list = |board: &str| {
                project.run(&format!("lines {board} --format {format}")).with_status(0).stdout
            };
            project.write(file, list(board));
            assert_eq!(counts(file), counts(board), "{board} as {format}");
            assert_eq!(list(file), list(board));
        }
    }
    assert_eq!(project.run("lines fano.txt --through B --without E").stdout, "A B C\nB D F\n");
    assert_eq!(
        project.run("lines 3x3 --without 1,1 --one-based --delta 2 --flat").stdout,
        "3 5 7\n"
    );
    assert_eq!(project.run("lines b.txt --delta 1").status, 2);
}

#[test]
fn no_row_of_a_spreadsheet_is_lost_or_taken_for_a_line_in_silence() {
    let project = Project::new();
    let lines = |file: &str| {
        project.write("b.csv", file);
        project.run("lines b.csv")
    };
    assert_eq!(lines("Cell_1,Cell_2\r\nA,B\r\n").stdout, "A B\n");
    assert_eq!(lines("cell_1,cell_2\ncell_2,cell_3\n").stdout, "cell_1 cell_2\ncell_2 cell_3\n");
    assert_has(&lines("cell_2,cell_1\nA,B\n").with_status(2).stderr, "like a heading");
    assert_has(&lines("A,B\n#REF!,C\n").with_status(2).stderr, "b.csv:2:");
}

#[test]
fn an_experiment_mixes_boards_and_games() {
    let project = with_fano();
    let experiment =
        "boards: [3x3, fano.txt, {board: 3x3, without: [1, 1]}, {board: fano.txt, without: [A, B]}]
parameters: {game: [ordinary, maker-breaker]}
metrics: [lines, by_delta, lines_through, positions_by_move, outcome]
columns: {area: a^n, marks: k lines}
formats: [markdown, html, latex, csv, json]";
    project.run_experiment(experiment).with_status(0);
    assert_eq!(column(&project, "lines"), json!(["8", "8", "7", "7", "4", "4", "2", "2"]));
    // By minimax.
    let outcomes = "draw maker-win first-player-win maker-win draw breaker-win draw breaker-win";
    assert_eq!(column(&project, "outcome"), Value::from_iter(outcomes.split(' ')));
    let fano = &project.data()["rows"][3];
    assert_eq!(
        json!([fano["area"], fano["marks"]["decimal"], fano["positions_by_move"]]),
        json!([null, "21", null])
    );
    assert_has(&project.report("data.csv"), "\n,,3,fano.txt,maker-breaker,7,maker-win,");
    assert_has(&project.report("report.md"), "Maker wins on 2 boards");

    project
        .run_experiment(format!(
            "{experiment}\nwhere: game = maker-breaker and outcome = maker-win"
        ))
        .with_status(0);
    assert_eq!(column(&project, "board"), json!(["3^2", "fano.txt"]));
}

#[test]
fn each_game_has_its_own_map() {
    let project = Project::after(
        "parameters: {side: 3..4, dimension: 1..2, game: [ordinary, maker-breaker]}\nmetrics: outcome",
    );
    let [ordinary, other] = ["outcomes", "outcomes-maker-breaker"]
        .map(|name| project.report(&format!("figures/{name}.svg")));
    assert!(ordinary.contains(">draw<") && !ordinary.contains("Maker wins"));
    assert!(
        other.contains(">Maker wins<")
            && other.contains(">Breaker wins<")
            && !other.contains(">draw<")
    );
}

#[test]
fn calls_keep_the_names_of_cells() {
    let calls = [
        ("lines(board='fano.txt', through='A', without='B')", "2"),
        ("lines(board='fano.txt', without=['A', 'B'])", "2"),
        ("lines(board='3^3', without=[[0, 0, 0], [2, 2, 2]])", "36"),
        ("lines(board='3x3', without=[1, 1], delta=2)", "0"),
        ("lines(board='3^3', without='centre', through='corner')", "6"),
        ("best_move(board='fano.txt', after='A D B E')", "C"),
        ("outcome(board='3x3', game='maker-breaker')", "Maker wins"),
        ("outcome(board='3x3', game='maker-breaker', after='0 4 1 2 3 6')", "Breaker wins"),
    ];
    let project = with_fano();
    assert_eq!(
        printed_by(&project, "", &calls.map(|call| call.0.to_owned())),
        calls.map(|call| call.1)
    );
    let asked =
        ["outcome(board='3x3')", "outcome(board='3x3', game='ordinary')"].map(str::to_owned);
    assert_eq!(printed_by(&project, "game: maker-breaker", &asked), ["Maker wins", "draw"]);
}

#[test]
fn what_needs_a_whole_box_is_refused() {
    let project = with_fano();
    for (experiment, why) in [
        ("boards: fano.txt\nclaims: 7", "a claim needs a whole box"),
        (
            "boards: {board: 3x3, without: centre}\nderivations: all",
            "a derivation needs a whole box",
        ),
        ("boards: {board: fano.txt, wrap: all}", "`wrap` has no meaning"),
        ("boards: fano.txt\nparameters: {length: 4}", "`length` has no meaning"),
        ("boards: {board: fano.txt, without: Z}", "`Z` is not a cell"),
        ("boards: fano.txt\ncharts: {kind: board}", "coordinates"),
    ] {
        assert_has(&project.run_experiment(experiment).with_status(2).stderr, why);
    }
    assert_has(
        &project.run("count fano.txt --enumerate").with_status(2).stderr,
        "needs a whole box",
    );
}

#[test]
fn a_certificate_is_verified_if_it_is_needed() {
    let project = with_fano();
    project.run("solve fano.txt --certificate fano.json").with_status(0);
    project.run("solve 4x4 --game maker-breaker --certificate four.json.gz").with_status(0);
    project.run("solve 3^3 --certificate cube.json").with_status(0);
    let cube = std::fs::read_to_string(project.path("cube.json")).unwrap();
    project.write("cube.json", cube.replace("first-player-win", "draw"));

    let keys = "budget: 0\ncertificates: [fano.json, four.json.gz, cube.json]";
    let boards = "boards: [fano.txt, {board: 4x4, game: maker-breaker}, 4x4]";
    project.run_experiment(format!("{keys}\n{boards}\nmetrics: outcome")).with_status(0);
    assert_eq!(column(&project, "outcome"), json!(["first-player-win", "breaker-win", "draw"]));
    let after = ["outcome(board='fano.txt', after='A')".to_owned()];
    assert_eq!(printed_by(&project, keys, &after), ["first player wins"]);

    project.run_experiment(format!("{keys}\nboards: 3^3\nmetrics: lines")).with_status(0);
    let rejected =
        project.run_experiment(format!("{keys}\nboards: 3^3\nmetrics: outcome")).with_status(2);
    assert_has(&rejected.stderr, "cube.json is rejected");
    assert_has(&rejected.stderr, "e.yaml:2:");
}
