//! How each format writes plain text, code and mathematics.

use std::io::{self, Write};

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
