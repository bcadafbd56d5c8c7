//! Puts a report's files in place, so that nothing is lost.
//!
//! Every file is first written whole into a staging folder; only then are they renamed into place.
//! A manifest lists what runs have written, and no other file is ever replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::{Error, Result};
use crate::publish::render::File;

const MANIFEST: &str = ".toolkit-files";
const STAGING: &str = ".toolkit-staging";
const MANIFEST_HEADER: &str =
    "# toolkit wrote these files. It replaces or removes no others in this folder.";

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

/// Makes `folder` hold these files, in place of those that an earlier run wrote.
pub fn place(folder: &Path, files: &[File]) -> Result<()> {
    fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    // Two runs on one folder take turns, where the system can lock a folder.
    let _turn = fs::File::open(folder).and_then(|handle| handle.lock().map(|()| handle));
    let earlier = manifest(folder);
    check_ownership(folder, files, &earlier)?;

    let staging = folder.join(STAGING);
    let _ = fs::remove_dir_all(&staging);
    let outcome = stage(folder, &staging, files, &earlier)
        .and_then(|()| commit(folder, &staging, files, &earlier));
    let _ = fs::remove_dir_all(&staging);
    *in_use() = None;
    outcome
}

/// The files of `folder` that [`place`] would write, change or remove.
pub fn stale(folder: &Path, files: &[File]) -> Vec<String> {
    let changed =
        files.iter().filter(|file| !is_on_disk(folder, file)).map(|file| file.path.clone());
    let left_over = manifest(folder)
        .into_iter()
        .filter(|path| files.iter().all(|file| file.path != *path) && folder.join(path).exists());
    changed.chain(left_over).collect()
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

fn manifest(folder: &Path) -> BTreeSet<String> {
    let is_inside =
        |path: &&str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let text = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    text.lines()
        .filter(|row| !row.is_empty() && *row != MANIFEST_HEADER)
        .filter(is_inside)
        .map(str::to_owned)
        .collect()
}

fn is_on_disk(folder: &Path, file: &File) -> bool {
    let mut bytes = Vec::new();
    fs::read(folder.join(&file.path))
        .is_ok_and(|on_disk| file.write(&mut bytes).is_ok() && bytes == on_disk)
}

fn check_ownership(folder: &Path, files: &[File], earlier: &BTreeSet<String>) -> Result<()> {
    let is_in_the_way = |file: &&File| match folder.join(&file.path).symlink_metadata() {
        Ok(found) => found.is_dir() || !(earlier.contains(&file.path) || is_on_disk(folder, file)),
        Err(_) => false,
    };
    match files.iter().find(is_in_the_way) {
        Some(file) => Err(Error::new(format!(
            "{} is in the way, and no earlier run wrote it",
            folder.join(&file.path).display()
        ))
        .help("move or delete it, or choose another folder with `--out`")),
        None => Ok(()),
    }
}

/// Staged files go by number. After the report's own come two manifests: one that covers both the
/// old files and the new, for while they are moved, and the final one.
fn stage(folder: &Path, staging: &Path, files: &[File], earlier: &BTreeSet<String>) -> Result<()> {
    let listing = |paths: BTreeSet<&String>| {
        File::new(
            MANIFEST,
            paths.iter().fold(format!("{MANIFEST_HEADER}\n"), |text, path| text + path + "\n"),
        )
    };
    let paths = || files.iter().map(|file| &file.path);
    let manifests = [listing(paths().chain(earlier).collect()), listing(paths().collect())];
    {
        let mut in_use = in_use();
        fs::create_dir(staging).map_err(cannot_write(folder))?;
        *in_use = Some(staging.to_owned());
    }
    for (number, file) in files.iter().chain(&manifests).enumerate() {
        let created = {
            let _held = in_use();
            fs::File::create(staging.join(number.to_string()))
        };
        let write = |handle| {
            let mut out = BufWriter::with_capacity(1 << 16, handle);
            file.write(&mut out)?;
            out.flush()
        };
        created.and_then(write).map_err(cannot_write(&folder.join(&file.path)))?;
    }
    Ok(())
}

fn commit(folder: &Path, staging: &Path, files: &[File], earlier: &BTreeSet<String>) -> Result<()> {
    let _held = in_use();
    // A subfolder that cannot be written must come to light before any file has moved.
    let subfolders: BTreeSet<PathBuf> =
        files.iter().filter_map(|file| Some(folder.join(file.path.rsplit_once('/')?.0))).collect();
    for subfolder in subfolders {
        fs::create_dir_all(&subfolder)
            .and_then(|()| tempfile::tempfile_in(&subfolder))
            .map_err(cannot_write(&subfolder))?;
    }
    let put = |number: usize, path: &str| {
        fs::rename(staging.join(number.to_string()), folder.join(path))
            .map_err(cannot_write(&folder.join(path)))
    };
    put(files.len(), MANIFEST)?;
    // Old files go first: where names differ only in capitals, they may be the new files' places.
    for path in earlier.iter().filter(|path| files.iter().all(|file| file.path != **path)) {
        let _ = fs::remove_file(folder.join(path));
        if let Some((subfolder, _)) = path
            .rsplit_once('/')
            .filter(|(subfolder, _)| !files.iter().any(|file| file.path.starts_with(subfolder)))
        {
            let _ = fs::remove_dir(folder.join(subfolder));
        }
    }
    files.iter().enumerate().try_for_each(|(number, file)| put(number, &file.path))?;
    put(files.len() + 1, MANIFEST)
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
