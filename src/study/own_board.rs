//! A user's own board as a file.

use std::path::Path;

use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::maths::any_board::{AnyBoard, OwnBoard};

const MAX_MEGABYTES: u64 = 10;

pub use crate::maths::any_board::is_file_name as is_file;

/// The error for a `length`, a `wrap` or a `rule` that is given with a file.
pub fn refuse(option: &str) -> Result<()> {
    Err(Error::new(format!("`{option}` has no meaning for a file of lines"))
        .help("leave it out: the file says what the lines are"))
}

/// The board takes the file's name.
pub fn read(path: &Path) -> Result<AnyBoard> {
    let title = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(OwnBoard::parse(&title, &input::read(path, MAX_MEGABYTES)?)?.into())
}
