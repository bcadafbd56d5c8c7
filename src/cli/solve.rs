//! `toolkit solve`.

use super::Status;
use crate::diagnostic::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Status> {
    Err(Error::new("`solve` is not built yet"))
}
