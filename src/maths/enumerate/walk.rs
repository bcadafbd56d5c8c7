//! The plain walk: every step from every starting cell, each line once.
//!
//! Time goes with the cells of all lines together. Memory is one line.

use std::convert::Infallible;
use std::ops::Range;

use num_integer::Integer;
use rayon::prelude::*;

use super::Tally;
use super::grid::{Grid, too_large};
use crate::base::diagnostic::Result;
use crate::base::exact::{grouped, in_words, whole};
use crate::base::progress::Progress;
use crate::maths::range::Deltas;

const MAX_VISITS: u64 = 20_000_000_000;
const MAX_STEPS: u64 = 500_000_000;

/// One line: the flat index of each cell in walking order, and the step between them.
pub struct Line<'a> {
    pub cells: &'a [u64],
    pub step: &'a [i64],
}

/// Which lines to keep. The default keeps all.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub delta: Option<Deltas>,
    /// The coordinates of a cell on the board.
    pub through: Option<Vec<u64>>,
}

pub struct Walk {
    pub grid: Grid,
    selection: Selection,
    steps: u64,
}

impl Walk {
    pub const MAX_LENGTH: u64 = 1_000_000;

    /// Refuses at once a walk that is too long.
    pub fn new(grid: Grid, selection: Selection) -> Result<Self> {
        let steps = grid.step_count();
        let visits = match selection.through {
            Some(_) => grid.visits().min(steps.saturating_mul(u128::from(grid.length()).pow(2))),
            None => grid.visits(),
        };
        let check = |size: u128, what: &str, limit: u64| match size > limit.into() {
            true => {
                Err(too_large(&grid.board, &format!("{} {what}", in_words(&whole(size))), limit))
            }
            false => Ok(()),
        };
        check(visits, "cells to visit along its lines", MAX_VISITS)?;
        check(steps, "steps to try", MAX_STEPS)?;
        if steps > 1 && grid.length() > Self::MAX_LENGTH {
            return Err(too_large(
                &grid.board,
                &format!("lines of {} cells", grouped(grid.length())),
                Self::MAX_LENGTH,
            ));
        }
        Ok(Self { steps: steps as u64, grid, selection })
    }

    /// Visits the lines in a fixed order, by step and then by starting cell, until `visit` fails.
    pub fn each<E>(
        &self,
        progress: &Progress,
        mut visit: impl FnMut(Line) -> Result<(), E>,
    ) -> Result<(), E> {
        progress.start(self.steps);
        (0..self.steps).try_for_each(|number| {
            progress.advance(1);
            self.grid.step(number).map_or(Ok(()), |step| self.along(&step, &mut visit))
        })
    }

    /// The cells of every line.
    pub fn lines(&self) -> Vec<Vec<u64>> {
        let mut lines = Vec::new();
        let Ok(()) = self.each::<Infallible>(&Progress::default(), |line| {
            lines.push(line.cells.to_vec());
            Ok(())
        });
        lines
    }

    pub fn count(&self, progress: &Progress) -> Tally {
        progress.start(self.steps);
        let empty = || Tally(vec![0; self.grid.axes.len() + 1]);
        let add = |mut tally: Tally, number| {
            if let Some(step) = self.grid.step(number) {
                let lines = &mut tally.0[delta(&step) as usize];
                let Ok(()) = self.along::<Infallible>(&step, &mut |line| {
                    *lines += u64::from(line.cells.iter().all(|&cell| cell < self.grid.cells));
                    Ok(())
                });
            }
            progress.advance(1);
            tally
        };
        (0..self.steps).into_par_iter().fold(empty, add).reduce(empty, Tally::merged)
    }

    fn along<E>(
        &self,
        step: &[i64],
        visit: &mut impl FnMut(Line) -> Result<(), E>,
    ) -> Result<(), E> {
        let grid = &self.grid;
        if self
            .selection
            .delta
            .as_ref()
            .is_some_and(|kept| !kept.contains(delta(step), &grid.board))
        {
            return Ok(());
        }
        let period = self.period(step);
        if period.is_some_and(|period| period < grid.length() || self.is_retraced(step, period)) {
            return Ok(());
        }
        let is_loop = period == Some(grid.length());
        let mut cells = vec![0; grid.length() as usize];
        let back: Vec<i64> = step.iter().map(|component| -component).filter(|_| is_loop).collect();
        let mut from = |start: &[u64]| {
            // A closed loop can start at any of its cells: keep the least. One step back rules out most.
            if is_loop && cells.len() > 1 {
                self.trace(start, &back, &mut cells[..2]);
                if cells[1] < cells[0] {
                    return Ok(());
                }
            }
            self.trace(start, step, &mut cells);
            let is_repeat = is_loop && cells.iter().any(|&cell| cell < cells[0]);
            if is_repeat { Ok(()) } else { visit(Line { cells: &cells, step }) }
        };
        let starts: Vec<Range<u64>> =
            grid.axes.iter().zip(step).map(|(&axis, &c)| grid.starts(axis, c)).collect();
        match &self.selection.through {
            Some(cell) => (0..grid.length())
                .rev()
                .filter_map(|place| self.start_before(cell, step, place, &starts))
                .try_for_each(|start| from(&start)),
            None => each_point(&starts, from),
        }
    }

    fn trace(&self, start: &[u64], step: &[i64], cells: &mut [u64]) {
        cells.fill(self.grid.index(start));
        for (((axis, &stride), &first), &component) in
            self.grid.axes.iter().zip(&self.grid.strides).zip(start).zip(step)
        {
            if component == 0 {
                continue;
            }
            let (side, mut x) = (axis.side as i64, first as i64);
            for cell in &mut cells[1..] {
                x += component;
                if axis.wraps && !(0..side).contains(&x) {
                    x = x.rem_euclid(side);
                }
                *cell = cell.wrapping_add_signed((x - first as i64) * stride as i64);
            }
        }
    }

    /// The cell `place` steps before `cell`, if a line can start there.
    fn start_before(
        &self,
        cell: &[u64],
        step: &[i64],
        place: u64,
        starts: &[Range<u64>],
    ) -> Option<Vec<u64>> {
        let coordinate = |(axis, starts): (usize, &Range<u64>)| {
            let x = cell[axis] as i64 - step[axis] * place as i64;
            let axis = self.grid.axes[axis];
            let x = if axis.wraps { x.rem_euclid(axis.side as i64) } else { x };
            u64::try_from(x).ok().filter(|x| starts.contains(x))
        };
        starts.iter().enumerate().map(coordinate).collect()
    }

    /// After how many steps a walk is back at its start, if it ever is.
    fn period(&self, step: &[i64]) -> Option<u64> {
        let mut moving = self.grid.axes.iter().zip(step).filter(|(_, component)| **component != 0);
        moving.try_fold(1, |period: u64, (axis, _)| axis.wraps.then(|| period.lcm(&axis.side)))
    }

    /// Whether a lesser step walks the same sets of cells in another order.
    ///
    /// Such a step joins two cells of the line, so it is a multiple of this one.
    fn is_retraced(&self, step: &[i64], period: u64) -> bool {
        let length = self.grid.length();
        let stays_on_line = |stride: u64| {
            let from = |first: u64| (0..length).all(|hop| (first + hop * stride) % period < length);
            period / period.gcd(&stride) >= length && (0..length).any(from)
        };
        (2..length).any(|times| {
            self.multiple(step, times).is_some_and(|other| *other < *step) && stays_on_line(times)
        })
    }

    /// `times` × `step` on wrapped axes, or its reverse, if the rule allows that step.
    fn multiple(&self, step: &[i64], times: u64) -> Option<Vec<i64>> {
        let scaled = |sign: i64| -> Option<Vec<i64>> {
            let component = |(axis, component): (&crate::maths::board::Axis, &i64)| {
                let side = axis.side as i64;
                match (sign * component * times as i64).rem_euclid(side) {
                    small @ (0 | 1) => Some(small),
                    large => (large == side - 1).then_some(-1),
                }
            };
            self.grid.axes.iter().zip(step).map(component).collect()
        };
        scaled(1).filter(|other| self.grid.is_forwards(other)).or_else(|| scaled(-1))
    }
}

fn delta(step: &[i64]) -> u64 {
    step.iter().filter(|&&component| component != 0).count() as u64
}

/// Visits each point of a box of non-empty ranges, with the first axis running fastest.
fn each_point<E>(
    ranges: &[Range<u64>],
    mut visit: impl FnMut(&[u64]) -> Result<(), E>,
) -> Result<(), E> {
    let mut point: Vec<u64> = ranges.iter().map(|range| range.start).collect();
    'points: loop {
        visit(&point)?;
        for (x, range) in point.iter_mut().zip(ranges) {
            *x += 1;
            if *x < range.end {
                continue 'points;
            }
            *x = range.start;
        }
        return Ok(());
    }
}
