//! Paths as they are written into files.

use std::path::{self, Component, Path, PathBuf};

use crate::base::diagnostic::{Error, Result};

/// The steps from a folder to a path. Links are not followed, as a browser does not follow them.
pub fn steps(from: &Path, to: &Path) -> Result<Vec<String>> {
    let (from, to) = (resolved(from)?, resolved(to)?);
    let way = pathdiff::diff_paths(&to, from).unwrap_or(to);
    Ok(way.iter().map(|step| step.to_string_lossy().into_owned()).collect())
}

/// The absolute path, with each `..` taken out as a browser would.
pub fn resolved(path: &Path) -> Result<PathBuf> {
    let whole = path::absolute(path)
        .map_err(|cause| Error::new(format!("cannot find {}: {cause}", path.display())))?;
    let mut resolved = PathBuf::new();
    whole.components().for_each(|part| match part {
        Component::ParentDir => drop(resolved.pop()),
        part => resolved.push(part),
    });
    Ok(resolved)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
