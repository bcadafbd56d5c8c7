use crate::project::{Project, assert_has};

const EXPERIMENT: &str =
    "title: a & b\nparameters: {side: 3, dimension: 30}\nformats: [markdown, html, latex]\n";

fn with_templates(files: &[(&str, &str)]) -> (Project, crate::project::Run) {
    let project = Project::new();
    files.iter().for_each(|(name, text)| project.write(&format!("paper/own/{name}"), text));
    project.write("paper/e.yaml", format!("{EXPERIMENT}templates: own"));
    let run = project.run("run paper/e.yaml");
    (project, run)
}

#[test]
fn one_file_or_one_block_at_a_time() {
    let (project, run) = with_templates(&[
        ("html/table.html", "<p>table {{ block.name }}</p>"),
        (
            "report.md",
            r#"{% extends "builtin/report.md" %}{% block footer %}The end of {{ title }}.{% endblock %}"#,
        ),
    ]);
    run.with_status(0);
    assert_has(&project.report("report.html"), "<p>table main</p>");
    assert_has(&project.report("report.md"), "## Findings");
    assert_has(&project.report("report.md"), "The end of a &amp; b.");
}

#[test]
fn own_pages_and_exact_filters() {
    let page = "{% set r = rows[0] %}{{ r.lines | grouped }}; {{ r.cells | grouped(separator=' ') }}; \
                {{ r.lines | scientific(digits=3) }}; {{ r.lines_per_cell | rounded(places=4) | grouped }}";
    let (project, run) = with_templates(&[
        ("facts.txt", page),
        ("abstract.tex", r"\title{<< title >>}"),
        ("_part.txt", ""),
    ]);
    run.with_status(0);
    assert_eq!(
        project.report("facts.txt").replace('\u{a0}', " "),
        "465,661,184,362,173,210,488; 205 891 132 094 649; 4.66 × 10²⁰; 2,261,686.4535"
    );
    assert_eq!(project.report("abstract.tex"), r"\title{a \& b}");
    assert!(!project.path("reports/e/_part.txt").exists());
}

#[test]
fn an_error_shows_its_file_and_line() {
    for mistake in
        ["{{ titel }}", "{% if %}", "{{ title | grouped }}", "{{ title | no_such_filter }}"]
    {
        let (project, run) = with_templates(&[("page.md", &format!("fine\n{mistake}"))]);
        assert_has(&run.with_status(2).stderr.replace('\\', "/"), "paper/own/page.md:2:");
        assert!(project.reports().is_empty());
    }
}

#[test]
fn the_written_out_templates_change_nothing() {
    let project = Project::after(EXPERIMENT);
    project.run("init --templates").with_status(0);
    project.write("e.yaml", format!("{EXPERIMENT}templates: experiments/templates"));
    project.run("run e.yaml --check").with_status(0);
}
