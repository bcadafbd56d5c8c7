//! Keeps text as text in a JSON or CSV template, where that depends on the quotes around it.

use tera::{Kwargs, State, Value};

use crate::base::diagnostic::{Error, Result, excerpt};
use crate::publish::writing::language::inspect::argument;
use crate::publish::writing::language::operation::Operation;
use crate::publish::writing::language::values::Values;

/// What parts the fields and the rows of a CSV file.
const SEPARATORS: [char; 5] = [',', ';', '\t', '\r', '\n'];

/// Where a tag stands.
#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    /// The escapes of its markup are enough, or there are none.
    Unneeded,
    InJsonString,
    InQuotedField,
    WholeField,
    PartOfField,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Json,
    Csv,
    Other,
}

/// Reads the text between a template's tags.
pub struct Scanner {
    format: Format,
    is_in_quotes: bool,
    is_in_field: bool,
}

impl Scanner {
    pub fn of_file(name: &str) -> Self {
        let format = match name.rsplit('.').next() {
            Some("json") => Format::Json,
            Some("csv") => Format::Csv,
            _ => Format::Other,
        };
        Self { format, is_in_quotes: false, is_in_field: false }
    }

    pub fn read(&mut self, text: &str) {
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            match character {
                '\\' if self.format == Format::Json => drop(characters.next()),
                '"' => self.is_in_quotes = !self.is_in_quotes,
                _ => {}
            }
        }
        self.is_in_field = text.ends_with(|c| !SEPARATORS.contains(&c));
    }

    pub fn at_tag(&self, after: &str) -> Quoting {
        let goes_on = after.starts_with(|c| c != '{' && !SEPARATORS.contains(&c));
        match (self.format, self.is_in_quotes) {
            (Format::Json, true) => Quoting::InJsonString,
            (Format::Csv, true) => Quoting::InQuotedField,
            (Format::Csv, false) if self.is_in_field || goes_on => Quoting::PartOfField,
            (Format::Csv, false) => Quoting::WholeField,
            (Format::Json, false) | (Format::Other, _) => Quoting::Unneeded,
        }
    }
}

impl Quoting {
    pub fn apply(
        self,
        operation: Operation,
        value: &Value,
        given: &Kwargs,
        state: &State,
    ) -> Result<Value> {
        let values = &mut Values::of_template();
        let print = Operation::Print { is_whole: false };
        match (operation, value.as_array()) {
            (Operation::Print { .. }, _) => {
                self.quoted(values.apply(operation, value, given, state)?)
            }
            // A list that is joined by a separator is a row, and each item is a field.
            (Operation::Filter(filter), Some(items))
                if filter.name == "join"
                    && matches!(self, Self::WholeField | Self::PartOfField)
                    && are_separators(&argument(given, "sep").to_string()) =>
            {
                let fields =
                    items.iter().map(|item| Self::WholeField.apply(print, item, given, state));
                let fields = fields.collect::<Result<Vec<_>>>()?.into();
                Ok(values.apply(operation, &fields, given, state)?.mark_safe())
            }
            _ => values.apply(operation, value, given, state),
        }
    }

    fn quoted(self, value: Value) -> Result<Value> {
        let Some(text) = value.as_str().filter(|_| !value.is_safe()) else { return Ok(value) };
        let breaks_field = || text.contains(|c| c == '"' || SEPARATORS.contains(&c));
        Ok(match self {
            Self::InJsonString => in_json_string(text).into(),
            Self::InQuotedField => in_quoted_field(text).into(),
            _ if self == Self::Unneeded || !breaks_field() || are_separators(text) => value,
            Self::WholeField => format!("\"{}\"", in_quoted_field(text)).into(),
            _ => {
                return Err(Error::new(format!("`{}` would break this field", excerpt(text)))
                    .help("put the whole field in double quotes"));
            }
        })
    }
}

/// Such text is the template's own, as in `{{ "," if not loop.last else "" }}`.
fn are_separators(text: &str) -> bool {
    text.contains(SEPARATORS) && text.trim_matches(' ').trim_matches(SEPARATORS).is_empty()
}

/// As it stands between the quotes of a JSON string.
pub fn in_json_string(text: &str) -> String {
    let string = serde_json::json!(text).to_string();
    string[1..string.len() - 1].to_owned()
}

/// As it stands between the quotes of a CSV field.
pub fn in_quoted_field(text: &str) -> String {
    text.replace('"', "\"\"")
}
