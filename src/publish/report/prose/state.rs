//! What all the prose on one page shares.

use crate::base::diagnostic::{Error, Result};
use crate::publish::report::model::ImageFile;
use crate::publish::report::text::{Target, Text};

#[derive(Default)]
pub struct State {
    /// Every figure and table, and those that the page shows.
    pub targets: Vec<Target>,
    pub shown: Vec<Target>,
    pub notes: Vec<Text>,
    pub images: Vec<ImageFile>,
    pub typed_tables: usize,
    pub warnings: Vec<String>,
}

impl State {
    /// What `ref` means by this name.
    pub fn resolve(&self, name: &str) -> Result<Target> {
        let named = |targets: &[Target]| {
            Vec::from_iter(targets.iter().filter(|target| target.name() == name).cloned())
        };
        match (&named(&self.shown)[..], &named(&self.targets)[..]) {
            ([only], _) => Ok(only.clone()),
            ([], []) => Err(Error::unknown(
                "figure or table",
                name,
                &self.targets.iter().map(Target::name).collect::<Vec<_>>(),
            )),
            ([], [target, ..]) => {
                let function = if matches!(target, Target::Figure(_)) { "figure" } else { "table" };
                Err(Error::new(format!("`{name}` is not placed, so it has no number"))
                    .help(format!("place it with `{{{{ {function}(name=\"{name}\") }}}}`")))
            }
            _ => Err(Error::new(format!("both a figure and a table are named `{name}`"))
                .help("rename one")),
        }
    }
}
