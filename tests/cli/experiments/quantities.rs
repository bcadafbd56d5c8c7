//! A formula stands wherever a metric can. Real values are from Abramowitz and Stegun's table 1.1.

use serde_json::Value;

use crate::project::{Project, Run, assert_has};

const MEAN: &str = "sum(j in by_delta, j * by_delta(j)) / lines";

fn run(args: &[&str], flags: &str) -> Run {
    Project::new().run_with(&[args, &Vec::from_iter(flags.split(' '))].concat())
}

/// Each line of 3ⁿ as its three cells, found by trying every pair of ends.
fn lines(dimension: u32) -> Vec<[u32; 3]> {
    let digits = |cell: u32| (0..dimension).map(move |axis| cell / 3u32.pow(axis) % 3);
    let pairs = (0..3u32.pow(dimension)).flat_map(|last| (0..last).map(move |first| (first, last)));
    let are_ends = |&(a, b): &(u32, u32)| digits(a).zip(digits(b)).all(|(x, y)| (x + y) % 2 == 0);
    pairs.filter(are_ends).map(|(first, last)| [first, (first + last) / 2, last]).collect()
}

#[test]
fn the_mean_and_variance_of_delta_are_proved_and_near_misses_are_not() {
    let columns = [
        format!("--column=mean={MEAN}"),
        "--column=variance=sum(j in by_delta, j^2 * by_delta(j)) / lines - mean^2".to_owned(),
    ];
    let mean = "2n (a+2)^(n-1) / ((a+2)^n - a^n)";
    let variance = format!("(2n (a+2)^(n-1) + 4n(n-1)(a+2)^(n-2)) / ((a+2)^n - a^n) - ({mean})^2");
    for (metric, formula) in [("mean", mean), ("variance", &variance)] {
        let check = |formula: &str| {
            run(
                &["check", formula, &columns[0], &columns[1], "--metric", metric],
                "--side 2..5 --dimension 1..5",
            )
        };
        assert!(check(formula).with_status(0).stdout.contains("\nproved"), "{metric}");
        // It is right on every board of the sweep, and on no later one.
        let near_miss = check(&format!("{formula} + (n-1)(n-2)(n-3)(n-4)(n-5)"));
        assert!(near_miss.stdout.contains("\nfails"), "{}", near_miss.stdout);
    }
}

#[test]
fn a_sum_over_keys_counts_the_pairs_of_lines_that_meet() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 1..4}\ncolumns:\n  meetings: sum(j in lines_through, C(j, 2) * lines_through(j))\n",
    );
    for (row, dimension) in (1..=4).enumerate() {
        let lines = lines(dimension);
        let meet = |(place, line): (usize, &[u32; 3])| {
            lines[..place]
                .iter()
                .filter(|other| other.iter().any(|cell| line.contains(cell)))
                .count()
        };
        let pairs: usize = lines.iter().enumerate().map(meet).sum();
        assert_eq!(project.data()["rows"][row]["meetings"]["numerator"], pairs.to_string());
    }
}

#[test]
fn formula_takes_more_terms_than_the_sweep_has() {
    let metric = "sum(j in lines_through, C(j, 2) * lines_through(j))";
    let found = run(&["formula", "--metric", metric], "--side 3 --dimension 1..3").with_status(0);
    assert_has(&found.stdout, "fitted");
    assert_has(&found.stdout, "11^n");
}

#[test]
fn a_real_value_is_marked_and_a_rational_one_stays_exact() {
    let metrics = "sqrt(2),log(10),pi,exp(1),sqrt(lines),floor(log(1000, 10))";
    let json = run(&["count", "--metrics", metrics], "3^3 --json").with_status(0).stdout;
    let values: Value = serde_json::from_str(&json).unwrap();
    for (name, digits) in [
        ("sqrt(2)", "1.414214"),
        ("log(10)", "2.302585"),
        ("π", "3.141593"),
        ("exp(1)", "2.718282"),
    ] {
        assert_has(values[name]["decimal"].as_str().unwrap(), digits);
        assert!(values[name]["numerator"].is_null());
    }
    assert_eq!(values["sqrt(lines)"]["numerator"], "7");
    assert_eq!(values["floor(log(1000, 10))"]["numerator"], "3");
    assert_has(&run(&["count", "--metrics", "log(lines)"], "3^3").stdout, "≈");
}

#[test]
fn what_cannot_be_decided_is_an_error_and_no_claim_rests_on_a_real() {
    for metric in ["exp(log(2)) - 2", "floor(sqrt(2) * sqrt(2))"] {
        run(&["count", "--metrics", metric], "3^3").with_status(2);
    }
    let sweep = "--side 3..4 --dimension 1..3";
    run(&["check", "n log(a)", "--metric", "log(cells)"], sweep).with_status(2);
    run(&["check", "((a+2)^n - a^n)/2 + exp(-1000)"], sweep).with_status(2);
}

#[test]
fn a_chart_takes_a_formula_and_a_slip_still_gets_a_suggestion() {
    let chart = |y: &str| {
        format!("parameters: {{side: 3, dimension: 1..3}}\ncharts:\n  - name: c\n    y: {y}\n")
    };
    let project = Project::after(chart("by_delta(1) / lines"));
    assert_has(&project.report("report.html"), "27/49");
    assert_has(&project.run_experiment(chart("linse")).with_status(2).stderr, "`lines`");
}

#[test]
fn no_proof_covers_a_board_where_the_quantity_has_no_value() {
    for (formula, metric) in [
        ("1", "(lines-49)/(lines-49)"),
        ("(5^n-3^n)/2", "lines*(n-20)/(n-20)"),
        ("n-40", "1/(1/(n-40))"),
        ("1/(n-40)", "1/(n-40)"),
        ("1", "(1/(n-50))^0"),
        ("n", "sum(j in by_delta, (j-30)/(j-30))"),
    ] {
        for command in [&["check", formula][..], &["formula"]] {
            let said =
                run(&[command, &["--metric", metric]].concat(), "--side 3 --dimension 1..2").stdout;
            assert!(!said.contains("\nproved"), "{said}");
        }
    }
}

#[test]
fn a_quantity_keeps_its_decimals_its_own_files_and_its_own_argument() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 1..3}\nmetrics: [lines + cells, lines - cells, 0.05 lines]",
    );
    assert_has(&project.report("data.csv"), ",0.05 * lines");
    let proof = run(&["formula", "--metric", "subspaces(2)"], "--side 3").stdout;
    assert!(proof.contains("spanned by") && !proof.contains("both ends"), "{proof}");
    assert_has(&run(&["count", "--metrics", "subspaces(0)"], "3x3").stdout, "undefined");
}

#[test]
fn an_approximate_value_takes_the_place_of_the_sign_before_it() {
    let project = Project::new();
    let root = "{{ value(formula='sqrt(2)') | rounded(places=2) }}";
    project.write("in.tex", format!(r"$x = {root}$, $x \approx {root}$"));
    project.run("fill in.tex --to out.tex").with_status(0);
    assert_has(&project.read("out.tex"), r"$x \approx {1.41}$, $x \approx {1.41}$");
}

#[test]
fn real_values_that_are_made_alike_are_equal() {
    let sweep = "--sides w=2..4,h=2..4 --length 2 --metrics cells --csv";
    let kept = run(&["count", "--where", "log(w) = log(h)"], sweep).with_status(0).stdout;
    assert_eq!(
        Vec::from_iter(kept.lines().skip(1).filter_map(|it| it.rsplit(',').next())),
        ["4", "9", "16"]
    );
}

#[test]
fn real_values_are_not_compared_by_their_rounded_digits() {
    let project = Project::after(
        "parameters: {side: 3, dimension: 1..3}\ntables: {name: t, columns: lines, sort: 1 + exp(-200n)}\n",
    );
    assert_has(&project.report("tables/t.csv"), "3,49\n2,8\n1,1");
    project.write("in.md", "{{ value(formula='sqrt(2)') == value(formula='sqrt(2) + 10^(-9)') }}");
    assert_has(&project.run("fill in.md --to out.md").with_status(2).stderr, "`holds`");
}
