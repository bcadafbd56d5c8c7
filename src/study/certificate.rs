//! Certificates as files. One whose name ends in `.gz` is read and written with gzip.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::base::diagnostic::{Error, Result, Source};
use crate::base::input;
use crate::base::origin::Origin;
use crate::base::whole_file::{self, folder_of};
use crate::maths::game::{Certificate, SavedProof};

const MAX_MEGABYTES: u64 = 200;
const MAX_BYTES: u64 = MAX_MEGABYTES * 1_000_000;

/// Reads a certificate, which proves nothing until it is verified.
pub fn read(path: &Path) -> Result<SavedProof> {
    let certificate = Certificate::parse(&read_text(path)?)?.into();
    Ok(SavedProof { name: path.display().to_string(), certificate, origin: Origin::default() })
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("gz"))
}

fn read_text(path: &Path) -> Result<Source> {
    if !is_packed(path) {
        return input::read(path, MAX_MEGABYTES);
    }
    let (name, packed) = (path.display().to_string(), input::read_bytes(path, MAX_MEGABYTES)?);
    let unpacked = || MultiGzDecoder::new(&packed[..]).take(MAX_BYTES + 1);
    let unreadable = |cause: io::Error| {
        Error::new(format!("cannot unpack {name}: {cause}"))
            .help("a certificate whose name ends in `.gz` must be packed with gzip")
    };
    // It is measured first, so that a small file cannot fill the memory.
    if io::copy(&mut unpacked(), &mut io::sink()).map_err(unreadable)? > MAX_BYTES {
        return Err(Error::new(format!("{name} unpacks to over the limit of {MAX_MEGABYTES} MB"))
            .help("check that it is the file you meant"));
    }
    let text = io::read_to_string(unpacked()).map_err(unreadable)?;
    Ok(Source::new(&*name, text))
}

/// Refuses a path that holds anything but a certificate, or whose folder is missing.
pub fn check_destination(path: &Path) -> Result<()> {
    let shown = path.display();
    if !folder_of(path).is_dir() {
        return Err(Error::new(format!("cannot write {shown}: its folder does not exist"))
            .help("make the folder first"));
    }
    let is_replaceable = |found: fs::Metadata| {
        found.is_file()
            && (found.len() == 0
                || read_text(path).is_ok_and(|text| Certificate::is_claimed_by(&text)))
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
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    write_whole(certificate, &target, is_packed(path))
        .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}

fn write_whole(certificate: &Certificate, path: &Path, is_packed: bool) -> io::Result<()> {
    let text = certificate.to_json()?;
    if text.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is over the limit of {MAX_MEGABYTES} MB")));
    }
    whole_file::replace(path, |file| {
        if is_packed {
            let mut packer = GzEncoder::new(&mut *file, Compression::best());
            packer.write_all(text.as_bytes())?;
            packer.finish()?;
        } else {
            file.write_all(text.as_bytes())?;
        }
        file.sync_all()
    })
}
