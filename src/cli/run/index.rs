//! The index of several reports. Its rows are saved beside it, so that one can be renewed alone.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Error, Result};
use crate::cli::terminal;
use crate::publish::render::{self, File, IndexEntry, Templates};
use crate::publish::report;
use crate::study::experiment::Plan;

const SAVED_ROWS: &str = ".toolkit-index";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    folder: String,
    title: String,
    summary: Option<String>,
    /// The files that a link may lead to.
    pages: Vec<String>,
}

impl Row {
    pub fn new(folder: &str, plan: &Plan, files: &[File]) -> Self {
        let paths = files.iter().map(|file| file.path.clone()).enumerate();
        let pages = paths.filter(|(number, path)| *number == 0 || path.starts_with("report."));
        Self {
            folder: folder.to_owned(),
            title: report::title(plan),
            summary: plan.description.first().cloned(),
            pages: pages.map(|(_, path)| path).collect(),
        }
    }

    /// An entry can be made only from a plan, so any `plan` is lent this row's words.
    fn entry(&self, plan: &mut Plan) -> IndexEntry {
        plan.title = Some(self.title.clone());
        plan.description = self.summary.iter().cloned().collect();
        let pages: Vec<File> = self.pages.iter().map(|page| File::new(page, "")).collect();
        IndexEntry::new(&self.folder, plan, &pages)
    }
}

/// The index to write in `out` after a run of these reports, with the first one's templates.
///
/// Several reports make a new index. One report renews its own row, if an index has it.
pub fn after_run(
    out: &Path,
    rows: &[Row],
    plan: &mut Plan,
    templates: &Templates,
) -> Result<Option<Vec<File<'static>>>> {
    let [row] = rows else { return files(rows, plan, templates).map(Some) };
    let read = |name: &str| fs::read(out.join(name)).unwrap_or_default();
    let leave = |reason: &str| {
        terminal::tell(format!(
            "note: the index in {} is left as it is, since {reason}; run its experiments together to renew it",
            out.display()
        ));
        Ok(None)
    };
    let Ok(saved) = serde_json::from_slice::<Vec<Row>>(&read(SAVED_ROWS)) else {
        let has_index = out.join("index.md").exists() && out.join(".toolkit-files").exists();
        return if has_index { leave("its rows were not saved") } else { Ok(None) };
    };
    let place = saved.iter().position(|saved| saved.folder == row.folder);
    let Some(place) = place.filter(|&place| saved[place] != *row) else { return Ok(None) };
    let mut renewed = saved.clone();
    renewed[place] = row.clone();
    if place == 0 {
        return files(&renewed, plan, templates).map(Some);
    }
    // The first report's templates are not at hand, so look for some that give the same pages.
    let is_on_disk = |file: &File| {
        let mut bytes = Vec::new();
        file.write(&mut bytes).is_ok() && bytes == read(&file.path)
    };
    for templates in [templates, &Templates::default()] {
        if files(&saved, plan, templates).is_ok_and(|files| files.iter().all(is_on_disk)) {
            return files(&renewed, plan, templates).map(Some);
        }
    }
    leave("it was edited, or made with other templates")
}

fn files(rows: &[Row], plan: &mut Plan, templates: &Templates) -> Result<Vec<File<'static>>> {
    let entries: Vec<IndexEntry> = rows.iter().map(|row| row.entry(plan)).collect();
    let mut files = render::index(&entries, templates)?;
    let saved =
        serde_json::to_string_pretty(rows).map_err(|cause| Error::new(cause.to_string()))?;
    files.push(File::new(SAVED_ROWS, saved + "\n"));
    Ok(files)
}
