//! The arguments that name one board.

use std::path::Path;

use crate::base::diagnostic::{Error, Result};
use crate::maths::any_board::AnyBoard;
use crate::study::sweep::Ranges;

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

/// The board with these sides, or in the file of this name, less the cells of `--without`.
pub fn named(name: &str, options: Ranges, without: &[String]) -> Result<AnyBoard> {
    check_caret(name)?;
    let board = options.board(name, Path::new(""))?;
    if without.is_empty() { Ok(board) } else { board.without(&without.join(";")) }
}

impl BoardOptions {
    pub fn any_board(&self, name: &str, without: &[String]) -> Result<AnyBoard> {
        named(name, self.ranges(), without)
    }

    fn ranges(&self) -> Ranges<'_> {
        let [length, wrap, rule] = [&self.length, &self.wrap, &self.rule].map(Option::as_deref);
        Ranges { length, wrap, rule, ..Ranges::default() }
    }
}

/// cmd.exe drops the `^` of `3^3`, which would leave one row of 33 cells.
pub fn check_caret(name: &str) -> Result<()> {
    let digits = name.trim();
    if digits.len() < 2 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(());
    }
    let (side, dimension) = digits.split_at(digits.len() - 1);
    Err(Error::new(format!("`{digits}` may be a cube that has lost its `^`")).help(format!(
        "in cmd.exe, put quotes round it, as in \"{side}^{dimension}\"; one row of cells is \"{digits}^1\""
    )))
}
