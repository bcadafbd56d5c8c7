//! The closed forms that entries of the catalogue carry.

#[derive(Clone, Copy, Debug)]
pub struct Entry;

pub const CELLS: Entry = Entry;
pub const LINES: Entry = Entry;
pub const LINES_PER_CELL: Entry = Entry;
pub const GROWTH: Entry = Entry;
pub const LINES_PER_CELL_GROWTH: Entry = Entry;
pub const DIRECTIONS: Entry = Entry;
pub const COLLINEAR_SETS: Entry = Entry;
