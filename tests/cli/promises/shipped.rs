//! The experiments and reports in the repository.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, ROOT, assert_has};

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

/// Each YAML file in a folder, and each document with its front matter.
fn experiments_in(folder: &Path) -> Vec<(PathBuf, String)> {
    let experiment = |path: PathBuf| {
        let text = || std::fs::read_to_string(&path).unwrap();
        let yaml = match path.extension()?.to_str()? {
            "yaml" => text(),
            "md" => text().split_once("\n---\n").unwrap().0.to_owned(),
            _ => return None,
        };
        Some((path, yaml))
    };
    folder.read_dir().unwrap().filter_map(|file| experiment(file.unwrap().path())).collect()
}

#[test]
fn the_schema_takes_them_and_refuses_mistakes() {
    let schema = serde_json::from_str(&Project::new().run("schema").with_status(0).stdout).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:experiment", schema).unwrap();
    let index = compiler.compile("urn:experiment", &mut schemas).unwrap();
    let validate = |yaml: &str| {
        let value = serde_yaml::from_str(yaml).unwrap();
        schemas.validate(&value, index).map_err(|error| format!("{error:#}"))
    };
    let starters = Project::new();
    for args in ["a", "b --post", "c --templates", "d --post --templates"] {
        starters.run(&format!("init {args}")).with_status(0);
    }
    let shipped = ["experiments", ".ci"].map(|folder| Path::new(ROOT).join(folder));
    let written = ["a", "b", "c", "d"].map(|folder| starters.path(folder).join("experiments"));
    for folder in shipped.iter().chain(&written) {
        let experiments = experiments_in(folder);
        assert!(!experiments.is_empty(), "{}", folder.display());
        for (path, yaml) in experiments {
            validate(&yaml).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        }
    }
    for mistake in [
        "{title: no boards, metrics: [lines]}",
        "titel: a document",
        "{boards: 4^3, charts: [{parts: [{knid: board}]}]}",
        "parameters: {sid: 3}",
        "{boards: 4^3, formats: [word]}",
        "{boards: 4^3, metrics: [linez]}",
        "{boards: 4^3, version: 2}",
        "{boards: 4^3, claims: [{name: none}]}",
    ] {
        assert!(validate(mistake).is_err(), "{mistake}");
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
