//! Finds the front matter with which a Markdown file opens.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    /// Between rows of `---`.
    Yaml,
    /// Between rows of `+++`.
    Toml,
}

pub struct FrontMatter {
    pub language: Language,
    /// The bytes of the fence that opens it.
    pub opening: Range<usize>,
    /// The bytes of the row that closes it, if one does.
    pub closing: Option<Range<usize>>,
}

/// A byte-order mark and blank rows may come before it.
pub fn find(text: &str) -> Option<FrontMatter> {
    let rest = text.trim_start_matches('\u{feff}').trim_start();
    let (start, mut rows) = (text.len() - rest.len(), rest.split_inclusive('\n'));
    let first = rows.next()?;
    let (language, closers): (_, &[&str]) = match first.trim_end() {
        "---" => (Language::Yaml, &["---", "..."]),
        "+++" => (Language::Toml, &["+++"]),
        _ => return None,
    };
    let mut end = start + first.len();
    let closing = rows.find_map(|row| {
        end += row.len();
        closers.contains(&row.trim_end()).then(|| end - row.len()..end)
    });
    Some(FrontMatter { language, opening: start..start + first.trim_end().len(), closing })
}
