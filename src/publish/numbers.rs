//! Exact numbers inside Tera, and the ways to show them.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};
use tera::value::Key;
use tera::{Kwargs, Map, Value};

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::{Rounded, Shown, Unit, grouped, grouped_fraction, parse_number, whole};
use crate::base::exact::{decimal, power, signed_digits};
use crate::maths::formula::Approximate;

const ABOUT: &str = "≈\u{a0}";
pub const MOST_DIGITS: u32 = 10_000;
/// A key that nobody can type, which tells a number from a map of the author's. Its value says
/// whether the number is typed.
const TYPED_KEY: &str = "\u{0}";

type Rounding = Box<dyn Fn(&BigRational) -> Shown>;

/// An exact number, and how the filters have asked for it to be shown.
#[derive(Clone)]
pub struct Numeral {
    pub value: BigRational,
    /// If it is this number, `value` is only near it.
    approximate: Option<Box<Approximate>>,
    /// With none, it is shown whole.
    rounded: Option<Shown>,
    /// What goes before it in prose, if it is rounded.
    mark: &'static str,
    /// Whether a filter has chosen the digits of an approximate value, so that a program can have them.
    is_chosen: bool,
    separator: String,
    style: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Prose,
    /// As in prose, even for a program.
    Grouped,
    Plain,
    Latex,
}

impl Numeral {
    pub fn new(value: BigRational) -> Self {
        Self {
            value,
            approximate: None,
            rounded: None,
            mark: "",
            is_chosen: false,
            separator: ",".to_owned(),
            style: Style::Prose,
        }
    }

    pub fn approximately(number: Approximate) -> Self {
        let (rounded, exact) =
            (Some(number.shown(|near| Shown::within(near, 0))), Self::new(number.near().clone()));
        Self { approximate: Some(Box::new(number)), rounded, mark: ABOUT, ..exact }
    }

    pub fn is_approximate(&self) -> bool {
        self.approximate.is_some()
    }

    /// A typed decimal stays one, and in a string it keeps the places that it was written with.
    pub fn of(value: &Value) -> Option<Self> {
        let number = exact(value)?;
        let is_decimal = |text: &String| text.contains('.') && !text.contains(['e', 'E', '/']);
        let digits = match value.as_str() {
            Some(text) => Some(text.trim().to_owned()),
            None => is_typed(value).then(|| as_decimal(&number)).flatten(),
        };
        let shown = |text| Shown { digits: grouped(text), unit: Unit::One, is_exact: true };
        Some(Self { rounded: digits.filter(is_decimal).map(shown), ..Self::new(number) })
    }

    /// With no grouping.
    pub fn plain(self) -> Self {
        Self { separator: String::new(), style: Style::Plain, ..self }
    }

    /// Puts it through one of the filters that say how to show a number.
    pub fn formatted(self, filter: &str, arguments: &Kwargs) -> Result<Self> {
        let given = |name| arguments.get::<Value>(name).ok().flatten().map(|it| it.to_string());
        let digits = |name, default| {
            let Some(text) = given(name) else { return Ok(default) };
            text.parse().ok().filter(|&digits| digits <= MOST_DIGITS).ok_or_else(|| {
                Error::new(format!("`{name}` cannot be `{}`", excerpt(&text)))
                    .help(format!("choose a whole number, up to a limit of {MOST_DIGITS}"))
            })
        };
        let (show, mark): (Rounding, _) = match filter {
            "rounded" => {
                let places = digits("places", 0)?;
                (Box::new(move |value| Shown::padded(&Rounded::to_places(value, places))), "")
            }
            "percent" => {
                let places = digits("places", 1)?;
                (Box::new(move |value| Shown::percent(value, places)), "")
            }
            "scientific" => {
                let count = digits("digits", 4)?;
                (
                    Box::new(move |value| {
                        Shown::scientific(&Rounded::to_significant(value, count))
                    }),
                    "",
                )
            }
            "readable" => (Box::new(|value| Shown::within(value, 24)), ABOUT),
            "in_words" => (Box::new(Shown::briefly), "about "),
            "plain" if self.is_approximate() => return Ok(Self { mark: "", ..self.plain() }),
            "plain" => return Ok(self.plain()),
            "math" => return Ok(Self { style: Style::Latex, ..self }),
            _ => {
                let separator = given("separator").unwrap_or_else(|| ",".to_owned());
                let style = if self.style == Style::Prose { Style::Grouped } else { self.style };
                return Ok(Self { separator, style, ..self });
            }
        };
        let Some(number) = &self.approximate else {
            return Ok(Self { rounded: Some(show(&self.value)), mark, ..self });
        };
        let shown = number.in_full(show).map_err(|_| {
            Error::new("so many digits of this approximate value cannot be had")
                .help("ask for fewer")
        })?;
        let is_bare = self.style == Style::Plain;
        Ok(Self {
            rounded: Some(shown),
            mark: if mark.is_empty() && !is_bare { ABOUT } else { mark },
            is_chosen: true,
            ..self
        })
    }

    /// About how many digits it prints.
    pub fn digits_shown(&self) -> u64 {
        let whole = (self.value.numer().bits() + self.value.denom().bits()) * 3 / 10;
        self.rounded.as_ref().map_or(whole, |shown| shown.digits.len() as u64)
    }

    /// Whether it is not rounded, so that what is computed from it is what a reader expects.
    pub fn shows_its_value(&self) -> bool {
        self.rounded.as_ref().is_none_or(|shown| shown.is_exact)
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

    /// Its digits are grouped only if a filter has asked for that.
    pub fn for_program(&self) -> String {
        match self.style {
            Style::Prose if self.is_chosen && self.mark == ABOUT => {
                Self { mark: "", ..self.clone().plain() }.in_prose()
            }
            Style::Prose => self.clone().plain().in_prose(),
            _ => self.in_prose().replace('−', "-"),
        }
    }

    /// Where points group the digits, a comma starts the decimals.
    fn punctuated(&self, digits: &str, separator: &str, comma: &str) -> String {
        let point = if self.separator == "." { comma } else { "." };
        Vec::from_iter(digits.split('.').map(|part| part.replace(',', separator))).join(point)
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
            Unit::Percent => format!(r"{}\%", digits(shown)),
            Unit::Named(name) => format!(r"{}\text{{ {name}}}", digits(shown)),
            Unit::PowerOfTen(power) => format!(r"{} \times 10^{{{power}}}", digits(shown)),
        }
    }
}

/// A result as Tera holds it. A whole number that fits is an integer, of a kind that no typed
/// number has. Any other is a map of its lowest terms, so that equal results are equal values.
pub fn to_value(number: &BigRational) -> Value {
    let top = integer(number.numer());
    if number.is_integer() && !top.is_bytes() { top } else { as_map(number, false) }
}

/// A number made only of typed ones. A float is only a carrier, of the decimal that it prints.
pub fn typed(number: &BigRational) -> Value {
    if let Some(small) = number.numer().to_i64().filter(|_| number.is_integer()) {
        return small.into();
    }
    let is_short = number.numer().bits() + number.denom().bits() < 128 && !number.is_integer();
    let decimal = is_short.then(|| as_decimal(number)).flatten();
    let carrier = |text: String| {
        Some(Value::from(text.parse::<f64>().ok()?)).filter(|float| float.to_string() == text)
    };
    decimal.and_then(carrier).unwrap_or_else(|| as_map(number, true))
}

fn integer(number: &BigInt) -> Value {
    match number.to_i128() {
        Some(small @ 0..) => Value::from(small.unsigned_abs()),
        Some(negative) => Value::from(negative),
        None => Value::bytes(number.to_signed_bytes_le()),
    }
}

fn as_map(number: &BigRational, is_typed: bool) -> Value {
    let [top, bottom] = [number.numer(), number.denom()].map(integer);
    let fields = [("numerator", top), ("denominator", bottom), (TYPED_KEY, is_typed.into())];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect::<Map>().into()
}

/// All of its decimal, if that ends.
fn as_decimal(number: &BigRational) -> Option<String> {
    let twos = number.denom().trailing_zeros()?;
    let rest = number.denom().magnitude() >> twos;
    let fives = (rest.bits() as f64 / 5f64.log2()) as u64;
    let places = u32::try_from(twos.max(fives)).ok()?;
    (power(5u8, fives) == rest).then(|| Rounded::to_places(number, places).plain())
}

/// For a map that holds a number of ours, whether that is typed.
fn typed_flag(value: &Value) -> Option<bool> {
    value.as_map()?.get(&Key::Str(TYPED_KEY))?.as_bool()
}

/// Whether this is a number in a form that Tera takes for something else.
pub fn is_encoded(value: &Value) -> bool {
    value.is_bytes() || typed_flag(value).is_some()
}

pub fn is_typed(value: &Value) -> bool {
    typed_flag(value).unwrap_or(value.is_number() && !is_result(value))
}

/// One of our numbers as JSON. A result is text, or has parts that are, as in data.json.
pub fn json(value: &Value) -> Option<String> {
    let number = (is_encoded(value) || is_result(value)).then(|| exact(value))??;
    let decimal = is_typed(value).then(|| as_decimal(&number)).flatten();
    Some(decimal.unwrap_or_else(|| match number.is_integer() {
        true => format!("\"{number}\""),
        false => ratio_json(&number).to_string(),
    }))
}

/// The decimal of an approximate value, as data.json has one.
pub fn approximate_decimal(value: &Value) -> Option<&str> {
    value.get_from_path("numerator").filter(|it| it.is_none())?;
    value.get_from_path("decimal")?.as_str()
}

/// A ratio in JSON.
pub fn ratio_json(ratio: &BigRational) -> serde_json::Value {
    let [top, bottom] = [ratio.numer(), ratio.denom()].map(signed_digits);
    serde_json::json!({"numerator": top, "denominator": bottom, "decimal": decimal(ratio)})
}

/// Whether [`to_value`] made this, where a typed number such as a year was not.
pub fn is_result(value: &Value) -> bool {
    value.is_u128()
        || value.is_i128() && value.as_u128().is_none()
        || value.is_bytes()
        || typed_flag(value) == Some(false)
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
