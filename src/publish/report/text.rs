//! Text that may hold mathematics or code. Each format decides how to write those.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Text {
    spans: Vec<Span>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Span {
    Plain(String),
    Strong(String),
    Code(String),
    /// LaTeX that this program wrote, never a user.
    Math(String),
    DisplayMath(String),
    CodeBlock(String),
}

impl Text {
    /// The program's own prose, with LaTeX between dollar signs.
    pub fn with_dollars(prose: &'static str) -> Self {
        let span = |(index, part): (usize, &str)| {
            if index % 2 == 0 { Span::Plain(part.into()) } else { Span::Math(part.into()) }
        };
        Self { spans: prose.split('$').enumerate().map(span).collect() }
    }

    pub fn display_math(latex: impl Into<String>) -> Self {
        Self { spans: vec![Span::DisplayMath(latex.into())] }
    }

    pub fn code_block(code: impl Into<String>) -> Self {
        Self { spans: vec![Span::CodeBlock(code.into())] }
    }

    pub fn plain(self, text: impl Into<String>) -> Self {
        self.with(Span::Plain(text.into()))
    }

    pub fn strong(self, text: impl Into<String>) -> Self {
        self.with(Span::Strong(text.into()))
    }

    pub fn code(self, code: impl Into<String>) -> Self {
        self.with(Span::Code(code.into()))
    }

    fn with(mut self, span: Span) -> Self {
        self.spans.push(span);
        self
    }
}

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Self {
        Self::default().plain(text)
    }
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
