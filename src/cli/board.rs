//! The arguments that name one board.

use crate::board::{Board, Shape};
use crate::diagnostic::{Error, Result};
use crate::experiment::{Parameter, Values, lengths_on};

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The sides: `4^3`, `7x6` or `3x4x5`
    #[arg(value_name = "BOARD")]
    shape: String,

    #[command(flatten)]
    options: BoardOptions,
}

/// All that describes a board but its sides.
#[derive(clap::Args)]
pub struct BoardOptions {
    /// Marks in a row [default: the side]
    #[arg(long, short = 'k', value_name = "K", allow_hyphen_values = true)]
    length: Option<String>,

    /// Axes whose ends are joined, counted from 1: `all`, or a list such as `1,3`
    #[arg(long, value_name = "AXES")]
    wrap: Option<String>,

    /// The steps a line may take: `tic-tac-toe` (the default), `hales-jewett` or `progression`
    #[arg(long)]
    rule: Option<String>,
}

impl BoardArgs {
    pub fn board(&self) -> Result<Board> {
        self.options.board(&self.shape)
    }
}

impl BoardOptions {
    pub fn board(&self, shape: &str) -> Result<Board> {
        let shape: Shape = shape.parse()?;
        let lengths = self
            .length
            .as_deref()
            .map_or(Ok(Values::side()), |text| Values::parse(text, Parameter::Length))?;
        if lengths.count(shape.side().unwrap_or(0)) > 1 {
            return Err(Error::new("`--length` takes one number here")
                .help("to sweep lengths, write an experiment: `toolkit init` starts one"));
        }
        let length = lengths_on(&shape, &lengths)?[0];
        Board::new(shape, length)?
            .with_rule(self.rule.as_deref().map(str::parse).transpose()?.unwrap_or_default())?
            .with_wrap(self.wrap.as_deref().map(str::parse).transpose()?.unwrap_or_default())
    }
}
