//! From exact numbers of any size to fractions of an axis, with round ticks.

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::base::exact::{grouped, superscript};
use crate::study::plan::chart::Scale;

/// A place on an axis, from 0 to 1, and its label.
pub type Tick = (f64, String);

/// The share of a log axis that is set aside for zeros.
const ZERO_BAND: f64 = 0.1;

/// log₁₀ of a positive number, from its length and leading bits.
fn log10(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    libm::log10((number >> dropped).to_f64().unwrap_or(1.0))
        + dropped as f64 * std::f64::consts::LOG10_2
}

fn log10_of(value: &BigRational) -> f64 {
    log10(value.numer().magnitude()) - log10(value.denom().magnitude())
}

/// `part` as a fraction of `whole`, which is not smaller.
pub fn share(part: &BigUint, whole: &BigUint) -> f64 {
    if part.is_zero() { 0.0 } else { libm::pow(10.0, log10(part) - log10(whole)) }
}

/// `value` in units of 10^`unit`.
pub fn in_units(value: &BigRational, unit: i64) -> f64 {
    if value.is_zero() {
        return 0.0;
    }
    let size = libm::pow(10.0, (log10_of(value) - unit as f64).min(100.0));
    if value.is_negative() { -size } else { size }
}

pub struct ValueAxis {
    mapping: Mapping,
    pub ticks: Vec<Tick>,
}

enum Mapping {
    Linear {
        low: f64,
        high: f64,
        unit: i64,
    },
    /// The ends are logarithms, and the axis proper starts at `floor`.
    Log {
        low: f64,
        high: f64,
        floor: f64,
    },
}

impl ValueAxis {
    /// An axis that holds the data and any `others`, or one that runs exactly between two `ends`.
    /// Where the data are whole numbers, so are the ticks.
    pub fn of(
        scale: Scale,
        data: &[&BigRational],
        others: &[&BigRational],
        ends: Option<&[BigRational; 2]>,
        most_ticks: usize,
    ) -> Self {
        let has_room = ends.is_none_or(|[low, high]| low.ceil() < high.floor());
        let are_whole = has_room && !data.is_empty() && data.iter().all(|value| value.is_integer());
        let axis = if scale == Scale::Log { Self::log } else { Self::linear };
        axis(&[data, others].concat(), ends, most_ticks, are_whole)
    }

    fn linear(
        values: &[&BigRational],
        ends: Option<&[BigRational; 2]>,
        most_ticks: usize,
        are_whole: bool,
    ) -> Self {
        let ends: Option<Vec<&BigRational>> = ends.map(|ends| ends.iter().collect());
        let spanned = ends.as_deref().unwrap_or(values);
        let largest = spanned
            .iter()
            .filter(|value| !value.is_zero())
            .map(|value| log10_of(value))
            .reduce(f64::max);
        let unit = largest.unwrap_or(0.0).floor() as i64;
        let (mut low, mut high) =
            extremes(spanned.iter().map(|value| in_units(value, unit))).unwrap_or((0.0, 1.0));
        if high - low < 1e-9 {
            (low, high) = if high == 0.0 { (0.0, 1.0) } else { (low - 1.0, high + 1.0) };
        } else if ends.is_none() && low > 0.0 && low < 0.3 * high {
            low = 0.0;
        }
        let least_power = if are_whole { -unit } else { i64::MIN };
        let step = TickStep::for_span(high - low, most_ticks, least_power);
        if ends.is_none() {
            // Keep a limit or a point at the foot of the axis clear of the frame.
            let margin = (high - low) * 0.04;
            (low, high) = (if low == 0.0 { low } else { low - margin }, high + margin);
        }
        let ticks = step
            .between(low, high, unit)
            .map(|(value, label)| ((value - low) / (high - low), label))
            .collect();
        Self { mapping: Mapping::Linear { low, high, unit }, ticks }
    }

    /// Zeros get a place of their own, below a break in the axis.
    fn log(
        values: &[&BigRational],
        ends: Option<&[BigRational; 2]>,
        most_ticks: usize,
        are_whole: bool,
    ) -> Self {
        let has_zero = ends.is_none() && values.iter().any(|value| value.is_zero());
        let logs = values.iter().filter(|value| value.is_positive()).map(|value| log10_of(value));
        let (low, high) = match (ends, extremes(logs)) {
            (Some([low, high]), _) => (log10_of(low), log10_of(high).max(log10_of(low) + 1e-6)),
            (None, Some((low, high))) if high - low < 1e-6 => (low - 0.5, high + 0.5),
            (None, Some((low, high))) => (low - (high - low) * 0.04, high + (high - low) * 0.04),
            (None, None) => (-0.05, 1.05),
        };
        let floor = if has_zero { ZERO_BAND } else { 0.0 };
        let place = |(log, label): (f64, String)| {
            (floor + (1.0 - floor) * (log - low) / (high - low), label)
        };
        let ticks = log_ticks(low, high, most_ticks, are_whole).into_iter().map(place);
        let zero = has_zero.then(|| (0.0, "0".to_owned()));
        Self {
            mapping: Mapping::Log { low, high, floor },
            ticks: zero.into_iter().chain(ticks).collect(),
        }
    }

    /// Where a value falls: outside 0 to 1 if it is off the axis, and `None` if it has no place.
    pub fn place(&self, value: &BigRational) -> Option<f64> {
        match self.mapping {
            Mapping::Linear { low, high, unit } => {
                Some((in_units(value, unit) - low) / (high - low))
            }
            Mapping::Log { floor, .. } if !value.is_positive() => {
                (value.is_zero() && floor > 0.0).then_some(0.0)
            }
            Mapping::Log { low, high, floor } => {
                Some(floor + (1.0 - floor) * (log10_of(value) - low) / (high - low))
            }
        }
    }

    /// Where the axis is broken between zero and the rest, if it is.
    pub fn gap(&self) -> Option<f64> {
        match self.mapping {
            Mapping::Log { floor, .. } if floor > 0.0 => Some(floor / 2.0),
            _ => None,
        }
    }

    /// On a log scale of a few powers of ten, the places of 1 to 9 times each.
    pub fn minor_ticks(&self) -> Vec<f64> {
        let Mapping::Log { low, high, floor } = self.mapping else { return Vec::new() };
        let powers = (low.floor() as i64..=high.floor() as i64).take_while(|_| high - low < 7.0);
        let logs = powers
            .flat_map(|power| (1..10).map(move |digit| power as f64 + libm::log10(digit.into())));
        logs.filter(|log| (low..=high).contains(log))
            .map(|log| floor + (1.0 - floor) * (log - low) / (high - low))
            .collect()
    }
}

pub fn extremes(values: impl Iterator<Item = f64>) -> Option<(f64, f64)> {
    values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// 1, 2 or 5 times a power of ten.
#[derive(Clone, Copy)]
struct TickStep {
    digit: i64,
    power: i64,
}

impl TickStep {
    fn for_span(span: f64, most_ticks: usize, least_power: i64) -> Self {
        let rough = span / most_ticks.max(3) as f64;
        let power = libm::log10(rough).floor() as i64;
        let steps = [(1, power), (2, power), (5, power), (1, power + 1)]
            .map(|(digit, power)| Self { digit, power });
        let step = steps.into_iter().find(|step| step.size() >= rough * 0.999).unwrap_or(steps[3]);
        if step.power < least_power { Self { digit: 1, power: least_power } } else { step }
    }

    fn size(self) -> f64 {
        self.digit as f64 * libm::pow(10.0, self.power as f64)
    }

    fn multiples(self, low: f64, high: f64) -> impl Iterator<Item = i64> {
        ((low / self.size() - 1e-6).ceil() as i64..=(high / self.size() + 1e-6).floor() as i64)
            .map(move |times| times * self.digit)
    }

    /// The multiples from `low` to `high`, which are in units of 10^`unit`, with their labels.
    fn between(self, low: f64, high: f64, unit: i64) -> impl Iterator<Item = (f64, String)> {
        let is_plain = (-4..7).contains(&unit);
        self.multiples(low, high).map(move |digits| {
            (
                digits as f64 * libm::pow(10.0, self.power as f64),
                label(digits, self.power + unit, is_plain),
            )
        })
    }
}

/// `digits` × 10^`power`, as `2,500`, `0.05`, `10²⁰` or `2.5 × 10²⁰`.
fn label(digits: i64, power: i64, is_plain: bool) -> String {
    let sign = if digits < 0 { "−" } else { "" };
    let text = digits.unsigned_abs().to_string();
    if is_plain || digits == 0 {
        let places = if is_plain { power.min(0).unsigned_abs() as usize } else { 0 };
        let zeros = if digits == 0 { 0 } else { power.max(0) as usize };
        let mut text = format!("{text:0>width$}{}", "0".repeat(zeros), width = places + 1);
        if places > 0 {
            text.insert(text.len() - places, '.');
        }
        return format!("{sign}{}", grouped(text));
    }
    let ten = format!("10{}", superscript(power + text.len() as i64 - 1));
    match text.trim_end_matches('0').split_at(1) {
        ("1", "") => format!("{sign}{ten}"),
        (first, "") => format!("{sign}{first} × {ten}"),
        (first, rest) => format!("{sign}{first}.{rest} × {ten}"),
    }
}

/// Logarithms of round numbers: powers of ten where several fit, and finer ones where not.
fn log_ticks(low: f64, high: f64, most_ticks: usize, are_whole: bool) -> Vec<(f64, String)> {
    let is_plain = low > -4.0 && high < 5.0;
    if (high - low) * 3.0 > (most_ticks + 2).clamp(6, 9) as f64 {
        let powers = TickStep::for_span(high - low, most_ticks, 0);
        let power = |digits: i64| digits * 10i64.pow(powers.power as u32);
        return powers
            .multiples(low, high)
            .map(power)
            .filter(|&power| !are_whole || power >= 0)
            .map(|power| (power as f64, label(1, power, is_plain)))
            .collect();
    }
    let unit = high.floor() as i64;
    if high - low >= 0.9 {
        let all =
            (low.floor() as i64..=unit).flat_map(|power| [1, 2, 5].map(|digit| (digit, power)));
        let ticks = all.map(|(digit, power)| {
            (libm::log10(digit as f64) + power as f64, label(digit, power, is_plain))
        });
        return ticks
            .filter(|(log, _)| {
                (low - 1e-9..=high + 1e-9).contains(log) && !(are_whole && *log < 0.0)
            })
            .collect();
    }
    let [low, high] = [low, high].map(|log| libm::pow(10.0, log - unit as f64));
    let step =
        TickStep::for_span(high - low, most_ticks.min(5), if are_whole { -unit } else { i64::MIN });
    step.between(low, high, unit)
        .map(|(value, label)| (libm::log10(value) + unit as f64, label))
        .collect()
}

/// Round whole numbers from `low` to `high`: at least one, and no more than about `most`.
pub fn whole_ticks(low: u64, high: u64, most: usize) -> Vec<u64> {
    let step = TickStep::for_span((high - low).max(1) as f64, most, 0);
    let step = step.digit as u64 * 10u64.pow(step.power as u32);
    let ticks: Vec<u64> = (low.div_ceil(step)..=high / step).map(|times| times * step).collect();
    match ticks.first() {
        // An axis reads better with its first value marked, where that crowds nothing.
        Some(&first) if first == low || (first - low) * 5 < step * 3 => ticks,
        _ => [low].into_iter().chain(ticks).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::exact::parse_number;

    fn labels(scale: Scale, values: &[&str]) -> String {
        let values: Vec<BigRational> =
            values.iter().map(|text| parse_number(text).unwrap()).collect();
        let axis = ValueAxis::of(scale, &values.iter().collect::<Vec<_>>(), &[], None, 6);
        for value in &values {
            assert!((0.0..=1.0).contains(&axis.place(value).unwrap()), "{value}");
        }
        axis.ticks.into_iter().map(|(_, label)| label).collect::<Vec<_>>().join(" | ")
    }

    #[test]
    fn linear_ticks() {
        assert_eq!(
            labels(Scale::Linear, &["5", "6.125", "8"]),
            "5.0 | 5.5 | 6.0 | 6.5 | 7.0 | 7.5 | 8.0"
        );
        assert_eq!(labels(Scale::Linear, &["1", "3"]), "1 | 2 | 3");
        assert_eq!(labels(Scale::Linear, &["8"]), "7 | 8 | 9");
        assert_eq!(labels(Scale::Linear, &["0", "0"]), "0 | 1");
        assert_eq!(labels(Scale::Linear, &["1", "1.6e400"]), "0 | 5 × 10³⁹⁹ | 10⁴⁰⁰ | 1.5 × 10⁴⁰⁰");
    }

    #[test]
    fn log_ticks() {
        assert_eq!(labels(Scale::Log, &["1", "4e20"]), "10⁰ | 10⁵ | 10¹⁰ | 10¹⁵ | 10²⁰");
        assert_eq!(
            labels(Scale::Log, &["1e-3", "1e999"]),
            "10⁰ | 10²⁰⁰ | 10⁴⁰⁰ | 10⁶⁰⁰ | 10⁸⁰⁰ | 10¹⁰⁰⁰"
        );
        assert_eq!(labels(Scale::Log, &["49", "76"]), "50 | 60 | 70");
        assert_eq!(labels(Scale::Log, &["8", "8"]), "5 | 10 | 20");
        assert_eq!(labels(Scale::Log, &["0", "1", "2000"]), "0 | 1 | 10 | 100 | 1,000");
    }

    #[test]
    fn whole_number_ticks() {
        assert_eq!(whole_ticks(1, 30, 8), [1, 5, 10, 15, 20, 25, 30]);
        assert_eq!(whole_ticks(3, 4, 8), [3, 4]);
        assert_eq!(whole_ticks(7, 7, 8), [7]);
    }
}
