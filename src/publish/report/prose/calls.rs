//! Runs the calls in prose. What comes out is Markdown, with a handle for each result.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tera::{Context, ErrorKind, Kwargs, State, Tera, TeraResult, Value};

use super::arguments::Arguments;
use super::filters;
use super::functions::{self, Functions};
use super::piece::{self, Numeral, Part, Piece, is_natural};
use super::shield::HIDDEN_BRACE;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{fraction, parse_number};
use crate::publish::page::LimitedPage;

pub struct Expanded {
    pub markdown: String,
    pub pieces: Vec<Piece>,
    /// The pieces that went into a filter or another call.
    pub passed_on: BTreeSet<usize>,
}

/// A result that turned out wrong only once the whole page was seen.
pub struct Fault {
    pub piece: usize,
    pub error: Error,
}

#[derive(Default)]
struct Session {
    pieces: Vec<Piece>,
    passed_on: BTreeSet<usize>,
    fault: Option<Fault>,
    /// Tera keeps only the words of an error, and this is the rest.
    failure: Option<Error>,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Session>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn keep(&self, piece: Result<Piece>) -> TeraResult<Value> {
        let index = self.lock().pieces.len();
        let fault = self.lock().fault.take_if(|fault| fault.piece == index);
        let piece =
            fault.map_or(piece, |fault| Err(fault.error)).map_err(|error| self.fail(error))?;
        self.lock().pieces.push(piece);
        Ok(Value::safe_string(&piece::handle(index)))
    }

    fn fail(&self, error: Error) -> tera::Error {
        tera::Error::message(self.lock().failure.insert(error).message())
    }

    fn pass_on(&self, index: usize) -> Option<Piece> {
        let session = &mut *self.lock();
        session.passed_on.insert(index);
        session.pieces.get(index).cloned()
    }

    fn numeral(&self, value: &Value) -> Result<Numeral> {
        let text = value.to_string();
        let numeral = match piece::parts(&text).collect::<Vec<_>>()[..] {
            [Part::Handle(index)] if let Some(Piece::Number(numeral)) = self.pass_on(index) => {
                Some(numeral)
            }
            _ => parse_number(&text).map(Numeral::new),
        };
        numeral.ok_or_else(|| Error::new("this filter needs a number").help(HELP))
    }

    /// One call's exact result can be part of another's argument.
    fn arguments(&self, given: &Kwargs) -> Arguments {
        let part = |part: Part| match part {
            Part::Text(text) => text.to_owned(),
            Part::Handle(index) => match self.pass_on(index) {
                Some(Piece::Number(Numeral { value, .. })) if is_natural(&value) => {
                    fraction(&value)
                }
                Some(Piece::Number(Numeral { value, .. })) => format!("({})", fraction(&value)),
                Some(Piece::Factors(factors)) => format!("({factors})"),
                Some(Piece::Words(words)) => words,
                _ => String::new(),
            },
        };
        let text = |value: &Value| piece::parts(&value.to_string()).map(part).collect();
        Arguments::new(given.iter().map(|(name, value)| (name.to_string(), text(value))).collect())
    }
}

const HELP: &str =
    "to compute with counts, write `value(formula=\"lines / cells\", board=\"4^3\")`";

/// With a `fault`, it fails at the call that made that piece. An error has its span in `template`.
pub fn expand(
    name: &str,
    template: &str,
    functions: &Arc<Functions>,
    context: &Context,
    fault: Option<Fault>,
) -> Result<Expanded> {
    let shared = Shared(Arc::new(Mutex::new(Session { fault, ..Session::default() })));
    let mut tera = Tera::new();
    // Every name ends in the empty suffix.
    tera.autoescape_on([""]);
    tera.set_escape_fn(as_text);
    for function in functions::names() {
        let (shared, functions) = (shared.clone(), functions.clone());
        tera.register_function(function, move |arguments: Kwargs, _: &State| {
            shared.keep(functions.call(function, &shared.arguments(&arguments)))
        });
    }
    let (asking, functions) = (shared.clone(), functions.clone());
    tera.register_function("holds", move |arguments: Kwargs, _: &State| {
        functions.holds(&asking.arguments(&arguments)).map_err(|error| asking.fail(error))
    });
    for filter in filters::NAMES {
        let shared = shared.clone();
        tera.register_filter(filter, move |value: &Value, arguments: Kwargs, _: &State| {
            shared.keep(
                shared
                    .numeral(value)
                    .and_then(|numeral| {
                        filters::apply(filter, numeral, &shared.arguments(&arguments))
                    })
                    .map(Piece::Number),
            )
        });
    }
    let mut page = LimitedPage::default();
    let outcome = tera
        .add_raw_template(name, template)
        .and_then(|()| tera.render_to(name, context, &mut page));
    page.check(name)?;
    let session = std::mem::take(&mut *shared.lock());
    match outcome {
        Ok(()) => Ok(Expanded {
            markdown: page.text().replace(HIDDEN_BRACE, "{"),
            pieces: session.pieces,
            passed_on: session.passed_on,
        }),
        Err(error) => Err(locate(&error, session.failure)),
    }
}

/// What a template prints of its own is text, whatever it holds.
fn as_text(text: &str, out: &mut dyn Write) -> io::Result<()> {
    text.chars()
        .try_for_each(|c| write!(out, "{}{c}", if c.is_ascii_punctuation() { "\\" } else { "" }))
}

fn locate(error: &tera::Error, ours: Option<Error>) -> Error {
    let (ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report)) = error.kind() else {
        // Tera has placed these in its own words.
        let message = error.to_string().trim_start_matches("error: ").replace(HIDDEN_BRACE, "{");
        return Error::new(message)
            .help(format!("numbers take the filters {}", filters::NAMES.join(", ")));
    };
    let help = match error.kind() {
        ErrorKind::SyntaxError(_) => {
            "a call reads `{{ lines(board=\"3^3\") }}`; put other braces in code or mathematics"
        }
        _ => HELP,
    };
    ours.unwrap_or_else(|| Error::new(report.message()).help(help)).at(report.span().range.clone())
}
