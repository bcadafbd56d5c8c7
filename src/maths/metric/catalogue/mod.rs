//! One entry for each metric. Whatever shows or files a value learns how from its entry.

mod lines;
mod markings;
mod play;

use super::cost::{self, Pricing};
use super::{Kind, Metric};

pub use lines::*;
pub use markings::*;
pub use play::*;

pub static CATALOGUE: [&Metric; 34] = [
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
    &GAMES_BY_MOVE,
    &CHANCE_BY_RESULT,
    &CHANCE_BY_MOVE,
    &DISTINCT_POSITIONS_BY_MOVE,
    &DISTINCT_FINAL_POSITIONS,
    &FULL_BOARDS_BY_WINNER,
    &FULL_BOARDS_BY_LINES,
    &DRAWN_BOARDS,
    &LINE_FREE_SETS,
    &LARGEST_LINE_FREE,
    &PLANES,
    &SUBSPACES,
];

/// What is computed when nothing is asked for.
pub static DEFAULTS: [&Metric; 5] = [&CELLS, &LINES, &LINES_PER_CELL, &GROWTH, &BY_DELTA];

/// What an entry has unless it says otherwise.
const COUNT: Metric = Metric {
    name: "",
    label: "",
    definition: "",
    kind: Kind::Count,
    is_reserved: false,
    closed_form: None,
    compute: |_| None,
    cost: Pricing::Formula(cost::count),
};
