//! Tables as programs and spreadsheets hold them.

use crate::project::{Project, Run, assert_has};

/// Right tables for 3×3, each under a row that has its name and any flag.
const DECLARATIONS: &str = include_str!("../data/tables/declarations.txt");
const LAYOUTS: &str = include_str!("../data/tables/layouts.txt");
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
