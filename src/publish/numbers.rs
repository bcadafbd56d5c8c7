//! Exact numbers inside Tera, and the one set of filters that documents and templates put them through.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};
use tera::value::Key;
use tera::{Kwargs, Map, State, Tera, TeraResult, Value};

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{
    Rounded, Shown, Unit, compare, grouped, grouped_fraction, parse_number, whole,
};

/// The filters that say how to show a number, each with the arguments that it takes.
pub const FORMATS: [(&str, &[&str]); 7] = [
    ("grouped", &["separator"]),
    ("rounded", &["places"]),
    ("scientific", &["digits"]),
    ("readable", &[]),
    ("in_words", &[]),
    ("plain", &[]),
    ("math", &[]),
];
/// The filters that [`register_comparisons`] adds.
pub const COMPARISONS: [&str; 2] = ["compare", "sort_exact"];
const MOST_DIGITS: u32 = 10_000;
/// A key that nobody can type, which tells a result from a map of the author's.
const RESULT_KEY: &str = "\u{0}";

/// An exact number, and how the filters have asked for it to be shown.
#[derive(Clone)]
pub struct Numeral {
    pub value: BigRational,
    /// With none, it is shown whole.
    rounded: Option<Shown>,
    /// What goes before it in prose, if it is rounded.
    mark: &'static str,
    separator: String,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Prose,
    Plain,
    Latex,
}

impl Numeral {
    pub fn new(value: BigRational) -> Self {
        Self { value, rounded: None, mark: "", separator: ",".to_owned(), style: Style::Prose }
    }

    /// A decimal in a string keeps the places that it was written with.
    pub fn of(value: &Value) -> Option<Self> {
        let is_decimal = |text: &&str| text.contains('.') && !text.contains(['e', 'E', '/']);
        let as_written =
            |text: &str| Shown { digits: grouped(text), unit: Unit::One, is_exact: true };
        let rounded = value.as_str().map(str::trim).filter(is_decimal).map(as_written);
        Some(Self { rounded, ..Self::new(exact(value)?) })
    }

    /// With no grouping.
    pub fn plain(self) -> Self {
        Self { separator: String::new(), style: Style::Plain, ..self }
    }

    /// Puts it through one of the [`FORMATS`].
    pub fn formatted(self, filter: &str, arguments: &Kwargs) -> Result<Self> {
        let given = |name| arguments.get::<Value>(name).ok().flatten().map(|it| it.to_string());
        let digits = |name, default| {
            let Some(text) = given(name) else { return Ok(default) };
            text.parse().ok().filter(|&digits| digits <= MOST_DIGITS).ok_or_else(|| {
                Error::new(format!("`{name}` cannot be `{}`", excerpt(&text)))
                    .help(format!("choose a whole number, up to a limit of {MOST_DIGITS}"))
            })
        };
        let value = &self.value;
        let (shown, mark) = match filter {
            "rounded" => (Shown::padded(&Rounded::to_places(value, digits("places", 0)?)), ""),
            "scientific" => {
                (Shown::scientific(&Rounded::to_significant(value, digits("digits", 4)?)), "")
            }
            "readable" => (Shown::within(value, 24), "≈\u{a0}"),
            "in_words" => (Shown::briefly(value), "about "),
            "plain" => return Ok(self.plain()),
            "math" => return Ok(Self { style: Style::Latex, ..self }),
            _ => {
                let separator = given("separator").unwrap_or_else(|| ",".to_owned());
                return Ok(Self { separator, ..self });
            }
        };
        Ok(Self { rounded: Some(shown), mark, ..self })
    }

    /// About how many digits it prints.
    pub fn digits_shown(&self) -> u64 {
        let whole = (self.value.numer().bits() + self.value.denom().bits()) * 3 / 10;
        self.rounded.as_ref().map_or(whole, |shown| shown.digits.len() as u64)
    }

    pub fn is_plain(&self) -> bool {
        self.style == Style::Plain
    }

    /// Whether the filter `math` has asked for LaTeX.
    pub fn is_latex(&self) -> bool {
        self.style == Style::Latex
    }

    pub fn in_prose(&self) -> String {
        let text = match (&self.rounded, self.style) {
            (_, Style::Latex) if self.is_marked() => return format!(r"\approx {}", self.latex()),
            (_, Style::Latex) => return self.latex(),
            (Some(shown @ Shown { unit: Unit::PowerOfTen(power), .. }), Style::Plain) => {
                let mantissa = Shown { unit: Unit::One, ..shown.clone() };
                format!("{}e{power}", mantissa.after(self.mark))
            }
            (Some(shown), _) => shown.after(self.mark),
            (None, _) => grouped_fraction(&self.value),
        };
        let text = self.punctuated(&text, &self.separator, ",");
        if self.style == Style::Plain { text.replace('−', "-") } else { text }
    }

    /// Where points group the digits, a comma starts the decimals.
    fn punctuated(&self, digits: &str, separator: &str, comma: &str) -> String {
        let point = if self.separator == "." { comma } else { "." };
        Vec::from_iter(digits.split('.').map(|part| part.replace(',', separator))).join(point)
    }

    /// Whether a power or a factorial of it needs no brackets.
    pub fn is_atom(&self) -> bool {
        let is_one_piece = match &self.rounded {
            Some(shown) => matches!(shown.unit, Unit::One),
            None => self.value.is_integer(),
        };
        is_one_piece && !self.value.is_negative()
    }

    /// Whether mathematics must say that it is only about right.
    pub fn is_marked(&self) -> bool {
        self.rounded.as_ref().is_some_and(|shown| !shown.is_exact) && !self.mark.is_empty()
    }

    /// With no sign that it is rounded.
    pub fn latex(&self) -> String {
        let separator = match &*self.separator {
            "" => "",
            "." => "{.}",
            "," => "{,}",
            _ => r"\,",
        };
        let digits =
            |shown: &Shown| self.punctuated(&shown.digits.replace('−', "-"), separator, "{,}");
        let Some(shown) = &self.rounded else {
            let [top, bottom] = [self.value.numer().abs(), self.value.denom().clone()]
                .map(|part| digits(&Shown::exactly(&part)));
            let sign = if self.value.is_negative() { "-" } else { "" };
            return match self.value.is_integer() {
                true => format!("{sign}{top}"),
                false => format!(r"{sign}\frac{{{top}}}{{{bottom}}}"),
            };
        };
        match shown.unit {
            Unit::One => digits(shown),
            Unit::Named(name) => format!(r"{}\text{{ {name}}}", digits(shown)),
            Unit::PowerOfTen(power) => format!(r"{} \times 10^{{{power}}}", digits(shown)),
        }
    }
}

/// Refuses an argument that one of the [`FORMATS`] does not take. Names that start with `_` are ours.
pub fn check_arguments(known: &[&str], arguments: &Kwargs) -> Result<()> {
    let mut names = arguments.iter().map(|(name, _)| name.to_string());
    match names.find(|name| !name.starts_with('_') && !known.contains(&&**name)) {
        Some(name) if known.is_empty() => {
            Err(Error::unknown("argument", &name, known).help("this takes none"))
        }
        Some(name) => Err(Error::unknown("argument", &name, known)),
        None => Ok(()),
    }
}

/// A result as Tera holds it. A whole number that fits is an integer, of a kind that no typed
/// number has. Any other is a map of its lowest terms, so that equal results are equal values.
pub fn to_value(number: &BigRational) -> Value {
    let integer = |part: &BigInt| match part.to_i128() {
        Some(small @ 0..) => Value::from(small.unsigned_abs()),
        Some(negative) => Value::from(negative),
        None => Value::bytes(part.to_signed_bytes_le()),
    };
    let top = integer(number.numer());
    if number.is_integer() && !top.is_bytes() {
        return top;
    }
    let fields =
        [("numerator", top), ("denominator", integer(number.denom())), (RESULT_KEY, Value::none())];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map>().into()
}

/// Whether [`to_value`] made this, where a typed number such as a year was not.
pub fn is_result(value: &Value) -> bool {
    value.is_u128()
        || value.is_i128() && value.as_u128().is_none()
        || value.is_bytes()
        || value.as_map().is_some_and(|map| map.contains_key(&Key::Str(RESULT_KEY)))
}

/// A number, one in a string, or a ratio with its numerator and denominator.
pub fn exact(value: &Value) -> Option<BigRational> {
    let integer = |value: &Value| match value.as_bytes() {
        Some(bytes) => Some(BigInt::from_signed_bytes_le(bytes)),
        None => value.as_i128().map(BigInt::from).or_else(|| value.as_str()?.parse().ok()),
    };
    if value.is_map() {
        let part = |name| integer(value.get_from_path(name)?);
        let (top, bottom) = (part("numerator")?, part("denominator")?);
        return (bottom >= BigInt::one()).then(|| BigRational::new_raw(top, bottom));
    }
    match value.is_string() || value.is_f64() {
        true => parse_number(&value.to_string()),
        false => integer(value).map(whole),
    }
}

pub fn needs_a_number(value: &Value) -> String {
    format!("this filter needs a number, and was given {}", value.name())
}

pub fn register_comparisons(tera: &mut Tera) {
    tera.register_filter("compare", |value: &Value, arguments: Kwargs, _: &State| {
        let other = arguments.must_get::<Value>("to")?;
        TeraResult::Ok(compare(&must_be_exact(value)?, &must_be_exact(&other)?) as i64)
    });
    tera.register_filter("sort_exact", sort_exact);
}

fn must_be_exact(value: &Value) -> TeraResult<BigRational> {
    exact(value).ok_or_else(|| tera::Error::message(needs_a_number(value)))
}

/// From least to greatest. Undefined values come first, so that the last is the greatest.
fn sort_exact(items: &[Value], arguments: Kwargs, _: &State) -> TeraResult<Vec<Value>> {
    let attribute = arguments.get::<&str>("attribute")?;
    let mut keyed = Vec::new();
    for item in items {
        let key = attribute.map_or(Ok(item), |path| {
            item.get_from_path(path)
                .ok_or_else(|| tera::Error::message(format!("an item has no `{path}` to sort by")))
        })?;
        keyed.push(((!key.is_none()).then(|| must_be_exact(key)).transpose()?, item));
    }
    keyed.sort_by(|(a, _), (b, _)| match (a, b) {
        (Some(a), Some(b)) => compare(a, b),
        _ => a.is_some().cmp(&b.is_some()),
    });
    Ok(keyed.into_iter().map(|(_, item)| item.clone()).collect())
}
