//! Checks a cover or a pairing, and says where its defender must answer.

use std::collections::HashSet;

use super::block::{BlockGame, MAX_BLOCK_CELLS, NumberedBlock};
use super::table::MarkedBoard;
use super::{Flaw, require};
use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::strategy::{Block, Pair};

/// Pairs and blocks must share no cell, each block must hold, and each line must have a segment.
pub fn check_cover(lines: &Lines, pairs: &[Pair], blocks: &[Block]) -> Result<(), Flaw> {
    let kind = if blocks.is_empty() { "pairing" } else { "cover" };
    let mut is_used = vec![false; lines.cells()];
    let mut claim = |&cell: &Cell| {
        require(cell < lines.cells(), || format!("cell {cell} is not on the board"))?;
        let is_new = !std::mem::replace(&mut is_used[cell], true);
        require(is_new, || format!("the {kind} uses {} twice", lines.cell_text(cell)))
    };
    pairs.iter().flatten().try_for_each(&mut claim)?;
    let mut held = HashSet::new();
    for (number, block) in (1u64..).zip(blocks) {
        let NumberedBlock { cells, segments } = NumberedBlock::of(block)
            .ok_or_else(|| Flaw(format!("block {number} has over {MAX_BLOCK_CELLS} cells")))?;
        cells.iter().try_for_each(&mut claim)?;
        require(held.contains(&segments) || BlockGame::new(&segments).is_held(0, 0), || {
            format!("in block {number}, the first player can take a whole segment")
        })?;
        held.insert(segments);
    }
    let segments =
        pairs.iter().map(|pair| &pair[..]).chain(blocks.iter().flatten().map(|s| &s[..]));
    let mut is_served = vec![false; lines.all.len()];
    for segment in segments {
        for &line in segment.first().map_or(&[][..], |&cell| &lines.through[cell]) {
            is_served[line] |= segment.iter().all(|c| lines.all[line].binary_search(c).is_ok());
        }
    }
    let part = if blocks.is_empty() { "pair" } else { "pair or segment" };
    lines.all.iter().zip(is_served).try_for_each(|(line, is_served)| {
        require(is_served, || format!("the line {} holds no {part}", lines.cells_text(line)))
    })
}

/// One cell for each pair or block of a checked cover in which the strategy's owner must answer.
/// `None` if one of them is already lost.
pub fn answers_due(table: &MarkedBoard, pairs: &[Pair], blocks: &[Block]) -> Option<Vec<Cell>> {
    let is_attacked = |cell: Cell| !table.is_free(cell) && !table.is_own(cell);
    let mut due = Vec::new();
    for pair in pairs.iter().filter(|pair| !pair.iter().any(|&cell| table.is_own(cell))) {
        match pair.map(is_attacked) {
            [false, false] => {}
            [false, true] => due.push(pair[0]),
            [true, false] => due.push(pair[1]),
            [true, true] => return None,
        }
    }
    for block in blocks.iter().filter(|block| block.iter().flatten().any(|&c| is_attacked(c))) {
        let block = NumberedBlock::of(block)?;
        let (attacker, defender) =
            (block.cells_where(is_attacked), block.cells_where(|cell| table.is_own(cell)));
        let mut game = BlockGame::new(&block.segments);
        if !game.is_held(attacker, defender) {
            due.push(block.cells[game.answer(attacker, defender)?]);
        }
    }
    Some(due)
}
