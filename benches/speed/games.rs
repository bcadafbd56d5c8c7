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
    let qubic = solve(&["4^3"], "first-player-win", 1);
    report(
        "`solve 4^3`",
        qubic,
        "",
        "under 60 s and 2 GB",
        qubic.seconds < 60.0 && qubic.megabytes < 2000.0,
    );
}
