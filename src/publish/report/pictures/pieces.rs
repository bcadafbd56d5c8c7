//! The players' pieces, on any picture of a board.

use super::common::strokes;
use crate::base::diagnostic::counted;
use crate::maths::frontier::Marking;
use crate::maths::game::{Outcome, Player};
use crate::publish::page::plot::{LegendSymbol, Picture, Shade};
use crate::study::engine::PictureFacts;
use crate::study::plan::picture::{MarkStyle, Picture as Request, Pieces, Subject};

/// Puts any pieces on the board, and gives a sentence on them for the caption.
pub fn place(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> Option<String> {
    facts.holders.iter().flatten().next()?;
    let is_hidden = matches!(&request.subject, Subject::Marks(marks) if marks.hides_result);
    let winning_lines = if is_hidden { &[] } else { &facts.winning_lines[..] };
    picture.winning_lines = strokes(winning_lines, request);
    let winning_cells = Vec::from_iter(winning_lines.iter().flat_map(|line| line.cells.clone()));
    // A main line stops one move early, so each of its winning lines has a free cell.
    let is_threat = winning_cells.iter().any(|&cell| facts.holders[cell].is_none());
    for cell in picture.panels.iter_mut().flat_map(|panel| &mut panel.cells) {
        // No piece stands in a shell.
        let Some(index) = cell.index.filter(|&index| index < facts.holders.len()) else { continue };
        cell.piece = facts.holders[index];
        cell.taken_at = facts.moves.iter().position(|&taken| taken == index).map(|made| made + 1);
        cell.is_decisive = winning_cells.contains(&index) && !(is_threat && cell.piece.is_some());
        cell.hover.extend(cell.taken_at.map(|number| format!(", move {number}")));
    }
    let (game, is_set) =
        (request.board.setup.game, matches!(request.pieces, Pieces::Example(Marking::LineFree)));
    for player in [Player::First, Player::Second] {
        let name = game.player_name(player).trim_start_matches("the ").to_owned();
        let name = if is_set { "in the set".to_owned() } else { name };
        let is_shown = facts.is_reachable && !is_set || facts.holders.contains(&Some(player));
        picture.legend.extend(is_shown.then_some((LegendSymbol::Piece(player), name)));
        picture.live.players.push(game.player_name(player));
    }
    let meaning = match winning_lines.len() {
        0 => None,
        _ if is_threat => Some("wins next move"),
        _ if !facts.is_reachable => Some("on a complete line"),
        1 => Some("the winning line"),
        _ => Some("the winning lines"),
    };
    picture
        .legend
        .extend(meaning.map(|words| (LegendSymbol::Shade(Shade::Decisive), words.into())));
    let winner = winning_cells.iter().find_map(|&cell| facts.holders[cell]);
    if facts.is_reachable
        && !is_hidden
        && (winner.is_some() || facts.holders.iter().all(Option::is_some))
    {
        let when = if is_threat { " next move" } else { "" };
        picture.live.ending = Some(format!("{}{when}", Outcome::of(game, winner).in_words()));
    }

    let (board, moves) = (&request.board, counted(facts.moves.len(), "move"));
    let is_numbered = request.mark_style == MarkStyle::Numbers;
    Some(match request.pieces {
        Pieces::Position(_) if facts.is_reachable => format!("A position on {board}."),
        Pieces::Position(_) => format!("Marks on {board}."),
        Pieces::Example(_) if is_set => {
            let size = counted(facts.holders.iter().flatten().count(), "cell");
            format!("A set of {size} of {board} that holds no line. No larger set is line-free.")
        }
        Pieces::Example(_) => match facts.winning_lines.len() {
            0 => format!("A full board of {board} with no line."),
            lines => format!(
                "A full board of {board} with {}. No full board has fewer.",
                counted(lines, "complete line")
            ),
        },
        _ if is_threat => format!(
            "The main line of the winning strategy on {board}{}. After {moves} {} has more than one way to finish, and only one can be blocked.",
            if is_numbered { ", with its moves numbered" } else { "" },
            game.player_name(Player::First)
        ),
        _ if is_numbered => {
            format!("A game on {board} after {moves}, which are numbered in order.")
        }
        _ => format!("A game on {board} after {moves}."),
    })
}
