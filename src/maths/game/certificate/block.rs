//! The game inside one block: the attacker wants a whole segment, and the defender only blocks.

use std::collections::HashMap;

use crate::maths::any_board::Cell;

/// A block's game has up to 3 to this power positions.
pub const MAX_BLOCK_CELLS: usize = 16;

/// A set of the block's cells, as bits.
pub type Cells = u16;

/// A block with its cells numbered in order of first mention, so that like blocks look the same.
pub struct NumberedBlock {
    pub cells: Vec<Cell>,
    pub segments: Vec<Cells>,
}

impl NumberedBlock {
    /// `None` if the block has too many cells.
    pub fn of(block: &[Vec<Cell>]) -> Option<Self> {
        let (mut cells, mut segments) = (Vec::new(), Vec::new());
        for segment in block {
            let mut bits = 0;
            for cell in segment {
                let number = cells.iter().position(|known| known == cell).unwrap_or(cells.len());
                if number == MAX_BLOCK_CELLS {
                    return None;
                }
                if number == cells.len() {
                    cells.push(*cell);
                }
                bits |= 1 << number;
            }
            segments.push(bits);
        }
        Some(Self { cells, segments })
    }

    pub fn cells_where(&self, holds: impl Fn(Cell) -> bool) -> Cells {
        (0..self.cells.len()).filter(|&n| holds(self.cells[n])).map(|n| 1 << n).sum()
    }
}

/// Plain minimax, which remembers what it has solved.
pub struct BlockGame<'a> {
    segments: &'a [Cells],
    solved: HashMap<[Cells; 2], bool>,
}

impl<'a> BlockGame<'a> {
    pub fn new(segments: &'a [Cells]) -> Self {
        Self { segments, solved: HashMap::new() }
    }

    /// Whether the defender gets a cell of every segment, with the attacker to move.
    pub fn is_held(&mut self, attacker: Cells, defender: Cells) -> bool {
        if let Some(&known) = self.solved.get(&[attacker, defender]) {
            return known;
        }
        let is_held = !self.is_lost(attacker)
            && self.useful_cells(attacker, defender).all(|number| {
                let attacker = attacker | 1 << number;
                self.answer(attacker, defender).is_some()
            });
        self.solved.insert([attacker, defender], is_held);
        is_held
    }

    /// The number of a cell with which the defender, on move, holds the block. It looks only in
    /// unblocked segments.
    pub fn answer(&mut self, attacker: Cells, defender: Cells) -> Option<usize> {
        self.useful_cells(attacker, defender).find(|n| self.is_held(attacker, defender | 1 << n))
    }

    fn is_lost(&self, attacker: Cells) -> bool {
        self.segments.iter().any(|segment| segment & !attacker == 0)
    }

    /// The free cells of the unblocked segments. Any other move is a pass, which helps nobody.
    fn useful_cells(
        &self,
        attacker: Cells,
        defender: Cells,
    ) -> impl Iterator<Item = usize> + use<> {
        let unblocked = self.segments.iter().filter(|&segment| segment & defender == 0);
        let free = unblocked.fold(0, |cells, segment| cells | segment) & !attacker;
        (0..MAX_BLOCK_CELLS).filter(move |number| free >> number & 1 == 1)
    }
}
