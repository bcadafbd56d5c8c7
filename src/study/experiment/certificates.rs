//! Reads `certificates`. Each is verified later, and only if the run needs it.

use std::path::Path;

use super::yaml::Node;
use crate::base::diagnostic::Result;
use crate::maths::game::SavedProof;
use crate::study::certificate;

pub fn read(list: &Node, folder: &Path) -> Result<Vec<SavedProof>> {
    let read = |item: &Node| {
        let saved = item.check(certificate::read(&folder.join(item.text()?)))?;
        Ok(SavedProof { origin: item.place.origin(), ..saved })
    };
    list.items().iter().map(read).collect()
}
