//! Finds where one of Tera's tags ends, and splits it into tokens.

use std::ops::Range;

/// Signs of more than one character. The longer come first.
const LONG_SIGNS: [&str; 10] = ["...", "//", "**", "==", "!=", ">=", "<=", "</", "?.", "?["];
const SIGNS: &str = "+-*/%!.,:~|=><()[]{}@";
/// Each opening quotation mark and its partner. A word processor's count too.
const QUOTES: [(char, char); 5] = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’')];
const MAX_TAG_BYTES: usize = 100_000;

/// What opens and closes each kind of tag.
#[derive(Clone, Copy)]
pub struct Delimiters {
    pub printing: [&'static str; 2],
    pub statement: [&'static str; 2],
    pub comment: [&'static str; 2],
}

impl Delimiters {
    pub const BRACES: Self =
        Self { printing: ["{{", "}}"], statement: ["{%", "%}"], comment: ["{#", "#}"] };
    /// For LaTeX, in which braces, `%` and `#` all mean something.
    pub const ANGLES: Self =
        Self { printing: ["<<", ">>"], statement: ["<%", "%>"], comment: ["<#", "#>"] };

    pub fn of(self, is_statement: bool) -> [&'static str; 2] {
        if is_statement { self.statement } else { self.printing }
    }
}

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
        Self::read_between(Delimiters::BRACES, text, start)
    }

    pub fn read_between(delimiters: Delimiters, text: &'a str, start: usize) -> Option<Self> {
        let text = &text[..text.floor_char_boundary(start + MAX_TAG_BYTES)];
        let opens = |text: &str, is_statement| text.starts_with(delimiters.of(is_statement)[0]);
        let is_statement = [false, true].into_iter().find(|&kind| opens(&text[start..], kind))?;
        let closer = delimiters.of(is_statement)[1];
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
            if opens(rest, false) || opens(rest, true) {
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
    pub fn all(text: &'a str, is_wanted: impl Fn(&Self) -> bool) -> impl Iterator<Item = Self> {
        let mut next = 0;
        text.match_indices('{').filter_map(move |(start, _)| {
            let tag = Self::read(text, start).filter(|tag| start >= next && is_wanted(tag))?;
            next = tag.span.end;
            Some(tag)
        })
    }

    /// The text of a token, or nothing past the last.
    pub fn word(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    /// The statement that ends this `raw`.
    pub fn end_of_raw(&self, delimiters: Delimiters, text: &'a str) -> Option<Self> {
        let starts = text[self.span.end..].match_indices(delimiters.statement[0]);
        let mut statements =
            starts.filter_map(|(at, _)| Self::read_between(delimiters, text, self.span.end + at));
        statements.find(|tag| tag.word(0) == "endraw")
    }

    /// The function that it starts with, as in `{{ lines(…`.
    pub fn function(&self) -> Option<Token<'a>> {
        let first = self.tokens.first().filter(|token| token.kind == Kind::Name)?;
        (!self.is_statement && self.word(1) == "(").then_some(*first)
    }

    /// Whether this token starts `name(key=…` or `name()`, and is no field or filter.
    pub fn has_call_at(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == Kind::Name)
            && (index == 0 || !matches!(self.word(index - 1), "." | "|"))
            && self.word(index + 1) == "("
            && (self.word(index + 2) == ")" || self.word(index + 3) == "=")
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

/// A backslash is itself unless a quotation mark or a backslash follows, so that in a call
/// `"\times"` does not gain a tab.
pub fn unquoted(token: &str) -> String {
    let mut inside = token.chars();
    if !token.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_') {
        inside.next();
        inside.next_back();
    }
    let (mut text, mut characters) = (String::new(), inside.peekable());
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && "\"'\\".contains(*next));
        text.push(escaped.unwrap_or(character));
    }
    text
}

/// As both Tera and YAML read it.
pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
