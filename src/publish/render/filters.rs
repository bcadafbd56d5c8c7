//! Gives templates the filters for exact numbers. Tera's own arithmetic goes through floats.

use tera::{Error, Kwargs, State, Tera, Value};

use crate::base::diagnostic;
use crate::publish::numbers::{self, Numeral};

pub const HELP: &str = "exact numbers take the filters `grouped`, `rounded`, `scientific`, \
    `readable`, `in_words`, `plain`, `math`, `compare` and `sort_exact`";

pub fn register(tera: &mut Tera) {
    for (filter, known) in numbers::FORMATS {
        tera.register_filter(filter, move |value: &Value, arguments: Kwargs, _: &State| {
            let refusal = |error: diagnostic::Error| Error::message(error.in_a_row());
            numbers::check_arguments(known, &arguments).map_err(refusal)?;
            let numeral = Numeral::of(value)
                .ok_or_else(|| Error::message(numbers::needs_a_number(value)))?
                .formatted(filter, &arguments)
                .map_err(refusal)?;
            Ok(match filter {
                // A template may be writing JSON or CSV, where a grouped number would break.
                "rounded" => Value::from(numeral.plain().in_prose()),
                "math" => Value::safe_string(&numeral.in_prose()),
                _ => Value::from(numeral.in_prose()),
            })
        });
    }
    numbers::register_comparisons(tera);
    tera.register_filter("json", |value: &Value, _: Kwargs, _: &State| {
        serde_json::to_string(value).map_err(|cause| Error::message(cause.to_string()))
    });
}
