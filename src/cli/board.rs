//! The arguments that name one board.

use crate::base::diagnostic::Result;
use crate::maths::board::Board;
use crate::study::sweep::Ranges;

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
        let [length, wrap, rule] = [&self.length, &self.wrap, &self.rule].map(Option::as_deref);
        let options = Ranges { length, wrap, rule, ..Ranges::default() }.options("side")?;
        options.board(&shape.parse()?)
    }
}
