//! `toolkit solve`: say who wins, from the empty board or a position, or verify a certificate.

mod explain;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::board::BoardOptions;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::maths::board::Board;
use crate::maths::game::{self, Certificate, Ending, Flaw, Game, Reason, Verified};
use crate::study::{certificate, sweep};
use explain::Strategy;

/// Say who wins, and why, when any free cell may be taken (no gravity)
///
/// The outcome is `first-player-win`, `draw` or `unknown`. It is proved by counting, by a pairing,
/// by a cover or by search, and is `unknown` when none of them gives a proof.
///
/// There is no gravity: a player may take any free cell, so this is not Connect Four.
#[derive(clap::Args)]
#[command(mut_group("BoardOptions", |group| group.requires("shape")), after_help = "\
Examples:
  toolkit solve 3^3
  toolkit solve 3^3 --explain
  toolkit solve 5x5 --length 4 --json
  toolkit solve 3x3 --after '1,1 0,1'
  toolkit solve 4^3 --certificate qubic.json
  toolkit solve --verify qubic.json
  toolkit solve --verify qubic.json --after '(0,0,0) (1,1,1)'")]
pub struct Args {
    /// The sides: `4^3`, `7x6` or `3x4x5`. With `--verify` it may be left out
    #[arg(value_name = "BOARD", required_unless_present = "verify")]
    shape: Option<String>,

    #[command(flatten)]
    options: BoardOptions,

    /// The most positions to search
    #[arg(long, value_name = "N", default_value_t = game::DEFAULT_BUDGET, value_parser = budget)]
    budget: u64,

    /// Save the proof in this file; with `--after`, read it from there
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    certificate: Option<PathBuf>,

    /// Check a saved proof, and exit 1 if it is wrong
    #[arg(long, value_name = "FILE")]
    verify: Option<PathBuf>,

    /// Start from these moves, the first player's first: `1,1 0,0`, `(1,1) (0,0)` or flat indices
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,

    /// Show the strategy: its idea, its openings and one main line
    #[arg(long, conflicts_with = "after")]
    explain: bool,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

pub fn budget(text: &str) -> Result<u64, String> {
    sweep::parse_budget(text).map_err(|error| format!("{}, such as `1_000_000`", error.message()))
}

/// What is printed, as text or as JSON.
#[derive(Default, Serialize)]
struct Answer {
    board: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified: Option<bool>,
    outcome: &'static str,
    reason: &'static str,
    explanation: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<u64>,
    /// Always false. It is there for those who come with Connect Four in mind.
    gravity: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    strategy: Option<Strategy>,
    #[serde(flatten)]
    play: Option<Play>,
    /// Rows that the text has in place of `play`.
    #[serde(skip)]
    rows: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
struct Play {
    after: Vec<Vec<u64>>,
    to_move: Option<&'static str>,
    #[serde(rename = "move")]
    next: Option<Vec<u64>>,
}

pub fn run(args: Args) -> Result<Status> {
    let board = args.shape.as_deref().map(|shape| args.options.board(shape)).transpose()?;
    let to_read =
        args.verify.as_ref().or(args.certificate.as_ref().filter(|_| args.after.is_some()));
    let answer = match (to_read, board) {
        (Some(path), board) => from_certificate(&args, path, board)?,
        (None, Some(board)) => match &args.after {
            Some(moves) => from_position(&args, &board, &Game::parse(&board, moves)?, None),
            None => return from_empty_board(&args, &board),
        },
        (None, None) => return Err(Error::new("give a board, such as `3^3`")),
    };
    print(&answer, args.json)?;
    Ok(Status::of_check(answer.verified != Some(false)))
}

fn from_empty_board(args: &Args, board: &Board) -> Result<Status> {
    args.certificate.as_deref().map(certificate::check_destination).transpose()?;
    let game::Solution { outcome, reason, certificate: proof } =
        terminal::with_progress("searching", |progress| game::solve(board, args.budget, progress));
    let strategy = match proof.as_ref().filter(|_| args.explain) {
        Some(proof) => verify(proof, board)?.ok().as_ref().map(Strategy::of).transpose()?,
        None => None,
    };
    let answer = Answer {
        strategy,
        board: board.to_string(),
        outcome: outcome.name(),
        reason: reason.name(),
        explanation: reason.to_string(),
        positions: reason.positions(),
        ..Answer::default()
    };
    print(&answer, args.json)?;
    if matches!(reason, Reason::Budget { .. }) {
        terminal::tell(RAISE_BUDGET);
    }
    match (&args.certificate, proof) {
        (Some(path), Some(proof)) => {
            certificate::write(&proof, path)?;
            terminal::tell(format_args!("wrote {}", path.display()));
        }
        (Some(path), None) => {
            terminal::tell(format_args!("{} was not written: nothing was proved", path.display()));
        }
        (None, _) => {}
    }
    Ok(Status::Done)
}

pub fn verify<'a>(proof: &'a Certificate, board: &Board) -> Result<Result<Verified<'a>, Flaw>> {
    terminal::with_progress("verifying", |progress| proof.verify(board, progress))
}

const NO_GRAVITY: &str = "There is no gravity: a player may take any free cell.";

const RAISE_BUDGET: &str = "help: a larger `--budget` searches further";

fn from_certificate(args: &Args, path: &Path, board: Option<Board>) -> Result<Answer> {
    if args.verify.is_none() && !path.exists() {
        return Err(Error::new(format!("there is no certificate {} to read", path.display()))
            .help("a certificate is for the empty board: write it first, without `--after`"));
    }
    let certificate = certificate::read(path)?;
    let board = board.unwrap_or_else(|| certificate.board.clone());
    let game = args.after.as_deref().map(|moves| Game::parse(&board, moves)).transpose()?;
    let verdict = verify(&certificate, &board)?;
    let strategy = verdict.as_ref().ok().filter(|_| args.explain).map(Strategy::of).transpose()?;
    let is_valid = Some(verdict.is_ok());
    let (outcome, reason, explanation) = match (verdict, game) {
        (Ok(verified), Some(game)) => {
            let answer = from_position(args, &board, &game, Some(&verified));
            return Ok(Answer { verified: is_valid, ..answer });
        }
        (Ok(verified), None) => (
            certificate.outcome,
            certificate.reason(),
            format!("The certificate is valid. {verified}"),
        ),
        (Err(flaw), _) => {
            (game::Outcome::Unknown, "rejected", format!("The certificate is rejected: {flaw}."))
        }
    };
    let (board, outcome) = (board.to_string(), outcome.name());
    Ok(Answer {
        board,
        verified: is_valid,
        outcome,
        reason,
        explanation,
        strategy,
        ..Answer::default()
    })
}

fn from_position(args: &Args, board: &Board, game: &Game, proof: Option<&Verified>) -> Answer {
    let analysis = terminal::with_progress("searching", |progress| {
        game::after(game, proof, args.budget, progress)
    });
    if analysis.is_out_of_budget() {
        terminal::tell(RAISE_BUDGET);
    }
    let to_move = (!analysis.is_over()).then(|| game.to_move());
    let kind = if analysis.ending == Ending::Draw { "drawing move" } else { "winning move" };
    let rows = [
        Some(("after", game.moves_text())).filter(|(_, moves)| !moves.is_empty()),
        to_move.map(|player| ("to move", player.to_string())),
        analysis.next.map(|cell| (kind, game.cell_text(cell))),
    ];
    Answer {
        board: board.to_string(),
        outcome: analysis.ending.name(),
        reason: analysis.reason(),
        explanation: analysis.to_string(),
        play: Some(Play {
            after: game.moves().collect(),
            to_move: to_move.map(game::Player::name),
            next: analysis.next.map(|cell| game.coordinates(cell)),
        }),
        rows: rows.into_iter().flatten().collect(),
        ..Answer::default()
    }
}

fn print(answer: &Answer, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(answer);
    }
    terminal::print(|out| {
        let Answer { board, outcome, reason, explanation, rows, strategy, .. } = answer;
        writeln!(out, "board: {board}\noutcome: {outcome}\nreason: {reason}")?;
        rows.iter().try_for_each(|(label, value)| writeln!(out, "{label}: {value}"))?;
        writeln!(out, "\n{explanation}\n{NO_GRAVITY}")?;
        strategy.iter().try_for_each(|strategy| write!(out, "{strategy}"))
    })
}
