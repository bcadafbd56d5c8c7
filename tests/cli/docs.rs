//! Every example in the README and docs/ runs.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::{Project, ROOT, assert_has, files_under};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let paths = files_under(&Path::new(ROOT).join("docs"))
        .into_iter()
        .chain([Path::new(ROOT).join("README.md")]);
    paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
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

#[test]
fn console_examples_print_what_is_shown() {
    for (_, page) in pages() {
        let project = Project::new();
        for example in blocks(&page, "console").flat_map(|block| block.split("$ toolkit ").skip(1))
        {
            let (command, shown) = example.split_once('\n').unwrap();
            let run = project.run_with(&words(command));
            shown
                .lines()
                .filter(|row| row.trim() != "…")
                .for_each(|row| assert_has(&format!("{}{}", run.stdout, run.stderr), row));
        }
    }
}

#[test]
fn yaml_examples_run_or_come_from_a_shipped_experiment() {
    let gallery = fs::read_to_string(format!("{ROOT}/experiments/gallery.yaml")).unwrap();
    for (path, page) in pages() {
        for example in blocks(&page, "yaml") {
            if path.ends_with("gallery.md") {
                example.lines().for_each(|row| assert_has(&gallery, row));
            } else {
                Project::after(example);
            }
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            assert!(path.with_file_name(link).exists(), "{link} in {}", path.display());
        }
    }
}
