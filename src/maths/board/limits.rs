//! The largest sides, lengths and dimensions.

use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;

pub(crate) const MAX_SIDE: u64 = 1_000_000_000_000_000_000;
pub(crate) const MAX_DIMENSION: u64 = 10_000_000;

pub(crate) fn check_range(what: &str, value: u64, most: u64) -> Result<()> {
    if value == 0 {
        return Err(Error::new(format!("the {what} cannot be 0")).help("the least is 1"));
    }
    if value > most {
        return Err(Error::new(format!("the {what} is over the limit of {}", grouped(most)))
            .help(format!("choose a smaller {what}")));
    }
    Ok(())
}
