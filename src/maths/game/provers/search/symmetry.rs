//! A group of permutations of the cells that map lines to lines.

use super::generators::{Permutation, generators, group};
use super::position::mark_hash;
use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;

pub struct Symmetries {
    /// The identity comes first.
    images: Vec<Permutation>,
    preimages: Vec<Permutation>,
    /// For each cell and player, the hash of that mark's image under each symmetry.
    hashes: Vec<[Vec<u64>; 2]>,
}

impl Symmetries {
    pub fn of(lines: &Lines) -> Self {
        let images: Vec<Permutation> = group(&generators(lines), lines.cells());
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

    pub fn order(&self) -> usize {
        self.images.len()
    }
}

/// The hashes of a position's images. The image with the least hash is its canonical form.
pub struct ImageHashes<'a> {
    symmetries: &'a Symmetries,
    hashes: Vec<u64>,
}

/// A position's canonical form: its hash, and the maps to and from it.
#[derive(Clone, Copy)]
pub struct CanonicalForm<'a> {
    pub hash: u64,
    pub to: &'a [Cell],
    pub from: &'a [Cell],
}

impl<'a> ImageHashes<'a> {
    pub fn of_empty_board(symmetries: &'a Symmetries) -> Self {
        Self { symmetries, hashes: vec![0; symmetries.order()] }
    }

    /// Adds a mark, or takes it away again.
    pub fn toggle(&mut self, cell: Cell, player: Player) {
        let marks = &self.symmetries.hashes[cell][player as usize];
        self.hashes.iter_mut().zip(marks).for_each(|(hash, mark)| *hash ^= mark);
    }

    pub fn canonical(&self) -> CanonicalForm<'a> {
        // Two plain passes are much quicker than one that carries the index.
        let hash = self.hashes.iter().copied().min().unwrap_or_default();
        let index = self.hashes.iter().position(|&each| each == hash).unwrap_or_default();
        let Symmetries { images, preimages, .. } = self.symmetries;
        CanonicalForm { hash, to: &images[index], from: &preimages[index] }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::any_board::AnyBoard;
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
        // The cube's order, divided by the number of cells like the hole.
        for (side, hole, order) in
            [(3, "1,1,1", 48), (3, "2,0,2", 6), (3, "1,0,2", 4), (4, "1,2,1", 12)]
        {
            let cut = AnyBoard::from(cube(side, 3)).without(hole).unwrap();
            assert_eq!(Symmetries::of(&Lines::of(&cut).unwrap()).order(), order, "{cut}");
        }
    }
}
