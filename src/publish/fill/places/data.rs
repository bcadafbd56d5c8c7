//! The places of JSON and CSV, which go by their quotes.

use std::ops::Range;

use super::map::{Map, Place, Reader};

pub fn paint_json(map: &mut Map, text: &str, span: Range<usize>) {
    paint(map, text, span, [Reader::JsonValue, Reader::JsonString], Some(b'\\'));
}

pub fn paint_csv(map: &mut Map, text: &str) {
    paint(map, text, 0..text.len(), [Reader::Field, Reader::QuotedField], None);
}

/// `readers` are those outside quotes and inside them.
fn paint(map: &mut Map, text: &str, span: Range<usize>, readers: [Reader; 2], escape: Option<u8>) {
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, byte) in span.clone().zip(text[span].bytes()) {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = Some(byte) == escape && !is_escaped;
        map.paint(at..at + 1, Place::Program(readers[usize::from(is_quoted)]));
    }
}
