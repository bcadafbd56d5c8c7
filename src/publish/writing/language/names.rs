//! Every filter and test that a tag may use.

use crate::base::diagnostic::{Error, Result};

/// A filter or a test.
pub struct Known {
    pub name: &'static str,
    pub reads: Reads,
    pub arguments: &'static [&'static str],
}

/// What a filter or a test looks at, which says how a value must be made ready for it.
#[derive(Clone, Copy, PartialEq)]
pub enum Reads {
    /// No more than the kind of a value, which may have none.
    Presence,
    /// The items of a list or a map, and not into them.
    Items,
    /// Text, in which it keeps each handle whole.
    Handles,
    /// The text that a result shows.
    Shown,
    Order,
    Number,
    /// A number, which it turns into text.
    Format,
    /// `path` and `json`, which each have a rule of their own.
    Special,
}

const fn known(name: &'static str, reads: Reads, arguments: &'static [&'static str]) -> Known {
    Known { name, reads, arguments }
}

pub static FILTERS: &[Known] = &[
    known("grouped", Reads::Format, &["separator"]),
    known("rounded", Reads::Format, &["places"]),
    known("percent", Reads::Format, &["places"]),
    known("scientific", Reads::Format, &["digits"]),
    known("readable", Reads::Format, &[]),
    known("in_words", Reads::Format, &[]),
    known("plain", Reads::Format, &[]),
    known("math", Reads::Format, &[]),
    known("path", Reads::Special, &[]),
    known("json", Reads::Special, &[]),
    known("default", Reads::Presence, &["value", "boolean"]),
    known("first", Reads::Items, &[]),
    known("last", Reads::Items, &[]),
    known("nth", Reads::Items, &["n"]),
    known("get", Reads::Items, &["key", "default"]),
    known("length", Reads::Items, &[]),
    known("reverse", Reads::Items, &[]),
    known("keys", Reads::Items, &[]),
    known("values", Reads::Items, &[]),
    known("pairs", Reads::Items, &[]),
    known("join", Reads::Handles, &["sep"]),
    known("safe", Reads::Handles, &[]),
    known("str", Reads::Handles, &[]),
    known("escape", Reads::Handles, &[]),
    known("indent", Reads::Handles, &["width", "indentation", "first", "blank"]),
    known("trim", Reads::Handles, &["pat"]),
    known("upper", Reads::Shown, &[]),
    known("lower", Reads::Shown, &[]),
    known("capitalize", Reads::Shown, &[]),
    known("title", Reads::Shown, &[]),
    known("replace", Reads::Shown, &["from", "to"]),
    known("trim_start", Reads::Shown, &["pat"]),
    known("trim_end", Reads::Shown, &["pat"]),
    known("escape_html", Reads::Shown, &[]),
    known("escape_xml", Reads::Shown, &[]),
    known("newlines_to_br", Reads::Shown, &[]),
    known("split", Reads::Shown, &["pat"]),
    known("truncate", Reads::Shown, &["length", "end"]),
    known("wordcount", Reads::Shown, &[]),
    known("sort", Reads::Order, &["attribute"]),
    known("sort_exact", Reads::Order, &["attribute"]),
    known("unique", Reads::Order, &[]),
    known("group_by", Reads::Order, &["attribute"]),
    known("compare", Reads::Number, &["to"]),
    known("int", Reads::Number, &["base"]),
    known("float", Reads::Number, &[]),
    known("abs", Reads::Number, &[]),
    known("round", Reads::Number, &["method", "precision"]),
    known("pluralize", Reads::Number, &["singular", "plural"]),
];

pub static TESTS: &[Known] = &[
    known("defined", Reads::Presence, &[]),
    known("undefined", Reads::Presence, &[]),
    known("none", Reads::Presence, &[]),
    known("string", Reads::Presence, &[]),
    known("number", Reads::Presence, &[]),
    known("map", Reads::Presence, &[]),
    known("bool", Reads::Presence, &[]),
    known("array", Reads::Presence, &[]),
    known("integer", Reads::Presence, &[]),
    known("float", Reads::Presence, &[]),
    known("iterable", Reads::Presence, &[]),
    known("odd", Reads::Number, &[]),
    known("even", Reads::Number, &[]),
    known("divisible_by", Reads::Number, &["divisor"]),
    known("starting_with", Reads::Shown, &["pat"]),
    known("ending_with", Reads::Shown, &["pat"]),
    known("containing", Reads::Items, &["pat"]),
];

/// `what` is the noun for the entries of `list`.
pub fn find(what: &str, name: &str, list: &'static [Known]) -> Result<&'static Known> {
    let names = || Vec::from_iter(list.iter().map(|known| known.name));
    list.iter().find(|known| known.name == name).ok_or_else(|| Error::unknown(what, name, &names()))
}

impl Known {
    pub fn check_argument(&self, name: &str) -> Result<()> {
        match self.arguments {
            known if known.contains(&name) => Ok(()),
            [] => Err(Error::unknown("argument", name, &[]).help("this takes none")),
            known => Err(Error::unknown("argument", name, known)),
        }
    }
}
