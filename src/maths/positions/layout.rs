//! A small board's lines and symmetries, with each set of cells as the bits of a word.

use std::collections::BTreeSet;

use super::MAX_CELLS;
use crate::maths::any_board::AnyBoard;
use crate::maths::board::{Axis, Board, Shape, Wrap};
use crate::maths::enumerate::{Grid, Selection, Walk};

/// The number of cells, unless it is past the limit.
pub fn cells(board: &AnyBoard) -> Option<u32> {
    match board {
        AnyBoard::Regular(board) => cells_of_box(board),
        AnyBoard::Own(own) => own.cells().len().try_into().ok().filter(|&cells| cells <= MAX_CELLS),
    }
}

/// Each line of a board that is within the limit, as a set of bits.
pub fn lines(board: &AnyBoard) -> Option<Vec<u32>> {
    match board {
        AnyBoard::Regular(board) => Some(Layout::of(board)?.lines),
        AnyBoard::Own(own) => {
            Some(own.lines().iter().map(|line| line.iter().map(|x| 1 << x).sum()).collect())
        }
    }
}

fn cells_of_box(board: &Board) -> Option<u32> {
    let times = |cells: u64, (axis, count): (Axis, u64)| {
        cells.checked_mul(axis.side.checked_pow(count.try_into().ok()?)?)
    };
    let cells = board.axis_groups().into_iter().try_fold(1, times)?;
    cells.try_into().ok().filter(|&cells| cells <= MAX_CELLS)
}

pub struct Layout {
    pub cells: u32,
    /// In increasing order.
    pub lines: Vec<u32>,
    grid: Grid,
}

impl Layout {
    pub fn of(board: &Board) -> Option<Self> {
        let cells = cells_of_box(board)?;
        let grid = Grid::of(&without_flat_axes(board)?).ok()?;
        let mut lines = Vec::new();
        if board.length() <= cells.into() {
            let walk = Walk::new(grid.clone(), Selection::default()).ok()?;
            lines.extend(walk.lines().iter().map(|line| line.iter().map(|x| 1 << x).sum::<u32>()));
        }
        lines.sort_unstable();
        Some(Self { cells, lines, grid })
    }

    /// The cycles of each rotation and reflection that maps lines to lines.
    pub fn symmetries(&self) -> Vec<Vec<u32>> {
        let keeps_lines = |images: &&Vec<u64>| {
            self.lines.iter().all(|line| {
                let cells = (0..self.cells).filter(|cell| line >> cell & 1 == 1);
                let image = cells.map(|cell| 1 << images[cell as usize]).sum();
                self.lines.binary_search(&image).is_ok()
            })
        };
        self.motions().iter().filter(keeps_lines).map(|images| cycles(images)).collect()
    }

    /// Where each cell goes, under every rotation and reflection of the box.
    fn motions(&self) -> BTreeSet<Vec<u64>> {
        let sides: &Vec<u64> = &self.grid.board.shape().sides().collect();
        let mut orders = vec![Vec::new()];
        for &side in sides {
            let extended = |order: Vec<usize>| {
                let unused = (0..sides.len()).filter(|x| sides[*x] == side && !order.contains(x));
                unused.map(|axis| [&order[..], &[axis]].concat()).collect::<Vec<_>>()
            };
            orders = orders.into_iter().flat_map(extended).collect();
        }
        let mut motions = BTreeSet::new();
        for order in &orders {
            for reflected in 0..1 << sides.len() {
                let image = |cell| {
                    let from: Vec<u64> = self.grid.coordinates(cell).collect();
                    let coordinate = |&axis: &usize| match reflected >> axis & 1 {
                        0 => from[axis],
                        _ => sides[axis] - 1 - from[axis],
                    };
                    self.grid.index(&order.iter().map(coordinate).collect::<Vec<_>>())
                };
                motions.insert((0..self.grid.cells).map(image).collect());
            }
        }
        motions
    }
}

/// Axes of side 1 change nothing, and a board may have millions of them.
fn without_flat_axes(board: &Board) -> Option<Board> {
    let mut axes: Vec<Axis> = board.axes().filter(|axis| axis.side > 1).collect();
    if axes.is_empty() {
        axes.push(Axis { side: 1, wraps: false });
    }
    let wrapped = (1..).zip(&axes).filter(|(_, axis)| axis.wraps).map(|(number, _)| number);
    let shape = Shape::new(axes.iter().map(|axis| axis.side)).ok()?;
    let plain = Board::new(shape, board.length()).ok()?;
    plain.with_rule(board.rule()).ok()?.with_wrap(Wrap::Axes(wrapped.collect())).ok()
}

fn cycles(images: &[u64]) -> Vec<u32> {
    let cycle = |mut cell: usize| {
        let mut cycle = 0u32;
        while cycle >> cell & 1 == 0 {
            cycle |= 1 << cell;
            cell = images[cell] as usize;
        }
        cycle
    };
    (0..images.len()).map(cycle).collect::<BTreeSet<_>>().into_iter().collect()
}
