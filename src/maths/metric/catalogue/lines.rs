//! The metrics of a board's cells and lines, and who wins on it.

use super::COUNT;
use crate::base::diagnostic::counted;
use crate::base::exact::{Factors, ratio};
use crate::maths::count::{self, Counts, collinear, subspaces, symmetry};
use crate::maths::metric::cost::{self, Pricing};
use crate::maths::metric::subject::Source;
use crate::maths::metric::{
    Breakdown, Keys, Kind, Metric, Parts, Value, closed, highest_delta, own,
};

pub static CELLS: Metric = Metric {
    name: "cells",
    label: "cells",
    definition: "The number of cells on the board.",
    is_reserved: true,
    closed_form: Some(closed::CELLS),
    compute: |subject| Some(Value::Count(subject.cells())),
    ..COUNT
};

pub static LINES: Metric = Metric {
    name: "lines",
    label: "lines",
    definition: "The number of winning lines. A line is a set of cells, so it counts once however it is walked.",
    is_reserved: true,
    closed_form: Some(closed::LINES),
    compute: |subject| Some(Value::Count(subject.lines())),
    ..COUNT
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
            last: highest_delta,
            shown: 10,
            unit: "dimensions",
        },
        is_list: true,
        has_ratios: false,
        phrase: |delta, lines| format!("Δ = {delta}: {lines}"),
    }),
    is_reserved: true,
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
    ..COUNT
};

pub static DIRECTIONS: Metric = Metric {
    name: "directions",
    label: "directions",
    definition: "The number of different steps that lines take from one cell to the next, counting a step and its reverse as one.",
    closed_form: Some(closed::DIRECTIONS),
    compute: |subject| Some(Value::Count(count::directions(subject.board()?))),
    ..COUNT
};

pub static COMMONEST_DELTA: Metric = Metric {
    name: "commonest_delta",
    label: "commonest Δ",
    definition: "The number of varying coordinates that the most lines have; the greater, where two tie.",
    kind: Kind::Index,
    compute: |subject| match &subject.source {
        Source::Formulas(counts) => counts.commonest_delta().map(Value::Index),
        Source::Lines(board) => own::commonest_delta(board).map(Value::Index),
    },
    cost: Pricing::Formula(cost::commonest_delta),
    ..COUNT
};

pub static FACTORS: Metric = Metric {
    name: "factors",
    label: "factors",
    definition: "The prime factors of the number of lines. A part marked “not split” was beyond the budget for factoring. A factor above 2⁶⁴ is prime by the Baillie–PSW test, which has no known exception.",
    kind: Kind::Factors,
    compute: |subject| {
        let factors = match &subject.source {
            Source::Formulas(counts) => counts.factors()?,
            Source::Lines(board) if board.lines().is_empty() => return None,
            Source::Lines(_) => Factors::of([(subject.lines(), 1)]),
        };
        Some(Value::Factors(Box::new(factors)))
    },
    cost: Pricing::Formula(cost::factors),
    ..COUNT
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
    ..COUNT
};

pub static OUTCOME: Metric = Metric {
    name: "outcome",
    label: "outcome",
    definition: "Who wins when two players take cells in turn and both play perfectly. In the ordinary game the second player never does. Every outcome is proved; “unknown” means that no proof was found within the budget.",
    kind: Kind::Outcome,
    is_reserved: true,
    compute: |subject| Some(Value::Outcome(Box::new(subject.outcome()?))),
    cost: Pricing::Search,
    ..COUNT
};

pub static COLLINEAR_SETS: Metric = Metric {
    name: "collinear_sets",
    label: "collinear sets",
    definition: "The sets of as many cells as the length that lie on one straight line, at any slope and spacing. It is undefined on a board that wraps.",
    closed_form: Some(closed::COLLINEAR_SETS),
    compute: |subject| collinear::collinear_sets(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::collinear_sets),
    ..COUNT
};

pub static SYMMETRIES: Metric = Metric {
    name: "symmetries",
    label: "symmetries",
    definition: "The permutations of the cells that map lines to lines. It is defined for unwrapped tic-tac-toe cubes that their lines span, from side 3 and dimension 2.",
    compute: |subject| symmetry::symmetries(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::symmetries),
    ..COUNT
};

pub static CELL_ORBITS: Metric = Metric {
    name: "cell_orbits",
    label: "different first moves",
    definition: "The classes of cells that the symmetries do not tell apart. It is defined where the symmetries are.",
    compute: |subject| symmetry::cell_orbits(subject.board()?).map(Value::Count),
    cost: Pricing::Formula(cost::cell_orbits),
    ..COUNT
};

pub static PLANES: Metric = Metric {
    name: "planes",
    label: "planes",
    definition: "The subspaces of rank 2, which are squares with a line for each side.",
    closed_form: Some(closed::PLANES),
    compute: |subject| subspaces::by_rank(subject.board()?, 2)?.pop().map(Value::Count),
    cost: Pricing::Formula(cost::planes),
    ..COUNT
};

pub static SUBSPACES: Metric = Metric {
    name: "subspaces",
    label: "subspaces by rank",
    definition: "The lines, planes, solids and so on. One of rank d is spanned by d lines from one cell, no two of which move the same coordinate. They are undefined on a board that wraps, under the progression rule, and at length 1.",
    kind: Kind::Breakdown(&Breakdown {
        variable: "rank",
        field: "rank",
        symbol: "rank",
        axis: "rank",
        meaning: "Rank 1 is the lines, and rank 2 the planes.",
        counted: "subspaces",
        table: "subspaces",
        caption: "Subspaces by rank: the lines, the planes, the solids and so on.",
        keys: Keys::Run { first: |_| 1, last: highest_delta, shown: 10, unit: "dimensions" },
        is_list: false,
        has_ratios: false,
        phrase: |rank, count| format!("rank {rank}: {count}"),
    }),
    compute: |subject| {
        let board = subject.board()?;
        Some(Value::Parts(Parts::run(1, subspaces::by_rank(board, board.dimension())?)))
    },
    cost: Pricing::Formula(cost::subspaces),
    ..COUNT
};
