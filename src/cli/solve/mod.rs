//! `toolkit solve`: say who wins, from the empty board or a position, or verify a certificate.

mod explain;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::arguments::setup::SetupArgs;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::maths::board::CellName;
use crate::maths::game::{self, Game, GameKind, NO_GRAVITY, Outcome, Setup, Solver};
use crate::publish::output::{self, Destination, Edits, List};
use crate::publish::render::File;
use crate::study::certificate;
use explain::Strategy;

/// Say who wins, and why, when any free cell may be taken (no gravity)
///
/// The outcome is `first-player-win`, `draw` or `unknown`; in the Maker-Breaker game it is
/// `maker-win`, `breaker-win` or `unknown`. It is proved by counting, by a pairing, by a cover or by
/// search, and is `unknown` when none of them gives a proof.
///
/// There is no gravity: a player may take any free cell, so this is not Connect Four.
#[derive(clap::Args)]
#[command(mut_arg("shape", |shape| shape.required_unless_present("verify")))]
#[command(mut_group("BoardOptions", |group| group.requires("shape")), after_help = "\
Examples:
  toolkit solve 3^3
  toolkit solve 3^3 --explain
  toolkit solve 5x5 --length 4 --json
  toolkit solve 3x3 --after '1,1 0,1'
  toolkit solve 3x3 --position 'X.O/.X./...'
  toolkit solve 3^3 --without 1,1,1
  toolkit solve 4^3 --game maker-breaker
  toolkit solve 4^3 --certificate qubic.json
  toolkit solve --verify qubic.json
  toolkit solve --verify qubic.json --after '(0,0,0) (1,1,1)'")]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,

    /// Save the proof in this file, with gzip if it ends in `.gz`; from a position, read it from there
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    certificate: Option<PathBuf>,

    /// Check a saved proof, and exit 1 if it is wrong
    #[arg(long, value_name = "FILE")]
    verify: Option<PathBuf>,

    /// Start from these moves, the first player's first: `1,1 0,0`, `(1,1) (0,0)` or flat indices
    #[arg(long, value_name = "MOVES", group = "start", allow_hyphen_values = true)]
    after: Option<String>,

    /// Start from this position: `X`, `O` or `.` for each cell in flat order, as in `X.O/.X./...`
    #[arg(long, value_name = "MARKS", group = "start", allow_hyphen_values = true)]
    position: Option<String>,

    /// Show the strategy: its idea, its openings and one main line
    #[arg(long, conflicts_with = "start")]
    explain: bool,

    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

/// What is printed, as text or as JSON.
#[derive(Default, Serialize)]
struct Answer {
    board: String,
    /// Left out for the ordinary game.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<GameKind>,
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
    /// `None` from a position, whose order of moves is not known.
    after: Option<Vec<CellName>>,
    to_move: Option<&'static str>,
    #[serde(rename = "move")]
    next: Option<CellName>,
}

impl Args {
    /// The game in progress, if one was given.
    fn game(&self, setup: &Setup) -> Result<Option<Game>> {
        Game::read(setup, self.after.as_deref(), self.position.as_deref(), 0)
    }
}

impl Answer {
    fn new(setup: &Setup, outcome: Outcome, reason: &'static str, explanation: String) -> Self {
        let game = setup.game.unless_ordinary();
        let (board, outcome) = (setup.board.to_string(), outcome.name());
        Self { board, game, outcome, reason, explanation, ..Self::default() }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let has_start = args.after.is_some() || args.position.is_some();
    if args.verify.is_some() && !has_start && args.setup.budget.is_some() {
        return Err(Error::new("`--verify` does no search, so it takes no `--budget`")
            .help("remove it, or give a position to search from"));
    }
    let answer = match args.verify.as_ref().or(args.certificate.as_ref().filter(|_| has_start)) {
        Some(path) => from_certificate(&args, path)?,
        None => {
            let setup = args.setup.setup(None)?;
            let Some(game) = args.game(&setup)? else { return from_empty_board(&args, &setup) };
            from_position(&args, &game, &args.setup.solver())?
        }
    };
    print(&answer, args.json)?;
    Ok(Status::of_check(answer.verified != Some(false)))
}

fn from_empty_board(args: &Args, setup: &Setup) -> Result<Status> {
    if let Some(path) = &args.certificate {
        Destination::of_file(path, |_| List::None, Edits::Replace)?;
        certificate::check_destination(path, setup)?;
    }
    let game::Solution { outcome, reason, certificate: proof } =
        terminal::with_progress("solving", |_| args.setup.solver().solve(setup));
    let strategy = match proof.as_ref().filter(|_| args.explain) {
        Some(proof) => terminal::with_progress("verifying", |_| proof.verify(setup))?
            .ok()
            .as_ref()
            .map(Strategy::of),
        None => None,
    };
    let answer = Answer::new(setup, outcome, reason.name(), reason.to_string());
    print(&Answer { strategy, positions: reason.positions(), ..answer }, args.json)?;
    if reason.is_out_of_budget() {
        terminal::tell(RAISE_BUDGET);
    }
    match (&args.certificate, proof) {
        (Some(path), Some(proof)) => {
            // Something else may have been put there during the search.
            certificate::check_destination(path, setup)?;
            output::write_files(
                path,
                |name| Ok(vec![File::new(name, certificate::bytes(&proof, path)?)]),
                List::None,
                Edits::Replace,
            )?;
            terminal::tell(format_args!("wrote {}", path.display()));
        }
        (Some(path), None) => {
            terminal::tell(format_args!("{} was not written: nothing was proved", path.display()));
        }
        (None, _) => {}
    }
    Ok(Status::Done)
}

const RAISE_BUDGET: &str = "help: a larger `--budget` searches further";

fn from_certificate(args: &Args, path: &Path) -> Result<Answer> {
    if args.verify.is_none() && !path.exists() {
        return Err(Error::new(format!("there is no certificate {} to read", path.display()))
            .help("a certificate is for the empty board: write it first, with no moves given"));
    }
    let saved = certificate::read(path)?;
    let setup = args.setup.setup(Some(&saved.certificate))?;
    let game = args.game(&setup)?;
    let verdict = terminal::with_progress("verifying", |_| saved.verify(&setup))?;
    let answer = match (&verdict, game) {
        (Ok(_), Some(game)) => {
            from_position(args, &game, &args.setup.solver().with_proofs(vec![saved]))?
        }
        (Ok(verified), None) => {
            let explanation = format!("The certificate is valid. {verified}");
            let reason = verified.reason();
            let strategy = args.explain.then(|| Strategy::of(verified));
            Answer { strategy, ..Answer::new(&setup, reason.outcome(), reason.name(), explanation) }
        }
        (Err(flaw), _) => {
            let explanation = format!("The certificate is rejected: {flaw}.");
            Answer::new(&setup, Outcome::Unknown, "rejected", explanation)
        }
    };
    Ok(Answer { verified: Some(verdict.is_ok()), ..answer })
}

fn from_position(args: &Args, game: &Game, solver: &Solver) -> Result<Answer> {
    let analysis = terminal::with_progress("solving", |_| solver.analyse(game))?;
    if analysis.is_out_of_budget() {
        terminal::tell(RAISE_BUDGET);
    }
    let to_move = (!analysis.is_over()).then(|| game.to_move());
    let kind = if analysis.outcome == Outcome::Draw { "drawing move" } else { "winning move" };
    let name = |player| game.setup().game.player_name(player).replace("the ", "");
    let rows = [
        args.after.as_ref().map(|_| ("after", game.moves_text())).filter(|row| !row.1.is_empty()),
        to_move.map(|player| ("to move", name(player))),
        analysis.next.map(|cell| (kind, game.cell_text(cell))),
    ];
    let moves = game.cells_taken().iter().map(|&cell| game.cell_name(cell));
    Ok(Answer {
        play: Some(Play {
            after: args.after.as_ref().map(|_| moves.collect()),
            to_move: to_move.map(game::Player::name),
            next: analysis.next.map(|cell| game.cell_name(cell)),
        }),
        rows: rows.into_iter().flatten().collect(),
        ..Answer::new(game.setup(), analysis.outcome, analysis.reason(), analysis.to_string())
    })
}

fn print(answer: &Answer, json: bool) -> Result<()> {
    if json {
        return terminal::print_json(answer);
    }
    terminal::print(|out| {
        let Answer { board, game, outcome, reason, explanation, rows, strategy, .. } = answer;
        writeln!(out, "board: {board}")?;
        game.iter().try_for_each(|game| writeln!(out, "game: {game}"))?;
        writeln!(out, "outcome: {outcome}\nreason: {reason}")?;
        rows.iter().try_for_each(|(label, value)| writeln!(out, "{label}: {value}"))?;
        writeln!(out, "\n{explanation}\n{NO_GRAVITY}")?;
        strategy.iter().try_for_each(|strategy| write!(out, "{strategy}"))
    })
}
