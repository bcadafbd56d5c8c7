//! What other programs find in the prose of Markdown and HTML: mathematics, the tags of a site's
//! templates, and addresses.

use std::collections::{HashMap, HashSet};

use super::latex::{self, DISPLAYS};
use super::map::{Map, Place, Reader, ends_paragraph, run_of, through};
use crate::publish::render::Host;

/// Liquid's blocks that hold no prose.
const BLOCKS: [(&str, Place); 4] = [
    ("raw", Place::LeftAlone),
    ("comment", Place::LeftAlone),
    ("highlight", Place::LeftAlone),
    ("capture", Place::Program(Reader::Unknown)),
];

struct Overlay<'a> {
    map: &'a mut Map,
    text: &'a str,
    host: Host,
    /// For each closer, the byte up to which it is known to be missing.
    missing: HashMap<&'static str, usize>,
}

pub fn paint(map: &mut Map, text: &str, body: usize, host: Host) {
    let mut overlay = Overlay { map, text, host, missing: HashMap::new() };
    overlay.paint_blocks(body);
    let mut next = body;
    for (at, _) in text.match_indices(['$', '\\', '{', ':']) {
        let is_prose = matches!(
            overlay.map.at(at),
            Place::Sentence | Place::HtmlSentence | Place::Program(Reader::Unknown)
        );
        if at >= next && is_prose {
            next = overlay.paint_from(at).unwrap_or(at + 1);
        }
    }
}

/// The first word of a tag such as `{%- raw %}` or `{{< /note >}}`.
fn first_word(tag: &str) -> &str {
    let inside = tag.trim_start_matches(['{', '%', '<', '-', ' ']);
    &inside[..run_of(inside, |c| c.is_alphanumeric() || "/_-".contains(c))]
}

impl Overlay<'_> {
    /// What lies between two tags that pair. A site's templates are run before its Markdown is read.
    fn paint_blocks(&mut self, body: usize) {
        let starts = self.text.match_indices('{').map(|(at, _)| at).filter(|&at| at >= body);
        let is_tag =
            |at: &usize| self.text[*at..].starts_with("{%") || self.text[*at..].starts_with("{{<");
        let tags =
            Vec::from_iter(starts.filter(is_tag).map(|at| (at, first_word(&self.text[at..]))));
        let words = HashSet::<&str>::from_iter(tags.iter().map(|(_, word)| *word));
        let mut open: Option<(usize, String, Place)> = None;
        for (at, word) in tags {
            if let Some((start, _, place)) = open.take_if(|(_, closer, _)| closer == word) {
                self.map.paint_over(start..at, place);
            } else if open.is_none() && !self.map.at(at).is_left_alone() {
                let (closer, place) = match BLOCKS.iter().find(|(name, _)| *name == word) {
                    Some((_, place)) if words.contains(&*format!("end{word}")) => {
                        (format!("end{word}"), *place)
                    }
                    _ => (format!("/{word}"), Place::Program(Reader::Unknown)),
                };
                open = words.contains(&*closer).then_some((at, closer, place));
            }
        }
    }

    /// Paints what starts at this byte, and says where it ends.
    fn paint_from(&mut self, at: usize) -> Option<usize> {
        let (rest, is_pandoc) = (&self.text[at..], self.host == Host::Quarto);
        let environment = rest.strip_prefix(r"\begin{").and_then(|name| {
            DISPLAYS.split(' ').find(|known| {
                name.strip_prefix(known).is_some_and(|end| end.starts_with(['*', '}']))
            })
        });
        let (opener, closer) = match rest.get(..2).unwrap_or(rest) {
            _ if environment.is_some() => {
                let end = at + through(rest, &format!(r"\end{{{}", environment?));
                latex::paint(self.map, self.text, at..end, Place::Sentence);
                return Some(end);
            }
            "$$" => ("$$", "$$"),
            r"\(" if !is_pandoc => (r"\(", r"\)"),
            r"\[" if !is_pandoc => (r"\[", r"\]"),
            r"\$" | r"\{" => return Some(at + 2),
            _ if rest.starts_with('$') => ("$", "$"),
            _ if rest.starts_with('{') => {
                let end = self.closing(at + 1, "}")?;
                return self.paint_tag(at, end);
            }
            _ if rest.starts_with("://") => {
                return self.paint_tag(at, at + run_of(rest, |c| !c.is_whitespace() && c != '<'));
            }
            _ => return None,
        };
        let start = at + opener.len();
        let end = self.closing(start, closer)?;
        let (inside, after) = (&self.text[start..end], &self.text[end + closer.len()..]);
        let has_signs = inside.contains(['\\', '^', '_', '=']);
        let is_mathematics = match opener {
            // As in pandoc, `$5 or $7` is money. MathJax also takes dollars with spaces inside.
            "$" => {
                !after.starts_with(|c: char| c.is_ascii_digit())
                    && (inside.trim() == inside || has_signs)
            }
            r"\[" => {
                has_signs || inside.split(|c: char| !c.is_alphabetic()).all(|word| word.len() < 3)
            }
            _ => true,
        };
        is_mathematics.then(|| {
            latex::paint(self.map, self.text, start..end, Place::Mathematics);
            end + closer.len()
        })
    }

    fn paint_tag(&mut self, start: usize, end: usize) -> Option<usize> {
        self.map.paint_over(start..end, Place::Program(Reader::Tag));
        Some(end)
    }

    /// Where the next `closer` of this paragraph is, outside any braces.
    fn closing(&mut self, start: usize, closer: &'static str) -> Option<usize> {
        if self.missing.get(closer).is_some_and(|&until| start < until) {
            return None;
        }
        let (mut depth, mut is_escaped, mut end) = (0usize, false, self.text.len());
        for (offset, character) in self.text[start..].char_indices() {
            let (at, rest) = (start + offset, &self.text[start + offset..]);
            let is_hidden = self.map.at(at).is_left_alone()
                || self.map.at(at) == Place::Program(Reader::Script);
            if ends_paragraph(rest) && closer != "}" || is_hidden && closer == "$" {
                end = at;
                break;
            }
            // In Markdown, `\\)` is how `\)` is often written.
            if depth == 0 && rest.starts_with(closer) && (!is_escaped || closer.starts_with('\\')) {
                return Some(at);
            }
            match (character, is_escaped) {
                ('{', false) => depth += 1,
                ('}', false) => depth = depth.saturating_sub(1),
                _ => {}
            }
            is_escaped = character == '\\' && !is_escaped;
        }
        self.missing.insert(closer, end);
        None
    }
}
