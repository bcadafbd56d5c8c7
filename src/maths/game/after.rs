//! Who wins a game in progress.
//!
//! Strategy stealing says nothing once a move has been made. So each player is asked about in
//! turn, and a draw is claimed only when both have been shown unable to force a win.

use std::cell::LazyCell;
use std::fmt;

use super::certificate::{Table, Verified, answers_due};
use super::lines::Cell;
use super::play::{Game, Player};
use super::search::Search;
use super::strategy::{Block, Cover, Pair};
use super::{Outcome, Reason, filling, find_cover};
use crate::base::exact::grouped;
use crate::base::progress::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Win(Player),
    Draw,
    Unknown,
}

impl Ending {
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(Player::First) => Outcome::FirstPlayerWin.name(),
            Self::Win(Player::Second) => "second-player-win",
            Self::Draw => Outcome::Draw.name(),
            Self::Unknown => Outcome::Unknown.name(),
        }
    }
}

/// The ending under best play. It displays as the sentences that justify it.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub ending: Ending,
    /// A move that keeps the ending, if the player on move wins or draws.
    pub next: Option<Cell>,
    findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
enum Finding {
    Won { winner: Player, line: String },
    BoardFull,
    Shown { player: Player, can_win: bool, by: Method },
    Open { player: Player, why: Reason },
}

#[derive(Clone, Copy, Debug)]
enum Method {
    StrategyStealing,
    Certificate,
    ErdosSelfridge,
    Pairing,
    Cover,
    NoDrawnFilling,
    Search { positions: u64 },
}

/// Whether a player can force a win, and the next move of the player whom that suits.
struct Shown {
    can_win: bool,
    next: Option<Cell>,
    by: Method,
}

/// Says who wins from here: by the certificate as far as it goes, and then within the budget.
pub fn after(
    game: &Game,
    certificate: Option<&Verified>,
    budget: u64,
    progress: &Progress,
) -> Analysis {
    if let Some((ending, finding)) = finished(game) {
        return Analysis { ending, next: None, findings: vec![finding] };
    }
    let mut analysis = Analysis { ending: Ending::Draw, next: None, findings: Vec::new() };
    let mut search = Search::new(&game.lines, budget, progress);
    let certificate = certificate.filter(|verified| *verified.board() == game.lines.grid.board);
    let has_cover = certificate.is_some_and(|verified| verified.pairs_and_blocks().is_some());
    // A second cover would be slow to find, and no likelier to fit the moves.
    let cover_budget = if has_cover { 0 } else { budget };
    let cover = LazyCell::new(|| find_cover(&game.lines, cover_budget, progress).ok());
    for player in [Player::First, Player::Second] {
        let shown = without_search(game, certificate, || cover.as_ref(), player)
            .map_or_else(|| by_search(game, &mut search, player), Ok)
            .or_else(|why| by_filling(game).ok_or(why));
        match shown {
            Ok(Shown { can_win, next, by }) => {
                let finding = Finding::Shown { player, can_win, by };
                if can_win {
                    return Analysis { ending: Ending::Win(player), next, findings: vec![finding] };
                }
                analysis.next = analysis.next.or(next);
                analysis.findings.push(finding);
            }
            Err(why) => {
                analysis.ending = Ending::Unknown;
                analysis.findings.push(Finding::Open { player, why });
            }
        }
    }
    Analysis { next: analysis.next.filter(|_| analysis.ending == Ending::Draw), ..analysis }
}

fn finished(game: &Game) -> Option<(Ending, Finding)> {
    let Some(line) = game.won_line else {
        let is_full = game.moves.len() == game.lines.cells();
        return is_full.then_some((Ending::Draw, Finding::BoardFull));
    };
    let (winner, line) = (game.to_move().other(), game.lines.cells_text(&game.lines.all[line]));
    Some((Ending::Win(winner), Finding::Won { winner, line }))
}

fn without_search<'a>(
    game: &Game,
    certificate: Option<&Verified>,
    cover: impl FnOnce() -> Option<&'a Cover>,
    attacker: Player,
) -> Option<Shown> {
    let Game { lines, moves, .. } = game;
    let table = Table::after(lines, attacker.other(), moves);
    let stopped = |by, next| Shown { can_win: false, next, by };
    if moves.is_empty() && attacker == Player::Second {
        // The move is given only if the first player cannot force a win. Then every opening draws: the
        // second player cannot do better against one more mark than the first did against none.
        return Some(stopped(Method::StrategyStealing, table.heaviest_cell()));
    }
    if let Some((can_win, next)) = certificate.and_then(|c| c.consult(lines, attacker, moves)) {
        return Some(Shown { can_win, next, by: Method::Certificate });
    }
    let defender_moves = game.to_move() != attacker;
    let by_cover =
        |pairs: &[Pair], blocks: &[Block], by| match answers_due(&table, pairs, blocks)?[..] {
            [] => Some(stopped(by, table.heaviest_cell().filter(|_| defender_moves))),
            [cell] if defender_moves => Some(stopped(by, Some(cell))),
            _ => None,
        };
    let by_weights = || match defender_moves {
        true => table.is_safe().then(|| stopped(Method::ErdosSelfridge, table.heaviest_cell())),
        false => table.dangerous_cells().is_empty().then(|| stopped(Method::ErdosSelfridge, None)),
    };
    certificate
        .and_then(Verified::pairs_and_blocks)
        .and_then(|(pairs, blocks)| by_cover(pairs, blocks, Method::Certificate))
        .or_else(by_weights)
        .or_else(|| {
            let Cover { pairs, blocks } = cover()?;
            by_cover(pairs, blocks, if blocks.is_empty() { Method::Pairing } else { Method::Cover })
        })
}

/// It speaks only of the empty board, where only the first player's win is ever in doubt.
fn by_filling(game: &Game) -> Option<Shown> {
    let holds = game.moves.is_empty() && filling::find(&game.lines.grid.board).is_some();
    holds.then_some(Shown { can_win: true, next: None, by: Method::NoDrawnFilling })
}

fn by_search(game: &Game, search: &mut Search, attacker: Player) -> Result<Shown, Reason> {
    let before = search.positions();
    let found = search.can_win(attacker, &game.moves)?;
    let by = Method::Search { positions: search.positions() - before };
    Ok(Shown { can_win: found.attacker_wins, next: found.next, by })
}

impl Analysis {
    /// The name of what stopped the analysis, or else of its costliest argument.
    pub fn reason(&self) -> &'static str {
        let ranked = self.findings.iter().map(|finding| match finding {
            Finding::Won { .. } | Finding::BoardFull => (0, "game-over"),
            Finding::Shown { by, .. } => match by {
                Method::StrategyStealing => (1, "strategy-stealing"),
                Method::ErdosSelfridge => (2, "erdos-selfridge"),
                Method::Pairing => (3, "pairing"),
                Method::Cover => (3, "cover"),
                Method::NoDrawnFilling => (3, "no-drawn-filling"),
                Method::Certificate => (4, "certificate"),
                Method::Search { .. } => (5, "search"),
            },
            Finding::Open { why, .. } => (6, why.name()),
        });
        ranked.max().unwrap_or_default().1
    }

    pub fn is_over(&self) -> bool {
        matches!(self.findings[..], [Finding::Won { .. } | Finding::BoardFull])
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.findings.iter().any(|f| matches!(f, Finding::Open { why: Reason::Budget { .. }, .. }))
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.findings.iter().map(Finding::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won { winner, line } => {
                write!(f, "The game is over: the {winner} has completed {line}.")
            }
            Self::BoardFull => f.write_str("The game is over: the board is full, with no line."),
            Self::Shown { player, can_win, by } => {
                let can = if *can_win { "can" } else { "cannot" };
                write!(f, "The {player} {can} force a win from here, by {by}.")
            }
            Self::Open { player, why } => {
                write!(f, "Whether the {player} can force a win from here is not known. {why}")
            }
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StrategyStealing => f.write_str("strategy stealing"),
            Self::Certificate => f.write_str("the certificate"),
            Self::ErdosSelfridge => f.write_str("the Erdős–Selfridge theorem"),
            Self::Pairing => f.write_str("a pairing"),
            Self::Cover => f.write_str("a cover"),
            Self::NoDrawnFilling => f.write_str("strategy stealing, as no filling is drawn"),
            Self::Search { positions: 1 } => f.write_str("a search of 1 position"),
            Self::Search { positions } => write!(f, "a search of {} positions", grouped(positions)),
        }
    }
}
