//! What deciding one cell does to a state.
//!
//! A state is two *halves* of equally many words, one for each player. The lowest bits of a half are
//! its tally of complete lines. Each open line has one of the others, its *slot*, which is set while
//! the player holds all of the line so far.

use std::collections::BTreeSet;

use super::Marking;
use super::order::Order;
use crate::maths::any_board::lines_through;

/// The sets of slots of one turn, word by word.
pub struct Turn {
    marking: Marking,
    lines: Vec<LinesOfCell>,
    threats: Vec<Threat>,
}

#[derive(Clone, Copy, Default)]
struct LinesOfCell {
    beginning: u64,
    all: u64,
    ending: u64,
}

/// Once a player lacks only one cell for a line, their other lines through it cannot matter, unless
/// lines are being counted. Forgetting them lets more states merge.
#[derive(Clone, Copy, Default)]
struct Threat {
    /// The lines that lack only that cell.
    lacking: u64,
    through: u64,
    /// The one of `lacking` that stands for them all.
    kept: u64,
}

impl Turn {
    /// The words of a half.
    pub fn words(&self) -> usize {
        self.lines.len()
    }

    /// About how many nanoseconds it takes on one state.
    pub fn steps(&self) -> u64 {
        (40 + 20 * self.lines.len() + 2 * self.threats.len()) as u64
    }

    /// Gives the cell to X or to O. False if no marking that is counted goes on from there.
    #[inline(always)]
    pub fn play(&self, state: &mut [u64], is_x: bool, words: usize) -> bool {
        let (x, o) = state.split_at_mut(words);
        let (own, other) = if is_x { (x, &mut o[..words]) } else { (&mut o[..words], x) };
        let is_followed = match self.marking {
            Marking::LineFree | Marking::Largest => is_x,
            Marking::ByWinner => own[0] & 1 == 0,
            Marking::Drawn | Marking::ByLines => true,
        };
        let mut completed = 0;
        for (word, lines) in self.lines[..words].iter().enumerate() {
            other[word] &= !lines.all;
            own[word] |= if is_followed { lines.beginning } else { 0 };
            if own[word] & lines.ending != 0 {
                completed += u64::from((own[word] & lines.ending).count_ones());
                own[word] &= !lines.ending;
            }
        }
        match self.marking {
            _ if completed == 0 => {}
            Marking::Drawn | Marking::LineFree | Marking::Largest => return false,
            Marking::ByWinner => {
                own.fill(0);
                own[0] = 1;
            }
            Marking::ByLines => (own[0], other[0]) = (own[0] + completed, other[0] + completed),
        }
        for threat in self.threats.chunks_exact(words) {
            let has =
                |half: &[u64]| half.iter().zip(threat).any(|(word, it)| word & it.lacking != 0);
            if has(own) {
                if self.marking == Marking::Drawn && has(other) {
                    return false;
                }
                own.iter_mut()
                    .zip(threat)
                    .for_each(|(word, it)| *word = *word & !it.through | it.kept);
            }
        }
        true
    }
}

/// Makes the turns one by one, giving out slots as lines begin and taking them back.
pub struct Turns<'a> {
    marking: Marking,
    lines: &'a [Vec<usize>],
    through: Vec<Vec<usize>>,
    slots: Vec<Option<usize>>,
    spare_slots: BTreeSet<usize>,
    slots_made: usize,
    /// For each later turn, the line that stands for all those that lack only its cell.
    threat_of: Vec<Option<usize>>,
}

impl<'a> Turns<'a> {
    pub fn of(order: &'a Order, marking: Marking) -> Self {
        let (turns, lines) = (order.cells.len(), &order.lines[..]);
        let tally_bits = match marking {
            Marking::ByLines => (lines.len() + 1).ilog2() as usize + 1,
            Marking::Drawn | Marking::ByWinner | Marking::LineFree | Marking::Largest => 1,
        };
        Self {
            marking,
            lines,
            through: lines_through(turns, lines),
            slots: vec![None; lines.len()],
            spare_slots: BTreeSet::new(),
            slots_made: tally_bits,
            threat_of: vec![None; turns],
        }
    }

    /// Each turn must be asked for once, in order.
    pub fn make(&mut self, turn: usize) -> Turn {
        let (all, lines) = (self.through[turn].clone(), self.lines);
        let ahead = |line: usize| &lines[line][lines[line].partition_point(|&it| it <= turn)..];
        let beginning = Vec::from_iter(all.iter().copied().filter(|&line| lines[line][0] == turn));
        for &line in &beginning {
            self.slots[line] = self.spare_slots.pop_first().or(Some(self.slots_made));
            self.slots_made += usize::from(self.slots[line] == Some(self.slots_made));
        }
        let mut done = Vec::from_iter(all.iter().copied().filter(|&line| ahead(line).is_empty()));
        let lines_of_cell = self.words_of([&beginning, &all, &done]);
        let lines_of_cell = lines_of_cell.into_iter().map(|[beginning, all, ending]| LinesOfCell {
            beginning,
            all,
            ending,
        });

        let touched = all.iter().flat_map(|&line| ahead(line));
        let mut threats = Vec::new();
        for &later in BTreeSet::from_iter(touched.filter(|_| self.marking != Marking::ByLines)) {
            let mut lacking = Vec::from_iter(self.threat_of[later]);
            lacking.extend(all.iter().filter(|&&line| ahead(line) == [later]));
            let Some((&kept, others)) = lacking.split_first() else { continue };
            self.threat_of[later] = Some(kept);
            done.extend(others);
            let words = self.words_of([&lacking, &self.through[later], &[kept]]).into_iter();
            threats.extend(words.map(|[lacking, through, kept]| Threat { lacking, through, kept }));
        }
        self.spare_slots.extend(done.into_iter().filter_map(|line| self.slots[line].take()));
        Turn { marking: self.marking, lines: lines_of_cell.collect(), threats }
    }

    /// The slots of each list of lines, word by word.
    fn words_of(&self, lists: [&[usize]; 3]) -> Vec<[u64; 3]> {
        let mut words = vec![[0; 3]; self.slots_made.div_ceil(64)];
        for (list, lines) in lists.into_iter().enumerate() {
            let slots = lines.iter().filter_map(|&line| self.slots[line]);
            slots.for_each(|slot| words[slot / 64][list] |= 1 << (slot % 64));
        }
        words
    }
}
