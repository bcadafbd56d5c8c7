//! A user's own board as a file.

use std::path::Path;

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

/// The board, which takes the file's name, and a warning if it may have been misread.
pub fn read(path: &Path) -> Result<(AnyBoard, Option<String>)> {
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    let (board, warning) = OwnBoard::parse(&title, &input::read(path, MAX_MEGABYTES)?)?;
    Ok((board.into(), warning))
}
