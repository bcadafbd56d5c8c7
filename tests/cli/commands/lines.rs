use crate::project::{Project, ROOT, assert_has};

fn lines(args: &str) -> String {
    Project::new().run(&format!("lines {args}")).with_status(0).stdout
}

#[test]
fn notations() {
    assert_eq!(lines("3x2 --length 3"), "(0,0) (1,0) (2,0)\n(0,1) (1,1) (2,1)\n");
    assert_eq!(lines("3x2 --length 3 --flat --one-based"), "1 2 3\n4 5 6\n");
    assert_eq!(lines("3x2 --length 3 --flat --csv"), "cell_1,cell_2,cell_3\n0,1,2\n3,4,5\n");
    assert_eq!(lines("3x2 --length 3 --flat --json"), "[\n  [0,1,2],\n  [3,4,5]\n]\n");
    assert_eq!(lines("3x2 --length 4 --json"), "[\n]\n");
}

#[test]
fn selections() {
    assert_eq!(lines("4^3 --delta 3").lines().count(), 4);
    assert_eq!(lines("7x6 --length 4 --through 3,2").lines().count(), 13);
    assert_eq!(lines("3x3 --through 1,1 --one-based --delta 2"), "(1,1) (2,2) (3,3)\n");
}

#[test]
fn every_listing_passes_its_own_audit() {
    let project = Project::new();
    for board in [
        "4x3 --length 3",
        "3^3 --wrap 1,3 --one-based",
        "2x2 --length 1",
        "2x2",
        "4 --length 2",
        "3 --length 1",
    ] {
        for notation in ["", " --flat", " --json", " --csv", " --flat --json", " --flat --csv"] {
            project.write("table", lines(&format!("{board}{notation}")));
            let audit = project.run(&format!("lines {board} --audit table"));
            assert_eq!(audit.status, 0, "{board}{notation}\n{}{}", audit.stdout, audit.stderr);
        }
    }
}

#[test]
fn the_right_total_proves_nothing() {
    let table = format!("{ROOT}/tests/data/connect-four-mistyped.json");
    let run = Project::new().run_with(&["lines", "7x6", "--length", "4", "--audit", &table]);
    insta::assert_snapshot!(run.with_status(1).stdout);
}

#[test]
fn another_convention_is_named() {
    let project = Project::new();
    project.write("from-one", lines("7x6 --length 4 --flat --one-based"));
    assert_has(
        &project.run("lines 7x6 --length 4 --audit from-one").with_status(1).stdout,
        "try `--one-based`",
    );
    project.write("transposed", lines("6x7 --length 4"));
    assert_has(
        &project.run("lines 7x6 --length 4 --audit transposed").with_status(1).stdout,
        "try the board `6x7`",
    );
}
