//! One value of one board, which need not be in the sweep.

use std::sync::Arc;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact;
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::formula::{Formula, Parameter};
use crate::maths::metric::{self, Key, Metric, Size, Value};
use crate::study::measure::Meter;
use crate::study::plan::{Column, Games, Origin, OwnColumn, Plan};
use crate::study::sweep::{Case, Sweep};
use crate::study::vocabulary::Vocabulary;

/// What a plan lends to questions: its letters, its columns and its proofs.
pub struct Asker {
    sweep: Sweep,
    own: Vec<Column>,
    games: Games,
}

/// Some of a board's lines.
pub enum Part {
    Delta(u64),
    Through(Vec<u64>),
}

impl Asker {
    pub fn of(plan: &Plan) -> Self {
        Self { sweep: plan.sweep.clone(), own: plan.own_columns(), games: plan.games.clone() }
    }

    pub fn metric(
        &self,
        metric: &'static Metric,
        board: &Board,
        part: Option<Part>,
    ) -> Result<Value> {
        let is = |other: &Metric| metric == other;
        let lines = match part {
            None => return self.column(&Column::Metric(metric), board),
            Some(Part::Delta(delta)) if is(&metric::LINES) || is(&metric::LINES_PER_CELL) => {
                let by_delta = self.column(&Column::Metric(&metric::BY_DELTA), board)?;
                by_delta
                    .parts()
                    .and_then(|parts| parts.get(&Key::Number(delta)))
                    .cloned()
                    .unwrap_or_default()
            }
            Some(Part::Through(cell)) if is(&metric::LINES) => {
                metric::check_cell(board)?;
                count::lines_through_cell(board, &cell)
            }
            Some(_) => {
                return Err(Error::new(format!(
                    "`{}` cannot be narrowed to some of the lines",
                    metric.name
                ))
                .help("`delta` and `through` are for `lines`; a formula can read `by_delta(2)`"));
            }
        };
        if is(&metric::LINES) {
            return Ok(Value::Count(lines));
        }
        metric.cost(Size::of(board)?)?;
        Ok(Value::ratio(exact::ratio(lines, count::cells(board)).unwrap_or_default()))
    }

    /// With no board, the formula may hold only numbers.
    pub fn formula(&self, text: &str, board: Option<&Board>) -> Result<Value> {
        let names = Vocabulary::new(&self.sweep, &self.own);
        let formula = Formula::parse(text, &names.letters()?)?;
        let inputs = names.inputs(|name| formula.uses(name));
        let mut parameters = Parameter::ALL.into_iter().chain(Parameter::axes());
        if board.is_none()
            && (!inputs.is_empty() || parameters.any(|parameter| formula.mentions(parameter)))
        {
            return Err(
                Error::new("this formula needs a board").help("add one, as in `board=\"4^3\"`")
            );
        }
        let column =
            OwnColumn { name: formula.plain(), formula, inputs, origin: Origin::default() };
        self.column(&Column::Own(Arc::new(column)), board.unwrap_or(&Board::cube(1, 1)?))
    }

    pub fn holds(&self, condition: &str, board: &Board) -> Result<bool> {
        let test =
            Vocabulary::new(&self.sweep, &self.own).condition(condition, Origin::default())?;
        test.inputs().iter().try_for_each(|column| self.check_cost(column, board))?;
        Meter::new(&Case::from(board.clone()), &self.games).passes(&test, None)
    }

    fn check_cost(&self, column: &Column, board: &Board) -> Result<()> {
        let size = Size::of(board)?;
        let mut needed = self.own.iter().filter(|_| column.is_own()).chain([column]);
        needed.try_for_each(|column| column.cost(size).map(drop))
    }

    fn column(&self, column: &Column, board: &Board) -> Result<Value> {
        self.check_cost(column, board)?;
        let case = Case::from(board.clone());
        Meter::new(&case, &self.games).value(column)?.ok_or_else(|| {
            Error::new(format!("`{}` is undefined on {board}", column.name()))
                .help("choose a board on which it has a value")
        })
    }
}
