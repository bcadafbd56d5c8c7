//! The rule that lines follow, and the axes that wrap.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::base::diagnostic::{Error, Result, choose, excerpt, listed, normal_name};

/// Declares the rules once, so that no list of them can miss one.
macro_rules! rules {
    ($($(#[$about:meta])* $rule:ident = $name:literal,)*) => {
        /// Which steps a line may take from one cell to the next.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[$about])* $rule,)*
        }

        impl Rule {
            pub(crate) const ALL: [Self; [$($name),*].len()] = [$(Self::$rule),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$rule => $name,)*
                }
            }
        }
    };
}

rules! {
    /// Each coordinate changes by −1, 0 or 1.
    #[default]
    TicTacToe = "tic-tac-toe",
    /// Each coordinate changes by 0 or 1: combinatorial lines, when they span the board.
    HalesJewett = "hales-jewett",
    /// Each coordinate changes by any fixed whole number.
    Progression = "progression",
}

impl Rule {
    pub(crate) fn can_wrap(self) -> bool {
        match self {
            Self::TicTacToe => true,
            Self::HalesJewett | Self::Progression => false,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("rule", text, Self::ALL.map(|rule| (rule.name(), rule)))
    }
}

/// The axes whose two ends are joined. It parses from `none`, `all` or `1,3`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// No axis wraps.
    #[default]
    None,
    /// These axes wrap, counted from 1.
    Axes(BTreeSet<u64>),
    /// Every axis wraps: a torus.
    All,
}

impl Wrap {
    /// Its one spelling on a board of this dimension.
    pub(super) fn on(self, dimension: u64) -> Result<Self> {
        let Self::Axes(axes) = &self else { return Ok(self) };
        if let Some(axis) = axes.iter().find(|axis| !(1..=dimension).contains(axis)) {
            return Err(Error::new(format!(
                "a board of dimension {dimension} has no axis {axis} to wrap"
            ))
            .help("axes count from 1; `all` wraps every one"));
        }
        Ok(match axes.len() as u64 {
            0 => Self::None,
            count if count == dimension => Self::All,
            _ => self,
        })
    }

    pub(crate) fn describe(&self) -> String {
        match self {
            Self::None => "unwrapped".to_owned(),
            Self::Axes(axes) if axes.len() == 1 => format!("wrapped on axis {}", listed(axes)),
            Self::Axes(axes) => format!("wrapped on axes {}", listed(axes)),
            Self::All => "wrapped".to_owned(),
        }
    }

    pub(super) fn holds(&self, axis: u64) -> bool {
        match self {
            Self::None => false,
            Self::Axes(axes) => axes.contains(&axis),
            Self::All => true,
        }
    }

    pub(super) fn count(&self, dimension: u64) -> u64 {
        match self {
            Self::None => 0,
            Self::Axes(axes) => axes.len() as u64,
            Self::All => dimension,
        }
    }
}

/// `none`, `all` or `1 3`: a spreadsheet may read `1,3` as a number.
impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Axes(axes) => {
                f.write_str(&axes.iter().map(u64::to_string).collect::<Vec<_>>().join(" "))
            }
            Self::All => f.write_str("all"),
        }
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match normal_name(text).as_str() {
            "none" | "no" | "false" => return Ok(Self::None),
            "all" | "yes" | "true" => return Ok(Self::All),
            _ => {}
        }
        let axes = text.split([',', ' ', '[', ']']).filter(|part| !part.is_empty()).map(str::parse);
        match axes.collect::<Result<BTreeSet<u64>, _>>() {
            Ok(axes) if !axes.is_empty() => Ok(Self::Axes(axes)),
            _ => Err(Error::new(format!("cannot read `{}` as the axes to wrap", excerpt(text)))
                .help("write `all`, `none`, or axes such as `1,3`")),
        }
    }
}
