//! `toolkit solve`, end to end.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::tempdir;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificates");

/// Runs `solve` in a folder and checks its exit status. It gives stdout, and then stderr.
fn solve_in(folder: &Path, status: i32, args: &str) -> (String, String) {
    let mut command = cargo_bin_cmd!("toolkit");
    let run = command.current_dir(folder).arg("solve").args(args.split(' ')).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn solve(status: i32, args: &str) -> (String, String) {
    solve_in(Path::new(STORED), status, args)
}

fn answer(args: &str) -> Value {
    serde_json::from_str(&solve(0, &format!("{args} --json")).0).unwrap()
}

#[test]
fn outcomes_come_with_reasons() {
    for (args, outcome, reason) in [
        ("3^3", "first-player-win", "search"),
        ("3x3 --rule hales-jewett", "draw", "search"),
        ("3x3 --wrap all", "first-player-win", "search"),
        ("3x3 --length 4", "draw", "no-lines"),
        ("5^3 --budget 1_000", "unknown", "budget"),
        ("7^3", "draw", "cover"),
        ("3^100000", "first-player-win", "no-drawn-filling"),
        ("4^100000", "unknown", "too-large"),
    ] {
        let answer = answer(args);
        assert_eq!([&answer["outcome"], &answer["reason"]], [outcome, reason], "{args}");
    }
    assert_eq!(answer("5^3 --budget 1_000")["positions"], 1000);
    assert_eq!(
        solve(0, "4^2").0,
        "board: 4×4\noutcome: draw\nreason: erdos-selfridge\n\nThe second player can block every \
         line, by the Erdős–Selfridge theorem: the number of lines (10) plus the most through one \
         cell (3) is less than 2⁴.\nThere is no gravity: a player may take any free cell.\n"
    );
}

#[test]
fn a_position_may_be_won_by_either_player() {
    for (moves, outcome, next) in [
        ("1,1;0,0;2,2;2,0", "draw", json!([1, 0])),
        ("0,0;1,1;1,0;0,1", "first-player-win", json!([2, 0])),
        ("(0,0)(1,1)(2,2)(0,1)(2,0)", "second-player-win", json!([2, 1])),
        ("4;1;0", "first-player-win", Value::Null),
    ] {
        let answer = answer(&format!("3x3 --after {moves}"));
        assert_eq!((&answer["outcome"], &answer["move"]), (&json!(outcome), &next), "{moves}");
    }
    let (over, _) = solve(0, "3x3 --after 0;3;1;4;2");
    assert!(over.contains("The game is over: the first player has completed (0,0) (1,0) (2,0)."));
}

#[test]
fn a_drawn_board_has_an_opening_move() {
    for (board, centre) in [("3x3", json!([1, 1])), ("7^3", json!([3, 3, 3]))] {
        let answer = answer(&format!("{board} --after="));
        assert_eq!((&answer["outcome"], &answer["move"]), (&json!("draw"), &centre));
    }
}

#[test]
fn a_strategy_is_explained() {
    let texts = ["3^3", "3x3", "--verify win.json", "3^9"]
        .map(|args| solve(0, &format!("{args} --explain")).0);
    insta::assert_snapshot!(texts.join("\n----\n"));
    let strategy = &answer("3^3 --explain")["strategy"];
    let alike =
        strategy["openings"].as_array().unwrap().iter().map(|o| o["alike"].as_u64().unwrap());
    assert_eq!(alike.collect::<Vec<_>>(), [8, 6, 12], "the corners, faces and edges of a cube");
    assert_eq!(strategy["main_line"]["moves"][0], json!([1, 1, 1]));
}

#[test]
fn bad_input_is_named() {
    for (args, message) in [
        ("3x3 --after 1,1;1,1", "move 2, (1,1), is on a cell that was taken at move 1"),
        ("3x3 --after 0;3;1;4;2;5", "move 6, (2,1), comes after the end of the game"),
        ("3x3 --after 3,0", "`3,0` is not a cell of 3×3"),
        ("3x3 --after 4 --certificate absent.json", "there is no certificate absent.json"),
        ("3^30 --after 4", "too large to play on"),
        ("3x3 --budget lots", "as a number of positions, such as"),
        ("--verify win.json --length 5", "<BOARD>"),
        ("--verify absent.json", "cannot read absent.json"),
    ] {
        let (_, error) = solve(2, args);
        assert!(error.contains(message), "{args}: {error}");
    }
}

/// These files stand for those that users have published. Never regenerate them.
#[test]
fn stored_version_1_certificates_still_verify() {
    for (name, outcome) in [
        ("win", "first-player-win"),
        ("draw", "draw"),
        ("pairing", "draw"),
        ("erdos-selfridge", "draw"),
        ("no-lines", "draw"),
        ("short-lines", "first-player-win"),
        ("cover", "draw"),
        ("no-drawn-filling", "first-player-win"),
        ("draw-by-pairings", "draw"),
        ("win-with-blocks", "first-player-win"),
    ] {
        let answer = answer(&format!("--verify {name}.json"));
        assert_eq!((&answer["verified"], &answer["outcome"]), (&json!(true), &json!(outcome)));
    }
}

#[test]
fn a_certificate_answers_with_no_budget_and_is_left_alone() {
    let folder = tempdir().unwrap();
    solve_in(folder.path(), 0, "3^3 --certificate c.json");
    let file = folder.path().join("c.json");
    let marked = fs::read_to_string(&file).unwrap() + "\n\n";
    fs::write(&file, &marked).unwrap();
    for source in ["3^3 --certificate", "--verify"] {
        let args = format!("{source} c.json --budget 0 --after 1,1,1;0,0,0");
        let (text, _) = solve_in(folder.path(), 0, &args);
        assert!(text.contains("reason: certificate") && text.contains("winning move: ("), "{text}");
    }
    assert_eq!(fs::read_to_string(&file).unwrap(), marked);
}

#[test]
fn a_wrong_certificate_exits_1_and_an_unreadable_one_2() {
    assert!(solve(1, "6x6 --length 4 --verify win.json").0.contains("it is for the board 6×5"));
    let sound = fs::read_to_string(Path::new(STORED).join("win.json")).unwrap();
    let folder = tempdir().unwrap();
    for (from, to, status, message) in [
        ("6x5", "5x6", 1, "rejected"),
        ("first-player-win", "draw", 1, "rejected"),
        ("\"length\":4", "\"length\":5", 1, "rejected"),
        ("\"version\":1", "\"version\":3", 2, "is of version 3"),
        ("\"version\":1", "\"version\":2", 2, "version 2 has a `game`"),
        ("\"entries\"", "\"moves\"", 2, "cannot be read as a certificate"),
        ("]}}}", "", 2, "cannot be read as a certificate"),
    ] {
        fs::write(folder.path().join("c.json"), sound.replace(from, to)).unwrap();
        for args in ["--verify c.json", "--verify c.json --after 0"] {
            let (text, error) = solve_in(folder.path(), status, args);
            assert!(!text.contains("outcome: first") && (text + &error).contains(message), "{to}");
        }
    }
}

#[test]
fn only_a_certificate_is_overwritten_and_only_by_a_proof() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("notes.json"), "{\"version\": 1}").unwrap();
    let (_, error) = solve_in(folder.path(), 2, "3x3 --certificate notes.json");
    assert!(error.contains("is not a certificate"));
    assert_eq!(read("notes.json"), "{\"version\": 1}");

    for args in ["3^3 --budget 0", "3^3"] {
        solve_in(folder.path(), 0, &format!("{args} --certificate c.json"));
    }
    solve_in(folder.path(), 0, "5^3 --budget 10 --certificate unknown.json");
    assert!(read("c.json").contains("strategy"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_certificate_goes_through_a_link_and_not_over_a_read_only_file() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [file, link] = ["c.json", "link.json"].map(|name| folder.path().join(name));
    solve_in(folder.path(), 0, "3^3 --budget 0 --certificate c.json");
    symlink(&file, &link).unwrap();
    solve_in(folder.path(), 0, "3^3 --certificate link.json");
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap().contains("strategy"));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o444)).unwrap();
    let (_, error) = solve_in(folder.path(), 2, "3^3 --certificate c.json");
    assert!(error.contains("read-only") && fs::read_to_string(&file).unwrap().contains("3^3"));
}
