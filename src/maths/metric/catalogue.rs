//! One entry for each metric. Whatever shows or files a value learns how from its entry.

use num_bigint::BigUint;

use super::cost::{self, Pricing};
use super::subject::Source;
use super::{Breakdown, Key, Keys, Kind, Metric, Parts, Value, closed, own};
use crate::base::diagnostic::counted;
use crate::base::exact::{Factors, ratio};
use crate::maths::count::{Counts, collinear, symmetry};
use crate::maths::{count, positions};

pub static CATALOGUE: [&Metric; 22] = [
    &CELLS,
    &LINES,
    &LINES_PER_CELL,
    &GROWTH,
    &LINES_PER_CELL_GROWTH,
    &BY_DELTA,
    &DIRECTIONS,
    &COMMONEST_DELTA,
    &FACTORS,
    &LINES_THROUGH,
    &OUTCOME,
    &COLLINEAR_SETS,
    &SYMMETRIES,
    &CELL_ORBITS,
    &POSITIONS,
    &POSITIONS_BY_MOVE,
    &DISTINCT_POSITIONS,
    &GAMES,
    &GAMES_BY_RESULT,
    &FINAL_POSITIONS,
    &POSITIONS_BY_RESULT,
    &TREE_NODES,
];

/// What is computed when nothing is asked for.
pub static DEFAULTS: [&Metric; 5] = [&CELLS, &LINES, &LINES_PER_CELL, &GROWTH, &BY_DELTA];

pub static CELLS: Metric = Metric {
    name: "cells",
    label: "cells",
    definition: "The number of cells on the board.",
    kind: Kind::Count,
    is_reserved: true,
    closed_form: Some(closed::CELLS),
    compute: |subject| Some(Value::Count(subject.cells())),
    cost: Pricing::Formula(cost::count),
};

pub static LINES: Metric = Metric {
    name: "lines",
    label: "lines",
    definition: "The number of winning lines. A line is a set of cells, so it counts once however it is walked.",
    kind: Kind::Count,
    is_reserved: true,
    closed_form: Some(closed::LINES),
    compute: |subject| Some(Value::Count(subject.lines())),
    cost: Pricing::Formula(cost::count),
};

pub static LINES_PER_CELL: Metric = Metric {
    name: "lines_per_cell",
    label: "lines per cell",
    definition: "Lines divided by cells. The mean number of lines through a cell is this times the length.",
    kind: Kind::Ratio,
    is_reserved: true,
    closed_form: Some(closed::LINES_PER_CELL),
    compute: |subject| match subject.counts() {
        Some(counts) => counts.lines_per_cell().map(Value::ratio),
        None => ratio(subject.lines(), subject.cells()).map(Value::ratio),
    },
    cost: Pricing::Formula(cost::ratio),
};

pub static GROWTH: Metric = Metric {
    name: "growth",
    label: "growth",
    definition: "Lines divided by the lines of the same cube one dimension lower. It is undefined in dimension 1, on boxes with unequal sides, and where the lower cube has no lines.",
    kind: Kind::Ratio,
    is_reserved: true,
    closed_form: Some(closed::GROWTH),
    compute: |subject| subject.counts()?.growth().map(Value::ratio),
    cost: Pricing::Formula(cost::ratio),
};

pub static LINES_PER_CELL_GROWTH: Metric = Metric {
    name: "lines_per_cell_growth",
    label: "growth of lines per cell",
    definition: "Lines per cell divided by lines per cell one dimension lower, which is growth divided by the side.",
    kind: Kind::Ratio,
    is_reserved: true,
    closed_form: Some(closed::LINES_PER_CELL_GROWTH),
    compute: |subject| subject.counts()?.lines_per_cell_growth().map(Value::ratio),
    cost: Pricing::Formula(cost::ratio),
};

pub static BY_DELTA: Metric = Metric {
    name: "by_delta",
    label: "lines by Δ",
    definition: "The lines split by Δ, the number of coordinates that vary along a line: 1 for a row, 2 for a diagonal of a plane, and so on. A line of one cell has Δ = 0.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "delta",
        field: "delta",
        symbol: "Δ",
        axis: "Δ, coordinates that vary",
        meaning: "Δ is the number of coordinates that vary along a line.",
        counted: "lines",
        table: "by-delta",
        caption: "Lines by Δ, the number of coordinates that vary along them.",
        keys: Keys::Run {
            first: |board| u64::from(board.length() > 1),
            last: super::highest_delta,
            shown: 10,
            unit: "dimensions",
        },
        is_list: true,
        has_ratios: false,
        phrase: |delta, lines| format!("Δ = {delta}: {lines}"),
    }),
    is_reserved: true,
    closed_form: None,
    compute: |subject| match &subject.source {
        Source::Formulas(Counts { board, .. }) => {
            let lines = count::lines_by_delta(board);
            Some(Value::Parts(match board.length() {
                1 => Parts::run(0, [count::cells(board)].into_iter().chain(lines)),
                _ => Parts::run(1, lines),
            }))
        }
        Source::Lines(board) => own::by_delta(board).map(Value::Parts),
    },
    cost: Pricing::Formula(cost::by_delta),
};

pub static DIRECTIONS: Metric = Metric {
    name: "directions",
    label: "directions",
    definition: "The number of different steps that lines take from one cell to the next, counting a step and its reverse as one.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: Some(closed::DIRECTIONS),
    compute: |subject| Some(Value::Count(count::directions(subject.board()?))),
    cost: Pricing::Formula(cost::count),
};

pub static COMMONEST_DELTA: Metric = Metric {
    name: "commonest_delta",
    label: "commonest Δ",
    definition: "The number of varying coordinates that the most lines have; the greater, where two tie.",
    kind: Kind::Index,
    is_reserved: false,
    closed_form: None,
    compute: |subject| match &subject.source {
        Source::Formulas(counts) => counts.commonest_delta().map(Value::Index),
        Source::Lines(board) => own::commonest_delta(board).map(Value::Index),
    },
    cost: Pricing::Formula(cost::commonest_delta),
};

pub static FACTORS: Metric = Metric {
    name: "factors",
    label: "factors",
    definition: "The prime factors of the number of lines. A part marked “not split” was beyond the budget for factoring. A factor above 2⁶⁴ is prime by the Baillie–PSW test, which has no known exception.",
    kind: Kind::Factors,
    is_reserved: false,
    closed_form: None,
    compute: |subject| {
        let factors = match &subject.source {
            Source::Formulas(counts) => counts.factors()?,
            Source::Lines(board) if board.lines().is_empty() => return None,
            Source::Lines(_) => Factors::of([(subject.lines(), 1)]),
        };
        Some(Value::Factors(Box::new(factors)))
    },
    cost: Pricing::Formula(cost::factors),
};

pub static LINES_THROUGH: Metric = Metric {
    name: "lines_through",
    label: "lines through a cell",
    definition: "How many cells lie on how many lines.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "through",
        field: "lines_through",
        symbol: "lines through",
        axis: "lines through the cell",
        meaning: "Cells are sorted by the number of lines through them.",
        counted: "cells",
        table: "lines-through",
        caption: "Lines through a cell: the fewest, the most, and how many cells lie on how many.",
        keys: Keys::Scattered { heading: "cells on lines", link: "on" },
        is_list: false,
        has_ratios: false,
        phrase: |lines, cells| format!("{} on {}", counted(cells, "cell"), counted(lines, "line")),
    }),
    is_reserved: true,
    closed_form: None,
    compute: |subject| {
        Some(Value::Parts(match &subject.source {
            Source::Formulas(counts) => {
                let cells = count::cells_by_lines_through(counts.board).into_iter();
                Parts::keyed(cells.map(|(lines, cells)| (lines.into(), cells)))
            }
            Source::Lines(board) => own::cells_by_lines_through(board),
        }))
    },
    cost: Pricing::Formula(cost::lines_through),
};

pub static OUTCOME: Metric = Metric {
    name: "outcome",
    label: "outcome",
    definition: "Who wins when two players take cells in turn and both play perfectly. In the ordinary game the second player never does. Every outcome is proved; “unknown” means that no proof was found within the budget.",
    kind: Kind::Outcome,
    is_reserved: true,
    closed_form: None,
    compute: |subject| Some(Value::Outcome(Box::new(subject.outcome()?))),
    cost: Pricing::Search,
};

pub static COLLINEAR_SETS: Metric = Metric {
    name: "collinear_sets",
    label: "collinear sets",
    definition: "The sets of as many cells as the length that lie on one straight line, at any slope and spacing. It is undefined on a board that wraps.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: Some(closed::COLLINEAR_SETS),
    compute: |subject| collinear::collinear_sets(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::collinear_sets),
};

pub static SYMMETRIES: Metric = Metric {
    name: "symmetries",
    label: "symmetries",
    definition: "The permutations of the cells that map lines to lines. It is defined for unwrapped tic-tac-toe cubes that their lines span, from side 3 and dimension 2.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| symmetry::symmetries(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::symmetries),
};

pub static CELL_ORBITS: Metric = Metric {
    name: "cell_orbits",
    label: "different first moves",
    definition: "The classes of cells that the symmetries do not tell apart. It is defined where the symmetries are.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| symmetry::cell_orbits(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::cell_orbits),
};

pub static POSITIONS: Metric = Metric {
    name: "positions",
    label: "positions",
    definition: "The positions that play can reach, the empty board among them. Play stops at a line or a full board.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(Value::Count(subject.census()?.positions().into())),
    cost: Pricing::Census,
};

pub static POSITIONS_BY_MOVE: Metric = Metric {
    name: "positions_by_move",
    label: "positions by move",
    definition: "The positions that play can reach, split by the number of moves made.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "move",
        field: "move",
        symbol: "move",
        axis: "moves made",
        meaning: "Move 0 is the empty board.",
        counted: "positions",
        table: "positions-by-move",
        caption: "Positions, by the number of moves made.",
        keys: Keys::Run {
            first: |_| 0,
            last: |board| positions::cells(board).map_or(u64::MAX, u64::from),
            shown: positions::MAX_CELLS as u64,
            unit: "cells",
        },
        is_list: false,
        has_ratios: false,
        phrase: |moves, positions| format!("move {moves}: {positions}"),
    }),
    is_reserved: false,
    closed_form: None,
    compute: |subject| {
        let counts = subject.census()?.positions_by_move.iter().map(|&count| BigUint::from(count));
        Some(Value::Parts(Parts::run(0, counts)))
    },
    cost: Pricing::Census,
};

pub static DISTINCT_POSITIONS: Metric = Metric {
    name: "distinct_positions",
    label: "distinct positions",
    definition: "The positions, counting as one those that differ by a rotation or reflection of the box that maps lines to lines. On a board that wraps, positions that differ by a shift count as different.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(Value::Count(subject.distinct_positions()?.into())),
    cost: Pricing::Census,
};

/// The same metric, labelled for boards that wrap, where a reader would expect shifts to count.
pub static DISTINCT_POSITIONS_WRAPPED: Metric = Metric {
    label: "distinct positions (rotations and reflections, no shifts)",
    ..DISTINCT_POSITIONS
};

pub static GAMES: Metric = Metric {
    name: "games",
    label: "games",
    definition: "The sequences of moves from the empty board to a line or a full board.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(Value::Count(subject.census()?.games.total().into())),
    cost: Pricing::Census,
};

pub static GAMES_BY_RESULT: Metric = Metric {
    name: "games_by_result",
    label: "games by result",
    definition: "The games, split by whether the first player wins, the second does, or it is a draw.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "result",
        field: "result",
        symbol: "result",
        axis: "",
        meaning: "“First” and “second” name the winner. Every possible game counts once, however badly it is played.",
        counted: "games",
        table: "games-by-result",
        caption: "Games, by whether the first player wins, the second does, or it is a draw.",
        keys: Keys::Words(&RESULTS),
        is_list: false,
        has_ratios: false,
        phrase: |result, games| format!("{result}: {games}"),
    }),
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(by_result(subject.census()?.games)),
    cost: Pricing::Census,
};

pub static FINAL_POSITIONS: Metric = Metric {
    name: "final_positions",
    label: "final positions",
    definition: "The positions at which play stops, with a line or a full board.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(Value::Count(subject.census()?.final_positions.total().into())),
    cost: Pricing::Census,
};

pub static POSITIONS_BY_RESULT: Metric = Metric {
    name: "positions_by_result",
    label: "final positions by result",
    definition: "The final positions, split by whether the first player has won, the second has, or it is a draw.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "result",
        field: "result",
        symbol: "result",
        axis: "",
        meaning: "“First” and “second” name the winner. A final position counts once, however many games end in it.",
        counted: "positions",
        table: "positions-by-result",
        caption: "Final positions, by whether the first player has won, the second has, or it is a draw.",
        keys: Keys::Words(&RESULTS),
        is_list: false,
        has_ratios: false,
        phrase: |result, positions| format!("{result}: {positions}"),
    }),
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(by_result(subject.census()?.final_positions)),
    cost: Pricing::Census,
};

pub static TREE_NODES: Metric = Metric {
    name: "tree_nodes",
    label: "nodes of the game tree",
    definition: "The nodes of the game tree, its root among them. There is one for each sequence of moves, finished or not.",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |subject| Some(Value::Count(subject.census()?.tree_nodes.into())),
    cost: Pricing::Census,
};

const RESULTS: [&str; 3] = ["first", "second", "draw"];

fn by_result(positions::ByResult { first, second, draw }: positions::ByResult) -> Value {
    Value::Parts(Parts::keyed(Key::words(&RESULTS).zip([first, second, draw].map(BigUint::from))))
}
