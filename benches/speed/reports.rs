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
        5.0,
        150.0,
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
    report("1,000,000 boards to CSV", large, &against, "in proportion", time.max(memory) <= output);

    let kinds = ["{y: [lines, cells]}, {y: growth}, {kind: heatmap}, {kind: planes, board: 4^3}";
        5]
        .join(", ");
    let figures = format!(
        "parameters: {{side: 3, dimension: 1..30}}\nfigure_formats: [svg, png, pdf]\ncharts: [{kinds}]"
    );
    within("20 figures as SVG, PNG and PDF", experiment("figures.yaml", &figures, RUNS), 2.0);
    within("`run experiments/derivations.yaml`", shipped("derivations"), 1.0);
    let sum = "sum(r=1..n, C(n,r) a^(n-r) (2(a-k+1))^r)/2";
    within("`check` of a sum on 792 boards", toolkit(&["check", sum], RUNS), 0.1);
}
