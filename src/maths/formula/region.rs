//! A set of cubes, usually infinite: what a proof covers, or where a derivation holds.

use super::expr::{Expr, Relation};
use super::notation::Notation;
use super::statement::Statement;
use super::{Parameter, Point};
use crate::base::diagnostic::listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub side: Extent,
    pub dimension: Extent,
    pub length: Lengths,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Exactly(u64),
    From(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lengths {
    Exactly(u64),
    /// The side plus this.
    Side(i64),
    /// From `least` to the side plus `excess`.
    Between {
        least: u64,
        excess: i64,
    },
}

impl Extent {
    pub fn least(self) -> u64 {
        let (Self::Exactly(least) | Self::From(least)) = self;
        least
    }

    fn contains(self, value: u64) -> bool {
        value == self.least() || matches!(self, Self::From(least) if value > least)
    }
}

impl Lengths {
    /// The least and the greatest on a cube of this side. There may be none between them.
    pub fn ends(self, side: u64) -> (u64, u64) {
        match self {
            Self::Exactly(length) => (length, length),
            Self::Side(excess) => {
                let length = side.saturating_add_signed(excess);
                (length.max(1), length)
            }
            Self::Between { least, excess } => (least, side.saturating_add_signed(excess)),
        }
    }
}

impl Region {
    pub fn contains(&self, point: Point) -> bool {
        let [Some(side), Some(dimension), Some(length)] =
            Parameter::ALL.map(|each| point.get(each))
        else {
            return false;
        };
        let (least, most) = self.length.ends(side);
        self.side.contains(side)
            && self.dimension.contains(dimension)
            && (least..=most).contains(&length)
    }

    /// What sets the region apart, in the usual letters: `a ≥ 2, n = 3 and k = a`.
    pub fn text(&self) -> String {
        listed(
            self.restrictions(&super::Letters::default().notation(|_| false))
                .map(|condition| condition.plain()),
        )
    }

    /// The conditions that not every board meets.
    pub(super) fn restrictions(
        &self,
        notation: &Notation,
    ) -> impl Iterator<Item = Statement> + use<> {
        let restricts = [self.side != Extent::From(1), self.dimension != Extent::From(1), true];
        let conditions = self.conditions(notation).into_iter().zip(restricts);
        conditions.filter_map(|(condition, restricts)| restricts.then_some(condition))
    }

    pub(super) fn conditions(&self, notation: &Notation) -> [Statement; 3] {
        let statement =
            |sentence, first, rest| Statement { sentence, first, rest, notation: notation.clone() };
        let of_extent = |parameter: Parameter, extent| {
            let (relation, words, value) = match extent {
                Extent::Exactly(value) => (Relation::Equals, "", value),
                Extent::From(value) => (Relation::AtLeast, "at least ", value),
            };
            let sentence = format!("the {} is {words}{value}", parameter.name());
            statement(sentence, Expr::Parameter(parameter), vec![(relation, Expr::number(value))])
        };
        let length = Expr::Parameter(Parameter::Length);
        let side_plus = |excess| Expr::Parameter(Parameter::Side).offset(excess);
        let in_words = |excess: i64| match excess {
            0 => "the side".to_owned(),
            1.. => format!("the side plus {excess}"),
            _ => format!("the side less {}", -excess),
        };
        let of_length = match self.length {
            Lengths::Exactly(length) => of_extent(Parameter::Length, Extent::Exactly(length)),
            Lengths::Side(excess) => statement(
                format!("the length is {}", in_words(excess)),
                length,
                vec![(Relation::Equals, side_plus(excess))],
            ),
            Lengths::Between { least, excess } => statement(
                format!("the length is from {least} to {}", in_words(excess)),
                Expr::number(least),
                vec![(Relation::AtMost, length), (Relation::AtMost, side_plus(excess))],
            ),
        };
        [
            of_extent(Parameter::Side, self.side),
            of_extent(Parameter::Dimension, self.dimension),
            of_length,
        ]
    }

    /// Cuts off one edge, chosen by the parameters that a doubt mentions. It gives the edge and
    /// the rest, which together are the whole region.
    pub(super) fn split(self, mentions: impl Fn(Parameter) -> bool) -> Option<[Self; 2]> {
        let peel = |least| [Extent::Exactly(least), Extent::From(least + 1)];
        let [side, dimension, length] = Parameter::ALL.map(mentions);
        let parts = match (self.side, self.dimension, self.length) {
            (_, Extent::From(least), _) if dimension => {
                peel(least).map(|dimension| Self { dimension, ..self })
            }
            (_, _, Lengths::Between { least, excess }) if length => {
                let lengths = match side || matches!(self.side, Extent::Exactly(_)) {
                    true => [Lengths::Side(excess), Lengths::Between { least, excess: excess - 1 }],
                    false => {
                        [Lengths::Exactly(least), Lengths::Between { least: least + 1, excess }]
                    }
                };
                lengths.map(|length| Self { length, ..self.tightened() })
            }
            (Extent::From(least), _, _) if side => peel(least).map(|side| Self { side, ..self }),
            _ => return None,
        };
        Some(parts.map(Self::tightened))
    }

    /// The same set, without the sides that have no length, and with a lone length named as one.
    pub(super) fn tightened(self) -> Self {
        match (self.side, self.length) {
            (Extent::From(side), Lengths::Between { least, excess }) => {
                Self { side: Extent::From(side.max(least.saturating_add_signed(-excess))), ..self }
            }
            (Extent::Exactly(side), Lengths::Between { least, .. })
                if self.length.ends(side).1 == least =>
            {
                Self { length: Lengths::Exactly(least), ..self }
            }
            _ => self,
        }
    }
}
