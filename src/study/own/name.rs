//! The names that a user's column may have.

use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::maths::metric;
use crate::study::sweep::{Sweep, Variable};

/// A name that is safe as a heading, a key and a file name, and means nothing else.
pub fn checked(text: &str, sweep: &Sweep) -> Result<String> {
    let name = text.trim().replace(['-', ' '], "_");
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.len() <= 60;
    if !is_plain || !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return Err(Error::new(format!("`{}` cannot name a column", excerpt(text)))
            .help("use up to 60 letters, digits and `_`, a letter first"));
    }
    let normal = normal_name(&name);
    let is_taken =
        metric::CATALOGUE.iter().any(|metric| metric.is_reserved && metric.name == normal)
            || Variable::is_reserved(&normal)
            || normal == Variable::Game.name() && sweep.variables().contains(&Variable::Game)
            || sweep.side_names().iter().any(|side| normal_name(side) == normal)
            || ["a", "n", "k", "outcome_reason"].contains(&&*normal)
            || normal.ends_with("_numerator")
            || normal.ends_with("_denominator");
    match is_taken {
        true => Err(Error::new(format!("`{name}` already has a meaning"))
            .help("choose another name for the column")),
        false => Ok(name),
    }
}
