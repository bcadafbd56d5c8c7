//! Positions, games, full boards and line-free sets.

use crate::measure::*;

const METRICS: &str = "positions,positions_by_move,distinct_positions,games,games_by_result";

const BY_MOVE: &str = "games_by_move,chance_by_result,chance_by_move,distinct_positions_by_move";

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

    let census = toolkit(&["count", "5x5", "--metrics", "positions"], RUNS);
    let cost = toolkit(&["count", "5x5", "--metrics", BY_MOVE], RUNS);
    at_most(&format!("`count 5x5 --metrics {BY_MOVE}`"), cost, ("`positions`", census), 1.1);
    markings();
}

fn markings() {
    let count = |board, length, metric| {
        let args = ["count", board, "--length", length, "--metrics", metric];
        (format!("`{}`", args.join(" ")), toolkit(&args, RUNS))
    };
    for (board, length, cells, metric, question) in [
        ("7x6", "4", "42", "drawn_boards", "drawn"),
        ("9x9", "3", "81", "line_free_sets", "line-free"),
    ] {
        toolkit(&["lines", board, "--length", length, "--flat"], 1);
        std::fs::write(scratch("lines.txt"), printed()).unwrap();
        let ganak = python("ganak.py", &[question, cells, "lines.txt"]);
        let (work, cost) = count(board, length, metric);
        faster(&work, cost, ("Ganak", ganak), 4.0, 1000.0);
    }
    for (board, length, metric, seconds) in
        [("9x9", "9", "drawn_boards", 1.5), ("3^3", "3", "full_boards_by_lines", 1.0)]
    {
        let (work, cost) = count(board, length, metric);
        within(&work, cost, seconds);
    }
}
