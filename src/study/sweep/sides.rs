//! Sides that go by name, such as the `w` and `h` of a rectangle.

use std::sync::Arc;

use super::variable::Variable;
use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::maths::formula::{Letters, Parameter};
use crate::maths::metric::Metric;
use crate::maths::range::Values;

const LONGEST_NAME: usize = 30;

#[derive(Clone, Debug)]
pub struct NamedSide {
    pub name: Arc<str>,
    pub values: Values,
}

impl NamedSide {
    /// The name must serve as a letter in formulas, and as a field of the data files.
    pub fn new(name: &str, values: Values) -> Result<Self> {
        let name = name.trim();
        if !(1..=LONGEST_NAME).contains(&name.len())
            || !name.chars().all(|c| c.is_ascii_alphabetic())
        {
            return Err(Error::new(format!("`{}` cannot name a side", excerpt(name)))
                .help("use a letter or a short word, such as `w` or `width`"));
        }
        if Variable::is_reserved(name)
            || Metric::named(name).is_ok()
            || normal_name(name) == "delta"
        {
            return Err(Error::new(format!("`{name}` already has a meaning"))
                .help("choose another name for the side"));
        }
        Letters::default().set(name, Parameter::Side.name())?;
        Ok(Self { name: name.into(), values })
    }

    /// Reads `w=1..12,h=4`. A comma that no name follows belongs to a list, as in `w=3,5,h=4`.
    pub fn parse_all(text: &str) -> Result<Vec<Self>> {
        let mut written: Vec<(&str, String)> = Vec::new();
        for part in text.split([',', ';']).filter(|part| !part.trim().is_empty()) {
            let named = part.split_once(['=', ':']).filter(|(name, _)| !name.contains(".."));
            match (named, written.last_mut()) {
                (Some((name, values)), _) => written.push((name, values.to_owned())),
                (None, Some((_, values))) => *values += &format!(",{part}"),
                (None, None) => break,
            }
        }
        if written.is_empty() {
            return Err(Error::new(format!("cannot read `{}` as named sides", excerpt(text)))
                .help("give each a name and its values, as in `w=1..12,h=4`"));
        }
        let side = |(name, values): (&str, String)| {
            Self::new(name, Values::parse(&values, Parameter::Side)?)
        };
        written.into_iter().map(side).collect()
    }
}

pub(super) fn check_distinct(sides: &[NamedSide]) -> Result<()> {
    let mut seen = std::collections::BTreeSet::new();
    match sides.iter().find(|side| !seen.insert(side.name.to_lowercase())) {
        Some(side) => Err(Error::new(format!("two sides are named `{}`", side.name))
            .help("give each its own name")),
        None => Ok(()),
    }
}
