//! A pairing of neighbours that repeats along every axis, in which one pair serves several lines.
//!
//! Take each coordinate modulo a period, so that the board folds onto one tile. A line that is
//! longer than the period folds onto a whole loop of the tile, and one pair of neighbours on that
//! loop serves every such line. Each direction uses 2 cells of a loop, so the period must be at
//! least twice the number of directions: 8 in the plane, for lengths of 9 and more.

use std::collections::{BTreeSet, HashMap};

use crate::maths::any_board::Cell;
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::enumerate::Grid;
use crate::maths::game::lines::Lines;

/// A set of the tile's cells, as bits.
type Cells = u128;

/// The choices that the backtracking may try. The tile of 8×8 takes far fewer.
const MAX_CHOICES: u32 = 200_000;

/// The least period that has room for a pair in every direction, if the lines are long enough.
pub fn period(board: &Board) -> Option<u64> {
    // On a period of 2, a cell's two neighbours would fold together.
    let period = u64::try_from(count::directions(board)).ok()?.checked_mul(2)?.max(3);
    let tile =
        board.shape().sides().try_fold(1, |cells, side| side.min(period).checked_mul(cells))?;
    (period < board.length() && tile <= Cells::BITS.into()).then_some(period)
}

/// Pairs of which every line holds one. They may clash where a wrapped side breaks the period.
pub fn find(lines: &Lines) -> Option<Vec<[Cell; 2]>> {
    let board = lines.setup.board.regular()?;
    let (grid, period) = (Grid::of(board).ok()?, period(board)?);
    let fold = |cell: u64| -> Cells {
        let axes = grid.coordinates(cell).zip(grid.board.shape().sides());
        1 << axes.fold(0, |place, (x, side)| place * side.min(period) + x % period)
    };
    let folded: Vec<Cells> = (0..grid.cells).map(fold).collect();
    let fold_pair = |pair: &[Cell]| folded[pair[0]] | folded[pair[1]];
    // These have each line's cells in order along it, and `lines.all` does not.
    let walks = lines.setup.board.lines().ok()?;
    let mut loops = HashMap::new();
    for walk in &walks {
        let first = fold_pair(&walk[..2]);
        loops.entry(first).or_insert_with(|| BTreeSet::from_iter(walk.windows(2).map(fold_pair)));
    }
    let loops: Vec<Vec<Cells>> =
        BTreeSet::from_iter(loops.into_values()).into_iter().map(Vec::from_iter).collect();
    let chosen = choose(&loops, 0, &mut { MAX_CHOICES })?;
    let pair_in = |walk: &Vec<Cell>| {
        let pair = walk.windows(2).find(|pair| chosen.contains(&fold_pair(pair)))?;
        Some([pair[0].min(pair[1]), pair[0].max(pair[1])])
    };
    Some(Vec::from_iter(walks.iter().map(pair_in).collect::<Option<BTreeSet<_>>>()?))
}

/// One pair from each loop, with no cell used twice. It starts at the loop with the fewest left.
fn choose(loops: &[Vec<Cells>], used: Cells, choices: &mut u32) -> Option<Vec<Cells>> {
    let unused =
        |pairs: &Vec<Cells>| pairs.iter().copied().filter(|pair| pair & used == 0).collect();
    let mut loops: Vec<Vec<Cells>> = loops.iter().map(unused).collect();
    let within_reach = loops.iter().flatten().fold(0, |cells, pair| cells | pair);
    if (within_reach.count_ones() as usize) < 2 * loops.len() {
        return None;
    }
    let Some(tightest) = (0..loops.len()).min_by_key(|&index| loops[index].len()) else {
        return Some(Vec::new());
    };
    for pair in loops.swap_remove(tightest) {
        *choices = choices.checked_sub(1)?;
        if let Some(mut chosen) = choose(&loops, pair, choices) {
            chosen.push(pair);
            return Some(chosen);
        }
    }
    None
}
