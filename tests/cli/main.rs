//! The `toolkit` command, end to end.

mod commands;
mod experiments;
mod project;
mod promises;
mod writing;
