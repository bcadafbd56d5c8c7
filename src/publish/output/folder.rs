//! A folder as a run finds it, and whose each file in it is.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::digest::Digest;
use super::manifest::Manifest;
use super::{Destination, Edits, cannot_write};
use crate::base::diagnostic::{Error, Result};
use crate::publish::render::File;

const MOVE_IT: &str = "move or delete it, or choose another folder with `--out`";
const FORCE_IT: &str = "move it away, or add `--force` to replace it";

pub struct Folder<'a> {
    pub path: &'a Path,
    /// Where the list of its files is kept.
    pub list: PathBuf,
    pub earlier: Manifest,
    edits: Edits,
    /// The files that the run read, with links resolved.
    inputs: BTreeSet<PathBuf>,
}

/// A file of an earlier run, which is to be replaced or removed.
pub struct Old<'a> {
    pub path: &'a str,
    pub is_edited: bool,
    /// Whether a new file needs its place.
    pub is_replaced: bool,
}

impl<'a> Folder<'a> {
    pub fn open(Destination { folder: path, list, edits, inputs }: &'a Destination) -> Self {
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        let list = path.join(list);
        Self { path, earlier: Manifest::read(&list), list, edits: *edits, inputs }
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
            if self.is_input(&file.path) {
                let path = self.path.join(&file.path);
                return Err(Error::new(format!(
                    "this run reads {}, and would also write it",
                    path.display()
                ))
                .help("keep templates in a folder of their own, or choose another `--out`"));
            }
        }
        Ok(())
    }

    /// The listed files that are still here, and that the new report lacks.
    pub fn left_over(&self, files: &[&File]) -> Vec<&str> {
        let wanted: BTreeSet<&str> = files.iter().map(|file| &*file.path).collect();
        let is_a_file = |path: &str| match self.path.join(path).symlink_metadata() {
            Ok(found) => !found.is_dir(),
            Err(cause) => cause.kind() == ErrorKind::PermissionDenied,
        };
        let listed = self.earlier.files.keys().map(String::as_str);
        listed
            .filter(|path| !wanted.contains(path) && is_a_file(path))
            .filter(|path| self.link_above(path).is_none() && !self.is_input(path))
            .collect()
    }

    /// Everything that writing these files would replace or remove. It fails if that includes a user's own file.
    pub fn old_files(&'a self, files: &[&'a File], digests: &[Digest]) -> Result<Vec<Old<'a>>> {
        let is_edited = |path: &str, new: Option<Digest>| {
            let is_ours = |found| Some(found) == new || self.earlier.vouches_for(path, found);
            self.edits != Edits::Replace && !Digest::is_on_disk(&self.path.join(path), is_ours)
        };
        let left_over = |path| Old { path, is_edited: is_edited(path, None), is_replaced: false };
        let mut old: Vec<Old> = self.left_over(files).into_iter().map(left_over).collect();
        for (file, &digest) in files.iter().zip(digests) {
            let place = self.path.join(&file.path);
            let Ok(found) = place.symlink_metadata() else { continue };
            let old_name = self.listed_name(&file.path).filter(|name| *name != file.path);
            if let Some(renamed) =
                old_name.and_then(|name| old.iter_mut().find(|it| it.path == name))
            {
                renamed.is_replaced = true;
                continue;
            }
            let is_edited = is_edited(&file.path, Some(digest));
            if found.is_dir() || (is_edited && !self.earlier.files.contains_key(&file.path)) {
                let place = place.display();
                return Err(Error::new(format!(
                    "{place} is in the way, and no earlier run wrote it"
                ))
                .help(if self.edits == Edits::Keep { MOVE_IT } else { FORCE_IT }));
            }
            old.push(Old { path: &file.path, is_edited, is_replaced: true });
        }
        match old.iter().find(|old| old.is_edited && self.edits == Edits::Refuse) {
            Some(edited) => Err(Error::new(format!(
                "{} was changed after a run wrote it",
                self.path.join(edited.path).display()
            ))
            .help("make that change in the source, and then add `--force` to replace this file")),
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

    fn is_input(&self, path: &str) -> bool {
        self.path.join(path).canonicalize().is_ok_and(|path| self.inputs.contains(&path))
    }

    fn link_above(&self, path: &str) -> Option<PathBuf> {
        subfolders(path).map(|subfolder| self.path.join(subfolder)).find(|path| path.is_symlink())
    }
}

/// The folders that hold a report's file, innermost first, without the report's own.
pub fn subfolders(path: &str) -> impl Iterator<Item = &Path> {
    Path::new(path).ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty())
}
