//! The arguments that name a sweep of boards.

use crate::base::diagnostic::Result;
use crate::maths::formula::Parameter;
use crate::study::sweep::{NamedSide, Options, Sweep, Values};

#[derive(clap::Args)]
pub struct SweepArgs {
    /// The sides: a number, a list or a range such as `2..12`
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub side: Option<String>,

    /// The dimensions
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    pub dimension: Option<String>,

    /// Named sides, in place of `--side` and `--dimension`: `w=1..12,h=4`
    #[arg(long, value_name = "NAME=RANGE,…", conflicts_with_all = ["side", "dimension"])]
    pub sides: Option<String>,

    /// Marks in a row: a number, a list, or a range such as `2..side`
    #[arg(long, short = 'k', value_name = "RANGE", allow_hyphen_values = true)]
    pub length: Option<String>,

    /// Axes whose ends are joined, counted from 1: `all`, or a list such as `1,3`
    #[arg(long, value_name = "AXES")]
    pub wrap: Option<String>,

    /// The steps a line may take: `tic-tac-toe` (the default), `hales-jewett` or `progression`
    #[arg(long)]
    pub rule: Option<String>,
}

/// The ranges that a command takes where its flags give none.
#[derive(Clone, Copy)]
pub struct Defaults<'a> {
    pub side: &'a str,
    pub dimension: &'a str,
    pub length: &'a str,
}

impl SweepArgs {
    pub fn sweep(&self, defaults: Defaults) -> Result<Sweep> {
        let options = self.options(defaults.length)?;
        let sweep = match self.named_sides()? {
            sides if !sides.is_empty() => Sweep::boxes(sides, options)?,
            _ => Sweep::Cubes {
                sides: values(&self.side, defaults.side, Parameter::Side)?,
                dimensions: values(&self.dimension, defaults.dimension, Parameter::Dimension)?,
                options,
            },
        };
        sweep.check_size().map(|()| sweep)
    }

    /// None, without `--sides`.
    pub fn named_sides(&self) -> Result<Vec<NamedSide>> {
        self.sides.as_deref().map_or(Ok(Vec::new()), NamedSide::parse_all)
    }

    pub fn options(&self, default_length: &str) -> Result<Options> {
        Ok(Options {
            lengths: values(&self.length, default_length, Parameter::Length)?,
            wraps: vec![self.wrap.as_deref().map(str::parse).transpose()?.unwrap_or_default()],
            rules: vec![self.rule.as_deref().map(str::parse).transpose()?.unwrap_or_default()],
        })
    }
}

fn values(given: &Option<String>, default: &str, parameter: Parameter) -> Result<Values> {
    Values::parse(given.as_deref().unwrap_or(default), parameter)
}
