//! One tokenizer for every language. It skips comments, type arguments and strings of prose.

use std::ops::Range;

use super::value::Value;
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::grouped;
use crate::base::spreadsheet;

const BLOCK_COMMENTS: [(&str, &str); 5] =
    [("/*", "*/"), ("(* ", "*)"), ("{- ", "-}"), ("--[[", "]]"), ("#|", "|#")];
const ASSIGNMENTS: [&str; 5] = [":=", "=>", "->", "<-", "="];
/// A string or a type ends within this many bytes. Looking no further keeps one long row quick.
const LOOKAHEAD: usize = 200;

#[derive(Clone, Copy, Debug)]
pub enum Kind<'a> {
    Value(Value<'a>),
    Word,
    /// A string with words in it.
    Text,
    Open(char),
    Close(char),
    /// A comma or a semicolon.
    Separator,
    Newline,
    Assignment,
    Colon,
    Operator,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub kind: Kind<'a>,
    pub span: Range<usize>,
}

pub fn tokens(text: &str, most: u64) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    // Where the string that is being read ends, if it holds only values.
    let mut closing_quote = None;
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        if tokens.len() as u64 > most {
            return Err(Error::new(format!(
                "the file is over the limit, for this board, of {} values, words and signs",
                grouped(most)
            ))
            .help("check the board, and give only the table"));
        }
        if let Some(error) = spreadsheet::error_at_start(rest) {
            return Err(Error::new("a spreadsheet's error stands where a cell should")
                .at(at..at + error.len())
                .help("mend it in the spreadsheet, and save the table again"));
        }
        if rest.starts_with("#if 0") {
            let error = Error::new("the preprocessor leaves out some of this table");
            return Err(error.at(at..at + 5).help("remove what the program does not use"));
        }
        if first.is_numeric() && !first.is_ascii() {
            let error = Error::new(format!("`{first}` is not a plain digit"));
            return Err(error.at(at..at + first.len_utf8()).help("write numbers with 0 to 9"));
        }
        let is_quoted = closing_quote.is_some_and(|end| at <= end);
        let (kind, length) = if is_quoted {
            match token(before, rest, first) {
                (Some(Kind::Operator | Kind::Colon), length) => (None, length),
                token => token,
            }
        } else if let Some((open, close)) =
            BLOCK_COMMENTS.iter().find(|(open, _)| rest.starts_with(open))
        {
            let inside = rest[open.len()..].find(close).ok_or_else(|| {
                let help = format!("end it with `{close}`");
                Error::new("this comment is never closed").at(at..at + 2).help(help)
            })?;
            (None, open.len() + inside + close.len())
        } else if let Some(string) = string(before, rest, first) {
            let is_value =
                |word: &str| !word.contains(char::is_alphabetic) || Value::parse(word).is_some();
            if string.split(|c: char| !c.is_alphanumeric() && c != '_').all(is_value) {
                closing_quote = Some(at + 1 + string.len());
                (None, 1)
            } else if Value::parse(string).is_some() && !string.contains(' ') {
                (Value::parse(string).map(Kind::Value), string.len() + 2)
            } else {
                (Some(Kind::Text), string.len() + 2)
            }
        } else {
            skipped(before, rest, first).map_or_else(|| token(before, rest, first), |n| (None, n))
        };
        tokens.extend(kind.map(|kind| Token { kind, span: at..at + length }));
        at += length;
    }
    Ok(tokens)
}

fn near(rest: &str) -> &str {
    let near = &rest[..rest.floor_char_boundary(LOOKAHEAD)];
    near.split('\n').next().unwrap_or(near)
}

fn is_word_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// What stands between these quotes. An apostrophe may also quote a list, or start a comment.
fn string<'a>(before: &str, rest: &'a str, first: char) -> Option<&'a str> {
    if !"\"'`".contains(first) {
        return None;
    }
    let (string, after) = near(&rest[1..]).split_once(first)?;
    let is_apostrophe = before.ends_with(|c| is_word_part(c) || c == '&')
        || after.starts_with(|c| is_word_part(c) || c == '(');
    (first != '\'' || !is_apostrophe).then_some(string)
}

/// The length of a comment or of a type's arguments, if one starts here.
fn skipped(before: &str, rest: &str, first: char) -> Option<usize> {
    let after = &rest[first.len_utf8()..];
    let follows_word = before.ends_with(is_word_part);
    let starts_prose = || {
        let words = near(after).trim_start_matches([first, ' ']);
        let after_count = words.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(' ');
        after_count.filter(|_| !follows_word).unwrap_or(words).starts_with(char::is_alphabetic)
    };
    let is_comment = match first {
        '/' => after.starts_with('/'),
        '-' => after.starts_with('-'),
        // Lisp writes vectors, sets and numbers with `#`.
        '#' if after.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("2a(")) => {
            return Some(3);
        }
        '#' => {
            !after.starts_with(['(', '{']) && Value::parse(word(rest)).is_none_or(|v| v.is_name())
        }
        '%' => {
            // Ruby writes lists of words as `%w[…]`.
            let is_list =
                after.strip_prefix(['w', 'i']).is_some_and(|it| it.starts_with(['[', '(', '{']));
            !follows_word && starts_prose() && !is_list || rest.starts_with("% ")
        }
        '!' => after.starts_with(' ') && starts_prose(),
        '\'' => !follows_word && !before.ends_with('&') && starts_prose(),
        // In Lisp and assembly it starts a comment, but elsewhere more code or data may follow.
        ';' => {
            let is_code = || near(after).contains(['=', '(', '[', '{', ']', ';']);
            let is_spaced = after.starts_with(' ') || !follows_word;
            let is_doubled =
                after.strip_prefix(';').is_some_and(|it| it.starts_with([' ', '(', '[']));
            is_doubled || starts_prose() && is_spaced && !is_code()
        }
        'R' | 'r' => rest.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("rem ")),
        '(' if after.starts_with('*') => return Some(near(&after[1..]).find("*)")? + 4),
        '{' if after.starts_with('-') => return Some(near(&after[1..]).find("-}")? + 4),
        '{' => {
            let (inside, _) = near(after).split_once('}')?;
            let is_prose = inside.split_whitespace().next()?.chars().all(char::is_alphabetic)
                && inside.chars().all(|c| c.is_alphanumeric() || " -".contains(c));
            return is_prose.then_some(inside.len() + 2);
        }
        '<' if follows_word || before.ends_with("::") => return type_arguments(near(rest)),
        _ => false,
    };
    is_comment.then(|| rest.find('\n').unwrap_or(rest.len()))
}

fn type_arguments(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        depth += i32::from(c == '<') - i32::from(c == '>');
        match c {
            '=' | '|' | '{' => return None,
            _ if depth == 0 => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// A word or a number, with its first character whatever that is.
fn word(rest: &str) -> &str {
    let is_number = rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let is_hexadecimal =
        rest.trim_start_matches('-').get(..2).is_some_and(|it| it.eq_ignore_ascii_case("0x"));
    let ends = |&(at, c): &(usize, char)| match c {
        '.' | '\'' if is_number => !rest[at + 1..].starts_with(|c: char| c.is_ascii_hexdigit()),
        '+' if is_number => !rest[..at].ends_with(['e', 'E']) || is_hexadecimal,
        '#' => !["2", "16"].contains(&&rest[..at]) || !rest[at + 1..].starts_with(is_word_part),
        c => !is_word_part(c),
    };
    &rest[..rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at)]
}

/// BASIC needs no spaces, so `20DATA1` is three words.
fn split_basic_data<'a>(before: &str, word: &'a str) -> &'a str {
    let is_digits = |text: &str| text.bytes().all(|c| c.is_ascii_digit());
    let starts_statement =
        before.trim_end_matches(' ').ends_with(|c: char| c.is_ascii_digit() || c == ':');
    match word.split_once("DATA").filter(|(row, value)| is_digits(row) && is_digits(value)) {
        Some(("", _)) if starts_statement => "DATA",
        Some((row, _)) if !row.is_empty() => row,
        _ => word,
    }
}

/// The token that starts here, if it means anything to a table, and its length.
fn token<'a>(before: &str, rest: &'a str, first: char) -> (Option<Kind<'a>>, usize) {
    let is_signed = "#$%&-".contains(first) && !before.ends_with(is_word_part);
    if is_word_part(first) || is_signed && rest[1..].starts_with(is_word_part) {
        let word = split_basic_data(before, word(rest));
        match Value::parse(word) {
            Some(value) => return (Some(Kind::Value(value)), word.len()),
            None if first != '-' => return (Some(Kind::Word), word.len()),
            None => {}
        }
    }
    if ["==", "<=", ">=", "!=", ".."].iter().any(|operator| rest.starts_with(operator)) {
        return (Some(Kind::Operator), 2);
    }
    if let Some(sign) = ASSIGNMENTS.iter().find(|sign| rest.starts_with(**sign)) {
        return (Some(Kind::Assignment), sign.len());
    }
    let after = &rest[first.len_utf8()..];
    let kind = match first {
        // A type signature declares a name, and holds no data.
        ':' if after.starts_with(": ") => {
            return (Some(Kind::Assignment), rest.find(['=', '\n']).unwrap_or(rest.len()));
        }
        ':' if after.starts_with(':') => return (None, 2),
        // A keyword or a symbol, as in `:rows`.
        ':' if after.starts_with(char::is_alphabetic) && before.ends_with([' ', '(', '[', '{']) => {
            None
        }
        ':' => Some(Kind::Colon),
        '[' | '(' | '{' => Some(Kind::Open(first)),
        ']' | ')' | '}' => Some(Kind::Close(first)),
        ',' | ';' => Some(Kind::Separator),
        '\n' => return (Some(Kind::Newline), rest.len() - rest.trim_ascii_start().len()),
        // Fortran's `(/ 1, 2 /)`, and the arrays of F# and OCaml.
        '/' | '|' if before.ends_with(['(', '[']) || after.starts_with([')', ']']) => None,
        '&' if after.starts_with(['\n', '[']) => None,
        '+' | '-' | '−' | '*' | '/' | '<' | '>' | '|' | '&' | '^' | '~' => Some(Kind::Operator),
        _ => None,
    };
    (kind, first.len_utf8())
}
