//! Rich text in each markup: one file for each.

mod hosted;
mod html;
mod latex;
pub mod markdown;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::markup::{Host, Markup};
use crate::publish::page::text::{Span, Target, Text};

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub markup: Markup,
    /// The number of each figure and table.
    pub numbers: &'a BTreeMap<Target, usize>,
    pub findings: &'a [String],
    /// Gathers the characters of the MathML that is written, whose glyphs the page must embed.
    pub math_characters: &'a RefCell<BTreeSet<char>>,
    /// In a table's cell, a bar must be escaped and a footnote is set in brackets.
    pub is_in_table: bool,
    /// How many lists and quotations are around the text.
    pub depth: usize,
    /// The kind of file, if the text goes into one of the user's own.
    pub host: Option<Host>,
}

impl<'a> Writer<'a> {
    pub fn new(
        markup: Markup,
        numbers: &'a BTreeMap<Target, usize>,
        findings: &'a [String],
        math_characters: &'a RefCell<BTreeSet<char>>,
    ) -> Self {
        Self {
            markup,
            numbers,
            findings,
            math_characters,
            is_in_table: false,
            depth: 0,
            host: None,
        }
    }

    pub fn text(self, text: &Text) -> String {
        text.spans.iter().map(|span| self.span(span)).fold(String::new(), |mut text, next| {
            // In Markdown, a link straight after `!` would be an image.
            if self.markup == Markup::Markdown && text.ends_with('!') && next.starts_with('[') {
                text.insert(text.len() - 1, '\\');
            }
            text + &next
        })
    }

    fn span(self, span: &Span) -> String {
        if let Some(text) = self.host.and_then(|host| hosted::span(span, host, self)) {
            return text;
        }
        match self.markup {
            Markup::Markdown => markdown::span(span, self),
            Markup::Html => html::span(span, self),
            Markup::Latex => latex::span(span, self),
            Markup::Plain => match span {
                Span::DisplayMath(text) | Span::CodeBlock { code: text, .. } => text.clone(),
                Span::Reference(target) => self.reference(target),
                span => Text::of(span.clone()).words(),
            },
        }
    }

    /// `Figure 2`.
    fn reference(self, target: &Target) -> String {
        let noun = if matches!(target, Target::Figure(_)) { "Figure" } else { "Table" };
        let space = if self.markup == Markup::Latex { "~" } else { " " };
        format!("{noun}{space}{}", self.numbers.get(target).unwrap_or(&0))
    }

    fn findings(self) -> String {
        let items =
            self.findings.iter().map(|finding| vec![Text::from(finding)]).collect::<Vec<_>>();
        if items.is_empty() { String::new() } else { self.span(&Span::List { start: None, items }) }
    }

    fn paragraphs(self, paragraphs: &[Text], between: &str) -> String {
        paragraphs.iter().map(|text| self.text(text)).collect::<Vec<_>>().join(between)
    }
}

/// An address with nothing in it that would end a link early in any markup.
pub fn address(url: &str) -> String {
    const UNSAFE: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'<')
        .add(b'>')
        .add(b'(')
        .add(b')')
        .add(b'\\')
        .add(b'{')
        .add(b'}')
        .add(b'|')
        .add(b'^')
        .add(b'`');
    percent_encoding::utf8_percent_encode(url, UNSAFE).to_string()
}
