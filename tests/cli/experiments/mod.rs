//! Experiments, and the reports that they make.

mod answers;
mod figures;
mod messages;
mod own_boards;
mod pictures;
mod questions;
mod reports;
mod spellings;
mod templates;
