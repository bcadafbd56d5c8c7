//! The errors and warnings of a page's prose, gathered so that one run reports them all.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::base::diagnostic::Mistakes;
use crate::base::diagnostic::{Error, Result, Source};
use crate::base::exact::grouped;
use crate::study::plan::Prose;

pub const MAX_ERRORS: usize = Mistakes::MOST_SHOWN;
/// Errors are found in several passes, so more are kept, to show the first on the page.
const MAX_KEPT_ERRORS: usize = 200;
const MAX_WARNINGS_OF_A_KIND: usize = 5;

#[derive(Default)]
pub struct Problems {
    errors: Vec<Error>,
    warnings: Vec<String>,
    /// For each kind of warning, every place that has it.
    places: BTreeMap<&'static str, BTreeSet<(usize, usize)>>,
}

impl Problems {
    /// A loop meets the same error many times, so each place has only its first.
    pub fn refuse(&mut self, error: Error) {
        let is_new = |other: &Error| match error.span() {
            None => other.message() != error.message(),
            span => other.span() != span,
        };
        if !self.is_full() && self.errors.iter().all(is_new) {
            self.errors.push(error);
        }
    }

    /// Notes an error at this span of the prose.
    pub fn refuse_at(&mut self, prose: &Prose, span: Range<usize>, error: Error) {
        if !self.is_full() {
            self.refuse(prose.origin_at(span).blame(error));
        }
    }

    fn is_full(&self) -> bool {
        self.errors.len() >= MAX_KEPT_ERRORS
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// `kind` is a noun for what is wrong, by which the warnings past the first few are counted.
    pub fn warn(&mut self, source: &Source, at: usize, kind: &'static str, message: &str) {
        let places = self.places.entry(kind).or_default();
        // Captions share a name, so their lengths tell them apart.
        if places.insert((source.text.len(), at)) && places.len() <= MAX_WARNINGS_OF_A_KIND {
            self.warnings.push(format!("{}: {message}", source.place(at)));
        }
    }

    pub fn take_errors(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.errors)
    }

    /// Fails with all the errors so far, in the order of the page.
    pub fn check(&mut self) -> Result<()> {
        Mistakes::gather(self.take_errors().into_iter().map(Err::<(), _>)).map(drop)
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        let counts = std::mem::take(&mut self.places).into_iter().filter_map(|(kind, places)| {
            let rest = places.len().checked_sub(MAX_WARNINGS_OF_A_KIND).filter(|&rest| rest > 0)?;
            Some(format!("and {} more about {kind}", grouped(rest)))
        });
        self.warnings.drain(..).chain(counts).collect()
    }
}
