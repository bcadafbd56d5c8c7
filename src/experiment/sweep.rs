//! The boards that an experiment covers: counted first, and built only on demand.

use super::range::{Parameter, Values};
use crate::board::{Board, Rule, Shape, Wrap};
use crate::diagnostic::{Error, Result};
use crate::exact::grouped;

pub const MAX_BOARDS: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Sweep {
    pub shapes: Shapes,
    pub lengths: Values,
    pub wraps: Vec<Wrap>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug)]
pub enum Shapes {
    Cubes { sides: Values, dimensions: Values },
    Listed(Vec<Listed>),
}

/// An entry of `boards`. What it sets for itself stands in for the sweep's values.
#[derive(Clone, Debug)]
pub struct Listed {
    pub shape: Shape,
    pub name: Option<String>,
    pub lengths: Option<Values>,
    pub wraps: Option<Vec<Wrap>>,
    pub rules: Option<Vec<Rule>>,
}

impl Sweep {
    /// Unwrapped tic-tac-toe cubes.
    pub fn cubes(sides: Values, dimensions: Values, lengths: Values) -> Self {
        Self {
            shapes: Shapes::Cubes { sides, dimensions },
            lengths,
            wraps: vec![Wrap::None],
            rules: vec![Rule::TicTacToe],
        }
    }

    /// Visits each board with its name, if it has one: by rule, wrap, side, dimension and length,
    /// or in the order listed. A sweep with no boards or too many is refused before the first.
    pub fn each(&self, mut visit: impl FnMut(Board, Option<&str>) -> Result<()>) -> Result<()> {
        match self.size() {
            0 => Err(Error::new("no board has a length in this range")
                .help("lower the length, or raise the side")),
            1..=MAX_BOARDS => match &self.shapes {
                Shapes::Cubes { sides, dimensions } => {
                    self.each_cube(sides, dimensions, &mut |board| visit(board, None))
                }
                Shapes::Listed(entries) => entries.iter().try_for_each(|entry| {
                    self.each_of(entry, &mut |board| visit(board, entry.name.as_deref()))
                }),
            },
            _ => Err(Error::new(format!(
                "this sweep passes the limit of {} boards",
                grouped(MAX_BOARDS)
            ))
            .help("narrow a range, or thin it out as in `1..1000 step 10`")),
        }
    }

    pub fn boards(&self) -> Result<Vec<Board>> {
        let mut boards = Vec::new();
        self.each(|board, _| {
            boards.push(board);
            Ok(())
        })?;
        Ok(boards)
    }

    fn size(&self) -> u64 {
        let variants = |wraps: &[Wrap], rules: &[Rule]| (wraps.len() * rules.len()) as u64;
        match &self.shapes {
            Shapes::Cubes { sides, .. } if sides.count(0) > MAX_BOARDS => u64::MAX,
            Shapes::Cubes { sides, dimensions } => {
                let mut pairs = 0u64;
                for side in sides.list(0) {
                    pairs = pairs.saturating_add(self.lengths.count(side));
                    if pairs > MAX_BOARDS {
                        break;
                    }
                }
                pairs
                    .saturating_mul(dimensions.count(0))
                    .saturating_mul(variants(&self.wraps, &self.rules))
            }
            Shapes::Listed(entries) => {
                let size = |entry: &Listed| {
                    let (lengths, wraps, rules) = self.settings(entry);
                    // A box whose length needs a side still counts, so that its own error is given.
                    lengths
                        .count(entry.shape.side().unwrap_or(0))
                        .max(1)
                        .saturating_mul(variants(wraps, rules))
                };
                entries.iter().map(size).fold(0, u64::saturating_add)
            }
        }
    }

    fn settings<'a>(&'a self, entry: &'a Listed) -> (&'a Values, &'a [Wrap], &'a [Rule]) {
        (
            entry.lengths.as_ref().unwrap_or(&self.lengths),
            entry.wraps.as_ref().unwrap_or(&self.wraps),
            entry.rules.as_ref().unwrap_or(&self.rules),
        )
    }

    fn each_cube(
        &self,
        sides: &Values,
        dimensions: &Values,
        visit: &mut dyn FnMut(Board) -> Result<()>,
    ) -> Result<()> {
        let (sides, dimensions) = (sides.list(0), dimensions.list(0));
        for (rule, wrap) in variants(&self.rules, &self.wraps) {
            for &side in &sides {
                let lengths = self.lengths.list(side);
                for &dimension in dimensions.iter().take_while(|_| !lengths.is_empty()) {
                    for &length in &lengths {
                        visit(
                            Board::new(Shape::cube(side, dimension)?, length)?
                                .with_rule(rule)?
                                .with_wrap(wrap.clone())?,
                        )?;
                    }
                }
            }
        }
        Ok(())
    }

    fn each_of(&self, entry: &Listed, visit: &mut dyn FnMut(Board) -> Result<()>) -> Result<()> {
        let (lengths, wraps, rules) = self.settings(entry);
        let lengths = lengths_on(&entry.shape, lengths)?;
        for (rule, wrap) in variants(rules, wraps) {
            for &length in &lengths {
                visit(
                    Board::new(entry.shape.clone(), length)?
                        .with_rule(rule)?
                        .with_wrap(wrap.clone())?,
                )?;
            }
        }
        Ok(())
    }
}

fn variants<'a>(rules: &'a [Rule], wraps: &'a [Wrap]) -> impl Iterator<Item = (Rule, &'a Wrap)> {
    rules.iter().flat_map(move |&rule| wraps.iter().map(move |wrap| (rule, wrap)))
}

/// The lengths on one shape: at least one. A box has no single side to take them from.
pub fn lengths_on(shape: &Shape, lengths: &Values) -> Result<Vec<u64>> {
    if shape.side().is_none() && lengths.uses_side() {
        return Err(Error::new(format!(
            "{shape} has unequal sides, so it needs a {}",
            Parameter::Length.name()
        ))
        .help("give the marks in a row, as `--length 4` or `length: 4`"));
    }
    Some(lengths.list(shape.side().unwrap_or(0))).filter(|list| !list.is_empty()).ok_or_else(|| {
        Error::new(format!("{shape} has no length in the range {lengths}"))
            .help("lower the length, or raise the side")
    })
}
