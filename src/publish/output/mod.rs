//! Puts files in place, so that nothing is lost.
//!
//! Every file is first written whole into a staging folder; only then are they renamed into place.
//! A manifest lists what runs have written, and no other file is ever replaced or removed.

mod digest;
mod folder;
mod manifest;
mod swap;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::{Error, Result};
use crate::base::whole_file;
use crate::publish::render::File;
use digest::Digest;
use folder::Folder;

const STAGING: &str = ".toolkit-staging";

/// The staging folder in use. Held while files are created or moved, so an interrupt waits for that.
static IN_USE: Mutex<Option<PathBuf>> = Mutex::new(None);

fn in_use() -> MutexGuard<'static, Option<PathBuf>> {
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Clears away unfinished work, and ends the process before any more is begun.
pub fn abandon(status: i32) -> ! {
    let staging = in_use();
    if let Some(staging) = &*staging {
        let _ = fs::remove_dir_all(staging);
    }
    std::process::exit(status)
}

/// A folder that is to hold some files, in place of those that an earlier run listed there.
pub struct Destination<'a> {
    pub folder: PathBuf,
    /// The name of that list. Writers that share a folder each have their own.
    list: String,
    edits: Edits,
    /// The files that the run read. They are never replaced, removed or listed.
    inputs: &'a [PathBuf],
}

/// What becomes of a file that was edited after a run wrote it.
#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    /// It is kept under another name.
    Keep,
    /// The run stops.
    Refuse,
    /// It is lost, and so is a file in the way that no run wrote.
    Replace,
}

/// How a folder differs from what [`Destination::place`] would leave there.
pub struct Comparison {
    /// The files that would be written, changed or removed.
    pub stale: Vec<String>,
    pub warnings: Vec<String>,
}

impl<'a> Destination<'a> {
    pub fn new(folder: PathBuf, list: String, edits: Edits, inputs: &'a [PathBuf]) -> Self {
        Self { folder, list, edits, inputs }
    }

    pub fn of_report(folder: &Path, inputs: &'a [PathBuf]) -> Self {
        Self::new(folder.to_owned(), manifest::MANIFEST.to_owned(), Edits::Keep, inputs)
    }

    /// Puts the files in place, and gives any warnings.
    pub fn place(&self, files: &[File]) -> Result<Vec<String>> {
        fs::create_dir_all(&self.folder).map_err(cannot_write(&self.folder))?;
        // Two runs on one folder take turns, where the system can lock a folder.
        let _turn = fs::File::open(&self.folder).and_then(|handle| handle.lock().map(|()| handle));
        let folder = Folder::open(self);
        let files = &folder.to_write(files)?;

        let staging = folder.path.join(STAGING);
        let _ = fs::remove_dir_all(&staging);
        let outcome = stage(folder.path, &staging, files).and_then(|digests| {
            // Edits are sought after staging, since a user may save one while a long file is written.
            let old = folder.old_files(files, &digests)?;
            let _held = in_use();
            swap::swap(&folder, &staging, &old, files, &digests)
        });
        let _ = fs::remove_dir_all(&staging);
        *in_use() = None;
        let mended =
            unfinished(&folder).map(|warning| format!("{warning}; this run has replaced them"));
        Ok(mended.into_iter().chain(outcome?).collect())
    }

    /// Refuses a file that is on another writer's list, whose name has the same extension as ours.
    fn check_other_lists(&self, files: &[File]) -> Result<()> {
        let (ours, entries) =
            (self.folder.join(&self.list), self.folder.read_dir().into_iter().flatten());
        let paths = entries.flatten().map(|entry| entry.path());
        let is_other = |list: &PathBuf| {
            list.extension().is_some() && list.extension() == ours.extension() && *list != ours
        };
        for list in paths.filter(is_other) {
            let theirs = manifest::Manifest::read(&list);
            if let Some(file) = files.iter().find(|file| theirs.files.contains_key(&file.path)) {
                let (file, list) = (self.folder.join(&file.path), list.display());
                return Err(Error::new(format!(
                    "{} belongs to another post, as {list} says",
                    file.display()
                ))
                .help("give the figure another `name`, or if that post is gone, delete its list"));
            }
        }
        Ok(())
    }

    /// Fails where [`Self::place`] would refuse, and writes nothing.
    pub fn check(&self, files: &[File]) -> Result<()> {
        let folder = Folder::open(self);
        let files = &folder.to_write(files)?;
        let digests = files.iter().map(|file| folder.digest(file)).collect::<Result<Vec<_>>>()?;
        folder.old_files(files, &digests).map(drop)
    }

    pub fn compare(&self, files: &[File]) -> Result<Comparison> {
        self.check_other_lists(files)?;
        let folder = Folder::open(self);
        let (files, mut stale) = (&folder.to_write(files)?, Vec::new());
        for file in files {
            stale.extend((!folder.holds(file)?).then(|| file.path.clone()));
        }
        stale.extend(folder.left_over(files).into_iter().map(str::to_owned));
        stale.extend(folder.earlier.is_unfinished.then(|| self.list.clone()));
        Ok(Comparison { stale, warnings: unfinished(&folder).into_iter().collect() })
    }
}

/// Writes a file whole, unless one is there already. Says whether it wrote.
pub fn create(path: &Path, text: &str) -> Result<bool> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    let mut file = match fs::File::create_new(path) {
        Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => return Ok(false),
        file => file.map_err(cannot_write(path))?,
    };
    file.write_all(text.as_bytes())
        .inspect_err(|_| drop(fs::remove_file(path)))
        .map_err(cannot_write(path))?;
    Ok(true)
}

/// Puts one whole file in place, or leaves the path as it was. A link stays a link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        if place.metadata().is_ok_and(|found| found.permissions().readonly()) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        fs::create_dir_all(whole_file::folder_of(&place))?;
        whole_file::replace(&place, |file| file.write_all(bytes))
    };
    write().map_err(cannot_write(path))
}

fn unfinished(folder: &Folder) -> Option<String> {
    folder.earlier.is_unfinished.then(|| {
        let folder = folder.path.display();
        format!("an earlier run was interrupted, and may have left old and new files in {folder}")
    })
}

fn stage(folder: &Path, staging: &Path, files: &[&File]) -> Result<Vec<Digest>> {
    {
        let mut in_use = in_use();
        fs::create_dir(staging).map_err(cannot_write(folder))?;
        *in_use = Some(staging.to_owned());
    }
    let write = |(number, file): (usize, &&File)| {
        let created = {
            let _held = in_use();
            fs::File::create(swap::staged(staging, number))
        };
        created
            .and_then(|out| Digest::of_writing(file, out))
            .map_err(cannot_write(&folder.join(&file.path)))
    };
    files.iter().enumerate().map(write).collect()
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Error {
    let path = path.display().to_string();
    move |cause| {
        // A file that is made as it is written can fail for a reason of its own.
        let cause = match cause.downcast::<Error>() {
            Ok(error) => return error,
            Err(cause) => cause,
        };
        let help = match cause.kind() {
            io::ErrorKind::StorageFull
            | io::ErrorKind::QuotaExceeded
            | io::ErrorKind::FileTooLarge => "free some space, or write to another folder",
            _ => "check that the folder can be written to, or choose another",
        };
        Error::new(format!("cannot write {path}: {cause}")).help(help)
    }
}
