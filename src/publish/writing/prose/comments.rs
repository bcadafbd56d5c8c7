//! Finds a document's HTML comments, which are its author's private notes.

use super::regions::{Regions, Spans, masked};
use crate::base::diagnostic::{Error, Result};

/// The comments of a text, and the regions of the rest. `plain` is the text with its tags masked.
pub fn find(text: &str, mut plain: String) -> Result<(Spans, Regions)> {
    let mut comments = Vec::new();
    // What is inside one comment can make the next look like code, so this looks until none is left.
    let regions = loop {
        let (regions, known) = (Regions::of_markdown(&plain), comments.len());
        let mut next = 0;
        for (start, _) in plain.match_indices("<!--") {
            let is_code = regions.code.contains(start) && !regions.indented.contains(start);
            if start < next || is_code || text[..start].ends_with('\\') {
                continue;
            }
            let length = text[start + 2..].find("-->").ok_or_else(|| {
                let error = Error::new("this comment is never closed with `-->`");
                error.help("to show it, put it in code").at(start..start + 4)
            })?;
            next = start + length + 5;
            comments.push(start..next);
        }
        if comments.len() == known {
            break regions;
        }
        plain = masked(&plain, comments[known..].iter().cloned());
    };
    comments.sort_by_key(|comment| comment.start);
    // A comment on rows of its own leaves no blank row, which would end a table or a list.
    for comment in &mut comments {
        let before = text[..comment.start].trim_end_matches([' ', '\t']);
        let after = text[comment.end..].trim_start_matches([' ', '\t', '\r']);
        if (before.is_empty() || before.ends_with('\n')) && after.starts_with('\n') {
            *comment = before.len()..text.len() - after.len() + 1;
        }
    }
    Ok((Spans(comments), regions))
}
