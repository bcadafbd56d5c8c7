//! The experiments and reports in the repository.

use std::path::Path;

use serde_json::Value;

use crate::project::{Project, ROOT, assert_has, files_under};

fn data(report: &str) -> Value {
    serde_json::from_slice(&std::fs::read(format!("{ROOT}/reports/{report}/data.json")).unwrap())
        .unwrap()
}

#[test]
fn the_committed_reports_are_not_stale() {
    // `.ci/best-play.sh` checks the one that verifies the strategy for 4⁴, and the index of all.
    let files = Path::new(ROOT).join("experiments").read_dir().unwrap();
    let files = files.map(|file| Path::new("experiments").join(file.unwrap().file_name()));
    let files = files.filter(|file| file.extension().is_some() && !file.ends_with("best-play.md"));
    for file in files {
        let mut check = Project::new().command(&["run", "--check"]);
        let check = check.arg(file).current_dir(ROOT).output().unwrap();
        let (stale, messages) =
            (String::from_utf8_lossy(&check.stdout), String::from_utf8_lossy(&check.stderr));
        assert!(
            check.status.success() && messages.lines().all(|row| row.starts_with("note:")),
            "{stale}{messages}`cargo run --release -- run` renews them"
        );
    }
}

#[test]
fn they_hold_the_published_values() {
    let last = &data("growth")["rows"][29];
    assert_eq!([&last["lines"], &last["cells"]], ["465661184362173210488", "205891132094649"]);
    let verdicts: Vec<Value> = data("derivations")["derivations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry["verdict"].clone())
        .collect();
    assert_eq!(verdicts, ["proved"; 9]);
    let report = std::fs::read_to_string(format!("{ROOT}/reports/derivations/report.md")).unwrap();
    for sum in ["48 + 24 + 4 = 76", "(8 + 48 + 96)/2 = 76", "72 − 27 + 4 = 49"] {
        assert_has(&report, sum);
    }
}

#[test]
fn the_schema_takes_them_and_refuses_mistakes() {
    let schema = serde_json::from_str(&Project::new().run("schema").with_status(0).stdout).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:experiment", schema).unwrap();
    let index = compiler.compile("urn:experiment", &mut schemas).unwrap();
    let is_valid =
        |yaml: &str| schemas.validate(&serde_yaml::from_str(yaml).unwrap(), index).is_ok();
    let files = files_under(&Path::new(ROOT).join("experiments"));
    for path in
        files.iter().filter(|path| path.extension().is_some_and(|extension| extension == "yaml"))
    {
        assert!(is_valid(&std::fs::read_to_string(path).unwrap()), "{}", path.display());
    }
    for mistake in [
        "title: no boards",
        "parameters: {sid: 3}",
        "{boards: 4^3, formats: [word]}",
        "{boards: 4^3, metrics: [linez]}",
        "{boards: 4^3, version: 2}",
        "{boards: 4^3, claims: [{name: none}]}",
    ] {
        assert!(!is_valid(mistake), "{mistake}");
    }
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        assert_has(
            &Project::new().run(&format!("completions {shell}")).with_status(0).stdout,
            "enumerate",
        );
    }
}
