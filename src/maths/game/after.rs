//! Who wins a game in progress.
//!
//! Strategy stealing says nothing once a move has been made. So each player is asked about in
//! turn, and a draw is claimed only when both have been shown unable to force a win.

use std::cell::LazyCell;
use std::fmt;

use super::certificate::{
    MarkedBoard, Method, Side, Verified, WHOLE, answers_due, most_through_two_cells,
};
use super::find_cover;
use super::outcome::{Basis, Outcome, Reason, ReasonKind};
use super::play::Game;
use super::provers::filling;
use super::provers::search::Search;
use super::setup::{GameKind, Player};
use super::strategy::{Block, Cover, Pair};
use crate::base::exact::grouped;
use crate::base::progress::Progress;
use crate::maths::any_board::Cell;

const MAX_WEIGHED_LENGTH: usize = 32;

/// The outcome under best play. It displays as the sentences that justify it.
#[derive(Clone, Debug)]
pub struct Analysis {
    pub outcome: Outcome,
    /// A move that keeps the outcome, if the player on move wins or draws.
    pub next: Option<Cell>,
    game: GameKind,
    findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
enum Finding {
    Won { winner: Player, line: String },
    BoardFull,
    Shown { player: Player, can_win: bool, by: Argument },
    Open { player: Player, why: Basis },
}

#[derive(Clone, Copy, Debug)]
enum Argument {
    StrategyStealing,
    Certificate,
    ErdosSelfridge,
    Beck,
    Pairing,
    Cover,
    NoDrawnFilling,
    Search { positions: u64 },
}

/// Whether a player can force a win, and a move that achieves that, or prevents it.
struct Shown {
    can_win: bool,
    next: Option<Cell>,
    by: Argument,
}

/// Says who wins from here: by the certificate as far as it goes, and then within the budget.
pub fn after(
    game: &Game,
    certificate: Option<&Verified>,
    budget: u64,
    progress: &Progress,
) -> Analysis {
    let kind = game.setup().game;
    let conclude = |outcome, next, findings| Analysis { outcome, next, game: kind, findings };
    if let Some(outcome) = game.result() {
        return conclude(outcome, None, vec![end_of(game)]);
    }
    let mut analysis = conclude(Outcome::of(kind, None), None, Vec::new());
    let mut search = Search::new(&game.lines, budget, progress);
    let certificate = certificate.filter(|verified| verified.setup() == game.setup());
    let has_cover = matches!(certificate.and_then(Verified::method), Some(Method::Cover { .. }));
    // A second cover would be slow to find, and no likelier to fit the moves.
    let cover_budget = if has_cover { 0 } else { budget };
    let cover = LazyCell::new(|| find_cover(&game.lines, cover_budget, progress).ok());
    for player in [Player::First, Player::Second].into_iter().filter(|&p| kind.counts_lines_of(p)) {
        let shown = without_search(game, certificate, || cover.as_ref(), player)
            .map_or_else(|| by_search(game, &mut search, player), Ok)
            .or_else(|why| by_filling(game).ok_or(why));
        match shown {
            Ok(Shown { can_win, next, by }) => {
                let finding = Finding::Shown { player, can_win, by };
                if can_win {
                    return conclude(Outcome::of(kind, Some(player)), next, vec![finding]);
                }
                analysis.next = analysis.next.or(next);
                analysis.findings.push(finding);
            }
            Err(why) => {
                analysis.outcome = Outcome::Unknown;
                analysis.findings.push(Finding::Open { player, why });
            }
        }
    }
    Analysis { next: analysis.next.filter(|_| analysis.outcome != Outcome::Unknown), ..analysis }
}

fn end_of(game: &Game) -> Finding {
    let winner = game.to_move().other();
    let won = |line| Finding::Won { winner, line: game.lines.cells_text(line) };
    game.won_line().map_or(Finding::BoardFull, won)
}

fn without_search<'a>(
    game: &Game,
    certificate: Option<&Verified>,
    cover: impl FnOnce() -> Option<&'a Cover>,
    attacker: Player,
) -> Option<Shown> {
    let Game { lines, moves, .. } = game;
    let table = MarkedBoard::after(lines, attacker.other(), moves);
    let stopped = |by, next| Shown { can_win: false, next, by };
    if moves.is_empty() && attacker == Player::Second {
        // The move is given only if the first player cannot force a win. Then every opening draws: the
        // second player cannot do better against one more mark than the first did against none.
        return Some(stopped(Argument::StrategyStealing, table.heaviest_cell()));
    }
    if let Some(verified) = certificate.filter(|_| attacker == Player::First)
        && let Some(Ok(next)) = verified.replay(lines).map(|replay| replay.follow(moves))
    {
        let can_win = verified.owner() == Some(attacker);
        return Some(Shown { can_win, next, by: Argument::Certificate });
    }
    let defender_moves = game.to_move() != attacker;
    if game.setup().game.obeys_beck() && maker_outweighs(game) {
        let next = table.heaviest_cell().filter(|_| !defender_moves);
        return Some(Shown { can_win: true, next, by: Argument::Beck });
    }
    let by_cover =
        |pairs: &[Pair], blocks: &[Block], by| match answers_due(&table, pairs, blocks)?[..] {
            [] => Some(stopped(by, table.heaviest_cell().filter(|_| defender_moves))),
            [cell] if defender_moves => Some(stopped(by, Some(cell))),
            _ => None,
        };
    let by_weights = || match defender_moves {
        true => {
            table.is_blockable().then(|| stopped(Argument::ErdosSelfridge, table.heaviest_cell()))
        }
        false => {
            table.dangerous_cells().is_empty().then(|| stopped(Argument::ErdosSelfridge, None))
        }
    };
    certificate
        .and_then(|verified| match verified.method()? {
            Method::Cover { pairs, blocks } => by_cover(pairs, blocks, Argument::Certificate),
            Method::Heaviest | Method::Strategy(_) => None,
        })
        .or_else(by_weights)
        .or_else(|| {
            let Cover { pairs, blocks } = cover()?;
            by_cover(
                pairs,
                blocks,
                if blocks.is_empty() { Argument::Pairing } else { Argument::Cover },
            )
        })
}

/// Beck's criterion, from a position. Each round lowers the weight of Maker's unblocked lines by at
/// most that of the lines through both its cells. Until Maker wins, each of those weighs at most a
/// quarter of a complete line. So Maker wins if the rounds left cannot use up the weight.
fn maker_outweighs(game: &Game) -> bool {
    let Game { lines, moves, .. } = game;
    // With longer lines, a board that can be listed has too little weight.
    if !(2..=MAX_WEIGHED_LENGTH).contains(&lines.length()) {
        return false;
    }
    let mut table = MarkedBoard::after(lines, Player::Second, moves);
    if game.to_move() == Player::Second {
        // The reply that removes the most weight is the worst for this argument.
        table.heaviest_cell().map(|cell| table.place(cell, Side::Own));
    }
    let rounds = table.free_cells().len() as u128 / 2;
    4 * table.total_weight() > rounds * u128::from(most_through_two_cells(lines)) * WHOLE
}

/// This argument holds only on the empty board, where only the first player's win is in doubt.
fn by_filling(game: &Game) -> Option<Shown> {
    let holds = game.moves.is_empty() && game.board().regular().and_then(filling::find).is_some();
    holds.then_some(Shown { can_win: true, next: None, by: Argument::NoDrawnFilling })
}

fn by_search(game: &Game, search: &mut Search, attacker: Player) -> Result<Shown, Basis> {
    let before = search.positions();
    let found = search.can_win(attacker, &game.moves)?;
    let by = Argument::Search { positions: search.positions() - before };
    Ok(Shown { can_win: found.attacker_wins, next: found.next, by })
}

impl Analysis {
    /// The name of what stopped the analysis, or else of its costliest argument.
    pub fn reason(&self) -> &'static str {
        let kinds = self.findings.iter().map(|finding| match finding {
            Finding::Won { .. } | Finding::BoardFull => ReasonKind::GameOver,
            Finding::Shown { by, .. } => match by {
                Argument::StrategyStealing => ReasonKind::StrategyStealing,
                Argument::ErdosSelfridge => ReasonKind::ErdosSelfridge,
                Argument::Beck => ReasonKind::Beck,
                Argument::Pairing => ReasonKind::Pairing,
                Argument::Cover => ReasonKind::Cover,
                Argument::NoDrawnFilling => ReasonKind::NoDrawnFilling,
                Argument::Certificate => ReasonKind::Certificate,
                Argument::Search { .. } => ReasonKind::Search,
            },
            Finding::Open { why, .. } => why.kind(),
        });
        kinds.max().unwrap_or(ReasonKind::GameOver).name()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.findings[..], [Finding::Won { .. } | Finding::BoardFull])
    }

    pub fn is_out_of_budget(&self) -> bool {
        self.findings.iter().any(|f| matches!(f, Finding::Open { why: Basis::Budget { .. }, .. }))
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        let sentence = |finding: &Finding| match finding {
            Finding::Won { winner, line } => {
                format!("The game is over: {} has completed {line}.", game.player_name(*winner))
            }
            Finding::BoardFull => String::from(match game {
                GameKind::Ordinary => "The game is over: the board is full, with no line.",
                GameKind::MakerBreaker => {
                    "The game is over: the board is full, and Maker has no line."
                }
            }),
            Finding::Shown { player, can_win, by } => {
                let can = if *can_win { "can" } else { "cannot" };
                game.with_player_names(&format!(
                    "The {player} {can} force a win from here, by {by}."
                ))
            }
            Finding::Open { player, why } => format!(
                "Whether {} can force a win from here is not known. {}",
                game.player_name(*player),
                Reason { game, basis: why.clone() }
            ),
        };
        f.write_str(&self.findings.iter().map(sentence).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StrategyStealing => f.write_str("strategy stealing"),
            Self::Certificate => f.write_str("the certificate"),
            Self::ErdosSelfridge => f.write_str("the Erdős–Selfridge theorem"),
            Self::Beck => f.write_str("Beck's criterion"),
            Self::Pairing => f.write_str("a pairing"),
            Self::Cover => f.write_str("a cover"),
            Self::NoDrawnFilling => f.write_str("strategy stealing, as no filling is drawn"),
            Self::Search { positions: 1 } => f.write_str("a search of 1 position"),
            Self::Search { positions } => write!(f, "a search of {} positions", grouped(positions)),
        }
    }
}
