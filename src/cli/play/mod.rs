//! `toolkit play`.

use super::Status;
use crate::base::diagnostic::{Error, Result};

/// Play against a proved strategy
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status> {
    Err(Error::new("this command is not built yet"))
}
