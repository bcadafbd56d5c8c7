//! Reads `certificates`. Each is verified later, and only if the run needs it.

use std::path::Path;
use std::sync::Arc;

use super::yaml::Node;
use crate::base::diagnostic::Result;
use crate::study::certificate;
use crate::study::plan::SavedProof;

pub fn read(list: &Node, folder: &Path) -> Result<Vec<SavedProof>> {
    let read = |item: &Node| {
        let file = folder.join(item.text()?);
        let certificate = Arc::new(item.check(certificate::read(&file))?);
        Ok(SavedProof { file, certificate, origin: item.place.origin() })
    };
    list.items().iter().map(read).collect()
}
