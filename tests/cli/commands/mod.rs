//! Each command, as a user runs it.

mod audit;
mod check;
mod count;
mod draw;
mod flags;
mod formula;
mod games;
mod lines;
mod play;
mod solve;
