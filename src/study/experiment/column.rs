//! Reads the user's own `data` and `columns`.

use std::path::Path;

use super::yaml::node::Fields;
use crate::base::diagnostic::{Result, normal_name};
use crate::study::own::OwnColumns;
use crate::study::own::checked_name;
use crate::study::sweep::Sweep;

/// Adds them to `own`.
pub fn read(fields: &Fields, sweep: &Sweep, folder: &Path, own: &mut OwnColumns) -> Result<()> {
    for file in fields.get("data").into_iter().flat_map(|files| files.items()) {
        let added = own.add_data(&folder.join(file.text()?), sweep, &file.place.origin());
        // A mistake inside the file has its own place.
        added.or_else(
            |error| if error.has_source() { Err(error) } else { file.check(Err(error)) },
        )?;
    }
    for (key, value) in
        fields.read("columns", |node| node.entries(normal_name))?.unwrap_or_default()
    {
        let name = key.parse(|text| checked_name(text, sweep))?;
        value.check(own.add_formula(name, value.formula_text()?, sweep, value.place.origin()))?;
    }
    Ok(())
}
