//! The arguments that name a sweep of boards.

use crate::base::diagnostic::Result;
pub use crate::study::sweep::Defaults;
use crate::study::sweep::{NamedSide, Ranges, Sweep};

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

impl SweepArgs {
    pub fn ranges(&self) -> Ranges<'_> {
        let [side, dimension, sides, length, wrap, rule] =
            [&self.side, &self.dimension, &self.sides, &self.length, &self.wrap, &self.rule]
                .map(Option::as_deref);
        Ranges { side, dimension, sides, length, wrap, rule, game: None }
    }

    pub fn sweep(&self, defaults: Defaults) -> Result<Sweep> {
        self.ranges().sweep(defaults)
    }

    pub fn named_sides(&self) -> Result<Vec<NamedSide>> {
        self.ranges().named_sides()
    }
}
