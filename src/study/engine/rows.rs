//! Measuring the rows on all cores, and holding them only where that is needed and affordable.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::Results;
use crate::base::diagnostic::Result;
use crate::base::pipeline;
use crate::base::progress::Progress;
use crate::maths::metric::{self, Value};
use crate::study::measure::{DeferredColumns, Meter, Row, Values};
use crate::study::plan::Filter;
use crate::study::plan::{Column, Plan};
use crate::study::sweep::Case;

/// Values are held up to this size where a report reads them many times over.
const MAX_BYTES_FOR_A_REPORT: u64 = 1_000_000_000;
/// Values are held up to this size for data files. Past it, each file computes them again.
const MAX_BYTES_FOR_DATA_FILES: u64 = 20_000_000;

impl Results {
    pub(super) fn gather_rows(&mut self, plan: &Plan, progress: &Progress) -> Result<()> {
        let room =
            if plan.needs_all_rows() { MAX_BYTES_FOR_A_REPORT } else { MAX_BYTES_FOR_DATA_FILES };
        let is_held = plan.survey.bytes <= room;
        if !is_held && !plan.needs_all_rows() {
            return Ok(());
        }
        let deferred =
            Arc::new(DeferredColumns { columns: plan.columns.clone(), games: plan.games.clone() });
        let keep = |rows: &mut Vec<Row>, mut row: Row| {
            progress.advance(1);
            if !is_held {
                row.values = Values::Deferred(deferred.clone());
            }
            rows.push(row);
        };
        progress.start(plan.survey.boards);
        let mut all = Vec::with_capacity(plan.survey.boards as usize);
        // Values that are not held are computed here only to find errors. Those can come from a
        // user's formula, a certificate, or a count that has too many states.
        self.measure(
            plan,
            |column| is_held || column.is_own() || column.rests_on(metric::Metric::can_fail),
            keep,
            |rows| {
                all.extend(rows);
                Ok(())
            },
        )?;
        (self.rows, self.is_held) = (all, is_held);
        Ok(())
    }

    /// Works out what only the charts and the tables show, on the boards that they show.
    pub(super) fn add_unlisted(
        &mut self,
        unlisted: &[(Column, &Filter)],
        plan: &Plan,
    ) -> Result<()> {
        let digits = AtomicU64::new(0);
        let add = |Row { case, unlisted: values, .. }: &mut Row| {
            let mut meter = Meter::new(case, &plan.games);
            for (column, _) in unlisted.iter().filter(|(_, filter)| filter.keeps(case)) {
                if values.iter().all(|(other, _)| other != column) {
                    let value = meter.value(column)?;
                    check_size(column, value.as_ref(), &digits)?;
                    values.push((column.clone(), value));
                }
            }
            Ok(meter.warning)
        };
        let rows = if unlisted.is_empty() { &mut [] } else { &mut self.rows[..] };
        let first = rows.par_iter_mut().map(add).filter_map(Result::transpose).collect::<Vec<_>>();
        for warning in first {
            let _ = self.warning.set(warning?);
        }
        Ok(())
    }

    /// Adds each row to a piece, on all cores, and hands the pieces to `take` in order. Columns
    /// that are not `wanted` may be left undefined.
    pub fn in_pieces<T: Default + Send>(
        &self,
        plan: &Plan,
        wanted: impl Fn(&Column) -> bool,
        add: impl Fn(&mut T, &Row) + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if !self.is_held {
            return self.measure(plan, wanted, |piece, row| add(piece, &row), take);
        }
        let make = |rows: Vec<&Row>| {
            let mut piece = T::default();
            rows.into_iter().for_each(|row| add(&mut piece, row));
            Ok(piece)
        };
        pipeline::in_order(self.rows.iter().map(Ok), plan.survey.boards_per_piece(), make, take)
    }

    fn measure<T: Default + Send>(
        &self,
        plan: &Plan,
        wanted: impl Fn(&Column) -> bool,
        add: impl Fn(&mut T, Row) + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let wanted: Vec<bool> = plan.columns.iter().map(wanted).collect();
        let own_digits = AtomicU64::new(0);
        let measure = |cases: Vec<Case>| {
            let (mut piece, mut warning) = (T::default(), None);
            for case in cases {
                let mut meter = Meter::new(&case, &plan.games);
                let mut values = Vec::with_capacity(wanted.len());
                for (column, &is_wanted) in plan.columns.iter().zip(&wanted) {
                    let value = if is_wanted { meter.value(column)? } else { None };
                    check_size(column, value.as_ref(), &own_digits)?;
                    values.push(value);
                }
                warning = warning.or(meter.warning);
                add(&mut piece, Row::new(case, values));
            }
            Ok((piece, warning))
        };
        pipeline::in_order(
            plan.cases(),
            plan.survey.boards_per_piece(),
            measure,
            |(piece, warning)| {
                if let Some(warning) = warning {
                    self.warning.get_or_init(|| warning);
                }
                take(piece)
            },
        )
    }
}

/// Applies the limit on digits to the user's own columns, whose size the plan could not know.
fn check_size(column: &Column, value: Option<&Value>, digits_so_far: &AtomicU64) -> Result<()> {
    let (true, Some(Value::Ratio(ratio))) = (column.is_own(), value) else { return Ok(()) };
    let digits = (ratio.numer().bits() + ratio.denom().bits()) * 3 / 10;
    metric::check_total(digits_so_far.fetch_add(digits, Relaxed) + digits)
}
