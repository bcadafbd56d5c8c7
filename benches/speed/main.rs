//! Times the command beside its baselines, in one run: `cargo bench`.
//!
//! It needs `cc` and `python3`, and installs the baselines' Python packages under `target/`.

mod counts;
mod formulas;
mod games;
mod measure;
mod positions;
mod reports;

use measure::{ROOT, measure, scratch};

const GROUPS: [(&str, fn()); 5] = [
    ("reports", reports::rows),
    ("counts", counts::rows),
    ("positions", positions::rows),
    ("formulas", formulas::rows),
    ("games", games::rows),
];

fn main() {
    measure("python3", &["-m", "venv", "python"], 1);
    measure(scratch("python/bin/pip"), &["install", "matplotlib", "jinja2", "gmpy2", "pyganak"], 1);
    measure(
        "cc",
        &["-O3", "-march=native", "-o", "walk", &format!("{ROOT}/benches/baselines/walk.c")],
        1,
    );
    println!("| work | time | memory | against | target |\n|:--|--:|--:|:--|:--|");
    // `cargo bench -- games` runs one group.
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    for (name, rows) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            rows();
        }
    }
}
