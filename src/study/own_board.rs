//! A user's own board as a file.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::maths::any_board::{AnyBoard, OwnBoard};

const MAX_MEGABYTES: u64 = 10;

/// Whether a board's name is that of a file of lines.
pub fn is_file(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    [".txt", ".csv", ".json"].iter().any(|suffix| name.ends_with(suffix))
}

/// The error for a `length`, a `wrap` or a `rule` that is given with a file.
pub fn refuse(option: &str) -> Result<()> {
    Err(Error::new(format!("`{option}` has no meaning for a file of lines"))
        .help("leave it out: the file says what the lines are"))
}

/// The files of lines that a document names in quotes. It may find more than its calls read.
pub fn named_in<'a>(text: &'a str, folder: &'a Path) -> impl Iterator<Item = PathBuf> + 'a {
    let before_quotes = text
        .split_inclusive(['"', '\'', '`'])
        .filter_map(|part| part.strip_suffix(['"', '\'', '`']));
    before_quotes.filter(|name| is_file(name)).map(|name| folder.join(name.trim()))
}

/// The board, which takes the file's name, and a warning if it may have been misread.
pub fn read(path: &Path) -> Result<(AnyBoard, Option<String>)> {
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let (board, warning) = OwnBoard::parse(&title, &input::read(path, MAX_MEGABYTES)?)?;
    Ok((board.into(), warning))
}
