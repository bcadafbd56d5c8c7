//! The list of the files that runs have written in a folder.
//!
//! A row is a path, a tab and a digest. Lists from the first release have paths alone.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};
use std::{fmt, fs};

use super::STAGING;
use super::digest::Digest;

pub const MANIFEST: &str = ".toolkit-files";
const HEADER: &str =
    "# toolkit wrote these files. It replaces or removes no others in this folder.";
const UNFINISHED: &str = "# A run is moving these files into place, or was stopped while it did.";
const SOURCE: &str = "# They were made from ";

#[derive(Clone, Default)]
pub struct Manifest {
    /// While files are being moved, a path has both its old digest and its new one.
    /// `None` stands for a row with no digest.
    pub files: BTreeMap<String, BTreeSet<Option<Digest>>>,
    pub is_unfinished: bool,
    /// The way from the folder to the experiment whose report it holds.
    pub source: Option<String>,
}

impl Manifest {
    pub fn read(list: &Path) -> Self {
        let bytes = fs::read(list).unwrap_or_default();
        let mut manifest = Self::default();
        for row in encoding_rs::UTF_8.decode(&bytes).0.lines() {
            let digested = row.rsplit_once('\t').map(|(path, hex)| (path, Digest::parse(hex)));
            match digested.filter(|(_, digest)| digest.is_some()).unwrap_or((row, None)) {
                (UNFINISHED, _) => manifest.is_unfinished = true,
                ("" | HEADER | MANIFEST, _) => {}
                (row, _) if let Some(way) = row.strip_prefix(SOURCE) => {
                    manifest.source = Some(way.to_owned())
                }
                (path, digest) if is_inside(path) => manifest.add(path, digest),
                _ => {}
            }
        }
        manifest
    }

    pub fn add(&mut self, path: &str, digest: Option<Digest>) {
        self.files.entry(path.to_owned()).or_default().insert(digest);
    }

    /// Whether a run wrote these very bytes here. A row with no digest cannot say.
    pub fn vouches_for(&self, path: &str, found: Digest) -> bool {
        self.files.get(path).is_some_and(|digests| digests.contains(&Some(found)))
    }

    pub fn has_digest(&self, path: &str) -> bool {
        self.files.get(path).is_some_and(|digests| digests.iter().any(Option::is_some))
    }
}

fn is_inside(path: &str) -> bool {
    let path = Path::new(path);
    path.components().all(|part| matches!(part, Component::Normal(_))) && !path.starts_with(STAGING)
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.source.iter().try_for_each(|way| writeln!(f, "{SOURCE}{way}"))?;
        if self.is_unfinished {
            writeln!(f, "{UNFINISHED}")?;
        }
        for (path, digests) in &self.files {
            digests.iter().try_for_each(|digest| match digest {
                Some(digest) => writeln!(f, "{path}\t{digest}"),
                None => writeln!(f, "{path}"),
            })?;
        }
        Ok(())
    }
}
