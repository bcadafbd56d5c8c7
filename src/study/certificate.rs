//! Certificates as files. One whose name ends in `.gz` is read and written with gzip.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use flate2::{Compression, read::MultiGzDecoder, write::GzEncoder};

use crate::base::diagnostic::{Error, Result};
use crate::base::input;
use crate::base::origin::Origin;
use crate::base::path::folder_of;
use crate::maths::game::{Certificate, SavedProof, Setup};

const MAX_MEGABYTES: u64 = 200;
const MAX_BYTES: u64 = MAX_MEGABYTES * 1_000_000;

/// Reads a certificate, which proves nothing until it is verified.
pub fn read(path: &Path) -> Result<SavedProof> {
    let certificate = parse(path, input::read_bytes(path, MAX_MEGABYTES)?)?.into();
    Ok(SavedProof { name: path.display().to_string(), certificate, origin: Origin::default() })
}

fn is_packed(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix.eq_ignore_ascii_case("gz"))
}

fn parse(path: &Path, bytes: Vec<u8>) -> Result<Certificate> {
    let bytes = if is_packed(path) { unpacked(path, &bytes)? } else { bytes };
    let text = input::decode(path, &bytes)?;
    drop(bytes);
    Certificate::parse(&text)
}

fn unpacked(path: &Path, packed: &[u8]) -> Result<Vec<u8>> {
    let (name, reader) = (path.display(), || MultiGzDecoder::new(packed).take(MAX_BYTES + 1));
    let unreadable = |cause: io::Error| {
        Error::new(format!("cannot unpack {name}: {cause}"))
            .help("a certificate whose name ends in `.gz` must be packed with gzip")
    };
    // It is measured first, so that a small file cannot fill the memory.
    let size = io::copy(&mut reader(), &mut io::sink()).map_err(unreadable)?;
    if size > MAX_BYTES {
        return Err(Error::new(format!("{name} unpacks to over the limit of {MAX_MEGABYTES} MB"))
            .help("check that it is the file you meant"));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    reader().read_to_end(&mut bytes).map(|_| bytes).map_err(unreadable)
}

/// Refuses a path that holds anything but a certificate for this game, or whose folder is missing.
pub fn check_destination(path: &Path, setup: &Setup) -> Result<()> {
    let shown = path.display();
    if !folder_of(path).is_dir() {
        return Err(Error::new(format!("cannot write {shown}: its folder does not exist"))
            .help("make the folder first"));
    }
    let Ok(found) = fs::metadata(path) else { return Ok(()) };
    let earlier = || parse(path, input::peek(path, MAX_MEGABYTES).ok()?).ok();
    let what = match found.is_file().then(earlier) {
        Some(_) if found.len() == 0 => return Ok(()),
        Some(Some(earlier)) if earlier.setup == *setup => return Ok(()),
        Some(Some(earlier)) => {
            format!("holds the proof for another board or game: {}", earlier.setup)
        }
        _ => "exists and is not a certificate".to_owned(),
    };
    Err(Error::new(format!("{shown} {what}"))
        .help("it was left as it is: choose another name, or remove it"))
}

/// What to write in the file of this name.
pub fn bytes(certificate: &Certificate, path: &Path) -> Result<Vec<u8>> {
    let write = || {
        let text = certificate.to_json()?;
        if text.len() as u64 > MAX_BYTES {
            return Err(io::Error::other(format!("it is over the limit of {MAX_MEGABYTES} MB")));
        }
        if !is_packed(path) {
            return Ok(text.into_bytes());
        }
        let mut packer = GzEncoder::new(Vec::new(), Compression::best());
        packer.write_all(text.as_bytes()).and_then(|()| packer.finish())
    };
    write().map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}
