//! Times the command beside its baselines, in one run: `cargo bench`.
//!
//! It needs `cc` and `python3`, and installs the baselines' Python packages under `target/`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const RUNS: usize = 7;

/// The median wall time and the peak memory of a command.
#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn scratch(name: &str) -> PathBuf {
    Path::new(SCRATCH).join(name)
}

fn measure(program: impl AsRef<Path>, args: &[&str], runs: usize) -> Cost {
    let once = |_| {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(SCRATCH).stdout(File::create(scratch("stdout")).unwrap());
        let start = Instant::now();
        let used = command
            .stderr(File::create(scratch("stderr")).unwrap())
            .spawn()
            .unwrap()
            .wait4()
            .unwrap();
        assert!(used.status.success(), "{command:?}: {:?}", fs::read_to_string(scratch("stderr")));
        Cost { seconds: start.elapsed().as_secs_f64(), megabytes: used.rusage.maxrss as f64 / 1e6 }
    };
    let mut costs: Vec<Cost> = (0..runs).map(once).collect();
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Cost {
        megabytes: costs.iter().map(|cost| cost.megabytes).fold(0.0, f64::max),
        ..costs[runs / 2]
    }
}

fn toolkit(args: &[&str], runs: usize) -> Cost {
    measure(env!("CARGO_BIN_EXE_toolkit"), args, runs)
}

fn python(script: &str, args: &[&str]) -> Cost {
    let script = format!("{ROOT}/benches/baselines/{script}");
    measure(scratch("python/bin/python"), &[&[&*script], args].concat(), RUNS)
}

fn shipped(name: &str) -> Cost {
    toolkit(&["run", &format!("{ROOT}/experiments/{name}.yaml")], RUNS)
}

fn experiment(name: &str, text: &str, runs: usize) -> Cost {
    fs::write(scratch(name), text).unwrap();
    toolkit(&["run", name], runs)
}

/// What the last command printed.
fn printed() -> String {
    fs::read_to_string(scratch("stdout")).unwrap()
}

fn report(work: &str, cost: Cost, against: &str, target: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "**missed**" };
    println!(
        "| {work} | {:.3} s | {:.0} MB | {against} | {target}: {verdict} |",
        cost.seconds, cost.megabytes
    );
}

fn faster(work: &str, cost: Cost, (name, baseline): (&str, Cost), times: f64, megabytes: f64) {
    let ratio = baseline.seconds / cost.seconds;
    let against = format!("{ratio:.1}× faster than {name} ({:.2} s)", baseline.seconds);
    report(
        work,
        cost,
        &against,
        &format!("{times}×, under {megabytes} MB"),
        ratio >= times && cost.megabytes < megabytes,
    );
}

fn at_most(work: &str, cost: Cost, (name, baseline): (&str, Cost), times: f64) {
    let ratio = cost.seconds / baseline.seconds;
    let against = format!("{ratio:.1}× the time of {name} ({:.2} s)", baseline.seconds);
    report(work, cost, &against, &format!("at most {times}×"), ratio <= times);
}

fn within(work: &str, cost: Cost, seconds: f64) {
    report(work, cost, "", &format!("under {seconds} s"), cost.seconds < seconds);
}

fn main() {
    measure("python3", &["-m", "venv", "python"], 1);
    measure(scratch("python/bin/pip"), &["install", "matplotlib", "jinja2", "gmpy2"], 1);
    measure(
        "cc",
        &["-O3", "-march=native", "-o", "walk", &format!("{ROOT}/benches/baselines/walk.c")],
        1,
    );
    println!("| work | time | memory | against | target |\n|:--|--:|--:|:--|:--|");
    reports();
    counts();
    games();
}

fn reports() {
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

fn counts() {
    let gmp = python("huge.py", &[]);
    let digits = printed();
    let lines = toolkit(&["count", "3^1000000", "--metrics", "lines"], RUNS);
    assert!(printed().ends_with(&format!(" {digits}")));
    at_most("`count 3^1000000 --metrics lines`", lines, ("gmpy2", gmp), 3.0);
    at_most(
        "`count 3^1000000 --json`, with exact ratios",
        toolkit(&["count", "3^1000000", "--json"], RUNS),
        ("the row above", lines),
        10.0,
    );

    let plain = measure(scratch("walk"), &["12", "6", "5"], RUNS);
    let count = printed();
    let walked = toolkit(&["count", "12^6", "--length", "5", "--enumerate"], RUNS);
    assert!(printed().contains(&count));
    faster("`count 12^6 --length 5 --enumerate`", walked, ("plain C", plain), 50.0, 100.0);

    let listed = toolkit(&["lines", "3^10", "--flat"], RUNS);
    let rate = 4.853_288 / listed.seconds;
    let against = format!("{rate:.1} million lines a second");
    report(
        "`lines 3^10 --flat`",
        listed,
        &against,
        "5 million, under 20 MB",
        rate >= 5.0 && listed.megabytes < 20.0,
    );
}

fn games() {
    let solve = |args: &[&str], outcome: &str, runs| {
        let cost = toolkit(&[&["solve", "--json"], args].concat(), runs);
        assert!(printed().contains(&format!(r#""outcome": "{outcome}""#)), "{}", printed());
        cost
    };
    within("`solve 12^4`", solve(&["12^4"], "draw", RUNS), 1.0);
    within("`solve 5x5 --length 4`", solve(&["5x5", "--length", "4"], "draw", RUNS), 10.0);
    let qubic = solve(&["4^3"], "first-player-win", 1);
    report(
        "`solve 4^3`",
        qubic,
        "",
        "under 60 s and 2 GB",
        qubic.seconds < 60.0 && qubic.megabytes < 2000.0,
    );
}
