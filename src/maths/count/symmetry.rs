//! Symmetries of a board, and orbits of its cells.
