//! Counting and listing on one board.

use crate::measure::*;

pub fn rows() {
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
