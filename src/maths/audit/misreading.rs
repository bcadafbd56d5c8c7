//! Tables that a reading would judge wrongly, because it drops something that matters. Each check
//! refuses the table and names the cause.

use std::collections::HashSet;

use num_bigint::BigUint;

use super::notation::{Entry, Notation};
use super::reading::{BoardLines, Problem, Reading};
use super::table::{Atom, List, Owner, Table, qualified, unreadable};
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::maths::enumerate::Grid;

/// With fewer words than this, a file is not taken for a table of words.
const FEWEST_WORDS: usize = 6;

/// Refuses a table for any of these causes, whether or not its best reading finds many lines.
pub fn check(
    known: &BoardLines,
    numbers: &Table,
    best: Option<&Reading>,
    text: &str,
) -> Result<()> {
    let convincing = best.filter(|reading| reading.is_convincing());
    match convincing {
        Some(reading) => check_one_array(reading.entries().iter().flat_map(cells), text)?,
        None => check_one_array(subscripts(numbers), text)?,
    }
    best.map_or(Ok(()), |reading| check_one_table(known, reading))?;
    let is_mask = |it: &Reading| matches!(it.notation, Notation::Mask { .. } | Notation::OctalMask);
    if convincing.is_none_or(|it| is_mask(it) && it.lines < it.entries().len()) {
        check_no_spare_bits(&known.grid, numbers)?;
    }
    match &numbers.first_word {
        Some(span)
            if convincing.is_none() && numbers.words >= FEWEST_WORDS.max(numbers.atoms.len()) =>
        {
            Err(Error::new(
                "the cells are words, and the audit cannot tell which cell a word means",
            )
            .at(span.clone())
            .help("put each cell's index or coordinates in place of its word"))
        }
        _ => Ok(()),
    }
}

/// The values of an entry, less any that share brackets with all the rest, as in `Row(0, 1, 2)`.
fn cells<'a>(entry: &Entry<'a>) -> &'a [Atom<'a>] {
    let is_one_list = entry.atoms.iter().all(|atom| atom.group == entry.atoms[0].group);
    if is_one_list && !entry.atoms.iter().any(|atom| atom.value.is_name()) {
        &[]
    } else {
        entry.atoms
    }
}

/// Values such as the 4 of `board[4]`, where that stands in a list.
fn subscripts<'a>(table: &'a Table<'a>) -> impl Iterator<Item = &'a Atom<'a>> + Clone {
    let is_subscript = |list: &&List| {
        list.atoms.len() == 1
            && list.outer_height < usize::MAX
            && matches!(list.owner, Some(Owner::Head(_)))
    };
    table.lists.iter().filter(is_subscript).map(|list| &table.atoms[list.atoms.start])
}

/// A reading keeps only the 4 of `board[4]`, which is safe only if every cell is from one array.
fn check_one_array<'a>(
    cells: impl Iterator<Item = &'a Atom<'a>> + Clone,
    text: &str,
) -> Result<()> {
    let follows =
        |atom: &Atom, brackets: &[char]| text[..atom.span.start].trim_end().ends_with(brackets);
    let is_subscript =
        |atom: &Atom| matches!(atom.owner, Some(Owner::Head(_))) && follows(atom, &['[']);
    if let Some(bare) = cells.clone().find(|atom| atom.owner.is_none())
        && cells.clone().any(is_subscript)
    {
        return Err(unreadable(
            &bare.span,
            "the other cells come from an array, and this one does not",
        ));
    }
    let array = |atom: &'a Atom<'a>| match atom.owner {
        _ if atom.value.is_name() => Some(qualified(text, atom.span.start..atom.span.start)),
        Some(Owner::Head(name)) if follows(atom, &['[', '(', '{']) => Some(name),
        _ => None,
    };
    let mut named = cells.filter_map(|atom| Some((array(atom)?, atom)));
    let Some((first, _)) = named.next() else { return Ok(()) };
    let Some((other, atom)) = named.find(|(name, _)| *name != first) else { return Ok(()) };
    let [first, other] = [first, other].map(|name| excerpt(name.trim_end_matches('.')));
    Err(Error::new(format!(
        "the cells come from arrays of different names, `{first}` and `{other}`"
    ))
    .at(atom.span.clone())
    .help("if that is a slip, mend it; if each array is one row, write the cells as coordinates"))
}

/// A table may be declared in parts. But if one named list is mostly lines, and another is mostly
/// not, then the other is a table of its own.
fn check_one_table(known: &BoardLines, reading: &Reading) -> Result<()> {
    let (entries, mut seen) = (reading.entries(), HashSet::new());
    // For each entry, how many before it are new lines, and how many have the wrong length.
    let mut totals = vec![(0, 0)];
    for entry in entries {
        let found = known.find(entry, reading.notation, reading.convention);
        let (lines, misshapen) = totals[totals.len() - 1];
        let is_misshapen = matches!(found, Err(Problem::WrongLength { .. }));
        let is_new = found.is_ok_and(|line| seen.insert(line));
        totals.push((lines + usize::from(is_new), misshapen + usize::from(is_misshapen)));
    }
    let (mut ours, mut foreign) = (Vec::new(), None);
    let is_named = |list: &&List| {
        list.outer_height == usize::MAX || matches!(list.owner, Some(Owner::Label(_)))
    };
    for List { span, .. } in reading.table.lists.iter().filter(is_named) {
        let [start, end] =
            [span.start, span.end].map(|at| entries.partition_point(|it| it.at < at));
        let (count, lines) = (end - start, totals[end].0 - totals[start].0);
        if count > 2 && 2 * lines < count || count == 2 && totals[end].1 - totals[start].1 == 2 {
            // An inner list comes later, and is the better one to point at.
            foreign = Some(span);
        } else if count > 1 {
            ours.push(span);
        }
    }
    match foreign.filter(|it| ours.iter().any(|own| own.end <= it.start || it.end <= own.start)) {
        Some(span) => Err(Error::new("the file seems to hold two tables, and this one is not for the board, or repeats the other")
            .at(span.start..span.start + 1)
            .help("give one table at a time")),
        None => Ok(()),
    }
}

/// Spare bits show as a bit that no mask uses, while several masks reach past the last cell.
fn check_no_spare_bits(grid: &Grid, numbers: &Table) -> Result<()> {
    let masks = numbers.atoms.iter().filter_map(|atom| Some((atom, atom.value.magnitude(10)?)));
    let masks = Vec::from_iter(masks.filter(|(_, mask)| mask.count_ones() == grid.length()));
    let used = masks.iter().fold(BigUint::ZERO, |all, (_, mask)| all | mask);
    let lowest = used.trailing_zeros().unwrap_or(0);
    let end = lowest + grid.cells;
    let beyond = Vec::from_iter(masks.iter().filter(|(_, mask)| mask.bits() > end).take(2));
    match (&beyond[..], (lowest..end).find(|&bit| !used.bit(bit))) {
        ([(atom, _), _], Some(spare)) if 2 * masks.len() > numbers.atoms.len() => {
            Err(Error::new(format!("the masks have spare bits: none uses bit {spare}, and some reach past the last cell"))
                .at(atom.span.clone())
                .help("the audit takes bit i to be cell i; print the masks without their padding, or print their cells"))
        }
        _ => Ok(()),
    }
}
