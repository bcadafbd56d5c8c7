//! Moves the old files out and the staged ones in. If a move fails, the earlier ones are undone.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::cannot_write;
use super::digest::Digest;
use super::folder::{Folder, Old, subfolders};
use super::manifest::Manifest;
use crate::base::diagnostic::Result;
use crate::publish::render::File;

/// Where the file with this number waits until all are whole.
pub fn staged(staging: &Path, number: usize) -> PathBuf {
    staging.join(number.to_string())
}

/// Gives a warning for each old file that was kept.
pub fn swap(
    folder: &Folder,
    staging: &Path,
    old: &[Old],
    files: &[&File],
    digests: &[Digest],
) -> Result<Vec<String>> {
    let (manifest, backup) = (&folder.list, staging.join("earlier-list"));
    let had_manifest = manifest.exists();
    if had_manifest {
        fs::copy(manifest, &backup).map_err(cannot_write(manifest))?;
    }
    let mut swap = Swap { folder, staging, moves: Vec::new() };
    let outcome = swap.all(old, files, digests);
    // If a file cannot go back, the list goes on saying that the run is unfinished.
    if outcome.is_err() && swap.undo() {
        let _ = if had_manifest { fs::rename(backup, manifest) } else { fs::remove_file(manifest) };
    }
    // Remove the folders that are now empty. `remove_dir` leaves any other.
    let paths = old.iter().map(|old| old.path).chain(files.iter().map(|file| &*file.path));
    for subfolder in paths.flat_map(subfolders) {
        let _ = fs::remove_dir(folder.path.join(subfolder));
    }
    outcome
}

struct Swap<'a> {
    folder: &'a Folder<'a>,
    staging: &'a Path,
    moves: Vec<Move>,
}

struct Move {
    from: PathBuf,
    to: PathBuf,
}

impl Swap<'_> {
    fn all(&mut self, old: &[Old], files: &[&File], digests: &[Digest]) -> Result<Vec<String>> {
        let earlier = &self.folder.earlier;
        let mut during = Manifest { is_unfinished: true, ..earlier.clone() };
        let mut after = Manifest::default();
        for (file, &digest) in files.iter().zip(digests) {
            during.add(&file.path, Some(digest));
            after.add(&file.path, Some(digest));
        }
        self.list(&during)?;

        let mut warnings = Vec::new();
        for (number, old) in old.iter().enumerate() {
            let place = self.folder.path.join(old.path);
            // An edited file never enters the staging folder, which is cleared after a kill.
            let aside = match old.is_edited {
                true => self.folder.name_for_edited(old.path, &during),
                false => self.staging.join(format!("old-{number}")),
            };
            match self.rename(&place, &aside) {
                Ok(()) if old.is_edited => warnings.push(format!(
                    "{} was changed after a run wrote it, so that version is kept as {}",
                    place.display(),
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
        for (number, file) in files.iter().enumerate() {
            let place = self.folder.path.join(&file.path);
            fs::create_dir_all(place.parent().unwrap_or(self.folder.path))
                .and_then(|()| self.rename(&staged(self.staging, number), &place))
                .map_err(cannot_write(&place))?;
        }
        self.list(&after)?;
        Ok(warnings)
    }

    /// Replaces the list by one rename, so that the folder is never without one.
    fn list(&self, manifest: &Manifest) -> Result<()> {
        let (draft, place) = (self.staging.join("list"), &self.folder.list);
        fs::write(&draft, manifest.to_string())
            .and_then(|()| fs::rename(&draft, place))
            .map_err(cannot_write(place))
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)?;
        self.moves.push(Move { from: from.to_owned(), to: to.to_owned() });
        Ok(())
    }

    /// Reverses the moves, and says whether every file went back.
    fn undo(self) -> bool {
        let failures =
            self.moves.iter().rev().filter(|done| fs::rename(&done.to, &done.from).is_err());
        failures.count() == 0
    }
}
