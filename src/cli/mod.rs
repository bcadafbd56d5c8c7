//! The command line: one file a subcommand, and the only code that prints.

mod arguments;
mod check;
mod count;
mod draw;
mod fill;
mod formula;
mod init;
mod lines;
mod play;
mod run;
mod solve;
mod terminal;
mod watch;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::diagnostic::Result;
use crate::publish::output;
use crate::study::experiment;

/// Exact counts, proofs and figures for the winning lines of n-dimensional tic-tac-toe
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  toolkit init && toolkit run
  toolkit fill paper.in.tex --to paper.tex
  toolkit count 12^6 --length 5
  toolkit check '((a+2)^n - a^n)/2'
  toolkit lines 7x6 --length 4 --flat
  toolkit solve 3^3
  toolkit draw 3^3 --to cube.svg

Exit status: 0 done; 1 a check came out false; 2 bad input, a limit, or a file that cannot be read or written.";

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Fill(fill::Args),
    Count(count::Args),
    Check(check::Args),
    Formula(formula::Args),
    Lines(lines::Args),
    Solve(solve::Args),
    Play(play::Args),
    Draw(draw::Args),
    Init(init::Args),
    /// Print the JSON Schema of an experiment, for completion in an editor
    #[command(after_help = "Example:\n  toolkit schema > experiment.schema.json")]
    Schema,
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(toolkit completions bash)")]
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    CheckFailed = 1,
}

impl Status {
    fn of_check(passed: bool) -> Self {
        if passed { Self::Done } else { Self::CheckFailed }
    }
}

/// Runs the command named by the process's arguments.
pub fn main() -> ExitCode {
    crate::base::progress::listen(|notice| terminal::tell(notice));
    match run(Cli::parse().command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            terminal::tell(error);
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<Status> {
    if matches!(
        command,
        Command::Run(_)
            | Command::Fill(_)
            | Command::Draw(_)
            | Command::Solve(_)
            | Command::Play(_)
    ) {
        output::clear_up_when_stopped();
    }
    match command {
        Command::Run(args) => run::run(args),
        Command::Fill(args) => fill::run(args),
        Command::Count(args) => count::run(args),
        Command::Check(args) => check::run(args),
        Command::Formula(args) => formula::run(args),
        Command::Play(args) => play::run(args),
        Command::Lines(args) => lines::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Draw(args) => draw::run(args),
        Command::Init(args) => init::run(args),
        Command::Schema => terminal::print_json(&experiment::schema()).map(|()| Status::Done),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it gets a buffer rather than the pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "toolkit", &mut script);
            terminal::print(|out| out.write_all(&script)).map(|()| Status::Done)
        }
    }
}
