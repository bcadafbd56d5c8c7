//! Experiments and their reports.

use std::fs;

use crate::measure::*;

pub fn rows() {
    faster(
        "`run experiments/growth.yaml`",
        shipped("growth"),
        ("matplotlib", python("growth.py", &["growth"])),
        50.0,
        30.0,
    );

    let figure = experiment("figure.yaml", include_str!("figure.yaml"), RUNS);
    faster(
        "a figure in two parts, with curves and notes",
        figure,
        ("matplotlib", python("figure.py", &["figure"])),
        15.0,
        100.0,
    );

    let sweep = |last_side: u32, runs| {
        let parameters =
            format!("parameters: {{side: 2..{last_side}, dimension: 1..100, length: 2..11}}");
        let cost = experiment(
            "sweep.yaml",
            &(parameters + "\nmetrics: [cells, lines, lines_per_cell, growth]\nformats: csv"),
            runs,
        );
        let bytes = scratch("reports/sweep/data.csv").metadata().unwrap().len();
        (cost, bytes as f64)
    };
    let (small, small_bytes) = sweep(101, RUNS);
    faster(
        "100,000 boards to CSV",
        small,
        ("Python", python("sweep.py", &["sweep.csv"])),
        8.0,
        100.0,
    );
    let (large, large_bytes) = sweep(1001, 3);
    fs::remove_dir_all(scratch("reports/sweep")).unwrap();
    let (output, time, memory) = (
        large_bytes / small_bytes,
        large.seconds / small.seconds,
        large.megabytes / small.megabytes,
    );
    let against = format!(
        "{output:.1}× the output above, in {time:.1}× the time and {memory:.1}× the memory"
    );
    report(
        "1,000,000 boards to CSV",
        large,
        &against,
        "in proportion, under 100 MB",
        time <= output && large.megabytes < 100.0,
    );
    let search =
        "count --side 2..1001 --dimension 1..10 --length 2..101 --metrics lines --where lines=1729";
    let cost = toolkit(&Vec::from_iter(search.split(' ')), 3);
    let is_met = cost.seconds < 2.0 && cost.megabytes < 100.0;
    report(
        "1,000,000 boards searched by `count --where`",
        cost,
        "",
        "under 2 s and 100 MB",
        is_met,
    );
    within("a post of 3,000 words with ten figures", experiment("post.md", &post(), RUNS), 0.1);
    let sweep = "side=3, dimension='1..30'";
    let described = [
        format!("y='lines,cells', {sweep}"),
        format!("y='growth', {sweep}"),
        format!("kind='heatmap', {sweep}"),
        "kind='planes', board='4^3'".to_owned(),
        "board='3^4'".to_owned(),
    ];
    let blog: String = (0..10).map(|n| section(n, &format!(", {}", described[n % 5]))).collect();
    fs::write(scratch("blog.md"), blog).unwrap();
    // With no `--to`, the text is written each time, and only the figures are found current.
    within("`fill` of such a post", toolkit(&["fill", "blog.md"], RUNS), 0.1);
    let long = |parts: usize| {
        let part = "## Part\n\nThere are {{ lines(board='3^3') }} lines, or $L^2$.[^a] <b>\n\n";
        experiment("long.md", &(part.repeat(parts) + "[^a]: A note."), 3)
    };
    at_most("a document of 20,000 sections", long(20_000), ("one of 2,000", long(2_000)), 12.0);

    let captioned = |count: usize| {
        let pair = "{{ figure(y='lines', side=3, dimension='1..8', caption='A *chart*') }}\n\n\
                    {{ table(columns='lines', side=3, dimension='1..8', caption='A *table*') }}\n\n";
        experiment("many.md", &pair.repeat(count / 2), RUNS)
    };
    at_most(
        "a document of 200 figures and tables",
        captioned(200),
        ("one of 20", captioned(20)),
        10.0,
    );

    let kinds = ["{y: [lines, cells]}, {y: growth}, {kind: heatmap}, {kind: planes, board: 4^3}";
        5]
        .join(", ");
    let figures = format!(
        "parameters: {{side: 3, dimension: 1..30}}\nfigure_formats: [svg, png, pdf]\ncharts: [{kinds}]"
    );
    within("20 figures as SVG, PNG and PDF", experiment("figures.yaml", &figures, RUNS), 2.0);
    for drawing in [
        "3^4 --kind hypercube --through centre --to cube.svg",
        "3^4 --kind hypercube --through centre --to cube.png",
        "3^3 --to cube.html",
        "--y lines,cells --side 3 --dimension 1..30 --to growth.pdf",
    ] {
        let command = format!("draw {drawing}");
        within(&format!("`{command}`"), toolkit(&Vec::from_iter(command.split(' ')), RUNS), 0.1);
    }
    within("`run experiments/derivations.yaml`", shipped("derivations"), 1.0);
    let sum = "sum(r=1..n, C(n,r) a^(n-r) (2(a-k+1))^r)/2";
    within("`check` of a sum on 792 boards", toolkit(&["check", sum], RUNS), 0.1);
}

fn post() -> String {
    let kinds = [
        "y: [lines, cells]",
        "y: growth",
        "kind: heatmap",
        "kind: planes, board: 4^3",
        "board: 3^4",
    ];
    let charts = (0..10).map(|n| format!("  - {{name: f{n}, {}}}\n", kinds[n % kinds.len()]));
    let (charts, body): (String, String) =
        (charts.collect(), (0..10).map(|n| section(n, "")).collect());
    format!("---\nparameters: {{side: 3, dimension: 1..30}}\ncharts:\n{charts}---\n{body}")
}

/// 300 words and a figure, which `description` describes if the front matter does not.
fn section(n: usize, description: &str) -> String {
    let sentence = |side| {
        format!(
            "With $a = {side}$ there are {{{{ lines(board='{side}^{}') }}}} lines, and each of them is one *more* way to win at this game. ",
            n + 1
        )
    };
    let prose: String = (2..17).map(sentence).collect();
    format!(
        "## Part {n}\n\n{prose}See {{{{ ref(name='f{n}') }}}}.\n\n{{{{ figure(name='f{n}'{description}) }}}}\n\n"
    )
}
