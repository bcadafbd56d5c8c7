//! A sweep as flags and calls give it: each parameter as a piece of text.

use std::path::Path;

use super::boards::Sweep;
use super::options::Options;
use super::sides::NamedSide;
use crate::base::diagnostic::Result;
use crate::maths::any_board::AnyBoard;
use crate::maths::formula::Parameter;
use crate::maths::game::GameKind;
use crate::maths::range::Values;
use crate::study::own_board;

#[derive(Clone, Copy, Default)]
pub struct Ranges<'a> {
    pub side: Option<&'a str>,
    pub dimension: Option<&'a str>,
    /// In place of those two.
    pub sides: Option<&'a str>,
    pub length: Option<&'a str>,
    pub wrap: Option<&'a str>,
    pub rule: Option<&'a str>,
    pub game: Option<&'a str>,
}

/// What is taken where a range is not given.
#[derive(Clone, Copy)]
pub struct Defaults<'a> {
    pub side: &'a str,
    pub dimension: &'a str,
    pub length: &'a str,
}

impl Defaults<'static> {
    /// The cubes on which a formula is tried where nothing names any.
    pub const SMALL_CUBES: Self = Self { side: "2..12", dimension: "1..12", length: "side" };
    pub const ANY_LENGTH: Self = Self { length: "2..side", ..Self::SMALL_CUBES };
}

impl Defaults<'_> {
    pub fn sweep(self) -> Result<Sweep> {
        Ranges::default().sweep(self)
    }
}

impl Ranges<'_> {
    pub fn sweep(self, defaults: Defaults) -> Result<Sweep> {
        let options = self.options(defaults.length)?;
        let sweep = match self.named_sides()? {
            sides if !sides.is_empty() => Sweep::boxes(sides, options)?,
            _ => Sweep::Cubes {
                sides: Values::parse(self.side.unwrap_or(defaults.side), Parameter::Side)?,
                dimensions: Values::parse(
                    self.dimension.unwrap_or(defaults.dimension),
                    Parameter::Dimension,
                )?,
                options,
            },
        };
        sweep.check_size().map(|()| sweep)
    }

    pub fn named_sides(self) -> Result<Vec<NamedSide>> {
        self.sides.map_or(Ok(Vec::new()), NamedSide::parse_all)
    }

    pub fn options(self, default_length: &str) -> Result<Options> {
        Ok(Options {
            lengths: Values::parse(self.length.unwrap_or(default_length), Parameter::Length)?,
            wraps: vec![self.wrap.map(str::parse).transpose()?.unwrap_or_default()],
            rules: vec![self.rule.map(str::parse).transpose()?.unwrap_or_default()],
            games: vec![self.game()?.unwrap_or_default()],
        })
    }

    pub fn game(self) -> Result<Option<GameKind>> {
        self.game.map(str::parse).transpose()
    }

    /// The one board with these sides, or in the file of this name.
    pub fn board(self, name: &str, folder: &Path) -> Result<AnyBoard> {
        let given = [("length", self.length), ("wrap", self.wrap), ("rule", self.rule)];
        Ok(match own_board::is_file(name) {
            true => {
                given
                    .iter()
                    .filter(|(_, text)| text.is_some())
                    .try_for_each(|(name, _)| own_board::refuse(name))?;
                own_board::read(&folder.join(name.trim()))?
            }
            false => self.options("side")?.board(&name.parse()?)?.into(),
        })
    }
}
