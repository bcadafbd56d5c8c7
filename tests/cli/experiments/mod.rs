//! Experiments, and the reports that they make.

mod answers;
mod figures;
mod marks;
mod messages;
mod own_boards;
mod own_data;
mod pictures;
mod quantities;
mod questions;
mod reports;
mod spellings;
mod tables;
mod templates;
