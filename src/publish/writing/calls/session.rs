//! What all the calls of one page share.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use tera::{Kwargs, Value};

use super::problems::Problems;
use crate::base::diagnostic::{Error, Result, Source};
use crate::publish::page::text::Target;
use crate::publish::writing::language::inspect::is_unknown;
use crate::publish::writing::language::piece::{self, ClaimIn, Piece, Segment, UNKNOWN};
use crate::publish::writing::language::template::SITE;
use crate::publish::writing::language::template::Site;
use crate::publish::writing::language::values::Values;
use crate::study::ask::{Arguments, Asker};
use crate::study::experiment::{self, Item};
use crate::study::plan::{Origin, Plan, Prose};

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    /// Finds mistakes, and does no slow work.
    Rehearsal,
    Final,
}

/// A chart, a table or a claim that a call describes.
#[derive(Clone)]
pub struct Described {
    pub item: Item,
    /// It holds just this item.
    pub plan: Arc<Plan>,
    pub origin: Origin,
    pub(super) arguments: Arguments,
}

pub struct Session {
    pub pass: Pass,
    pub problems: Problems,
    pub described: Vec<Described>,
    pub asker: Asker,
    pub values: Values,
    /// The boards, columns and proofs of the page's plan.
    pub(super) base: Plan,
    /// What the name of an unnamed figure or table starts with.
    pub(super) prefix: String,
    /// The figures and tables that the author has described, by their [`file_name`].
    pub(super) own: BTreeMap<String, Target>,
    /// The name and the LaTeX of each of that plan's claims.
    pub(super) claims: Vec<(String, Option<String>)>,
    /// Whether a slow call was passed over, or a bad one.
    pub(super) has_unknown: bool,
    /// Whether something has since looked at such a result, so that an `if` may have gone wrong.
    pub(super) is_guessing: bool,
    /// Whether a guess could change which figures, tables and claims the page has.
    pub(super) has_conditional_names: bool,
    /// The names in descriptions that could not be read.
    pub(super) unsettled: Vec<String>,
    /// The values of the variables that captions and arguments use, which are run later.
    pub(super) captured_variables: Vec<Value>,
    /// The prose that is being run, and its sites.
    pub(super) prose: Prose,
    pub(super) sites: Vec<Site>,
    /// Each piece that is the bare formula of a claim.
    pub(super) quoted: Vec<(usize, ClaimIn)>,
    /// The site of what is being evaluated.
    pub(super) site: Site,
}

impl Described {
    pub fn target(&self) -> Option<Target> {
        Target::all_of(&self.plan).next()
    }
}

impl Session {
    pub fn new(plan: &Plan, pass: Pass) -> Self {
        let claims = plan.claims.iter().map(|it| (it.claim.name.clone(), it.claim.latex()));
        Self {
            pass,
            problems: Problems::default(),
            described: Vec::new(),
            asker: Asker::of(plan),
            base: experiment::shared_with_calls(plan),
            prefix: plan.label_prefix().unwrap_or_default().to_owned(),
            own: Target::all_of(plan).map(|target| (file_name(&target), target)).collect(),
            claims: claims.collect(),
            has_unknown: false,
            is_guessing: false,
            has_conditional_names: false,
            unsettled: Vec::new(),
            captured_variables: Vec::new(),
            prose: Prose { source: Source::new("", ""), origin: Origin::default() },
            sites: Vec::new(),
            quoted: Vec::new(),
            site: Site::default(),
            values: Values::of_prose(),
        }
    }

    pub(super) fn forget_described_from(&mut self, position: usize) {
        for target in self.described.drain(position..).filter_map(|it| it.target()) {
            self.own.remove(&file_name(&target));
        }
    }

    /// Whether every call so far has had its true result.
    pub fn is_complete(&self) -> bool {
        !self.has_unknown
    }

    /// Whether a value is unknown, or may be missing only because its key was.
    pub(super) fn is_unsure_of(&self, value: &Value) -> bool {
        self.has_unknown && is_unknown(value) || self.is_guessing && value.is_undefined()
    }

    /// Whether this pass can tell what has this name, and whether it is placed.
    pub fn is_sure_of(&self, name: &str) -> bool {
        !(self.is_guessing && self.has_conditional_names
            || self.unsettled.iter().any(|other| other == name))
    }

    /// Refuses `path` for what has no file.
    pub fn check_has_file(&self, target: &Target) -> Result<()> {
        let alike = self.own.values().filter(|it| it.noun() == target.noun()).map(Target::name);
        match self.own.get(&file_name(target)) == Some(target) {
            true => Ok(()),
            false => Err(Error::unknown(target.noun(), target.name(), &Vec::from_iter(alike))
                .help("`path` takes one that a call or the front matter describes")),
        }
    }

    /// Printed text as its bare words, on one row.
    pub fn words(&self, printed: &str) -> String {
        let part = |part| match part {
            Segment::Text(text) => text.to_owned(),
            Segment::Handle(index) => self.piece(index).text().unwrap_or_default(),
            Segment::Mark(_) | Segment::Fragment => String::new(),
        };
        let text: String = piece::segments(printed).map(part).collect();
        text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn piece(&self, index: usize) -> &Piece {
        self.values.piece(index)
    }

    /// A bare formula has no verdict beside it, so a false one must say so itself.
    pub fn mark_false_formulas(&mut self, is_false: impl Fn(ClaimIn) -> bool) {
        for (index, claim) in std::mem::take(&mut self.quoted) {
            if let (Some(Piece::Latex(latex)), true) =
                (self.values.piece_mut(index), is_false(claim))
            {
                *latex += r"\quad\text{(this formula is false)}";
            }
        }
    }

    pub(super) fn unknown(&mut self) -> Value {
        self.has_unknown = true;
        piece::handle(UNKNOWN).into()
    }

    /// Does the work of the site that `arguments` name. An error is noted, and the run goes on.
    pub(super) fn at_site(
        &mut self,
        arguments: &Kwargs,
        work: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Value {
        let number = arguments.get::<usize>(SITE).ok().flatten();
        self.site = number.and_then(|number| self.sites.get(number)).cloned().unwrap_or_default();
        work(self).unwrap_or_else(|error| {
            // The final pass knows whether this branch is taken.
            if !(self.is_guessing && self.site.is_conditional) {
                self.refuse(error, self.site.span.clone());
            }
            self.unknown()
        })
    }

    /// Notes an error at this span of the prose that is being run.
    pub(super) fn refuse(&mut self, error: Error, span: Range<usize>) {
        self.problems.refuse_at(&self.prose, span, error);
    }

    pub(super) fn warn(&mut self, kind: &'static str, message: &str) {
        self.problems.warn(&self.prose.source, self.site.span.start, kind, message);
    }

    pub(super) fn origin(&self) -> Origin {
        self.prose.origin_at(self.site.span.clone())
    }
}

/// What tells a target from others on every file system: some take capitals for small letters.
pub(super) fn file_name(target: &Target) -> String {
    target.id().to_lowercase()
}
