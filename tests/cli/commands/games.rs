//! `solve` and `play` on a user's own board, in the Maker-Breaker game, and from a position.

use serde_json::{Value, json};

use crate::project::{Project, assert_has};

const FANO: &str = "A B C\nA D E\nA F G\nB D F\nB E G\nC D G\nC E F\n";

fn solve(project: &Project, args: &str) -> Value {
    serde_json::from_str(&project.run(&format!("solve {args} --json")).with_status(0).stdout)
        .unwrap()
}

#[test]
fn both_games_have_their_known_outcomes() {
    let project = Project::new();
    project.write("fano.txt", format!("\u{feff}{}", FANO.replace('\n', "\r\n")));
    project.write("rook.txt", project.run("lines 3x3 --delta 1").stdout);
    for (board, ordinary, maker_breaker) in [
        ("3x3", "draw", "maker-win"),
        ("3x3 --without 1,1", "draw", "breaker-win"),
        ("rook.txt", "draw", "breaker-win"),
        ("fano.txt", "first-player-win", "maker-win"),
        ("6x4 -k 4", "draw", "breaker-win"),
        ("5x5 -k 4", "draw", "maker-win"),
        ("7^3", "draw", "breaker-win"),
    ] {
        assert_eq!(solve(&project, board)["outcome"], ordinary, "{board}");
        let answer = solve(&project, &format!("{board} --game maker-breaker"));
        assert_eq!([&answer["game"], &answer["outcome"]], ["maker-breaker", maker_breaker]);
    }
    for board in ["12^6 -k 5", "5^7", "4^100", "3^3", "3x3 --wrap all"] {
        let answer = solve(&project, &format!("{board} --game maker-breaker"));
        assert_eq!([&answer["outcome"], &answer["reason"]], ["maker-win", "beck"], "{board}");
    }
    // 51,012 lines on 15,625 cells are too few.
    assert_eq!(solve(&project, "5^6 --game maker-breaker")["outcome"], "unknown");
}

#[test]
fn every_listing_is_a_board_with_the_same_search() {
    let project = Project::new();
    let whole = solve(&project, "5x4 -k 4");
    for (file, flags) in [("a.txt", "text"), ("a.csv", "csv"), ("a.json", "json --one-based")] {
        for (flat, has_coordinates) in [("", true), (" --flat", false)] {
            project
                .write(file, project.run(&format!("lines 5x4 -k 4 --format {flags}{flat}")).stdout);
            let answer = solve(&project, file);
            assert_eq!(answer["outcome"], "draw");
            assert_eq!(answer["positions"] == whole["positions"], has_coordinates, "{file}{flat}");
        }
    }
}

#[test]
fn cells_keep_their_names() {
    let project = Project::new();
    project.write("fano.txt", FANO);
    let answer = solve(&project, "fano.txt --after A,D,B,E");
    assert_eq!([&answer["after"], &answer["move"]], [&json!(["A", "D", "B", "E"]), &json!("C")]);
    assert_eq!(solve(&project, "fano.txt --position XX.OO..")["move"], "C");
    for position in ["XX./O.O/...", "XX.OO..."] {
        let answer = solve(&project, &format!("3x3 --without 1,1 --position {position}"));
        assert_eq!(answer["move"], json!([2, 0]));
    }
    for (args, message) in [
        ("fano.txt --after H", "`H` is not a cell of fano.txt"),
        ("fano.txt --length 3", "no meaning for a file"),
        ("3x3 --without 1,1 --after 1,1", "it was taken out"),
        ("3x3 --without 1,1 --position .../.X./...", "a mark at (1,1)"),
        ("3x3 --position XXX/OOO/...", "play cannot reach"),
    ] {
        assert_has(&project.run(&format!("solve {args}")).with_status(2).stderr, message);
    }
}

#[test]
fn a_certificate_holds_its_lines_and_its_game() {
    let project = Project::new();
    project.write("fano.txt", FANO);
    for _ in 0..2 {
        project.run("solve fano.txt --game maker-breaker --certificate c.json.gz").with_status(0);
    }
    assert!(std::fs::read(project.path("c.json.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(solve(&project, "--verify c.json.gz")["outcome"], "maker-win");
    project.run("solve fano.txt --game maker-breaker --verify c.json.gz").with_status(0);
    project.run("solve fano.txt --verify c.json.gz").with_status(1);
    project
        .run("solve fano.txt --without A --game maker-breaker --verify c.json.gz")
        .with_status(1);
    project.write("plain.gz", FANO);
    project.run("solve --verify plain.gz").with_status(2);
    project.run("solve 3x3 --certificate plain.gz").with_status(2);

    project.run("solve 3x3 --game maker-breaker --certificate c.json").with_status(0);
    let text = std::fs::read_to_string(project.path("c.json")).unwrap();
    let changed =
        text.replace("maker-breaker", "ordinary").replace("maker-win", "first-player-win");
    project.write("c.json", changed);
    assert_has(&project.run("solve --verify c.json").with_status(1).stdout, "no answer");
}

#[test]
fn maker_wins_in_play() {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("toolkit");
    let moves = "0\n1\n2\n3\n4\n5\n6\n7\n8\n";
    let run = command.args(["play", "3x3", "--game", "maker-breaker"]).write_stdin(moves).assert();
    assert!(run.success().get_output().stdout.ends_with(b"Maker wins\n"));
}
