//! Moves one folder's old files out and its staged ones in, in a way that can be undone.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::{Folder, New, Old, subfolders};
use super::manifest::Manifest;
use super::{STAGING, cannot_write};
use crate::base::diagnostic::Result;

pub struct Swap<'a> {
    folder: &'a Folder<'a>,
    /// It tells this swap's spare files from another's in the same folder.
    number: usize,
    old: Vec<Old<'a>>,
    new: &'a [New],
    has_begun: bool,
    /// Each is from the first path to the second.
    moves: Vec<(PathBuf, PathBuf)>,
}

impl<'a> Swap<'a> {
    pub fn new(folder: &'a Folder, number: usize, old: Vec<Old<'a>>, new: &'a [New]) -> Self {
        Self { folder, number, old, new, has_begun: false, moves: Vec::new() }
    }

    fn spare(&self, name: impl std::fmt::Display) -> PathBuf {
        self.folder.path.join(STAGING).join(format!("{}-{name}", self.number))
    }

    /// Adds a warning for each old file that is kept.
    pub fn run(&mut self, warnings: &mut Vec<String>) -> Result<()> {
        let (folder, earlier) = (self.folder, &self.folder.earlier);
        if let Some(list) = folder.list.as_ref().filter(|list| list.exists()) {
            fs::copy(list, self.spare("earlier-list")).map_err(cannot_write(list))?;
        }
        self.has_begun = true;
        let mut during = Manifest { is_unfinished: true, ..earlier.clone() };
        let mut after = folder.list_without(self.new);
        for New { path, digest, .. } in self.new {
            during.add(path, Some(*digest));
            after.add(path, Some(*digest));
        }
        self.list(&during)?;

        let (current, stale): (Vec<Old>, Vec<Old>) =
            self.old.iter().partition(|old| old.is_current);
        let current = BTreeSet::from_iter(current.iter().map(|old| old.path));
        for (number, old) in stale.into_iter().enumerate() {
            let place = folder.path.join(old.path);
            // An edited file never enters the staging folder, which is cleared after a kill.
            let aside = match old.is_edited {
                true => folder.name_for_edited(old.path, &during),
                false => self.spare(number),
            };
            // A second name keeps the old file in its place until the new one takes it.
            let is_overwritten = !old.is_edited && self.new.iter().any(|new| new.path == old.path);
            if is_overwritten && fs::hard_link(&place, &aside).is_ok() {
                self.moves.push((place, aside));
                continue;
            }
            match self.rename(&place, &aside) {
                Ok(()) if old.is_edited => warnings.push(format!(
                    "{} {} changed after a run wrote it, so that version is kept as {}",
                    place.display(),
                    if earlier.has_digest(old.path) { "was" } else { "may have been" },
                    aside.display()
                )),
                Ok(()) => {}
                Err(cause) if old.is_replaced => return Err(cannot_write(&place)(cause)),
                Err(cause) => {
                    after.files.insert(old.path.to_owned(), earlier.files[old.path].clone());
                    warnings.push(format!(
                        "cannot remove {}, which is no longer part of the report: {cause}",
                        place.display()
                    ));
                }
            }
        }
        for new in self.new.iter().filter(|new| !current.contains(&*new.path)) {
            let place = folder.path.join(&new.path);
            fs::create_dir_all(place.parent().unwrap_or(folder.path))
                .and_then(|()| self.rename(&new.draft, &place))
                .map_err(cannot_write(&place))?;
        }
        self.list(&after)
    }

    /// Undoes the moves, unless all the folders were swapped. Then it removes the subfolders that are empty.
    pub fn finish(&self, is_kept: bool) {
        if self.has_begun && !is_kept {
            let failures =
                self.moves.iter().rev().filter(|(from, to)| fs::rename(to, from).is_err());
            let (is_whole, backup) = (failures.count() == 0, self.spare("earlier-list"));
            // If a file cannot go back, the list goes on saying that the run is unfinished.
            if let Some(list) = self.folder.list.as_ref().filter(|_| is_whole) {
                let _ =
                    if backup.exists() { fs::rename(backup, list) } else { fs::remove_file(list) };
            }
        }
        let paths =
            self.old.iter().map(|old| old.path).chain(self.new.iter().map(|new| &*new.path));
        for subfolder in BTreeSet::from_iter(paths.flat_map(subfolders)).into_iter().rev() {
            let _ = fs::remove_dir(self.folder.path.join(subfolder));
        }
    }

    /// Replaces the list by one rename, so that the folder is never without one.
    fn list(&self, manifest: &Manifest) -> Result<()> {
        let (Some(place), draft) = (&self.folder.list, self.spare("list")) else { return Ok(()) };
        fs::write(&draft, manifest.to_string())
            .and_then(|()| fs::rename(&draft, place))
            .map_err(cannot_write(place))
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        self.moves.push((from.to_owned(), to.to_owned()));
        Ok(())
    }
}
