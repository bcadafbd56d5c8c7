//! Who wins.

use crate::measure::*;

pub fn rows() {
    let solve = |args: &[&str], outcome: &str, runs| {
        let cost = toolkit(&[&["solve", "--json"], args].concat(), runs);
        assert!(printed().contains(&format!(r#""outcome": "{outcome}""#)), "{}", printed());
        cost
    };
    within("`solve 12^4`", solve(&["12^4"], "draw", RUNS), 1.0);
    within("`solve 5x5 --length 4`", solve(&["5x5", "--length", "4"], "draw", RUNS), 10.0);
    for (board, seconds) in [("7^3", 0.2), ("10^4", 0.2)] {
        within(&format!("`solve {board}`"), solve(&[board], "draw", RUNS), seconds);
    }
    for board in ["12^5", "13^5"] {
        let cost = solve(&[board], "draw", 1);
        let is_met = cost.seconds < 10.0 && cost.megabytes < 1000.0;
        report(&format!("`solve {board}`"), cost, "", "under 10 s and 1 GB", is_met);
    }
    within("`solve 9^4`", solve(&["9^4"], "draw", 1), 60.0);
    within("`solve 3^9`", solve(&["3^9"], "first-player-win", RUNS), 0.1);
    for (board, length, outcome, runs, seconds) in [
        ("30x30", "9", "draw", RUNS, 1.0),
        ("7x7", "5", "draw", RUNS, 2.5),
        ("8x4", "4", "draw", 1, 30.0),
        ("9x4", "4", "first-player-win", 1, 30.0),
    ] {
        let cost = solve(&[board, "--length", length], outcome, runs);
        within(&format!("`solve {board} --length {length}`"), cost, seconds);
    }
    let qubic = solve(&["4^3", "--certificate", "qubic.json"], "first-player-win", 1);
    let certificate = std::fs::read_to_string(scratch("qubic.json")).unwrap();
    let entries = certificate.matches(r#""own""#).count();
    report(
        "`solve 4^3`",
        qubic,
        &format!("{entries} entries; Patashnik's strategy has 2,929"),
        "under 10 s and 10,000 entries",
        qubic.seconds < 10.0 && entries < 10_000,
    );
    toolkit(&["lines", "4^3"], 1);
    std::fs::write(scratch("qubic.txt"), printed()).unwrap();
    let from_file = solve(&["qubic.txt"], "first-player-win", 1);
    at_most("`solve` on the lines of 4³, from a file", from_file, ("`solve 4^3`", qubic), 2.0);

    for (board, outcome, runs, seconds) in [
        ("12^6 --length 5", "maker-win", RUNS, 0.1),
        ("5^7", "maker-win", RUNS, 0.1),
        ("4^100", "maker-win", RUNS, 0.1),
        ("3x3", "maker-win", RUNS, 5.0),
        ("4^3", "maker-win", 1, 5.0),
        ("7x4 --length 4", "breaker-win", 1, 5.0),
        ("8x4 --length 4", "maker-win", 1, 5.0),
        ("7^3", "breaker-win", RUNS, 0.2),
        ("12^5", "breaker-win", 1, 10.0),
    ] {
        let args = format!("{board} --game maker-breaker");
        let cost = solve(&Vec::from_iter(args.split(' ')), outcome, runs);
        within(&format!("`solve {args}`"), cost, seconds);
    }

    let tesseract = solve(&["4^4"], "first-player-win", 1);
    // An earlier build of the command, to be measured in the same run.
    match std::env::var_os("TOOLKIT_BASELINE") {
        Some(baseline) => {
            let before = measure(baseline, &["solve", "4^4"], 1);
            faster("`solve 4^4`", tesseract, ("the baseline", before), 2.0, 1000.0);
        }
        None => within("`solve 4^4`", tesseract, 24.0),
    }
    let saved = format!("{ROOT}/experiments/certificates/4-to-the-4.json.gz");
    within("`solve --verify` on 4⁴", solve(&["--verify", &saved], "first-player-win", 1), 7.0);
}
