//! Reads the game or the position that a picture shows.

use super::marks;
use crate::base::diagnostic::{Result, choose, normal_name};
use crate::maths::any_board::Cell;
use crate::maths::frontier::Marking;
use crate::maths::game::Game;
use crate::maths::game::read_position;
use crate::study::experiment::yaml::node::Fields;
use crate::study::experiment::yaml::{Kind, Node};
use crate::study::plan::picture::{MarkStyle, Pieces};
use crate::study::plan::placed::PlacedBoard;

pub fn read(fields: &Fields, board: &PlacedBoard) -> Result<(Pieces, MarkStyle)> {
    let is_main_line = |node: &Node| node.text().is_ok_and(|text| normal_name(text) == "main_line");
    let pieces = match (fields.get("moves"), fields.get("position")) {
        (Some(_), Some(node)) => {
            return Err(node.error("the position is given in two ways", "keep this, or `moves`"));
        }
        (Some(node), None) if is_main_line(node) => Pieces::MainLine,
        (Some(node), None) => Pieces::Moves(moves(node, board)?),
        (None, Some(node)) => node.parse(|text| match &*normal_name(text) {
            "largest_line_free" => Ok(Pieces::Example(Marking::LineFree)),
            "fewest_lines" => Ok(Pieces::Example(Marking::ByLines)),
            _ => read_position(&board.setup.board, text).map(Pieces::Position),
        })?,
        (None, None) => Pieces::Moves(Vec::new()),
    };
    // A position has no order of play, and so no numbers to show.
    let usual = if fields.get("position").is_some() { MarkStyle::Xo } else { MarkStyle::Numbers };
    let style = fields.parse("marks", |name| choose("kind of mark", name, MarkStyle::NAMES))?;
    Ok((pieces, style.unwrap_or(usual)))
}

fn moves(node: &Node, board: &PlacedBoard) -> Result<Vec<Cell>> {
    let mut game = Game::new(&board.setup)?;
    match &node.kind {
        Kind::List(items) => {
            for item in items {
                item.check(game.play(marks::cell(item, board)?))?;
            }
        }
        _ => node.parse(|text| {
            let cells = board.setup.board.parse_cells(text, board.origin)?;
            cells.into_iter().try_for_each(|cell| game.play(cell))
        })?,
    }
    Ok(game.cells_taken().to_vec())
}
