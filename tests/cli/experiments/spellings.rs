//! A file as people save and type it gives the same bytes as a clean one.

use crate::project::Project;

const CLEAN: &str =
    "title: Δ\nparameters:\n  side: 3\n  dimension: 1..4\nmetrics: [lines_per_cell]\n";

#[test]
fn experiments() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', " # a remark\n"),
        CLEAN.replace("  ", "\t"),
        format!("---\n{CLEAN}---\n"),
        format!("{CLEAN}charts:\ndescription:\ntitle: Δ\n"),
        CLEAN.replace("side: 3", "Side: '3'").replace("[lines_per_cell]", "Lines-Per-Cell"),
        CLEAN.replace("1..4", "1-4"),
        CLEAN.replace("1..4", "[4, 1 to 3]"),
        format!(
            "_shared: &shared {{side: 3, dimension: 9}}\n{}",
            CLEAN.replace("side: 3", "<<: *shared")
        ),
    ];
    let clean = Project::after(CLEAN).reports();
    for bytes in typed.into_iter().map(String::into_bytes).chain([utf16]) {
        assert!(Project::after(&bytes).reports() == clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn scalars_keep_their_spelling() {
    let project = Project::after(
        "title: 1.10\nparameters: {side: 3, dimension: 60}\nclaims:\n  - values: [433680868994180578023843512246219537353712]",
    );
    assert_eq!(project.data()["title"], "1.10");
    assert_eq!(project.data()["claims"][0]["verdict"], "agrees");
}

#[test]
fn flags() {
    let project = Project::new();
    let clean = project
        .run("count 7x6 --length 4 --metrics lines_per_cell --rule hales-jewett")
        .with_status(0)
        .stdout;
    for board in ["7×6", "7 X 6"] {
        let args = [
            "count",
            board,
            "--length",
            "4.0",
            "--metrics",
            "Lines-Per-Cell",
            "--rule",
            "Hales–Jewett",
        ];
        assert_eq!(project.run_with(&args).stdout, clean);
    }
    assert_eq!(project.run("count 4³").stdout, project.run("count 4^3").with_status(0).stdout);
}
