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

/// Where each cell goes.
type Map = Vec<usize>;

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

    /// The symmetries other than the identity: the cycles of one of each kind, and how many are of
    /// that kind. Two are of a kind if a third turns one into the other, so that they leave equally many
    /// positions unchanged.
    pub fn symmetries(&self) -> Vec<(Vec<u32>, u64)> {
        let keeps_lines = |images: &Map| {
            self.lines.iter().all(|line| {
                let cells = (0..self.cells).filter(|cell| line >> cell & 1 == 1);
                let image = cells.map(|cell| 1 << images[cell as usize]).sum();
                self.lines.binary_search(&image).is_ok()
            })
        };
        let mut group = Vec::from_iter(self.motions().into_iter().filter(keeps_lines));
        // A motion may take a wrapped axis to one that is not, whose shifts are then symmetries too.
        let shifts = BTreeSet::from_iter(self.shifts().flat_map(|it| conjugates(&it, &group)));
        let (mut unsorted, mut done) = (BTreeSet::from_iter(group.clone()), 0);
        while let Some(map) = group.get(done).cloned() {
            let shifted =
                shifts.iter().map(|shift| Map::from_iter(map.iter().map(|&cell| shift[cell])));
            group.extend(shifted.filter(|map| unsorted.insert(map.clone())));
            done += 1;
        }
        // The identity sorts first.
        unsorted.pop_first();
        let mut kinds = Vec::new();
        while let Some(map) = unsorted.first().cloned() {
            let alike = conjugates(&map, &group).into_iter().filter(|map| unsorted.remove(map));
            kinds.push((cycles(&map), alike.count() as u64));
        }
        kinds
    }

    /// One step along each axis that wraps.
    fn shifts(&self) -> impl Iterator<Item = Map> {
        self.grid.axes.iter().enumerate().filter(|(_, axis)| axis.wraps).map(|(number, axis)| {
            let image = |cell| {
                let mut point: Vec<u64> = self.grid.coordinates(cell).collect();
                point[number] = (point[number] + 1) % axis.side;
                self.grid.index(&point) as usize
            };
            (0..self.grid.cells).map(image).collect()
        })
    }

    /// Every rotation and reflection of the box.
    fn motions(&self) -> BTreeSet<Map> {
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
                    self.grid.index(&order.iter().map(coordinate).collect::<Vec<_>>()) as usize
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

/// What each of the others turns a map into.
fn conjugates(map: &Map, others: &[Map]) -> Vec<Map> {
    let seen_through = |other: &Map| {
        let mut images = map.clone();
        (0..map.len()).for_each(|cell| images[other[cell]] = other[map[cell]]);
        images
    };
    others.iter().map(seen_through).collect()
}

fn cycles(images: &Map) -> Vec<u32> {
    let cycle = |mut cell: usize| {
        let mut cycle = 0u32;
        while cycle >> cell & 1 == 0 {
            cycle |= 1 << cell;
            cell = images[cell];
        }
        cycle
    };
    (0..images.len()).map(cycle).collect::<BTreeSet<_>>().into_iter().collect()
}
