use serde_json::json;

use crate::project::{Project, assert_has};

fn findings(parameters: &str) -> String {
    let report =
        Project::after(format!("parameters: {{{parameters}}}\ncharts: []")).report("report.md");
    let section = report.split("\n## ").find(|section| section.starts_with("Findings"));
    section.unwrap_or_default().to_owned()
}

#[test]
fn findings_are_stated_only_when_true() {
    let growth = findings("side: 3, dimension: 1..30");
    for sentence in [
        "first outnumber cells at dimension 3,",
        "about 2.26 million lines for every cell",
        "a limit of 5 ",
        "approaches 5/3",
    ] {
        assert_has(&growth, sentence);
    }
    for (parameters, stated, unstated) in [
        ("side: 3, dimension: 1..2", "None of these boards has more lines", "first outnumber"),
        ("side: 3, dimension: 5..9", "on every one of these boards", "first outnumber"),
        ("side: 3, dimension: [1, 10]", "Among the values swept", "Lines first"),
        ("side: 3, dimension: 1..5, length: 1", "as many lines as cells", "limit"),
        ("side: 3..4, dimension: 1..5, length: side-1", "7 (side 3, length 2)", "(side 3)"),
        ("side: 3, dimension: 1..5, length: 4", "has room for a line", "limit"),
        ("side: 12, dimension: 6, length: 1..13", "only from length 2 to 11", "falls from"),
    ] {
        let text = findings(parameters);
        assert!(text.contains(stated) && !text.contains(unstated), "{parameters}\n{text}");
    }
}

#[test]
fn csv_files() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 1..2}\nmetrics: [lines, growth, by_delta, lines_through]",
    );
    assert_eq!(
        project.report("data.csv"),
        "side,dimension,length,lines,growth,growth_numerator,growth_denominator\n3,1,3,1,,,\n3,2,3,8,8,8,1\n"
    );
    assert_eq!(
        project.report("by_delta.csv"),
        "side,dimension,length,delta,lines\n3,1,3,1,1\n3,2,3,1,6\n3,2,3,2,2\n"
    );
    assert_has(&project.report("lines_through.csv"), "3,2,3,2,4\n3,2,3,3,4\n3,2,3,4,1\n");
}

#[test]
fn long_tables_are_cut_and_data_files_are_whole() {
    let project = Project::after("parameters: {side: 3, dimension: 1..500}\nmetrics: [lines]");
    assert_has(
        &project.report("report.md"),
        "of 500 rows are shown. ≈ marks a rounded value. All of it is in data.csv",
    );
    let last = (toolkit::BigUint::from(5u8).pow(500) - toolkit::BigUint::from(3u8).pow(500)) / 2u8;
    assert!(project.report("data.csv").ends_with(&format!("\n3,500,3,{last}\n")));
    assert_eq!(project.data()["rows"].as_array().unwrap().len(), 500);
}

#[test]
fn sequences() {
    let project =
        Project::after("parameters: {side: 4, dimension: 1..4}\nformats: [markdown, bfile]");
    // OEIS A081199.
    assert_eq!(project.report("b-lines.txt"), "1 1\n2 10\n3 76\n4 520\n");
    for formula in
        ["1, 10, 76, 520", "(6^n - 4^n)/2", "10*L(n-1) - 24*L(n-2)", "x/((1 - 4*x)*(1 - 6*x))"]
    {
        assert_has(&project.report("report.md"), formula);
    }
}

#[test]
fn own_columns() {
    let project = Project::new();
    let columns = "columns:\n  mean_through: k * lines / cells\n  odd: 1 / (mean_through - 1)\nmetrics: cells\ncharts: {y: mean_through}";
    let run = project
        .run_experiment(format!("parameters: {{side: 3, dimension: 1..2}}\n{columns}"))
        .with_status(0);
    assert_has(&run.stderr, "`odd` is undefined on 3¹: division by zero");
    let rows = &project.data()["rows"];
    assert_eq!(
        [&rows[1]["mean_through"]["numerator"], &rows[1]["odd"]["decimal"], &rows[0]["odd"]],
        [&json!("8"), &json!("0.6"), &json!(null)]
    );
}

#[test]
fn an_unexpected_verdict_exits_1_with_the_report_written() {
    for (formula, expect, status) in
        [("3a(2a+2) + 4", "holds", 1), ("3a(2a+2) + 4", "fails", 0), ("3a^2 + 6a + 4", "fails", 1)]
    {
        let project = Project::new();
        let experiment = format!(
            "parameters: {{side: 3..5, dimension: 3}}\nclaims:\n  - formula: {formula}\n    expect: {expect}"
        );
        project.run_experiment(experiment).with_status(status);
        assert_eq!(project.data()["claims"][0]["tried"], 3);
    }
}

#[test]
fn the_comparison_keeps_out_of_range_apart_from_wrong() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 2, length: [3, 5]}\nderivations: closed-form\nclaims: {name: c, formula: ((3a-2k+2)^n - a^n)/2, expect: fails}",
    );
    assert_has(
        &project.report("comparison.csv"),
        "3,2,5,0,enumeration,closed-form,outside-range,,\n3,2,5,0,enumeration,c,wrong,-4,1\n",
    );
}

#[test]
fn users_text_stays_text() {
    let text = r"=1+1 <script> a|b 50% & $x_1$ {{ x }} \input";
    let project = Project::after(format!(
        "title: &t '{text}'\ndescription: *t\nboards: {{board: 3x3, name: *t}}\nformats: [markdown, html, latex, csv]\n\
         claims: {{name: *t, values: 8}}\ncharts: {{name: c, y: lines, title: *t, caption: *t}}"
    ));
    for (file, written) in [
        ("report.html", r"=1+1 &lt;script&gt; a|b 50% &amp; $x_1$ {{ x }} \input"),
        (
            "report.md",
            r"=1+1 &lt;script&gt; a\|b 50% &amp; <span>\$</span>x_1<span>\$</span> \{\{ x \}\} \\input",
        ),
        (
            "report.tex",
            r"=1+1 \textless{}script\textgreater{} a\textbar{}b 50\% \& \$x\_1\$ \{\{ x \}\} \textbackslash{}input",
        ),
    ] {
        let page = project.report(file);
        assert!(page.matches(written).count() >= 4 && !page.contains("<script> a"), "{page}");
    }
    let svg = project.report("figures/c.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some(text))
    );
    for file in ["data.csv", "comparison.csv"] {
        assert_has(&project.report(file), &format!(",'{text},"));
    }
}

#[test]
fn the_bytes_are_the_same_at_any_thread_count() {
    let project = Project::after(
        "parameters: {side: 2..6, dimension: 1..9, length: 1..side}\nfigure_formats: [svg, png, pdf]",
    );
    for threads in ["1", "5"] {
        let check = project
            .command(&["run", "e.yaml", "--check"])
            .env("RAYON_NUM_THREADS", threads)
            .output()
            .unwrap();
        assert!(check.status.success(), "{check:?}");
    }
}

/// Each sentence is worked out by hand from ((3a − 2k + 2)ⁿ − aⁿ)/2.
#[test]
fn findings_in_full() {
    for (parameters, sentence) in [
        ("side: 4, dimension: 3", "The board 4³ has 76 lines on 64 cells."),
        ("side: 4, dimension: 3", "varies in 1 coordinate, and makes up 63% of the lines"),
        ("side: 2, dimension: 3", "varies in 1 or 2 coordinates, and each kind makes up 43%"),
        ("side: 3..6, dimension: 3", "Lines outnumber cells up to side 4, and no further."),
        ("side: 3..6, dimension: 3", "rises from 49 at side 3 to 148 at side 6."),
        (
            "side: 3..6, dimension: 3",
            "At side 6 there are about 1.46 cells for every line: 148 lines on 216 cells.",
        ),
        ("side: 5, dimension: 2, length: 2..5", "falls from 72 at length 2 to 12 at length 5."),
        ("side: 5, dimension: 2, length: 1..5", "reaches its greatest, 72, at length 2."),
        (
            "side: 3..5, dimension: 1..3",
            "at dimension 3 (side 3) and dimension 3 (side 4). They do not within this sweep for the rest (side 5).",
        ),
        ("side: 3..5, dimension: 1..3", "a limit: 5 (side 3), 6 (side 4) and 7 (side 5)."),
        (
            "side: 3..5, dimension: 1..3",
            "highest, at about 1.81, on 3³. They are lowest, at 0.2, on 5¹.",
        ),
        (
            "side: 2..4, dimension: 2, length: 4..5",
            "lowest, at 0, on 2×2, length 4, tied with 4 other boards.",
        ),
    ] {
        assert_has(&findings(parameters), sentence);
    }
}
