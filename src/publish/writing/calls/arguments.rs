//! The text that a value becomes when it goes into a call.

use num_traits::Signed;
use tera::Value;

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::fraction;
use crate::publish::numbers;
use crate::publish::writing::language::piece::Piece;
use crate::publish::writing::language::tags::in_quotes;
use crate::publish::writing::language::values::Values;

/// A result is exact in it, and bracketed if a formula around it needs that.
pub fn text(values: &mut Values, name: &str, value: &Value) -> Result<String> {
    let mut yaml = |item: &Value| {
        let text = text(values, "", item)?;
        Ok(if item.is_string() { in_quotes(&text) } else { text })
    };
    if let Some(items) = value.as_array() {
        return Ok(format!("[{}]", items.iter().map(yaml).collect::<Result<Vec<_>>>()?.join(", ")));
    }
    if let Some(map) = value.as_map().filter(|_| !numbers::is_encoded(value)) {
        let entries = map.iter().map(|(key, item)| Ok(format!("{key}: {}", yaml(item)?)));
        return Ok(format!("{{{}}}", entries.collect::<Result<Vec<_>>>()?.join(", ")));
    }
    if value.is_undefined() {
        return Err(Error::new(format!("`{name}` is given a name that has no value"))
            .help("put text in quotes"));
    }
    let is_prose = ["title", "x_label", "y_label"].contains(&name);
    let text = values.as_string(value)?.to_string();
    values.replaced(&text, |_, piece| match piece {
        Piece::Number(numeral) if numeral.is_approximate() && !is_prose => {
            Err(Error::new(format!("`{name}` cannot take an approximate value"))
                .help("write its formula there instead"))
        }
        Piece::Number(numeral) if !is_prose => {
            let number = &numeral.value;
            let is_bare = !value.is_string() || number.is_integer() && !number.is_negative();
            Ok(if is_bare { fraction(number) } else { format!("({})", fraction(number)) })
        }
        Piece::Factors(factors) if !is_prose => Ok(format!("({factors})")),
        piece => piece.text().ok_or_else(|| {
            Error::new(format!("`{name}` cannot hold a reference or a block"))
                .help("put it in a caption, or in your own text")
        }),
    })
}
