//! The user's own columns, whether a file or the flags define them.

pub mod claimed;
mod data;
mod name;
mod numbers;

pub use name::checked as checked_name;
use std::path::Path;

use crate::base::diagnostic::{Error, Result, excerpt, normal_name};
use crate::study::plan::{Column, Origin};
use crate::study::sweep::Sweep;
use crate::study::vocabulary::Vocabulary;

const MAX_COLUMNS: usize = 50;

/// Each can use those before it.
#[derive(Default)]
pub struct OwnColumns {
    pub columns: Vec<Column>,
    /// What the user should know of how their data was read.
    pub remarks: Vec<String>,
}

impl OwnColumns {
    pub fn add_data(&mut self, path: &Path, sweep: &Sweep, origin: &Origin) -> Result<()> {
        let columns = data::read(path, sweep, origin, &mut self.remarks)?;
        columns.into_iter().try_for_each(|column| self.add(column))
    }

    /// `name` has been checked.
    pub fn add_formula(
        &mut self,
        name: String,
        text: &str,
        sweep: &Sweep,
        origin: Origin,
    ) -> Result<()> {
        self.add(Vocabulary::new(sweep, &self.columns).formula(Some(name), text, origin)?)
    }

    /// `NAME=FORMULA`.
    pub fn add_pair(&mut self, pair: &str, sweep: &Sweep) -> Result<()> {
        let (name, text) = pair.split_once('=').ok_or_else(|| {
            Error::new(format!("`{}` gives no formula", excerpt(pair)))
                .help("write, say, `spare=lines - cells`")
        })?;
        let origin = Origin::of_text(&format!("the column `{}`", excerpt(name)), text);
        let name = name::checked(name, sweep)?;
        self.add_formula(name, text, sweep, origin.clone()).map_err(|error| origin.blame(error))
    }

    fn add(&mut self, column: Column) -> Result<()> {
        if self.columns.len() == MAX_COLUMNS {
            return Err(Error::new(format!("the limit is {MAX_COLUMNS} columns of your own"))
                .help("split the experiment in two"));
        }
        if self.columns.iter().any(|other| normal_name(other.name()) == normal_name(column.name()))
        {
            return Err(
                Error::new(format!("two columns are named `{}`", column.name())).help("rename one")
            );
        }
        self.columns.push(column);
        Ok(())
    }
}
