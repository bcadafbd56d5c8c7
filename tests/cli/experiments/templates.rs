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
fn counts_sort_and_compare_as_numbers_and_quote_as_json() {
    let project = Project::new();
    project.write(
        "own/facts.json",
        r#"{"title": {{ title | json }},
        "sorted": {{ ["49", "8", "1/2", "100000000000000000001", "100000000000000000000"] | sort_exact | json }},
        "by_growth": [{% for row in rows | sort_exact(attribute="growth") %}{{ row.dimension }}, {% endfor %}0],
        "order": [{{ rows[1].lines | compare(to=rows[2].lines) }}, {{ "16/2" | compare(to=8) }}, {{ "10" | compare(to="9") }}],
        "words": {{ "2261686" | in_words | json }}}"#,
    );
    let experiment = "title: 'a \"b\" \\'\nparameters: {side: 3, dimension: 1..4}\ntemplates: own";
    project.run_experiment(experiment).with_status(0);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&project.report("facts.json")).unwrap(),
        serde_json::json!({
            "title": "a \"b\" \\",
            "sorted": ["1/2", "8", "49", "100000000000000000000", "100000000000000000001"],
            "by_growth": [1, 4, 3, 2, 0],
            "order": [-1, 0, 1],
            "words": "about 2.26 million",
        })
    );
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
