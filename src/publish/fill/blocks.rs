//! Fits blocks and references among the rows of a host's file.

use super::places::Place;
use super::value::Slot;
use crate::publish::page::text::{Span, Target, Text};
use crate::publish::render::{Host, Markup, Writer};

/// How much of what stands before a call is read for the indent of its row.
const LONGEST_LEAD: usize = 2000;

impl<'a> Slot<'a> {
    /// What stands before it on its row, and the row before that.
    fn lead(self) -> (&'a str, &'a str) {
        let near = &self.before
            [self.before.ceil_char_boundary(self.before.len().saturating_sub(LONGEST_LEAD))..];
        let mut rows = near.trim_start_matches('\u{feff}').rsplit('\n');
        (rows.next().unwrap_or_default(), rows.next().unwrap_or_default())
    }

    /// A block would break a formula, a heading or the row of a table.
    pub fn has_room_for_blocks(self) -> bool {
        let is_one_row = self.lead().0.trim_start().starts_with(['|', '#']);
        self.host.markup() != Markup::Plain
            && !(self.place.is_mathematics()
                || is_one_row && self.host.markup() == Markup::Markdown)
    }

    pub fn reference(self, target: &Target, writer: Writer) -> String {
        let text = writer.text(&Text::of(Span::Reference(target.clone())));
        // Quarto would read a letter that follows as a part of the label.
        let runs_on =
            self.after.trim_start_matches(['-', '_', '.', ':']).starts_with(char::is_alphanumeric);
        match text.strip_prefix('@').filter(|_| runs_on) {
            Some(label) => format!("@{{{label}}}"),
            None => text,
        }
    }

    /// Blocks on rows of their own, with the indent and the line ending of the call's row.
    pub fn blocks(self, blocks: &str) -> String {
        let ((lead, previous), mut following) = (self.lead(), self.after.split('\n'));
        let is_blank =
            |row: &str| row.trim_matches(|c: char| c == '>' || c.is_whitespace()).is_empty();
        let is_markdown = self.host.markup() == Markup::Markdown;
        // In Markdown, the rows stay inside the quotation or the item that holds the call.
        let is_indent =
            |c: char| " \t".contains(c) || is_markdown && ">-*+.)0123456789".contains(c);
        let marks = lead.len() - lead.trim_start_matches(is_indent).len();
        let marks = lead[..marks].trim_end_matches(|c: char| !" \t>".contains(c));
        let indent = marks.replace(|c: char| !"\t>".contains(c), " ");

        let opening = match marks.len() == lead.len() {
            false => "\n\n",
            true if is_markdown && marks == indent && !is_blank(previous) => "\n",
            true => "",
        };
        let closing = match following.next().is_some_and(|rest| !rest.trim().is_empty()) {
            true => "\n\n",
            false if is_markdown && !following.next().is_none_or(is_blank) => "\n",
            false => "",
        };
        let (opening, closing) =
            if self.host == Host::Html { ("", "") } else { (opening, closing) };
        let text = format!("{opening}{}{closing}", blocks.trim());
        let (rows, mut fitted) = (Vec::from_iter(text.split('\n')), String::new());
        for (index, row) in rows.iter().enumerate() {
            if index > 0 {
                fitted += self.line_ending();
                let holds_rest = index + 1 == rows.len() && closing.len() == 2;
                fitted += if row.is_empty() && !holds_rest { indent.trim_end() } else { &indent };
            }
            fitted += row;
        }
        fitted
    }

    fn line_ending(self) -> &'static str {
        let ended = self.after.find('\n').map(|at| &self.after[..at]);
        let ended = ended.or_else(|| self.before.rfind('\n').map(|at| &self.before[..at]));
        if ended.is_some_and(|row| row.ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// With no `{{`, `{%` or `{#`, which Liquid or Hugo would take for their own.
    pub fn without_tag_openers(self, text: &str) -> String {
        let mut inert = String::new();
        for (at, character) in text.char_indices() {
            let previous = if at == 0 { self.before } else { &text[..at] };
            let is_label = ["#fig-", "#tbl-"].iter().any(|label| text[at..].starts_with(label));
            let opens_tag = previous.ends_with('{') && "{%#".contains(character);
            match self.host {
                _ if !opens_tag => {}
                Host::Quarto if is_label => {}
                Host::Json | Host::Csv => {}
                Host::Html if self.place == Place::HtmlSentence => {
                    inert += &format!("&#{};", u32::from(character));
                    continue;
                }
                Host::Latex => inert += r"\relax",
                _ => inert.push(' '),
            }
            inert.push(character);
        }
        inert
    }
}
