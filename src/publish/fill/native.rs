//! Fits what a call gives to the place where the call stood in its host's file.

use crate::publish::render::{Host, Markup, Writer, markdown_mathematics};
use crate::publish::report::calls::piece::Piece;
use crate::publish::report::text::Text;

/// The text on each side of a call.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub host: Host,
    pub before: &'a str,
    pub after: &'a str,
    pub is_in_mathematics: bool,
}

impl Place<'_> {
    /// A number, some words or a formula.
    pub fn piece(self, piece: &Piece, writer: Writer) -> String {
        let (is_plain, is_latex) = match piece {
            Piece::Number(numeral) => (numeral.is_plain(), numeral.is_latex()),
            piece => (false, matches!(piece, Piece::Latex(_))),
        };
        let text = piece.text().unwrap_or_default();
        let latex = || {
            let sign = if piece.is_approximate() { r"\approx " } else { "" };
            format!("{sign}{}", piece.latex(self.after).unwrap_or_default())
        };
        match (self.host, piece) {
            _ if is_plain && piece.is_bracketed_before(self.after) => format!("({text})"),
            _ if is_plain => text,
            _ if is_latex || self.is_in_mathematics => self.mathematics(&latex()),
            (Host::Other, _) => text,
            // A paper's own macros may hide mathematics from us, so these serve there too.
            (Host::Latex, Piece::Number(_) | Piece::Factors(_))
                if !text.contains(char::is_alphabetic) =>
            {
                let latex = latex();
                match latex.chars().all(|c| c.is_ascii_digit() || "{,.}".contains(c)) {
                    true => latex,
                    false => format!(r"\ensuremath{{{latex}}}"),
                }
            }
            _ => writer.text(&Text::from(text)),
        }
    }

    fn mathematics(self, latex: &str) -> String {
        match self.host {
            Host::Markdown => markdown_mathematics(latex, true),
            Host::Html => Markup::Html.escape(latex),
            Host::Quarto | Host::Latex | Host::Other => latex.to_owned(),
        }
    }

    /// In braces where TeX would otherwise take only its first character, as after `^` or `\frac`.
    pub fn grouped(self, text: String) -> String {
        let before = if self.is_in_mathematics { self.before.trim_end() } else { self.before };
        let command = before.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '*');
        let follows_command = command.len() < before.len() && command.ends_with('\\');
        let is_tex = self.is_in_mathematics || self.host == Host::Latex;
        let is_argument = is_tex && (follows_command || before.ends_with(['^', '_', '}', ']']));
        if is_argument { format!("{{{text}}}") } else { text }
    }

    /// Blocks on rows of their own, with the indent and the line ending of the call's row.
    pub fn blocks(self, blocks: &str) -> String {
        let row_start = self.before.rfind('\n').map_or(0, |at| at + 1);
        let (lead, mut following) = (&self.before[row_start..], self.after.split('\n'));
        let lead = lead.trim_start_matches('\u{feff}');
        let is_blank =
            |row: &str| row.trim_matches(|c: char| c == '>' || c.is_whitespace()).is_empty();
        let is_markdown = self.host.markup() == Markup::Markdown;
        // In Markdown, the rows stay inside the quotation or the item that holds the call.
        let is_indent =
            |c: char| " \t".contains(c) || is_markdown && ">-*+.)0123456789".contains(c);
        let marks = lead.len() - lead.trim_start_matches(is_indent).len();
        let marks = lead[..marks].trim_end_matches(|c: char| !" \t>".contains(c));
        let indent = marks.replace(|c: char| !"\t>".contains(c), " ");

        let previous = self.before[..row_start].lines().next_back().unwrap_or_default();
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
                Host::Html if !self.is_in_mathematics => {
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
