//! Reads the game or the position that a picture shows.

use crate::base::diagnostic::{Result, choose, normal_name};
use crate::maths::game::{Cell, Game};
use crate::study::experiment::node::Fields;
use crate::study::experiment::yaml::{Kind, Node};
use crate::study::plan::picture::{MarkStyle, Picture, Pieces};

pub fn read(fields: &Fields, picture: &Picture) -> Result<(Pieces, MarkStyle)> {
    let is_main_line = |node: &Node| node.text().is_ok_and(|text| normal_name(text) == "main_line");
    let pieces = match (fields.get("moves"), fields.get("position")) {
        (Some(_), Some(node)) => {
            return Err(node.error("the position is given in two ways", "keep this, or `moves`"));
        }
        (Some(node), None) if is_main_line(node) => Pieces::MainLine,
        (Some(node), None) => Pieces::Moves(moves(node, picture)?),
        (None, Some(node)) => Pieces::Position(node.parse(|_| Ok(Vec::new()))?),
        (None, None) => Pieces::Moves(Vec::new()),
    };
    // A position has no order of play, and so no numbers to show.
    let usual = if fields.get("position").is_some() { MarkStyle::Xo } else { MarkStyle::Numbers };
    let style = fields.parse("marks", |name| choose("kind of mark", name, MarkStyle::NAMES))?;
    Ok((pieces, style.unwrap_or(usual)))
}

fn moves(node: &Node, picture: &Picture) -> Result<Vec<Cell>> {
    let board = &picture.case.board;
    let game = match &node.kind {
        Kind::List(items) => {
            let mut game = Game::new(board)?;
            for item in items {
                let parts = item.items().iter().map(Node::text).collect::<Result<Vec<_>>>()?;
                item.check(game.parse_cell(&parts.join(",")).and_then(|cell| game.play(cell)))?;
            }
            game
        }
        _ => node.parse(|text| Game::parse(board, text))?,
    };
    Ok(game.cells_taken().to_vec())
}
