//! Runs the calls in an author's text. Tera sees their values, and prints a handle for each piece.
//!
//! `functions` answers calls, and `language` does the rest. Both work on a `Session`.

mod arguments;
mod functions;
mod problems;
mod session;

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tera::{Context, ErrorKind, Kwargs, State, Tera, Value};

use crate::base::diagnostic::{Error, Result};
use crate::publish::limits::{LimitedText, check_branches, with_deep_stack};
use crate::publish::writing::language::piece::{self, HIDDEN_BRACE, Segment};
use crate::publish::writing::language::tags::Delimiters;
use crate::publish::writing::language::template::{APPLY, SYNTAX_HELP, Template};
use crate::publish::writing::language::values;
use crate::study::ask;
use crate::study::plan::Prose;

pub use problems::{MAX_ERRORS, Problems};
pub use session::{Described, Pass, Session};

/// The most text that loops may expand prose to.
const MAX_MEGABYTES: usize = 4;
/// The limit while the text still has its marks of places, which can outweigh it.
const MAX_MARKED_MEGABYTES: usize = 24;
/// Tera stops at its own errors, so each costs one more run.
const MAX_TERA_ERRORS: usize = problems::MAX_ERRORS + 1;
const NAME: &str = "prose";

const OF_THE_PAGE: [&str; 8] =
    ["figure", "game", "table", "claim", "derivation", "findings", "reasons", "ref"];

/// Of all the functions that prose can call.
pub fn names() -> &'static [&'static str] {
    static NAMES: LazyLock<Vec<&str>> =
        LazyLock::new(|| ask::functions().into_iter().chain(OF_THE_PAGE).collect());
    &NAMES
}

/// An empty template, whose tags may call them.
pub fn template() -> Template {
    Template::new(Delimiters::BRACES, names())
}

/// Text with a handle for each piece.
#[derive(Default)]
pub struct Expanded {
    pub text: String,
    /// Where each stretch starts in the text, and in the source.
    pub stretches: Vec<(usize, usize)>,
}

impl Expanded {
    /// The byte of the source that this byte of the text comes from.
    pub fn source_of(&self, at: usize) -> usize {
        let next = self.stretches.partition_point(|(start, _)| *start <= at);
        next.checked_sub(1).map_or(0, |last| self.stretches[last].1 + at - self.stretches[last].0)
    }

    pub fn source_span(&self, span: Range<usize>) -> Range<usize> {
        let start = self.source_of(span.start);
        start..(self.source_of(span.end.saturating_sub(1)) + 1).max(start + 1)
    }
}

pub struct Evaluator {
    tera: Tera,
    context: Context,
    session: Arc<Mutex<Session>>,
}

fn lock(session: &Mutex<Session>) -> MutexGuard<'_, Session> {
    session.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Evaluator {
    pub fn new(session: Session, context: Context) -> Self {
        let mut evaluator = Self { tera: Tera::new(), context, session: Arc::new(session.into()) };
        // Every name ends with "". Tera then escapes as printing does, where it joins safe text.
        evaluator.tera.autoescape_on([""]);
        evaluator.tera.set_escape_fn(|text, out| out.write_all(values::escaped(text).as_bytes()));
        for &name in names() {
            let shared = evaluator.session.clone();
            evaluator.tera.register_function(name, move |arguments: Kwargs, state: &State| {
                lock(&shared).at_site(&arguments, |session| session.call(name, &arguments, state))
            });
        }
        let shared = evaluator.session.clone();
        evaluator.tera.register_filter(
            APPLY,
            move |value: &Value, given: Kwargs, state: &State| {
                lock(&shared).at_site(&given, |session| session.apply(value, &given, state))
            },
        );
        evaluator
    }

    pub fn session(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }

    /// Runs the template of some prose. Its errors go to the session, and the text is then partial.
    pub fn run(&mut self, prose: &Prose, mut template: Template) -> Expanded {
        {
            let mut session = lock(&self.session);
            self.context.insert_value("_captured", session.captured_variables.clone().into());
            (session.prose, session.sites) = (prose.clone(), std::mem::take(&mut template.sites));
            session.has_conditional_names |=
                template.conditional_calls.iter().any(|name| OF_THE_PAGE.contains(name));
            for error in std::mem::take(&mut template.errors) {
                let span = error.span().unwrap_or_default();
                session.refuse(error, span);
                session.has_unknown = true;
            }
        }
        if template.is_broken {
            return Expanded::default();
        }
        let marked = check_branches(&template.text, "{%")
            .map_err(|error| {
                let span = template.source_span(error.span().unwrap_or_default().start);
                error.at(span)
            })
            .and_then(|()| match template.text.contains('{') {
                true => with_deep_stack(|| self.render(&mut template)),
                false => Ok(template.text),
            });
        let expanded = marked.map(|marked| without_marks(&marked)).and_then(|expanded| {
            if expanded.text.len() <= MAX_MEGABYTES * 1_000_000 {
                Ok(expanded)
            } else {
                Err(too_long())
            }
        });
        expanded.unwrap_or_else(|error| {
            self.session().problems.refuse(prose.origin.blame(error));
            Expanded::default()
        })
    }

    /// After one of Tera's own errors, it drops that tag and runs the rest again.
    fn render(&mut self, template: &mut Template) -> Result<String> {
        let described = self.session().described.len();
        let mut text = String::new();
        for _ in 0..MAX_TERA_ERRORS {
            self.session().forget_described_from(described);
            let mut out = LimitedText::of_megabytes(MAX_MARKED_MEGABYTES);
            let outcome = (self.tera.add_raw_template(NAME, &template.text))
                .and_then(|()| self.tera.render_to(NAME, &self.context, &mut out));
            text = out.finish().ok_or_else(too_long)?;
            let Err(error) = outcome else { break };
            let mut session = self.session();
            let (report, help) = match error.kind() {
                ErrorKind::SyntaxError(report) => (report, Some(SYNTAX_HELP)),
                // The error may only follow from an unknown value, so it is left to a later pass.
                ErrorKind::RenderingError(report) if session.has_unknown => (report, None),
                ErrorKind::RenderingError(report) => (report, Some("check the names in this tag")),
                _ if session.problems.has_errors() => break,
                _ => return Err(Error::new(error.to_string().lines().next().unwrap_or_default())),
            };
            let at = report.span().range.start;
            if let Some(help) = help {
                session.refuse(Error::new(report.message()).help(help), template.source_span(at));
            }
            session.has_unknown = true;
            if !template.drop_tag_at(at) {
                // What was written may stop in the middle of a formula.
                return Ok(String::new());
            }
        }
        Ok(text)
    }
}

fn too_long() -> Error {
    Error::new(format!("this expands past the limit of {MAX_MEGABYTES} MB of text"))
        .help("shorten its loops")
}

fn without_marks(marked: &str) -> Expanded {
    let mut expanded = Expanded::default();
    for part in piece::segments(marked) {
        match part {
            Segment::Text(text) => expanded.text += &text.replace(HIDDEN_BRACE, "{"),
            Segment::Handle(index) => expanded.text += &piece::handle(index),
            Segment::Mark(source) => expanded.stretches.push((expanded.text.len(), source)),
            Segment::Fragment => {}
        }
    }
    expanded
}
