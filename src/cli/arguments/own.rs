//! The arguments that give a user's own columns.

use std::path::PathBuf;

use crate::base::diagnostic::Result;
use crate::cli::terminal;
use crate::study::own::OwnColumns;
use crate::study::plan::{Column, Origin};
use crate::study::sweep::Sweep;
use crate::study::vocabulary::Vocabulary;

#[derive(clap::Args)]
pub struct OwnArgs {
    /// A column of your own, such as `spare=lines - cells`; may be given again
    #[arg(long, value_name = "NAME=FORMULA")]
    column: Vec<String>,

    /// A CSV file whose columns join the boards; may be given again
    #[arg(long, value_name = "FILE")]
    data: Vec<PathBuf>,
}

impl OwnArgs {
    pub fn columns(&self, sweep: &Sweep) -> Result<Vec<Column>> {
        let mut own = OwnColumns::default();
        self.data.iter().try_for_each(|path| own.add_data(path, sweep, &Origin::default()))?;
        self.column.iter().try_for_each(|pair| own.add_pair(pair, sweep))?;
        own.remarks.iter().for_each(|remark| terminal::tell(format!("note: {remark}")));
        Ok(own.columns)
    }

    pub fn is_empty(&self) -> bool {
        self.column.is_empty() && self.data.is_empty()
    }
}

/// The metric, the own column or the formula that a flag names.
pub fn column(flag: &str, text: &str, names: Vocabulary) -> Result<Column> {
    let origin = Origin::of_text(flag, text);
    let placed = |error: crate::base::diagnostic::Error| {
        if error.span().is_some() { origin.blame(error) } else { error }
    };
    names.column(text, origin.clone()).map_err(placed)
}
