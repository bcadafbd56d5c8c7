//! Measuring the rows on all cores, and holding them only where that is needed and affordable.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Results;
use crate::base::diagnostic::Result;
use crate::base::pipeline;
use crate::base::progress::Progress;
use crate::maths::metric::{self, Value};
use crate::study::measure::{Gauge, Meter, Row, Values};
use crate::study::plan::{Column, Plan};
use crate::study::sweep::Case;

/// Values are held up to this size where a report reads them many times over.
const HELD_FOR_A_REPORT: u64 = 1_000_000_000;
/// And up to this for data files, which would otherwise each measure them anew.
const HELD_FOR_DATA: u64 = 20_000_000;

impl Results {
    pub(super) fn gather_rows(&mut self, plan: &Plan, progress: &Progress) -> Result<()> {
        let room = if plan.needs_all_rows() { HELD_FOR_A_REPORT } else { HELD_FOR_DATA };
        let is_held = plan.survey.bytes <= room;
        if !is_held && !plan.needs_all_rows() {
            return Ok(());
        }
        let gauge = Arc::new(Gauge { columns: plan.columns.clone(), games: plan.games.clone() });
        let keep = |mut rows: Vec<Row>| {
            progress.advance(rows.len() as u64);
            for row in rows.iter_mut().filter(|_| !is_held) {
                row.values = Values::Later(gauge.clone());
            }
            rows
        };
        progress.start(plan.survey.boards);
        let mut all = Vec::with_capacity(plan.survey.boards as usize);
        // Only a column of the user's own can fail, so the rest need no trial.
        self.measure(
            plan,
            |column| is_held || column.is_own(),
            keep,
            |rows| {
                all.extend(rows);
                Ok(())
            },
        )?;
        (self.rows, self.is_held) = (all, is_held);
        Ok(())
    }

    /// Turns the rows into something a piece at a time, on all cores, and hands those to `take` in
    /// order. Columns that are not `wanted` may be left undefined.
    pub fn in_pieces<T: Send>(
        &self,
        plan: &Plan,
        wanted: impl Fn(&Column) -> bool,
        make: impl Fn(&[Row]) -> T + Sync,
        take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if !self.is_held {
            return self.measure(plan, wanted, |rows| make(&rows), take);
        }
        let pieces = self.rows.chunks(plan.survey.piece()).map(Ok);
        pipeline::in_order(pieces, 1, |piece| Ok(make(piece[0])), take)
    }

    fn measure<T: Send>(
        &self,
        plan: &Plan,
        wanted: impl Fn(&Column) -> bool,
        make: impl Fn(Vec<Row>) -> T + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let wanted: Vec<bool> = plan.columns.iter().map(wanted).collect();
        let own_digits = AtomicU64::new(0);
        let measure = |cases: Vec<Case>| {
            let (mut rows, mut warning) = (Vec::with_capacity(cases.len()), None);
            for case in cases {
                let mut meter = Meter::new(&case, &plan.games);
                let mut values = Vec::with_capacity(wanted.len());
                for (column, &is_wanted) in plan.columns.iter().zip(&wanted) {
                    let value = if is_wanted { meter.value(column)? } else { None };
                    check_size(column, value.as_ref(), &own_digits)?;
                    values.push(value);
                }
                warning = warning.or(meter.warning);
                rows.push(Row { case, values: Values::Held(values.into()) });
            }
            Ok((make(rows), warning))
        };
        pipeline::in_order(plan.cases(), plan.survey.piece(), measure, |(piece, warning)| {
            if let Some(warning) = warning {
                self.warning.get_or_init(|| warning);
            }
            take(piece)
        })
    }
}

/// The plan could not know how large a column of the user's own would be.
fn check_size(column: &Column, value: Option<&Value>, digits_so_far: &AtomicU64) -> Result<()> {
    let (true, Some(Value::Ratio(ratio))) = (column.is_own(), value) else { return Ok(()) };
    let digits = (ratio.numer().bits() + ratio.denom().bits()) * 3 / 10;
    metric::check_total(digits_so_far.fetch_add(digits, Relaxed) + digits)
}
