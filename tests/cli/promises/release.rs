//! What users stored with each release still runs, and gives the fields and values that it gave.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, ROOT, assert_has, files_under};

/// Sentences for people, which a release may word better. Only their presence is a promise.
const PROSE: [&str; 6] = ["hint", "cause", "holds", "unproved", "steps", "conditions"];

fn frozen(path: &str) -> PathBuf {
    Path::new(ROOT).join("tests/data").join(path)
}

#[track_caller]
fn assert_keeps(old: &Value, new: &Value, place: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            // What could not be proved then may be proved now.
            let was_open = old.get("outcome").is_some_and(|outcome| outcome == "unknown");
            // A board that wraps now has its shifts among its symmetries, as the changelog says.
            let wraps = old.get("wrap").is_some_and(|wrap| wrap == "all");
            for (field, value) in old.iter().filter(|it| !(wraps && it.0 == "distinct_positions")) {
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

/// Every file on the released list is still written, and those that were stored keep their data.
#[track_caller]
fn assert_same_data(released: &Path, renewed: &Path) {
    for row in fs::read_to_string(released.join(".toolkit-files"))
        .unwrap()
        .lines()
        .filter(|row| !row.starts_with('#'))
    {
        let file = row.split('\t').next().unwrap();
        let (old, new) = (released.join(file), renewed.join(file));
        let place = old.display().to_string();
        assert!(new.exists(), "{place} is lost");
        let text = |path| fs::read_to_string(path).unwrap();
        let json = |path| serde_json::from_str(&text(path)).unwrap();
        match file.rsplit('.').next() {
            Some("json") => assert_keeps(&json(&old), &json(&new), &place),
            Some("csv") => assert_keeps(&records(&old), &records(&new), &place),
            Some("txt") => assert_eq!(text(&old), text(&new)),
            _ if old.exists() => {
                // Of a document's page, only the author's own rows are a promise.
                let is_promised = |row: &&str| file != "report.md" || row.contains("Pinned:");
                let (old, new) = (text(&old), text(&new));
                old.lines().skip(1).filter(is_promised).for_each(|row| assert_has(&new, row));
            }
            _ => {}
        }
    }
}

#[test]
fn experiments_and_templates_give_the_same_data() {
    for path in files_under(&frozen("release-1/experiments")) {
        let (name, project) = (path.file_stem().unwrap(), Project::new());
        let templates = format!("\ntemplates: '{}'\n", frozen("release-1/templates").display());
        project.run_experiment(fs::read_to_string(&path).unwrap() + &templates).with_status(0);
        assert_same_data(&frozen("release-1/reports").join(name), &project.path("reports/e"));
    }
}

/// A copy of what a user of some release has on disk.
fn copy_of(folders: &[&str]) -> Project {
    let project = Project::new();
    for path in folders.iter().flat_map(|folder| files_under(&frozen(folder))) {
        let inside = path.strip_prefix(frozen("")).unwrap();
        project.write(inside.to_str().unwrap(), fs::read(&path).unwrap());
    }
    project
}

/// Replaces the first `old` in one of a project's files.
#[track_caller]
fn edit(project: &Project, path: &str, old: &str, new: &str) {
    let text = project.read(path);
    assert_has(&text, old);
    project.write(path, text.replacen(old, new, 1));
}

const RUN_ALL: &str = "run release-2/experiments/games.yaml release-2/experiments/post.md \
    release-2/experiments/questions.yaml --out release-2/reports";

#[test]
fn documents_give_the_same_numbers_with_old_templates_and_new() {
    for key in ["", "templates: ../templates\n"] {
        let project = copy_of(&["release-2", "certificates"]);
        for (file, before) in [("post.md", "author:"), ("questions.yaml", "title:")] {
            let path = format!("release-2/experiments/{file}");
            edit(&project, &path, before, &format!("{key}{before}"));
        }
        let said = project.run(RUN_ALL).with_status(0).stderr;
        assert!(!said.contains("edited"), "{said}");
        for name in ["games", "post", "questions"] {
            let report = format!("release-2/reports/{name}");
            assert_same_data(&frozen(&report), &project.path(&report));
        }
    }
}

#[test]
fn released_digests_show_an_edit_and_a_released_index_is_renewed() {
    let project = copy_of(&["release-2", "certificates"]);
    project.write("release-2/reports/post/report.md", "Mine");
    let post = "release-2/experiments/post.md";
    edit(&project, post, "title: Every call", "title: Renamed");
    project.run(&format!("run {post} --out release-2/reports")).with_status(0);
    let read = |file| fs::read_to_string(project.path("release-2/reports").join(file)).unwrap();
    assert_eq!(read("post/report.edited-1.md"), "Mine");
    for row in ["[Renamed](post/report.md)", "(games/report.md)", "(questions/report.md)"] {
        assert_has(&read("index.md"), row);
    }
}

/// The third release's folder holds only the templates that differ from the second's.
fn third_release() -> Project {
    let project = copy_of(&["release-3"]);
    for folder in ["release-2/templates", "release-3/templates"].map(frozen) {
        for path in files_under(&folder) {
            let inside = Path::new("release-3/templates").join(path.strip_prefix(&folder).unwrap());
            project.write(inside.to_str().unwrap(), fs::read(&path).unwrap());
        }
    }
    project
}

#[test]
fn files_of_lines_and_calls_that_compute_give_the_same_data() {
    for key in ["", "templates: ../templates\n"] {
        let (project, post) = (third_release(), "release-3/experiments/post.md");
        edit(&project, post, "budget:", &format!("{key}budget:"));
        let run = format!("run release-3/experiments/boards.yaml {post} --out release-3/reports");
        let said = project.run(&run).with_status(0).stderr;
        assert!(!said.contains("edited"), "{said}");
        for report in ["release-3/reports/boards", "release-3/reports/post"] {
            assert_same_data(&frozen(report), &project.path(report));
        }
    }
}

#[test]
fn certificates_of_version_2_are_still_accepted() {
    let project = third_release();
    for (file, outcome) in [
        ("fano.json", "first-player-win"),
        ("maker.json.gz", "maker-win"),
        ("cut.json", "draw"),
        ("beck.json", "maker-win"),
    ] {
        let run = project.run(&format!("solve --verify release-3/certificates/{file}"));
        assert_has(&run.with_status(0).stdout, &format!("outcome: {outcome}\n"));
    }
}

#[test]
fn the_lists_that_fill_kept_still_say_which_files_are_its_own() {
    let (project, blog) = (third_release(), |file| format!("release-3/blog/{file}"));
    let fill = format!("fill {} --to {}", blog("source.md"), blog("post.md"));
    project.run(&format!("{fill} --check")).with_status(0);

    edit(&project, &blog("source.md"), "name=\"spare\"", "name=\"renamed\"");
    edit(&project, &blog("post.md"), "Pinned", "Edited");
    assert_has(&project.run(&fill).with_status(2).stderr, "was changed");

    edit(&project, &blog("post.md"), "Edited", "Pinned");
    project.run(&fill).with_status(0);
    assert_has(&project.read(&blog("post.md")), "[more](figures/post_renamed.csv)");
    assert!(!project.path(&blog("figures/post_spare.csv")).exists());
}

#[test]
fn templates_find_their_context() {
    let project = Project::new();
    project.write(
        "own/probe.html",
        "{{ title }}|{{ '4 boards' in scope }}|{{ description[0] }}|{{ 'proved' in findings[0] }}|{{ rows[3].lines }}|\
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
        "T|true|D|true|76|proved|8|BoardCount=4|data.csv|side-by-side|Side by side|table|\
         1 figures/terms.svg svg figures/terms.svg|The results, board by board. data.csv 76 lines true|\
         by-delta lines-through verdicts comparison |true true"
    );
}
