//! The certificates that a user has named.

use std::sync::{Arc, Mutex, PoisonError};

use crate::base::diagnostic::{Error, Result};
use crate::base::origin::Origin;
use crate::maths::game::certificate::{Certificate, Flaw, Verified};
use crate::maths::game::setup::Setup;

/// It proves nothing until it is verified.
#[derive(Clone, Debug)]
pub struct SavedProof {
    /// What messages call it.
    pub name: String,
    pub certificate: Arc<Certificate>,
    pub origin: Origin,
}

impl SavedProof {
    /// Checks it for this game. That may be slow, but only the first time.
    pub fn verify(&self, setup: &Setup) -> Result<Result<Arc<Verified>, Flaw>> {
        // Kept for the whole process, since several experiments may name one certificate, and
        // `--watch` reads each again at every change.
        static ACCEPTED: Mutex<Vec<(Arc<Certificate>, Arc<Verified>)>> = Mutex::new(Vec::new());
        let accepted = || ACCEPTED.lock().unwrap_or_else(PoisonError::into_inner);
        let is_this = |earlier: &Arc<Certificate>| {
            earlier.setup == *setup
                && *earlier == self.certificate
                && earlier.setup.to_string() == self.certificate.setup.to_string()
        };
        if let Some((_, verified)) = accepted().iter().find(|(earlier, _)| is_this(earlier)) {
            return Ok(Ok(verified.clone()));
        }
        let verdict = self.certificate.verify(setup)?.map(Arc::new);
        accepted().extend(verdict.iter().map(|it| (self.certificate.clone(), it.clone())));
        Ok(verdict)
    }

    /// As [`Self::verify`], where a flaw is an error.
    pub(super) fn trusted(&self) -> Result<Arc<Verified>> {
        let rejected = |flaw| {
            Error::new(format!("the certificate {} is rejected: {flaw}", self.name))
                .help("write it again with `toolkit solve --certificate`")
        };
        let verdict = self.verify(&self.certificate.setup);
        verdict.and_then(|it| it.map_err(rejected)).map_err(|error| self.origin.blame(error))
    }
}
