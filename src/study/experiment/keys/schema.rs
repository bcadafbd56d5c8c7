//! The JSON Schema of an experiment, made from the tables of keys.

use serde_json::{Value, json};

use super::{EXPERIMENT, Form, Key, metric_names};

/// The JSON Schema of an experiment, for editors.
pub fn schema() -> Value {
    let mut schema = Form::Fields(EXPERIMENT).schema();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("toolkit experiment");
    // A document's front matter may name no boards, but then it has nothing to measure.
    schema["dependencies"]["metrics"] =
        json!({"anyOf": [{"required": ["parameters"]}, {"required": ["boards"]}]});
    schema["description"] =
        json!("The clean spellings of the format. The command reads some others too.");
    schema["properties"]["version"]["enum"] = json!([1, "1", null]);
    schema["definitions"] = json!({"metric": {"anyOf": [{"enum": metric_names()}, {"type": "string", "pattern": "[-+*/^(]"}]}});
    schema["definitions"]["chart"] = Form::Fields(super::CHART).schema();
    // With no columns of the user's own, a metric is one of the catalogue's, or a formula.
    let known = json!({"$ref": "#/definitions/metric"});
    schema["if"] = json!({"not": {"anyOf": [{"required": ["columns"]}, {"required": ["data"]}]}});
    schema["then"] = json!({"properties": {"metrics": {"anyOf": [known, {"type": ["array", "null"], "items": known}]}}});
    schema
}

impl Form {
    fn schema(&self) -> Value {
        match self {
            Self::Scalar => json!({"type": ["string", "number", "boolean"]}),
            Self::Chart => json!({"$ref": "#/definitions/chart"}),
            Self::Choice(names) => json!({"enum": names()}),
            Self::Needing(names, fields) => {
                let mut schema = fields.schema();
                schema["oneOf"] = names.iter().map(|name| json!({"required": [name]})).collect();
                schema
            }
            Self::OpenChoice(names) => json!({"anyOf": [{"enum": names()}, {"type": "string"}]}),
            Self::Pairs(value) => json!({"type": "object", "additionalProperties": value.schema()}),
            Self::List(item) => {
                json!({"anyOf": [item.schema(), {"type": "array", "items": item.schema()}]})
            }
            Self::ListOf(item) => json!({"type": "array", "items": item.schema()}),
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
