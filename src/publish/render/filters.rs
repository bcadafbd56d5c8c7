//! Filters for exact numbers. Tera's own arithmetic goes through floats; these do not.

use num_rational::BigRational;
use tera::{Error, Kwargs, State, Tera, TeraResult, Value};

use crate::base::exact::{
    Rounded, compare, grouped, grouped_fraction, in_words, parse_number, readable,
};

const MOST_DIGITS: u32 = 10_000;
pub const HELP: &str = "exact numbers take the filters `grouped`, `rounded`, `scientific`, \
    `readable`, `in_words`, `compare` and `sort_exact`";

pub fn register(tera: &mut Tera) {
    tera.register_filter(
        "grouped",
        |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<String> {
            // A decimal keeps the places that it was written with.
            let number = exact(value)?;
            let written = value.as_str().filter(|text| !text.contains(['e', 'E', '/']));
            let text =
                written.map_or_else(|| grouped_fraction(&number), |text| grouped(text.trim()));
            let separator = arguments.get::<&str>("separator")?.unwrap_or(",");
            Ok(text.replace(',', separator))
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
    tera.register_filter("in_words", |value: &Value, _: Kwargs, _: &State| {
        exact(value).map(|number| in_words(&number))
    });
    tera.register_filter(
        "compare",
        |value: &Value, arguments: Kwargs, _: &State| -> TeraResult<i64> {
            Ok(compare(&exact(value)?, &exact(&arguments.must_get::<Value>("to")?)?) as i64)
        },
    );
    tera.register_filter("sort_exact", sort_exact);
    tera.register_filter("json", |value: &Value, _: Kwargs, _: &State| {
        serde_json::to_string(value).map_err(|cause| Error::message(cause.to_string()))
    });
}

/// From least to greatest. Undefined values come first, so that the last is the greatest.
fn sort_exact(items: &[Value], arguments: Kwargs, _: &State) -> TeraResult<Vec<Value>> {
    let attribute = arguments.get::<&str>("attribute")?;
    let mut keyed = Vec::new();
    for item in items {
        let key = attribute.map_or(Ok(item), |path| {
            item.get_from_path(path)
                .ok_or_else(|| Error::message(format!("an item has no `{path}` to sort by")))
        })?;
        keyed.push(((!key.is_none()).then(|| exact(key)).transpose()?, item));
    }
    keyed.sort_by(|(a, _), (b, _)| match (a, b) {
        (Some(a), Some(b)) => compare(a, b),
        _ => a.is_some().cmp(&b.is_some()),
    });
    Ok(keyed.into_iter().map(|(_, item)| item.clone()).collect())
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
