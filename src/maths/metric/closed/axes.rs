//! What one axis can do along a line, as a formula, and the product of that over a board's axes.

use crate::maths::board::{Rule, Wrap};
use crate::maths::formula::{Parameter, Region};

/// Boards that share a rule and a wrapping: cubes, or boxes of one dimension.
pub struct Family<'a> {
    pub rule: Rule,
    pub wrap: &'a Wrap,
    /// `Side`, or an `Axis` for each axis of a box.
    pub sides: &'a [Parameter],
    /// Every value of what varies, and the one value of what does not.
    pub region: &'a Region,
}

/// How the length compares with the sides. The narrower the case, the simpler its formula.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// k = a.
    Spanning,
    /// k ≤ a + 1.
    Fitting,
    Any,
}

/// Axes that are alike.
pub struct Group {
    pub side: Parameter,
    pub wraps: bool,
    /// How many, as a formula in which `N` is the dimension.
    pub count: String,
}

/// The greatest stride at which a line fits on an axis.
pub const STRIDES: &str = "floor((A - 1)/(k - 1))";

impl Reach {
    pub const ALL: [Self; 3] = [Self::Spanning, Self::Fitting, Self::Any];
}

impl Group {
    /// A formula in which `A` is the side, for this group.
    pub fn own(&self, text: &str) -> String {
        text.replace('A', self.side.name())
    }

    pub fn raised(&self, base: &str) -> String {
        match &*self.count {
            "1" => self.own(base),
            count => format!("{}^{count}", self.own(base)),
        }
    }
}

impl Family<'_> {
    pub fn is_cube(&self) -> bool {
        self.sides == [Parameter::Side]
    }

    pub fn groups(&self) -> Vec<Group> {
        let group = |side, wraps, count: &str| Group { side, wraps, count: count.to_owned() };
        let side = Parameter::Side;
        match self.wrap {
            _ if !self.is_cube() => (1..)
                .zip(self.sides)
                .map(|(axis, &side)| group(side, self.wraps(axis), "1"))
                .collect(),
            Wrap::None => vec![group(side, false, "N")],
            Wrap::All => vec![group(side, true, "N")],
            Wrap::Axes(axes) => vec![
                group(side, true, &axes.len().to_string()),
                group(side, false, &format!("(N - {})", axes.len())),
            ],
        }
    }

    fn wraps(&self, axis: u64) -> bool {
        match self.wrap {
            Wrap::None => false,
            Wrap::All => true,
            Wrap::Axes(axes) => axes.contains(&axis),
        }
    }

    /// The product over the axes of a formula for one.
    pub fn product(&self, of_axis: impl Fn(&Group) -> String) -> String {
        self.groups()
            .iter()
            .map(|group| group.raised(&of_axis(group)))
            .collect::<Vec<_>>()
            .join(" * ")
    }

    pub fn cells(&self) -> String {
        self.product(|_| "A".to_owned())
    }

    /// Every board that has the axes that wrap.
    pub fn boards(&self) -> Region {
        let all = Region::over([self.sides, &[Parameter::Dimension, Parameter::Length]].concat());
        match self.wrap {
            _ if !self.is_cube() => all.fixed(Parameter::Dimension, self.sides.len() as u64),
            Wrap::Axes(axes) => all.from(Parameter::Dimension, axes.last().copied().unwrap_or(1)),
            Wrap::None | Wrap::All => all,
        }
    }

    /// Where [`Self::ways`] is right. A ring that is no longer than a line needs a correction, and
    /// on a ring of two cells a step and its reverse are the same.
    pub fn reached(&self, reach: Reach) -> Region {
        let length = Parameter::Length;
        self.groups().iter().fold(self.boards().from(length, 2), |region, group| {
            match (reach, group.wraps) {
                (Reach::Spanning, wraps) => {
                    region.tied(length, group.side, 0).from(length, 2 + u64::from(wraps))
                }
                (_, true) => region.within(length, group.side, -1),
                (Reach::Fitting, false) => region.within(length, group.side, 1),
                (Reach::Any, false) => region,
            }
        })
    }

    /// Where every axis has room for a line.
    pub fn roomy(&self) -> Region {
        self.groups().iter().fold(self.boards().from(Parameter::Length, 2), |region, group| {
            region
                .within(Parameter::Length, group.side, 0)
                .from(group.side, 2 + u64::from(group.wraps))
        })
    }

    /// The ways for an axis to move along a line, and to move or stay.
    pub fn ways(&self, group: &Group, reach: Reach) -> Ways {
        let ways = |moves: &str, all: &str| Ways { moves: moves.to_owned(), all: all.to_owned() };
        let with_staying = |moves: &str| ways(&format!("({moves})"), &format!("(A + {moves})"));
        match (self.rule, reach) {
            _ if group.wraps => ways("(2 A)", "(3 A)"),
            (Rule::TicTacToe | Rule::Progression, Reach::Spanning) => ways("2", "(A + 2)"),
            (Rule::TicTacToe, Reach::Fitting) => ways("(2(A - k + 1))", "(3 A - 2k + 2)"),
            (Rule::TicTacToe, Reach::Any) => with_staying("2 max(0, A - k + 1)"),
            (Rule::HalesJewett, Reach::Spanning) => ways("1", "(A + 1)"),
            (Rule::HalesJewett, Reach::Fitting) => ways("(A - k + 1)", "(2 A - k + 1)"),
            (Rule::HalesJewett, Reach::Any) => with_staying("max(0, A - k + 1)"),
            (Rule::Progression, Reach::Fitting | Reach::Any) => {
                with_staying(&format!("{STRIDES} (2 A - (k - 1) ({STRIDES} + 1))"))
            }
        }
    }

    /// The cases that have formulas of their own, from the narrowest.
    pub fn reaches(&self) -> impl Iterator<Item = Reach> {
        let has_own = |reach: &Reach| match self.rule {
            Rule::TicTacToe | Rule::HalesJewett => true,
            Rule::Progression => *reach != Reach::Fitting,
        };
        Reach::ALL.into_iter().filter(has_own)
    }

    /// A count of walks as a count of lines.
    pub fn halved(&self, walks: &str) -> String {
        match self.rule {
            Rule::TicTacToe | Rule::Progression => format!("({walks})/2"),
            Rule::HalesJewett => walks.to_owned(),
        }
    }

    /// Why the walks are a product over the axes.
    pub fn reason(&self, reach: Reach, which_move: &str) -> String {
        let both_ends = ". Each line is walked from both ends";
        let (moves, ends) = match self.rule {
            Rule::TicTacToe => ("rises or falls from any start that leaves room", both_ends),
            Rule::HalesJewett => ("rises from any start that leaves room", ""),
            Rule::Progression => {
                ("rises or falls by any stride and from any start that leave room", both_ends)
            }
        };
        let rings = if *self.wrap == Wrap::None {
            ""
        } else {
            ". On an axis that wraps, every start leaves room"
        };
        let line = if reach == Reach::Spanning { "a line that spans the board," } else { "a line" };
        format!(
            "Along {line} each coordinate holds one position, or {moves}, and {which_move}{rings}{ends}"
        )
    }
}

/// Formulas in which `A` is the side. Each can be raised to a power as it stands.
pub struct Ways {
    pub moves: String,
    pub all: String,
}
