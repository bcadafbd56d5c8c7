//! How each format writes plain text, code and mathematics.

pub mod latex;
pub mod lettering;
pub mod markdown;

use std::io::{self, Write};
use std::path::Path;

use crate::study::plan::FigureFormat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    Markdown,
    Html,
    Latex,
    Plain,
}

/// A kind of file that `fill` writes into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Markdown,
    Quarto,
    Latex,
    Html,
    Typst,
    Json,
    Csv,
    Other,
}

impl Host {
    pub fn of_file(path: &Path) -> Self {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "md" | "markdown" | "rmd" | "mdx" => Self::Markdown,
            "qmd" => Self::Quarto,
            "tex" => Self::Latex,
            "html" | "htm" => Self::Html,
            "typ" => Self::Typst,
            "json" | "ipynb" => Self::Json,
            "csv" | "tsv" => Self::Csv,
            _ => Self::Other,
        }
    }

    /// Where it is plain, the author writes the markup.
    pub fn markup(self) -> Markup {
        match self {
            Self::Markdown | Self::Quarto => Markup::Markdown,
            Self::Latex => Markup::Latex,
            Self::Html => Markup::Html,
            Self::Typst | Self::Json | Self::Csv | Self::Other => Markup::Plain,
        }
    }

    /// Quarto makes both HTML and PDF, and of the three kinds only a PNG serves both.
    pub fn figure_format(self) -> FigureFormat {
        match self {
            Self::Latex => FigureFormat::Pdf,
            Self::Quarto => FigureFormat::Png,
            _ => FigureFormat::Svg,
        }
    }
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

    /// [`Self::escape`] as a function that tera can take.
    pub fn escaper(self) -> fn(&str, &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Markdown => |text, out| out.write_all(Self::Markdown.escape(text).as_bytes()),
            Self::Html => |text, out| out.write_all(Self::Html.escape(text).as_bytes()),
            Self::Latex => |text, out| out.write_all(Self::Latex.escape(text).as_bytes()),
            Self::Plain => |text, out| out.write_all(text.as_bytes()),
        }
    }
}
