//! Tables as programs and spreadsheets hold them.

use crate::project::{Project, Run, assert_has};

/// Right tables for 3×3, each under a row that has its name and any flag.
const DECLARATIONS: &str = include_str!("../../data/tables/declarations.txt");
const LAYOUTS: &str = include_str!("../../data/tables/layouts.txt");
const SEVEN: &str = "[0,1,2], [3,4,5], [6,7,8], [0,3,6], [1,4,7], [2,5,8], [0,4,8]";

fn audit(board: &str, table: &str) -> Run {
    let project = Project::new();
    project.write("table", table);
    project.run(&format!("lines {board} --audit table"))
}

/// Checks the status of each table in a file, after an edit.
fn check_all(tables: &str, edit: impl Fn(&str) -> String, status: i32, wanted: &str) {
    let failure = |case: &str| {
        let (name, table) = case.split_once('\n').unwrap();
        let board = if name.ends_with("--one-based") { "3x3 --one-based" } else { "3x3" };
        let run = audit(board, &edit(table));
        (run.status != status || !run.stdout.contains(wanted))
            .then(|| format!("{name}\n{}{}", run.stdout, run.stderr))
    };
    let failures: Vec<String> = tables.split("=== ").skip(1).filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn right_tables_are_right() {
    check_all(DECLARATIONS, str::to_owned, 0, "entries in the table: 8");
    check_all(LAYOUTS, str::to_owned, 0, "entries in the table: 8");
}

#[test]
fn one_slip_is_found_under_any_declaration() {
    // The last 5 in each table is a cell.
    let slip = |table: &str| {
        let (before, after) = table.rsplit_once('5').unwrap();
        format!("{before}1{after}")
    };
    check_all(DECLARATIONS, slip, 1, "Not lines: 1. Duplicates: 0. Missing: 1.");
}

#[test]
fn a_bad_mask_is_shown_with_its_cells() {
    let run = audit("3x3", "[7, 56, 448, 73, 146, 292, 273, 0x55]").with_status(1);
    assert_has(&run.stdout, "read as: bit masks");
    assert_has(&run.stdout, "`0x55` = 0 2 4 6, is not a line: it has 4 cells");
    assert_has(&run.stdout, "missing: 2 4 6");
}

#[test]
fn no_reading_hides_a_fault() {
    for table in [
        format!("[{SEVEN}, [2,4,6], [0,1,5]]"),
        format!("[{SEVEN}, [2,4,6], []]"),
        format!("[[0,0,0], {SEVEN}, [2,4,6]]"),
        format!("[{SEVEN}, [2,4], [6]]"),
        format!("[{SEVEN}, [2,4,-6]]"),
        format!("wins = [{SEVEN}, [2,4,6]]\nmore = [[0,1,5]]"),
        format!("[{SEVEN}, // [2,4,6]\n]"),
        "0 1 2 3\n4 5\n6 7 8\n0 3 6\n1 4 7\n2 5 8\n0 4 8\n2 4 6".to_owned(),
        "[]".to_owned(),
        format!("({SEVEN}\n;; (2 4 6)\n)"),
        format!("[{SEVEN}(*,[2,4,6]*)]"),
        "int wins[] = {0111, 0222, 0444, 0007, 0070, 0700, 0124, 421};".to_owned(),
        "[0x7, 0x38, 0x1c0, 0x49, 0x92, 124, 0x111, 0x54]".to_owned(),
        Project::new().run("lines 3x3").stdout.replace("(2,0)\n", "(2)\n"),
    ] {
        assert_eq!(audit("3x3", &table).status, 1, "{table}");
    }
}

#[test]
fn what_is_not_understood_gets_no_verdict() {
    for (table, message) in [
        (format!("[{SEVEN}, [2,4,5+1]]"), "calculation"),
        (format!("[{SEVEN}, [2,4..6]]"), "calculation"),
        (format!("wins = ANTI + [{SEVEN}]"), "this word may stand for"),
        (format!("[{SEVEN}, ANTI]"), "this word may stand for"),
        (format!("[{SEVEN}, [2,4,LAST]]"), "this word may stand for"),
        (format!("[{SEVEN}, [2,4,6,x]]"), "this word may stand for"),
        (format!("[{SEVEN}, [2,4,6,2.5]]"), "this word may stand for"),
        (format!("[{SEVEN}, [2,4,6], [c1,c5,c7]]"), "this word may stand for"),
        (format!("[{SEVEN},\n#(2,4,6)\n]"), "commented out"),
        (format!("[{SEVEN},\n' {{2,4,6}}\n]"), "commented out"),
        (format!("[{SEVEN},\n%[2,4,6]\n]"), "commented out"),
        (format!("[{SEVEN},\n#if 0\n[2,4,6]\n#endif\n]"), "preprocessor"),
        ("w[0] = [0,1,2]\nw[1] = [3,4,5]\nw[1] = [6,7,8]".to_owned(), "a value twice"),
        (
            format!(
                "[{{cells: {}, at: [0,5,0]}}]",
                SEVEN.replace(", ", ", at: [0,5,0]}, {cells: ")
            ),
            "written unlike",
        ),
        (format!("[{SEVEN}, 2,4,6]"), "outside any entry"),
        (format!("[{SEVEN}, [2,4,6]]\nsetColour(255, 0, 0, 1)"), "written unlike"),
        (format!("[{SEVEN}, [2,4,6]"), "never closed"),
        ("0,1,2\n3,4,#N/A".to_owned(), "spreadsheet"),
        ("[[0,1,2], [10,25,90], [13,77,41]]".to_owned(), "1 of its 3 entries"),
        ("cell_1,cell_2,cell_3\n".to_owned(), "tried: "),
        ("0,1,2\n3,4,５".to_owned(), "not a plain digit"),
        ("no table here".to_owned(), "tried: "),
    ] {
        assert_has(&audit("3x3", &table).with_status(2).stderr, message);
    }
}

/// The lines of a board as indices, each written by `entry`, in square brackets.
fn written(board: &str, entry: impl Fn(&[u32]) -> String) -> String {
    let listing = Project::new().run(&format!("lines {board} --flat")).stdout;
    let cells = |row: &str| Vec::from_iter(row.split(' ').map(|cell| cell.parse().unwrap()));
    format!("[{}]", Vec::from_iter(listing.lines().map(|row| entry(&cells(row)))).join(", "))
}

fn with_cells(board: &str, cell: impl Fn(u32) -> String) -> String {
    written(board, |line| {
        format!("[{}]", Vec::from_iter(line.iter().map(|&it| cell(it))).join(", "))
    })
}

#[test]
fn no_verdict_rests_on_something_that_was_dropped() {
    let plain = |board| with_cells(board, |cell| cell.to_string());
    let masks = |board, bit: fn(u32) -> u32| {
        written(board, |line| format!("{:#x}", line.iter().map(|&it| 1u64 << bit(it)).sum::<u64>()))
    };
    let one_array = with_cells("3x3", |cell| format!("game.now[{cell}]"));
    let names = with_cells("3x3", |cell| {
        format!("Now.{}{}", ['A', 'B', 'C'][cell as usize % 3], cell / 3 + 1)
    });
    let by_row = with_cells("3x3", |cell| {
        format!("{}[{}]", ["top", "mid", "low"][cell as usize / 3], cell % 3)
    });
    let words = ["nw", "n", "ne", "w", "c", "e", "sw", "s", "se"];
    let two = format!("SMALL = {}\nLARGE = {}", plain("3x3"), plain("5x5"));
    for (board, table, cause) in [
        ("3x3", one_array.replacen("now[4]", "before[4]", 1), "arrays of different names"),
        ("3x3", one_array.replacen("game.now[4]", "old.now[4]", 1), "`game.now` and `old.now`"),
        ("3x3", names.replacen("Now.B2", "Old.B2", 1), "`Now` and `Old`"),
        ("3x3", one_array.replacen("game.now[4]", "4", 1), "this one does not"),
        ("3x3", by_row, "arrays of different names"),
        ("3x3", "[r, s, t, [r[0], s[0], t[0]], [r[0], s[1], t[2]]]".into(), "different names"),
        ("5x5", two.clone(), "two tables"),
        ("3x3", two, "two tables"),
        ("3x3", format!("{{x: {0}, o: {0}}}", plain("3x3")), "two tables"),
        ("7x6 --length 4", masks("7x6 --length 4", |cell| cell % 7 * 7 + cell / 7), "spare bits"),
        ("3x3", masks("3x3", |cell| cell / 3 * 8 + cell % 3), "spare bits"),
        ("3x3", with_cells("3x3", |cell| format!("'{}'", words[cell as usize])), "cells are words"),
    ] {
        assert_has(&audit(board, &table).with_status(2).stderr, cause);
    }
    let in_parts = "rows = [[0,1,2], [3,4,5], [6,7,8]]\ncolumns = [[0,3,6], [1,4,7], [2,5,8]]\n\
        diagonals = [Down(0,4,8), Up(2,4,6)]";
    let by_kind =
        "row 0 1 2\nrow 3 4 5\nrow 6 7 8\ncol 0 3 6\ncol 1 4 7\ncol 2 5 8\nx 0 4 8\nx 2 4 6";
    for table in [&one_array, &names, in_parts, by_kind] {
        audit("3x3", table).with_status(0);
    }
    audit("3x3", &in_parts.replace("1,4,7", "1,4,8")).with_status(1);
}

#[test]
fn a_file_far_longer_than_the_board_needs_is_refused() {
    let long = audit("3x3", &"[0,1,2],\n".repeat(100_000)).with_status(2);
    assert_has(&long.stderr, "over the limit, for this board");
    let spaced = format!("[{SEVEN},{}[2,4,7]]", "\n".repeat(1_000_000));
    assert_has(&audit("3x3", &spaced).with_status(1).stdout, "(row 1000001 of the file)");
}

#[test]
fn the_hint_comes_first_and_a_long_list_is_cut() {
    let table = Project::new().run("lines 6x7 --length 4 --flat --one-based").stdout;
    let cut = audit("7x6 --length 4", &table).with_status(1).stdout;
    let hints: Vec<&str> = cut.lines().take(2).collect();
    assert_has(hints[0], "try `--one-based`");
    assert_has(hints[1], "try the board `6x7`");
    assert_has(&cut, "`--all` lists them");
    let all = audit("7x6 --length 4 --all", &table).with_status(1).stdout;
    assert!(cut.matches("missing: ").count() == 10 && all.matches("missing: ").count() > 10);
    assert!(!all.contains("`--all`"));
}

#[test]
fn numbers_may_have_exponents() {
    let listing = Project::new().run("lines 5x5 --flat").stdout;
    let scientific =
        |cell: &str| format!("{:.6e}", cell.parse::<f64>().unwrap()).replace('e', "e+0");
    let row = |row: &str| row.split(' ').map(scientific).collect::<Vec<_>>().join(" ") + "\n";
    audit("5x5", &listing.lines().map(row).collect::<String>()).with_status(0);
}

#[test]
fn masks_may_be_bare_hexadecimal() {
    audit("4x4", "000f 00f0 0f00 f000 1111 2222 4444 8888 8421 1248").with_status(0);
    audit("4x4", "000f 00f0 0f00 f000 1111 2222 4444 8888 8421 1244").with_status(1);
}
