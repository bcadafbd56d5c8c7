//! Fits what a call gives to the place where the call stood in its host's file.

use crate::publish::page::text::{Span, Target, Text};
use crate::publish::render::{Host, Markup, Writer, markdown_mathematics};
use crate::publish::tex;
use crate::publish::writing::language::piece::Piece;

/// How many bytes before a call are searched for what it stands in.
const LOOK_BACK: usize = 2000;

/// The text on each side of a call.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    host: Host,
    before: &'a str,
    after: &'a str,
    is_in_mathematics: bool,
    /// Whether a program will read it: in an address, an attribute, a script or a style sheet.
    is_in_code: bool,
}

impl<'a> Place<'a> {
    /// `masked` is the text before the call, with zeros for any other calls. The call ends at `end`.
    pub fn new(host: Host, text: &'a str, masked: &str, end: usize, is_delimited: bool) -> Self {
        let near = &masked[masked.ceil_char_boundary(masked.len().saturating_sub(LOOK_BACK))..];
        let row = near.rsplit('\n').next().unwrap_or_default();
        let word = row.rsplit(char::is_whitespace).next().unwrap_or_default();
        let is_open = |opener, closer| near.rfind(opener) > near.rfind(closer);
        let is_in_tag = row.rsplit_once('<').is_some_and(|(_, tag)| {
            let is_in_quotes = tag.contains("=\"") && tag.matches('"').count() % 2 == 1;
            tag.starts_with(char::is_alphabetic) && !tag.contains('>') && is_in_quotes
        });
        let is_in_html =
            is_in_tag || is_open("<script", "</script") || is_open("<style", "</style");
        let is_in_address = word.contains("://") || word.contains("](");
        let is_in_code = !is_delimited && (is_in_address || is_in_html && host != Host::Latex);

        // Raw HTML hides dollar signs from Markdown, but not from MathJax.
        let is_script = row.ends_with(['^', '_']) && row.matches('$').count() % 2 == 1;
        let is_in_text = is_delimited && tex::ends_in_text(near);
        let is_in_mathematics = is_delimited && !is_in_text || is_script && host != Host::Other;
        Self {
            host,
            before: &text[..masked.len()],
            after: &text[end..],
            is_in_mathematics,
            is_in_code,
        }
    }

    /// What stands before it on its row, and the row before that.
    fn lead(self) -> (&'a str, &'a str) {
        let near = &self.before
            [self.before.ceil_char_boundary(self.before.len().saturating_sub(LOOK_BACK))..];
        let mut rows = near.trim_start_matches('\u{feff}').rsplit('\n');
        (rows.next().unwrap_or_default(), rows.next().unwrap_or_default())
    }

    pub fn may_start_a_list(self) -> bool {
        let (lead, previous) = self.lead();
        let starts_paragraph = lead.trim().is_empty() && previous.trim().is_empty();
        let is_marker = self.after.starts_with(". ") || self.after.starts_with(") ");
        self.host.markup() == Markup::Markdown && starts_paragraph && is_marker
    }

    /// A block would break a formula, a heading or the row of a table.
    pub fn has_room_for_blocks(self) -> bool {
        let is_one_row = self.lead().0.trim_start().starts_with(['|', '#']);
        !(self.is_in_mathematics || is_one_row && self.host.markup() == Markup::Markdown)
    }

    /// A number, some words or a formula.
    pub fn piece(self, piece: &Piece, writer: Writer) -> String {
        let (is_plain, is_latex) = match piece {
            Piece::Number(_) if self.is_in_code => return piece.in_address().unwrap_or_default(),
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
