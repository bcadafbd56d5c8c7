//! Filters for exact numbers. Tera's own arithmetic goes through floats; these do not.

use num_rational::BigRational;
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::base::exact::{Rounded, fraction, grouped, parse_number, readable};

const MOST_DIGITS: u32 = 10_000;
pub const HELP: &str =
    "exact numbers take the filters `grouped`, `rounded`, `scientific` and `readable`";

pub fn register(tera: &mut Tera) {
    tera.register_filter(
        "grouped",
        |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<String> {
            // A decimal keeps the places that it was written with.
            let number = exact(value)?;
            let written = value.as_str().filter(|text| !text.contains(['e', 'E', '/']));
            let text = written.map_or_else(|| fraction(&number), |text| text.trim().to_owned());
            let separator = arguments.get::<&str>("separator")?.unwrap_or(",");
            Ok(text.split('/').map(grouped).collect::<Vec<_>>().join("/").replace(',', separator))
        },
    );
    tera.register_filter(
        "scientific",
        |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<String> {
            Ok(Rounded::to_significant(&exact(value)?, digits(&arguments, "digits", 4)?)
                .scientific())
        },
    );
    tera.register_filter(
        "rounded",
        |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<String> {
            Ok(Rounded::to_places(&exact(value)?, digits(&arguments, "places", 0)?).padded())
        },
    );
    tera.register_filter("readable", |value: &Value, _: Kwargs, _: &State| {
        exact(value).map(|number| readable(&number))
    });
}

fn digits(arguments: &Kwargs, name: &'static str, default: u32) -> TeraResult<u32> {
    Some(arguments.get(name)?.unwrap_or(default))
        .filter(|&digits| digits <= MOST_DIGITS)
        .ok_or_else(|| Error::message(format!("`{name}` is over the limit of {MOST_DIGITS}")))
}

/// A count, a number in a string, or a ratio with its numerator and denominator.
fn exact(value: &Value) -> TeraResult<BigRational> {
    let part =
        |name| value.get_from_path(name).and_then(Value::as_str).and_then(|text| text.parse().ok());
    let number = match (part("numerator"), part("denominator").filter(|bottom| *bottom > 0.into()))
    {
        (Some(top), Some(bottom)) => Some(BigRational::new_raw(top, bottom)),
        _ if value.is_string() || value.is_number() => parse_number(&value.to_string()),
        _ => None,
    };
    number.ok_or_else(|| {
        Error::message(format!("this filter needs a number, and was given {}", value.name()))
    })
}
