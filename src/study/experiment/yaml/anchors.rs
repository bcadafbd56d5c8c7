//! Refuses the one use of anchors that serde_yaml misreads.
//!
//! It numbers an anchor by how many names it has seen. So once a name is given again, the next
//! anchor takes the same number, and aliases of that name get the wrong value.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::diagnostic::{Error, Result, Source};

/// Telling an anchor from an `&` in text takes a reading of the file, so only this many get one.
const MOST_SUSPECTS: usize = 20;

pub fn check(source: &Source) -> Result<()> {
    let text = &*source.text;
    let anchors = marked(text, '&');
    let last_alias: HashMap<&str, usize> =
        marked(text, '*').into_iter().map(|(at, name)| (name, at)).collect();
    let mut seen = HashSet::new();
    let suspects = anchors[..anchors.len().saturating_sub(1)].iter().filter(|(at, name)| {
        !seen.insert(name) && last_alias.get(name).is_some_and(|alias| alias > at)
    });
    match suspects
        .enumerate()
        .find(|(rank, (at, _))| *rank == MOST_SUSPECTS || starts_a_token(text, *at))
    {
        Some((_, &(at, name))) => Err(Error::new(format!("the anchor `{name}` is defined twice"))
            .help("give each anchor its own name")
            .at(at..at + 1 + name.len())
            .within(source)),
        None => Ok(()),
    }
}

/// Each name that follows `sign` at the start of a word, with the place of the sign.
fn marked(text: &str, sign: char) -> Vec<(usize, &str)> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let named = |(at, _): (usize, &str)| {
        let name = text[at + 1..].split(|c| !in_name(c)).next()?;
        (!name.is_empty() && !text[..at].ends_with(in_name)).then_some((at, name))
    };
    text.match_indices(sign).filter_map(named).collect()
}

/// No token may start with `@`, but text and comments may hold one.
fn starts_a_token(text: &str, at: usize) -> bool {
    let probe = format!("{}@{}", &text[..at], &text[at + 1..]);
    serde_yaml::Deserializer::from_str(&probe)
        .any(|document| IgnoredAny::deserialize(document).is_err())
}
