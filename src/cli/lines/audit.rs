//! `toolkit lines --audit`: what is wrong with a table of lines, in words.

use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::Result;
use crate::base::input;
use crate::cli::{Status, terminal};
use crate::maths::audit::{self, Audit, Convention, Problem};
use crate::maths::board::{Board, Wrap};

const MAX_TABLE_MEGABYTES: u64 = 10;
/// Of the bad entries, and again of the missing lines.
const MOST_SHOWN: usize = 10;

pub fn run(board: &Board, path: &Path, origin: u64, shows_all: bool) -> Result<Status> {
    let most = if shows_all { usize::MAX } else { MOST_SHOWN };
    let source = input::read(path, MAX_TABLE_MEGABYTES)?;
    let audit = terminal::with_progress("auditing", |_| audit::audit(board, &source, origin))?;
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
