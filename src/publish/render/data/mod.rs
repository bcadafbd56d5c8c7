//! Results as data for other programs, with every digit.

pub mod csv;
pub mod fields;
pub mod json;
pub mod listing;
pub mod plotted;
