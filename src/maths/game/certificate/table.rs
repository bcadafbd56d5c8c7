//! The checker's own board: the marks of a strategy's owner, and those of the other player.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    Other,
}

/// A line on which the other player lacks c cells, and the owner has none, weighs 2⁻ᶜ of `WHOLE`.
/// Weights are rounded up, which can only make the owner's task look harder.
const PRECISION: usize = 100;
pub const WHOLE: u128 = 1 << PRECISION;

pub struct MarkedBoard<'a> {
    lines: &'a Lines,
    /// Whether each side wins by completing a line. Breaker does not.
    can_win: [bool; 2],
    holders: Vec<Option<Side>>,
    /// The marks of each side on each line.
    counts: Vec<[usize; 2]>,
    /// For each side, the lines on which it has all cells but one, or all, latest last.
    one_short: [Vec<usize>; 2],
    placed: Vec<(Cell, Side)>,
}

impl<'a> MarkedBoard<'a> {
    pub fn empty(lines: &'a Lines, owner: Player) -> Self {
        let can_win = [owner, owner.other()].map(|player| lines.setup.game.counts_lines_of(player));
        let (holders, counts) = (vec![None; lines.cells()], vec![[0; 2]; lines.all.len()]);
        let single_cells = if lines.length() == 1 { 0..lines.all.len() } else { 0..0 };
        let one_short = [single_cells.clone().collect(), single_cells.collect()];
        Self { lines, can_win, holders, counts, one_short, placed: Vec::new() }
    }

    /// The position after legal moves, from the owner's side.
    pub fn after(lines: &'a Lines, owner: Player, moves: &[Cell]) -> Self {
        let mut table = Self::empty(lines, owner);
        for (made, &cell) in moves.iter().enumerate() {
            table.place(cell, if Player::after(made) == owner { Side::Own } else { Side::Other });
        }
        table
    }

    /// Whether the cell is on the board, and empty.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.holders.get(cell) == Some(&None)
    }

    pub fn is_own(&self, cell: Cell) -> bool {
        self.holders.get(cell) == Some(&Some(Side::Own))
    }

    pub fn free_cells(&self) -> Vec<Cell> {
        (0..self.holders.len()).filter(|&cell| self.is_free(cell)).collect()
    }

    pub fn cells_of(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.placed.iter().filter(move |mark| mark.1 == side).map(|mark| mark.0)
    }

    pub fn marks(&self) -> usize {
        self.placed.len()
    }

    /// Takes a free cell, and says whether that wins.
    pub fn place(&mut self, cell: Cell, side: Side) -> bool {
        self.holders[cell] = Some(side);
        self.placed.push((cell, side));
        let (mut completes, length) = (false, self.lines.length());
        for &line in &self.lines.through[cell] {
            let count = &mut self.counts[line][side as usize];
            *count += 1;
            completes |= *count == length;
            if *count + 1 == length {
                self.one_short[side as usize].push(line);
            }
        }
        completes && self.can_win[side as usize]
    }

    /// Lifts the latest marks until this many are left.
    pub fn lift_to(&mut self, marks: usize) {
        let length = self.lines.length();
        for (cell, side) in self.placed.drain(marks..) {
            self.holders[cell] = None;
            for &line in &self.lines.through[cell] {
                let count = &mut self.counts[line][side as usize];
                if *count + 1 == length {
                    self.one_short[side as usize].pop();
                }
                *count -= 1;
            }
        }
    }

    /// The free cells that would win, perhaps with repeats.
    pub fn winning_cells(&self, side: Side) -> impl Iterator<Item = Cell> {
        let lines =
            if self.can_win[side as usize] { &self.one_short[side as usize][..] } else { &[] };
        lines
            .iter()
            .filter(move |&&line| self.counts[line][1 - side as usize] == 0)
            .flat_map(|&line| self.lines.all[line].iter().copied())
            .filter(|&cell| self.is_free(cell))
    }

    /// The same cells, each once and in rising order.
    pub fn threats(&self, side: Side) -> Vec<Cell> {
        Vec::from_iter(self.winning_cells(side).collect::<BTreeSet<_>>())
    }

    /// The lines on which the owner has no mark.
    pub fn live_lines(&self) -> impl Iterator<Item = &[Cell]> {
        let lines = self.lines.all.iter().zip(&self.counts);
        lines.filter(|(_, counts)| counts[Side::Own as usize] == 0).map(|(line, _)| &line[..])
    }

    /// The lines on which a side has all cells but so many at most, whether or not they are blocked.
    pub fn lines_nearly_held(&self, side: Side, lacking: usize) -> impl Iterator<Item = &[Cell]> {
        let lines = self.lines.all.iter().zip(&self.counts);
        let least = self.lines.length().saturating_sub(lacking);
        lines.filter(move |(_, counts)| counts[side as usize] >= least).map(|(line, _)| &line[..])
    }

    pub fn cells(&self) -> usize {
        self.holders.len()
    }

    fn weight(&self, line: usize) -> u128 {
        let [own, other] = self.counts[line];
        if own > 0 { 0 } else { WHOLE >> (self.lines.length() - other).min(PRECISION) }
    }

    fn weight_through(&self, cell: Cell) -> u128 {
        self.lines.through[cell].iter().map(|&line| self.weight(line)).sum()
    }

    pub fn total_weight(&self) -> u128 {
        (0..self.counts.len()).map(|line| self.weight(line)).sum()
    }

    /// Erdős–Selfridge: an owner on move blocks every line if their weights total less than 1,
    /// by always taking the [`Self::heaviest_cell`].
    pub fn is_blockable(&self) -> bool {
        self.total_weight() < WHOLE
    }

    /// The other player's moves after which the owner is not safe. A move doubles its lines' weights.
    pub fn dangerous_cells(&self) -> Vec<Cell> {
        let (total, mut cells) = (self.total_weight(), self.free_cells());
        cells.retain(|&cell| total + self.weight_through(cell) >= WHOLE);
        cells
    }

    pub fn heaviest_cells(&self, most: usize) -> Vec<Cell> {
        let mut cells = self.free_cells();
        cells.sort_by_cached_key(|&cell| Reverse(self.weight_through(cell)));
        cells.truncate(most);
        cells
    }

    pub fn heaviest_cell(&self) -> Option<Cell> {
        self.free_cells().into_iter().rev().max_by_key(|&cell| self.weight_through(cell))
    }
}
