//! Nothing is lost.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use crate::project::{Project, assert_has, files_under};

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
fn a_checkout_with_other_line_endings_is_neither_stale_nor_edited() {
    let project = Project::new();
    project.write("experiments/e.yaml", SMALL);
    project.write("experiments/f.yaml", format!("{SMALL}figure_formats: [svg, pdf]"));
    project.run("run").with_status(0);
    let convert = |path: &std::path::Path, bytes: Vec<u8>| {
        let rows = Vec::from_iter(bytes.split(|&byte| byte == b'\n'));
        std::fs::write(path, rows.join(&b"\r\n"[..])).unwrap();
    };
    let (pdfs, texts): (Vec<_>, Vec<_>) = files_under(&project.path(""))
        .into_iter()
        .partition(|path| path.extension().is_some_and(|suffix| suffix == "pdf"));
    texts.iter().for_each(|path| convert(path, std::fs::read(path).unwrap()));
    project.run("run --check").with_status(0);

    project.write("experiments/f.yaml", format!("{SMALL}figure_formats: [svg, pdf]\ntitle: New"));
    assert_eq!(project.run("run experiments/f.yaml").with_status(0).stderr, "");
    assert_has(&std::fs::read_to_string(project.path("reports/index.md")).unwrap(), "New");

    // A real edit still shows, and so does damage to a file that is not text.
    project.write("reports/e/report.md", project.report("report.md") + "mine\r\n");
    convert(&pdfs[0], std::fs::read(&pdfs[0]).unwrap());
    assert_has(&project.run("run --check").with_status(1).stdout, ".pdf");
    assert_has(&project.run("run").with_status(0).stderr, "report.edited-1.md");
}

#[test]
fn a_chart_can_be_renamed_in_case_where_the_system_ignores_case() {
    for y in ["lines", "cells"] {
        let project = Project::after(format!("{SMALL}charts: {{name: growth, y: lines}}"));
        // Two names for one file, as on such a system. There the link exists already.
        let path = |name| project.path(&format!("reports/e/figures/{name}.svg"));
        let _ = std::fs::hard_link(path("growth"), path("Growth"));
        let run = project.run_experiment(format!("{SMALL}charts: {{name: Growth, y: {y}}}"));
        assert_eq!(run.with_status(0).stderr, "");
        assert_eq!(files_under(&project.path("reports/e/figures")), [path("Growth")]);
        assert_has(&project.report(".toolkit-files"), "figures/Growth.svg");
    }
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
    // The tables move last, so by then the data files and this edit have moved.
    project.write("reports/e/tables", "a file, where a folder is needed");
    project.write("reports/e/report.md", "edited");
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

#[test]
fn every_edit_is_kept() {
    let project = Project::after(SMALL);
    let written = project.report("report.md");
    project.write("reports/e/report.md", "one");
    assert_has(&project.run_experiment(SMALL).with_status(0).stderr, "report.edited-1.md");
    assert_eq!(project.report("report.md"), written);
    assert_eq!(project.run_experiment(format!("{SMALL}title: New")).with_status(0).stderr, "");
    project.write("reports/e/report.md", "two");
    project.run_experiment(format!("{SMALL}formats: csv")).with_status(0);
    assert!(!project.path("reports/e/report.md").exists());
    let copies = ["report.edited-1.md", "report.edited-2.md"].map(|copy| project.report(copy));
    assert_eq!(copies, ["one", "two"]);
}

#[test]
fn a_list_without_digests_still_reads() {
    let project = Project::new();
    project.write(
        "reports/e/.toolkit-files",
        "# toolkit wrote these files. It replaces or removes no others in this folder.\n\
         data.csv\nfigures/old.svg\n",
    );
    project.write("reports/e/data.csv", "old");
    project.write("reports/e/figures/old.svg", "old");
    project.write("reports/e/data.json", Project::after(SMALL).report("data.json"));
    project.write("reports/e/.toolkit-files", project.report(".toolkit-files") + "data.json\n");
    // Nothing says whether a file that differs was edited, so it is saved.
    assert_has(&project.run_experiment(SMALL).with_status(0).stderr, "may have been changed");
    let mut left = project.reports();
    for saved in ["e/data.edited-1.csv", "e/figures/old.edited-1.svg"] {
        assert_eq!(left.remove(std::path::Path::new(saved)).unwrap(), b"old");
    }
    assert!(left == Project::after(SMALL).reports());
}

#[test]
fn a_file_that_a_run_reads_is_never_its_own() {
    let project = Project::new();
    project.write("talk/notes.md", "mine");
    project.write("talk/talk.yaml", format!("{SMALL}templates: ."));
    assert_has(&project.run("run talk/talk.yaml --out .").with_status(2).stderr, "this run reads");
    project.write("talk/talk.yaml", SMALL);
    project.write("talk/.toolkit-files", "talk.yaml\n");
    project.run("run talk/talk.yaml --out .").with_status(0);
    assert!(project.path("talk/notes.md").exists() && project.path("talk/talk.yaml").exists());
}

#[cfg(unix)]
#[test]
fn nothing_is_written_or_removed_through_a_link() {
    let project = Project::after(SMALL);
    std::fs::rename(project.path("reports/e/figures"), project.path("mine")).unwrap();
    std::os::unix::fs::symlink(project.path("mine"), project.path("reports/e/figures")).unwrap();
    let before = crate::project::files_under(&project.path("mine"));
    assert_has(&project.run_experiment(SMALL).with_status(2).stderr, "figures is a link");
    project.run_experiment(format!("{SMALL}formats: csv")).with_status(0);
    assert_eq!(crate::project::files_under(&project.path("mine")), before);
}

#[test]
fn a_file_that_cannot_be_removed_stays_on_the_list() {
    // This name leaves no room for `.edited-1`, so not even an administrator can set it aside.
    let name = "n".repeat(250);
    let project = Project::after(SMALL);
    let row = format!("{name}\t{:032}\n", 0);
    project.write(&format!("reports/e/{name}"), "edited");
    project.write("reports/e/.toolkit-files", project.report(".toolkit-files") + &row);
    assert_has(&project.run_experiment(SMALL).with_status(0).stderr, "cannot remove");
    assert_has(&project.report(".toolkit-files"), &row);
}

#[test]
fn a_kill_between_moves_is_reported_and_mended() {
    let new = format!("{SMALL}title: New");
    let (project, finished) = (Project::after(SMALL), Project::after(&new));
    let marker = "# A run is moving these files into place, or was stopped while it did.\n";
    let lists = [&project, &finished].map(|project| project.report(".toolkit-files"));
    project.write("reports/e/.toolkit-files", lists.join(marker));
    project.write("reports/e/data.json", finished.report("data.json"));
    assert_has(&project.run("run e.yaml --check").with_status(1).stderr, "was interrupted");
    assert_has(&project.run_experiment(&new).with_status(0).stderr, "was interrupted");
    assert!(project.reports() == finished.reports());
}

#[cfg(unix)]
#[test]
fn nohup_outlives_a_hangup() {
    let project = Project::new();
    project.write("e.yaml", SMALL);
    let mut child = std::process::Command::new("nohup")
        .args([env!("CARGO_BIN_EXE_toolkit"), "run", "e.yaml", "--watch"])
        .current_dir(project.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait_until(|| project.path("reports/e/report.md").exists());
    let hang_up = format!("kill -HUP {}", child.id());
    std::process::Command::new("sh").args(["-c", &hang_up]).status().unwrap();
    project.write("e.yaml", format!("{SMALL}formats: latex"));
    wait_until(|| project.path("reports/e/report.tex").exists());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn watching_sees_new_experiments() {
    let project = Project::new();
    project.write("experiments/a.yaml", SMALL);
    let mut command = project.command(&["run", "--watch"]);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| project.path("reports/a/report.md").exists());
    project.write("experiments/b.yaml", SMALL);
    wait_until(|| project.path("reports/b/report.md").exists());
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn one_experiment_renews_its_row_of_the_index() {
    let project = Project::new();
    let index = || std::fs::read_to_string(project.path("reports/index.md")).unwrap();
    let write = |name: &str, keys: &str| {
        project.write(&format!("experiments/{name}.yaml"), format!("{SMALL}charts: []\n{keys}"));
    };
    write("a", "title: Alpha");
    write("b", "title: Beta");
    project.run("run").with_status(0);
    write("b", "title: Gamma\nformats: html");
    project.run("run experiments/b.yaml").with_status(0);
    assert_has(&index(), "- [Alpha](a/report.md)\n- [Gamma](b/report.html)");
    project.run("run --check").with_status(0);

    project.write("experiments/own/index.md", "mine: {{ reports[1].title }}");
    write("a", "templates: own");
    project.run("run").with_status(0);
    write("b", "title: Delta");
    assert_eq!(project.run("run experiments/b.yaml").with_status(0).stderr, "");
    assert_eq!(index(), "mine: Delta");
}

#[test]
fn a_users_file_with_the_bytes_of_ours_is_never_removed() {
    let experiment = "boards: 3x3\nformats: [csv, json]\ncharts: []";
    let (same, project) = (Project::after(experiment).report("data.json"), Project::new());
    project.write("reports/e/data.json", &same);
    project.run_experiment(experiment).with_status(0);
    project.run("run e.yaml --check").with_status(0);
    project.run_experiment(experiment.replace(", json", "")).with_status(0);
    assert_eq!(project.report("data.json"), same);
}

#[test]
fn a_figure_replaces_only_an_unedited_figure_of_ours() {
    for (first, second) in
        [("draw 3x3", "draw 4x4"), ("play 3x3", "play 2x2"), ("draw 3x3", "play 3x3")]
    {
        let project = Project::new();
        let write = |command: &str| project.run(&format!("{command} --to a.html"));
        project.write("a.html", "mine");
        assert_has(&write(first).with_status(2).stderr, "--force");
        assert_eq!(
            (project.read("a.html"), files_under(&project.path("")).len()),
            ("mine".into(), 1)
        );
        write(&format!("{first} --force")).with_status(0);
        project.run("draw 3x3 --to b.svg").with_status(0);
        write(second).with_status(0);
        project.run("draw 4x4 --to b.svg").with_status(0);
        let edited = project.read("a.html") + "mine";
        project.write("a.html", &edited);
        assert_has(&write(first).with_status(2).stderr, "was changed");
        assert_eq!(project.read("a.html"), edited);
    }
}

#[cfg(unix)]
#[test]
fn not_even_force_replaces_an_input() {
    let (project, lines) = (Project::new(), "(0,0) (1,0)\n(1,0) (1,1)\n");
    project.write("b.txt", lines);
    project.write("in.md", "{{ lines(board='b' ~ '.txt') }}");
    std::os::unix::fs::symlink("b.txt", project.path("soft.html")).unwrap();
    std::fs::hard_link(project.path("b.txt"), project.path("hard.html")).unwrap();
    for command in ["draw b.txt", "play b.txt", "fill in.md"] {
        for link in ["soft.html", "hard.html"] {
            let run = project.run(&format!("{command} --to {link} --force"));
            assert_has(&run.with_status(2).stderr, "this run reads");
            assert_eq!(project.read(link), lines);
        }
    }
}

#[test]
fn a_certificate_is_replaced_only_by_one_for_the_same_game() {
    let project = Project::new();
    project.run("solve 3x3 --certificate c.json.gz").with_status(0);
    let saved = std::fs::read(project.path("c.json.gz")).unwrap();
    for other in ["4x4", "3x3 -k 2", "3x3 --game maker-breaker", "3x3 --without 0,0"] {
        let run = project.run(&format!("solve {other} --certificate c.json.gz"));
        assert_has(&run.with_status(2).stderr, "another board or game");
    }
    project.run("solve 3^2 --certificate c.json.gz").with_status(0);
    assert_eq!(std::fs::read(project.path("c.json.gz")).unwrap(), saved);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_mode() {
    use std::os::unix::fs::PermissionsExt;
    let project = Project::new();
    for size in [3, 4] {
        project.write("e.yaml", format!("boards: {size}x{size}"));
        project.write("in.md", format!("{{{{ lines(board='{size}^2') }}}}"));
        for (command, file) in [
            ("run e.yaml", "reports/e/data.csv"),
            ("fill in.md --to out.md", "out.md"),
            (&format!("draw {size}^2 --to a.svg"), "a.svg"),
            ("solve 3x3 --certificate c.json", "c.json"),
        ] {
            project.run(command).with_status(0);
            let mode = project.path(file).metadata().unwrap().permissions().mode() & 0o777;
            assert_eq!(mode == 0o600, size == 4, "{command}");
            std::fs::set_permissions(project.path(file), PermissionsExt::from_mode(0o600)).unwrap();
        }
    }
}

#[test]
fn several_folders_are_written_together_or_not_at_all() {
    let project = Project::new();
    let all = || {
        Vec::from_iter(
            files_under(&project.path("out"))
                .into_iter()
                .map(|it| (std::fs::read(&it).unwrap(), it)),
        )
    };
    project.write("in.md", "{{ figure(name='a', board='3x3') }}");
    project.write("a.yaml", SMALL);
    project.write("b.yaml", SMALL);
    project.run("fill in.md --to out/post.md").with_status(0);
    project.run("run a.yaml b.yaml --out out").with_status(0);

    // The second folder fails only once the files of the first have moved.
    std::fs::remove_file(project.path("out/.post.md.toolkit-filled")).unwrap();
    project.write("out/.post.md.toolkit-filled/in-the-way", "");
    project.write("out/b/tables", "a file, where a folder is needed");
    project.write("in.md", "New {{ figure(name='a', board='4x4') }}");
    project.write("a.yaml", format!("{SMALL}title: New"));
    project.write("b.yaml", format!("{SMALL}formats: latex"));
    let before = all();
    for command in ["fill in.md --to out/post.md --force", "run a.yaml b.yaml --out out"] {
        assert_has(&project.run(command).with_status(2).stderr, "cannot write");
        assert!(all() == before, "{command}");
    }
}

#[test]
fn a_report_is_not_taken_over_while_its_source_is_there() {
    let project = Project::new();
    project.write("a/post.yaml", SMALL);
    project.write("b/post.md", "Words.");
    project.run("run a/post.yaml").with_status(0);
    let before = project.reports();
    assert_has(&project.run("run b/post.md").with_status(2).stderr, "same file stem");
    assert!(project.reports() == before);
    project.run("run b/../a/post.yaml").with_status(0);
    std::fs::remove_file(project.path("a/post.yaml")).unwrap();
    project.run("run b/post.md").with_status(0);
}

#[test]
fn a_file_that_would_not_change_is_not_touched() {
    let project = Project::after("title: One\nparameters: {side: 3, dimension: 1..3}");
    let data = project.path("reports/e/data.csv");
    let long_ago = std::time::SystemTime::UNIX_EPOCH;
    std::fs::File::options().write(true).open(&data).unwrap().set_modified(long_ago).unwrap();
    project.run_experiment("title: Two\nparameters: {side: 3, dimension: 1..3}").with_status(0);
    assert_has(&project.report("report.md"), "# Two");
    assert_eq!(data.metadata().unwrap().modified().unwrap(), long_ago);
}
