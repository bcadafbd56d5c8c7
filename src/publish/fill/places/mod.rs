//! Says what reads each byte of a host's file, from one forward scan.
//!
//! A byte is prose or mathematics only where the host is known to set it so. A program may read
//! any other. The scans see zeros in place of our calls.

mod data;
mod html;
mod latex;
mod map;
mod markdown;
mod overlay;
mod typst;

use crate::publish::render::Host;

pub use map::{Map, Place, Reader};

/// The scan starts at the byte `body`.
pub fn of(host: Host, text: &str, body: usize) -> Map {
    let (mut map, span) = (Map::new(text.len()), body..text.len());
    match host {
        Host::Markdown | Host::Quarto => markdown::paint(&mut map, text, span.clone(), host),
        Host::Html => html::paint(&mut map, text, span.clone()),
        Host::Latex => latex::paint(&mut map, text, span.clone(), Place::Sentence),
        Host::Typst => typst::paint(&mut map, text),
        Host::Json => data::paint_json(&mut map, text, span.clone()),
        Host::Csv => data::paint_csv(&mut map, text),
        Host::Other => map.paint(span.clone(), Place::Program(Reader::Unknown)),
    }
    if matches!(host, Host::Markdown | Host::Quarto | Host::Html) {
        overlay::paint(&mut map, text, body, host);
    }
    map
}
