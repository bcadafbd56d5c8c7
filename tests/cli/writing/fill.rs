//! `toolkit fill`.

use std::fs;

use crate::project::{Project, Run, assert_has, files_under};

const CALL: &str = r#"{{ lines(board="3^3") }}"#;
const LONG: &str = r#"{{ lines(board="3^6") }}"#;
const FIGURE: &str = r#"{{ figure(name="flat", board="3x3", caption="The $3^2$ board.") }}"#;
const TABLE: &str = r#"{{ table(name="t", rows="side", columns="dimension", side="3..4", dimension="2..3", total=true) }}"#;
const SUFFIXES: [&str; 5] = ["md", "qmd", "tex", "html", "typ"];

pub(super) fn fill(suffix: &str, text: impl AsRef<[u8]>) -> (Project, Run) {
    let project = Project::new();
    project.write(&format!("in.{suffix}"), text);
    let run = project.run(&format!("fill in.{suffix} --to out/post.{suffix}"));
    (project, run)
}

#[track_caller]
pub(super) fn filled(suffix: &str, text: &str) -> String {
    let (project, run) = fill(suffix, text);
    run.with_status(0);
    read(&project, &format!("out/post.{suffix}"))
}

fn read(project: &Project, path: &str) -> String {
    fs::read_to_string(project.path(path)).unwrap()
}

/// The syntax of other tools, and the halves of ours.
const CLASHING: [&[u8]; 32] = [
    b"{{",
    b"}}",
    b"{%",
    b"%}",
    b"{#",
    b"#}",
    b"{",
    b"}",
    b"$",
    b"$$",
    b"`",
    b"```",
    b"\n",
    b"\r\n",
    b"\r",
    b"\n\n",
    b"---\n",
    b"+++\n",
    b" ",
    b"    ",
    b"\"",
    b"\\",
    b"%",
    b"\xef\xbb\xbf",
    b"\xe9",
    b"\0",
    b"{{ site.url }}",
    b"{{< relref \"a.md\" >}}",
    b"{% raw %}",
    b"<!--",
    b"\\textbf{{3}}",
    "é\u{fde0}".as_bytes(),
];

#[test]
fn text_with_no_call_comes_out_as_it_went_in() {
    let random = &mut fastrand::Rng::with_seed(21);
    for suffix in SUFFIXES.iter().cycle().take(60) {
        let text =
            Vec::from_iter((0..random.usize(..300)).map(|_| CLASHING[random.usize(..32)])).concat();
        let (project, run) = fill(suffix, &text);
        run.with_status(0);
        assert_eq!(fs::read(project.path(&format!("out/post.{suffix}"))).unwrap(), text);
    }
}

#[test]
fn only_the_call_changes() {
    for text in [
        "\u{feff}---\r\nlayout: post\r\n---\r\n## A {#a}\r\n@ {# b #}\r\n",
        "+++\ntitle = \"T\"\n+++\n{{< youtube a >}} @ [x]({{ site.url }}) {% include a.html %}",
        "{% raw %}$$ \\frac{{x}}{2} $${% endraw %} \\( x \\) \\textbf{{3}} <p style={{ color: \"teal\" }}>@</p>",
    ] {
        assert_eq!(filled("md", &text.replace('@', CALL)), text.replace('@', "49"));
    }
    let (project, _) = fill("tex", [b"caf\xe9 ", CALL.as_bytes()].concat());
    assert_eq!(fs::read(project.path("out/post.tex")).unwrap(), b"caf\xe9 49");
    for (suffix, kept) in [
        (
            "md",
            format!("---\ntitle: {CALL}\n---\n`{CALL}`\n\n```\n{FIGURE}\n```\n<!-- {FIGURE} -->"),
        ),
        ("tex", format!("a % {FIGURE}\n")),
    ] {
        assert_eq!(filled(suffix, &kept), kept);
    }
    assert_eq!(
        filled("tex", &format!("5\\% \\url{{http://a%20b}} {CALL}")),
        "5\\% \\url{http://a%20b} 49"
    );
}

#[test]
fn a_number_is_right_in_text_and_in_mathematics() {
    let ratio = r#"{{ growth(board="3^3") }}"#;
    let text = format!(r"{LONG}, {ratio}; $x^{LONG} + {ratio}^2$ \({LONG} + \frac{CALL} {CALL}\)");
    let mathematics = r"$x^{7{,}448} + \left({\frac{49}{8}}\right)^2$ \(7{,}448 + \frac{49} {49}\)";
    assert_eq!(filled("md", &text), format!("7,448, 49/8; {mathematics}"));
    assert_eq!(
        filled("tex", &text),
        format!(r"7{{,}}448, \ensuremath{{\frac{{49}}{{8}}}}; {mathematics}")
    );
    let own = r#"{{ lines(board="3^6") | plain }} {{ growth(board="3^3") | math }} {{ claim(formula="2a + 2", dimension=2) | math }}"#;
    assert_eq!(filled("txt", own), r"7448 \frac{49}{8} 2 a + 2");
    assert_has(&fill("typ", own).1.with_status(2).stderr, "Typst does not read");
    let game = r#"{{ outcome(board="3x3", after="1,1 0,1") }}, by {{ best_move(board="3x3", after="1,1 0,0 0,1") }}"#;
    // After the centre, an edge loses; and a row that is two-thirds full must be blocked.
    assert_eq!(filled("txt", game), "first player wins, by (2,1)");
}

#[test]
fn a_number_suits_whatever_it_stands_in() {
    for (suffix, text, expected) in [
        ("qmd", r"\begin{equation}2^@\end{equation}", r"\begin{equation}2^{7{,}448}\end{equation}"),
        ("md", "<div>\n$2^@$\n</div>", "<div>\n$2^{7{,}448}$\n</div>"),
        ("md", r"$x \text{ is @}$ [a](/n/@) @", r"$x \text{ is 7,448}$ [a](/n/7448) 7,448"),
        (
            "html",
            r#"<p id="a @">@</p><script>n = @</script>"#,
            r#"<p id="a 7448">7,448</p><script>n = 7448</script>"#,
        ),
        ("md", "If $a <b$ and $x = 1$, @", "If $a <b$ and $x = 1$, 7,448"),
        ("tex", r"\verb|%| @", r"\verb|%| 7{,}448"),
        ("tex", r#"$\mbox{{{ value(formula="1/3") }}}$"#, r"$\mbox{\ensuremath{\frac{1}{3}}}$"),
    ] {
        assert_eq!(filled(suffix, &text.replace('@', LONG)), expected);
    }
    assert_has(&fill("md", format!("| a | {FIGURE} |")).1.with_status(2).stderr, "`| path`");
    assert_has(&filled("qmd", &format!("{FIGURE} {{{{ ref(name='flat') }}}}a")), "@{fig-flat}a");
}

#[test]
fn figures_and_tables_are_the_hosts_own() {
    let text = format!(
        "See {{{{ ref(name=\"flat\") }}}}, {{{{ ref(name=\"t\") }}}}.\n\n{FIGURE}\n\n{TABLE}\n"
    );
    for (suffix, image, parts) in [
        (
            "md",
            "post_flat.svg",
            &["See Figure 1, Table 1.", "**Figure 1.** The $3^2$ board.", "| 4 | 10 | 76 | 86 |"][..],
        ),
        ("qmd", "post-qmd_flat.png", &["See @fig-flat, @tbl-t.", "){#fig-flat}", " {#tbl-t}"]),
        (
            "tex",
            "post_flat.pdf",
            &[
                r"Figure~\ref{fig:flat}, Table~\ref{tab:t}.",
                r"\label{fig:flat}",
                r"\label{tab:t}",
                "3 & 8 & 49 & 57",
            ],
        ),
        (
            "html",
            "post-html_flat.svg",
            &[
                "<a href=\"#figure-flat\">Figure 1</a>",
                "<figure id=\"figure-flat\">",
                "<table id=\"table-t\">",
            ],
        ),
    ] {
        let (project, run) = fill(suffix, &text);
        run.with_status(0);
        let page = read(&project, &format!("out/post.{suffix}"));
        parts.iter().for_each(|part| assert_has(&page, part));
        assert_has(&page, &format!("figures/{image}"));
        assert!(project.path("out/figures").join(image).exists());
    }
    assert_has(&fill("typ", FIGURE).1.with_status(2).stderr, "`| path`");
    let (project, _) = fill("typ", TABLE.replace(" }}", " | path }}"));
    assert_has(&read(&project, &format!("out/{}", read(&project, "out/post.typ"))), "3,8,49,57");
}

#[test]
fn a_block_keeps_the_indent_and_the_line_endings_of_its_row() {
    let page = filled("md", &format!("> - A\r\n>   {FIGURE}\r\n>   B\r\n"));
    let rows =
        Vec::from_iter(page.split("\r\n").map(|row| row.split('[').next().unwrap().trim_end()));
    assert_eq!(
        rows,
        ["> - A", ">", ">   !", ">", ">   **Figure 1.** The $3^2$ board.", ">", ">   B", ""]
    );
}

#[test]
fn nothing_that_we_write_opens_a_tag() {
    let text = r#"{{ figure(board="3^3", caption="{% raw %}{{ a }} {% b %} {# c `{{` ${{x}}^2${% endraw %} 3³") }}
{{ claim(formula="(5^n - 3^n)/2", side=3) }} {{ factors(board="4^3") }} {{ formula(side=4) }}"#;
    for suffix in ["md", "tex", "html"] {
        let page = filled(suffix, text);
        assert!(!["{{", "{%", "{#"].iter().any(|opener| page.contains(opener)), "{page}");
    }
}

#[test]
fn a_call_that_cannot_be_filled_is_an_error() {
    let text = "{{ linez(board=\"3^3\") }}\n{ lines(board=\"3^3\") }\n{{ lines(\"3^3\") }}\n{{ lines(board=\"3^3\") }\n";
    let (project, run) = fill("md", text);
    let said = run.with_status(2).stderr;
    for place in ["in.md:1:4", "did you mean `lines`?", "in.md:2:3", "in.md:3:4", "in.md:4:4"] {
        assert_has(&said, place);
    }
    assert!(!project.path("out").exists());
    assert_eq!(filled("py", "table(rows=3); value(x=1)"), "table(rows=3); value(x=1)");
    assert_eq!(fill("md", "{{ page.title }} {{ ref . \"a\" }} {{ url_for(x=1) }}").1.stderr, "");
}

#[test]
fn a_bad_call_or_a_false_claim_writes_nothing() {
    let (project, run) = fill(
        "tex",
        format!("{FIGURE}\n{{{{ lines(board=\"3^x\") }}}}\n{{{{ cells(board=3^3) }}}}"),
    );
    let said = run.with_status(2).stderr;
    assert!(
        said.contains("in.tex:2:4")
            && said.contains("in.tex:3:17")
            && !project.path("out").exists()
    );
    let (project, run) = fill(
        "tex",
        "\n${{ claim(formula=\"3a(2a + 2) + 4\", side=\"3..5\", dimension=3) | math }}$",
    );
    let said = run.with_status(1).stderr;
    assert_has(&said, "in.tex:2:5");
    assert_has(&said, "it gives 76, but the count is 49");
    assert!(!project.path("out").exists());
}

#[test]
fn check_finds_a_stale_file_and_a_stale_figure() {
    let (project, _) = fill("md", FIGURE);
    let check = || project.run("fill in.md --to out/post.md --check");
    check().with_status(0);
    project.write("in.md", FIGURE.replace("3x3", "4x4"));
    assert_has(&check().with_status(1).stdout, "post_flat.svg");
    project.run("fill in.md --to out/post.md").with_status(0);
    check().with_status(0);
}

#[test]
fn the_source_is_never_written() {
    let (project, _) = fill("md", CALL);
    fs::hard_link(project.path("in.md"), project.path("hard.md")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("in.md", project.path("soft.md")).unwrap();
    for name in ["in.md", "out/../in.md", "hard.md", "soft.md"] {
        if project.path(name).exists() {
            let said =
                project.run(&format!("fill in.md --to {name} --force")).with_status(2).stderr;
            assert_has(&said, "this run reads");
        }
    }
    assert_eq!(read(&project, "in.md"), CALL);
}

#[test]
fn a_file_of_the_users_stops_the_run_unless_it_is_forced() {
    for mine in ["out/post.md", "out/figures/post_flat.svg"] {
        for was_filled in [false, true] {
            let project = Project::new();
            project.write("in.md", FIGURE);
            if was_filled {
                project.run("fill in.md --to out/post.md").with_status(0);
            }
            project.write(mine, "Mine");
            project.write("in.md", FIGURE.replace("3x3", "4x4"));
            let bytes = || {
                Vec::from_iter(
                    files_under(&project.path("out")).iter().map(|path| fs::read(path).unwrap()),
                )
            };
            let before = bytes();
            assert_has(
                &project.run("fill in.md --to out/post.md").with_status(2).stderr,
                "`--force`",
            );
            assert_eq!(bytes(), before);
            project.run("fill in.md --to out/post.md --force").with_status(0);
            assert_ne!(read(&project, mine), "Mine");
        }
    }
}

#[test]
fn posts_share_a_folder_and_each_clears_only_its_own_figures() {
    let project = Project::new();
    project.write("in.md", FIGURE);
    let fill = |to| {
        project
            .run(&format!("fill in.md --to {to} --assets static --assets-url /img/"))
            .with_status(0)
    };
    let images = || {
        let names = files_under(&project.path("static"))
            .into_iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned());
        Vec::from_iter(names.filter(|name| !name.starts_with('.')))
    };
    for to in ["a/index.md", "b/index.md", "b/index.tex"] {
        fill(to);
    }
    assert_eq!(images(), ["a-index_flat.svg", "b-index_flat.pdf", "b-index_flat.svg"]);
    assert_has(&read(&project, "a/index.md"), "](/img/a-index_flat.svg)");
    let clash = project.run("fill in.md --to a-index.md --assets static --force").with_status(2);
    assert_has(&clash.stderr, "belongs to another post");
    project.write("in.md", CALL);
    fill("b/index.md");
    assert_eq!(images(), ["a-index_flat.svg", "b-index_flat.pdf"]);
}

#[test]
fn an_experiment_lends_its_charts_claims_and_columns() {
    let project = Project::new();
    project.write(
        "e.yaml",
        "parameters: {side: 3, dimension: 1..4}\ncolumns: {spare: lines - cells}\n\
         charts: [{name: used, y: lines}, {name: unused, y: cells}]\nclaims: {name: mine, formula: (5^n - 3^n)/2}",
    );
    project.write(
        "in.md",
        r#"{{ value(formula="spare", board="3^3") }} {{ figure(name="used") | path }} {{ claim(name="mine") | math }}"#,
    );
    let printed = project.run("fill in.md --with e.yaml").with_status(0).stdout;
    assert_eq!(printed, r"22 figures/in_used.svg \frac{5^{n} - 3^{n}}{2}");
    assert!(
        project.path("figures/in_used.svg").exists()
            && !project.path("figures/in_unused.svg").exists()
    );
}
