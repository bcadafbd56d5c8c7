//! How each format writes plain text, code and mathematics.

use std::io::{self, Write};

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

use super::latex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Markup {
    Markdown,
    Html,
    Latex,
    Plain,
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
            Self::Markdown => markdown(text),
            Self::Html => entities(text).replace('"', "&quot;").replace('\'', "&#39;"),
            Self::Latex => latex::escape(text),
            Self::Plain => text.to_owned(),
        }
    }

    /// The same, in the form that tera takes.
    pub fn escaper(self) -> fn(&str, &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Markdown => |text, out| out.write_all(Self::Markdown.escape(text).as_bytes()),
            Self::Html => |text, out| out.write_all(Self::Html.escape(text).as_bytes()),
            Self::Latex => |text, out| out.write_all(Self::Latex.escape(text).as_bytes()),
            Self::Plain => |text, out| out.write_all(text.as_bytes()),
        }
    }

    pub fn strong(self, text: &str) -> String {
        let text = self.escape(text);
        match self {
            Self::Markdown => format!("**{text}**"),
            Self::Html => format!("<b>{text}</b>"),
            Self::Latex => format!(r"\textbf{{{text}}}"),
            Self::Plain => text,
        }
    }

    pub fn code(self, code: &str) -> String {
        match self {
            Self::Markdown if code.contains('`') => format!("{0} {code} {0}", fence(code, 1)),
            Self::Markdown => format!("`{code}`"),
            Self::Html => format!("<code>{}</code>", self.escape(code)),
            Self::Latex => format!(r"\texttt{{{}}}", self.escape(code)),
            Self::Plain => code.to_owned(),
        }
    }

    pub fn code_block(self, code: &str) -> String {
        match self {
            Self::Markdown => format!("{0}text\n{code}\n{0}", fence(code, 3)),
            Self::Html => format!("<pre>{}</pre>", self.code(code)),
            Self::Latex => {
                let rows: Vec<String> = code.lines().map(latex::escape).collect();
                format!(
                    "\\begin{{quote}}\\small\\ttfamily\\raggedright\n{}\n\\end{{quote}}",
                    rows.join("\\par\n")
                )
            }
            Self::Plain => code.to_owned(),
        }
    }

    pub fn math(self, latex: &str, is_display: bool) -> String {
        match self {
            // Markdown would take `\,` for an escaped comma before the mathematics is read.
            Self::Markdown if is_display => format!("$${}$$", latex.replace(r"\,", r"\thinspace ")),
            Self::Markdown => format!("${}$", latex.replace(r"\,", r"\thinspace ").trim()),
            Self::Html => mathml(latex, is_display).unwrap_or_else(|| self.code(latex)),
            Self::Latex if is_display => format!(r"\[\fitwidth{{$\displaystyle {latex}$}}\]"),
            Self::Latex => format!("${latex}$"),
            Self::Plain => latex.to_owned(),
        }
    }
}

fn mathml(latex: &str, is_display: bool) -> Option<String> {
    let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
    let converter = LatexToMathML::new(MathCoreConfig::default()).ok()?;
    Some(converter.convert_with_local_state(latex, display).ok()?.mathml)
}

fn entities(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    let characters: Vec<char> = text.chars().collect();
    let leading_digits = characters.iter().take_while(|c| c.is_ascii_digit()).count();
    for (index, &character) in characters.iter().enumerate() {
        let (before, after) = (
            index.checked_sub(1).map(|index| characters[index]),
            characters.get(index + 1).copied(),
        );
        let is_special = match character {
            '\\' | '`' | '*' | '[' | ']' | '|' | '$' | '~' | '#' | '{' | '}' => true,
            '_' => {
                !(before.is_some_and(char::is_alphanumeric)
                    && after.is_some_and(char::is_alphanumeric))
            }
            // These would start a list or a rule, or name an emoji.
            '-' | '+' | '=' => index == 0,
            '.' | ')' => {
                index == leading_digits && index > 0 && after.is_none_or(char::is_whitespace)
            }
            ':' => after.is_some_and(|c| c.is_ascii_alphabetic()),
            _ => false,
        };
        escaped.extend(is_special.then_some('\\'));
        escaped.push(if character == '\n' { ' ' } else { character });
    }
    entities(&escaped)
}

/// A run of backticks longer than any in the code.
fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
