//! Finding formulas.

use crate::measure::*;

pub fn rows() {
    for (flags, answer) in [
        ("--side 3", "(5^n - 3^n)/2"),
        ("--dimension 3", "3a^2 + 6a + 4"),
        ("--sides w=3..9,h=3..9 --length 4", "4wh − 9w − 9h + 18"),
        ("--dimension 2 --length 3 --rule progression", "(a⁴ − 4a²)/8"),
        ("--side 4 --length 3 --metric collinear_sets", "8ⁿ/2 + 6ⁿ − 3·4ⁿ/2"),
        ("--values 2,4,6,17,28,39,50,61,72", "11n - 27"),
    ] {
        let args: Vec<&str> = ["formula"].into_iter().chain(flags.split(' ')).collect();
        let cost = toolkit(&args, RUNS);
        assert!(printed().contains(answer));
        within(&format!("`formula {flags}`"), cost, 0.1);
    }
}
