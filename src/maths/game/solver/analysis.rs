//! Who wins a game in progress.
//!
//! Strategy stealing says nothing once a move has been made. So each player is asked about in
//! turn, and a draw is claimed only when both have been shown unable to force a win.

use std::fmt;

use super::ladder::{Ladder, Shown};
use crate::base::diagnostic::counted;
use crate::base::exact::grouped;
use crate::maths::any_board::Cell;
use crate::maths::game::certificate::Verified;
use crate::maths::game::outcome::{Argument, Basis, Outcome, Reason};
use crate::maths::game::play::Game;
use crate::maths::game::provers::search::Search;
use crate::maths::game::setup::{GameKind, Player};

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
    Shown { player: Player, can_win: bool, by: Argument, positions: u64 },
    Open { player: Player, why: Basis },
}

fn end_of(game: &Game) -> Finding {
    let winner = game.to_move().other();
    let won = |line| Finding::Won { winner, line: game.lines.cells_text(line) };
    game.won_line().map_or(Finding::BoardFull, won)
}

impl Analysis {
    /// By the certificate as far as it goes, and then within the budget.
    pub(super) fn of(game: &Game, certificate: Option<&Verified>, budget: u64) -> Self {
        let kind = game.setup().game;
        let conclude = |outcome, next, findings| Self { outcome, next, game: kind, findings };
        if let Some(outcome) = game.result() {
            return conclude(outcome, None, vec![end_of(game)]);
        }
        let mut analysis = conclude(Outcome::of(kind, None), None, Vec::new());
        let (ladder, mut search) =
            (Ladder::in_game(game, certificate, budget), Search::new(budget));
        for player in
            [Player::First, Player::Second].into_iter().filter(|&p| kind.counts_lines_of(p))
        {
            match ladder.can_win(player, &mut search) {
                Ok(Shown { can_win, next, by, positions, .. }) => {
                    let finding = Finding::Shown { player, can_win, by, positions };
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
        Self { next: analysis.next.filter(|_| analysis.outcome != Outcome::Unknown), ..analysis }
    }

    /// The name of what stopped the analysis, or else of its costliest argument.
    pub fn reason(&self) -> &'static str {
        let kinds = self.findings.iter().map(|finding| match finding {
            Finding::Won { .. } | Finding::BoardFull => Argument::GameOver,
            Finding::Shown { by, .. } => *by,
            Finding::Open { why, .. } => why.kind(),
        });
        kinds.max().unwrap_or(Argument::GameOver).name()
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
            Finding::Shown { player, can_win, by, positions } => {
                let by = phrase(*by, *positions);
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

fn phrase(by: Argument, positions: u64) -> String {
    String::from(match by {
        Argument::StrategyStealing => "strategy stealing",
        Argument::NoLines => "the lack of lines",
        Argument::ShortLines => "the shortness of the lines",
        Argument::Certificate => "the certificate",
        Argument::ErdosSelfridge => "the Erdős–Selfridge theorem",
        Argument::Beck => "Beck's criterion",
        Argument::Pairing => "a pairing",
        Argument::Cover => "a cover",
        Argument::NoDrawnFilling => "strategy stealing, as no filling is drawn",
        _ => return format!("a search of {}", counted(grouped(positions), "position")),
    })
}
