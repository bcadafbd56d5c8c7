//! Results and reports as bytes.

pub mod listing;
