//! `toolkit formula`.

use super::Status;
use crate::base::diagnostic::{Error, Result};

/// Find the formula for a family of boards, and prove it
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status> {
    Err(Error::new("this command is not built yet"))
}
