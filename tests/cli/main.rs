//! The `toolkit` command, end to end.

mod answers;
mod audit;
mod check;
mod count;
mod docs;
mod documents;
mod figures;
mod formula;
mod layers;
mod lines;
mod messages;
mod own_boards;
mod pictures;
mod play;
mod portable;
mod project;
mod prose;
mod questions;
mod release;
mod reports;
mod safety;
mod shipped;
mod solve;
mod spellings;
mod templates;
mod values;
