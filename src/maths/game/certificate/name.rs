//! Checks that a listed board's name does not speak for another board.

use std::collections::HashSet;

use super::{Flaw, require};
use crate::maths::any_board::{AnyBoard, OwnBoard, is_file_name};
use crate::maths::board::{Board, Rule, Shape, Wrap};

/// A board that is named as a box, cut or whole, must have that box's lines.
pub fn check(own: &OwnBoard) -> Result<(), Flaw> {
    let removed = HashSet::<_>::from_iter(own.removed());
    let is_cut =
        removed.len() == own.removed().len() && removed.iter().all(|cell| own.find(cell).is_none());
    require(is_cut, || "it says that a cell is taken out, and lists it again".to_owned())?;
    let name = own.source().trim();
    if is_file_name(name) || !name.starts_with(|c: char| c.is_ascii_digit()) {
        return Ok(());
    }
    let cut = |board: Board| {
        let cells = Vec::from_iter(own.removed().iter().map(ToString::to_string));
        AnyBoard::from(board).without(&cells.join(" ")).ok()
    };
    let has_same_lines = |board: AnyBoard| board.listed().is_ok_and(|listed| *listed == *own);
    require(named_box(name, own.length() as u64).and_then(cut).is_some_and(has_same_lines), || {
        format!("it is named {own}, but does not list the cells and lines of such a board")
    })
}

/// The box that displays with this name, such as `7×6, length 4, wrapped on axis 1`.
fn named_box(name: &str, length: u64) -> Option<Board> {
    let sides = name.split(',').next()?;
    let wrap = match name.split_once("wrapped") {
        None => Wrap::None,
        Some((_, rest)) if rest.starts_with(" on") => {
            rest.replace(|c: char| !c.is_ascii_digit(), " ").parse().ok()?
        }
        Some(_) => Wrap::All,
    };
    let rule = Rule::ALL.into_iter().find(|rule| name.ends_with(rule.name())).unwrap_or_default();
    let shape: Shape = sides.parse().ok()?;
    let board = Board::new(shape.clone(), length)
        .and_then(|it| it.with_rule(rule)?.with_wrap(wrap))
        .ok()?;
    (format!("{shape}{}", &name[sides.len()..]) == board.to_string()).then_some(board)
}
