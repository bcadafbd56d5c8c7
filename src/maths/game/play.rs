//! A game in progress, read from a list of moves or from a picture of its position.

use super::certificate::{MarkedBoard, Side};
use super::lines::Lines;
use super::outcome::Outcome;
use super::setup::{Player, Setup};
use crate::base::diagnostic::{Error, Result, excerpt};
use crate::base::exact::grouped;
use crate::maths::any_board::{AnyBoard, Cell};
use crate::maths::board::CellName;

/// Legal moves from the empty board. Only the last can win.
pub struct Game {
    pub(super) lines: Lines,
    pub(super) moves: Vec<Cell>,
    /// The line with which the last move won.
    pub(super) won_line: Option<usize>,
}

impl Game {
    pub fn new(setup: impl Into<Setup>) -> Result<Self> {
        Ok(Self { lines: Lines::of(setup)?, moves: Vec::new(), won_line: None })
    }

    /// The game after a list of moves, as [`AnyBoard::parse_cells`] reads it.
    #[cfg(test)]
    pub fn parse(setup: impl Into<Setup>, moves: &str) -> Result<Self> {
        Self::new(setup)?.after(moves, 0)
    }

    fn after(mut self, moves: &str, origin: u64) -> Result<Self> {
        self.board()
            .parse_cells(moves, origin)?
            .into_iter()
            .try_for_each(|cell| self.play(cell))?;
        Ok(self)
    }

    /// The game that the moves or the position give, if either does. Cells count from `origin`.
    pub fn read(
        setup: impl Into<Setup>,
        after: Option<&str>,
        position: Option<&str>,
        origin: u64,
    ) -> Result<Option<Self>> {
        match (after, position) {
            (Some(_), Some(_)) => {
                Err(Error::new("`after` and `position` both say where play starts")
                    .help("remove one"))
            }
            (Some(moves), None) => Self::new(setup)?.after(moves, origin).map(Some),
            (None, marks) => marks.map(|marks| Self::at_position(setup, marks)).transpose(),
        }
    }

    pub fn all_lines(&self) -> &[Vec<Cell>] {
        &self.lines.all
    }

    /// A game that reaches a position such as `X.O/.X./...`. The order of its moves is made up.
    pub fn at_position(setup: impl Into<Setup>, position: &str) -> Result<Self> {
        let game = Self::new(setup)?;
        let holders = read_position(game.board(), position)?;
        game.reaching(&holders)
    }

    /// From the empty board, makes moves that give each cell to its holder.
    pub fn reaching(self, holders: &[Option<Player>]) -> Result<Self> {
        let mut game = self;
        let cells_of =
            |player| (0..holders.len()).filter(|&c| holders[c] == Some(player)).collect();
        let mut marks: [Vec<Cell>; 2] = [Player::First, Player::Second].map(cells_of);
        let [x, o] = marks.each_ref().map(Vec::len);
        let unreachable =
            |why: String| Error::new(format!("play cannot reach this position: {why}"));
        if x != o && x != o + 1 {
            return Err(unreachable(format!("it has {x} X and {o} O"))
                .help("X moves first, so X has as many marks as O, or one more"));
        }
        let last_mover = Player::after(x + o).other();
        // Every completed line must have been completed by the last move.
        let mut last_moves = marks[last_mover as usize].clone();
        for line in &game.lines.all {
            let owns = |&player: &Player| line.iter().all(|&cell| holders[cell] == Some(player));
            let winner = holders[line[0]].filter(owns).filter(|&p| game.counts_lines_of(p));
            if let Some(winner) = winner {
                last_moves.retain(|cell| winner == last_mover && line.contains(cell));
                if last_moves.is_empty() {
                    let line = game.lines.cells_text(line);
                    return Err(unreachable(format!("play goes on after the line {line}"))
                        .help("the game ends with the first move that wins"));
                }
            }
        }
        let last = last_moves.pop();
        marks[last_mover as usize].retain(|&cell| Some(cell) != last);
        game.moves = (0..(x + o).saturating_sub(1)).map(|made| marks[made % 2][made / 2]).collect();
        last.into_iter().try_for_each(|cell| game.play(cell))?;
        Ok(game)
    }

    /// Reads one cell: its name, its coordinates, or a flat index.
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        self.board().parse_cell(text, 0)
    }

    pub fn setup(&self) -> &Setup {
        &self.lines.setup
    }

    pub fn board(&self) -> &AnyBoard {
        &self.setup().board
    }

    /// Who holds each cell.
    pub fn holders(&self) -> Vec<Option<Player>> {
        let mut holders = vec![None; self.lines.cells()];
        (0..).zip(&self.moves).for_each(|(made, &cell)| holders[cell] = Some(Player::after(made)));
        holders
    }

    /// `X.O/.X./...`, as [`Self::at_position`] reads it.
    pub fn position_text(&self) -> String {
        let across = self.board().bounds().map_or(u64::MAX, |bounds| bounds.sides[0]);
        let row = |cell| self.board().place(cell).map(|place| place / across);
        let symbol = |(cell, holder): (Cell, Option<Player>)| {
            let slash = (cell > 0 && row(cell) != row(cell - 1)).then_some('/');
            slash.into_iter().chain([holder.map_or('.', |player| ['X', 'O'][player as usize])])
        };
        self.holders().into_iter().enumerate().flat_map(symbol).collect()
    }

    fn counts_lines_of(&self, player: Player) -> bool {
        self.setup().game.counts_lines_of(player)
    }

    /// The cell of each move.
    pub fn cells_taken(&self) -> &[Cell] {
        &self.moves
    }

    /// The cells of the line with which the last move won.
    pub fn won_line(&self) -> Option<&[Cell]> {
        self.won_line.map(|line| &self.lines.all[line][..])
    }

    pub fn is_over(&self) -> bool {
        self.won_line.is_some() || self.moves.len() == self.lines.cells()
    }

    /// How the game ended, if it has.
    pub fn result(&self) -> Option<Outcome> {
        let winner = self.won_line.map(|_| self.to_move().other());
        self.is_over().then(|| Outcome::of(self.setup().game, winner))
    }

    /// The free cells at which a player would win.
    pub fn threats(&self, player: Player) -> Vec<Cell> {
        MarkedBoard::after(&self.lines, player, &self.moves).threats(Side::Own)
    }

    /// Takes back the moves after the first so many.
    pub fn rewind(&mut self, moves: usize) {
        if moves < self.moves.len() {
            self.moves.truncate(moves);
            self.won_line = None;
        }
    }

    pub fn to_move(&self) -> Player {
        Player::after(self.moves.len())
    }

    pub fn cell_name(&self, cell: Cell) -> CellName {
        self.board().cell_name(cell)
    }

    pub fn cell_text(&self, cell: Cell) -> String {
        self.lines.cell_text(cell)
    }

    pub fn moves_text(&self) -> String {
        self.lines.cells_text(&self.moves)
    }

    /// Makes the next move, on a cell of the board.
    pub fn play(&mut self, cell: Cell) -> Result<()> {
        let (number, shown) = (self.moves.len() + 1, self.cell_text(cell));
        if let Some(line) = self.won_line() {
            return Err(Error::new(format!(
                "move {number}, {shown}, comes after the end of the game: {} has completed {}",
                self.setup().game.player_name(self.to_move().other()),
                self.lines.cells_text(line)
            ))
            .help(format!("stop after move {}", number - 1)));
        }
        if let Some(earlier) = self.moves.iter().position(|&taken| taken == cell) {
            return Err(Error::new(format!(
                "move {number}, {shown}, is on a cell that was taken at move {}",
                earlier + 1
            ))
            .help("list each move once, in the order of play, starting with the first player's"));
        }
        let can_win = self.counts_lines_of(self.to_move());
        self.moves.push(cell);
        let is_own = |cell| self.moves.iter().rev().step_by(2).any(|own| own == cell);
        let mut through = self.lines.through[cell].iter().copied();
        self.won_line = through.find(|&line| can_win && self.lines.all[line].iter().all(is_own));
        Ok(())
    }
}

/// Who holds each cell of a position. It has a symbol for each cell, or for each place in their box.
pub fn read_position(board: &AnyBoard, position: &str) -> Result<Vec<Option<Player>>> {
    let holder = |symbol: char| match symbol {
        'X' | 'x' => Ok(Some(Player::First)),
        'O' | 'o' => Ok(Some(Player::Second)),
        '.' | '-' | '_' => Ok(None),
        _ => Err(Error::new(format!("a position cannot hold `{}`", excerpt(&symbol.to_string())))
            .help("write `X`, `O` or `.` for each cell, as in `X.O/.X./...`")),
    };
    let symbols = position.chars().filter(|&c| c != '/' && !c.is_whitespace());
    let mut given = symbols.map(holder).collect::<Result<Vec<_>>>()?;
    let cells = board.size()?.cells as usize;
    if given.len() == cells {
        return check_rows(board, position, |cell| board.place(cell)).map(|()| given);
    }
    let Some(bounds) = board.bounds().filter(|bounds| bounds.places() == given.len() as u64) else {
        let (symbols, cells) = (grouped(given.len()), grouped(cells));
        return Err(Error::new(format!(
            "the position has {symbols} cells, and {board} has {cells}"
        ))
        .help("write `X`, `O` or `.` for each cell in flat order, with `.` for an empty one"));
    };
    check_rows(board, position, |place| Some(place as u64))?;
    let holders = (0..cells).map(|cell| given[board.place(cell)? as usize].take()).collect();
    match given.iter().position(Option::is_some) {
        Some(place) => {
            let name = CellName::Point(bounds.point(place as u64));
            Err(Error::new(format!(
                "the position has a mark at {name}, and {board} has no such cell"
            ))
            .help("write `.` there"))
        }
        None => Ok(holders),
    }
}

/// Refuses a position that is cut inside a row, as it is if its author has swapped the axes. `place`
/// gives each symbol's flat index in the board's box.
fn check_rows(
    board: &AnyBoard,
    position: &str,
    place: impl Fn(usize) -> Option<u64>,
) -> Result<()> {
    let Some(&[across, _, ..]) = board.bounds().as_ref().map(|bounds| &bounds.sides[..]) else {
        return Ok(());
    };
    // Spaces part rows only if nothing else does, and they are not between single cells.
    let has_breaks = position.trim().contains(['/', '\n'])
        || position.split_whitespace().all(|it| it.len() == 1);
    let is_break = |c: char| "/\n".contains(c) || !has_breaks && c.is_whitespace();
    let mut before = 0;
    for part in position.split(is_break) {
        let symbols = part.chars().filter(|c| !c.is_whitespace()).count();
        let row = |symbol| place(symbol).map(|place| place / across);
        if symbols > 0 && before > 0 && row(before - 1) == row(before) {
            return Err(Error::new(format!(
                "this position is cut inside a row, since a row of {board} has {across} cells"
            ))
            .help("the first side of a board runs across; swap its sides, or move the slashes"));
        }
        before += symbols;
    }
    Ok(())
}
