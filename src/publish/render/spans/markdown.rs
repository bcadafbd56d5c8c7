//! Rich text in Markdown.

use super::{Writer, address};
use crate::publish::page::text::{Span, Text};
use crate::publish::tex;

/// The ends of the names of environments that have a starred form.
const STARRED: [&str; 6] = ["align", "alignat", "gather", "equation", "multline", "matrix"];

pub fn span(span: &Span, writer: Writer) -> String {
    let escape = |text: &str| writer.markup.escape(text);
    // In a table, even code ends at a bar.
    let barred =
        |text: &str| if writer.is_in_table { text.replace('|', r"\|") } else { text.to_owned() };
    // Jekyll takes any row with a bar in it for a table.
    let math = |latex: &str| mathematics(latex, writer.is_in_table || writer.host.is_some());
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
        Span::PageBreak => super::html::PAGE_BREAK.to_owned(),
        Span::Rule => "* * *".to_owned(),
        Span::Findings => writer.findings(),
        Span::Notes(notes) => {
            let note =
                |(number, text)| format!("[^{number}]: {}", indented(&writer.text(text), "    "));
            (1..).zip(notes).map(note).collect::<Vec<_>>().join("\n\n")
        }
    }
}

/// GitHub reads Markdown first, and mathematics in what is left. So this spells a formula on one
/// row, with no backslash before a sign and nothing that could start emphasis, a link or a tag.
pub fn mathematics(latex: &str, spells_bars: bool) -> String {
    let latex = tex::without_row_spacing(latex);
    let (tokens, mut spelt) = (tex::tokens(&latex), String::new());
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1).map_or("", |next| next.text);
        let starts_word = next.starts_with(|c: char| c.is_ascii_alphabetic());
        let follows_word = spelt.ends_with(char::is_alphanumeric);
        let ends_name = next == "}" && STARRED.iter().any(|name| spelt.ends_with(name))
            || [r"\operatorname", r"\tag"].iter().any(|name| spelt.ends_with(name));
        spelt += match (token.text, token.in_text.is_some()) {
            ("\n", _) => " ",
            // These have no names made of letters, so their wide forms stand in.
            (r"\%", _) => "％",
            (r"\#", _) => "＃",
            (r"\&", _) => "＆",
            (r"\_", _) => "＿",
            (r"\$", _) => "＄",
            (r"\{", true) => "｛",
            (r"\}", true) => "｝",
            ("*", true) => "∗",
            ("|", true) if spells_bars => "∣",
            (r"\," | r"\;" | r"\:" | r"\!" | "~", true) => " ",
            (r"\{", _) => r"\lbrace ",
            (r"\}", _) => r"\rbrace ",
            (r"\|", _) => r"\Vert ",
            ("|", _) if spells_bars && !spelt.contains(r"\begin{array}") => r"\vert ",
            (r"\\", _) => r"\cr ",
            (r"\,", _) => r"\hspace{0.17em}",
            (r"\!", _) => r"\hspace{-0.17em}",
            (r"\;" | r"\:" | r"\>" | "~", _) => r"\ ",
            ("*", _) if !ends_name => r"\ast ",
            ("_", false) if !follows_word => "_ ",
            (text, _) => text,
        };
        let starts_markup = match token.text {
            "<" => starts_word || "/!?".contains(next),
            "&" => starts_word,
            "]" => next == "(" || next == "[",
            _ => false,
        };
        // In text a space would show, so there the text is closed and opened again.
        let gap = token.in_text.map_or(" ".to_owned(), |command| format!("}}{command}{{"));
        spelt += if starts_markup { &gap } else { "" };
    }
    // A space must not come last, even one that a backslash makes.
    spelt.trim().trim_end_matches('\\').trim_end().to_owned()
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
