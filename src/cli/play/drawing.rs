//! A game as text. The first axis runs across and the second down. The third sets planes side by
//! side, and later axes give further rows of planes. Cells with no coordinates are listed by name.

use crate::maths::board::cell_text;
use crate::maths::game::{Game, Player};

pub const LEGEND: &str = "[ ] marks the last move, and ! a cell that would complete a line.";

/// More would scroll past before it could be read.
const MAX_CELLS: u64 = 2500;
const MAX_COLUMNS: u64 = 50;
/// Planes stand side by side up to this many characters.
const WIDTH: usize = 100;
const GAP: &str = "  ";

pub fn mark(player: Player) -> char {
    match player {
        Player::First => 'X',
        Player::Second => 'O',
    }
}

/// `None` if the board is too large.
pub fn drawing(game: &Game) -> Option<String> {
    let board = game.board();
    let marks = symbols(game)?;
    let Some(bounds) = board.bounds().filter(|b| b.places() <= MAX_CELLS) else {
        return Some(by_name(game, &marks));
    };
    let sides = &bounds.sides;
    if sides[0] > MAX_COLUMNS {
        return None;
    }
    // A place in the box that is no cell stays blank.
    let mut symbols = vec!["   ".to_owned(); bounds.places() as usize];
    for (cell, symbol) in marks.into_iter().enumerate() {
        symbols[board.place(cell)? as usize] = symbol;
    }
    let corner = [0, 1].map(|axis| bounds.origin.get(axis).copied().unwrap_or(0));
    let side = |axis: usize| sides.get(axis).map_or(1, |&side| side as usize);
    let plane = |(number, symbols): (usize, &[String])| {
        let mut rows = plane_rows(symbols, side(0), corner);
        if sides.len() > 2 {
            let place = bounds.point((number * symbols.len()) as u64);
            let fixed = place[2..].iter().map(i64::to_string);
            rows.insert(
                0,
                format!("   {}", cell_text(["x", "y"].map(String::from).into_iter().chain(fixed))),
            );
        }
        rows
    };
    let planes: Vec<Vec<String>> =
        symbols.chunks(side(0) * side(1)).enumerate().map(plane).collect();
    let width = planes.iter().flatten().map(String::len).max()?;
    let abreast = (WIDTH / (width + GAP.len())).max(1);
    let bands = planes.chunks(side(2)).flat_map(|planes| planes.chunks(abreast));
    Some(bands.map(|planes| side_by_side(planes, width)).collect::<Vec<_>>().join("\n"))
}

fn by_name(game: &Game, symbols: &[String]) -> String {
    let cells: Vec<String> =
        symbols.iter().enumerate().map(|(cell, mark)| game.cell_text(cell) + mark).collect();
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let row = |cells: &[String]| {
        let cells: Vec<String> = cells.iter().map(|cell| format!("{cell:>width$}")).collect();
        format!("{}\n", cells.join(GAP).trim_end())
    };
    cells.chunks((WIDTH / (width + GAP.len())).max(1)).map(row).collect()
}

/// Three characters for each cell. `None` if there are too many.
fn symbols(game: &Game) -> Option<Vec<String>> {
    let cells = game.board().size().ok().filter(|size| size.cells <= MAX_CELLS)?.cells as usize;
    let mut symbols = vec![" . ".to_owned(); cells];
    if !game.is_over() {
        for cell in [Player::First, Player::Second].into_iter().flat_map(|p| game.threats(p)) {
            symbols[cell] = " ! ".to_owned();
        }
    }
    let moves = game.cells_taken();
    for (made, &cell) in moves.iter().enumerate() {
        let (open, close) = if made + 1 == moves.len() { ('[', ']') } else { (' ', ' ') };
        symbols[cell] = format!("{open}{}{close}", mark(Player::after(made)));
    }
    Some(symbols)
}

/// The first symbol has the coordinates `left` and `top`.
fn plane_rows(symbols: &[String], columns: usize, [left, top]: [i64; 2]) -> Vec<String> {
    let bottom = top + (symbols.len() / columns - 1) as i64;
    let digits = top.to_string().len().max(bottom.to_string().len());
    let heading: String = (0..columns as i64).map(|x| format!("{:>2} ", left + x)).collect();
    let rows = (top..=bottom).zip(symbols.chunks(columns));
    let rows = rows.map(|(y, row)| format!("{y:>digits$} {}", row.concat()));
    [format!("{:digits$} {heading}", "")].into_iter().chain(rows).collect()
}

fn side_by_side(planes: &[Vec<String>], width: usize) -> String {
    let row = |number: usize| {
        let parts: Vec<String> =
            planes.iter().map(|rows| format!("{:width$}", rows[number])).collect();
        format!("{}\n", parts.join(GAP).trim_end())
    };
    (0..planes[0].len()).map(row).collect()
}
