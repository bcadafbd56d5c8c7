//! The marks on the board, with a count for each line that is kept as moves are made and undone.

use crate::maths::any_board::Cell;
use crate::maths::game::lines::Lines;
use crate::maths::game::setup::Player;

/// The cells at which a player could complete a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Threats {
    None,
    One(Cell),
    Many,
}

impl Threats {
    fn and(self, cell: Cell) -> Self {
        match self {
            Self::None => Self::One(cell),
            Self::One(known) if known == cell => self,
            _ => Self::Many,
        }
    }
}

pub struct Position<'a> {
    pub lines: &'a Lines,
    /// Whether each player wins by completing a line. Breaker does not.
    can_win: [bool; 2],
    is_taken: Vec<bool>,
    tallies: Vec<Tally>,
    marks: Vec<(Cell, Player)>,
    /// How many positions have been reached or weighed.
    pub visited: u64,
}

#[derive(Clone, Copy)]
struct Tally {
    /// The first player's marks in the low half, and the second's in the high half.
    marks: u32,
    /// The sum of the free cells' indices. With one cell left, it is that cell.
    free: u32,
}

/// What one mark adds to a line's tally.
fn unit(player: Player) -> u32 {
    1 << (16 * player as u32)
}

/// A fixed, well-mixed number for a mark: the SplitMix64 generator's output at that place.
pub fn mark_hash(cell: Cell, player: Player) -> u64 {
    let mut x = (2 * cell as u64 + player as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

impl<'a> Position<'a> {
    pub fn empty(lines: &'a Lines) -> Self {
        let tally = |line: &Vec<Cell>| Tally { marks: 0, free: line.iter().sum::<Cell>() as u32 };
        let (is_taken, tallies) =
            (vec![false; lines.cells()], lines.all.iter().map(tally).collect());
        let can_win = [Player::First, Player::Second].map(|p| lines.setup.game.counts_lines_of(p));
        Self { lines, can_win, is_taken, tallies, marks: Vec::new(), visited: 0 }
    }

    pub fn marks(&self) -> &[(Cell, Player)] {
        &self.marks
    }

    pub fn hash(&self) -> u64 {
        self.marks.iter().fold(0, |hash, &(cell, player)| hash ^ mark_hash(cell, player))
    }

    pub fn can_win(&self, player: Player) -> bool {
        self.can_win[player as usize]
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        !self.is_taken[cell]
    }

    /// The free cells of a line that has two.
    pub fn last_two_cells(&self, line: usize) -> [Cell; 2] {
        let free = |found, &cell: &Cell| if self.is_free(cell) { cell } else { found };
        let one = self.lines.all[line].iter().fold(0, free);
        [self.tallies[line].free as Cell - one, one]
    }

    /// The cells that the player lacks on a line, unless the opponent has blocked it or
    /// the player's lines do not count.
    pub fn lacks(&self, player: Player, line: usize) -> Option<usize> {
        let count = |player: Player| (self.tallies[line].marks >> (16 * player as u32)) as u16;
        (self.can_win(player) && count(player.other()) == 0)
            .then(|| self.lines.length() - usize::from(count(player)))
    }

    /// The lines through a cell on which the player lacks just so many cells.
    pub fn lines_lacking(
        &self,
        player: Player,
        cell: Cell,
        lacking: usize,
    ) -> impl Iterator<Item = usize> {
        let tally = (self.lines.length().wrapping_sub(lacking) as u32).wrapping_mul(unit(player));
        self.lines.through[cell]
            .iter()
            .copied()
            .filter(move |&line| self.tallies[line].marks == tally)
    }

    pub fn threats(&self, player: Player) -> Threats {
        let lines = (0..self.tallies.len()).filter(|&line| self.lacks(player, line) == Some(1));
        lines.map(|line| self.tallies[line].free as Cell).fold(Threats::None, Threats::and)
    }

    /// Takes a free cell, and gives the threats that this makes.
    pub fn play(&mut self, cell: Cell, player: Player) -> Threats {
        self.visited += 1;
        self.is_taken[cell] = true;
        self.marks.push((cell, player));
        let threatening = (self.lines.length() as u32 - 1).wrapping_mul(unit(player));
        let mut threats = Threats::None;
        for &line in &self.lines.through[cell] {
            let tally = &mut self.tallies[line];
            tally.marks += unit(player);
            tally.free -= cell as u32;
            if tally.marks == threatening {
                threats = threats.and(tally.free as Cell);
            }
        }
        if self.can_win(player) { threats } else { Threats::None }
    }

    /// Takes back moves until this many marks are left.
    pub fn rewind(&mut self, marks: usize) {
        for (cell, player) in self.marks.drain(marks..) {
            self.is_taken[cell] = false;
            for &line in &self.lines.through[cell] {
                self.tallies[line].marks -= unit(player);
                self.tallies[line].free += cell as u32;
            }
        }
    }
}
