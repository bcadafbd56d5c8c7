//! Text that may hold mathematics, code, links and lists. Each format decides how to write those.

use crate::maths::formula::{Fragment, Phrase};
use crate::publish::tex;
use crate::publish::tex::label::{Run, runs};
use crate::study::plan::label::Label;
use crate::study::plan::{FigureFormat, Plan};

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug)]
pub enum Span {
    Plain(String),
    /// A quotation mark or dash as it was typed, and as a typesetter would set it.
    Punctuation {
        typed: String,
        set: String,
    },
    Strong(Text),
    Emphasis(Text),
    Code(String),
    /// LaTeX mathematics, already checked by the typesetter.
    Math(String),
    Link {
        text: Text,
        url: String,
    },
    Image(Image),
    /// "Figure 2", as a link. The number is known only once the page is whole.
    Reference(Target),
    /// The mark of a note. LaTeX writes the note there too; other formats, in [`Span::Notes`].
    Note {
        number: usize,
        text: Text,
        is_repeat: bool,
    },
    LineBreak,

    DisplayMath(String),
    CodeBlock {
        code: String,
        language: String,
    },
    /// Each item is its paragraphs. `start` is the first number, if the items have numbers.
    List {
        start: Option<u64>,
        items: Vec<Vec<Text>>,
    },
    Quotation(Vec<Text>),
    Rule,
    /// In print, what follows starts a new page.
    PageBreak,
    /// The report's findings, as a list.
    Findings,
    Notes(Vec<Text>),
}

#[derive(Clone, Debug)]
pub struct Image {
    pub description: String,
    /// Inside the report's folder, or else an address on the web.
    pub path: String,
    /// The file for LaTeX, if it can show one.
    pub printed: Option<String>,
}

/// A figure or a table, by name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Figure(String),
    Table(String),
}

impl Target {
    pub fn name(&self) -> &str {
        let (Self::Figure(name) | Self::Table(name)) = self;
        name
    }

    /// A plan's charts, and then its own tables.
    pub fn all_of(plan: &Plan) -> impl Iterator<Item = Self> {
        let figures = plan.charts.iter().map(|chart| Self::Figure(chart.name.clone()));
        figures.chain(plan.tables.iter().map(|table| Self::Table(table.name.clone())))
    }

    pub fn noun(&self) -> &'static str {
        if matches!(self, Self::Figure(_)) { "figure" } else { "table" }
    }

    /// Its image or its CSV, inside the report's folder.
    pub fn file(&self, plan: &Plan) -> String {
        let best = [FigureFormat::Svg, FigureFormat::Png];
        let format = best.into_iter().find(|format| plan.figure_formats.contains(format));
        match self {
            Self::Figure(name) => {
                format!("figures/{name}.{}", format.unwrap_or(FigureFormat::Pdf).extension())
            }
            Self::Table(name) => format!("tables/{name}.csv"),
        }
    }

    /// Its place in a page, for a link.
    pub fn id(&self) -> String {
        format!("{}-{}", self.noun(), self.name())
    }
}

impl Text {
    /// The program's own prose, with LaTeX between dollar signs.
    pub fn with_dollars(prose: &'static str) -> Self {
        Self::default().phrase(&Phrase::with_dollars(prose))
    }

    pub fn of_label(label: &Label) -> Self {
        let span = |run| match run {
            Run::Words(words) => Span::Plain(words),
            Run::Mathematics(latex) => Span::Math(latex),
        };
        Self { spans: runs(label, tex::text, String::from).into_iter().map(span).collect() }
    }

    pub fn of(span: Span) -> Self {
        Self { spans: vec![span] }
    }

    pub fn plain(self, text: impl Into<String>) -> Self {
        self.with(Span::Plain(text.into()))
    }

    pub fn phrase(self, phrase: &Phrase) -> Self {
        phrase.fragments().iter().fold(self, |text, fragment| match fragment {
            Fragment::Words(words) => text.plain(words),
            Fragment::Mathematics { latex, .. } => text.with(Span::Math(latex.clone())),
        })
    }

    pub fn strong(self, text: impl Into<Self>) -> Self {
        self.with(Span::Strong(text.into()))
    }

    pub fn code(self, code: impl Into<String>) -> Self {
        self.with(Span::Code(code.into()))
    }

    pub fn with(mut self, span: Span) -> Self {
        self.push(span);
        self
    }

    /// Joins plain text to any before it, since escaping a character depends on its neighbours.
    pub fn push(&mut self, span: Span) {
        match (self.spans.last_mut(), span) {
            (Some(Span::Plain(last)), Span::Plain(next)) => *last += &next,
            (_, span) => self.spans.push(span),
        }
    }

    /// Without the space at its ends.
    pub fn trimmed(mut self) -> Self {
        if let Some(Span::Plain(first)) = self.spans.first_mut() {
            *first = first.trim_start().to_owned();
        }
        if let Some(Span::Plain(last)) = self.spans.last_mut() {
            last.truncate(last.trim_end().len());
        }
        self.spans.retain(|span| !matches!(span, Span::Plain(text) if text.is_empty()));
        self
    }

    /// Its words, if it has no markup.
    pub fn as_plain(&self) -> Option<&str> {
        match &self.spans[..] {
            [] => Some(""),
            [Span::Plain(text)] => Some(text),
            _ => None,
        }
    }

    /// Its words with the markup dropped, as for a title or an image's description.
    pub fn words(&self) -> String {
        let words = |span: &Span| match span {
            Span::Plain(text)
            | Span::Code(text)
            | Span::Math(text)
            | Span::Punctuation { typed: text, .. } => text.clone(),
            Span::Strong(text) | Span::Emphasis(text) | Span::Link { text, .. } => text.words(),
            _ => String::new(),
        };
        self.spans.iter().map(words).collect()
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Self {
        Self::default().plain(text)
    }
}

/// The text with a capital first letter, unless it starts with a formula.
pub fn capitalised(text: &str) -> String {
    if text.split(' ').next().is_some_and(|word| word.contains(['(', '/', '^', '·'])) {
        return text.to_owned();
    }
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
