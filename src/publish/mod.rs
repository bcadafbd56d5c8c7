//! From results to files on disk. Each group imports only from those above it.

mod mathml;
mod page;

pub mod report;

pub mod figure;

pub mod render;

pub mod output;
