//! Writes every file whole into a staging folder, and only then moves them all into place.

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use super::digest::Digest;
use super::folder::{Folder, New};
use super::swap::Swap;
use super::{Destination, List, STAGING, cannot_write, scratch, unfinished};
use crate::base::diagnostic::{Error, Result};
use crate::publish::render::File;

/// Tenths of a second to wait for a second folder. Two runs could each be waiting for the other's.
const PATIENCE: u32 = 300;

/// Dropped without [`Self::commit`], it leaves everything as it was.
#[derive(Default)]
pub struct Transaction {
    staged: Vec<(Destination, Vec<New>)>,
    /// Each folder with links resolved, and its lock, where the system can lock a folder.
    folders: Vec<(PathBuf, Option<fs::File>)>,
    count: usize,
}

impl Transaction {
    pub fn stage(&mut self, destination: Destination, files: &[File]) -> Result<()> {
        self.enter(&destination.folder)?;
        let mut staged = Vec::new();
        for file in Folder::open(&destination)?.to_write(files)? {
            self.count += 1;
            let draft = destination.folder.join(STAGING).join(self.count.to_string());
            let place = destination.folder.join(&file.path);
            let write = || {
                let out = {
                    let _held = scratch::hold();
                    fs::File::create(&draft)?
                };
                if let Some(old) = place.symlink_metadata().ok().filter(fs::Metadata::is_file) {
                    out.set_permissions(old.permissions())?;
                }
                let digest = Digest::of_writing(file, &out)?;
                // With no list, nothing could tell later that a power cut had damaged it.
                matches!(destination.list, List::None).then(|| out.sync_all()).transpose()?;
                Ok(digest)
            };
            let digest = write().map_err(cannot_write(&place))?;
            staged.push(New { path: file.path.clone(), draft, digest });
        }
        self.staged.push((destination, staged));
        Ok(())
    }

    /// Two runs on one folder take turns.
    fn enter(&mut self, folder: &Path) -> Result<()> {
        let made = scratch::hold().make_folder(folder);
        let resolved = made.and_then(|()| folder.canonicalize()).map_err(cannot_write(folder))?;
        if self.folders.iter().any(|(entered, _)| *entered == resolved) {
            return Ok(());
        }
        let lock = fs::File::open(folder).ok();
        let is_taken = |lock: &fs::File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        let mut waited = 0;
        while lock.as_ref().is_some_and(is_taken) {
            if waited == PATIENCE && !self.folders.is_empty() {
                return Err(Error::new(format!("another run is writing {}", folder.display()))
                    .help("run again when it has finished"));
            }
            waited += 1;
            sleep(Duration::from_millis(100));
        }
        self.folders.push((resolved, lock));
        scratch::hold().make_staging(&folder.join(STAGING)).map_err(cannot_write(folder))
    }

    /// Puts all the files in place or none, and gives any warnings.
    pub fn commit(self) -> Result<Vec<String>> {
        let folders =
            self.staged.iter().map(|(it, _)| Folder::open(it)).collect::<Result<Vec<_>>>()?;
        let (mut swaps, mut warnings) = (Vec::new(), Vec::new());
        for (folder, (_, files)) in folders.iter().zip(&self.staged) {
            // Edits are sought after staging, since a user may save one while a long file is written.
            swaps.push(Swap::new(folder, swaps.len(), folder.old_files(files)?, files));
            warnings
                .extend(unfinished(folder).map(|it| format!("{it}; this run has replaced them")));
        }
        let _held = scratch::hold();
        let outcome = swaps.iter_mut().try_for_each(|swap| swap.run(&mut warnings));
        for swap in swaps.iter().rev() {
            swap.finish(outcome.is_ok());
        }
        outcome.map(|()| warnings)
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        scratch::hold().clear();
    }
}
