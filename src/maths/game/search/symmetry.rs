//! A group of permutations of the cells that map lines to lines.
//!
//! Likely generators are proposed from the board's shape, and kept only if they pass that test.

use std::collections::{BTreeSet, HashSet};

use super::position::mark_hash;
use crate::maths::game::lines::{Cell, Lines};
use crate::maths::game::play::Player;

/// Each move in the tree takes a step for each symmetry, so a larger group gives way to a subgroup.
const MAX_ORDER: usize = 1024;
const MAX_IMAGES: usize = 250_000;

type Permutation = Vec<Cell>;

pub struct Symmetries {
    /// The identity comes first.
    images: Vec<Permutation>,
    preimages: Vec<Permutation>,
    /// For each cell and player, the hash of that mark's image under each symmetry.
    hashes: Vec<[Vec<u64>; 2]>,
}

impl Symmetries {
    pub fn of(lines: &Lines) -> Self {
        let images: Vec<Permutation> = largest_group(lines).into_iter().collect();
        let inverse = |image: &Permutation| {
            let mut cells: Permutation = (0..image.len()).collect();
            image.iter().enumerate().for_each(|(cell, &to)| cells[to] = cell);
            cells
        };
        let of_cell = |cell: Cell| {
            [Player::First, Player::Second]
                .map(|player| images.iter().map(|image| mark_hash(image[cell], player)).collect())
        };
        let hashes = (0..lines.cells()).map(of_cell).collect();
        Self { preimages: images.iter().map(inverse).collect(), hashes, images }
    }

    /// The other cells, in classes that are alike under the symmetries that fix these.
    pub fn orbits_fixing(&self, fixed: &[Cell]) -> Vec<Vec<Cell>> {
        let keeps = |image: &&Permutation| fixed.iter().all(|&cell| image[cell] == cell);
        let images: Vec<&Permutation> = self.images.iter().filter(keeps).collect();
        let orbit =
            |cell: Cell| Vec::from_iter(BTreeSet::from_iter(images.iter().map(|i| i[cell])));
        let cells = (0..self.hashes.len()).filter(|cell| !fixed.contains(cell));
        Vec::from_iter(cells.map(orbit).collect::<BTreeSet<_>>())
    }

    pub fn order(&self) -> usize {
        self.images.len()
    }
}

/// The hashes of a position's images. The image with the least hash is its standard form.
pub struct Images<'a> {
    symmetries: &'a Symmetries,
    hashes: Vec<u64>,
}

/// A position's standard form: its hash, and the maps to and from it.
#[derive(Clone, Copy)]
pub struct Standard<'a> {
    pub hash: u64,
    pub to: &'a [Cell],
    pub from: &'a [Cell],
}

impl<'a> Images<'a> {
    pub fn of_empty_board(symmetries: &'a Symmetries) -> Self {
        Self { symmetries, hashes: vec![0; symmetries.order()] }
    }

    /// Adds a mark, or takes it away again.
    pub fn toggle(&mut self, cell: Cell, player: Player) {
        let marks = &self.symmetries.hashes[cell][player as usize];
        self.hashes.iter_mut().zip(marks).for_each(|(hash, mark)| *hash ^= mark);
    }

    pub fn standard(&self) -> Standard<'a> {
        let least = self.hashes.iter().copied().enumerate().min_by_key(|&(_, hash)| hash);
        let (index, hash) = least.unwrap_or_default();
        let Symmetries { images, preimages, .. } = self.symmetries;
        Standard { hash, to: &images[index], from: &preimages[index] }
    }
}

fn largest_group(lines: &Lines) -> BTreeSet<Permutation> {
    let known: HashSet<&[Cell]> = lines.all.iter().map(Vec::as_slice).collect();
    let keeps_lines = |image: &Permutation| {
        lines.all.iter().all(|line| {
            let mut moved: Vec<Cell> = line.iter().map(|&cell| image[cell]).collect();
            moved.sort_unstable();
            known.contains(&moved[..])
        })
    };
    let mut group = BTreeSet::from([(0..lines.cells()).collect()]);
    let mut generators = Vec::new();
    for candidate in candidates(lines).into_iter().map(|change| change.permutation(lines)) {
        if !group.contains(&candidate) && keeps_lines(&candidate) {
            generators.push(candidate);
            match closure(&group, &generators, MAX_ORDER.min(MAX_IMAGES / lines.cells())) {
                Some(larger) => group = larger,
                None => break,
            }
        }
    }
    group
}

/// All products of the generators, unless there are more than `limit`.
fn closure(
    subgroup: &BTreeSet<Permutation>,
    generators: &[Permutation],
    limit: usize,
) -> Option<BTreeSet<Permutation>> {
    let mut group = subgroup.clone();
    let mut pending: Vec<Permutation> = group.iter().cloned().collect();
    while let Some(element) = pending.pop() {
        for generator in generators {
            let product: Permutation = element.iter().map(|&cell| generator[cell]).collect();
            if group.insert(product.clone()) {
                pending.push(product);
            }
        }
        if group.len() > limit {
            return None;
        }
    }
    Some(group)
}

/// A one-to-one change of coordinates.
enum Change {
    Reflect(usize),
    ReflectAll,
    Shift(usize),
    SwapAxes(usize, usize),
    /// On every axis of a cube, exchanges the two coordinates of each pair in turn.
    SwapValues(Vec<[u64; 2]>),
}

fn candidates(lines: &Lines) -> Vec<Change> {
    let board = &lines.grid.board;
    let axes: Vec<_> = board.axes().collect();
    let mut changes = vec![Change::ReflectAll];
    for (index, axis) in axes.iter().enumerate() {
        changes.push(Change::Reflect(index));
        changes.extend(axis.wraps.then_some(Change::Shift(index)));
        let twin = axes[..index].iter().rposition(|earlier| earlier == axis);
        changes.extend(twin.map(|twin| Change::SwapAxes(twin, index)));
    }
    if board.side() == Some(board.length()) {
        let last = board.length() - 1;
        for x in 0..last {
            changes.push(Change::SwapValues(vec![[x, last - x]]));
            changes.push(Change::SwapValues(vec![[x, x + 1], [last - x, last - x - 1]]));
            changes.push(Change::SwapValues(vec![[x, x + 1]]));
        }
    }
    changes
}

impl Change {
    fn permutation(&self, lines: &Lines) -> Permutation {
        let grid = &lines.grid;
        let sides: Vec<u64> = grid.board.shape().sides().collect();
        let image = |cell: u64| {
            let mut point: Vec<u64> = grid.coordinates(cell).collect();
            self.apply(&mut point, &sides);
            grid.index(&point) as Cell
        };
        (0..grid.cells).map(image).collect()
    }

    fn apply(&self, point: &mut [u64], sides: &[u64]) {
        match *self {
            Self::Reflect(axis) => point[axis] = sides[axis] - 1 - point[axis],
            Self::ReflectAll => {
                point.iter_mut().zip(sides).for_each(|(x, side)| *x = side - 1 - *x)
            }
            Self::Shift(axis) => point[axis] = (point[axis] + 1) % sides[axis],
            Self::SwapAxes(one, other) => point.swap(one, other),
            Self::SwapValues(ref pairs) => {
                for pair @ [a, b] in pairs {
                    point.iter_mut().filter(|x| pair.contains(x)).for_each(|x| *x = a + b - *x);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::board::{Board, Rule, Wrap};

    #[test]
    fn groups_have_their_known_orders() {
        let cube = |side, dimension| Board::cube(side, dimension).unwrap();
        for (board, order) in [
            (cube(3, 2), 8),
            (cube(4, 2), 32),
            (cube(3, 3), 48),
            (cube(4, 3), 192),
            (cube(3, 3).with_rule(Rule::HalesJewett).unwrap(), 36),
            (Board::new("4x3".parse().unwrap(), 3).unwrap(), 4),
            (Board::new("5x5".parse().unwrap(), 4).unwrap().with_wrap(Wrap::All).unwrap(), 200),
        ] {
            assert_eq!(Symmetries::of(&Lines::of(&board).unwrap()).order(), order, "{board}");
        }
    }
}
