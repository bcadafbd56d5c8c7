//! `toolkit lines`: list a board's lines, or audit a table of them.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::board::BoardArgs;
use super::{Status, terminal};
use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::base::progress::Progress;
use crate::maths::board::{Board, Wrap};
use crate::maths::enumerate::{self, Audit, Convention, Grid, Problem, Selection, Walk};
use crate::publish::render::listing::{Listing, Notation};

const MAX_TABLE_MEGABYTES: u64 = 10;
/// Of the bad entries, and again of the missing lines.
const MOST_SHOWN: usize = 10;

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

    /// Keep only lines along which this many coordinates vary
    #[arg(long, value_name = "N")]
    delta: Option<u64>,

    /// Keep only lines through this cell, such as `3,2`
    #[arg(long, value_name = "CELL")]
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
        return audit(&board, path, origin, if args.all { usize::MAX } else { MOST_SHOWN });
    }
    if let Some(delta) = args.delta.filter(|&delta| delta > board.dimension()) {
        return Err(Error::new(format!("{delta} coordinates cannot vary on {board}"))
            .help(format!("`--delta` is at most the dimension, {}", board.dimension())));
    }
    let through = args.through.as_deref().map(|cell| board.parse_cell(cell, origin)).transpose()?;
    let walk = Walk::new(Grid::of(&board)?, Selection { delta: args.delta, through })?;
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

fn audit(board: &Board, path: &Path, origin: u64, most: usize) -> Result<Status> {
    let source = input::read(path, MAX_TABLE_MEGABYTES)?;
    let audit = terminal::with_progress("auditing", |_| enumerate::audit(board, &source, origin))?;
    terminal::print(|out| describe(&audit, board, origin, most, out))?;
    Ok(Status::of_check(audit.is_clean()))
}

fn describe(
    audit: &Audit,
    board: &Board,
    origin: u64,
    most: usize,
    out: &mut dyn Write,
) -> io::Result<()> {
    if let Some(convention) = audit.better_convention {
        writeln!(out, "{}", hints(convention, board, origin))?;
    }
    writeln!(out, "board: {board}\nlines on the board: {}", audit.lines)?;
    writeln!(out, "entries in the table: {}", audit.entries)?;
    audit.read_as.iter().try_for_each(|reading| writeln!(out, "read as: {reading}"))?;
    audit.left_out.iter().try_for_each(|part| writeln!(out, "left out: {part}"))?;
    writeln!(out)?;
    if audit.is_clean() {
        return writeln!(out, "The table is right: it holds every line, once.");
    }
    for fault in audit.faults.iter().take(most) {
        write!(out, "entry {} (row {} of the file), {}, ", fault.entry, fault.row, fault.written)?;
        match fault.problem {
            Problem::Duplicate { of_entry } => writeln!(out, "is a duplicate of entry {of_entry}"),
            Problem::WrongLength { cells } => {
                let noun = if cells == 1 { "cell" } else { "cells" };
                writeln!(out, "is not a line: it has {cells} {noun}, not {}", board.length())
            }
            Problem::OffTheBoard => {
                writeln!(out, "is not a line: it has a cell that is not on the board")
            }
            Problem::NotStraight => writeln!(out, "is not a line"),
            Problem::Unreadable => writeln!(out, "is not a line: it does not fit the notation"),
        }?;
        if let Some(line) = &fault.nearest_missing {
            writeln!(out, "  the nearest missing line is {line}")?;
        }
    }
    audit.missing.iter().take(most).try_for_each(|line| writeln!(out, "missing: {line}"))?;
    let hidden = audit.faults.len().saturating_sub(most) + audit.missing.len().saturating_sub(most);
    if hidden > 0 {
        writeln!(out, "… and {hidden} more; `--all` lists them")?;
    }
    let duplicates = audit
        .faults
        .iter()
        .filter(|fault| matches!(fault.problem, Problem::Duplicate { .. }))
        .count();
    let (others, missing) = (audit.faults.len() - duplicates, audit.missing.len());
    writeln!(
        out,
        "\nThe table is wrong. Not lines: {others}. Duplicates: {duplicates}. Missing: {missing}."
    )
}

/// The table may follow another convention on purpose, or that may be its very bug.
fn hints(better: Convention, board: &Board, origin: u64) -> String {
    let mut hints = String::new();
    if better.origin != origin {
        let remedy = if origin == 0 { "try" } else { "try without" };
        hints += &format!(
            "The table's cells seem to count from {}: {remedy} `--one-based`.\n",
            better.origin
        );
    }
    if better.is_reversed {
        let mut sides: Vec<String> = board.shape().sides().map(|side| side.to_string()).collect();
        sides.reverse();
        let wrap = match board.wrap() {
            Wrap::Axes(axes) => {
                let mirrored =
                    axes.iter().rev().map(|axis| (board.dimension() + 1 - axis).to_string());
                format!(" with `--wrap {}`", mirrored.collect::<Vec<_>>().join(","))
            }
            Wrap::None | Wrap::All => String::new(),
        };
        hints += &format!(
            "The table's axes seem to run in the other order: try the board `{}`{wrap}.\n",
            sides.join("x")
        );
    }
    hints
}
