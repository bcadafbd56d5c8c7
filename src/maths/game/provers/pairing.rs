//! Two cells of its own for every line, by Hopcroft–Karp matching.
//!
//! Each line has two slots, and a slot is matched to one cell of its line. Time is O(E√V), where E
//! counts the cells along all lines.

use crate::maths::any_board::{Cell, Size};
use crate::maths::game::lines::Lines;

const UNREACHED: u32 = u32::MAX;

pub fn has_room(size: Size) -> bool {
    2 * size.lines <= size.cells
}

/// One pair for each line, in the order of the lines, if there is such a pairing.
pub fn find(lines: &Lines) -> Option<Vec<[Cell; 2]>> {
    if !has_room(lines.size) {
        return None;
    }
    let slots = 2 * lines.all.len();
    let mut matching =
        Matching { lines, cell_of: vec![None; slots], slot_of: vec![None; lines.cells()] };
    let mut unmatched: Vec<usize> = (0..slots).collect();
    while !unmatched.is_empty() {
        let mut depths = matching.depths(&unmatched)?;
        unmatched.retain(|&slot| !matching.augment(slot, &mut depths));
    }
    matching.cell_of.chunks(2).map(|pair| Some([pair[0]?, pair[1]?])).collect()
}

struct Matching<'a> {
    lines: &'a Lines,
    cell_of: Vec<Option<Cell>>,
    slot_of: Vec<Option<usize>>,
}

impl Matching<'_> {
    fn choices(&self, slot: usize) -> &[Cell] {
        &self.lines.all[slot / 2]
    }

    /// How many slots must give way to reach each slot. `None` if no spare cell can be reached.
    fn depths(&self, unmatched: &[usize]) -> Option<Vec<u32>> {
        let mut depths = vec![UNREACHED; self.cell_of.len()];
        unmatched.iter().for_each(|&slot| depths[slot] = 0);
        let mut queue = std::collections::VecDeque::from(unmatched.to_vec());
        let mut reaches_spare = false;
        while let Some(slot) = queue.pop_front() {
            for &cell in self.choices(slot) {
                match self.slot_of[cell] {
                    None => reaches_spare = true,
                    Some(holder) if depths[holder] == UNREACHED => {
                        depths[holder] = depths[slot] + 1;
                        queue.push_back(holder);
                    }
                    Some(_) => {}
                }
            }
        }
        reaches_spare.then_some(depths)
    }

    /// Follows rising depths to a spare cell and shifts each slot on the way. No slot is tried twice
    /// in a round.
    fn augment(&mut self, start: usize, depths: &mut [u32]) -> bool {
        let mut path = vec![(start, 0)];
        while let Some(&(slot, tried)) = path.last() {
            let depth = path.len() - 1;
            let Some(&cell) = self.choices(slot).get(tried) else {
                path.pop();
                continue;
            };
            path[depth].1 += 1;
            match self.slot_of[cell] {
                None => break,
                Some(holder) if depths[holder] as usize == depth + 1 => {
                    depths[holder] = UNREACHED;
                    path.push((holder, 0));
                }
                Some(_) => {}
            }
        }
        for &(slot, tried) in &path {
            let cell = self.choices(slot)[tried - 1];
            self.cell_of[slot] = Some(cell);
            self.slot_of[cell] = Some(slot);
        }
        !path.is_empty()
    }
}
