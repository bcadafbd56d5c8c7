//! A game as text. The first axis runs across and the second down. The third sets planes side by
//! side, and later axes give further rows of planes.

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
    let sides: Vec<u64> = game.board().shape().sides().collect();
    let cells = sides.iter().product::<u64>();
    if cells > MAX_CELLS || sides[0] > MAX_COLUMNS {
        return None;
    }
    let side = |axis: usize| sides.get(axis).map_or(1, |&side| side as usize);
    let plane = |(number, symbols): (usize, &[String])| {
        let mut rows = plane_rows(symbols, side(0));
        if sides.len() > 2 {
            let place = game.coordinates(number * symbols.len());
            let fixed = place[2..].iter().map(u64::to_string);
            rows.insert(
                0,
                format!("   {}", cell_text(["x", "y"].map(String::from).into_iter().chain(fixed))),
            );
        }
        rows
    };
    let symbols = symbols(game, cells as usize);
    let planes: Vec<Vec<String>> =
        symbols.chunks(side(0) * side(1)).enumerate().map(plane).collect();
    let width = planes.iter().flatten().map(String::len).max()?;
    let abreast = (WIDTH / (width + GAP.len())).max(1);
    let bands = planes.chunks(side(2)).flat_map(|planes| planes.chunks(abreast));
    Some(bands.map(|planes| side_by_side(planes, width)).collect::<Vec<_>>().join("\n"))
}

/// Three characters for each cell.
fn symbols(game: &Game, cells: usize) -> Vec<String> {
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
    symbols
}

fn plane_rows(symbols: &[String], columns: usize) -> Vec<String> {
    let digits = (symbols.len() / columns - 1).to_string().len();
    let heading: String = (0..columns).map(|x| format!("{x:>2} ")).collect();
    let rows = symbols.chunks(columns).enumerate();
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
