//! What is true of this sweep, worked out from its results. `findings.txt` puts each into words.

use std::cmp::Ordering;

use num_rational::BigRational;
use num_traits::Zero;

use super::charts::series::{Datum, RowSeries, split};
use super::tables::{Cell, Draft};
use crate::base::diagnostic::Result;
use crate::base::exact::{compare, fraction, grouped, in_words, percent, readable, whole};
use crate::maths::metric::Value;
use crate::maths::metric::{self, Key};
use crate::publish::page::finding::{Finding, Named};
use crate::publish::page::model::{Table, TableColumn};
use crate::study::engine::Results;
use crate::study::measure::Row;
use crate::study::plan::chart::Plotted;
use crate::study::plan::{Filter, Plan};
use crate::study::sweep::{Setting, Variable};

/// Findings name each series only up to this many.
const MOST_NAMED: usize = 8;
/// The name of the table that follows the findings.
pub const TABLE: &str = "findings";

pub struct Findings {
    pub list: Vec<Finding>,
    /// The findings as a table, where there are too many series for sentences.
    pub table: Option<Table>,
}

pub fn of(plan: &Plan, results: &Results) -> Result<Findings> {
    let plotted = Plotted::along(plan.main_variable(&Filter::default()), Filter::default(), plan);
    let sweep = Study { plan, rows: &results.rows, x: plotted.x.clone() };
    let series = split(&plotted, &[], plan, results)?;
    // A page about arguments or outcomes is not about which of its boards has most lines.
    let has_other_subject =
        !plan.derivations.is_empty() || plan.position(&metric::OUTCOME).is_some();
    let extremes =
        || sweep.extremes().filter(|_| plan.claims.is_empty() && plan.filter.first.is_none());
    let findings = match (&results.rows[..], &series[..]) {
        ([], _) => Vec::new(),
        ([row], _) => vec![sweep.counts(row), sweep.commonest_delta(row)],
        // A condition leaves gaps, across which nothing can be said of trends or crossings.
        _ if plan.filter.kept.is_some() => vec![extremes().filter(|_| !has_other_subject)],
        (_, [only]) if plotted.x.is_number() => vec![
            sweep.uniform().or_else(|| sweep.crossing(only)),
            sweep.trend(only),
            sweep.far_end(only),
            sweep.growth_limit(only),
            only.rows
                .last()
                .filter(|_| plotted.x == Variable::Dimension)
                .and_then(|(_, datum)| sweep.commonest_delta(datum.row)),
        ],
        _ if has_other_subject => Vec::new(),
        _ => vec![
            sweep.uniform().or_else(|| sweep.overtakes(&series)),
            extremes(),
            sweep.growth_limits(&series),
        ],
    };
    let (tabled, table) =
        sweep.table(&series).filter(|_| plan.filter.kept.is_none() && !has_other_subject).unzip();
    Ok(Findings { list: [tabled].into_iter().chain(findings).flatten().collect(), table })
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

    /// Lines per cell, not always in lowest terms.
    fn per_cell(&self, row: &Row) -> Option<BigRational> {
        let from_counts = || {
            Some(BigRational::new_raw(self.lines(row)?.into_raw().0, self.cells(row)?.into_raw().0))
        };
        row.number(self.plan.position(&metric::LINES_PER_CELL)).or_else(from_counts)
    }

    /// A series along the dimension, with its length wherever a reader would take that for the side.
    fn name(&self, series: &RowSeries) -> String {
        let board = &series.rows[0].1.row.case.board;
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
        let state = |(slot, Datum { row, .. }): &(Setting, Datum)| {
            Some((slot.number()?, self.has_more_lines(row)?))
        };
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
                return Some(Finding::Band { parameter: self.x.name().to_owned(), from, to });
            }
            _ => return None,
        };
        let (parameter, is_first_swept_only) = (self.x.name().to_owned(), after != before + 1);
        Some(match has_more {
            true => Finding::Overtake { parameter, at: after, is_first_swept_only },
            false => Finding::FallBehind { parameter, after: before, is_first_swept_only },
        })
    }

    /// The dimension from which a series has more lines than cells, and whether the one below it
    /// was not swept; `Some(None)` if it never has. `None` if it falls behind again.
    fn overtake(&self, series: &RowSeries) -> Option<Option<(u64, bool)>> {
        let (first, Datum { row, .. }) = series.rows.first()?;
        let (before, dimension) = match (&self.changes(series)?[..], self.has_more_lines(row)?) {
            ([], false) => return Some(None),
            ([], true) => (0, first.number()?),
            (&[(before, after, true)], _) => (before, after),
            _ => return None,
        };
        Some(Some((dimension, dimension != before + 1)))
    }

    fn overtakes(&self, all: &[RowSeries]) -> Option<Finding> {
        (self.x == Variable::Dimension && all.len() <= MOST_NAMED).then_some(())?;
        let (mut at, mut never, mut is_first_swept_only) = (Vec::new(), Vec::new(), false);
        for series in all {
            match self.overtake(series)? {
                Some((dimension, has_gap)) => {
                    is_first_swept_only |= has_gap;
                    at.push(Named { name: self.name(series), value: dimension.to_string() });
                }
                None => never.push(self.name(series)),
            }
        }
        Some(Finding::Overtakes { at, never, is_first_swept_only })
    }

    /// Where each series overtakes, and the limit of its growth, if they are too many for sentences.
    fn table(&self, all: &[RowSeries]) -> Option<(Finding, Table)> {
        (self.x == Variable::Dimension && all.len() > MOST_NAMED).then_some(())?;
        let overtakes: Option<Vec<_>> = all.iter().map(|series| self.overtake(series)).collect();
        let overtakes = overtakes.filter(|_| self.uniform().is_none());
        let has_limits = self.plan.position(&metric::GROWTH).is_some();
        let row = |index: usize| {
            let overtake = overtakes.as_ref().map(|overtakes| match overtakes[index] {
                Some((dimension, has_gap)) => {
                    format!("{}{dimension}", if has_gap { "by " } else { "" })
                }
                None => "not in this sweep".to_owned(),
            });
            let limit = has_limits.then(|| {
                all[index]
                    .family()
                    .map_or_else(|| "not worked out".to_owned(), |family| grouped(family.choices))
            });
            [Some(self.name(&all[index])), overtake, limit]
                .into_iter()
                .flatten()
                .map(Cell::from)
                .collect()
        };
        let columns = [
            Some(TableColumn::words("boards")),
            overtakes
                .as_ref()
                .map(|_| TableColumn::numbers("lines first outnumber cells at dimension")),
            has_limits.then(|| TableColumn::numbers("limit of growth")),
        ];
        let draft = Draft {
            columns: columns.into_iter().flatten().collect(),
            keys: 1,
            has_outcomes: false,
            length: all.len(),
            row: Box::new(row),
            cut: None,
        };
        let table = draft.finish(TABLE, "What happens as the dimension grows.".to_owned(), None);
        let has_overtakes = overtakes.is_some();
        (has_overtakes || has_limits)
            .then_some((Finding::Tabled { has_overtakes, has_limits }, table))
    }

    fn trend(&self, series: &RowSeries) -> Option<Finding> {
        (self.x != Variable::Dimension).then_some(())?;
        let at = |(slot, datum): &(Setting, Datum)| Some((slot.clone(), self.lines(datum.row)?));
        let first = at(series.rows.first()?)?;
        let (mut last, mut most, mut rises, mut falls) =
            (first.clone(), first.clone(), false, false);
        let mut ties = Vec::new();
        for next in series.rows.iter().map(at) {
            let next = next?;
            (rises, falls) = (
                rises || compare(&next.1, &last.1).is_gt(),
                falls || compare(&next.1, &last.1).is_lt(),
            );
            match compare(&next.1, &most.1) {
                Ordering::Greater => (most, ties) = (next.clone(), Vec::new()),
                Ordering::Equal if next.0 != most.0 => ties.push(next.0.to_string()),
                _ => {}
            }
            last = next;
        }
        let named = |(slot, lines): (Setting, BigRational)| Named {
            name: slot.to_string(),
            value: readable(&lines),
        };
        let parameter = self.x.name().to_owned();
        match (rises, falls) {
            (false, false) => None,
            (true, true) => Some(Finding::Peak { parameter, most: named(most), ties }),
            _ => Some(Finding::Trend { parameter, rises, first: named(first), last: named(last) }),
        }
    }

    fn far_end(&self, series: &RowSeries) -> Option<Finding> {
        let (slot, Datum { row, .. }) = series.rows.last()?;
        let ratio = self.per_cell(row).filter(|ratio| !ratio.is_zero())?;
        let is_inverse = ratio.numer() < ratio.denom();
        Some(Finding::FarEnd {
            parameter: self.x.name().to_owned(),
            at: slot.number()?,
            ratio: in_words(&if is_inverse { ratio.recip() } else { ratio }),
            is_inverse,
            lines: self.lines(row).as_ref().map(readable),
            cells: self.cells(row).as_ref().map(readable),
        })
    }

    fn extremes(&self) -> Option<Finding> {
        let extreme = |wanted: Ordering| {
            let ratios = self.rows.iter().filter_map(|row| Some((row, self.per_cell(row)?, 0)));
            ratios.reduce(|best, next| match compare(&next.1, &best.1) {
                Ordering::Equal => (best.0, best.1, best.2 + 1),
                order if order == wanted => next,
                _ => best,
            })
        };
        let (most, fewest) = (extreme(Ordering::Greater)?, extreme(Ordering::Less)?);
        let named = |(row, ratio, _): &(&Row, BigRational, usize)| Named {
            name: row.case.to_string(),
            value: in_words(ratio),
        };
        compare(&most.1, &fewest.1).is_gt().then(|| Finding::Extremes {
            most: named(&most),
            fewest: named(&fewest),
            most_ties: most.2,
            fewest_ties: fewest.2,
        })
    }

    fn growth_limit(&self, series: &RowSeries) -> Option<Finding> {
        let family = series.family().filter(|_| self.x == Variable::Dimension)?;
        let growth = |(slot, Datum { row, .. }): &(Setting, Datum)| {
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
        let value = row.value(self.plan.position(&metric::BY_DELTA))?;
        let lines = value.parts()?;
        let (most, total) = (
            lines.iter().filter_map(|(_, lines)| lines.count()).max()?,
            lines.total()?.count()?.clone(),
        );
        let commonest = |(delta, lines): (Key, &Value)| {
            if let (Key::Number(delta), true) = (delta, lines.count() == Some(most)) {
                Some(delta)
            } else {
                None
            }
        };
        (*most != total).then(|| Finding::CommonestDelta {
            board: row.case.to_string(),
            deltas: lines.iter().filter_map(commonest).collect(),
            share: percent(most, &total),
        })
    }
}
