//! The values of one board, and whether it passes a test.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use crate::base::diagnostic::Result;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::CellName;
use crate::maths::formula::{Budget, Fault, Parameter, Point, Undefined, Variables};
use crate::maths::formula::{Formula, Real};
use crate::maths::metric;
use crate::maths::metric::Parts;
use crate::maths::metric::{Key, Subject, Value};
use crate::maths::{count, derivation};
use crate::study::plan::Definition;
use crate::study::plan::{Column, Games, OwnColumn, Test};
use crate::study::sweep::{Case, Setting, Variable};

/// One board, with a value for each of the plan's columns: `None` where it has no meaning.
pub struct Row {
    pub case: Case,
    pub values: Values,
    /// The values of the columns that only a chart or a table shows.
    pub unlisted: Vec<(Column, Option<Value>)>,
}

pub enum Values {
    Held(Box<[Option<Value>]>),
    /// A sweep too large to hold has each value worked out again when it is wanted.
    Deferred(Arc<DeferredColumns>),
}

/// All that is needed to compute the values of a row again.
pub struct DeferredColumns {
    pub columns: Vec<Column>,
    pub games: Games,
}

impl Row {
    pub fn new(case: Case, values: Vec<Option<Value>>) -> Self {
        Self { case, values: Values::Held(values.into()), unlisted: Vec::new() }
    }

    pub fn unlisted(&self, column: &Column) -> Option<&Value> {
        self.unlisted.iter().find(|(other, _)| other == column)?.1.as_ref()
    }

    pub fn value(&self, column: Option<usize>) -> Option<Cow<'_, Value>> {
        match &self.values {
            Values::Held(values) => values[column?].as_ref().map(Cow::Borrowed),
            // The engine has measured it once already, so this cannot pass a limit.
            Values::Deferred(deferred) => Meter::new(&self.case, &deferred.games)
                .value(&deferred.columns[column?])
                .ok()?
                .map(Cow::Owned),
        }
    }

    pub fn number(&self, column: Option<usize>) -> Option<BigRational> {
        self.value(column)?.number()
    }
}

/// Computes the columns of one board, sharing the work that they have in common.
pub struct Meter<'a> {
    case: &'a Case,
    subject: Subject<'a>,
    /// Own columns already computed, since later ones may use them many times over.
    own: Vec<(&'a str, Option<Value>)>,
    /// Set if the formula of one of the user's own columns is undefined on this board.
    pub warning: Option<String>,
    /// The steps that formulas and conditions have taken so far.
    pub formula_steps: u64,
}

impl<'a> Meter<'a> {
    pub fn new(case: &'a Case, games: &'a Games) -> Self {
        let subject = Subject::of(&case.board, case.game, &games.solver, &games.memory)
            .starting(case.start.as_deref());
        Self { case, subject, own: Vec::new(), warning: None, formula_steps: 0 }
    }

    pub fn value(&mut self, column: &'a Column) -> Result<Option<Value>> {
        match column {
            Column::Metric(metric) => metric.compute(&self.subject),
            Column::Own(own) => self.own_value(own),
        }
    }

    /// Whether the board passes the test. With `part`, the test is of that key of a breakdown. An
    /// undefined condition does not pass.
    pub fn passes(&mut self, test: &'a Test, part: Option<&'a Key>) -> Result<bool> {
        Ok(self.decide(test, part)? == Ok(true))
    }

    /// Whether the test holds, or why it is neither true nor false.
    pub fn decide(
        &mut self,
        test: &'a Test,
        part: Option<&'a Key>,
    ) -> Result<Result<bool, Undefined>> {
        let case = self.case;
        match test {
            Test::Among(allowed) => Ok(Ok(allowed.iter().all(|(variable, allowed)| {
                variable.of_part(case, part).is_some_and(|setting| allowed.contains(&setting, case))
            }))),
            Test::Holds { condition, inputs, key, origin } => {
                let inputs = Inputs { key: key.as_ref().zip(part), ..self.inputs(inputs)? };
                let point = point(&case.board);
                match self.with_budget(|budget| condition.evaluate_with(point, &inputs, budget)) {
                    Ok(holds) => Ok(Ok(holds)),
                    Err(Fault::Undefined(why)) => Ok(Err(why)),
                    Err(Fault::Limit(limit)) => Err(origin.blame(limit.error(&case.board))),
                }
            }
        }
    }

    fn with_budget<T>(&mut self, evaluate: impl FnOnce(&Budget) -> T) -> T {
        let budget = Budget::for_one_value();
        let before = budget.left();
        let result = evaluate(&budget);
        self.formula_steps += before - budget.left();
        result
    }

    fn inputs(&mut self, columns: &'a [Column]) -> Result<Inputs<'a>> {
        let values = columns.iter().map(|column| self.value(column)).collect::<Result<_>>()?;
        Ok(Inputs { case: self.case, columns, values, key: None })
    }

    fn own_value(&mut self, column: &'a OwnColumn) -> Result<Option<Value>> {
        if let Some((_, value)) = self.own.iter().find(|(name, _)| *name == column.name) {
            return Ok(value.clone());
        }
        let (formula, inputs) = match &column.definition {
            Definition::Formula(formula, inputs) => (formula, self.inputs(inputs)?),
            Definition::Given(file, place) => {
                return Ok(file
                    .find(self.case)
                    .and_then(|(_, record)| record.values[*place].clone()));
            }
        };
        let value = match column.breakdown.map(Variable::Key) {
            None => self.evaluate(column, formula, &inputs)?,
            Some(variable) => {
                let keys = inputs.keys_of(&variable);
                let (mut inputs, mut parts) = (inputs, Vec::new());
                for key in &keys {
                    inputs.key = Some((&variable, key));
                    parts.extend(
                        self.evaluate(column, formula, &inputs)?.map(|it| (key.clone(), it)),
                    );
                }
                (!parts.is_empty()).then(|| Value::Parts(Parts::keyed(parts)))
            }
        };
        self.own.push((&column.name, value.clone()));
        Ok(value)
    }

    fn evaluate(
        &mut self,
        column: &OwnColumn,
        formula: &Formula,
        inputs: &Inputs,
    ) -> Result<Option<Value>> {
        let board = &self.case.board;
        match self
            .with_budget(|budget| formula.real_value(point(board), inputs, budget))
            .and_then(Value::of_real)
        {
            Ok(value) => Ok(Some(value)),
            Err(Fault::Undefined(Undefined::Missing)) => Ok(None),
            Err(Fault::Undefined(why)) => {
                let warning =
                    || format!("the column `{}` is undefined on {board}: {why}", column.name);
                self.warning.get_or_insert_with(warning);
                Ok(None)
            }
            Err(Fault::Limit(limit)) => Err(column.origin.blame(limit.error(board))),
        }
    }
}

/// A cell that a user has named on a board, whose lines can be counted within the limits.
pub struct ChosenCell {
    board: AnyBoard,
    pub name: CellName,
}

impl ChosenCell {
    pub fn parse(text: &str, board: &AnyBoard, origin: u64) -> Result<Self> {
        let name = match board {
            AnyBoard::Regular(board) => {
                metric::check_cell(board)?;
                CellName::Point(
                    board.parse_cell(text, origin)?.into_iter().map(u64::cast_signed).collect(),
                )
            }
            AnyBoard::Own(own) => own.cells()[own.parse_cell(text)?].clone(),
        };
        Ok(Self { board: board.clone(), name })
    }

    pub fn lines(&self) -> BigUint {
        match &self.board {
            AnyBoard::Regular(board) => {
                let point = self.name.coordinates().into_iter().flatten();
                count::lines_through_cell(board, &Vec::from_iter(point.map(|x| x.unsigned_abs())))
            }
            AnyBoard::Own(own) => {
                own.find(&self.name).map_or(0, |cell| metric::own::lines_through(own)[cell]).into()
            }
        }
    }
}

/// The parameters that a formula can read. An own board has only its length.
pub fn point(board: &AnyBoard) -> Point {
    let only_length = || Point::default().with(Parameter::Length, Some(board.length()));
    board.regular().map_or_else(only_length, derivation::point)
}

/// What a formula or a condition can read, on one board.
struct Inputs<'a> {
    case: &'a Case,
    columns: &'a [Column],
    values: Vec<Option<Value>>,
    key: Option<(&'a Variable, &'a Key)>,
}

impl Inputs<'_> {
    fn find(&self, name: &str) -> Option<(&Column, &Value)> {
        let position = self.columns.iter().position(|column| column.name() == name)?;
        Some((&self.columns[position], self.values[position].as_ref()?))
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.find(name).map(|(_, value)| value)
    }

    /// Every key that any of them has for this variable.
    fn keys_of(&self, variable: &Variable) -> BTreeSet<Key> {
        let alike =
            self.columns.iter().zip(&self.values).filter(|(column, _)| column.has_key(variable));
        let parts = alike.filter_map(|(_, value)| value.as_ref()?.parts());
        parts.flat_map(|parts| parts.iter().map(|(key, _)| key)).collect()
    }

    /// A key that a metric lacks has the count 0.
    fn part(&self, name: &str, find_key: impl FnOnce(&Parts) -> Option<Key>) -> Option<Real> {
        let (column, value) = self.find(name)?;
        let parts = value.parts()?;
        match find_key(parts).and_then(|key| parts.get(&key)) {
            Some(part) => part.real(),
            None => (!column.is_own()).then(|| BigRational::zero().into()),
        }
    }

    fn key(&self, name: &str) -> Option<&Key> {
        self.key.filter(|(variable, _)| variable.name() == name).map(|(_, key)| key)
    }
}

impl Variables for Inputs<'_> {
    fn number(&self, name: &str) -> Option<Real> {
        let Some((name, word)) = name.strip_suffix(')').and_then(|rest| rest.split_once('('))
        else {
            return self
                .value(name)
                .map_or_else(|| self.key(name)?.number().map(Real::Exact), Value::real);
        };
        let is_word = |key: &Key| key.to_string() == word;
        self.part(name, |parts| {
            self.key(word).cloned().or_else(|| parts.iter().map(|it| it.0).find(is_word))
        })
    }

    fn entry(&self, name: &str, keys: &[BigInt]) -> Option<Real> {
        let (index, (column, _)) = (keys.first()?, self.find(name)?);
        // The ranks start at 1, and to say that there are none of rank 0 would be false.
        if column.is(&metric::SUBSPACES) && index.is_zero() {
            return None;
        }
        if column.key()?.is_number() {
            return self.part(name, |_| index.to_biguint().map(Key::from));
        }
        let mut parts = self.value(name)?.parts()?.iter();
        parts.find(|(key, _)| as_index(key) == *index)?.1.real()
    }

    fn keys(&self, name: &str) -> Option<Vec<BigInt>> {
        Some(self.value(name)?.parts()?.iter().map(|(key, _)| as_index(&key)).collect())
    }

    fn word(&self, name: &str) -> Option<String> {
        if let Some(Value::Outcome(reason)) = self.value(name) {
            return Some(reason.outcome().name().to_owned());
        }
        let variable = Variable::FIXED
            .into_iter()
            .chain([Variable::Game])
            .find(|variable| variable.name() == name);
        match variable.and_then(|variable| variable.of(self.case)) {
            Some(Setting::Wrap(wrap)) => Some(wrap.to_string()),
            Some(setting) => Some(setting.to_string()),
            None => self.key(name).map(Key::to_string),
        }
    }
}

/// A key that is a word gets a negative index, so that no number in a formula can select it.
fn as_index(key: &Key) -> BigInt {
    match key {
        Key::Word(place, _) => -BigInt::from(*place) - 1,
        key => key.number().unwrap_or_default().to_integer(),
    }
}
