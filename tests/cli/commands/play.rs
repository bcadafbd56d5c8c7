//! `toolkit play`, end to end.

use assert_cmd::cargo::cargo_bin_cmd;

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/certificates");

/// Checks the exit status, and gives stdout and then stderr.
fn play(status: i32, args: &str, input: impl Into<Vec<u8>>) -> (String, String) {
    let mut command = cargo_bin_cmd!("toolkit");
    command.current_dir(STORED).arg("play").args(args.split(' ')).write_stdin(input);
    let run = command.assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.to_vec()).unwrap();
    (text(&run.get_output().stdout), text(&run.get_output().stderr))
}

fn every_cell(cells: usize) -> String {
    (0..cells).map(|cell| format!("{cell}\n")).collect()
}

#[test]
fn each_kind_of_strategy_plays_to_the_end() {
    let (first, second) = ("first player wins", "second player wins");
    for (args, cells, endings) in [
        ("3^3", 27, &[first][..]),
        ("2x2", 4, &[first]),
        ("1", 1, &[first]),
        ("3x3 --length 4", 9, &["draw"]),
        ("3x3", 9, &["draw", second]),
        ("4x4", 16, &["draw", second]),
        ("--certificate pairing.json", 343, &["draw", second]),
        ("--certificate cover.json", 343, &["draw", second]),
        ("--certificate win.json", 30, &[first]),
    ] {
        let (text, _) = play(0, args, every_cell(cells));
        assert!(endings.contains(&text.lines().last().unwrap()), "{args}: {text}");
    }
}

#[test]
fn a_game_shows_threats_takes_moves_back_and_asks_again() {
    let input = b"undo\n1,1,1\n\xff\n\n3,0,0\n1,0,0\nundo\n(0, 0, 0)\r\n2,2,2\n";
    let (text, errors) = play(0, "3^3", &input[..]);
    insta::assert_snapshot!(format!("{text}----\n{errors}"));
}

#[test]
fn four_axes_make_a_grid_of_grids() {
    let (text, _) = play(0, "2^4", "quit\n0\n");
    let headings: Vec<&str> = text.lines().filter(|row| row.contains("(x,y")).collect();
    assert_eq!(headings, ["   (x,y,0,0)     (x,y,1,0)", "   (x,y,0,1)     (x,y,1,1)"]);
    assert!(text.ends_with("\nunfinished\n"));
}

#[test]
fn it_plays_only_what_is_proved() {
    for (status, args, message) in [
        (2, "5^3 --budget 100", "there is no strategy to play on 5³"),
        (2, "3^9", "there is no strategy to play on 3⁹"),
        (1, "3x3 --certificate win.json", "it is for the board 6×5"),
    ] {
        let (text, error) = play(status, args, "");
        assert!(text.is_empty() && error.contains(message), "{args}: {error}");
    }
}
