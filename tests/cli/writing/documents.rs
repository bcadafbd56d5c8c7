//! Documents: `toolkit run post.md`.

use crate::project::{Project, Run, assert_has};

pub const FRONT: &str = "---\ntitle: T\nformats: [markdown, html, latex]\nparameters: {side: 3, dimension: 1..4}\n\
    charts: [{name: a, y: lines}, {name: b, board: 3x3}, {name: c, y: cells}]\n\
    tables: {name: t, rows: dimension, columns: delta}\n---\n";
/// The row of the file on which the body starts.
pub const FIRST_ROW: usize = 8;

pub fn run(document: &str) -> (Project, Run) {
    let project = Project::new();
    project.write("e.md", document);
    let run = project.run("run e.md");
    (project, run)
}

#[track_caller]
pub fn after(body: &str) -> Project {
    let (project, run) = run(&format!("{FRONT}{body}"));
    run.with_status(0);
    project
}

#[test]
fn numbers_are_exact_and_set_to_suit_their_place() {
    let project = after(
        r#"{{ lines(board="3^30") }}; {{ lines(board="7x6", length=4) }}; {{ lines(board="4^3", delta=2) }};
{{ lines(board="3^4", wrap="all") }}; {{ value(formula="k * lines / cells", board="4^3") }};
{{ lines_per_cell(board="3^30") | in_words }}; {{ lines_per_cell(board="3^3") | rounded(places=2) }};
{{ lines(board="3^6") | grouped(separator="") }}; {{ lines(board="7x6", length=4, through=[3, 2]) }}.

{{ value(formula="-lines / cells", board="3^7") }}

${{ lines(board="3^30") | scientific(digits=3) }} > x^{{ lines(board="4x4") }} + {{ growth(board="3^3") }} + {{ lines(board="3^6") }}$"#,
    );
    let page = project.report("report.md");
    assert_has(
        &page,
        "465,661,184,362,173,210,488; 69; 24; 1,080; 19/4; about 2.26 million; 1.81; 7448; 13.",
    );
    assert_has(&page, "−37,969/2,187");
    let latex = r"${4.66 \times 10^{20}} > x^{10} + {\frac{49}{8}} + {7{,}448}$";
    assert_has(&page, latex);
    assert_has(&project.report("report.tex"), latex);
    assert_has(&project.report("report.html"), "<mfrac><mn>49</mn><mn>8</mn></mfrac>");
}

#[test]
fn braces_in_mathematics_and_code_are_left_alone() {
    let body = "$\\frac{{a}}{{b}} + {{f(x)}} + \\sqrt{{{ lines(board=\"3x3\") }}}$ `{{ lines(board=\"3x3\") }} {% if`\n\n\
        ```jinja\n{# {{ nothing() }}\n```\n\n{% for n in range(start=1, end=4) %}{{ lines(board=\"3^\" ~ n) }} {% endfor %}{# gone #}";
    let page = after(body).report("report.md");
    for kept in [
        r"$\frac{{a}}{{b}} + {{f(x)}} + \sqrt{{8}}$",
        r#"`{{ lines(board="3x3") }} {% if`"#,
        "```jinja\n{# {{ nothing() }}\n```",
        "\n1 8 49\n",
    ] {
        assert_has(&page, kept);
    }
}

#[test]
fn factors_are_set_as_mathematics() {
    let call = r#"{{ factors(board="4^3") }}"#;
    let page = after(&format!("{call}, ${call}$ and ${call}^3$")).report("report.md");
    // 76 = 4 × 19.
    assert_has(&page, r"2²·19, ${2^{2} \cdot 19}$ and $(2^{2} \cdot 19)^3$");
}

#[test]
fn a_display_has_the_number_that_its_tag_gives() {
    let page = after(
        "$$a = b \\tag{7}$$\n\n$$\\begin{aligned} c &= d \\end{aligned} \\tag{8}$$\n\n\
         $$\\begin{align} e &= f \\\\ g &= h \\tag{9} \\end{align}$$\n\n\
         $$\\begin{multline} i \\\\ j \\label{k} \\end{multline}$$",
    )
    .report("report.html");
    let numbers: Vec<u32> = (1..10).filter(|n| page.contains(&format!(">({n})<"))).collect();
    assert_eq!(numbers, [7, 8, 9]);
}

#[test]
fn figures_and_tables_are_numbered_in_page_order() {
    let project = after(
        "See {{ ref(name=\"a\") }} and {{ ref(name=\"main\") }}.\n\n{{ figure(name=\"b\") }}\n\n{{ table(name=\"t\") }}\n\n\
         | x |\n|---|\n| 1 |\n\n{{ figure(name=\"a\") }}\n\n{{ table(name=\"main\") }}\n\n{{ findings() }}",
    );
    assert_has(
        &project.report("report.md"),
        "See [Figure 2](#figure-a) and [Table 2](#table-main).",
    );
    assert_has(&project.report("report.tex"), r"\hyperlink{figure-a}{Figure~2}");
    let page = project.report("report.html");
    let place = |text| page.find(text).unwrap_or_else(|| panic!("no {text}"));
    assert!(
        place("id=\"figure-b\"") < place("<b>Figure 1.")
            && place("<b>Figure 1.") < place("id=\"figure-a\"")
    );
    assert_has(&page, "<li>Lines first outnumber cells at dimension 3,");
    assert!(!page.contains("id=\"figure-c\"") && project.path("reports/e/figures/c.svg").exists());
}

#[test]
fn markdown_reaches_every_format() {
    let project = Project::new();
    project.write("posts/my pic.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="5" height="5"/></svg>"#);
    project.write(
        "posts/e.md",
        "---\nformats: [markdown, html, latex]\nauthor: A & B\ndate: May 2026\n---\n# The title\n\n\
         \"It's\" *one*, **two** and [a link](https://example.org/a_b#c).[^n] <b>raw</b>\n\n## Part\n\n### Below\n\n\
         3. third\n   - inner\n\n> quoted\n\n| a | b |\n|:--|--:|\n| *x* | {{ lines(board=\"3^6\") | grouped }} |\n\n![A square](my%20pic.svg)\n\n[^n]: A note.\n",
    );
    assert_has(
        &project.run("run posts/e.md").with_status(0).stderr,
        "e.md:8:68: raw HTML is shown as text",
    );
    for (file, parts) in [
        (
            "report.md",
            &[
                "# The title\n",
                "\"It's\" *one*, **two** and [a link](https://example.org/a_b#c).[^1] &lt;b&gt;raw",
                "## Part",
                "### Below",
                "3. third\n\n   - inner",
                "> quoted",
                "| *x* | 7,448 |",
                "![A square](images/my-pic.svg)",
                "[^1]: A note.",
            ][..],
        ),
        (
            "report.html",
            &[
                "<h1>The title</h1>",
                "A &amp; B, May 2026",
                "<em>one</em>",
                "&lt;b&gt;raw",
                "<h2>Part</h2>",
                "<ol start=\"3\">",
                "<blockquote>quoted",
                "<img src=\"images/my-pic.svg\" alt=\"A square\">",
                "id=\"note-1\">A note.",
            ],
        ),
        (
            "report.tex",
            &[
                r"A \& B",
                r"“It’s” \emph{one}",
                r"\href{https://example.org/a\_b\#c}{a link}",
                r"\footnote[1]{A note.}",
                r"\section*{Part}",
                r"\item[3.] third",
                r"\includegraphics{images/my-pic.pdf}",
            ],
        ),
        ("tables/typed-1.tex", &[r"\emph{x} & 7,448 \\"]),
    ] {
        parts.iter().for_each(|part| assert_has(&project.report(file), part));
    }
    assert!(project.path("reports/e/images/my-pic.pdf").exists());
    project.run("run posts/e.md --check").with_status(0);
}

#[test]
fn a_mistake_has_its_row_and_column_and_nothing_is_written() {
    for (mistake, column, message) in [
        (r#"{{ linez(board="3^3") }}"#, 4, "did you mean `lines`?"),
        (r#"$x = {{ linez(board="3^3") }}$"#, 9, "unknown function"),
        (r#"{{ lines(board="3^x") }}"#, 4, "cannot read `3^x` as a board"),
        (r#"{{ lines(board="7x6") }}"#, 4, "length=4"),
        (r#"{{ lines(board="5x5", lenght=4) }}"#, 4, "did you mean `length`?"),
        (r#"{{ growth(board="3^1") }}"#, 4, "undefined on 3¹"),
        (r#"{{ value(formula="lines") }}"#, 4, "needs a board"),
        (r#"{{ figure(name="z") }}"#, 4, "unknown figure `z`"),
        (r#"{{ ref(name="a") }}"#, 4, "is not placed"),
        (r#"{{ figure(name="a") }}{{ figure(name="a") }}"#, 26, "placed twice"),
        (r#"{{ lines(board="3x3") | groupd }}"#, 25, "groupd"),
        (r"é $a + \nosuch b$", 8, "cannot set this mathematics"),
        (r"so $\frac{a}{b$ it", 4, "braces do not pair"),
        (r"by $\eqref{one}$", 5, "cannot reach another display"),
        ("![x](gone.png)", 6, "there is no image"),
    ] {
        let (project, run) = run(&format!("{FRONT}Fine.\n\n{mistake}\n"));
        let said = run.with_status(2).stderr;
        assert_has(&said, &format!("e.md:{}:{column}", FIRST_ROW + 2));
        assert_has(&said, message);
        assert!(project.reports().is_empty());
    }
    assert_has(&run("---\ntitle: T\ntitel: U\n---\n").1.with_status(2).stderr, "e.md:3:1");
}

#[test]
fn a_false_claim_fails_the_run_placed_or_not() {
    let (project, run) = run("---\nclaims: {name: mine, formula: (a+2)^n - a^n}\n---\nText.");
    assert_has(&run.with_status(1).stderr, "`mine`: unexpected verdict `fails`");
    assert_has(&project.report("report.md"), "Text.");
}

#[test]
fn a_claim_with_an_argument_stands_beside_the_derivations() {
    let project = Project::after(
        "parameters: {side: 3..4, dimension: 1..4}\nderivations: faces\nclaims:\n  - name: mine\n    \
         formula: sum(j=1..n, C(n,j) 2^(j-1) a^(n-j))\n    argument: Choose the $j$ *moving* axes of {{ lines(board=\"4^3\") }}.",
    );
    let page = project.report("report.md");
    let section = page.split("\n## ").find(|section| section.starts_with("Derivations")).unwrap();
    for part in [
        "### mine",
        "Choose the $j$ *moving* axes of 76.",
        "On 4³ it gives 48 + 24 + 4 = 76.",
        "**Proved.**",
    ] {
        assert_has(section, part);
    }
    assert_eq!(section.matches("Each line is walked from both ends").count(), 1);
    assert_has(&project.report("figures/terms.svg"), ">mine<");
}

#[test]
fn run_with_no_file_takes_markdown_only_with_front_matter() {
    let project = Project::new();
    project.run("init --post").with_status(0);
    project.write("experiments/README.md", "# Notes {{");
    project.run("run").with_status(0);
    assert!(
        project.path("reports/post/report.html").exists()
            && !project.path("reports/README").exists()
    );
}

#[test]
fn calls_read_the_same_from_a_word_processor() {
    let project = Project::new();
    project.write("e.md", "A {{\u{a0}lines(board=“3^3”)\u{a0}}}, {{ lines(board=‘3x3’) }}, `{{ lines(board=“3^3”) }}`");
    project.run("run e.md").with_status(0);
    assert_has(&project.report("report.md"), "A 49, 8, `{{ lines(board=“3^3”) }}`");
    project.write("e.md", "\n");
    assert_has(&project.run("run e.md").with_status(2).stderr, "e.md is empty");
}

#[test]
fn a_condition_can_be_tested_and_a_result_passed_on() {
    let body = r#"{% for n in [2, 3] %}{% if holds(condition="lines > cells", board="3^" ~ n) %}more{% else %}fewer{% endif %} {% endfor %}
{% set count = lines(board="4^3") %}$L = {{ value(formula=count ~ " + 1") }}$ {{ lines(board="3^3", delta=commonest_delta(board="3^3")) }}"#;
    assert_has(&after(body).report("report.md"), "fewer more $L = {77}$ 27");
    let refusal = run(&format!(r#"{FRONT}{{{{ formula(side=3, proof="no") }}}}"#)).1.with_status(2);
    assert_has(&refusal.stderr, "`proof`");
}

#[test]
fn a_number_keeps_its_meaning_among_other_signs() {
    let page = after(
        r#"${{ value(formula="0-3") }}^2 + {{ value(formula="3") }}^2$ $r = {{ lines_per_cell(board="3^3") | in_words }}$
{{ value(formula="1234567/1000") | rounded(places=3) | grouped(separator=".") }}
Look!{{ ref(name="a") }} {{ figure(name="a") }}"#,
    )
    .report("report.md");
    for part in [r"(-3)^2 + {3}^2", r"r \approx {1.81}", "1.234,567", r"Look\![Figure 1]"] {
        assert_has(&page, part);
    }
}

#[test]
fn a_list_stops_for_its_figures_and_a_caption_is_prose() {
    let front = FRONT.replace(
        "board: 3x3",
        r#"board: 3x3, caption: 'The {{ lines(board="3x3") }} lines of $3^2$.'"#,
    );
    let body = "1. Draw:\n\n   {{ figure(name=\"b\") }}\n\n2. Count $\\cancel{x}$.\n";
    let (project, run) = run(&format!("{front}{body}"));
    assert_has(&run.with_status(0).stderr, "no package that defines `cancel`");
    let page = project.report("report.md");
    let places =
        ["1. Draw", "**Figure 1.** The 8 lines of $3^2$.", "2. Count"].map(|part| page.find(part));
    assert!(places[0].is_some() && places.is_sorted(), "{page}");
    assert_has(&project.report("report.tex"), "The 8 lines of $3^2$.");
}

#[test]
fn captions_and_notes_say_what_was_picked_and_where_it_is_exact() {
    let (project, run) = run(
        "---\nformats: [markdown, csv]\nparameters: {side: 3..4, dimension: 1..6}\ntables:\n\
        - {name: t, columns: [lines_per_cell], where: lines > cells, first: dimension}\n---\n{{ table(name=\"t\") }}",
    );
    run.with_status(0);
    assert_has(&project.report("report.md"), "at the first dimension where lines &gt; cells");
    assert_has(&project.report("report.md"), "All of it is in data.csv.");
}
