//! Looks inside Tera's values and arguments.

use tera::{Kwargs, Value};

use super::piece::{self, Segment, UNKNOWN};

/// Whether this value, or any inside it, passes the test.
pub fn contains(value: &Value, test: &impl Fn(&Value) -> bool) -> bool {
    let items = value.as_array().into_iter().flatten();
    let fields = value.as_map().into_iter().flat_map(|map| map.values());
    test(value) || items.chain(fields).any(|inner| contains(inner, test))
}

pub fn has_handle(value: &Value) -> bool {
    value.as_str().is_some_and(|text| text.contains(piece::is_reserved))
}

pub fn is_unknown(value: &Value) -> bool {
    contains(value, &|value| {
        let mut parts = value.as_str().into_iter().flat_map(piece::segments);
        parts.any(|part| part == Segment::Handle(UNKNOWN))
    })
}

/// It has no value if it is not given.
pub fn argument(arguments: &Kwargs, name: &str) -> Value {
    let found = arguments.iter().find(|(given, _)| given.as_str() == Some(name));
    found.map_or_else(Value::undefined, |(_, value)| value.clone())
}
