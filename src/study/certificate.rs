//! Certificates as files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::maths::game::Certificate;

const MAX_MEGABYTES: u64 = 200;

/// Reads a certificate, which proves nothing until it is verified.
pub fn read(path: &Path) -> Result<Certificate> {
    Certificate::parse(&input::read(path, MAX_MEGABYTES)?)
}

/// Refuses a path that holds anything but a certificate, or whose folder is missing.
pub fn check_destination(path: &Path) -> Result<()> {
    let shown = path.display();
    if !folder_of(path).is_dir() {
        return Err(Error::new(format!("cannot write {shown}: its folder does not exist"))
            .help("make the folder first"));
    }
    let is_replaceable = |found: fs::Metadata| {
        let text = || input::read(path, MAX_MEGABYTES);
        found.is_file()
            && (found.len() == 0 || text().is_ok_and(|text| Certificate::is_claimed_by(&text)))
    };
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Err(Error::new(format!("{shown} is read-only")).help("choose another name"));
    }
    match fs::metadata(path).map_or(true, is_replaceable) {
        true => Ok(()),
        false => Err(Error::new(format!("{shown} exists and is not a certificate"))
            .help("it was left as it is: choose another name, or remove it")),
    }
}

/// Puts the whole file in place, or leaves the path as it was.
pub fn write(certificate: &Certificate, path: &Path) -> Result<()> {
    check_destination(path)?;
    // A link stays a link.
    write_whole(certificate, &path.canonicalize().unwrap_or_else(|_| path.to_owned()))
        .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}

fn write_whole(certificate: &Certificate, path: &Path) -> io::Result<()> {
    let text = certificate.to_json()?;
    if text.len() as u64 > MAX_MEGABYTES * 1_000_000 {
        return Err(io::Error::other(format!("it is over the limit of {MAX_MEGABYTES} MB")));
    }
    // An ordinary new file, since a temporary one is readable by its owner alone.
    let create = |path: &Path| fs::File::create_new(path);
    let mut file = tempfile::Builder::new().make_in(folder_of(path), create)?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
