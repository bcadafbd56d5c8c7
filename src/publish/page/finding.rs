//! What a report can state about its sweep. Users' templates read these fields, so they must not change.

use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Finding {
    /// The only board.
    Counts {
        board: String,
        lines: String,
        cells: Option<String>,
    },
    /// From this value of the parameter on, lines outnumber cells.
    Overtake {
        parameter: String,
        at: u64,
        is_first_swept_only: bool,
    },
    /// Up to this value of the parameter, and no further.
    FallBehind {
        parameter: String,
        after: u64,
        is_first_swept_only: bool,
    },
    /// Between these two values of the parameter, and nowhere else in the sweep.
    Band {
        parameter: String,
        from: u64,
        to: u64,
    },
    /// The same for several series: the dimension for each, and those where it has not happened.
    Overtakes {
        at: Vec<Named>,
        never: Vec<String>,
        is_first_swept_only: bool,
    },
    AlwaysMoreLines,
    NeverMoreLines,
    NoLines,
    /// `is_inverse` if the ratio is of cells to lines.
    FarEnd {
        parameter: String,
        at: u64,
        ratio: String,
        is_inverse: bool,
        lines: Option<String>,
        cells: Option<String>,
    },
    Trend {
        parameter: String,
        rises: bool,
        first: Named,
        last: Named,
    },
    /// Where the lines, which do not rise or fall steadily, are most.
    Peak {
        parameter: String,
        most: Named,
        /// The other values of the parameter that reach as many.
        ties: Vec<String>,
    },
    /// Each names the first board with that value, and counts the others that tie with it.
    Extremes {
        most: Named,
        fewest: Named,
        most_ties: usize,
        fewest_ties: usize,
    },
    /// What holds for too many series to name is in the table `findings`.
    Tabled {
        has_overtakes: bool,
        has_limits: bool,
    },
    GrowthLimit {
        first: Named,
        limit: String,
        per_cell_limit: String,
    },
    GrowthLimits {
        limits: Vec<Named>,
    },
    CommonestDelta {
        board: String,
        deltas: Vec<u64>,
        share: String,
    },
    Outcomes {
        wins: usize,
        draws: usize,
        unknown: usize,
    },
    MakerBreaker {
        maker: usize,
        breaker: usize,
        unknown: usize,
    },
    Verdicts {
        noun: &'static str,
        /// Where there is only one: its name, and what it says if that is short.
        name: Option<String>,
        statement: Option<String>,
        total: usize,
        proved: usize,
        agree: usize,
        fail: usize,
        untested: usize,
        unexpected: usize,
    },
}

/// A value, and the board, series or place that it belongs to.
#[derive(Debug, PartialEq, Serialize)]
pub struct Named {
    pub name: String,
    pub value: String,
}
