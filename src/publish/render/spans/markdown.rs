//! Rich text in Markdown.

use super::{Writer, address};
use crate::publish::report::text::{Span, Text};

pub fn span(span: &Span, writer: Writer) -> String {
    let escape = |text: &str| writer.markup.escape(text);
    // In a table, even code and mathematics end at a bar.
    let barred =
        |text: &str| if writer.is_in_table { text.replace('|', r"\|") } else { text.to_owned() };
    // Markdown would take `\,` for an escaped comma before the mathematics is read.
    let math = |latex: &str| barred(latex.replace(r"\,", r"\thinspace ").trim());
    match span {
        Span::Plain(text) => escape(text),
        Span::Punctuation { typed, .. } => typed.clone(),
        Span::Strong(text) => format!("**{}**", writer.text(text)),
        Span::Emphasis(text) => format!("*{}*", writer.text(text)),
        Span::Code(code) if code.contains('`') => {
            format!("{0} {1} {0}", fence(code, 1), barred(code))
        }
        Span::Code(code) => format!("`{}`", barred(code)),
        Span::Math(latex) => format!("${}$", math(latex)),
        Span::Link { text, url } => format!("[{}]({})", writer.text(text), address(url)),
        Span::Image(image) => {
            format!("![{}]({})", escape(&image.description), address(&image.path))
        }
        Span::Reference(target) => format!("[{}](#{})", writer.reference(target), target.id()),
        Span::Note { number, .. } => format!("[^{number}]"),
        Span::LineBreak => "\\\n".to_owned(),
        Span::DisplayMath(latex) => format!("$${}$$", math(latex)),
        Span::CodeBlock { code, language } => {
            format!("{0}{1}\n{code}\n{0}", fence(code, 3), language.replace('`', ""))
        }
        Span::List { start, items } => {
            let is_tight = items.iter().all(|item| item.len() <= 1);
            let item = |(index, item): (u64, &Vec<Text>)| {
                let marker =
                    start.map_or_else(|| "- ".to_owned(), |start| format!("{}. ", start + index));
                marker.clone()
                    + &indented(&writer.paragraphs(item, "\n\n"), &" ".repeat(marker.len()))
            };
            (0..).zip(items).map(item).collect::<Vec<_>>().join(if is_tight {
                "\n"
            } else {
                "\n\n"
            })
        }
        Span::Quotation(paragraphs) => {
            format!("> {}", indented(&writer.paragraphs(paragraphs, "\n\n"), "> "))
        }
        Span::Rule => "* * *".to_owned(),
        Span::Findings => writer.findings(),
        Span::Notes(notes) => {
            let note =
                |(number, text)| format!("[^{number}]: {}", indented(&writer.text(text), "    "));
            (1..).zip(notes).map(note).collect::<Vec<_>>().join("\n\n")
        }
    }
}

/// With `prefix` on each row but the first.
fn indented(text: &str, prefix: &str) -> String {
    let row = |(index, row): (usize, &str)| match (index, row) {
        (0, row) => row.to_owned(),
        (_, "") => prefix.trim_end().to_owned(),
        (_, row) => format!("{prefix}{row}"),
    };
    text.lines().enumerate().map(row).collect::<Vec<_>>().join("\n")
}

/// A run of backticks longer than any in the code.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
