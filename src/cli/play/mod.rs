//! `toolkit play`: take the side that has a proved strategy, and read the other's moves from stdin.

mod drawing;

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::setup::SetupArgs;
use super::{Status, draw, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::Cell;
use crate::maths::game::SavedProof;
use crate::maths::game::{Game, GameKind, Outcome, Player, Reason, Setup, Verified};
use crate::study::plan::Plan;
use crate::study::{certificate, experiment};
use drawing::{LEGEND, drawing, mark};

/// A longer row of input is no move.
const MAX_ROW_BYTES: u64 = 10_000;

/// Play against a proved strategy
///
/// The toolkit plays first on a board that the first player wins, and otherwise second. Give one
/// move on each row: coordinates such as `1,1`, counted from 0, a flat index, or a cell's name.
/// `undo` takes back your last move, and `quit` stops. There is no gravity: you may take any free cell.
#[derive(clap::Args)]
#[command(mut_arg("shape", |shape| shape.required_unless_present("certificate")))]
#[command(mut_group("BoardOptions", |group| group.requires("shape")), after_help = "\
Examples:
  toolkit play 3^3
  toolkit play 7x7 --length 5
  toolkit play 4^3 --certificate qubic.json
  toolkit play 3^3 --to cube.html
  seq 0 8 | toolkit play 3x3")]
pub struct Args {
    #[command(flatten)]
    setup: SetupArgs,

    /// Play the strategy that `solve --certificate` saved in this file, with no search
    #[arg(long, value_name = "FILE", conflicts_with = "budget")]
    certificate: Option<PathBuf>,

    /// Write a page that plays the strategy in a browser, in place of playing here
    #[arg(long, value_name = "FILE.html")]
    to: Option<PathBuf>,

    /// Replace that page even if it was edited, or the toolkit did not write it
    #[arg(long, requires = "to")]
    force: bool,
}

enum Request {
    Move(Cell),
    Undo,
    Quit,
}

pub fn run(args: Args) -> Result<Status> {
    let saved = args.certificate.as_deref().map(certificate::read).transpose()?;
    let setup = &args.setup.setup(saved.as_ref().map(|saved| &*saved.certificate))?;
    if let Some(path) = &args.to {
        return write_page(path, args.force, setup, || strategy(&args, setup, saved));
    }
    let Some(verified) = strategy(&args, setup, saved)? else { return Ok(Status::CheckFailed) };
    let owner = verified.owner().ok_or_else(|| no_strategy(setup, &verified.reason()))?;
    let mut game = Game::new(setup)?;
    introduce(&game, owner)?;
    play(&mut game, &verified, owner)?;
    say(game.result().map_or("unfinished", Outcome::in_words))?;
    Ok(Status::Done)
}

/// The saved proof, or a new one, once it is verified. `None` if it is rejected.
fn strategy(
    args: &Args,
    setup: &Setup,
    saved: Option<SavedProof>,
) -> Result<Option<Arc<Verified>>> {
    let Some(saved) = saved else {
        let found = terminal::with_progress("solving", |_| args.setup.solver().strategy(setup))?;
        return found.map(Some).map_err(|reason| no_strategy(setup, &reason));
    };
    match terminal::with_progress("verifying", |_| saved.verify(setup))? {
        Ok(verified) if verified.owner().is_none() => Err(no_strategy(setup, &verified.reason())),
        Ok(verified) => Ok(Some(verified)),
        Err(flaw) => {
            terminal::tell(format_args!("The certificate is rejected: {flaw}."));
            Ok(None)
        }
    }
}

fn write_page(
    path: &Path,
    is_forced: bool,
    setup: &Setup,
    prove: impl FnOnce() -> Result<Option<Arc<Verified>>>,
) -> Result<Status> {
    if !matches!(draw::format_of(path), Ok(draw::Output::Page)) {
        return Err(Error::new(format!("a game cannot be played in {}", path.display()))
            .help("end its name with `.html`"));
    }
    let Some(chart) = experiment::game_chart(setup, prove)? else { return Ok(Status::CheckFailed) };
    draw::write(
        &Plan { charts: vec![chart], ..draw::empty_plan() },
        path,
        draw::Output::Page,
        is_forced,
    )
}

fn no_strategy(setup: &Setup, reason: &Reason) -> Error {
    let remedy = match reason.is_out_of_budget() {
        true => "A larger `--budget` searches further.",
        false => "Try a smaller board, such as `3^3`.",
    };
    Error::new(format!("there is no strategy to play on {setup}"))
        .help(format!("{reason} {remedy}"))
}

fn say(text: &str) -> Result<()> {
    terminal::print(|out| writeln!(out, "{text}"))
}

fn introduce(game: &Game, owner: Player) -> Result<()> {
    let (you, claim) = match (game.setup().game, owner) {
        (GameKind::Ordinary, Player::First) => ("O, and move second", "a winning strategy"),
        (GameKind::Ordinary, Player::Second) => {
            ("X, and move first", "a strategy that never loses")
        }
        (GameKind::MakerBreaker, Player::First) => {
            ("O, Breaker: you move second, and your lines do not count", "a winning strategy")
        }
        (GameKind::MakerBreaker, Player::Second) => {
            ("X, Maker: you move first, and only your lines count", "a winning strategy")
        }
    };
    say(&format!(
        "board: {}\nYou are {you}. The toolkit has {claim}.\nGive a cell such as {}, or `undo` or \
         `quit`. There is no gravity.",
        game.setup(),
        game.cell_text(0)
    ))?;
    say(if drawing(game).is_some() { LEGEND } else { "The board is too large to draw." })
}

/// Until the game is over, or the person stops.
fn play(game: &mut Game, strategy: &Verified, owner: Player) -> Result<()> {
    loop {
        if game.to_move() == owner && !game.is_over() {
            let cell = strategy.advise(game).ok_or_else(|| {
                Error::new(format!("the strategy has no move after {}", game.moves_text()))
                    .help("please report this as a bug")
            })?;
            make_move(game, cell)?;
        }
        show(game)?;
        if game.is_over() {
            return Ok(());
        }
        match ask(game)? {
            Request::Move(cell) => make_move(game, cell)?,
            Request::Undo => {
                game.rewind(game.cells_taken().len() - 2);
                say("Your last move is taken back, and the answer to it.")?;
            }
            Request::Quit => return Ok(()),
        }
    }
}

fn make_move(game: &mut Game, cell: Cell) -> Result<()> {
    let player = game.to_move();
    game.play(cell)?;
    say(&format!("{} plays {}", mark(player), game.cell_text(cell)))
}

fn show(game: &Game) -> Result<()> {
    let listed = |cells: &[Cell]| game.board().cells_text(cells);
    drawing(game).iter().try_for_each(|drawing| say(&format!("\n{drawing}")))?;
    if let Some(line) = game.won_line() {
        return say(&format!("{} has completed {}", mark(game.to_move().other()), listed(line)));
    }
    [Player::First, Player::Second].into_iter().try_for_each(|player| {
        match &game.threats(player)[..] {
            [] => Ok(()),
            cells => say(&format!("{} threatens {}", mark(player), listed(cells))),
        }
    })
}

/// Asks until it gets a request that can be met. The end of the input is a request to stop.
fn ask(game: &Game) -> Result<Request> {
    loop {
        if io::stdin().is_terminal() {
            terminal::tell("your move:");
        }
        let Some(row) = read_row()? else { return Ok(Request::Quit) };
        if !row.is_empty() {
            match request(game, &row) {
                Ok(request) => return Ok(request),
                Err(error) => terminal::tell(error),
            }
        }
    }
}

fn read_row() -> Result<Option<String>> {
    let mut row = Vec::new();
    let length = io::stdin().lock().take(MAX_ROW_BYTES).read_until(b'\n', &mut row);
    match length.map_err(|cause| Error::new(format!("cannot read a move: {cause}")))? as u64 {
        0 => Ok(None),
        MAX_ROW_BYTES => Err(Error::new("a row of the input is too long to be a move")
            .help("give one move on each row")),
        _ => Ok(Some(String::from_utf8_lossy(&row).trim().to_owned())),
    }
}

fn request(game: &Game, row: &str) -> Result<Request> {
    // A cell's name comes first, since a user's board may have a cell called `quit`.
    match (game.parse_cell(row), &*row.to_lowercase()) {
        (Ok(cell), _) if game.cells_taken().contains(&cell) => {
            Err(Error::new(format!("{} is taken", game.cell_text(cell))).help("choose a free cell"))
        }
        (Ok(cell), _) => Ok(Request::Move(cell)),
        (_, "quit") => Ok(Request::Quit),
        (_, "undo") if game.cells_taken().len() >= 2 => Ok(Request::Undo),
        (_, "undo") => {
            Err(Error::new("you have no move to take back").help("give a cell, or `quit`"))
        }
        (Err(error), _) if row.contains(|c: char| c.is_ascii_digit()) => Err(error),
        _ => Err(Error::new("that is not a move")
            .help(format!("give a cell such as {}, or `undo` or `quit`", game.cell_text(0)))),
    }
}
