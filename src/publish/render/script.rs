//! The script of a page: the files under `scripts` that its figures use, as one module.

use crate::publish::page::plot::{Picture, Plot};
use crate::study::plan::picture::Layout;

/// Solids turn only where `can_turn` is set. In a long page, a drag on a phone must scroll.
pub fn of<'a>(plots: impl Iterator<Item = &'a Plot> + Clone, can_turn: bool) -> String {
    let pictures = plots.clone().filter_map(Plot::picture);
    let any = |holds: fn(&Picture) -> bool| pictures.clone().any(holds);
    let has_game = any(|picture| picture.live.game.is_some());
    let has_solid = any(|picture| matches!(picture.layout, Layout::Boxes | Layout::Hypercube));
    // Each file comes after those that it imports.
    let files = [
        (true, include_str!("scripts/tables.js")),
        (true, include_str!("scripts/hints.js")),
        (plots.clone().next().is_some(), include_str!("scripts/picker.js")),
        // A user's own `figure.html` may give no `data-board`, and then a board shows values too.
        (plots.clone().next().is_some(), include_str!("scripts/values.js")),
        (any(|_| true), include_str!("scripts/overlay.js")),
        (any(|picture| picture.live.game.is_none()), include_str!("scripts/board.js")),
        (has_solid && can_turn, include_str!("scripts/turn.js")),
        (has_game, include_str!("scripts/position.js")),
        (has_game, include_str!("scripts/cover.js")),
        (has_game, include_str!("scripts/strategy.js")),
        (has_game, include_str!("scripts/game.js")),
    ];
    let rows = files.iter().filter(|(is_used, _)| *is_used).flat_map(|(_, text)| text.lines());
    // The reader of a page needs no types, and in one module nothing is imported.
    let is_needed = |row: &&str| {
        !["import ", "/**", "* ", "*/"].iter().any(|start| row.trim_start().starts_with(start))
    };
    rows.filter(is_needed).filter(|row| row.trim() != "*").flat_map(|row| [row, "\n"]).collect()
}
