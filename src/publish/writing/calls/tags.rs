//! Finds where one of Tera's tags ends, and splits it into tokens.

use std::ops::Range;

/// Signs of more than one character. The longer come first.
const LONG_SIGNS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];
const SIGNS: &str = "+-*/%!.,:~|=><()[]{}@";
/// Each opening quotation mark and its partner. A word processor's count too.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
const MAX_TAG_BYTES: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Name,
    Number,
    Quoted,
    Sign,
    /// A character that Tera does not read.
    Foreign,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

/// `{{ … }}`, which prints, or the statement `{% … %}`.
pub struct Tag<'a> {
    pub span: Range<usize>,
    pub is_statement: bool,
    pub tokens: Vec<Token<'a>>,
    /// Whether a `-` asks to drop the white space before it, and after it.
    pub trims: [bool; 2],
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl<'a> Tag<'a> {
    /// The tag that starts at this byte, if one does and is closed. Braces in quotes do not end it.
    pub fn read(text: &'a str, start: usize) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(start + MAX_TAG_BYTES)];
        let (is_statement, closer) = match text.get(start..start + 2)? {
            "{{" => (false, "}}"),
            "{%" => (true, "%}"),
            _ => return None,
        };
        let trims_before = text[start + 2..].starts_with('-');
        let (mut at, mut tokens, mut depth) =
            (start + 2 + usize::from(trims_before), Vec::new(), 0);
        loop {
            let rest = text[at..].trim_start();
            at = text.len() - rest.len();
            let trims_after = rest.starts_with('-');
            if depth == 0 && rest[usize::from(trims_after)..].starts_with(closer) {
                let span = start..at + usize::from(trims_after) + 2;
                return Some(Self {
                    span,
                    is_statement,
                    tokens,
                    trims: [trims_before, trims_after],
                });
            }
            // No tag holds another, so a long run of openers is given up at once.
            if rest.starts_with("{{") || rest.starts_with("{%") {
                return None;
            }
            let (kind, length) = token(rest)?;
            match &rest[..length] {
                "{" => depth += 1,
                "}" => depth = usize::checked_sub(depth, 1)?,
                _ => {}
            }
            tokens.push(Token { kind, text: &rest[..length], start: at });
            at += length;
        }
    }

    /// The tags of a text that pass the test, in order.
    pub fn all(text: &'a str, is_wanted: impl Fn(&Self) -> bool) -> Vec<Self> {
        let mut tags: Vec<Self> = Vec::new();
        for (start, _) in text.match_indices('{') {
            if tags.last().is_none_or(|last| last.span.end <= start) {
                tags.extend(Self::read(text, start).filter(&is_wanted));
            }
        }
        tags
    }

    /// The text of a token, or nothing past the last.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The function that it starts with, as in `{{ lines(…`.
    pub fn function(&self) -> Option<Token<'a>> {
        let first = self.tokens.first().filter(|token| token.kind == Kind::Name)?;
        (!self.is_statement && self.word(1) == "(").then_some(*first)
    }

    /// Whether it starts as `{{ name(key=…` or `{{ name()` does.
    pub fn has_named_arguments(&self) -> bool {
        self.function().is_some() && (self.word(2) == ")" || self.word(3) == "=")
    }

    /// The index of the bracket that closes the one at `open`.
    pub fn partner(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        (open..self.tokens.len()).find(|&index| {
            match self.word(index) {
                "(" | "[" | "?[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            depth == 0
        })
    }
}

/// The kind and length of the token that `text` starts with.
fn token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let run = |is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
    if let Some(&(_, closer)) = QUOTES.iter().find(|(opener, _)| *opener == first) {
        let mut characters = text.char_indices().skip(1);
        loop {
            match characters.next()? {
                (_, '\\') => drop(characters.next()),
                (at, c) if c == closer => return Some((Kind::Quoted, at + c.len_utf8())),
                (_, c) if c == first => return None,
                _ => {}
            }
        }
    }
    Some(match first {
        '0'..='9' => (Kind::Number, run(|c| c.is_ascii_digit() || c == '.')),
        'a'..='z' | 'A'..='Z' | '_' => (Kind::Name, run(|c| c.is_ascii_alphanumeric() || c == '_')),
        _ if let Some(sign) = LONG_SIGNS.iter().find(|sign| text.starts_with(**sign)) => {
            (Kind::Sign, sign.len())
        }
        _ if SIGNS.contains(first) => (Kind::Sign, 1),
        _ => (Kind::Foreign, first.len_utf8()),
    })
}
