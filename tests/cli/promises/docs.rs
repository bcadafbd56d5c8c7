//! Every example in the README and docs/ runs. `.ci/run` runs those that need Python or cargo.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, ROOT, files_under};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_under(&Path::new(ROOT).join("docs")).into_iter().chain(
        ["README.md", "experiments/certificates/README.md"].map(|it| Path::new(ROOT).join(it)),
    );
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Each fenced block's first row, and the rest.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// Words, where quotes hold one together.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split(['\'', '"']).enumerate();
    parts
        .flat_map(
            |(index, part)| {
                if index % 2 == 0 { part.split_whitespace().collect() } else { vec![part] }
            },
        )
        .collect()
}

fn transcript_is_true(project: &Project, transcript: &str) {
    for example in format!("\n{transcript}").split("\n$ ").skip(1) {
        let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
        let printed = match &words(command)[..] {
            ["cat", file] => fs::read_to_string(project.path(file)).unwrap(),
            ["toolkit", args @ ..] => {
                let run = project.run_with(args);
                assert_eq!(run.status, status_shown_by(shown), "{command}: {}", run.stderr);
                run.stdout + &run.stderr
            }
            _ => panic!("nothing runs `{command}`"),
        };
        // A page may quote only a part of the output.
        let wanted = format!("…\n{shown}\n…");
        let [wanted, found] = [&wanted, &printed].map(|text| {
            Vec::from_iter(text.lines().map(str::trim_end).filter(|row| !row.is_empty()))
        });
        assert!(is_shown(&wanted, &found), "`{command}` printed:\n{printed}");
    }
}

/// The exit status that a reader would expect from this output.
fn status_shown_by(output: &str) -> i32 {
    let has = |start: &str| output.lines().any(|row| row.starts_with(start));
    let is_false = has("fails") || has("none") || output.contains("The table is wrong");
    if has("error") { 2 } else { is_false.into() }
}

/// Whether these are the printed rows, in order. A row `…` stands for any rows.
fn is_shown(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([gap, rest @ ..], _) if gap.trim() == "…" => {
            (0..=printed.len()).any(|skipped| is_shown(rest, &printed[skipped..]))
        }
        ([row, rest @ ..], [first, later @ ..]) => {
            has_whole_words(first, row) && is_shown(rest, later)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// Whether `row` has this part, with no number or word of it cut short.
fn has_whole_words(row: &str, part: &str) -> bool {
    row.match_indices(part).any(|(at, _)| {
        let (before, after) = (&row[..at], &row[at + part.len()..]);
        !before.ends_with(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric)
    })
}

fn script_succeeds(project: &Project, script: &str) {
    let binary = Path::new(env!("CARGO_BIN_EXE_toolkit"));
    let path = format!("{}:{}", binary.parent().unwrap().display(), std::env::var("PATH").unwrap());
    // A game is played by a person who tries each cell in turn.
    let moves: String = (0..100).map(|cell| format!("{cell}\n")).collect();
    for row in script.lines().filter(|row| row.contains("toolkit ") && cfg!(unix)) {
        let mut shell = assert_cmd::Command::new("sh");
        shell.args(["-c", row]).current_dir(project.path("")).env("PATH", &path);
        shell.write_stdin(&*moves).assert().success();
    }
}

fn json_is_real(project: &Project, json: &str) {
    let shown: Value = serde_json::from_str(json).unwrap();
    if shown.get("format").is_some() {
        project.write("shown.json", json);
        project.run("solve --verify shown.json").with_status(0);
    } else {
        let printed = project.run("count 3x3 --json").stdout;
        assert_eq!(serde_json::from_str::<Value>(&printed).unwrap(), shown);
    }
}

#[test]
fn examples_do_what_the_pages_say() {
    for (path, page) in pages() {
        let project = Project::new();
        for (heading, text) in blocks(&page) {
            match words(heading)[..] {
                [_, file] => {
                    project.write(file, text);
                    if file.ends_with(".md") && !path.ends_with("fill.md") {
                        project.run_with(&["run", file]).with_status(0);
                    }
                }
                ["console"] => transcript_is_true(&project, text),
                ["sh"] => script_succeeds(&project, text),
                ["json"] => json_is_real(&project, text),
                ["yaml"] => drop(Project::after(text)),
                ["jinja"] => {
                    project.write("own/report.md", text);
                    let experiment = "parameters: {side: 3, dimension: 1..3}\ntemplates: own";
                    project.run_experiment(experiment).with_status(0);
                }
                ["text" | "toml" | "python" | "latex"] => {}
                _ => panic!("nothing runs a `{heading}` block in {}", path.display()),
            }
        }
    }
}

#[test]
fn links_lead_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        words.replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "").replace(' ', "-")
    };
    for (path, page) in pages() {
        // Links in code are examples.
        let prose = String::from_iter(page.split('`').step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '?']).next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, place) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_place = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|row| row.starts_with('#') && anchor(row) == place)
            };
            assert!(
                target.exists() && (place.is_empty() || has_place()),
                "{link} in {}",
                path.display()
            );
        }
    }
}

#[test]
fn the_gallery_shows_every_figure_of_its_experiment() {
    let read = |path| fs::read_to_string(Path::new(ROOT).join(path)).unwrap();
    for name in
        read("experiments/gallery.yaml").lines().filter_map(|row| row.strip_prefix("  - name: "))
    {
        assert!(read("docs/figures.md").contains(&format!("/{name}.svg)")), "{name}");
    }
}
