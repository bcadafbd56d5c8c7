//! How a page writes the numbers of one column, which all have the same places.

use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::base::exact::{Rounded, Shown, Unit, compare, grouped_fraction, whole};
use crate::maths::metric::Value;
use crate::study::plan::table::{Look, Show};

#[derive(Clone, Copy, Default)]
pub struct Digits {
    /// With none, its numbers are whole.
    places: Option<u32>,
    /// Whether the author chose the places, which then hold even for a number that rounds to 0.
    is_asked: bool,
    show: Show,
}

impl Digits {
    /// By default there are no more places than the values have, and fewer if some are large.
    pub fn of<V: std::ops::Deref<Target = Value>>(
        values: impl Iterator<Item = V> + Clone,
        look: &Look,
    ) -> Self {
        let is_large =
            |value: V| value.near().is_some_and(|it| compare(&it.abs(), &whole(1000)).is_ge());
        let is_fraction = |value: V| {
            matches!(*value, Value::Ratio(_) | Value::Approximate(_)) && !value.is_whole()
        };
        let usual = || match look.show {
            Show::Percent => Some(1),
            Show::Scientific => Some(3),
            _ if !values.clone().any(is_fraction) => None,
            _ => {
                let most = if values.clone().any(is_large) { 3 } else { 6 };
                let are_exact = |&places: &u32| {
                    values.clone().all(|it| it.number().is_some_and(|it| ends_within(&it, places)))
                };
                Some((1..most).find(are_exact).unwrap_or(most))
            }
        };
        Self {
            places: look.places.or_else(usual),
            is_asked: look.places.is_some(),
            show: look.show,
        }
    }

    /// Whether the author has said how to round, so that a rounded value needs no mark of its own.
    pub fn is_chosen(self) -> bool {
        self.is_asked || matches!(self.show, Show::Percent | Show::Scientific)
    }

    /// Whole numbers of more than `room` digits are rounded.
    pub fn shown(self, value: &Value, room: u64) -> Option<Shown> {
        if let (Show::Fraction, Some(exact)) = (self.show, value.number()) {
            return Some(Shown {
                digits: grouped_fraction(&exact),
                unit: Unit::One,
                is_exact: true,
            });
        }
        value.shown(|number| match (self.show, self.places) {
            (_, None) => Shown::within(number, room),
            (Show::Percent, Some(places)) => Shown::percent(number, places),
            (_, Some(places)) if self.is_fixed(number, places) => {
                Shown::padded(&Rounded::to_places(number, places))
            }
            (_, Some(places)) => {
                let mut rounded = Rounded::to_significant(number, places + 1);
                let is_exact = std::mem::take(&mut rounded.is_exact);
                Shown { is_exact, ..Shown::scientific(&rounded) }
            }
        })
    }

    /// Whether it goes without a power of ten.
    fn is_fixed(self, number: &BigRational, places: u32) -> bool {
        let may_be_small = self.is_asked || ends_within(number, places);
        let most = if self.is_asked { 24 } else { 12 };
        let sizes = if may_be_small { i64::MIN..most } else { 1 - i64::from(places)..most };
        number.is_zero()
            || self.show != Show::Scientific
                && sizes.contains(&Rounded::to_significant(number, 6).magnitude())
    }
}

/// Whether so many decimal places show it exactly.
fn ends_within(number: &BigRational, places: u32) -> bool {
    number.denom().to_u64().is_some_and(|it| 10u64.pow(places).is_multiple_of(it))
}
