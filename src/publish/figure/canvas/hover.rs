//! The parts of a figure that show a value under the pointer.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::geometry::{Point, Rect};
use super::tag::Tag;
use crate::base::exact::{self, Rounded, Shown, grouped_fraction, readable};
use crate::publish::page::plot::Amount;

/// Points this close, in pixels, cannot be told apart by pointing.
const COINCIDENT: f64 = 1.0;
/// A fraction of more characters than this says less at a glance than its decimal does.
const LONGEST_LEADING_FRACTION: usize = 11;

pub struct Hover {
    pub corners: Vec<Point>,
    /// What tells a script which point or cell this is.
    pub attributes: String,
    pub text: String,
}

/// A point of a curve. It is the centre of `area`, which may still overlap the areas of others.
pub struct HoverPoint {
    pub area: Rect,
    pub text: String,
}

/// Trims overlapping areas, so that the pointer shows the nearest point. Where points coincide, the
/// one that is drawn last shows the text of them all.
pub fn of_points(spots: Vec<HoverPoint>) -> Vec<Hover> {
    let centres: Vec<Point> = spots.iter().map(|spot| spot.area.centre()).collect();
    let mut order: Vec<usize> = (0..spots.len()).collect();
    let across = |index: usize| (centres[index].0 / COINCIDENT).round() as i64;
    let down = |index: usize| centres[index].1;
    order.sort_by(|&a, &b| across(a).cmp(&across(b)).then(down(a).total_cmp(&down(b))));

    let mut clusters: Vec<Vec<usize>> = Vec::new();
    for index in order {
        match clusters.last_mut() {
            Some(cluster)
                if across(cluster[0]) == across(index)
                    && down(index) - down(cluster[0]) < COINCIDENT =>
            {
                cluster.push(index)
            }
            _ => clusters.push(vec![index]),
        }
    }

    let mut spots = spots;
    for pair in clusters.windows(2).filter(|pair| across(pair[0][0]) == across(pair[1][0])) {
        let border = (down(pair[0][pair[0].len() - 1]) + down(pair[1][0])) / 2.0;
        pair[0].iter().for_each(|&at| spots[at].area.bottom = spots[at].area.bottom.min(border));
        pair[1].iter().for_each(|&at| spots[at].area.top = spots[at].area.top.max(border));
    }
    let mut points = centres.clone();
    for mut cluster in clusters.into_iter().filter(|cluster| cluster.len() > 1) {
        cluster.sort_unstable();
        let last = cluster[cluster.len() - 1];
        spots[last].text =
            cluster.iter().map(|&at| &*spots[at].text).collect::<Vec<_>>().join("\n");
        cluster.iter().for_each(|&at| points[at] = centres[last]);
    }
    let hover = |(spot, point): (HoverPoint, Point)| Hover {
        corners: spot.area.corners(),
        attributes: Tag::Point(point).to_string(),
        text: spot.text,
    };
    spots.into_iter().zip(points).map(hover).collect()
}

pub fn amount_text(amount: &Amount) -> String {
    amount
        .approximately
        .as_ref()
        .map_or_else(|| exact_text(&amount.value), |digits| digits.for_reader.clone())
}

/// The exact value, grouped as in the tables, unless it runs to over a thousand digits.
pub fn exact_text(value: &BigRational) -> String {
    if value.numer().bits() + value.denom().bits() > 3400 {
        let shown = if value.is_integer() { readable(value) } else { decimal(value) };
        return format!("{shown} (the data files have every digit)");
    }
    let exact = grouped_fraction(value);
    match (value.is_integer(), exact.chars().count() > LONGEST_LEADING_FRACTION) {
        (true, _) => exact,
        (false, false) => format!("{exact} ({})", decimal(value)),
        (false, true) => format!("{} (exactly {exact})", decimal(value)),
    }
}

/// A fraction to six digits. One that is all but whole gets the places that show that it is not.
fn decimal(value: &BigRational) -> String {
    let whole = value.round();
    let gap = Rounded::to_significant(&(value - &whole), 2);
    match gap.magnitude() {
        _ if whole.is_zero() || whole.abs() >= exact::whole(100_000) => readable(value),
        -1.. => readable(value),
        magnitude @ -12.. => {
            let six_digits = 5 - Rounded::to_significant(value, 6).magnitude();
            Shown::padded(&Rounded::to_places(value, six_digits.max(1 - magnitude) as u32)).marked()
        }
        _ => format!("just {} {}", if *value < whole { "under" } else { "over" }, readable(&whole)),
    }
}
