//! What a wrong key was likely meant to be.

use super::TABLE_ENTRY;
use super::{CHART, EXPERIMENT, Form, Key, PARAMETERS};
use crate::base::diagnostic::{Error, excerpt, nearest, normal_name};

/// More keys than this are too many to list.
const MOST_LISTED: usize = 8;

/// Each key, and what other tools call it.
const SYNONYMS: [(&str, &str); 19] = [
    ("title", "name heading label"),
    ("name", "id file"),
    ("description", "about abstract summary intro notes"),
    ("parameters", "params sweep ranges range grid"),
    ("charts", "plots plot figures figure graphs graph images"),
    ("kind", "type style chart"),
    ("formats", "output outputs export format"),
    ("where", "filter filters if when condition only"),
    ("metrics", "compute measures quantities values stats"),
    ("columns", "cols fields formulas derived"),
    ("claims", "formulas conjectures checks verify"),
    ("caption", "description title text"),
    ("side", "size width a"),
    ("dimension", "dim dims n d"),
    ("length", "k win run"),
    ("y", "metric metrics series values"),
    ("scale", "y_scale yscale log log_y logy"),
    ("formula", "expression expr equation"),
    ("value", "metric"),
];

/// The error for a name that is none of `keys`, and the key that it likely means.
pub fn wrong_key(name: &str, keys: &'static [Key]) -> (Error, Option<&'static Key>) {
    let (normal, names) = (normal_name(name), Vec::from_iter(keys.iter().map(|key| key.name)));
    let is_among = |keys: &[Key]| {
        keys.iter().any(|key| [&*normal, normal.trim_end_matches('s')].contains(&key.name))
    };
    let mut meanings =
        SYNONYMS.iter().filter(|(_, others)| others.split(' ').any(|it| it == normal));
    let synonym = meanings.find(|(key, _)| names.contains(key)).map(|(key, _)| *key);
    let likely = synonym.or_else(|| nearest(name, &names));
    let is_singular = likely == Some(normal.trim_end_matches('s'));
    let help = match likely {
        _ if name.contains(':') => "put a space after the colon".to_owned(),
        _ if !is_singular && is_among(PARAMETERS) && !is_among(EXPERIMENT) => {
            "it goes under `parameters:`, or under `where:`".to_owned()
        }
        _ if synonym.is_none() && !is_singular && is_among(EXPERIMENT) && !is_among(CHART) => {
            "it goes at the top level, with no indent".to_owned()
        }
        None if is_among(TABLE_ENTRY) && names.contains(&"transpose") => {
            "it goes with a quantity, as in `{value: lines, places: 2}`".to_owned()
        }
        Some(key) => format!("did you mean `{key}`?"),
        None if names.len() <= MOST_LISTED => format!("choose from {}", names.join(", ")),
        None => "remove it; `toolkit schema` describes every key".to_owned(),
    };
    let error = Error::new(format!("unknown key `{}`", excerpt(name))).help(help);
    (error, keys.iter().find(|key| Some(key.name) == likely))
}

impl Form {
    /// The keys of the maps that it holds, if it has a set of them.
    pub fn keys(&self) -> Option<&'static [Key]> {
        match self {
            Self::Chart => Some(super::CHART),
            Self::Fields(keys) => Some(keys),
            Self::Needing(_, inner) | Self::List(inner) | Self::ListOf(inner) => inner.keys(),
            Self::Either(one, other) => one.keys().or(other.keys()),
            Self::Scalar | Self::Choice(_) | Self::OpenChoice(_) | Self::Pairs(_) => None,
        }
    }
}
