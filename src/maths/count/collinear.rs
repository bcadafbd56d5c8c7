//! Sets of cells on one straight line.
