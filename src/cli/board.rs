//! The arguments that name one board.

use std::path::Path;

use super::terminal;
use crate::base::diagnostic::{Error, Result};
use crate::maths::board::Board;
use crate::maths::game::AnyBoard;
use crate::study::own_board;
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
    /// The board with these sides, or in the file of this name, less the cells of `--without`.
    pub fn any_board(&self, name: &str, without: &[String]) -> Result<AnyBoard> {
        let board = match own_board::is_file(name) {
            true => self.board_in_file(name)?,
            false => self.board(name)?.into(),
        };
        if without.is_empty() { Ok(board) } else { board.without(&without.join(";")) }
    }

    fn board_in_file(&self, name: &str) -> Result<AnyBoard> {
        let given = [("length", &self.length), ("wrap", &self.wrap), ("rule", &self.rule)];
        if let Some((flag, _)) = given.iter().find(|(_, value)| value.is_some()) {
            return Err(Error::new(format!("`--{flag}` has no meaning for a file of lines"))
                .help("leave it out: the file says what the lines are"));
        }
        let (board, warning) = own_board::read(Path::new(name))?;
        warning.iter().for_each(|warning| terminal::tell(format_args!("warning: {warning}")));
        Ok(board)
    }

    pub fn board(&self, shape: &str) -> Result<Board> {
        let [length, wrap, rule] = [&self.length, &self.wrap, &self.rule].map(Option::as_deref);
        let options = Ranges { length, wrap, rule, ..Ranges::default() }.options("side")?;
        options.board(&shape.parse()?)
    }
}
