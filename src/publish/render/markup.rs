//! How each format writes plain text, code and mathematics.

use std::io::{self, Write};

use super::{latex, markdown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    Markdown,
    Html,
    Latex,
    Plain,
}

impl Markup {
    pub fn of_file(name: &str) -> Self {
        match name.rsplit('.').next() {
            Some("md") => Self::Markdown,
            Some("html" | "css" | "svg" | "xml") => Self::Html,
            Some("tex") => Self::Latex,
            _ => Self::Plain,
        }
    }

    /// Text that comes out as it went in, whatever it holds.
    pub fn escape(self, text: &str) -> String {
        match self {
            Self::Markdown => markdown::escape(text),
            Self::Html => text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('"', "&quot;")
                .replace('\'', "&#39;"),
            Self::Latex => latex::escape(text),
            Self::Plain => text.to_owned(),
        }
    }

    /// The same, in the form that tera takes.
    pub fn escaper(self) -> fn(&str, &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Markdown => |text, out| out.write_all(Self::Markdown.escape(text).as_bytes()),
            Self::Html => |text, out| out.write_all(Self::Html.escape(text).as_bytes()),
            Self::Latex => |text, out| out.write_all(Self::Latex.escape(text).as_bytes()),
            Self::Plain => |text, out| out.write_all(text.as_bytes()),
        }
    }
}
