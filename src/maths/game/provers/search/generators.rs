//! Finds permutations of the cells that map lines to lines.
//!
//! Likely ones are guessed from the cells' coordinates, and kept only if they pass that test. Cells
//! with bare names get none.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::takes;
use crate::maths::any_board::{AnyBoard, Bounds, Cell};
use crate::maths::board::{Board, Shape, Wrap};
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;

/// Each move in the tree takes a step for each symmetry, so a larger group gives way to a subgroup.
const MAX_ORDER: usize = 1024;
const MAX_IMAGES: usize = 250_000;

/// The image of each cell.
pub type Permutation = Vec<Cell>;

pub fn generators(lines: &Lines) -> Vec<Permutation> {
    let board = &lines.setup.board;
    let Some(bounds) = board.bounds() else { return Vec::new() };
    let places: Vec<u64> = (0..lines.cells()).filter_map(|cell| board.place(cell)).collect();
    let cell_at: HashMap<u64, Cell> = places.iter().copied().zip(0..).collect();
    let on_cells = |image: &dyn Fn(u64) -> u64| -> Option<Permutation> {
        places.iter().map(|&place| cell_at.get(&image(place)).copied()).collect()
    };
    let bounds = Bounds { origin: vec![0; bounds.sides.len()], ..bounds };
    let changes = changes(&bounds.sides, lines.length());
    let simple = changes.iter().map(|change| on_cells(&|place| change.image(place, &bounds)));
    let of_box = if board.own().is_some() { box_symmetries(&bounds, lines) } else { Vec::new() };
    let compound = of_box.iter().map(|image| on_cells(&|place| image[place as usize] as u64));
    let known: HashSet<&[Cell]> = lines.all.iter().map(Vec::as_slice).collect();
    let keeps_lines = |image: &Permutation| {
        lines.all.iter().all(|line| {
            let mut moved: Vec<Cell> = line.iter().map(|&cell| image[cell]).collect();
            moved.sort_unstable();
            known.contains(&moved[..])
        })
    };
    simple.chain(compound).flatten().filter(keeps_lines).collect()
}

/// The symmetries of the whole box, as a plain board and as a torus. A board cut from it may keep a
/// product of two changes, such as a quarter turn, though it keeps neither of the two.
fn box_symmetries(bounds: &Bounds, lines: &Lines) -> Vec<Permutation> {
    let of_box = |wrap: Wrap| {
        let shape = Shape::new(bounds.sides.iter().copied()).ok()?;
        let board = Board::new(shape, lines.length() as u64).ok()?.with_wrap(wrap).ok()?.into();
        let whole = AnyBoard::size(&board).is_ok_and(takes).then(|| Lines::of(&board))?.ok()?;
        Some(group(&generators(&whole), whole.cells()))
    };
    [Wrap::None, Wrap::All].into_iter().filter_map(of_box).flatten().collect()
}

/// The group of as many of the generators as the limits allow. The identity comes first.
pub fn group(generators: &[Permutation], cells: usize) -> Vec<Permutation> {
    let mut group = BTreeSet::from([(0..cells).collect()]);
    let mut used = Vec::new();
    // Only symmetries that fix the first move help after it, and that move is often the corner.
    let (fixing, moving): (Vec<_>, Vec<_>) = generators.iter().partition(|image| image[0] == 0);
    for generator in fixing.into_iter().chain(moving) {
        if !group.contains(generator) {
            used.push(generator.clone());
            match closure(&group, &used, MAX_ORDER.min(MAX_IMAGES / cells)) {
                Some(larger) => group = larger,
                None => break,
            }
        }
    }
    group.into_iter().collect()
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

/// The cells in classes that the symmetries make alike, once a first move has fixed its cell.
///
/// It follows the generators on pairs of cells, so it does not depend on the limits of a `group`.
pub fn orbits(lines: &Lines, fixed: Option<Cell>) -> Vec<Vec<Cell>> {
    let (generators, cells) = (generators(lines), lines.cells());
    // With no fixed cell, the pair's first part stays at 0.
    let home = fixed.unwrap_or(0);
    let mut is_seen = vec![false; cells * if fixed.is_some() { cells } else { 1 }];
    let mut orbits = Vec::new();
    for start in (0..cells).filter(|&cell| Some(cell) != fixed) {
        let (mut pending, mut orbit) = (Vec::new(), Vec::new());
        let mut visit = |pending: &mut Vec<_>, (anchor, cell): (Cell, Cell)| {
            if !std::mem::replace(&mut is_seen[anchor * cells + cell], true) {
                pending.push((anchor, cell));
            }
        };
        visit(&mut pending, (home, start));
        while let Some((anchor, cell)) = pending.pop() {
            orbit.extend((anchor == home).then_some(cell));
            for image in &generators {
                visit(&mut pending, (fixed.map_or(0, |_| image[anchor]), image[cell]));
            }
        }
        orbit.sort_unstable();
        orbits.extend((!orbit.is_empty()).then_some(orbit));
    }
    orbits
}

/// For each cell, the least one to which a symmetry of the position maps it.
pub fn least_alike(lines: &Lines, holders: &[Option<Player>]) -> Vec<Cell> {
    let mut group = group(&generators(lines), lines.cells());
    group.retain(|image| image.iter().zip(holders).all(|(&to, holder)| holders[to] == *holder));
    (0..lines.cells())
        .map(|cell| group.iter().map(|image| image[cell]).min().unwrap_or(cell))
        .collect()
}

/// A one-to-one change of coordinates.
enum Change {
    Reflect(usize),
    ReflectAll,
    Shift(usize),
    SwapAxes(usize, usize),
    /// On every axis of a cube, exchanges the two coordinates of each pair in turn.
    SwapValues(Vec<[i64; 2]>),
}

fn changes(sides: &[u64], length: usize) -> Vec<Change> {
    let mut changes = vec![Change::ReflectAll];
    for (axis, side) in sides.iter().enumerate().filter(|&(_, &side)| side > 1) {
        changes.extend([Change::Reflect(axis), Change::Shift(axis)]);
        let twins = (0..axis).rev().filter(|&earlier| sides[earlier] == *side);
        changes.extend(twins.map(|twin| Change::SwapAxes(twin, axis)));
    }
    if sides.iter().all(|&side| side == length as u64) {
        let last = length as i64 - 1;
        for x in 0..last {
            changes.push(Change::SwapValues(vec![[x, last - x]]));
            changes.push(Change::SwapValues(vec![[x, x + 1], [last - x, last - x - 1]]));
            changes.push(Change::SwapValues(vec![[x, x + 1]]));
        }
    }
    changes
}

impl Change {
    /// The image of a flat index, in a box whose coordinates count from 0.
    fn image(&self, place: u64, bounds: &Bounds) -> u64 {
        let (mut point, side) = (bounds.point(place), |axis: usize| bounds.sides[axis] as i64);
        match *self {
            Self::Reflect(axis) => point[axis] = side(axis) - 1 - point[axis],
            Self::ReflectAll => {
                point.iter_mut().enumerate().for_each(|(axis, x)| *x = side(axis) - 1 - *x)
            }
            Self::Shift(axis) => point[axis] = (point[axis] + 1) % side(axis),
            Self::SwapAxes(one, other) => point.swap(one, other),
            Self::SwapValues(ref pairs) => {
                for pair @ [a, b] in pairs {
                    point.iter_mut().filter(|x| pair.contains(x)).for_each(|x| *x = a + b - *x);
                }
            }
        }
        bounds.index(&point)
    }
}
