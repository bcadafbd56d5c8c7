//! A tree of Markdown as the blocks of a page.

use std::collections::BTreeMap;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag};

use super::images;
use super::piece::{self, Numeral, Part, Piece, Placement};
use super::state::State;
use super::tree::{Node, Tree};
use crate::base::diagnostic::Result;
use crate::publish::report::model::{Block, Table, TableColumn};
use crate::publish::report::text::{Span, Text};
use crate::study::plan::{Plan, Prose};

pub enum Item {
    Block(Block),
    Placement(Placement),
}

pub struct Converter<'a> {
    pub tree: &'a Tree<'a>,
    pub pieces: &'a [Piece],
    pub prose: &'a Prose,
    pub plan: &'a Plan,
    pub state: &'a mut State,
    /// The number of each footnote that has been marked, by its label.
    pub marked: &'a mut BTreeMap<String, usize>,
    /// Figures and tables cannot stand inside a sentence or a list's item, so they follow it.
    pub deferred: Vec<Item>,
}

impl Converter<'_> {
    /// One node from the top of the tree.
    pub fn items(mut self, node: &Node) -> Result<Vec<Item>> {
        let blocks = match node {
            Node::Element(Tag::Heading { level, .. }, children) => {
                vec![Block::Heading {
                    text: self.inline(children)?,
                    level: *level as usize,
                    id: String::new(),
                }]
            }
            Node::Element(Tag::List(start), items) => return self.list(*start, items),
            node => self.paragraphs(std::slice::from_ref(node))?.into_iter().map(block).collect(),
        };
        Ok(blocks.into_iter().map(Item::Block).chain(self.deferred).collect())
    }

    /// A list stops for an item's figure or table, and then counts on.
    fn list(mut self, mut start: Option<u64>, nodes: &[Node]) -> Result<Vec<Item>> {
        let (mut all, mut items) = (Vec::new(), Vec::new());
        for (number, node) in (1..).zip(nodes) {
            items.push(self.paragraphs(children(node))?);
            if number == nodes.len() || !self.deferred.is_empty() {
                let next = start.map(|start| start + items.len() as u64);
                let list = Span::List { start, items: std::mem::take(&mut items) };
                all.push(Item::Block(Block::Passage(Text::of(list))));
                all.append(&mut self.deferred);
                start = next;
            }
        }
        Ok(all)
    }

    /// Each paragraph, formula, list and so on as a text of its own.
    fn paragraphs(&mut self, nodes: &[Node]) -> Result<Vec<Text>> {
        let (mut paragraphs, mut running) = (Vec::new(), Text::default());
        for node in nodes {
            let apart = match node {
                Node::Element(Tag::Paragraph | Tag::HtmlBlock, children) => {
                    self.paragraphs(children)?
                }
                Node::Element(Tag::Heading { .. }, children) => {
                    vec![Text::default().strong(self.inline(children)?)]
                }
                Node::Element(Tag::BlockQuote(_), children) => {
                    vec![Text::of(Span::Quotation(self.paragraphs(children)?))]
                }
                Node::Element(Tag::List(start), items) => {
                    let items = items
                        .iter()
                        .map(|item| self.paragraphs(children(item)))
                        .collect::<Result<_>>()?;
                    vec![Text::of(Span::List { start: *start, items })]
                }
                Node::Element(Tag::CodeBlock(kind), rows) => {
                    let language = if let CodeBlockKind::Fenced(info) = kind {
                        info.split(' ').next()
                    } else {
                        None
                    };
                    let code: String = rows
                        .iter()
                        .map(
                            |row| {
                                if let Node::Leaf(Event::Text(text), _) = row { text } else { "" }
                            },
                        )
                        .collect();
                    vec![Text::of(Span::CodeBlock {
                        code: code.trim_end_matches('\n').to_owned(),
                        language: language.unwrap_or("text").to_owned(),
                    })]
                }
                Node::Element(Tag::Table(alignments), rows) => {
                    let table = self.table(alignments, rows)?;
                    self.deferred.push(Item::Block(Block::Table(table)));
                    Vec::new()
                }
                Node::Leaf(Event::DisplayMath(latex), _) => {
                    vec![Text::of(Span::DisplayMath(self.mathematics(latex)))]
                }
                Node::Leaf(Event::Rule, _) => vec![Text::of(Span::Rule)],
                node => {
                    self.add(node, &mut running)?;
                    continue;
                }
            };
            paragraphs.extend([std::mem::take(&mut running)].into_iter().chain(apart));
        }
        Ok(paragraphs
            .into_iter()
            .chain([running])
            .map(Text::trimmed)
            .filter(|text| !text.spans.is_empty())
            .collect())
    }

    fn table(&mut self, alignments: &[Alignment], rows: &[Node]) -> Result<Table> {
        let cells = |row| children(row).iter().map(|cell| self.inline(children(cell))).collect();
        let mut rows: Vec<Vec<Text>> = rows.iter().map(cells).collect::<Result<_>>()?;
        let heading = rows.remove(0);
        let has_numbers = |column: usize| {
            let is_number = |cell: &Text| {
                cell.words().chars().all(|c| c.is_numeric() || ",./−-≈×% \u{a0}⁻".contains(c))
            };
            rows.iter().all(|row| row.get(column).is_none_or(is_number))
        };
        let column = |(index, (label, alignment)): (usize, (Text, &Alignment))| TableColumn {
            label,
            is_number: *alignment == Alignment::Right
                || *alignment == Alignment::None && has_numbers(index),
        };
        let columns = heading.into_iter().zip(alignments).enumerate().map(column).collect();
        self.state.typed_tables += 1;
        Ok(Table {
            name: format!("typed-{}", self.state.typed_tables),
            columns,
            rows,
            keys: 1,
            ..Table::default()
        })
    }

    fn inline(&mut self, nodes: &[Node]) -> Result<Text> {
        let mut text = Text::default();
        nodes.iter().try_for_each(|node| self.add(node, &mut text))?;
        Ok(text)
    }

    fn add(&mut self, node: &Node, text: &mut Text) -> Result<()> {
        let span = match node {
            Node::Element(Tag::Emphasis, children) => Span::Emphasis(self.inline(children)?),
            Node::Element(Tag::Strong, children) => Span::Strong(self.inline(children)?),
            Node::Element(Tag::Link { dest_url, link_type, .. }, children) => {
                let scheme =
                    if *link_type == pulldown_cmark::LinkType::Email { "mailto:" } else { "" };
                Span::Link {
                    text: self.inline(children)?,
                    url: format!("{scheme}{}", self.words(dest_url).words()),
                }
            }
            Node::Element(Tag::Image { dest_url, .. }, children) => {
                let description = self.inline(children)?.words();
                Span::Image(images::place(
                    dest_url,
                    description,
                    self.prose,
                    self.plan,
                    &mut self.state.images,
                )?)
            }
            Node::Element(_, children) => {
                return children.iter().try_for_each(|child| self.add(child, text));
            }
            Node::Leaf(Event::Text(set), typed)
                if *typed != &**set && typed.chars().all(|c| "'\"-.".contains(c)) =>
            {
                Span::Punctuation { typed: (*typed).to_owned(), set: set.to_string() }
            }
            Node::Leaf(Event::Text(words) | Event::Html(words) | Event::InlineHtml(words), _) => {
                self.words(words).spans.into_iter().for_each(|span| text.push(span));
                return Ok(());
            }
            Node::Leaf(Event::Code(code), _) => Span::Code(code.to_string()),
            Node::Leaf(Event::InlineMath(latex) | Event::DisplayMath(latex), _) => {
                Span::Math(self.mathematics(latex).replace('\n', " "))
            }
            Node::Leaf(Event::FootnoteReference(label), _) => self.note(&label.to_lowercase())?,
            Node::Leaf(Event::HardBreak, _) => Span::LineBreak,
            Node::Leaf(..) => Span::Plain(" ".to_owned()),
        };
        text.push(span);
        Ok(())
    }

    fn note(&mut self, label: &str) -> Result<Span> {
        if let Some(&number) = self.marked.get(label) {
            return Ok(Span::Note { number, text: Text::default(), is_repeat: true });
        }
        self.state.notes.push(Text::default());
        let number = self.state.notes.len();
        self.marked.insert(label.to_owned(), number);
        let mut text = Text::default();
        for paragraph in self.paragraphs(self.tree.notes.get(label).map_or(&[], Vec::as_slice))? {
            for span in [Span::Plain(" ".to_owned())].into_iter().chain(paragraph.spans) {
                text.push(if let Span::DisplayMath(latex) = span {
                    Span::Math(latex.replace('\n', " "))
                } else {
                    span
                });
            }
        }
        self.state.notes[number - 1] = text.clone().trimmed();
        Ok(Span::Note { number, text: text.trimmed(), is_repeat: false })
    }

    fn words(&mut self, words: &str) -> Text {
        let mut text = Text::default();
        for part in piece::parts(words) {
            match part {
                Part::Text(words) => text.push(Span::Plain(words.replace('\n', " "))),
                Part::Handle(index) => match self.pieces.get(index) {
                    Some(Piece::Number(numeral)) => text.push(Span::Plain(numeral.in_prose())),
                    Some(Piece::Factors(factors)) => {
                        text.push(Span::Plain(factors.typeset(usize::MAX)))
                    }
                    Some(Piece::Words(words)) => text.push(Span::Plain(words.clone())),
                    Some(Piece::Reference(name)) => {
                        text.spans.extend(self.state.resolve(name).ok().map(Span::Reference))
                    }
                    Some(Piece::Placement(placement)) => {
                        self.deferred.push(Item::Placement(placement.clone()))
                    }
                    None => {}
                },
            }
        }
        text
    }

    fn mathematics(&mut self, latex: &str) -> String {
        let (mut set, mut parts) = (String::new(), piece::parts(latex).peekable());
        while let Some(part) = parts.next() {
            let is_base = matches!(parts.peek(), Some(Part::Text(next)) if next.trim_start().starts_with(['^', '!']));
            match part {
                Part::Text(latex) => set += latex,
                Part::Handle(index)
                    if let Some(Piece::Factors(factors)) = self.pieces.get(index) =>
                {
                    let (open, close) = if is_base { ("(", ")") } else { ("{", "}") };
                    set += &format!("{open}{}{close}", factors.latex());
                }
                Part::Handle(index)
                    if let Some(Piece::Number(numeral)) = self.pieces.get(index) =>
                {
                    set = with_numeral(&set, numeral, is_base);
                }
                Part::Handle(index) => {
                    set += &format!(r"\text{{{}}}", self.words(&piece::handle(index)).words());
                }
            }
        }
        unnumbered(set.trim())
    }
}

/// The mathematics so far, and then the number. If that is rounded, `≈` takes the place of `=`.
fn with_numeral(before: &str, numeral: &Numeral, is_base: bool) -> String {
    let number = match is_base && !numeral.is_atom() {
        true => format!(r"\left({}\right)", numeral.in_mathematics()),
        false => numeral.in_mathematics(),
    };
    let stem = ["=", r"\approx"].iter().find_map(|sign| before.trim_end().strip_suffix(sign));
    match (numeral.is_marked(), stem) {
        (false, _) => format!("{before}{number}"),
        (true, Some(stem)) => format!(r"{stem}\approx {number}"),
        (true, None) => format!(r"{before}{{\approx {number}}}"),
    }
}

/// A browser would count each display from 1, so only a `\tag` gives a number. Labels go too, since
/// LaTeX refuses them on rows that have none.
fn unnumbered(latex: &str) -> String {
    let mut pieces = latex.split(r"\label{");
    let first = pieces.next().unwrap_or_default().to_owned();
    let latex =
        pieces.fold(first, |kept, piece| kept + piece.split_once('}').unzip().1.unwrap_or(piece));
    // The typesetter has no `multline*`.
    ["equation", "align", "gather"]
        .iter()
        .fold(latex.replace("{multline}", "{gather}"), |latex, name| {
            latex.replace(&format!("{{{name}}}"), &format!("{{{name}*}}"))
        })
}

fn children<'a>(node: &'a Node<'a>) -> &'a [Node<'a>] {
    if let Node::Element(_, children) = node { children } else { &[] }
}

fn block(text: Text) -> Block {
    match &text.spans[..] {
        [Span::DisplayMath(_) | Span::CodeBlock { .. }] => Block::Display(text),
        [Span::List { .. } | Span::Quotation(_) | Span::Rule | Span::Image(_)] => {
            Block::Passage(text)
        }
        _ => Block::Paragraph(text),
    }
}
