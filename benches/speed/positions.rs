//! Positions and games.

use crate::measure::*;

const METRICS: &str = "positions,positions_by_move,distinct_positions,games,games_by_result";

pub fn rows() {
    for (board, seconds, runs) in [("4x4", 0.1, RUNS), ("5x5", 3.0, 3), ("3^3", 15.0, 1)] {
        let cost = toolkit(&["count", board, "--metrics", METRICS], runs);
        report(
            &format!("`count {board} --metrics {METRICS}`"),
            cost,
            "",
            &format!("{seconds} s, under 1 GB"),
            cost.seconds <= seconds && cost.megabytes < 1000.0,
        );
    }
    let call = |metric: &str| format!("{{{{ {metric}(board=\"5x5\") }}}}\n\n");
    let six = ["positions", "distinct_positions", "games", "final_positions", "tree_nodes"]
        .map(call)
        .concat()
        + "{{ games_by_result(board=\"5x5\", result=\"draw\") }}\n";
    let one = experiment("one-call.md", &call("positions"), 3);
    let cost = experiment("six-calls.md", &six, 3);
    at_most("Six calls about the positions of 5×5", cost, ("one call", one), 2.0);
}
