//! Nothing is lost.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::project::{Project, assert_has};

const SMALL: &str = "parameters: {side: 3, dimension: 1..3}\n";

fn wait_until(condition: impl Fn() -> bool) {
    let is_met = (0..60_000).any(|_| {
        sleep(Duration::from_millis(1));
        condition()
    });
    assert!(is_met);
}

#[test]
fn only_files_of_an_earlier_run_are_removed() {
    let project = Project::after(SMALL);
    project.write("reports/e/notes.txt", "mine");
    project.write("reports/e/figures/sketch.svg", "mine");
    project.run_experiment(format!("{SMALL}formats: csv\nmetrics: lines")).with_status(0);
    let left: Vec<String> = project
        .reports()
        .keys()
        .map(|path| path.file_name().unwrap().display().to_string())
        .collect();
    assert_eq!(left, [".toolkit-files", "data.csv", "sketch.svg", "notes.txt"]);
}

#[test]
fn a_users_file_is_never_replaced() {
    let project = Project::new();
    project.write("reports/e/data.csv", "mine");
    assert_has(&project.run_experiment(SMALL).with_status(2).stderr, "no earlier run wrote it");
    assert_eq!((project.reports().len(), project.report("data.csv")), (1, "mine".into()));
}

#[test]
fn a_manifest_cannot_point_outside() {
    let project = Project::after(SMALL);
    project.write("kept.txt", "mine");
    project
        .write("reports/e/.toolkit-files", project.report(".toolkit-files") + "../../kept.txt\n");
    project.run_experiment(SMALL).with_status(0);
    assert!(project.path("kept.txt").exists());
}

#[test]
fn a_failed_write_leaves_the_earlier_report() {
    let project = Project::after(SMALL);
    project.write("reports/e/tables", "a file, where a folder is needed");
    let before = project.reports();
    let run =
        project.run_experiment(format!("{SMALL}title: New\nformats: [html, latex]")).with_status(2);
    assert_has(&run.stderr, "cannot write");
    assert!(project.reports() == before);
}

#[cfg(unix)]
#[test]
fn a_stopped_run_leaves_the_earlier_report() {
    for (signal, can_clear_up) in [("-INT", true), ("-KILL", false)] {
        let project = Project::after(SMALL);
        let before = project.reports();
        project.write(
            "e.yaml",
            "parameters: {side: 3, dimension: 20000..21000}\ncharts: []\nformats: [csv, json]",
        );
        let mut child = project.command(&["run", "e.yaml"]).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| project.path("reports/e/.toolkit-staging").exists());
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {signal} {}", child.id())])
            .status()
            .unwrap();
        assert!(!child.wait().unwrap().success());
        if !can_clear_up {
            assert!(before.iter().all(|(path, bytes)| project.reports()[path] == *bytes));
            project.run_experiment(SMALL).with_status(0);
        }
        assert!(project.reports() == before, "{signal}");
    }
}

#[test]
fn one_stem_twice_is_refused() {
    let project = Project::new();
    project.write("a/e.yaml", SMALL);
    project.write("b/e.yml", SMALL);
    assert_has(&project.run("run a/e.yaml b/e.yml").with_status(2).stderr, "same file stem");
    assert!(project.reports().is_empty());
}

#[test]
fn init_never_overwrites() {
    let project = Project::new();
    project.run("init").with_status(0);
    project.run("run").with_status(0);
    assert!(project.path("reports/starter/report.html").exists());
    project.write("experiments/starter.yaml", "mine");
    project.run("init").with_status(2);
    project.run("init --templates").with_status(0);
    assert_eq!(std::fs::read(project.path("experiments/starter.yaml")).unwrap(), b"mine");
}

#[test]
fn check_writes_nothing_and_notices_any_change() {
    let project = Project::after(SMALL);
    project.run("run e.yaml --check").with_status(0);
    project.write("reports/e/report.md", "edited");
    let before = project.reports();
    assert_has(&project.run("run e.yaml --check").with_status(1).stdout, "report.md");
    project.run("run e.yaml --check --out elsewhere").with_status(1);
    assert!(project.reports() == before && !project.path("elsewhere").exists());
}

#[test]
fn watching_outlives_errors() {
    let project = Project::new();
    project.write("e.yaml", "parameters: [");
    project.write("own/note.txt", "first {{ title }}");
    let log = std::fs::File::create(project.path("log")).unwrap();
    let mut child = project
        .command(&["run", "e.yaml", "--watch"])
        .stdout(Stdio::null())
        .stderr(log)
        .spawn()
        .unwrap();
    let says = |path: &str, text: &str| {
        std::fs::read_to_string(project.path(path)).is_ok_and(|read| read.contains(text))
    };
    wait_until(|| says("log", "not valid YAML"));
    project.write("e.yaml", format!("{SMALL}title: T\ntemplates: own"));
    wait_until(|| says("reports/e/note.txt", "first T"));
    project.write("own/note.txt", "then {{ title }}");
    wait_until(|| says("reports/e/note.txt", "then T"));
    child.kill().unwrap();
    child.wait().unwrap();
}
