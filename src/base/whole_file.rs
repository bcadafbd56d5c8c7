//! Writes a file whole, or not at all.

use std::fs::File;
use std::io;
use std::path::Path;

/// Has `write` fill a new file beside `path`, which then takes its place.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // An ordinary new file, since a temporary one is readable by its owner alone.
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
    write(file.as_file_mut())?;
    file.persist(path)?;
    Ok(())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
