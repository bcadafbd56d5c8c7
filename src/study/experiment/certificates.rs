//! Reads `certificates`, and verifies each.

use std::path::Path;

use rayon::prelude::*;

use super::yaml::Node;
use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::study::certificate;
use crate::study::plan::SavedProof;

pub fn read(list: &Node, folder: &Path) -> Result<Vec<SavedProof>> {
    let proofs: Vec<_> = list
        .items()
        .par_iter()
        .map(|item| item.parse(|path| verified(&folder.join(path))))
        .collect();
    proofs.into_iter().collect()
}

fn verified(file: &Path) -> Result<SavedProof> {
    let certificate = certificate::read(file)?;
    let regular = certificate.setup.board.regular().filter(|b| certificate.setup == (*b).into());
    let board =
        regular.ok_or_else(|| Error::new("this is not for the ordinary game on a box"))?.clone();
    let verified = certificate.verify(&board, &Progress::default())?.map_err(|flaw| {
        Error::new(format!("the certificate {} is rejected: {flaw}", file.display()))
            .help("write it again with `toolkit solve --certificate`")
    })?;
    Ok(SavedProof {
        file: file.to_owned(),
        reason: verified.reason(),
        verified: verified.into(),
        board,
    })
}
