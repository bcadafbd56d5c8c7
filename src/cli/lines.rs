//! `toolkit lines`: list a board's lines, or audit a table of them.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::board::BoardArgs;
use super::{Status, audit, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::maths::enumerate::{Grid, Selection, Walk};
use crate::maths::range::Deltas;
use crate::publish::render::listing::{Listing, Notation};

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
    #[command(flatten)]
    board: BoardArgs,

    /// Write each cell as one index; the first axis runs fastest
    #[arg(long)]
    flat: bool,

    /// Count cells from 1, in the output, in `--through` and in an audited table
    #[arg(long)]
    one_based: bool,

    /// Keep only lines along which this many coordinates vary: `2`, or a range such as `1..2`
    #[arg(long, value_name = "RANGE")]
    delta: Option<String>,

    /// Keep only lines through this cell, such as `3,2`, `corner` or `centre`
    #[arg(long, alias = "cell", value_name = "CELL")]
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["delta", "through", "output"])]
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
    let board = args.board.board()?;
    let origin = u64::from(args.one_based);
    if let Some(path) = &args.audit {
        return audit::run(&board, path, origin, args.all);
    }
    let delta: Option<Deltas> = args.delta.as_deref().map(str::parse).transpose()?;
    let least = delta.as_ref().and_then(|deltas| deltas.list(&board).first().copied());
    if let Some(delta) = least.filter(|&least| least > board.dimension()) {
        return Err(Error::new(format!("{delta} coordinates cannot vary on {board}"))
            .help(format!("`--delta` is at most the dimension, {}", board.dimension())));
    }
    let through = args.through.as_deref().map(|cell| board.parse_cell(cell, origin)).transpose()?;
    let walk = Walk::new(Grid::of(&board)?, Selection { delta, through })?;
    let notation = match (args.format, args.csv, args.json) {
        (Format::Csv, ..) | (_, true, _) => Notation::Csv,
        (Format::Json, ..) | (.., true) => Notation::Json,
        (Format::Text, ..) => Notation::Text,
    };
    let listing = Listing { notation, flat: args.flat, origin };
    let list = |progress: &Progress| terminal::print(|out| listing.write(&walk, progress, out));
    // Lines that scroll past are their own sign of progress.
    match io::stdout().is_terminal() {
        true => list(&Progress::default())?,
        false => terminal::with_progress("listing", list)?,
    }
    Ok(Status::Done)
}
