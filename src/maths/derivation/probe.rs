//! One place at which a claim meets the count: a board, and perhaps a Δ.

use crate::maths::board::{Board, Shape};
use crate::maths::formula::{MAX_NAMED_SIDES, Parameter, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Probe<'a> {
    /// Its place in the sweep, which is that of its number in a list of values.
    pub place: usize,
    pub board: &'a Board,
    pub delta: Option<u64>,
}

/// A board's parameters, as a formula sees them.
pub fn point(board: &Board) -> Point {
    Point::new(board.side(), board.dimension(), board.length()).with_sides(board.shape().sides())
}

impl<'a> Probe<'a> {
    /// A board that is not in the sweep, with the Δ of a point.
    pub fn at(board: &'a Board, point: Point) -> Self {
        Self { place: 0, board, delta: point.get(Parameter::Delta) }
    }

    pub fn point(&self) -> Point {
        point(self.board).with(Parameter::Delta, self.delta)
    }

    /// Boards go by dimension, then side, then length. A box goes by its longest side.
    pub fn rank(&self) -> [u64; 4] {
        let board = self.board;
        let side = board.side().or_else(|| board.shape().sides().max());
        [
            board.dimension(),
            side.unwrap_or_default(),
            board.length(),
            self.delta.unwrap_or_default(),
        ]
    }
}

/// The point with another value of one parameter. A new side for one axis makes it a box.
pub fn moved(point: Point, parameter: Parameter, value: Option<u64>) -> Point {
    match parameter {
        Parameter::Axis(_) => point.with(Parameter::Side, None).with(parameter, value),
        _ => point.with(parameter, value),
    }
}

pub fn shifted(point: Point, parameter: Parameter, by: i64) -> Point {
    moved(point, parameter, point.get(parameter).and_then(|value| value.checked_add_signed(by)))
}

/// The board with these parameters, under the rule and wrapping of `like`.
pub fn board_at(point: Point, like: &Board) -> Option<Board> {
    let dimension = point.get(Parameter::Dimension)?;
    let shape = match point.get(Parameter::Side) {
        Some(side) => Shape::cube(side, dimension).ok()?,
        None if dimension > MAX_NAMED_SIDES as u64 => {
            Some(like.shape().clone()).filter(|it| it.dimension() == dimension)?
        }
        None => {
            let sides = Parameter::axes().take(dimension as usize).map(|axis| point.get(axis));
            Shape::new(sides.collect::<Option<Vec<_>>>()?).ok()?
        }
    };
    let board = Board::new(shape, point.get(Parameter::Length)?).ok()?;
    board.with_rule(like.rule()).ok()?.with_wrap(like.wrap().clone()).ok()
}
