//! Messages, progress, reading files, and big numbers. It knows nothing of boards.

pub mod diagnostic;
pub mod exact;
pub mod front_matter;
pub mod input;
pub mod json;
pub mod memo;
pub mod origin;
#[cfg(feature = "cli")]
pub mod path;
pub mod pipeline;
pub mod progress;
pub mod spreadsheet;
pub mod symbols;
