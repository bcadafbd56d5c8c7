//! A message with its place and remedy.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Text that a user wrote, and the name that messages give it: a path or a flag.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    pub fn new(name: impl Into<Arc<str>>, text: impl Into<Arc<str>>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// `post.md:3:14`, the row and column of this byte.
    pub fn place(&self, at: usize) -> String {
        let before = &self.text[..self.text.floor_char_boundary(at)];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        format!("{}:{}:{column}", self.name, before.matches('\n').count() + 1)
    }
}

/// Why something was refused. Displaying it gives the message, its place and the remedy.
#[derive(Clone, Debug)]
pub struct Error(Box<Parts>);

#[derive(Clone, Debug, Default)]
struct Parts {
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    source: Option<Source>,
    /// Further errors, which are shown after it.
    others: Vec<Error>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Parts { message: message.into(), ..Parts::default() }))
    }

    /// "unknown metric `x`", with the nearest known name or else all of them.
    pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Self {
        let help = match nearest(name, known) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("choose from {}", known.join(", ")),
        };
        Self::new(format!("unknown {what} `{}`", excerpt(name))).help(help)
    }

    /// Adds the remedy.
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Places it at a range of bytes in the text that was being read, unless it is about another text.
    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        if self.0.source.is_none() {
            self.0.span = Some(span);
        }
        self
    }

    /// Names the text that the span refers to, unless it is named already.
    pub(crate) fn within(mut self, source: &Source) -> Self {
        self.0.source.get_or_insert_with(|| source.clone());
        self
    }

    /// With no span.
    pub(crate) fn nowhere(mut self) -> Self {
        self.0.span = None;
        self
    }

    /// Adds a second remedy, on a row of its own.
    pub(crate) fn or_help(self, help: &str) -> Self {
        let both =
            self.0.help.iter().fold(help.to_owned(), |help, first| format!("{first}\n{help}"));
        self.help(both)
    }

    /// Adds another error, to be shown after this one.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.0.others.push(other);
        self
    }

    /// Its file, row and column, if it has them.
    pub(crate) fn place(&self) -> Option<String> {
        Some(self.0.source.as_ref()?.place(self.0.span.as_ref()?.start))
    }

    pub(crate) fn has_source(&self) -> bool {
        self.0.source.is_some()
    }

    /// The message and the remedy, for where there is room for only one row.
    pub(crate) fn in_a_row(&self) -> String {
        self.0.help.iter().fold(self.0.message.clone(), |row, help| format!("{row}; {help}"))
    }

    pub(crate) fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// What went wrong, in one line, without the place or the remedy.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.0.others.iter().try_for_each(|other| write!(f, "\n\n{other}"))
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { message, help, span, source, .. } = self;
        let (Some(source), Some(span)) = (source, span) else {
            match source {
                Some(source) => write!(f, "error: {}: {message}", source.name)?,
                None => write!(f, "error: {message}")?,
            }
            return help.iter().try_for_each(|help| write!(f, "\n  help: {help}"));
        };
        let text = &*source.text;
        let start = text.floor_char_boundary(span.start);
        let span =
            start..text.ceil_char_boundary(span.end.min(start + LONGEST_UNDERLINE)).max(start);
        // A short remedy reads best beside the underline.
        let (label, footer) = match help.as_deref() {
            Some(help) if help.len() <= 60 && !help.contains('\n') => (Some(help), None),
            help => (None, help),
        };
        // The renderer indexes every row that it is given, so it gets only the rows to show.
        let shown = text.floor_char_boundary(start.min(text.len().saturating_sub(1)));
        let first = text[..shown].rfind('\n').map_or(0, |at| at + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1);
        let span = span.start - first..span.end - first;
        let snippet = Snippet::source(&text[first..end])
            .line_start(1 + text[..first].bytes().filter(|&byte| byte == b'\n').count())
            .path(&*source.name)
            .annotation(AnnotationKind::Primary.span(span).label(label));
        let group = Group::with_title(Level::ERROR.primary_title(message))
            .element(snippet)
            .elements(footer.map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Error {}

const LONGEST_UNDERLINE: usize = 100;

/// Errors that are gathered, so that one run reports them all.
#[derive(Default)]
pub(crate) struct Mistakes(Vec<Error>);

impl Mistakes {
    pub const MOST_SHOWN: usize = 20;

    pub fn note<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.add(error)).ok()
    }

    pub fn add(&mut self, mut error: Error) {
        let others = std::mem::take(&mut error.0.others);
        self.0.push(error);
        others.into_iter().for_each(|other| self.add(other));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails with the first of them, in the order of their file.
    pub fn check(mut self) -> Result<()> {
        self.0.sort_by_key(|error| error.span().map(|span| span.start));
        if self.0.len() > Self::MOST_SHOWN {
            self.0.truncate(Self::MOST_SHOWN);
            self.0.push(Error::new(format!(
                "there are more; these are the first {}",
                Self::MOST_SHOWN
            )));
        }
        self.0.into_iter().reduce(Error::and).map_or(Ok(()), Err)
    }

    /// Every value, or else every error.
    pub fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
        let mut mistakes = Self::default();
        let values = results.into_iter().filter_map(|result| mistakes.note(result)).collect();
        mistakes.check().map(|()| values)
    }
}

/// A name as the catalogues spell it, so that `Lines-Per-Cell` is `lines_per_cell`.
pub(crate) fn normal_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' ', '–'], "_")
}

/// The entry that `name` stands for, whatever its capitals and hyphens.
pub(crate) fn choose<T>(
    what: &str,
    name: &str,
    entries: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T> {
    let wanted = normal_name(name);
    let mut known = Vec::new();
    for (name, entry) in entries {
        if normal_name(name) == wanted {
            return Ok(entry);
        }
        known.push(name);
    }
    Err(Error::unknown(what, name, &known))
}

pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = normal_name(&excerpt(name));
    known
        .iter()
        .map(|known| (strsim::damerau_levenshtein(&name, &normal_name(known)), *known))
        .filter(|(distance, known)| distance * 3 <= known.len().max(name.len()))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| known)
}

/// The start of a user's text, short and plain enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(60).collect();
    if chars.next().is_some() {
        shown.push('…');
    }
    shown
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// The items of a list, which only the commas outside brackets part.
pub(crate) fn list_items(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let parts = move |character| {
        depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
        character == ',' && depth <= 0
    };
    text.split(parts).map(str::trim).filter(|item| !item.is_empty())
}

/// "1 board", "2 boards".
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
