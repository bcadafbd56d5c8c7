//! What a run may use to say who wins.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::Origin;
use crate::base::diagnostic::{Error, Result};
use crate::base::progress::Progress;
use crate::maths::game::{self, Certificate, GameKind, Setup, Verified};
use crate::maths::metric::{Memory, Size};
use crate::study::sweep::Case;

#[derive(Clone, Debug)]
pub struct Games {
    /// The game, wherever a sweep or a call names none.
    pub kind: GameKind,
    /// Positions to search on each board that has no proof here.
    pub budget: u64,
    pub proofs: Arc<[SavedProof]>,
    pub memory: Arc<Memory>,
}

/// A certificate that a plan names. It proves nothing until [`Games::proof`] has verified it.
#[derive(Debug)]
pub struct SavedProof {
    pub file: PathBuf,
    pub certificate: Arc<Certificate>,
    pub origin: Origin,
}

impl Default for Games {
    fn default() -> Self {
        Self {
            kind: GameKind::default(),
            budget: game::EXPERIMENT_BUDGET,
            proofs: Arc::default(),
            memory: Arc::default(),
        }
    }
}

impl Games {
    /// The proof for this game, if the plan has a certificate. The first call verifies it, which
    /// may be slow, and fails if it is rejected.
    pub fn proof(&self, setup: impl Into<Setup>) -> Result<Option<Arc<Verified>>> {
        let setup = setup.into();
        let saved = self.proofs.iter().find(|saved| saved.certificate.setup == setup);
        saved.map(|saved| saved.verified().map_err(|error| saved.origin.blame(error))).transpose()
    }

    pub fn has_proof(&self, case: &Case) -> bool {
        let mut setups = self.proofs.iter().map(|saved| &saved.certificate.setup);
        setups.any(|setup| setup.game == case.game && setup.board == case.board)
    }

    /// What the costs of a board's metrics are found from. A certificate spares the search.
    pub fn size<'a>(&self, case: &'a Case) -> Result<Size<'a>> {
        Size::of_game(&case.board, case.game, if self.has_proof(case) { 0 } else { self.budget })
    }
}

impl SavedProof {
    fn verified(&self) -> Result<Arc<Verified>> {
        // Kept for the whole process, since several experiments may name one certificate, and
        // `--watch` reads each again at every change.
        static ACCEPTED: Mutex<Vec<(Arc<Certificate>, Arc<Verified>)>> = Mutex::new(Vec::new());
        let accepted = || ACCEPTED.lock().unwrap_or_else(PoisonError::into_inner);
        let certificate = &self.certificate;
        if let Some((_, verified)) = accepted().iter().find(|(earlier, _)| earlier == certificate) {
            return Ok(verified.clone());
        }
        let verdict = certificate.verify(&certificate.setup, &Progress::default())?;
        let verified = Arc::new(verdict.map_err(|flaw| {
            Error::new(format!("the certificate {} is rejected: {flaw}", self.file.display()))
                .help("write it again with `toolkit solve --certificate`")
        })?);
        accepted().push((certificate.clone(), verified.clone()));
        Ok(verified)
    }
}
