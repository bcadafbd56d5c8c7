//! Rich text in HTML.

use super::{Writer, address};
use crate::publish::mathml;
use crate::publish::page::text::{Span, Text};

pub fn span(span: &Span, writer: Writer) -> String {
    let escape = |text: &str| writer.markup.escape(text);
    let math = |latex: &str, is_display| {
        mathml::convert(latex, is_display)
            .inspect(|mathml| writer.math_characters.borrow_mut().extend(mathml.chars()))
            .unwrap_or_else(|_| format!("<code>{}</code>", escape(latex)))
    };
    match span {
        Span::Plain(text) | Span::Punctuation { typed: text, .. } => escape(text),
        Span::Strong(text) => format!("<strong>{}</strong>", writer.text(text)),
        Span::Emphasis(text) => format!("<em>{}</em>", writer.text(text)),
        Span::Code(code) => format!("<code>{}</code>", escape(code)),
        Span::Math(latex) => math(latex, false),
        Span::Link { text, url } => {
            format!(r#"<a href="{}">{}</a>"#, escape(&address(url)), writer.text(text))
        }
        Span::Image(image) => format!(
            r#"<img src="{}" alt="{}">"#,
            escape(&address(&image.path)),
            escape(&image.description)
        ),
        Span::Reference(target) => {
            format!(r##"<a href="#{}">{}</a>"##, target.id(), writer.reference(target))
        }
        Span::Note { number, is_repeat, .. } => {
            let id = if *is_repeat { String::new() } else { format!(r#" id="mark-{number}""#) };
            format!(r##"<sup><a href="#note-{number}"{id}>{number}</a></sup>"##)
        }
        Span::LineBreak => "<br>".to_owned(),
        Span::DisplayMath(latex) => math(latex, true),
        Span::CodeBlock { code, .. } => format!("<pre><code>{}</code></pre>", escape(code)),
        Span::List { start, items } => {
            let items: String =
                items.iter().map(|item| format!("<li>{}</li>\n", flow(item, writer))).collect();
            match start {
                Some(start) => format!("<ol start=\"{start}\">\n{items}</ol>"),
                None => format!("<ul>\n{items}</ul>"),
            }
        }
        Span::Quotation(paragraphs) => {
            format!("<blockquote>{}</blockquote>", flow(paragraphs, writer))
        }
        Span::PageBreak => PAGE_BREAK.to_owned(),
        Span::Rule => "<hr>".to_owned(),
        Span::Findings => writer.findings(),
        Span::Notes(notes) => {
            let note = |(number, text)| {
                let back =
                    format!(r##"<a href="#mark-{number}" aria-label="Back to the text">↑</a>"##);
                format!("<li id=\"note-{number}\">{} {back}</li>\n", writer.text(text))
            };
            format!("<ol class=\"notes\">\n{}</ol>", (1..).zip(notes).map(note).collect::<String>())
        }
    }
}

pub const PAGE_BREAK: &str = r#"<div style="break-after: page"></div>"#;

/// The paragraphs inside an item or a quotation. A lone one needs no element.
fn flow(paragraphs: &[Text], writer: Writer) -> String {
    let one = |text: &Text| match &text.spans[..] {
        [Span::DisplayMath(_)] => format!(r#"<div class="display">{}</div>"#, writer.text(text)),
        [
            Span::CodeBlock { .. }
            | Span::List { .. }
            | Span::Quotation(_)
            | Span::Rule
            | Span::PageBreak,
        ] => writer.text(text),
        _ if paragraphs.len() == 1 => writer.text(text),
        _ => format!("<p>{}</p>", writer.text(text)),
    };
    paragraphs.iter().map(one).collect()
}
