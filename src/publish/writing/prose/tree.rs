//! Markdown as a tree.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::regions::OPTIONS;
use crate::base::diagnostic::{Error, Result};

const MAX_DEPTH: usize = 64;

/// Each has its span in the Markdown.
pub enum Node<'a> {
    Element(Tag<'a>, Vec<Node<'a>>, Range<usize>),
    Leaf(Event<'a>, Range<usize>),
}

pub struct Tree<'a> {
    pub nodes: Vec<Node<'a>>,
    /// The footnotes, by their labels in small letters.
    pub notes: BTreeMap<String, Vec<Node<'a>>>,
}

impl<'a> Node<'a> {
    pub fn children(&self) -> &[Self] {
        if let Self::Element(_, children, _) = self { children } else { &[] }
    }
}

/// An error has its span in the Markdown.
pub fn parse(markdown: &str) -> Result<Tree<'_>> {
    let (mut open, mut nodes, mut notes) = (Vec::new(), Vec::new(), BTreeMap::new());
    for (event, span) in
        Parser::new_ext(markdown, OPTIONS | Options::ENABLE_SMART_PUNCTUATION).into_offset_iter()
    {
        match event {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(Error::new(format!(
                    "lists, quotations and emphasis nest past the limit of {MAX_DEPTH}"
                ))
                .help("flatten them")
                .at(span.start..span.start + 1));
            }
            Event::Start(tag) => open.push((tag, std::mem::take(&mut nodes))),
            Event::End(_) => {
                let Some((tag, outer)) = open.pop() else { continue };
                match (tag, std::mem::replace(&mut nodes, outer)) {
                    (Tag::FootnoteDefinition(label), children) => {
                        _ = notes.entry(label.to_lowercase()).or_insert(children)
                    }
                    (tag, children) => nodes.push(Node::Element(tag, children, span)),
                }
            }
            leaf => nodes.push(Node::Leaf(leaf, span)),
        }
    }
    Ok(Tree { nodes, notes })
}
