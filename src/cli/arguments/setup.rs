//! The arguments that `solve` and `play` share: the board, the game and the budget.

use super::board::BoardOptions;
use crate::base::diagnostic::{Error, Result};
use crate::maths::game::{Certificate, GameKind, Setup, Solver};
use crate::study::sweep;

#[derive(clap::Args)]
pub struct SetupArgs {
    /// The sides, such as `4^3` or `7x6`, or a `.txt`, `.csv` or `.json` file of lines. It may be
    /// left out where a certificate is read
    #[arg(value_name = "BOARD")]
    shape: Option<String>,

    #[command(flatten)]
    options: BoardOptions,

    /// Take this cell from the board, with the lines through it; may be given again
    #[arg(long, value_name = "CELL", requires = "shape", allow_hyphen_values = true)]
    without: Vec<String>,

    /// `ordinary` (the default), or `maker-breaker`, in which only the first player's lines count
    #[arg(long)]
    game: Option<String>,

    /// The most positions to search [default: 400_000_000]
    #[arg(long, value_name = "N", value_parser = budget)]
    pub budget: Option<u64>,
}

impl SetupArgs {
    /// What the arguments name. With no BOARD, the certificate supplies whatever they leave out.
    pub fn setup(&self, certificate: Option<&Certificate>) -> Result<Setup> {
        let game = self.game.as_deref().map(str::parse::<GameKind>).transpose()?;
        match (&self.shape, certificate) {
            (Some(name), _) => Ok(Setup {
                board: self.options.any_board(name, &self.without)?,
                game: game.unwrap_or_default(),
            }),
            (None, Some(Certificate { setup, .. })) => {
                Ok(Setup { board: setup.board.clone(), game: game.unwrap_or(setup.game) })
            }
            (None, None) => Err(Error::new("give a board, such as `3^3`")),
        }
    }

    pub fn solver(&self) -> Solver {
        Solver::default().for_one_board().with_budget(self.budget)
    }
}

fn budget(text: &str) -> Result<u64, String> {
    sweep::parse_budget(text).map_err(|error| format!("{}, such as `1_000_000`", error.message()))
}
