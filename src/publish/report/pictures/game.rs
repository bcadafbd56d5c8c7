//! The empty board on which a page plays a verified proof.

use std::io::{self, BufWriter};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};

use crate::base::diagnostic::{Error, Result, listed};
use crate::maths::game::{Basis, GameKind, Outcome, Playbook, Player};
use crate::publish::page::plot::{LiveGame, Picture};
use crate::study::engine::PictureFacts;
use crate::study::plan::picture::Picture as Request;

/// Where cells have only names, a reader cannot see the lines. The caption lists up to this many.
const MOST_LISTED_LINES: usize = 60;

/// Draws on a blank picture, and gives its caption.
pub fn draw(picture: &mut Picture, request: &Request, facts: &PictureFacts) -> Result<String> {
    let (board, game) = (&request.board, request.board.setup.game);
    let playable = facts.proof.as_ref().and_then(|proof| Some((proof.playbook()?, proof.reason())));
    let (playbook, reason) =
        playable.ok_or_else(|| Error::new(format!("there is no strategy to play on {board}")))?;
    let introduction = match (game, playbook.owner) {
        (GameKind::Ordinary, Player::First) => {
            "You are O, the second player, and the page is X. The first to fill a line wins."
        }
        (GameKind::Ordinary, Player::Second) => {
            "You are X, the first player, and the page is O. The first to fill a line wins."
        }
        (GameKind::MakerBreaker, Player::First) => {
            "You are O, Breaker, and must block every line. The page is X, Maker: it moves first, \
             and wins by filling a line. Breaker’s lines do not count."
        }
        (GameKind::MakerBreaker, Player::Second) => {
            "You are X, Maker: you move first, and win by filling a line. The page is O, Breaker, \
             and must block every line. Breaker’s lines do not count."
        }
    };
    let argument = match reason.basis {
        Basis::SavedSearch { .. } => {
            "The page cannot lose, because its strategy has been checked against every reply."
                .into()
        }
        _ => format!("The page cannot lose, and this is why. {reason}"),
    };
    let cannot_pack = |cause| Error::new(format!("cannot put the strategy in a page: {cause}"));
    picture.live.game = Some(LiveGame {
        playbook: packed(&playbook).map_err(cannot_pack)?,
        introduction,
        argument,
        endings: [Some(Player::First), Some(Player::Second), None]
            .map(|winner| Outcome::of(game, winner).in_words()),
    });
    // The playbook has the lines.
    picture.live.lines.clear();
    picture.live.deltas.clear();
    let mut caption = format!("A game on {board}, against a proved strategy.");
    if !board.has_coordinates() {
        picture.panels[0].cells.iter_mut().for_each(|cell| cell.label = Some(cell.hover.clone()));
        if (1..=MOST_LISTED_LINES).contains(&facts.lines.len()) {
            let lines = facts.lines.iter().map(|line| board.setup.board.cells_text(line));
            caption += &format!(" Its lines are {}.", listed(lines));
        }
    }
    Ok(caption)
}

fn packed(playbook: &Playbook) -> io::Result<String> {
    let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(&mut out, playbook)?;
    Ok(BASE64_STANDARD.encode(out.into_inner()?.finish()?))
}
