//! From results to files on disk. Each group imports only from those above it.

mod limits;
mod numbers;
mod tex;

mod mathml;

pub mod page;

pub mod writing;

pub mod report;

pub mod figure;

pub mod render;

pub mod fill;
pub mod output;
