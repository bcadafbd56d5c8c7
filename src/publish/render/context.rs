//! The report as a template's context, with rich text already written in the page's markup.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use tera::{Context, Value};

use super::markup::Markup;
use crate::base::diagnostic::{Error, Result};
use crate::publish::report::Span;

/// Each field of `fields` becomes a variable.
pub fn of(fields: &impl Serialize, markup: Markup) -> Result<Context> {
    let json = serde_json::to_value(fields)
        .map_err(|cause| Error::new(format!("cannot prepare a page: {cause}")))?;
    let mut context = Context::new();
    for (name, value) in json.as_object().into_iter().flatten() {
        context.insert_value(name.clone(), convert(value, markup));
    }
    Ok(context)
}

/// Plain strings stay plain, for tera to escape where they are used.
fn convert(json: &Json, markup: Markup) -> Value {
    match json {
        Json::Array(items) => {
            items.iter().map(|item| convert(item, markup)).collect::<Vec<_>>().into()
        }
        Json::Object(fields) => match fields.get("spans").and_then(Json::as_array) {
            Some(spans) => Value::safe_string(
                &spans.iter().filter_map(|span| write_span(span, markup)).collect::<String>(),
            ),
            None => fields
                .iter()
                .map(|(name, value)| (name.clone().into(), convert(value, markup)))
                .collect::<tera::Map>()
                .into(),
        },
        scalar => Value::from_serializable(scalar),
    }
}

fn write_span(span: &Json, markup: Markup) -> Option<String> {
    Some(match Span::deserialize(span).ok()? {
        Span::Plain(text) => markup.escape(&text),
        Span::Strong(text) => markup.strong(&text),
        Span::Code(code) => markup.code(&code),
        Span::CodeBlock(code) => markup.code_block(&code),
        Span::Math(latex) => markup.math(&latex, false),
        Span::DisplayMath(latex) => markup.math(&latex, true),
    })
}
