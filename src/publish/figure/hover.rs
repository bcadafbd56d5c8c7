//! The parts of a figure that show a value under the pointer.

use num_rational::BigRational;

use super::canvas::{Point, Rect};
use crate::base::exact::{grouped_fraction, readable};

/// Points this close, in pixels, cannot be told apart by pointing.
const COINCIDENT: f64 = 1.0;
/// A fraction of more characters than this says less at a glance than its decimal does.
const LONGEST_LEADING_FRACTION: usize = 11;

pub struct Hover {
    pub corners: Vec<Point>,
    /// The point of a curve that it stands for.
    pub point: Option<Point>,
    pub text: String,
}

/// A point of a curve, at the centre of the area that it would like.
pub struct Spot {
    pub area: Rect,
    pub text: String,
}

/// Parts the areas of points that stand above one another, so that the nearest answers. Of points
/// that coincide, the one that is drawn last answers for all.
pub fn of_points(spots: Vec<Spot>) -> Vec<Hover> {
    let centres: Vec<Point> = spots.iter().map(|spot| spot.area.centre()).collect();
    let mut order: Vec<usize> = (0..spots.len()).collect();
    let across = |index: usize| (centres[index].0 / COINCIDENT).round() as i64;
    let down = |index: usize| centres[index].1;
    order.sort_by(|&a, &b| across(a).cmp(&across(b)).then(down(a).total_cmp(&down(b))));

    let mut heaps: Vec<Vec<usize>> = Vec::new();
    for index in order {
        match heaps.last_mut() {
            Some(heap)
                if across(heap[0]) == across(index) && down(index) - down(heap[0]) < COINCIDENT =>
            {
                heap.push(index)
            }
            _ => heaps.push(vec![index]),
        }
    }

    let mut spots = spots;
    for pair in heaps.windows(2).filter(|pair| across(pair[0][0]) == across(pair[1][0])) {
        let border = (down(pair[0][pair[0].len() - 1]) + down(pair[1][0])) / 2.0;
        pair[0].iter().for_each(|&at| spots[at].area.bottom = spots[at].area.bottom.min(border));
        pair[1].iter().for_each(|&at| spots[at].area.top = spots[at].area.top.max(border));
    }
    let mut points = centres.clone();
    for mut heap in heaps.into_iter().filter(|heap| heap.len() > 1) {
        heap.sort_unstable();
        let last = heap[heap.len() - 1];
        spots[last].text = heap.iter().map(|&at| &*spots[at].text).collect::<Vec<_>>().join("\n");
        heap.iter().for_each(|&at| points[at] = centres[last]);
    }
    let hover = |(spot, point): (Spot, Point)| Hover {
        corners: spot.area.corners(),
        point: Some(point),
        text: spot.text,
    };
    spots.into_iter().zip(points).map(hover).collect()
}

/// The exact value, grouped as in the tables, unless it runs to over a thousand digits.
pub fn exact_text(value: &BigRational) -> String {
    if value.numer().bits() + value.denom().bits() > 3400 {
        return format!("{} (the data files have every digit)", readable(value));
    }
    let exact = grouped_fraction(value);
    match (value.is_integer(), exact.chars().count() > LONGEST_LEADING_FRACTION) {
        (true, _) => exact,
        (false, false) => format!("{exact} ({})", readable(value)),
        (false, true) => format!("{} (exactly {exact})", readable(value)),
    }
}
