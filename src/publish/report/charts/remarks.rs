//! What a caption must add, so that a chart of marks is read rightly.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use crate::base::exact::{compare, fraction};
use crate::publish::page::plot::{Across, Curves, DataPoint, Series};
use crate::study::plan::chart::{Plotted, Scale};

pub fn is_within(value: &BigRational, ends: Option<&[BigRational; 2]>) -> bool {
    ends.is_none_or(|[low, high]| compare(value, low).is_ge() && compare(value, high).is_le())
}

pub fn values(series: &[Series]) -> impl Iterator<Item = &BigRational> + Clone {
    points(series).filter_map(|point| Some(&point.y.as_ref()?.value))
}

pub fn points(series: &[Series]) -> impl Iterator<Item = &DataPoint> + Clone {
    series.iter().flat_map(|series| &series.points)
}

/// The end of the caption's first sentence, and the sentences after it.
pub fn of(curves: &Curves, of: &Plotted) -> String {
    let (is_log, is_log_across) =
        (curves.scale == Scale::Log, curves.across == Across::Numbers(Scale::Log));
    let mut text = String::from(match (is_log, is_log_across) {
        (true, true) => ", on log scales.",
        (true, false) => ", on a log scale.",
        (false, true) => ", which is on a log scale.",
        (false, false) => ".",
    });
    let limits: Vec<&BigRational> =
        curves.series.iter().filter_map(|series| series.limit.as_ref()).collect();
    match limits[..] {
        [] => {}
        [limit] => text += &format!(" The dashed line is the limit, {}.", fraction(limit)),
        _ => text += " Dashed lines are the limits.",
    }
    let (mut xs, ys) = (points(&curves.series).map(|point| &point.x.value), values(&curves.series));
    if is_log && curves.y_range.is_none() && ys.clone().any(Zero::is_zero) {
        text += " Zeros stand below the break in the axis.";
    }
    if is_log && ys.clone().any(Signed::is_negative) {
        text += " Negative values have no place on it, and are left out.";
    }
    if is_log_across && !xs.clone().all(Signed::is_positive) {
        text += &format!(" Points at which {} is not positive are left out.", curves.x_name);
    }
    if ys.clone().next().is_none() {
        text += " It is undefined on all of these boards.";
    }
    if !ys.clone().all(|y| is_within(y, curves.y_range.as_ref()))
        || !xs.all(|x| is_within(x, curves.x_range.as_ref()))
    {
        text += " Values beyond the ends of the axis are not shown.";
    }
    for (index, under) in
        curves.series.iter().enumerate().filter(|_| !matches!(curves.across, Across::Names(_)))
    {
        if let Some(over) = curves.series[index + 1..]
            .iter()
            .rfind(|over| over.mark == under.mark && hides(over, under))
        {
            text += &format!(
                " The series “{}” is equal to “{}”, and lies under it.",
                under.name, over.name
            );
        }
    }
    if let Some(sample) = &of.sample {
        text += &format!(" Only {} of the series are drawn.", sample.len());
    }
    text
}

/// Whether every point of `under` is one of `over`.
pub fn hides(over: &Series, under: &Series) -> bool {
    let is_same = |a: &DataPoint, b: &DataPoint| {
        a.x.value == b.x.value
            && a.y
                .as_ref()
                .zip(b.y.as_ref())
                .is_some_and(|(a, b)| compare(&a.value, &b.value).is_eq())
    };
    let (mut others, mut points) =
        (over.points.iter(), under.points.iter().filter(|it| it.y.is_some()).peekable());
    points.peek().is_some() && points.all(|point| others.any(|other| is_same(point, other)))
}
