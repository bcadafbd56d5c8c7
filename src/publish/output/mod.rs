//! The one writer. It puts files in place so that nothing is lost.
//!
//! A [`Destination`] says which files in a folder may be replaced: those on its list, which has
//! what was written there before. A [`Transaction`] writes to any number of them, or to none.

mod digest;
mod folder;
mod manifest;
mod scratch;
mod swap;
mod transaction;

use std::fs;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use crate::base::diagnostic::{Error, Result};
use crate::base::path::folder_of;
use crate::publish::render::File;
use folder::Folder;

pub use scratch::clear_up_when_stopped;
pub use transaction::Transaction;

const STAGING: &str = ".toolkit-staging";

pub struct Destination {
    pub folder: PathBuf,
    list: List,
    edits: Edits,
    /// The experiment whose report this is.
    source: Option<PathBuf>,
}

/// The hidden file that says what was written in a folder. Writers that share a folder have different ones.
pub enum List {
    /// Of one set of files. Those that the next set lacks are removed.
    Whole(String),
    /// Of files that are written one by one.
    Growing(String),
    /// The caller can tell its own files by reading them.
    None,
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

/// How a folder differs from what a [`Transaction`] would leave there.
pub struct Comparison {
    /// The files that would be written, changed or removed.
    pub stale: Vec<String>,
    pub warnings: Vec<String>,
}

impl Edits {
    pub fn refused_unless(is_forced: bool) -> Self {
        if is_forced { Self::Replace } else { Self::Refuse }
    }
}

impl List {
    fn name(&self) -> Option<&str> {
        match self {
            Self::Whole(name) | Self::Growing(name) => Some(name),
            Self::None => None,
        }
    }
}

impl Destination {
    pub fn new(folder: PathBuf, list: List, edits: Edits) -> Self {
        Self { folder, list, edits, source: None }
    }

    /// An index has no `source`.
    pub fn of_report(folder: &Path, source: Option<&Path>) -> Self {
        let list = List::Whole(manifest::MANIFEST.to_owned());
        Self {
            source: source.map(Path::to_owned),
            ..Self::new(folder.to_owned(), list, Edits::Keep)
        }
    }

    /// Where the file that a user named goes, and its name there. A link stays a link.
    pub fn of_file(
        path: &Path,
        list: impl FnOnce(&str) -> List,
        edits: Edits,
    ) -> Result<(Self, String)> {
        let shown = path.display();
        let dangling =
            |_| Error::new(format!("{shown} is a link to no file")).help("name the file itself");
        let target =
            path.is_symlink().then(|| path.canonicalize().map_err(dangling)).transpose()?;
        let target = target.as_deref().unwrap_or(path);
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(path::is_separator);
        let name = target
            .file_name()
            .filter(|_| !is_folder)
            .ok_or_else(|| Error::new(format!("{shown} is a folder")).help("name a file in it"))?;
        let name = name.to_str().ok_or_else(|| {
            Error::new(format!("the name {shown} is not UTF-8 text")).help("choose another name")
        })?;
        folder::check_is_no_input(path)?;
        if target.metadata().is_ok_and(|found| found.permissions().readonly()) {
            return Err(Error::new(format!("{shown} is read-only")).help("choose another name"));
        }
        Ok((Self::new(folder_of(target).to_owned(), list(name), edits), name.to_owned()))
    }

    /// Refuses a file that is on another writer's list, whose name has the same extension as ours.
    fn check_other_lists(&self, files: &[File]) -> Result<()> {
        let Some(ours) = self.list.name().map(|name| self.folder.join(name)) else { return Ok(()) };
        let entries = self.folder.read_dir().into_iter().flatten();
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

    pub fn compare(&self, files: &[File]) -> Result<Comparison> {
        self.check_other_lists(files)?;
        let folder = Folder::open(self)?;
        let (files, mut stale) = (&folder.to_write(files)?, Vec::new());
        for file in files {
            stale.extend((!folder.holds(file)?).then(|| file.path.clone()));
        }
        let paths = Vec::from_iter(files.iter().map(|file| &*file.path));
        stale.extend(folder.left_over(&paths).into_iter().map(str::to_owned));
        stale.extend(self.list.name().filter(|_| folder.earlier.is_unfinished).map(str::to_owned));
        Ok(Comparison { stale, warnings: unfinished(&folder).into_iter().collect() })
    }
}

/// Writes the file that a user named, with any that go beside it, and gives any warnings.
pub fn write_files(
    path: &Path,
    files: impl FnOnce(&str) -> Result<Vec<File<'static>>>,
    list: List,
    edits: Edits,
) -> Result<Vec<String>> {
    let (destination, name) = Destination::of_file(path, |_| list, edits)?;
    let mut transaction = Transaction::default();
    transaction.stage(destination, &files(&name)?)?;
    transaction.commit()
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

fn unfinished(folder: &Folder) -> Option<String> {
    folder.earlier.is_unfinished.then(|| {
        let folder = folder.path.display();
        format!("an earlier run was interrupted, and may have left old and new files in {folder}")
    })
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
