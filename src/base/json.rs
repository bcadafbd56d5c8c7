//! Reads a JSON list an item at a time, so that a bad item stops it before the rest fills the memory.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, Deserializer, SeqAccess, Visitor};

use super::diagnostic::{Error, Result, excerpt};

/// Gives each item to `take`. An error is placed in the text, and `unreadable` words one of syntax.
pub fn each_item<T: DeserializeOwned>(
    list: &str,
    mut take: impl FnMut(T) -> Result<()>,
    unreadable: impl FnOnce(String) -> Error,
) -> Result<()> {
    let (mut json, mut refusal) = (serde_json::Deserializer::from_str(list), None);
    let is_taken = |item| take(item).map_err(|error| refusal = Some(error)).is_ok();
    let read = json.deserialize_seq(Items(is_taken, PhantomData)).and_then(|()| json.end());
    read.map_err(|cause| {
        let rows = list.split_inclusive('\n').take(cause.line().saturating_sub(1));
        let at = list.floor_char_boundary(rows.map(str::len).sum::<usize>() + cause.column());
        // The reader has gone past the commas and spaces after a bad item.
        let end = list[..at].trim_end_matches(|c: char| c == ',' || c.is_whitespace()).len();
        refusal.unwrap_or_else(|| unreadable(without_place(&cause))).at(end.saturating_sub(1)..end)
    })
}

/// The start of an error's message, which may quote the file at any length.
pub fn without_place(cause: &serde_json::Error) -> String {
    let message = cause.to_string();
    excerpt(message.rsplit_once(" at line ").map_or(&*message, |(what, _)| what))
}

struct Items<T, F>(F, PhantomData<T>);

impl<'de, T: DeserializeOwned, F: FnMut(T) -> bool> Visitor<'de> for Items<T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            if !(self.0)(item) {
                return Err(de::Error::custom("an item was refused"));
            }
        }
        Ok(())
    }
}
