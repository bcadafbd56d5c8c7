//! Gives templates the filters for exact numbers. Tera's own arithmetic goes through floats.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use tera::{Error, Kwargs, State, Tera, Value};

use crate::publish::numbers::{self, Numeral};

pub const HELP: &str = "exact numbers take the filters `grouped`, `rounded`, `scientific`, \
    `readable`, `in_words`, `plain`, `math`, `compare` and `sort_exact`";

/// The misspelt arguments that filters have met. Stored templates may have some, so they only warn.
#[derive(Clone, Default)]
pub struct Warnings(Arc<Mutex<BTreeSet<String>>>);

impl Warnings {
    fn add(&self, warning: String) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(warning);
    }

    pub fn take(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub fn register(tera: &mut Tera, warnings: &Warnings) {
    for (filter, known) in numbers::FORMATS {
        let warnings = warnings.clone();
        tera.register_filter(filter, move |value: &Value, arguments: Kwargs, _: &State| {
            if let Err(error) = numbers::check_arguments(known, &arguments) {
                warnings.add(format!("in a template, `{filter}` ignores the {}", error.in_a_row()));
            }
            let numeral = Numeral::of(value)
                .ok_or_else(|| Error::message(numbers::needs_a_number(value)))?
                .formatted(filter, &arguments)
                .map_err(|error| Error::message(error.in_a_row()))?;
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
