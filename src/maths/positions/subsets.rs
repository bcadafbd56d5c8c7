//! Counts the positions that are made of whole *pieces*: single cells, or the cycles of a symmetry.
//!
//! For each size of the waiting player's set, a subset sum finds how many free sets of that size
//! avoid each set of the last mover. The bits that number a set of pieces are split into a row, a
//! column and a lane. Sums run along the rows and then down the columns, so that each fits in the
//! cache, and the lanes of one entry are added as a vector.

use std::array;

use multiversion::multiversion;
use rayon::prelude::*;

const LANE_BITS: usize = 5;
const LANES: usize = 1 << LANE_BITS;
/// A row then has at most 2¹⁵ sets, so its sums fit in 16 bits.
const MAX_COLUMN_BITS: usize = 10;
/// Marks a set that holds no line. Any other is marked with the number of cells on all its lines.
const FREE: u8 = 32;

/// The positions after some number of moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stage {
    /// Those with no line.
    pub open: u64,
    /// Those that the last move won.
    pub won: u64,
    /// The won positions, each counted once for every cell that could have been the last move.
    pub winning_moves: u64,
}

impl Stage {
    pub fn positions(&self) -> u64 {
        self.open + self.won
    }

    fn add(&mut self, mark: u8, positions: u64) {
        self.open += positions * u64::from(mark == FREE);
        self.won += positions * u64::from((1..FREE).contains(&mark));
        self.winning_moves += positions * u64::from(mark % FREE);
    }

    fn plus(self, other: Self) -> Self {
        Self {
            open: self.open + other.open,
            won: self.won + other.won,
            winning_moves: self.winning_moves + other.winning_moves,
        }
    }
}

/// The positions after each number of moves, from none to a full board. `lines` are those of the
/// player who moves first, and of the other.
pub fn stages(pieces: &[u32], lines: [&[u32]; 2]) -> Vec<Stage> {
    let cells = pieces.iter().sum::<u32>().count_ones() as usize;
    let sets = Sets::of(pieces);
    let first = &sets.marks(lines[0]);
    let mut stages = if lines[0] == lines[1] {
        sets.stages(first, first, cells)
    } else {
        let second = &sets.marks(lines[1]);
        let both =
            sets.stages(second, first, cells).into_iter().zip(sets.stages(first, second, cells));
        both.map(|([even, _], [_, odd])| [even, odd]).collect()
    }
    .concat();
    stages.truncate(cells + 1);
    stages
}

/// A value for each set in one row or column.
type Strip<T> = Vec<[T; LANES]>;

/// The cells of every union of pieces: those of its row, its column and its lane together.
struct Sets {
    rows: Vec<u32>,
    columns: Vec<u32>,
    lanes: Vec<u32>,
    /// The lanes that have each number of cells.
    lanes_by_size: Vec<Vec<usize>>,
    /// For each lane, 1 in the lanes that share no cell with it.
    avoiding: Strip<u16>,
}

impl Sets {
    fn of(pieces: &[u32]) -> Self {
        let (lanes, rest) = pieces.split_at(pieces.len().min(LANE_BITS));
        let (columns, rows) = rest.split_at(rest.len().div_ceil(2).min(MAX_COLUMN_BITS));
        let [rows, columns, lanes] = [rows, columns, lanes].map(unions);
        let mut lanes_by_size = vec![Vec::new(); size(lanes[lanes.len() - 1]) + 1];
        lanes.iter().enumerate().for_each(|(lane, &cells)| lanes_by_size[size(cells)].push(lane));
        let avoiding = (0..LANES).map(|a| array::from_fn(|b| u16::from(a & b == 0))).collect();
        Self { rows, columns, lanes, lanes_by_size, avoiding }
    }

    /// For each size of the waiting player's set, the positions in which the last mover has as many
    /// cells, and one more.
    fn stages(
        &self,
        of_mover: &[Strip<u8>],
        of_waiting: &[Strip<u8>],
        cells: usize,
    ) -> Vec<[Stage; 2]> {
        let mut sums = vec![Vec::new(); self.rows.len()];
        let with = |waiting| {
            (sums.par_iter_mut().zip(of_waiting).zip(&self.rows))
                .for_each(|((sums, marks), &row)| self.sum_row(sums, marks, row, waiting));
            let columns =
                (0..self.columns.len()).into_par_iter().map_init(Vec::new, |buffer, column| {
                    self.sum_column(buffer, &sums, column);
                    [waiting, waiting + 1].map(|mover| self.stage(buffer, of_mover, column, mover))
                });
            columns.reduce(Default::default, |[a, b], [c, d]| [a.plus(c), b.plus(d)])
        };
        (0..=cells / 2).map(with).collect()
    }

    /// The lanes that bring `cells` up to the size `wanted`.
    fn lanes_to(&self, wanted: usize, cells: u32) -> &[usize] {
        let lanes = wanted.checked_sub(size(cells)).and_then(|rest| self.lanes_by_size.get(rest));
        lanes.map_or(&[], Vec::as_slice)
    }

    /// Removing a cell frees a set exactly when that cell is on every line in the set.
    fn marks(&self, lines: &[u32]) -> Vec<Strip<u8>> {
        let whole_row = self.columns[self.columns.len() - 1] | self.lanes[self.lanes.len() - 1];
        let marks_of = |&row: &u32| {
            let mut common = vec![[u32::MAX; LANES]; self.columns.len()];
            for &line in lines.iter().filter(|&line| line & !(row | whole_row) == 0) {
                let touched = |bit: &usize| self.columns[1 << bit] & line != 0;
                let bits = 0..self.columns.len().ilog2() as usize;
                let column: usize = bits.filter(touched).map(|bit| 1 << bit).sum();
                for (common, lane) in common[column].iter_mut().zip(&self.lanes) {
                    if line & !(row | self.columns[column] | lane) == 0 {
                        *common &= line;
                    }
                }
            }
            for_each_bit(&mut common, |without, with| *with &= *without);
            common.iter().map(|lanes| lanes.map(|cells| cells.count_ones() as u8)).collect()
        };
        self.rows.par_iter().map(marks_of).collect()
    }

    /// Counts this row's free sets of `waiting` cells that avoid each column and lane.
    /// A row too large to have any is left empty.
    fn sum_row(&self, sums: &mut Strip<u16>, marks: &Strip<u8>, row: u32, waiting: usize) {
        sums.clear();
        if size(row) > waiting {
            return;
        }
        // Reversing the order takes each column to its complement.
        sums.extend(self.columns.iter().zip(marks).rev().map(|(column, marks)| {
            let mut sums = [0; LANES];
            for &lane in self.lanes_to(waiting, row | column) {
                if marks[lane] == FREE {
                    sums.iter_mut().zip(&self.avoiding[lane]).for_each(|(sum, one)| *sum += one);
                }
            }
            sums
        }));
        for_each_bit(sums, |without, with| *without += *with);
    }

    /// Adds up the rows' counts, to give the free sets that avoid each set in this column.
    fn sum_column(&self, totals: &mut Strip<u32>, rows: &[Strip<u16>], column: usize) {
        let widened = |row: &Strip<u16>| row.get(column).map_or([0; LANES], |x| x.map(u32::from));
        totals.clear();
        totals.extend(rows.iter().rev().map(widened));
        for_each_bit(totals, |without, with| *without += *with);
    }

    /// The positions in which the last mover has `mover` cells, and a set in this column.
    fn stage(
        &self,
        totals: &Strip<u32>,
        marks: &[Strip<u8>],
        column: usize,
        mover: usize,
    ) -> Stage {
        let mut stage = Stage::default();
        for ((row, totals), marks) in self.rows.iter().zip(totals).zip(marks) {
            for &lane in self.lanes_to(mover, row | self.columns[column]) {
                stage.add(marks[column][lane], totals[lane].into());
            }
        }
        stage
    }
}

fn size(cells: u32) -> usize {
    cells.count_ones() as usize
}

/// Every union of these pieces. The bits of its index say which pieces it has.
fn unions(pieces: &[u32]) -> Vec<u32> {
    let mut unions = vec![0];
    for piece in pieces {
        unions.extend(unions.clone().iter().map(|union| union | piece));
    }
    unions
}

/// For each bit of the index in turn, merges every entry without that bit and its partner with it.
#[multiversion(targets("x86_64+avx2"))]
fn for_each_bit<T, F: Fn(&mut T, &mut T)>(strip: &mut [[T; LANES]], merge: F) {
    for bit in 0..strip.len().ilog2() {
        for block in strip.chunks_exact_mut(2 << bit) {
            let (without, with) = block.split_at_mut(1 << bit);
            let pairs = without.as_flattened_mut().iter_mut().zip(with.as_flattened_mut());
            pairs.for_each(|(without, with)| merge(without, with));
        }
    }
}
