//! What a formula can depend on, and the values that one board gives to those things.

/// How many sides of a box can have names.
pub const MAX_NAMED_SIDES: usize = 8;

/// In the order in which conditions on them are stated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Parameter {
    /// The one side of a cube.
    Side,
    /// The side of a box along this axis, counted from 0.
    Axis(u8),
    Dimension,
    Length,
    /// The Δ of the lines, in a claim about part of the count.
    Delta,
}

impl Parameter {
    /// The parameters of a cube.
    pub const ALL: [Self; 3] = [Self::Side, Self::Dimension, Self::Length];
    pub(super) const COUNT: usize = MAX_NAMED_SIDES + 4;

    pub fn axes() -> impl Iterator<Item = Self> + Clone {
        (0..MAX_NAMED_SIDES as u8).map(Self::Axis)
    }

    pub fn every() -> impl Iterator<Item = Self> + Clone {
        let rest = [Self::Dimension, Self::Length, Self::Delta];
        [Self::Side].into_iter().chain(Self::axes()).chain(rest)
    }

    pub fn name(self) -> &'static str {
        const AXES: [&str; MAX_NAMED_SIDES] =
            ["side1", "side2", "side3", "side4", "side5", "side6", "side7", "side8"];
        match self {
            Self::Side => "side",
            Self::Axis(axis) => AXES[usize::from(axis)],
            Self::Dimension => "dimension",
            Self::Length => "length",
            Self::Delta => "delta",
        }
    }

    /// The parameter's name in a sentence, after "the".
    pub fn noun(self) -> String {
        match self {
            Self::Axis(axis) => format!("side along axis {}", axis + 1),
            Self::Delta => "number of coordinates that vary".to_owned(),
            _ => self.name().to_owned(),
        }
    }

    /// Its place in [`Self::every`].
    pub(super) fn place(self) -> usize {
        match self {
            Self::Side => 0,
            Self::Axis(axis) => 1 + usize::from(axis),
            Self::Dimension => MAX_NAMED_SIDES + 1,
            Self::Length => MAX_NAMED_SIDES + 2,
            Self::Delta => MAX_NAMED_SIDES + 3,
        }
    }
}

/// The parameters of a board. A box with unequal sides has no side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point([Option<u64>; Parameter::COUNT]);

impl Point {
    pub fn new(side: Option<u64>, dimension: u64, length: u64) -> Self {
        Self::default()
            .with(Parameter::Side, side)
            .with(Parameter::Dimension, Some(dimension))
            .with(Parameter::Length, Some(length))
    }

    pub fn with_sides(mut self, sides: impl IntoIterator<Item = u64>) -> Self {
        for (axis, side) in Parameter::axes().zip(sides) {
            self.0[axis.place()] = Some(side);
        }
        self
    }

    pub fn get(&self, parameter: Parameter) -> Option<u64> {
        self.0[parameter.place()]
    }

    pub fn with(mut self, parameter: Parameter, value: Option<u64>) -> Self {
        self.0[parameter.place()] = value;
        self
    }
}
