//! A document's text comes out as it was meant, or the run says where it does not.

use pulldown_cmark::{Event, Parser};

use super::documents::{FIRST_ROW, FRONT, after, run};
use crate::project::{Project, assert_has};

#[test]
fn a_heading_has_the_id_that_it_is_given() {
    let project = after(
        "## Straight {#one}\n\nKept. [Back](#one)\n\n### The set {1, 2} {#two}\n\n\
         Also kept. {# gone #}\n\n## Last {#gone too #}\n",
    );
    let html = project.report("report.html");
    for part in
        ["id=\"one\">\n<h2>Straight</h2>", "Kept.", "id=\"two\">The set {1, 2}<", "Also kept."]
    {
        assert_has(&html, part);
    }
    assert!(!html.contains("gone too") && html.contains("<h2>Last</h2>"));
    assert_has(&project.report("report.md"), "<a id=\"one\"></a>\n\n## Straight\n");
}

#[test]
fn mathematics_keeps_its_rows_and_its_words() {
    let project = after(
        "```math\n\\frac{a}{{ lines(board=\"3x3\") }}\n```\n\nIt costs $5-$10.\n\n\
         $$\\begin{aligned} a &= b \\\\[4pt] c &= d \\end{aligned}$$\n\n$$\\text{if $n$ is odd}$$\n\n$$p \\\\ q$$",
    );
    let html = project.report("report.html");
    for part in
        ["<mfrac><mi>a</mi><mn>8</mn></mfrac>", "It costs $5-$10.", "</mtext><mi>n</mi><mtext>"]
    {
        assert_has(&html, part);
    }
    let body = html.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    assert_eq!((body.matches("<mtr>").count(), body.contains("4pt")), (4, false));
    assert_has(&project.report("report.tex"), r"\\[4pt]");
}

#[test]
fn what_markdown_would_lose_is_warned_of_at_its_place() {
    for (body, place, message) in [
        (r"Also \(a^n\) here.", "0:6", "plain brackets"),
        (r"And \[ x^2 \] here.", "0:5", "plain brackets"),
        ("So $$a\n+ b$$", "0:4", "shown as text"),
        ("A note[^no].", "0:7", "never defined"),
        ("Text.\n\n[^no]: A note.", "2:1", "nothing cites"),
        ("[a](b \"title\")", "0:1", "left out"),
        ("Here {#id} and {# a comment #}.", "0:1", "only a heading"),
    ] {
        let said = run(&format!("{FRONT}{body}")).1.with_status(0).stderr;
        let (row, column) = place.split_once(':').unwrap();
        assert_has(
            &said,
            &format!("e.md:{}:{column}: ", FIRST_ROW + row.parse::<usize>().unwrap()),
        );
        assert_has(&said, message);
    }
    let said = run(&"a <b>x\n\n".repeat(300)).1.with_status(0).stderr;
    assert_eq!(said.lines().count(), 6);
    assert_has(&said, "and 295 more about raw HTML");
}

#[test]
fn nothing_in_mathematics_becomes_markup() {
    let typed = ["<script>alert(1)</script>", "a<b", "<mi>x</mi>", r"\&lt;"];
    for command in [r"\operatorname", r"\operatorname*", r"\text", r"\mathrm"] {
        let formulas = typed.map(|typed| format!("$${command}{{{typed}}}$$"));
        let html = after(&formulas.join("\n\n")).report("report.html");
        for (formula, typed) in html.split("<math").skip(1).zip(typed) {
            let markup = format!("<math{}</math>", formula.split_once("</math>").unwrap().0);
            let tree = roxmltree::Document::parse(&markup).unwrap();
            let shown: String =
                tree.descendants().filter(|it| it.is_text()).flat_map(|it| it.text()).collect();
            assert_has(&shown.replace('\u{fe00}', ""), &typed.replace('\\', ""));
        }
    }
    for typed in [r"\tag{<b>x</b>}", r#"\color{" onclick="x}{y}"#, r"\operatorname<b>"] {
        let (project, run) = run(&format!("$${typed}$$"));
        assert!(run.status == 2 || !project.report("report.html").contains("<b>"), "{typed}");
    }
}

#[test]
fn markdown_leaves_the_mathematics_of_report_md_whole() {
    let page = after(
        r"Let $S = \{1, 2\}$, with $x\;y\,z\!w$ and ${a}_1 + b_{2}$ and $a*b*c$, $a<b>c$, $[0,1](x)$, $5\%$, $\|v\|$.

$$\begin{align} a &= b \\
-c &= d \end{align}$$",
    )
    .report("report.md");
    for paragraph in page.split("\n\n").skip(1) {
        let text =
            |event| if let Event::Text(text) = event { text.to_string() } else { String::new() };
        assert_eq!(Parser::new(paragraph).map(text).collect::<String>(), paragraph.trim());
    }
    assert_has(&page, r"$S = \lbrace 1, 2\rbrace$");
}

#[test]
fn one_run_reports_every_bad_call_and_formula() {
    let mistakes = [
        r#"{{ lines(board="3^x") }}"#,
        r"$\nosuch$",
        "{{ lines(board=3^3) }}",
        r#"{{ linez(board="3^3") }}"#,
        r#"{% for n in [2, 3] %}{{ lines(board="3^" ~ n, lenght=2) }}{% endfor %}"#,
        r#"{{ figure(name="z", kind="planez") }} {{ ref(name="z") }}"#,
        r#"{{ table(name="nosuch") }}"#,
        r"$$\boxed{1}$$",
    ];
    // Neither the sweep nor this search would end, if they were begun.
    let slow = "---\nboards: 5^3\nmetrics: outcome\nbudget: 100_000_000_000\n---\n\
        {{ outcome(board=\"5^3\") }} {% if outcome(board=\"5^3\") == \"draw\" %}{{ growth(board=\"3^1\") }}{% endif %}\n\n";
    let said = run(&format!("{slow}{}", mistakes.join("\n\n"))).1.with_status(2).stderr;
    let places =
        said.split("e.md:").skip(1).map(|rest| rest.split(':').next().unwrap().parse().unwrap());
    assert_eq!(places.collect::<Vec<usize>>(), [8, 10, 12, 14, 16, 18, 20, 22], "{said}");
    assert_has(&said, "`toolkit fill`");

    let said = run(&"{{ lines(board=\"x\") }}\n".repeat(50)).1.with_status(2).stderr;
    assert_eq!(said.matches("e.md:").count(), 20);
}

#[test]
fn input_past_a_limit_is_refused_and_the_limit_is_named() {
    let notes: String = (0..5000).map(|n| format!("[^{n}]: x[^{}]\n\n", n + 1)).collect();
    for body in [
        format!("${}x{}$", r"\frac{1}{".repeat(300), "}".repeat(300)),
        format!("${} x$", r"\sqrt".repeat(5000)),
        format!("a[^0]\n\n{notes}"),
        format!("{{% if a %}}{}{{% endif %}}", "{% elif a %}".repeat(5000)),
        format!("{{% for i in range(end=5000) %}}{}{{% endfor %}}", "*a* ".repeat(300)),
        format!("{0}|\n{1}|\n{2}", "|a".repeat(600), "|-".repeat(600), "x\n".repeat(600)),
    ] {
        assert_has(&run(&body).1.with_status(2).stderr, "limit of");
    }
    run(&format!("${} x$", r"\sqrt".repeat(990))).1.with_status(0);
    run(&format!("{{% if a %}}{}{{% endif %}}", "{% elif a %}".repeat(500))).1.with_status(0);
}

#[test]
fn only_an_image_is_copied_as_one() {
    let project = Project::new();
    project.write("notes.txt", "private");
    project.write("e.md", "![x](notes.txt)");
    assert_has(&project.run("run e.md").with_status(2).stderr, "`notes.txt` is not an image");
}

#[test]
fn a_call_can_describe_its_own_figure_table_or_claim() {
    let (project, run) = run(
        r#"{{ ref(name="corner") }} and {{ figure(name="corner") | path }}, $L = {{ claim(formula="(5^n - 3^n)/2", side=3) | math }}$.

{{ figure(name="corner", kind="planes", board="4^3", lines=[[[0, 0, 0], [3, 3, 3]]], shade={x3: 0}, caption="All $\times$ " ~ 1) }}

{{ table(rows="side", columns="dimension", side="3..4", dimension="1..3") }}

{{ figure(y=["lines", "cells"], side=3, dimension="1..5") }}

{{ claim(formula="3a(2a + 2) + 4", dimension=3, side="3..5", proof=false) }}"#,
    );
    let said = run.with_status(1).stderr;
    assert_has(&said, "e.md:9:4");
    assert_has(&said, "it gives 76, but the count is 49");
    let page = project.report("report.md");
    for part in [
        r"[Figure 1](#figure-corner) and figures/corner.svg, $L = {\frac{5^{n} - 3^{n}}{2}}$",
        r"**Figure 1.** All $\times$ 1",
        "| 4 | 1 | 10 | 76 |",
        "(figures/figure-1.svg)\n\n**Figure 2.**",
        "**Fails.**",
    ] {
        assert_has(&page, part);
    }
    assert_has(&project.report("tables/table-1.csv"), "3,1,8,49");
    let same =
        Project::after("parameters: {side: 3, dimension: 1..5}\ncharts: {y: [lines, cells]}");
    assert_eq!(project.report("figures/figure-1.svg"), same.report("figures/figure-1.svg"));
}

#[test]
fn the_file_of_another_tool_is_sent_to_fill() {
    let project = Project::new();
    for (file, text) in [
        ("a.qmd", "Text"),
        ("a.tex", "Text"),
        ("a.md", "+++\ntitle = \"T\"\n+++\nText"),
        ("b.md", "---\nlayout: post\n---\nText"),
    ] {
        project.write(file, text);
        assert_has(&project.run(&format!("run {file}")).with_status(2).stderr, "`toolkit fill");
    }
}

#[test]
fn newpage_alone_starts_a_page() {
    let project = Project::new();
    project.write(
        "e.md",
        "---\nformats: [html, latex]\n---\nOne.\n\n\\newpage\n\nTwo, with `\\newpage`.\n",
    );
    project.run("run e.md").with_status(0);
    assert_eq!(project.report("report.html").matches("break-after: page").count(), 1);
    assert_eq!(project.report("report.tex").matches(r"\clearpage").count(), 1);
}
