//! The metrics that count ways to mark the cells, whether or not play reaches them.

use super::COUNT;
use crate::base::diagnostic::counted;
use crate::maths::frontier::Marking;
use crate::maths::metric::cost::Pricing;
use crate::maths::metric::{Breakdown, Key, Keys, Kind, Metric, Parts, Value};

const WINNERS: [&str; 4] = ["neither", "first", "second", "both"];

pub static FULL_BOARDS_BY_WINNER: Metric = Metric {
    name: "full_boards_by_winner",
    label: "full boards by winner",
    definition: "The ways to mark every cell, split by who then has a line. The players have half of the cells each, and the first has the odd one. Play does not stop at a line.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "winner",
        field: "winner",
        symbol: "who has a line",
        axis: "who has a line",
        meaning: "Every cell is marked, and play does not stop at a line.",
        counted: "boards",
        table: "full-boards-by-winner",
        caption: "Full boards, by who has a line.",
        keys: Keys::Words(&WINNERS),
        is_list: false,
        has_ratios: false,
        phrase: |winner, boards| format!("{winner}: {boards}"),
    }),
    compute: |subject| {
        let boards = subject.markings(Marking::ByWinner)?;
        Some(Value::Parts(Parts::keyed(Key::words(&WINNERS).zip(boards))))
    },
    cost: Pricing::Frontier(Marking::ByWinner),
    ..COUNT
};

pub static FULL_BOARDS_BY_LINES: Metric = Metric {
    name: "full_boards_by_lines",
    label: "full boards by lines",
    definition: "The ways to mark every cell, split by the number of lines that either player then has. The players have half of the cells each, and the first has the odd one.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "complete",
        field: "complete",
        symbol: "complete lines",
        axis: "complete lines",
        meaning: "Every cell is marked, and play does not stop at a line.",
        counted: "boards",
        table: "full-boards-by-lines",
        caption: "Full boards, by the number of complete lines.",
        keys: Keys::Run {
            first: |_| 0,
            last: |board| board.size().map_or(u64::MAX, |size| size.lines),
            shown: 50,
            unit: "complete lines",
        },
        is_list: false,
        has_ratios: false,
        phrase: |lines, boards| format!("{}: {boards}", counted(lines, "line")),
    }),
    compute: |subject| Some(Value::Parts(Parts::run(0, subject.markings(Marking::ByLines)?))),
    cost: Pricing::Frontier(Marking::ByLines),
    ..COUNT
};

pub static DRAWN_BOARDS: Metric = Metric {
    name: "drawn_boards",
    label: "drawn boards",
    definition: "The ways to mark every cell so that neither player has a line. The players have half of the cells each, and the first has the odd one.",
    compute: |subject| subject.markings(Marking::Drawn)?.pop().map(Value::Count),
    cost: Pricing::Frontier(Marking::Drawn),
    ..COUNT
};

pub static LINE_FREE_SETS: Metric = Metric {
    name: "line_free_sets",
    label: "line-free sets",
    definition: "The sets of cells that hold no whole line, split by size.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "size",
        field: "size",
        symbol: "size",
        axis: "cells in the set",
        meaning: "A set is line-free if it holds no whole line.",
        counted: "sets",
        table: "line-free-sets",
        caption: "Line-free sets, by their number of cells.",
        keys: Keys::Run {
            first: |_| 0,
            last: |board| board.size().map_or(u64::MAX, |size| size.cells),
            shown: 50,
            unit: "cells in a set",
        },
        is_list: false,
        has_ratios: false,
        phrase: |size, sets| format!("size {size}: {sets}"),
    }),
    compute: |subject| Some(Value::Parts(Parts::run(0, subject.markings(Marking::LineFree)?))),
    cost: Pricing::Frontier(Marking::LineFree),
    ..COUNT
};

pub static LARGEST_LINE_FREE: Metric = Metric {
    name: "largest_line_free",
    label: "largest line-free set",
    definition: "The most cells that a set can have and hold no whole line.",
    compute: |subject| subject.markings(Marking::Largest)?.pop().map(Value::Count),
    cost: Pricing::Frontier(Marking::Largest),
    ..COUNT
};
