//! What users stored with the first release still runs, and gives the fields and values that it gave.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, ROOT, assert_has, files_under};

/// Sentences for people, which a release may word better. Only their presence is a promise.
const PROSE: [&str; 6] = ["hint", "cause", "holds", "unproved", "steps", "conditions"];

fn frozen(path: &str) -> PathBuf {
    Path::new(ROOT).join("tests/data/release-1").join(path)
}

#[track_caller]
fn assert_keeps(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            // What could not be proved then may be proved now.
            let was_open = old.get("outcome").is_some_and(|outcome| outcome == "unknown");
            for (field, value) in old {
                let kept = new.get(field).unwrap_or_else(|| panic!("{place} lost `{field}`"));
                if !(PROSE.contains(&&**field) || was_open && field.starts_with("outcome")) {
                    assert_keeps(value, kept, &format!("{place}.{field}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{place}"),
    }
}

fn records(path: &Path) -> Value {
    let mut reader = csv::Reader::from_path(path).unwrap();
    let header = reader.headers().unwrap().clone();
    let record = |record: csv::Result<csv::StringRecord>| -> Value {
        header.iter().zip(&record.unwrap()).collect()
    };
    reader.records().map(record).collect()
}

#[test]
fn experiments_and_templates_give_the_same_data() {
    for path in files_under(&frozen("experiments")) {
        let (name, project) = (path.file_stem().unwrap().to_str().unwrap(), Project::new());
        let templates = format!("\ntemplates: '{}'\n", frozen("templates").display());
        project.run_experiment(fs::read_to_string(&path).unwrap() + &templates).with_status(0);
        let released = frozen("reports").join(name);
        for file in fs::read_to_string(released.join(".toolkit-files")).unwrap().lines().skip(1) {
            let (old, new) = (released.join(file), project.path("reports/e").join(file));
            assert!(new.exists(), "{name} lost {file}");
            let json = |path| serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
            match file.rsplit('.').next() {
                Some("json") => assert_keeps(&json(&old), &json(&new), name),
                Some("csv") => assert_keeps(&records(&old), &records(&new), name),
                Some("txt") => assert_eq!(fs::read(old).unwrap(), fs::read(new).unwrap()),
                _ if old.exists() => {
                    fs::read_to_string(old)
                        .unwrap()
                        .lines()
                        .skip(1)
                        .for_each(|row| assert_has(&project.report(file), row));
                }
                _ => {}
            }
        }
    }
}

#[test]
fn templates_find_their_context() {
    let project = Project::new();
    project.write(
        "own/probe.html",
        "{{ title }}|{{ scope }}|{{ description[0] }}|{{ findings[0] }}|{{ rows[3].lines }}|\
         {{ derivations[0].verdict }}|{{ claims[0].counterexample.actual }}|{{ numbers[0].name }}={{ numbers[0].text }}|\
         {{ files[0] }}|{{ sections[0].id }}|{{ sections[0].title }}|{{ sections[0].blocks[0].kind }}|\
         {% set f = figures.terms %}{{ f.number }} {{ f.image }} {{ f.files[0].format }} {{ f.files[0].path }}|\
         {% set t = tables.main %}{{ t.caption }} {{ t.file }} {{ t.rows[3][3] }} {{ t.columns[3].label }} {{ t.columns[3].is_number }}|\
         {% for name in ['by-delta', 'lines-through', 'verdicts', 'comparison'] %}{{ tables[name].name }} {% endfor %}|\
         {{ 'svg' in svg.terms }} {{ 'font-face' in font_css }}",
    );
    let experiment = "title: T\ndescription: D\nparameters: {side: 3..4, dimension: 2..3}\ntemplates: own\n\
        metrics: [cells, lines, by_delta, lines_through]\nderivations: faces\nclaims: {formula: a, expect: fails}";
    project.run_experiment(experiment).with_status(0);
    assert_eq!(
        project.report("probe.html"),
        "T|This report covers 4 boards: side 3 to 4; dimension 2 to 3; lines as long as the side.|D|\
         Of 1 derivation, 1 is proved by algebra.|76|proved|8|BoardCount=4|data.csv|figures|Figures|figure|\
         1 figures/terms.svg svg figures/terms.svg|The results, board by board. data.csv 76 lines true|\
         by-delta lines-through verdicts comparison |true true"
    );
}
