//! The values of one board.

use num_bigint::BigUint;
use num_rational::BigRational;

use crate::base::diagnostic::Result;
use crate::maths::board::Board;
use crate::maths::formula::{Budget, Fault, Undefined};
use crate::maths::metric::{Subject, Value};
use crate::maths::{count, derivation};
use crate::study::experiment::{Column, OwnColumn};
use crate::study::sweep::Case;

/// One board, with a value for each of the plan's columns: `None` where it has no meaning.
pub struct Row {
    pub case: Case,
    pub values: Box<[Option<Value>]>,
}

impl Row {
    pub fn value(&self, column: Option<usize>) -> Option<&Value> {
        self.values[column?].as_ref()
    }

    pub fn number(&self, column: Option<usize>) -> Option<BigRational> {
        self.value(column)?.number()
    }

    /// The lines for each Δ from 0, if `column` holds them.
    pub fn lines_by_delta(&self, column: Option<usize>) -> Option<Vec<BigUint>> {
        let Some(Value::ByDelta(lines)) = self.value(column) else { return None };
        let board = &self.case.board;
        let points = if board.length() == 1 { count::cells(board) } else { BigUint::ZERO };
        Some([points].into_iter().chain(lines.iter().cloned()).collect())
    }
}

pub struct Measured {
    pub values: Box<[Option<Value>]>,
    /// What a user should hear of: a column of their own whose formula has no value here.
    pub warning: Option<String>,
}

/// `budget` is the number of positions to search, should a column need the outcome.
pub fn measure(board: &Board, columns: &[Column], budget: u64) -> Result<Measured> {
    let mut meter =
        Meter { subject: Subject::new(board).with_budget(budget), own: Vec::new(), warning: None };
    let mut values = Vec::with_capacity(columns.len());
    for column in columns {
        values.push(meter.value(column)?);
    }
    Ok(Measured { values: values.into(), warning: meter.warning })
}

struct Meter<'a> {
    subject: Subject<'a>,
    /// Own columns already computed, since later ones may use them many times over.
    own: Vec<(&'a str, Option<BigRational>)>,
    warning: Option<String>,
}

impl<'a> Meter<'a> {
    fn value(&mut self, column: &'a Column) -> Result<Option<Value>> {
        match column {
            Column::Metric(metric) => Ok(metric.compute(&self.subject)),
            Column::Own(own) => Ok(self.own_value(own)?.map(Value::ratio)),
        }
    }

    fn own_value(&mut self, column: &'a OwnColumn) -> Result<Option<BigRational>> {
        if let Some((_, value)) = self.own.iter().find(|(name, _)| *name == column.name) {
            return Ok(value.clone());
        }
        let mut inputs = Vec::new();
        for input in &column.inputs {
            inputs.push((input.name(), self.value(input)?.and_then(|value| value.number())));
        }
        let input = |name: &str| inputs.iter().find(|(input, _)| *input == name)?.1.clone();
        let board = self.subject.board();
        let value = match column.formula.evaluate_with(
            derivation::point(board),
            &input,
            &Budget::for_one_value(),
        ) {
            Ok(value) => Some(value),
            Err(Fault::Undefined(Undefined::Missing)) => None,
            Err(Fault::Undefined(why)) => {
                self.warning.get_or_insert_with(|| {
                    format!("the column `{}` is undefined on {board}: {why}", column.name)
                });
                None
            }
            Err(Fault::Limit(limit)) => return Err(column.place.blame(limit.error(board))),
        };
        self.own.push((&column.name, value.clone()));
        Ok(value)
    }
}
