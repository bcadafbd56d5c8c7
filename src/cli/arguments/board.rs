//! The arguments that name one board.

use std::path::Path;

use crate::base::diagnostic::Result;
use crate::cli::terminal;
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
    let (board, warning) = options.board(name, Path::new(""))?;
    warning.iter().for_each(|warning| terminal::tell(format_args!("warning: {warning}")));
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
