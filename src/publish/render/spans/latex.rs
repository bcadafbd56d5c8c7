//! Rich text in LaTeX.

use super::{Writer, address};
use crate::publish::mathml::{DISPLAYS, is_own_display, is_tagged};
use crate::publish::page::text::{Image, Span, Text};
use crate::publish::render::markup::latex::{escape, in_mathematics};

/// A formula with more signs than this would have to shrink too far to stay on one row.
const MOST_SIGNS_IN_A_ROW: usize = 110;
/// A formula with no more signs than this fits even a column of a two-column paper.
const SIGNS_THAT_ALWAYS_FIT: usize = 30;
/// LaTeX stops at lists nested deeper than this, so those are only indented, by up to so many ems.
const MAX_DEPTH: usize = 4;
const MAX_INDENT: usize = 12;

pub fn span(span: &Span, writer: Writer) -> String {
    let inner = Writer { depth: writer.depth + 1, ..writer };
    match span {
        Span::Plain(text) | Span::Punctuation { set: text, .. } => escape(text),
        Span::Strong(text) => format!(r"\textbf{{{}}}", writer.text(text)),
        Span::Emphasis(text) => format!(r"\emph{{{}}}", writer.text(text)),
        Span::Code(code) => format!(r"\texttt{{{}}}", escape(code)),
        Span::Math(latex) => format!("${}$", in_mathematics(latex)),
        Span::Link { text, url } if url.starts_with('#') => writer.text(text),
        Span::Link { text, url } => link(url, &writer.text(text)),
        Span::Image(Image { printed: Some(file), .. }) => {
            format!(r"\fitpage{{\includegraphics{{{file}}}}}")
        }
        Span::Image(Image { description, path, .. }) => link(path, &escape(description)),
        Span::Reference(target) => {
            format!(r"\hyperlink{{{}}}{{{}}}", target.id(), writer.reference(target))
        }
        Span::Note { number, is_repeat: true, .. } => format!(r"\textsuperscript{{{number}}}"),
        // LaTeX drops a footnote that is inside a table.
        Span::Note { text, .. } if writer.is_in_table => format!(" ({})", writer.text(text)),
        // It also drops one that is inside another footnote.
        Span::Note { number, text, .. } => {
            format!(r"\footnote[{number}]{{{}}}", Writer { is_in_table: true, ..writer }.text(text))
        }
        Span::LineBreak => r"\newline{}".to_owned(),
        Span::DisplayMath(latex) => display(latex, writer.host.is_some()),
        Span::CodeBlock { code, .. } => {
            let row = |row: &str| {
                let words = row.trim_start_matches(' ');
                format!(
                    r"\mbox{{}}{}{}",
                    "~".repeat(row.len() - words.len()),
                    escape(words).replace("  ", " ~")
                )
            };
            let rows: Vec<String> = code.lines().map(row).collect();
            format!(
                "\\begin{{quote}}\\small\\ttfamily\\raggedright\\parskip=0pt\n{}\n\\end{{quote}}",
                rows.join("\\par\n")
            )
        }
        Span::List { start, items } if writer.depth >= MAX_DEPTH => {
            let item = |(index, item): (u64, &Vec<Text>)| {
                let label =
                    start.map_or_else(|| "--".to_owned(), |start| format!("{}.", start + index));
                let indent = (inner.depth - MAX_DEPTH).min(MAX_INDENT);
                format!("\\par\\hspace*{{{indent}em}}{label} {}\n", inner.paragraphs(item, "\n\n"))
            };
            (0..).zip(items).map(item).collect()
        }
        Span::Quotation(paragraphs) if writer.depth >= MAX_DEPTH => {
            inner.paragraphs(paragraphs, "\n\n")
        }
        Span::List { start, items } => {
            let item = |(index, item): (u64, &Vec<Text>)| {
                let label = start.map_or_else(String::new, |start| format!("[{}.]", start + index));
                format!("\\item{label} {}\n", inner.paragraphs(item, "\n\n"))
            };
            format!(
                "\\begin{{itemize}}\n{}\\end{{itemize}}",
                (0..).zip(items).map(item).collect::<String>()
            )
        }
        Span::Quotation(paragraphs) => {
            format!("\\begin{{quote}}\n{}\n\\end{{quote}}", inner.paragraphs(paragraphs, "\n\n"))
        }
        Span::PageBreak => r"\clearpage".to_owned(),
        Span::Rule => r"\begin{center}\rule{0.3\linewidth}{0.4pt}\end{center}".to_owned(),
        Span::Findings => writer.findings(),
        Span::Notes(_) => String::new(),
    }
}

fn link(url: &str, text: &str) -> String {
    let url = ['%', '#', '&', '_']
        .into_iter()
        .fold(address(url), |url, special| url.replace(special, &format!("\\{special}")));
    format!(r"\href{{{url}}}{{{text}}}")
}

/// A user's paper lacks our macro `\fitwidth`.
fn display(latex: &str, is_in_paper: bool) -> String {
    // A box that shrinks cannot hold a tag or a label.
    if is_tagged(latex) {
        let latex = in_mathematics(latex);
        return if is_own_display(&latex) { latex } else { format!(r"\[{latex}\]") };
    }
    let inner = |latex: String, (outer, inner): (&str, &str)| {
        let inner = format!("{{{inner}}}");
        latex.replace(&format!("{{{outer}*}}"), &inner).replace(&format!("{{{outer}}}"), &inner)
    };
    let latex = DISPLAYS.into_iter().fold(in_mathematics(latex), inner);
    let size = Size::of(&latex);
    if size.signs <= MOST_SIGNS_IN_A_ROW || latex.contains(r"\begin") {
        let fit = match is_in_paper {
            true if size.signs <= SIGNS_THAT_ALWAYS_FIT => return format!(r"\[{latex}\]"),
            true => r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}",
            false => r"\fitwidth",
        };
        return format!(r"\[{fit}{{$\displaystyle {latex}$}}\]");
    }
    // TeX breaks a formula after its operators, but not inside a fraction or stretched brackets.
    let loosened = match size.longest_group > MOST_SIGNS_IN_A_ROW / 2 {
        true => {
            r"\def\frac#1#2{((#1)/(#2))}\def\left#1{\ifx.#1\else#1\fi}\let\right\left\let\middle\left"
        }
        false => "",
    };
    format!(
        r"\begin{{center}}{loosened}\lineskiplimit=3pt\lineskip=3pt$\displaystyle {latex}$\end{{center}}"
    )
}

/// About how many signs a formula shows, in all and in the longest part that cannot break.
#[derive(Default)]
struct Size {
    signs: usize,
    longest_group: usize,
}

impl Size {
    fn of(latex: &str) -> Self {
        let (mut size, mut group_starts) = (Self::default(), Vec::new());
        let mut characters = latex.chars().peekable();
        while let Some(character) = characters.next() {
            let mut token = String::from(character);
            if character == '\\' {
                token.extend(std::iter::from_fn(|| characters.next_if(char::is_ascii_alphabetic)));
            }
            match &*token {
                "{" | r"\left" => group_starts.push(size.signs),
                "}" | r"\right" => {
                    let start = group_starts.pop().unwrap_or(size.signs);
                    size.longest_group = size.longest_group.max(size.signs - start);
                }
                " " | "\n" | "^" | "_" | "," | r"\" => {}
                _ => size.signs += 1,
            }
        }
        size
    }
}
