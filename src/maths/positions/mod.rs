//! Counts of positions and games.
