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
}
