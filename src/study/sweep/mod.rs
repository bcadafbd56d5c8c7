//! The boards that an experiment covers: counted first, and built only on demand.

mod range;
mod variable;

use std::sync::Arc;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::maths::board::{Board, Rule, Shape, Wrap};

pub use range::{Values, check_grouping, parse_budget};
pub use variable::{Case, Entry, Setting, Variable};

const MAX_BOARDS: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub enum Sweep {
    Cubes { sides: Values, dimensions: Values, options: Options },
    Listed(Vec<Listed>),
}

/// Every combination of these is taken on each shape.
#[derive(Clone, Debug)]
pub struct Options {
    pub lengths: Values,
    pub wraps: Vec<Wrap>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub shape: Shape,
    pub entry: Arc<Entry>,
    pub options: Options,
}

impl Default for Options {
    fn default() -> Self {
        Self { lengths: Values::side(), wraps: vec![Wrap::None], rules: vec![Rule::TicTacToe] }
    }
}

impl Options {
    /// The boards of one shape: at least one.
    pub fn cases(&self, shape: &Shape) -> Result<Vec<Case>> {
        if shape.side().is_none() && self.lengths.uses_side() {
            return Err(Error::new(format!("{shape} has unequal sides, so it needs a length"))
                .help("give the marks in a row, as `--length 4` or `length: 4`"));
        }
        check_size(self.count(shape.side().unwrap_or(0)))?;
        let lengths = self.lengths.list(shape.side().unwrap_or(0));
        let on = |variant| lengths.iter().map(move |&length| build(shape.clone(), length, variant));
        self.variants().flat_map(on).collect()
    }

    /// The board of one shape, where a sweep would make no sense.
    pub fn board(&self, shape: &Shape) -> Result<Board> {
        match <[Case; 1]>::try_from(self.cases(shape)?) {
            Ok([case]) => Ok(case.board),
            Err(_) => Err(Error::new("this takes one board, not a sweep")
                .help("give one length, one wrap and one rule")),
        }
    }

    fn variants(&self) -> impl Iterator<Item = (Rule, &Wrap)> {
        self.rules.iter().flat_map(|&rule| self.wraps.iter().map(move |wrap| (rule, wrap)))
    }

    fn count(&self, side: u64) -> u64 {
        self.lengths.count(side).saturating_mul((self.wraps.len() * self.rules.len()) as u64)
    }

    fn varies(&self, variable: Variable, sides: &[u64]) -> bool {
        match variable {
            Variable::Length => sides.iter().any(|&side| self.lengths.list(side).len() > 1),
            Variable::Wrap => self.wraps.len() > 1,
            Variable::Rule => self.rules.len() > 1,
            _ => false,
        }
    }
}

fn build(shape: Shape, length: u64, (rule, wrap): (Rule, &Wrap)) -> Result<Case> {
    let board = Board::new(shape, length)?.with_rule(rule)?.with_wrap(wrap.clone())?;
    let asked_wrap = (board.wrap() != wrap).then(|| Box::new(wrap.clone()));
    Ok(Case { board, entry: None, asked_wrap })
}

pub fn check_size(boards: u64) -> Result<()> {
    match boards {
        0 => Err(Error::new("no board has a length in this range")
            .help("lower the length, or raise the side")),
        1..=MAX_BOARDS => Ok(()),
        _ => Err(Error::new(format!(
            "this sweep passes the limit of {} boards",
            grouped(MAX_BOARDS)
        ))
        .help("narrow a range, or thin it out as in `1..1000 step 10`")),
    }
}

impl Sweep {
    pub fn is_listed(&self) -> bool {
        matches!(self, Self::Listed(_))
    }

    pub fn length_follows_side(&self) -> bool {
        matches!(self, Self::Cubes { options, .. } if options.lengths.uses_side())
    }

    /// Refuses a sweep with no boards or too many, from its ranges alone.
    pub fn check_size(&self) -> Result<()> {
        check_size(self.size())
    }

    /// At most how many boards there are: a value that is listed twice counts twice.
    pub fn size(&self) -> u64 {
        match self {
            Self::Cubes { sides, .. } if sides.count(0) > MAX_BOARDS => u64::MAX,
            Self::Cubes { sides, dimensions, options } => {
                let add = |sum: u64, side| {
                    Some(sum.saturating_add(options.count(side))).filter(|&sum| sum <= MAX_BOARDS)
                };
                sides
                    .list(0)
                    .into_iter()
                    .try_fold(0, add)
                    .unwrap_or(u64::MAX)
                    .saturating_mul(dimensions.count(0))
            }
            Self::Listed(list) => {
                let count =
                    |listed: &Listed| listed.options.count(listed.shape.side().unwrap_or(0));
                list.iter().map(count).fold(0, u64::saturating_add)
            }
        }
    }

    /// Visits the boards by rule, wrap, side, dimension and length, or in the order listed.
    pub fn each(&self, mut visit: impl FnMut(Case) -> Result<()>) -> Result<()> {
        self.check_size()?;
        match self {
            Self::Cubes { sides, dimensions, options } => {
                let (sides, dimensions) = (sides.list(0), dimensions.list(0));
                for variant in options.variants() {
                    for &side in &sides {
                        let lengths = options.lengths.list(side);
                        for &dimension in dimensions.iter().take_while(|_| !lengths.is_empty()) {
                            let shape = Shape::cube(side, dimension)?;
                            lengths.iter().try_for_each(|&length| {
                                visit(build(shape.clone(), length, variant)?)
                            })?;
                        }
                    }
                }
                Ok(())
            }
            Self::Listed(list) => list.iter().try_for_each(|listed| {
                let cases = listed.options.cases(&listed.shape)?;
                cases
                    .into_iter()
                    .try_for_each(|case| visit(Case { entry: Some(listed.entry.clone()), ..case }))
            }),
        }
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        let mut cases = Vec::new();
        self.each(|case| {
            cases.push(case);
            Ok(())
        })?;
        Ok(cases)
    }

    pub fn boards(&self) -> Result<Vec<Board>> {
        Ok(self.cases()?.into_iter().map(|case| case.board).collect())
    }

    /// The variables that are swept in their own right: a length that follows the side is not one.
    pub fn varied(&self) -> Vec<Variable> {
        let varies = |variable: &Variable| match (self, variable) {
            (Self::Cubes { sides, .. }, Variable::Side) => sides.list(0).len() > 1,
            (Self::Cubes { dimensions, .. }, Variable::Dimension) => dimensions.list(0).len() > 1,
            (Self::Cubes { sides, options, .. }, _) => options.varies(*variable, &sides.list(0)),
            (Self::Listed(list), Variable::Board) => list.len() > 1,
            (Self::Listed(list), _) => list.iter().any(|listed| {
                listed.options.varies(*variable, &[listed.shape.side().unwrap_or(0)])
            }),
        };
        Variable::NAMES.into_iter().map(|(_, variable)| variable).filter(varies).collect()
    }
}
