//! Where something that the user asked for was written.

use std::fmt;
use std::sync::Arc;

use crate::base::diagnostic::Error;
use crate::base::diagnostic::Source;

/// A place in the user's file, for errors that are found after the file has been read. The default
/// is no place.
#[derive(Clone, Default)]
pub struct Origin(Option<Arc<dyn Fn(Error) -> Error + Send + Sync>>);

impl Origin {
    pub fn new(blame: impl Fn(Error) -> Error + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(blame)))
    }

    /// For text that is given alone, as a flag's is.
    pub fn of_text(name: &str, text: &str) -> Self {
        let source = Source::new(name, text);
        Self::new(move |error| error.within(&source))
    }

    pub fn blame(&self, error: Error) -> Error {
        match &self.0 {
            Some(blame) => blame(error),
            None => error,
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Origin")
    }
}
