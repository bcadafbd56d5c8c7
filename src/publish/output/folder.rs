//! A folder as a run finds it, and whose each file in it is.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::digest::Digest;
use super::manifest::Manifest;
use super::{Destination, Edits, List, cannot_write};
use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::base::path::{resolved, steps};
use crate::publish::render::File;

const MOVE_IT: &str = "move or delete it, or choose another folder with `--out`";
const FORCE_IT: &str = "move it away, or add `--force` to replace it";

pub struct Folder<'a> {
    pub path: &'a Path,
    /// Where the list of its files is kept.
    pub list: Option<PathBuf>,
    pub earlier: Manifest,
    is_growing: bool,
    edits: Edits,
    source: Option<String>,
}

/// A file that is whole, and waits in the staging folder.
pub struct New {
    pub path: String,
    pub draft: PathBuf,
    pub digest: Digest,
}

/// A file of an earlier run, which is to be replaced or removed.
#[derive(Clone, Copy)]
pub struct Old<'a> {
    pub path: &'a str,
    pub is_edited: bool,
    /// Whether a new file needs its place.
    pub is_replaced: bool,
    /// Whether it has that file's bytes already, and so can stay.
    pub is_current: bool,
}

impl<'a> Folder<'a> {
    /// It fails if the folder holds the report of another experiment that is still there.
    pub fn open(
        Destination { folder: path, list, edits, source }: &'a Destination,
    ) -> Result<Self> {
        let (is_growing, list) =
            (matches!(list, List::Growing(_)), list.name().map(|name| path.join(name)));
        let earlier = list.as_deref().map(Manifest::read).unwrap_or_default();
        if let Some((source, way)) = source.as_ref().zip(earlier.source.as_ref()) {
            let other = resolved(&path.join(way))?;
            if other.is_file() && !same_file::is_same_file(&other, source).unwrap_or(true) {
                return Err(Error::new(format!(
                    "{} and {} have the same file stem, and {} holds the report of the first",
                    steps(Path::new("."), &other)?.join("/"),
                    source.display(),
                    path.display()
                ))
                .help("rename one, or choose another folder with `--out`"));
            }
        }
        let source = source.as_ref().map(|source| steps(path, source)).transpose()?;
        let source = source.map(|steps| steps.join("/").replace(char::is_control, " "));
        Ok(Self { path, earlier, list, is_growing, edits: *edits, source })
    }

    /// The list as it will be, before these files are put on it.
    pub fn list_without(&self, new: &[New]) -> Manifest {
        let mut files = self.earlier.files.clone();
        files.retain(|path, _| {
            self.is_growing
                && self.path.join(path).exists()
                && new.iter().all(|new| new.path != *path)
        });
        Manifest { files, is_unfinished: false, source: self.source.clone() }
    }

    /// All but those that the user has here already, byte for byte. Such a file stays theirs, and
    /// off the list, so no later run can remove it.
    pub fn to_write<'f, 'r>(&self, files: &'f [File<'r>]) -> Result<Vec<&'f File<'r>>> {
        self.check_places(files)?;
        let mut kept = Vec::new();
        for file in files {
            let is_listed = self.listed_name(&file.path).is_some();
            if is_listed || self.edits == Edits::Replace || !self.holds(file)? {
                kept.push(file);
            }
        }
        Ok(kept)
    }

    /// The name under which the list has this file. Where the system ignores case, as Windows and
    /// macOS do, a chart that was renamed only in case is listed under its old name.
    fn listed_name(&self, path: &str) -> Option<&str> {
        let place = self.path.join(path);
        let is_same = |listed: &&String| {
            listed.to_lowercase() == path.to_lowercase()
                && same_file::is_same_file(self.path.join(listed), &place).unwrap_or(false)
        };
        let renamed = || place.exists().then(|| self.earlier.files.keys().find(is_same))?;
        let exact = self.earlier.files.get_key_value(path).map(|(listed, _)| listed);
        exact.or_else(renamed).map(String::as_str)
    }

    /// Whether it has this file, with these bytes apart from the line endings of text.
    pub fn holds(&self, file: &File) -> Result<bool> {
        let place = self.path.join(&file.path);
        let digest = place.is_file().then(|| self.digest(file)).transpose()?;
        Ok(Digest::is_on_disk(&place, |found| Some(found) == digest))
    }

    pub fn digest(&self, file: &File) -> Result<Digest> {
        Digest::of_writing(file, io::sink()).map_err(cannot_write(&self.path.join(&file.path)))
    }

    /// Refuses to write over one of the run's inputs, or through a link.
    fn check_places(&self, files: &[File]) -> Result<()> {
        for file in files {
            if let Some(link) = self.link_above(&file.path) {
                let link = link.display();
                return Err(Error::new(format!(
                    "{link} is a link, and a run writes only inside the report's own folder"
                ))
                .help("remove the link; to use these files elsewhere, link to them from there"));
            }
            check_is_no_input(&self.path.join(&file.path))?;
        }
        Ok(())
    }

    /// The listed files that are still here, and that the new report lacks.
    pub fn left_over(&self, wanted: &[&str]) -> Vec<&str> {
        let wanted = BTreeSet::from_iter(wanted);
        let is_a_file = |path: &str| match self.path.join(path).symlink_metadata() {
            Ok(found) => !found.is_dir(),
            Err(cause) => cause.kind() == ErrorKind::PermissionDenied,
        };
        let listed = self.earlier.files.keys().map(String::as_str);
        listed
            .filter(|path| !self.is_growing && !wanted.contains(path) && is_a_file(path))
            .filter(|path| {
                self.link_above(path).is_none() && input_at(&self.path.join(path)).is_none()
            })
            .collect()
    }

    /// Everything that writing these files would replace or remove. It fails if that includes a user's own file.
    pub fn old_files(&'a self, files: &'a [New]) -> Result<Vec<Old<'a>>> {
        let is_edited = |path: &str, new: Option<Digest>| {
            let is_ours = |found| Some(found) == new || self.earlier.vouches_for(path, found);
            self.edits != Edits::Replace && !Digest::is_on_disk(&self.path.join(path), is_ours)
        };
        let left_over = |path| Old {
            path,
            is_edited: is_edited(path, None),
            is_replaced: false,
            is_current: false,
        };
        let paths = Vec::from_iter(files.iter().map(|file| &*file.path));
        let mut old: Vec<Old> = self.left_over(&paths).into_iter().map(left_over).collect();
        for file in files {
            let place = self.path.join(&file.path);
            let Ok(found) = place.symlink_metadata() else { continue };
            // It may have been read since it was staged.
            check_is_no_input(&place)?;
            let old_name = self.listed_name(&file.path).filter(|name| *name != file.path);
            if let Some(renamed) =
                old_name.and_then(|name| old.iter_mut().find(|it| it.path == name))
            {
                renamed.is_replaced = true;
                continue;
            }
            let is_current = file.draft.metadata().is_ok_and(|draft| draft.len() == found.len())
                && Digest::of_file(&place, None) == Some(file.digest);
            let is_edited = !is_current && is_edited(&file.path, Some(file.digest));
            if found.is_dir() || (is_edited && !self.earlier.files.contains_key(&file.path)) {
                let place = place.display();
                return Err(Error::new(format!(
                    "{place} is in the way, and no earlier run wrote it"
                ))
                .help(if self.edits == Edits::Keep { MOVE_IT } else { FORCE_IT }));
            }
            old.push(Old { path: &file.path, is_edited, is_replaced: true, is_current });
        }
        match old.iter().find(|old| old.is_edited && self.edits == Edits::Refuse) {
            Some(edited) => Err(Error::new(format!(
                "{} was changed after a run wrote it",
                self.path.join(edited.path).display()
            ))
            .help("move it away, or make that change in its source and add `--force`")),
            None => Ok(old),
        }
    }

    /// `report.edited-1.md`, or the first such name that nothing has or is about to have.
    pub fn name_for_edited(&self, path: &str, listed: &Manifest) -> PathBuf {
        let path = Path::new(path);
        let extension = path.extension().map(|extension| format!(".{}", extension.display()));
        let mut number = 0;
        loop {
            number += 1;
            let name = path
                .with_extension(format!("edited-{number}{}", extension.as_deref().unwrap_or("")));
            let is_listed = listed.files.keys().any(|listed| Path::new(listed) == name);
            if !is_listed && self.path.join(&name).symlink_metadata().is_err() {
                return self.path.join(name);
            }
        }
    }

    fn link_above(&self, path: &str) -> Option<PathBuf> {
        subfolders(path).map(|subfolder| self.path.join(subfolder)).find(|path| path.is_symlink())
    }
}

/// The folders that hold a report's file, innermost first, without the report's own.
pub fn subfolders(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}

/// The file that was read, if this is one under any name or link.
fn input_at(path: &Path) -> Option<PathBuf> {
    let size = |path: &Path| path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len());
    let bytes = size(path)?;
    let is_same = |input: &&PathBuf| {
        size(input) == Some(bytes) && same_file::is_same_file(input, path).unwrap_or(false)
    };
    input::opened().keys().find(is_same).cloned()
}

pub fn check_is_no_input(path: &Path) -> Result<()> {
    let Some(input) = input_at(path) else { return Ok(()) };
    let alias = if input == path { String::new() } else { format!(" as {}", path.display()) };
    Err(Error::new(format!("this run reads {}, and would also write it{alias}", input.display()))
        .help("write under another name, or to another folder"))
}
