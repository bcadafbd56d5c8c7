//! The index of several reports. Its rows are saved beside it, so that one can be renewed alone.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Error, Result};
use crate::base::path;
use crate::cli::terminal;
use crate::publish::render::{self, File, IndexEntry, Templates};
use crate::study::plan::Plan;

const SAVED_ROWS: &str = ".toolkit-index";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    #[serde(flatten)]
    entry: IndexEntry,
    /// The way from the index to the report's own templates, if it has some.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    templates: Option<String>,
}

impl Row {
    pub fn new(out: &Path, folder: &str, plan: &Plan, files: &[File]) -> Result<Self> {
        let way = plan.templates.as_deref().map(|it| path::steps(out, it)).transpose()?;
        let entry = IndexEntry::new(folder, plan, files);
        Ok(Self { entry, templates: way.map(|steps| steps.join("/")) })
    }
}

/// Whether the index in `out` has a row for this report.
pub fn lists(out: &Path, folder: &str) -> bool {
    saved_rows(out).is_some_and(|rows| rows.iter().any(|row| row.entry.folder == folder))
}

fn saved_rows(out: &Path) -> Option<Vec<Row>> {
    serde_json::from_slice(&fs::read(out.join(SAVED_ROWS)).ok()?).ok()
}

/// The index to write in `out` after a run of these reports.
///
/// Several reports make a new index. One report renews its own row, if an index has it.
pub fn after_run(out: &Path, rows: &[Row]) -> Result<Option<Vec<File<'static>>>> {
    let [row] = rows else { return files(out, rows).map(Some) };
    let Some(mut saved) = saved_rows(out) else {
        if out.join("index.md").exists() && out.join(".toolkit-files").exists() {
            terminal::tell(format!(
                "note: the index in {} is left as it is, since its rows were not saved; run its experiments together to renew it",
                out.display()
            ));
        }
        return Ok(None);
    };
    let is_outdated = |saved: &&mut Row| saved.entry.folder == row.entry.folder && *saved != row;
    let Some(outdated) = saved.iter_mut().find(is_outdated) else { return Ok(None) };
    *outdated = row.clone();
    files(out, &saved).map(Some)
}

/// The pages are made with the first report's templates.
fn files(out: &Path, rows: &[Row]) -> Result<Vec<File<'static>>> {
    let folder = rows.first().and_then(|row| row.templates.as_ref());
    let load = |way| {
        Templates::load(&path::resolved(&out.join(way))?)
            .map_err(|error| error.help("run the experiments together, to renew their index"))
    };
    let templates = folder.map(load).transpose()?.unwrap_or_default();
    let entries = Vec::from_iter(rows.iter().map(|row| row.entry.clone()));
    let mut files = render::index(&entries, &templates)?;
    let saved =
        serde_json::to_string_pretty(rows).map_err(|cause| Error::new(cause.to_string()))?;
    files.push(File::new(SAVED_ROWS, saved + "\n"));
    Ok(files)
}
