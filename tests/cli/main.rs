//! The `toolkit` command, end to end.

mod check;
mod count;
mod docs;
mod figures;
mod lines;
mod messages;
mod project;
mod reports;
mod safety;
mod shipped;
mod solve;
mod spellings;
mod templates;
