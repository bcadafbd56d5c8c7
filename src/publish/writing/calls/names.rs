//! The name of every function, filter and test that a tag may use.

use std::sync::LazyLock;

use crate::study::ask;

pub const OF_THE_PAGE: [&str; 8] =
    ["figure", "game", "table", "claim", "derivation", "findings", "reasons", "ref"];

pub fn functions() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| ask::functions().into_iter().chain(OF_THE_PAGE).collect());
    &NAMES
}

/// Filters and tests that only pick a value, or look at no more than its kind.
pub const PICKING: &str = "default first last nth get";
pub const PRESENCE: &str = "defined undefined none";
/// Filters that keep a string's handles whole.
pub const KEEPING: &str = "join safe str escape indent trim";
/// Filters that work on the text that a result shows.
pub const RESTYLING: &str = "upper lower capitalize title replace trim_start trim_end escape_html escape_xml newlines_to_br \
    split truncate wordcount";
/// Filters that look at how many items there are, and not into them.
pub const COUNTING: &str = "length reverse keys values pairs";
pub const READING: &str = "sort unique group_by int abs pluralize";
pub const THROUGH_FLOATS: &str = "round float";
pub const TESTS: &str = "string number map bool array integer float iterable odd even divisible_by \
    starting_with ending_with containing";

/// Tera's own filters.
pub fn filters() -> impl Iterator<Item = &'static str> {
    [PICKING, KEEPING, RESTYLING, COUNTING, READING, THROUGH_FLOATS].into_iter().flat_map(words)
}

pub fn tests() -> impl Iterator<Item = &'static str> {
    [PRESENCE, TESTS].into_iter().flat_map(words)
}

pub fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split_whitespace()
}
