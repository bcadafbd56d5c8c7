//! The spans that are written otherwise in a user's own file, which has its own numbering, its own
//! footnotes and, in LaTeX, its own packages.

use super::Writer;
use crate::publish::page::text::{Span, Target};
use crate::publish::render::markup::Host;
use crate::publish::render::markup::latex::escape_for_paper;

/// `None` where it is written as in a report.
pub fn span(span: &Span, host: Host, writer: Writer) -> Option<String> {
    Some(match (span, host) {
        (Span::Reference(target), Host::Markdown) => writer.reference(target),
        (Span::Reference(Target::Figure(name)), Host::Quarto) => format!("@fig-{name}"),
        (Span::Reference(Target::Table(name)), Host::Quarto) => format!("@tbl-{name}"),
        (Span::Reference(Target::Figure(name)), Host::Latex) => {
            format!(r"Figure~\ref{{fig:{name}}}")
        }
        (Span::Reference(Target::Table(name)), Host::Latex) => format!(r"Table~\ref{{tab:{name}}}"),
        // Quarto's pandoc reads mathematics before Markdown.
        (Span::Math(latex), Host::Quarto) => format!("${}$", latex.replace('\n', " ")),
        (Span::DisplayMath(latex), Host::Quarto) => format!("$${latex}$$"),
        (Span::Note { is_repeat: true, .. }, _) => String::new(),
        (Span::Note { text, .. }, _) => format!(" ({})", writer.text(text)),
        (Span::Plain(text) | Span::Punctuation { set: text, .. }, Host::Latex) => {
            escape_for_paper(text)
        }
        (Span::Code(code), Host::Latex) => format!(r"\texttt{{{}}}", escape_for_paper(code)),
        (Span::Link { text, url }, Host::Latex) if !url.starts_with('#') => {
            format!(r"{} (\texttt{{{}}})", writer.text(text), escape_for_paper(url))
        }
        _ => return None,
    })
}
