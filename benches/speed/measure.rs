//! Timing a command, and printing its row of the table.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use wait4::Wait4;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
pub const RUNS: usize = 7;

/// The median wall time and the peak memory of a command.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(SCRATCH).join(name)
}

pub fn measure(program: impl AsRef<Path>, args: &[&str], runs: usize) -> Cost {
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

pub fn toolkit(args: &[&str], runs: usize) -> Cost {
    measure(env!("CARGO_BIN_EXE_toolkit"), args, runs)
}

pub fn python(script: &str, args: &[&str]) -> Cost {
    let script = format!("{ROOT}/benches/baselines/{script}");
    measure(scratch("python/bin/python"), &[&[&*script], args].concat(), RUNS)
}

pub fn shipped(name: &str) -> Cost {
    toolkit(&["run", &format!("{ROOT}/experiments/{name}.yaml")], RUNS)
}

pub fn experiment(name: &str, text: &str, runs: usize) -> Cost {
    fs::write(scratch(name), text).unwrap();
    toolkit(&["run", name], runs)
}

/// What the last command printed.
pub fn printed() -> String {
    fs::read_to_string(scratch("stdout")).unwrap()
}

pub fn report(work: &str, cost: Cost, against: &str, target: &str, is_met: bool) {
    let verdict = if is_met { "met" } else { "**missed**" };
    println!(
        "| {work} | {:.3} s | {:.0} MB | {against} | {target}: {verdict} |",
        cost.seconds, cost.megabytes
    );
}

pub fn faster(work: &str, cost: Cost, (name, baseline): (&str, Cost), times: f64, megabytes: f64) {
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

pub fn at_most(work: &str, cost: Cost, (name, baseline): (&str, Cost), times: f64) {
    let ratio = cost.seconds / baseline.seconds;
    let against = format!("{ratio:.1}× the time of {name} ({:.2} s)", baseline.seconds);
    report(work, cost, &against, &format!("at most {times}×"), ratio <= times);
}

pub fn within(work: &str, cost: Cost, seconds: f64) {
    report(work, cost, "", &format!("under {seconds} s"), cost.seconds < seconds);
}
