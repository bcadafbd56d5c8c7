//! Cuts pasted text into pieces, outside its brackets. A piece keeps its place, for messages.

use std::ops::Range;

use crate::maths::formula::parse::Passage;

/// Words that open a condition, a binding or a start value.
const OPENERS: [&str; 7] = ["for all", "for", "if", "when", "whenever", "where", "with"];

/// Replaces dollar signs and LaTeX spacing with spaces, so that every byte keeps its offset.
pub fn without_markup(text: &str) -> String {
    let mut text = text.to_owned();
    for markup in ["\\qquad", "\\quad", "\\,", "\\;", "\\ ", "\\[", "\\]", "\\(", "\\)", "$", "~"] {
        text = text.replace(markup, &" ".repeat(markup.len()));
    }
    for command in ["\\text{", "\\textrm{", "\\mbox{"] {
        let opened = |part: &str| {
            let (words, rest) = part.split_once('}').filter(|(words, _)| !words.contains('{'))?;
            let is_prose = words.contains(' ') || words == "and" || OPENERS.contains(&words);
            is_prose.then(|| format!("{}{words} {rest}", " ".repeat(command.len())))
        };
        let mut parts = text.split(command);
        let first = parts.next().unwrap_or_default().to_owned();
        text = parts.fold(first, |all, part| {
            all + &opened(part).unwrap_or_else(|| command.to_owned() + part)
        });
    }
    // Python's `def a(n): return …` is a heading.
    if let Some(rest) = text.trim_start().strip_prefix("def ")
        && let Some((head, body)) = rest.split_once("return")
        && head.trim_end().ends_with(':')
    {
        text = format!("{}{head}      {body}", " ".repeat(text.len() - rest.len()))
            .replacen(':', "=", 1);
    }
    text
}

/// A piece between commas or words such as `for`.
pub struct Clause<'t> {
    pub passage: Passage<'t>,
    /// Whether a word such as `for` opens it, so that it cannot be the formula.
    pub is_subordinate: bool,
}

impl<'t> Passage<'t> {
    /// A part, by its place within this one, with no space round it.
    pub fn part(&self, within: Range<usize>) -> Self {
        let text = &self.as_str()[within.clone()];
        let start = self.span.start + within.end - text.trim_start().len();
        Self { span: start..start + text.trim().len(), ..*self }
    }

    pub fn from(&self, start: usize) -> Self {
        self.part(start..self.span.len())
    }

    /// What follows a prefix, in any capitals.
    pub fn after(&self, prefix: &str) -> Option<Self> {
        self.as_str()
            .get(..prefix.len())?
            .eq_ignore_ascii_case(prefix)
            .then(|| self.from(prefix.len()))
    }

    /// What is inside, if it is all in one pair of brackets.
    pub fn inside(&self) -> Option<Self> {
        let text = self.as_str();
        let is_one =
            text.len() > 1 && text.starts_with(['(', '[', '{']) && text.ends_with([')', ']', '}']);
        (is_one && self.outside_brackets().nth(1).is_none()).then(|| self.part(1..text.len() - 1))
    }

    /// The places of characters that no bracket holds. An opening bracket is one of them.
    pub fn outside_brackets(&self) -> impl Iterator<Item = usize> + use<'t> {
        let mut depth = 0u32;
        self.as_str().char_indices().filter_map(move |(at, c)| {
            let is_outside = depth == 0;
            match c {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_outside.then_some(at)
        })
    }

    /// The pieces between separators, each with the separator before it. `separator` is given the
    /// text before and after a place, and says how long a separator starts there.
    fn split(&self, separator: impl Fn(&str, &str) -> Option<usize>) -> Vec<(&'t str, Self)> {
        let text = self.as_str();
        let (mut pieces, mut before) = (Vec::new(), 0..0);
        for at in self.outside_brackets() {
            if let Some(length) =
                (at >= before.end).then(|| separator(&text[..at], &text[at..])).flatten()
            {
                pieces.push((&text[before.clone()], self.part(before.end..at)));
                before = at..at + length;
            }
        }
        pieces.push((&text[before.clone()], self.from(before.end)));
        pieces
    }

    pub fn split_at_any(&self, separators: &[&str]) -> Vec<Self> {
        let found = |_: &str, rest: &str| {
            separators.iter().find(|each| rest.starts_with(**each)).map(|each| each.len())
        };
        self.split(found).into_iter().map(|(_, piece)| piece).collect()
    }

    /// The sides of `L = 2(a+1) = 2a + 2`.
    pub fn sides(&self) -> Vec<Self> {
        let equals = |before: &str, rest: &str| {
            let sign = [":=", "==", "="].into_iter().find(|sign| rest.starts_with(sign))?;
            (!before.ends_with(['<', '>'])).then_some(sign.len())
        };
        self.split(equals).into_iter().map(|(_, piece)| piece).collect()
    }

    pub fn clauses(&self) -> Vec<Clause<'t>> {
        let separator = |before: &str, rest: &str| {
            let is_stop = rest
                .strip_prefix('.')
                .is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace));
            if rest.starts_with([',', ';']) || (is_stop && !before.ends_with('.')) {
                return Some(1);
            }
            let is_word = |word: &&str| {
                rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
                    && rest[word.len()..].starts_with(char::is_whitespace)
            };
            let starts_word =
                before.chars().next_back().is_none_or(|c| c.is_whitespace() || ",;)".contains(c));
            OPENERS.into_iter().chain(["and"]).find(is_word).filter(|_| starts_word).map(str::len)
        };
        let mut clauses = Vec::new();
        for (before, passage) in
            self.split(separator).into_iter().filter(|(_, it)| !it.span.is_empty())
        {
            let (passage, aside) = passage.without_aside();
            clauses.push(Clause { passage, is_subordinate: before.len() > 1 && before != "and" });
            clauses.extend(aside.map(|passage| Clause { passage, is_subordinate: true }));
        }
        clauses
    }

    /// `2a + 2` and `a > 1`, from `2a + 2 (a > 1)`.
    fn without_aside(self) -> (Self, Option<Self>) {
        let last = self.outside_brackets().last().unwrap_or(0);
        let is_aside = |inside: &Self| {
            let text = inside.as_str();
            let compares = text.contains(['<', '>', '≤', '≥'])
                || text.contains("\\ge")
                || text.contains("\\le ");
            let word_before = self.as_str()[..last].split_whitespace().next_back();
            compares
                && !matches!(word_before, Some("not" | "or"))
                && self.as_str()[..last].ends_with(' ')
                && !self.as_str()[..last].contains(['<', '>', '≤', '≥'])
        };
        match self.from(last).inside().filter(is_aside) {
            Some(aside) => (self.part(0..last), Some(aside)),
            None => (self, None),
        }
    }
}
