//! `toolkit lines`: list a board's lines, or audit a table of them.

mod audit;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::arguments::board::BoardOptions;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::maths::any_board::{AnyBoard, Cell, OwnBoard};
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::metric;
use crate::maths::range::Deltas;
use crate::publish::render::data::listing::{Listing, Notation};

/// List the lines of a board, one to a row, or audit a table of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  toolkit lines 3x3
  toolkit lines 7x6 --length 4 --flat --json
  toolkit lines 4^3 --delta 3 --one-based
  toolkit lines 4^3 --through 1,1,1
  toolkit lines 7x6 --length 4 --audit table.json")]
pub struct Args {
    /// The sides: `4^3`, `7x6` or `3x4x5`; or a `.txt`, `.csv` or `.json` file of lines
    #[arg(value_name = "BOARD")]
    shape: String,

    #[command(flatten)]
    options: BoardOptions,

    /// Leave out the lines through this cell; may be given again
    #[arg(long, value_name = "CELL", allow_hyphen_values = true, conflicts_with = "audit")]
    without: Vec<String>,

    /// Write each cell as one index; the first axis runs fastest
    #[arg(long)]
    flat: bool,

    /// Count cells from 1, in the output, in `--through`, in `--without` and in an audited table
    #[arg(long)]
    one_based: bool,

    /// Keep only lines along which this many coordinates vary: `2`, or a range such as `1..2`
    #[arg(long, value_name = "RANGE")]
    delta: Option<String>,

    /// Keep only lines through this cell, such as `3,2`, `corner` or `centre`
    #[arg(long, allow_hyphen_values = true, value_name = "CELL")]
    through: Option<String>,

    /// How to write the lines
    #[arg(long, value_enum, default_value_t, ignore_case = true, group = "output")]
    format: Format,

    /// The same as `--format csv`
    #[arg(long, group = "output")]
    csv: bool,

    /// The same as `--format json`
    #[arg(long, group = "output")]
    json: bool,

    /// Check a table of lines, and exit 1 if it is wrong
    #[arg(long, value_name = "FILE", conflicts_with_all = ["delta", "through", "output", "flat"])]
    audit: Option<PathBuf>,

    /// List every fault that the audit finds, however many
    #[arg(long, requires = "audit")]
    all: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub fn run(args: Args) -> Result<Status> {
    let (any_board, origin) =
        (args.options.any_board(&args.shape, &[])?, u64::from(args.one_based));
    let delta: Option<Deltas> = args.delta.as_deref().map(str::parse).transpose()?;
    let highest = metric::highest_delta(&any_board);
    if let Some(delta) = delta.as_ref().filter(|delta| highest > 0 && delta.is_beyond(highest)) {
        return Err(Error::new(format!("{delta} coordinates cannot vary on {any_board}"))
            .help(format!("`--delta` is at most the dimension, {highest}")));
    }
    let notation = match (args.format, args.csv, args.json) {
        (Format::Csv, ..) | (_, true, _) => Notation::Csv,
        (Format::Json, ..) | (.., true) => Notation::Json,
        (Format::Text, ..) => Notation::Text,
    };
    let without = match &args.without[..] {
        [] => Vec::new(),
        cells => any_board.parse_cells(&cells.join(";"), origin)?,
    };
    let listing = Listing { notation, flat: args.flat, origin, without };
    let board = match &any_board {
        AnyBoard::Regular(board) => board,
        AnyBoard::Own(own) => return list_own(own, &args, delta, &listing),
    };
    if let Some(path) = &args.audit {
        return audit::run(board, path, origin, args.all);
    }
    let through = args.through.as_deref().map(|cell| board.parse_cell(cell, origin)).transpose()?;
    let walk = Walk::new(Grid::of(board)?, Selection { delta, through })?;
    let list = |progress: &Progress| terminal::print(|out| listing.write(&walk, progress, out));
    // Lines that scroll past are their own sign of progress.
    match io::stdout().is_terminal() {
        true => list(&Progress::default())?,
        false => terminal::with_progress("listing", list)?,
    }
    Ok(Status::Done)
}

fn list_own(
    board: &OwnBoard,
    args: &Args,
    delta: Option<Deltas>,
    listing: &Listing,
) -> Result<Status> {
    let is_bare = board.bounds().is_none();
    let refusals = [
        ("--audit", args.audit.is_some(), "a table is audited against a board such as `4^3`"),
        ("--one-based", args.one_based, "a file of lines keeps its own names for the cells"),
        ("--flat", args.flat && is_bare, "its cells have no coordinates"),
        ("--delta", delta.is_some() && is_bare, "its cells have no coordinates"),
    ];
    if let Some((flag, _, why)) = refusals.into_iter().find(|(_, is_refused, _)| *is_refused) {
        return Err(Error::new(format!("`{flag}` has no meaning for {board}")).help(why));
    }
    let through = args.through.as_deref().map(|cell| board.parse_cell(cell)).transpose()?;
    let has_delta = |deltas: &Deltas, line: &[Cell]| {
        let found = metric::own::delta(board, line).zip(metric::own::axes(board));
        found.is_some_and(|(delta, axes)| deltas.contains_in(delta, axes))
    };
    let is_kept = |line: &&Vec<Cell>| {
        through.is_none_or(|cell| line.contains(&cell))
            && delta.as_ref().is_none_or(|deltas| has_delta(deltas, line))
    };
    terminal::print(|out| listing.write_own(board, board.lines().iter().filter(is_kept), out))?;
    Ok(Status::Done)
}
