//! What a claim is about: a metric, or the part of the lines that has one Δ or passes one cell.

use std::fmt;
use std::sync::Arc;

use num_rational::BigRational;

use super::own::{self, OwnQuantity};
use super::probe::Probe;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{grouped, whole};
use crate::maths::board::{Board, CellChoice, cell_text};
use crate::maths::count;
use crate::maths::formula::Budget;
use crate::maths::formula::Real;
use crate::maths::metric::closed::{ClosedForm, Family};
use crate::maths::metric::{self, Kind, Metric, Size, Subject, closed};
use crate::maths::range::Deltas;

const MAX_PROBES: u64 = 2_000_000;

#[derive(Clone, Debug)]
pub struct Quantity {
    pub metric: &'static Metric,
    pub part: Option<Part>,
}

#[derive(Clone, Debug)]
pub enum Part {
    /// In place of the metric.
    Own(Arc<dyn OwnQuantity>),
    Deltas(Deltas),
    Cell(CellChoice),
}

impl Default for Quantity {
    fn default() -> Self {
        Self { metric: &metric::LINES, part: None }
    }
}

impl Quantity {
    pub fn of_own(own: Arc<dyn OwnQuantity>) -> Self {
        Self { part: Some(Part::Own(own)), ..Self::default() }
    }

    pub fn own(&self) -> Option<&dyn OwnQuantity> {
        if let Some(Part::Own(own)) = &self.part { Some(&**own) } else { None }
    }

    /// Whether it is this metric, whole.
    pub fn is(&self, metric: &Metric) -> bool {
        self.part.is_none() && self.metric == metric
    }

    /// What a formula for it can be set equal to, unless it is a part of the lines.
    pub fn name(&self) -> Option<&str> {
        self.own().map(OwnQuantity::name).or(self.part.is_none().then_some(self.metric.name))
    }

    /// A metric that is one number, or a part of the lines. A part goes with `lines`, or with the
    /// breakdown that it belongs to.
    pub fn new(
        metric: &'static Metric,
        deltas: Option<Deltas>,
        cell: Option<CellChoice>,
    ) -> Result<Self> {
        let (part, breakdown, key) = match (deltas, cell) {
            (None, None) if metric.kind.is_number() => return Ok(Self { metric, part: None }),
            (None, None) => {
                let numbers = metric::CATALOGUE.iter().filter(|metric| metric.kind.is_number());
                let names: Vec<&str> = numbers.map(|metric| metric.name).collect();
                return Err(Error::new(format!(
                    "a claim gives one number, and `{}` is more",
                    metric.name
                ))
                .help(format!(
                    "choose from {};\nfor part of the lines, give a `delta` or a `cell`",
                    names.join(", ")
                )));
            }
            (Some(deltas), None) if deltas.has_zero() => {
                return Err(Error::new("a claim cannot be about Δ = 0")
                    .help("write a number from 1 to the dimension, or a range such as `1..3`"));
            }
            (Some(deltas), None) => (Part::Deltas(deltas), &metric::BY_DELTA, "delta"),
            (None, Some(cell)) => (Part::Cell(cell), &metric::LINES_THROUGH, "cell"),
            (Some(_), Some(_)) => {
                return Err(Error::new("a claim is about a `delta` or a `cell`, not both")
                    .help("make it two claims"));
            }
        };
        match metric == breakdown || *metric == metric::LINES {
            true => Ok(Self { metric: breakdown, part: Some(part) }),
            false => Err(Error::new(format!(
                "`{key}` picks out some of the lines, and `{}` has no such part",
                metric.name
            ))
            .help(format!("drop the metric, or the {key}"))),
        }
    }

    pub fn has_delta(&self) -> bool {
        matches!(self.part, Some(Part::Deltas(_)))
    }

    /// The Δ, if the claim is about only one.
    pub(super) fn single_delta(&self) -> Option<u64> {
        match &self.part {
            Some(Part::Deltas(deltas)) => deltas.single(),
            _ => None,
        }
    }

    /// What one trial is called.
    pub(super) fn unit(&self) -> &'static str {
        if self.has_delta() && self.single_delta().is_none() { "case" } else { "board" }
    }

    pub(super) fn is_whole(&self) -> bool {
        self.metric.kind != Kind::Ratio && self.own().is_none()
    }

    pub(super) fn closed_forms(&self, family: &Family) -> Vec<ClosedForm> {
        let entry = match &self.part {
            None => self.metric.closed_form,
            Some(Part::Own(own)) => {
                return own.in_metrics().map_or_else(Vec::new, |it| own::closed_forms(it, family));
            }
            Some(Part::Deltas(_)) => Some(closed::LINES_WITH_DELTA),
            Some(Part::Cell(CellChoice::Corner)) => Some(closed::THROUGH_CORNER),
            Some(Part::Cell(CellChoice::Centre)) => Some(closed::THROUGH_CENTRE),
            Some(Part::Cell(CellChoice::At(_))) => None,
        };
        entry.map_or_else(Vec::new, |entry| entry.forms(family))
    }

    /// Each board, with each Δ that the claim is about.
    pub(super) fn probes<'a>(&self, boards: &'a [Board]) -> Result<Vec<Probe<'a>>> {
        let Some(Part::Deltas(deltas)) = &self.part else {
            return Ok(boards
                .iter()
                .enumerate()
                .map(|(place, board)| Probe { place, board, delta: None })
                .collect());
        };
        let of_board = |board: &'a Board| {
            deltas.list(board).into_iter().map(move |delta| (board, Some(delta)))
        };
        let pairs = boards.iter().flat_map(of_board);
        if pairs.clone().nth(MAX_PROBES as usize).is_some() {
            return Err(Error::new(format!(
                "the boards and values of Δ pass the limit of {} pairs",
                grouped(MAX_PROBES)
            ))
            .help("narrow the range of the dimension, or of Δ"));
        }
        Ok(pairs.enumerate().map(|(place, (board, delta))| Probe { place, board, delta }).collect())
    }

    /// `None` where it has no exact value. An error is a limit.
    pub(super) fn count(&self, probe: Probe, budget: &Budget) -> Result<Option<BigRational>> {
        Ok(self.value(probe, budget)?.and_then(|value| value.exact().ok()))
    }

    pub(super) fn value(&self, probe: Probe, budget: &Budget) -> Result<Option<Real>> {
        let board = probe.board;
        let pay = |metric: &Metric, more: u64| {
            let steps = metric.cost(Size::of(board)?)?.steps().saturating_add(more);
            budget.spend(steps).map_err(|limit| {
                limit.refusal(&format!("`{}`", metric.name), board).help("choose smaller boards")
            })
        };
        let per_axis = 600 * board.dimension();
        let count: Result<_> = match &self.part {
            Some(Part::Own(own)) => return own.value(board, budget),
            None => {
                pay(self.metric, if board.side().is_some() { 600 } else { per_axis })?;
                Ok(self.metric.compute(&Subject::new(board))?.and_then(|value| value.number()))
            }
            Some(Part::Deltas(_)) => {
                pay(self.metric, per_axis)?;
                let place = probe.delta.and_then(|delta| delta.checked_sub(1));
                Ok(place.map(|place| {
                    whole(
                        count::lines_by_delta(board)
                            .into_iter()
                            .nth(place as usize)
                            .unwrap_or_default(),
                    )
                }))
            }
            Some(Part::Cell(cell)) => {
                metric::check_cell(board)?;
                pay(&metric::LINES, per_axis.saturating_mul(board.length()))?;
                Ok(cell.on(board).map(|cell| whole(count::lines_through_cell(board, &cell))))
            }
        };
        Ok(count?.map(Real::Exact))
    }
}

/// What follows "the count of": `lines with Δ = 2`.
impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.part, self.single_delta()) {
            (None, _) => f.write_str(self.metric.label),
            (Some(Part::Own(own)), _) => f.write_str(own.name()),
            (_, Some(delta)) => write!(f, "lines with Δ = {delta}"),
            (Some(Part::Deltas(_)), None) => f.write_str("lines with a given Δ"),
            (Some(Part::Cell(CellChoice::Corner)), _) => f.write_str("lines through a corner"),
            (Some(Part::Cell(CellChoice::Centre)), _) => f.write_str("lines through the centre"),
            (Some(Part::Cell(CellChoice::At(cell))), _) => {
                write!(f, "lines through {}", cell_text(cell))
            }
        }
    }
}
