//! The memory and work that each kind of value takes, and its limit, known before it is computed.

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{grouped, in_words, whole};
use crate::maths::any_board::AnyBoard;
use crate::maths::board::Board;
use crate::maths::count::{self, Family, collinear, symmetry};
use crate::maths::frontier::{self, Marking};
use crate::maths::game::{self, GameKind, Setup};
use crate::maths::positions::{self, Start};

const MAX_DIGITS: u64 = 5_000_000;
/// Reducing a fraction by a full gcd takes a quarter of a second at this size.
const MAX_GCD_DIGITS: u64 = 100_000;
const MAX_FACTORED_DIGITS: u64 = 100_000;
/// The limit for a breakdown, with all its numbers together.
const MAX_LIST_DIGITS: u64 = 500_000_000;
/// Products of big numbers in one breakdown by Δ, or one count of lines through cells.
const MAX_PRODUCTS: u64 = 20_000_000;
/// The limit for one count that is found by a long sum.
const MAX_STEPS: u64 = 20_000_000_000;
const MAX_TOTAL_DIGITS: u64 = 2_000_000_000;

/// A longer count may use its whole budget for factoring: some hundredths of a second.
pub const EASY_TO_FACTOR_DIGITS: u64 = 20;
const MAX_HARD_TO_FACTOR: u64 = 1000;

/// One product of short numbers in a breakdown, with its allocations.
const STEPS_PER_PRODUCT: u64 = 60;
/// The cost of Pollard's method on a count that it fails to split.
const STEPS_TO_FACTOR: u64 = 30_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// An upper bound on the digits of the value.
    pub digits: u64,
    /// About how many big numbers the value holds.
    pub numbers: u64,
    /// About how long it takes, where a step is a nanosecond or so of one core.
    steps: u64,
    /// Work that is done once for a board, however many of its values need it.
    shared_steps: u64,
}

impl Cost {
    /// The cost of numbers that take about as long to find as to write down.
    pub fn of(numbers: u64, digits: u64) -> Self {
        let each = digits / numbers.max(1);
        Self {
            digits,
            numbers,
            steps: numbers.saturating_mul(300 + each * each.isqrt() / 4),
            shared_steps: 0,
        }
    }

    pub fn and_steps(self, steps: u64) -> Self {
        Self { steps: self.steps.saturating_add(steps), ..self }
    }

    pub fn steps(self) -> u64 {
        self.steps.saturating_add(self.shared_steps)
    }

    /// The cost of a value that is computed and used, but not kept.
    pub fn unkept(self) -> Self {
        Self { numbers: 0, ..self }
    }

    /// About the memory that holding the value takes.
    pub fn bytes(self) -> u64 {
        self.numbers.saturating_mul(64).saturating_add(self.digits / 2)
    }
}

/// The cost of two values of one board, which do their shared work once.
impl std::ops::Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            digits: self.digits.saturating_add(other.digits),
            numbers: self.numbers.saturating_add(other.numbers),
            steps: self.steps.saturating_add(other.steps),
            shared_steps: self.shared_steps.max(other.shared_steps),
        }
    }
}

pub fn check_factoring(hard_counts: u64) -> Result<()> {
    if hard_counts <= MAX_HARD_TO_FACTOR {
        return Ok(());
    }
    let limit = grouped(MAX_HARD_TO_FACTOR);
    Err(Error::new(format!(
        "a sweep has a limit of {limit} counts of over {EASY_TO_FACTOR_DIGITS} digits to factor"
    ))
    .help("sweep fewer large boards, or leave out `factors`"))
}

pub fn check_total(digits: u64) -> Result<()> {
    if digits <= MAX_TOTAL_DIGITS {
        return Ok(());
    }
    Err(Error::new(format!(
        "the results would pass the limit of {} digits in all",
        grouped(MAX_TOTAL_DIGITS)
    ))
    .help("sweep fewer or smaller boards, or ask for fewer metrics"))
}

fn within(size: u64, limit: u64, what: impl Fn() -> String, help: &str) -> Result<u64> {
    if size <= limit {
        return Ok(size);
    }
    let size = match size {
        u64::MAX => "far more".to_owned(),
        size => in_words(&whole(size)),
    };
    Err(Error::new(format!("{}: {size}, and the limit is {}", what(), grouped(limit))).help(help))
}

/// A game whose board has counts within the limit.
#[derive(Clone, Copy)]
pub struct Size<'a> {
    board: SizedBoard<'a>,
    game: GameKind,
    /// Positions to search for the outcome.
    budget: u64,
    /// Where play starts, if not from the empty board.
    start: Option<&'a Start>,
}

#[derive(Clone, Copy)]
enum SizedBoard<'a> {
    Regular(Digits<'a>),
    Own(&'a AnyBoard),
}

/// A board, and at most how many digits its counts have.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    board: &'a Board,
    digits: u64,
}

impl<'a> Size<'a> {
    /// With the ordinary game and the default budget.
    pub fn of(board: &'a Board) -> Result<Self> {
        let what = || format!("the counts of {board} have too many digits");
        let digits =
            within(count::digits(board), MAX_DIGITS, what, "choose a smaller side or dimension")?;
        let board = SizedBoard::Regular(Digits { board, digits });
        Ok(Self { board, game: GameKind::Ordinary, budget: game::SWEEP_BUDGET, start: None })
    }

    pub fn of_game(board: &'a AnyBoard, game: GameKind, budget: u64) -> Result<Self> {
        let board = match board.regular() {
            Some(board) => Self::of(board)?.board,
            None => SizedBoard::Own(board),
        };
        Ok(Self { board, game, budget, start: None })
    }

    pub fn starting(self, start: Option<&'a Start>) -> Self {
        Self { start, ..self }
    }

    pub(super) fn has_start(self) -> bool {
        self.start.is_some()
    }

    fn setup(self) -> Setup {
        let board = match self.board {
            SizedBoard::Regular(Digits { board, .. }) => board.clone().into(),
            SizedBoard::Own(board) => board.clone(),
        };
        Setup { board, game: self.game }
    }
}

/// How to find what a metric costs.
#[derive(Clone, Copy, Debug)]
pub(super) enum Pricing {
    /// By this function; or on an own board, as one pass over its lines.
    Formula(fn(Digits) -> Result<Cost>),
    /// The counts of positions and games all come from one census of the board.
    Positions,
    /// These can be counted from a position too.
    Games,
    Frontier(Marking),
    Search,
}

impl Pricing {
    pub fn of(self, size: Size) -> Result<Cost> {
        let short = Cost::of(1, 30);
        match (self, size.board) {
            (Self::Formula(cost), SizedBoard::Regular(digits)) => cost(digits),
            (Self::Formula(_), SizedBoard::Own(board)) => {
                Ok(short.and_steps(board.size()?.cells_along_lines * STEPS_PER_PRODUCT))
            }
            (Self::Positions | Self::Games, _) if !size.game.has_census() => Ok(short),
            (Self::Positions | Self::Games, _) => {
                let steps = size
                    .start
                    .map_or_else(|| census_steps(&size.setup().board), |it| Ok(it.steps()))?;
                Ok(Cost { shared_steps: steps, ..short })
            }
            (Self::Frontier(marking), _) => {
                let board = size.setup().board;
                let (steps, cells) = (frontier::steps(&board, marking)?, board.size()?.cells);
                Ok(Cost::of(cells, cells * cells / 3).and_steps(steps))
            }
            (Self::Search, board) => {
                // The reason for an outcome may quote the count of lines.
                let reason =
                    if let SizedBoard::Regular(digits) = board { count(digits)? } else { short };
                Ok(reason.and_steps(game::steps(&size.setup(), size.budget)))
            }
        }
    }
}

pub fn count(size: Digits) -> Result<Cost> {
    Ok(Cost::of(1, size.digits))
}

pub fn ratio(size: Digits) -> Result<Cost> {
    let Digits { board, digits } = size;
    if digits > MAX_GCD_DIGITS && board.axis_groups().len() > 1 {
        let what =
            || format!("the axes of {board} differ, and its ratios have too many digits to reduce");
        within(digits, MAX_GCD_DIGITS, what, "ask for `cells` and `lines` alone")?;
    }
    Ok(Cost::of(2, 2 * digits))
}

pub fn by_delta(size: Digits) -> Result<Cost> {
    let Digits { board, digits } = size;
    let help = "leave out `by_delta`, or choose a smaller dimension";
    let groups = board.axis_groups();
    let wrapped = groups.iter().filter(|(axis, _)| axis.wraps).count();
    let largest = groups.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let products = (board.dimension() * (board.dimension() - largest)) << wrapped.saturating_sub(1);
    within(
        products,
        MAX_PRODUCTS,
        || format!("`by_delta` on {board} takes too many products"),
        help,
    )?;
    let digits = digits * board.dimension();
    within(digits, MAX_LIST_DIGITS, || format!("`by_delta` on {board} has too many digits"), help)?;
    Ok(Cost::of(board.dimension(), digits).and_steps(products * STEPS_PER_PRODUCT))
}

pub fn commonest_delta(size: Digits) -> Result<Cost> {
    let Digits { board, digits } = size;
    // Without a closed form it is read off the whole breakdown.
    if Family::of(board).is_none() && board.axis_groups().len() > 1 {
        return by_delta(size);
    }
    Ok(Cost::of(1, digits.min(8)))
}

pub fn factors(size: Digits) -> Result<Cost> {
    let Digits { board, digits } = size;
    let what = || format!("the count of {board} has too many digits to factor");
    within(digits, MAX_FACTORED_DIGITS, what, "leave out `factors`")?;
    Ok(Cost::of(4, digits).and_steps(if digits > EASY_TO_FACTOR_DIGITS {
        STEPS_TO_FACTOR
    } else {
        0
    }))
}

pub fn lines_through(size: Digits) -> Result<Cost> {
    let Digits { board, digits } = size;
    let help = "leave out `lines_through`; `toolkit count --cell` gives it for one cell";
    let (classes, places) = count::through_classes(board);
    let what = || format!("`lines_through` on {board} takes too many products");
    within(classes.saturating_mul(places), MAX_PRODUCTS, what, help)?;
    let what = || format!("`lines_through` on {board} has too many digits");
    let digits = within(2 * classes * digits, MAX_LIST_DIGITS, what, help)?;
    // Many classes lie on equally many lines.
    Ok(Cost {
        digits,
        numbers: 2 * classes.isqrt(),
        steps: classes * (places + 4) * STEPS_PER_PRODUCT,
        shared_steps: 0,
    })
}

pub fn collinear_sets(Digits { board, .. }: Digits) -> Result<Cost> {
    long_sum("collinear_sets", board, collinear::digits(board), collinear::steps(board))
}

pub fn symmetries(Digits { board, .. }: Digits) -> Result<Cost> {
    let symmetry::Estimate { digits, steps } = symmetry::symmetries_estimate(board);
    long_sum("symmetries", board, digits, steps)
}

pub fn cell_orbits(Digits { board, .. }: Digits) -> Result<Cost> {
    let symmetry::Estimate { digits, steps } = symmetry::cell_orbits_estimate(board);
    long_sum("cell_orbits", board, digits, steps)
}

pub fn planes(size: Digits) -> Result<Cost> {
    Ok(Cost::of(3, 6 * size.digits))
}

pub fn subspaces(Digits { board, digits }: Digits) -> Result<Cost> {
    let ranks = board.dimension();
    let each = digits + ranks * u64::from(ranks.ilog10() + 1);
    let steps = (ranks * ranks).saturating_mul(20 + each / 40);
    let what = || format!("`subspaces` of every rank on {board} take too many steps");
    within(steps, MAX_STEPS, what, "ask for `lines` and `planes`, or choose a smaller dimension")?;
    Ok(Cost::of(ranks, ranks * each).and_steps(steps))
}

fn long_sum(name: &str, board: &Board, digits: u64, steps: u64) -> Result<Cost> {
    let help = &format!("choose a smaller board, or leave out `{name}`");
    within(digits, MAX_DIGITS, || format!("`{name}` on {board} has too many digits"), help)?;
    within(steps, MAX_STEPS, || format!("`{name}` on {board} takes too many steps"), help)?;
    Ok(Cost::of(1, digits).and_steps(steps))
}

fn census_steps(board: &AnyBoard) -> Result<u64> {
    positions::steps(board).ok_or_else(|| {
        Error::new(format!(
            "{board} is too large for counts of positions and games: the limit is {} cells",
            positions::MAX_CELLS
        ))
        .help(format!("keep smaller boards, as with `where: cells <= {}`", positions::MAX_CELLS))
    })
}

/// The lines through one cell take a product for each place in a line and each axis.
pub fn check_cell(board: &Board) -> Result<()> {
    Size::of(board)?;
    let products = board
        .length()
        .min(board.shape().sides().max().unwrap_or(1))
        .saturating_mul(board.dimension());
    let what = || format!("the lines through a cell of {board} take too many products");
    within(products, MAX_PRODUCTS, what, "choose a shorter length").map(drop)
}
