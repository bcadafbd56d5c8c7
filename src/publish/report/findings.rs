//! What is true of this sweep, worked out from its results. `findings.txt` puts each into words.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::Zero;
use serde::Serialize;

use super::series::{RowSeries, split};
use crate::base::exact::{compare, fraction, in_words, percent, readable, whole};
use crate::maths::metric;
use crate::study::engine::{Results, Row};
use crate::study::experiment::chart::{Plotted, main_variable};
use crate::study::experiment::{Filter, Plan};
use crate::study::sweep::{Setting, Variable};

/// Findings name each series only up to this many.
const MOST_NAMED: usize = 8;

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
        parameter: &'static str,
        at: u64,
        is_first_swept_only: bool,
    },
    /// Up to this value of the parameter, and no further.
    FallBehind {
        parameter: &'static str,
        after: u64,
        is_first_swept_only: bool,
    },
    /// Between these two values of the parameter, and nowhere else in the sweep.
    Band {
        parameter: &'static str,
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
        parameter: &'static str,
        at: u64,
        ratio: String,
        is_inverse: bool,
        lines: Option<String>,
        cells: Option<String>,
    },
    Trend {
        parameter: &'static str,
        rises: bool,
        first: Named,
        last: Named,
    },
    /// Where the lines, which do not rise or fall steadily, are most.
    Peak {
        parameter: &'static str,
        most: Named,
    },
    Extremes {
        most: Named,
        fewest: Named,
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
        deltas: Vec<usize>,
        share: String,
    },
    Outcomes {
        wins: usize,
        draws: usize,
        unknown: usize,
    },
    Verdicts {
        noun: &'static str,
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

pub fn of(plan: &Plan, results: &Results) -> Vec<Finding> {
    let plotted = Plotted::along(main_variable(plan), Filter::default(), plan);
    let sweep = Study { plan, rows: &results.rows, x: plotted.x };
    let series = split(&plotted, results);
    let findings = match (&results.rows[..], &series[..]) {
        ([row], _) => vec![sweep.counts(row), sweep.commonest_delta(row)],
        (_, [only]) if plotted.x.is_number() => vec![
            sweep.uniform().or_else(|| sweep.crossing(only)),
            sweep.trend(only),
            sweep.far_end(only),
            sweep.growth_limit(only),
            only.rows
                .last()
                .filter(|_| plotted.x == Variable::Dimension)
                .and_then(|(_, row)| sweep.commonest_delta(row)),
        ],
        _ => vec![
            sweep.uniform().or_else(|| sweep.overtakes(&series)),
            sweep.extremes(),
            sweep.growth_limits(&series),
        ],
    };
    findings.into_iter().flatten().collect()
}

struct Study<'a> {
    plan: &'a Plan,
    rows: &'a [Row],
    x: Variable,
}

impl Study<'_> {
    fn lines(&self, row: &Row) -> Option<BigRational> {
        row.number(self.plan.position(&metric::LINES))
    }

    fn cells(&self, row: &Row) -> Option<BigRational> {
        row.number(self.plan.position(&metric::CELLS))
    }

    /// Not always in lowest terms.
    fn per_cell(&self, row: &Row) -> Option<BigRational> {
        let from_counts = || {
            Some(BigRational::new_raw(self.lines(row)?.into_raw().0, self.cells(row)?.into_raw().0))
        };
        row.number(self.plan.position(&metric::LINES_PER_CELL)).or_else(from_counts)
    }

    /// A series along the dimension, with its length wherever a reader would take that for the side.
    fn name(&self, series: &RowSeries) -> String {
        let board = &series.rows[0].1.case.board;
        match self.plan.varied.contains(&Variable::Length) || board.side() == Some(board.length()) {
            true => series.label.clone(),
            false => format!("{}, length {}", series.label, board.length()),
        }
    }

    fn has_more_lines(&self, row: &Row) -> Option<bool> {
        self.per_cell(row).map(|ratio| ratio.numer() > ratio.denom())
    }

    fn counts(&self, row: &Row) -> Option<Finding> {
        let (lines, cells) = (readable(&self.lines(row)?), self.cells(row).as_ref().map(readable));
        Some(Finding::Counts { board: row.case.to_string(), lines, cells })
    }

    fn uniform(&self) -> Option<Finding> {
        let first = self.has_more_lines(&self.rows[0])?;
        if self.rows.iter().all(|row| self.per_cell(row).is_some_and(|ratio| ratio.is_zero())) {
            return Some(Finding::NoLines);
        }
        let is_uniform = self.rows.iter().all(|row| self.has_more_lines(row) == Some(first));
        is_uniform.then_some(if first { Finding::AlwaysMoreLines } else { Finding::NeverMoreLines })
    }

    /// The places where a series changes between more lines and not, with whether it then has more.
    fn changes(&self, series: &RowSeries) -> Option<Vec<(u64, u64, bool)>> {
        let state =
            |(slot, row): &(Setting, &Row)| Some((slot.number()?, self.has_more_lines(row)?));
        let states: Vec<(u64, bool)> = series.rows.iter().map(state).collect::<Option<_>>()?;
        Some(
            states
                .windows(2)
                .filter(|pair| pair[0].1 != pair[1].1)
                .map(|pair| (pair[0].0, pair[1].0, pair[1].1))
                .collect(),
        )
    }

    fn crossing(&self, series: &RowSeries) -> Option<Finding> {
        let (before, after, has_more) = match self.changes(series)?[..] {
            [only] => only,
            [(_, from, true), (to, ..)] => {
                return Some(Finding::Band { parameter: self.x.name(), from, to });
            }
            _ => return None,
        };
        let (parameter, is_first_swept_only) = (self.x.name(), after != before + 1);
        Some(match has_more {
            true => Finding::Overtake { parameter, at: after, is_first_swept_only },
            false => Finding::FallBehind { parameter, after: before, is_first_swept_only },
        })
    }

    fn overtakes(&self, all: &[RowSeries]) -> Option<Finding> {
        (self.x == Variable::Dimension && all.len() <= MOST_NAMED).then_some(())?;
        let (mut at, mut never, mut is_first_swept_only) = (Vec::new(), Vec::new(), false);
        for series in all {
            let (first, row) = series.rows.first()?;
            let (before, dimension) = match (&self.changes(series)?[..], self.has_more_lines(row)?)
            {
                ([], false) => {
                    never.push(self.name(series));
                    continue;
                }
                ([], true) => (0, first.number()?),
                (&[(before, after, true)], _) => (before, after),
                _ => return None,
            };
            is_first_swept_only |= dimension != before + 1;
            at.push(Named { name: self.name(series), value: dimension.to_string() });
        }
        Some(Finding::Overtakes { at, never, is_first_swept_only })
    }

    fn trend(&self, series: &RowSeries) -> Option<Finding> {
        (self.x != Variable::Dimension).then_some(())?;
        let lines: Vec<BigRational> =
            series.rows.iter().map(|(_, row)| self.lines(row)).collect::<Option<_>>()?;
        let at = |index: usize| Named {
            name: series.rows[index].0.to_string(),
            value: readable(&lines[index]),
        };
        let ever = |order| lines.windows(2).any(|pair| compare(&pair[0], &pair[1]) == order);
        let parameter = self.x.name();
        match (ever(Ordering::Less), ever(Ordering::Greater)) {
            (false, false) => None,
            (true, true) => {
                let most = (0..lines.len()).max_by(|&a, &b| compare(&lines[a], &lines[b]))?;
                Some(Finding::Peak { parameter, most: at(most) })
            }
            (rises, _) => {
                Some(Finding::Trend { parameter, rises, first: at(0), last: at(lines.len() - 1) })
            }
        }
    }

    fn far_end(&self, series: &RowSeries) -> Option<Finding> {
        let (slot, row) = series.rows.last()?;
        let ratio = self.per_cell(row).filter(|ratio| !ratio.is_zero())?;
        let is_inverse = ratio.numer() < ratio.denom();
        Some(Finding::FarEnd {
            parameter: self.x.name(),
            at: slot.number()?,
            ratio: in_words(&if is_inverse { ratio.recip() } else { ratio }),
            is_inverse,
            lines: self.lines(row).as_ref().map(readable),
            cells: self.cells(row).as_ref().map(readable),
        })
    }

    fn extremes(&self) -> Option<Finding> {
        let extreme = |wanted: Ordering| {
            let ratios = self.rows.iter().filter_map(|row| Some((row, self.per_cell(row)?)));
            ratios
                .reduce(|best, next| if compare(&next.1, &best.1) == wanted { next } else { best })
        };
        let (most, fewest) = (extreme(Ordering::Greater)?, extreme(Ordering::Less)?);
        let named = |(row, ratio): &(&Row, BigRational)| Named {
            name: row.case.to_string(),
            value: in_words(ratio),
        };
        compare(&most.1, &fewest.1)
            .is_gt()
            .then(|| Finding::Extremes { most: named(&most), fewest: named(&fewest) })
    }

    fn growth_limit(&self, series: &RowSeries) -> Option<Finding> {
        let family = series.family().filter(|_| self.x == Variable::Dimension)?;
        let growth = |(slot, row): &(Setting, &Row)| {
            Some((slot.to_string(), row.number(self.plan.position(&metric::GROWTH))?))
        };
        let (name, first) = series.rows.iter().find_map(growth)?;
        Some(Finding::GrowthLimit {
            first: Named { name, value: in_words(&first) },
            limit: readable(&whole(family.choices)),
            per_cell_limit: fraction(&(whole(family.choices) / whole(family.side))),
        })
    }

    fn growth_limits(&self, all: &[RowSeries]) -> Option<Finding> {
        self.plan
            .position(&metric::GROWTH)
            .filter(|_| self.x == Variable::Dimension && all.len() <= MOST_NAMED)?;
        let limit = |series: &RowSeries| {
            Some(Named {
                name: self.name(series),
                value: readable(&whole(series.family()?.choices)),
            })
        };
        let limits: Vec<Named> = all.iter().filter_map(limit).collect();
        (!limits.is_empty()).then_some(Finding::GrowthLimits { limits })
    }

    fn commonest_delta(&self, row: &Row) -> Option<Finding> {
        let lines = row.lines_by_delta(self.plan.position(&metric::BY_DELTA))?;
        let (most, total) = (lines.iter().max()?, lines.iter().sum());
        (*most != total).then(|| Finding::CommonestDelta {
            board: row.case.to_string(),
            deltas: (0..lines.len()).filter(|&delta| lines[delta] == *most).collect(),
            share: percent(most, &total),
        })
    }
}
