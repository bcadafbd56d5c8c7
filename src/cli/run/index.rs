//! The index of several reports. Its rows are saved beside it, so that one can be renewed alone.

use std::fs;
use std::path::Path;

use crate::base::diagnostic::{Error, Result};
use crate::cli::terminal;
use crate::publish::render::{self, File, IndexEntry, Templates};

const SAVED_ROWS: &str = ".toolkit-index";

/// Whether the index in `out` has a row for this report.
pub fn lists(out: &Path, folder: &str) -> bool {
    saved_rows(out).is_some_and(|rows| rows.iter().any(|row| row.folder == folder))
}

fn saved_rows(out: &Path) -> Option<Vec<IndexEntry>> {
    serde_json::from_slice(&fs::read(out.join(SAVED_ROWS)).ok()?).ok()
}

/// The index to write in `out` after a run of these reports, with the first one's templates.
///
/// Several reports make a new index. One report renews its own row, if an index has it.
pub fn after_run(
    out: &Path,
    rows: &[IndexEntry],
    templates: &Templates,
) -> Result<Option<Vec<File<'static>>>> {
    let [row] = rows else { return files(rows, templates).map(Some) };
    let read =
        |name: &str| fs::read_to_string(out.join(name)).unwrap_or_default().replace("\r\n", "\n");
    let leave = |reason: &str| {
        terminal::tell(format!(
            "note: the index in {} is left as it is, since {reason}; run its experiments together to renew it",
            out.display()
        ));
        Ok(None)
    };
    let Some(saved) = saved_rows(out) else {
        let has_index = out.join("index.md").exists() && out.join(".toolkit-files").exists();
        return if has_index { leave("its rows were not saved") } else { Ok(None) };
    };
    let place = saved.iter().position(|saved| saved.folder == row.folder);
    let Some(place) = place.filter(|&place| saved[place] != *row) else { return Ok(None) };
    let mut renewed = saved.clone();
    renewed[place] = row.clone();
    if place == 0 {
        return files(&renewed, templates).map(Some);
    }
    // The first report's templates are not at hand, so look for some that give the same pages.
    // Each page keeps its style sheet, which may be an earlier release's.
    let built_in = Templates::default();
    let restyled = |rows, templates| -> Result<Vec<File<'static>>> {
        let restyle = |file: &File| {
            let (text, old) =
                (String::from_utf8_lossy(&file.bytes()?).into_owned(), read(&file.path));
            let styles = style(&text).zip(style(&old));
            Ok(File::new(
                &file.path,
                styles.map_or(text.clone(), |(new, old)| text.replacen(new, old, 1)),
            ))
        };
        files(rows, templates)?.iter().map(restyle).collect()
    };
    let is_on_disk = |file: &File| file.bytes().is_ok_and(|it| it == read(&file.path).as_bytes());
    for templates in [templates, &built_in] {
        if restyled(&saved, templates).is_ok_and(|files| files.iter().all(is_on_disk)) {
            return restyled(&renewed, templates).map(Some);
        }
    }
    leave("it was edited, or made with other templates")
}

fn style(page: &str) -> Option<&str> {
    page.get(page.find("<style>")?..page.find("</style>")?)
}

fn files(rows: &[IndexEntry], templates: &Templates) -> Result<Vec<File<'static>>> {
    let mut files = render::index(rows, templates)?;
    let saved =
        serde_json::to_string_pretty(rows).map_err(|cause| Error::new(cause.to_string()))?;
    files.push(File::new(SAVED_ROWS, saved + "\n"));
    Ok(files)
}
