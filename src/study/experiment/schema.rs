//! The JSON Schema of an experiment, made from the tables of keys.

use serde_json::{Value, json};

use super::keys::{EXPERIMENT, Form, Key};

/// The JSON Schema of an experiment, for editors.
pub fn schema() -> Value {
    let mut schema = Form::Fields(EXPERIMENT).schema();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("toolkit experiment");
    schema["anyOf"] = json!([{"required": ["parameters"]}, {"required": ["boards"]}]);
    schema
}

impl Form {
    fn schema(&self) -> Value {
        match self {
            Self::Scalar => json!({"type": ["string", "number", "boolean"]}),
            Self::Choice(names) => json!({"enum": names()}),
            Self::OpenChoice(names) => json!({"anyOf": [{"enum": names()}, {"type": "string"}]}),
            Self::Pairs(value) => json!({"type": "object", "additionalProperties": value.schema()}),
            Self::List(item) => {
                json!({"anyOf": [item.schema(), {"type": "array", "items": item.schema()}]})
            }
            Self::Either(one, other) => json!({"anyOf": [one.schema(), other.schema()]}),
            Self::Fields(keys) => {
                let property = |key: &Key| {
                    let schema = json!({"description": key.about, "anyOf": [key.form.schema(), {"type": "null"}]});
                    (key.name.to_owned(), schema)
                };
                json!({
                    "type": "object",
                    "properties": keys.iter().map(property).collect::<serde_json::Map<_, _>>(),
                    "patternProperties": {"^(_|<<)": {}},
                    "additionalProperties": false,
                })
            }
        }
    }
}
