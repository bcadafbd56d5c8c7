//! A tree of Markdown as the blocks of a page.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, Tag};

use super::regions::is_math_fence;
use super::state::State;
use super::tree::{Node, Tree};
use crate::base::diagnostic::Error;
use crate::base::exact::grouped;
use crate::publish::page::model::{Block, Table, TableColumn};
use crate::publish::page::text::{Span, Text};
use crate::publish::writing::calls::{Expanded, Session};
use crate::publish::writing::language::piece::{self, Piece, Placement, Segment};
use crate::study::plan::{Plan, Prose};

const MAX_TYPED_CELLS: usize = 200_000;

pub enum Item {
    Block(Block),
    Placement(Placement),
}

pub struct Converter<'a> {
    pub tree: &'a Tree<'a>,
    pub expanded: &'a Expanded,
    pub prose: &'a Prose,
    pub plan: &'a Plan,
    pub session: &'a mut Session,
    pub state: &'a mut State,
    /// The number of each footnote that has been marked, by its label.
    pub marked: &'a mut BTreeMap<String, usize>,
    /// Figures and tables cannot stand inside a sentence or a list's item, so they follow it.
    pub deferred: Vec<Item>,
    pub depth: usize,
}

impl Converter<'_> {
    /// One node from the top of the tree.
    pub fn items(mut self, node: &Node) -> Vec<Item> {
        let blocks = match node {
            Node::Element(Tag::Heading { level, .. }, children, _) => {
                vec![self.heading(children, *level as usize)]
            }
            Node::Element(Tag::List(start), items, _) => return self.list(*start, items),
            node => self.paragraphs(std::slice::from_ref(node)).into_iter().map(block).collect(),
        };
        blocks.into_iter().map(Item::Block).chain(self.deferred).collect()
    }

    /// Its id is empty unless it ends with `{#id}`.
    fn heading(&mut self, nodes: &[Node], level: usize) -> Block {
        if let Some((Node::Leaf(Event::Text(last), span), others)) = nodes.split_last()
            && let Some(Segment::Handle(index)) = piece::segments(last).last()
            && let Piece::Anchor(attributes) = self.session.piece(index).clone()
        {
            let (id, more) = attributes.split_once(' ').unwrap_or((&attributes, ""));
            if !more.trim().is_empty() {
                self.warn(
                    span.start,
                    "ids",
                    "of what stands in a heading's braces, only the id is read",
                );
            }
            let mut text = self.inline(others);
            self.add_words(last.trim_end_matches(&piece::handle(index)), span, &mut text);
            let id = id.replace(|c: char| !c.is_alphanumeric() && !"-_:.".contains(c), "-");
            return Block::Heading { text: text.trimmed(), level, id, is_named: true };
        }
        Block::Heading { text: self.inline(nodes), level, id: String::new(), is_named: false }
    }

    /// A list stops for an item's figure or table, and then counts on.
    fn list(mut self, mut start: Option<u64>, nodes: &[Node]) -> Vec<Item> {
        let (mut all, mut items) = (Vec::new(), Vec::new());
        for (number, node) in (1..).zip(nodes) {
            items.push(self.paragraphs(node.children()));
            if number == nodes.len() || !self.deferred.is_empty() {
                let next = start.map(|start| start + items.len() as u64);
                let list = Span::List { start, items: std::mem::take(&mut items) };
                all.push(Item::Block(Block::Passage(Text::of(list))));
                all.append(&mut self.deferred);
                start = next;
            }
        }
        all
    }

    /// Each paragraph, formula, list and so on as a text of its own.
    pub(super) fn paragraphs(&mut self, nodes: &[Node]) -> Vec<Text> {
        let (mut paragraphs, mut running) = (Vec::new(), Text::default());
        self.depth += 1;
        for node in nodes {
            let apart = match node {
                Node::Element(Tag::Paragraph | Tag::HtmlBlock, children, _) => {
                    self.paragraphs(children)
                }
                Node::Element(Tag::Heading { .. }, children, _) => {
                    vec![Text::default().strong(self.inline(children))]
                }
                Node::Element(Tag::BlockQuote(_), children, _) => {
                    vec![Text::of(Span::Quotation(self.paragraphs(children)))]
                }
                Node::Element(Tag::List(start), items, _) => {
                    let items = items.iter().map(|item| self.paragraphs(item.children())).collect();
                    vec![Text::of(Span::List { start: *start, items })]
                }
                Node::Element(Tag::CodeBlock(kind), rows, span) => {
                    vec![Text::of(self.code_block(kind, rows, span))]
                }
                Node::Element(Tag::Table(alignments), rows, span) => {
                    let table = self.table(alignments, rows, span);
                    self.deferred.push(Item::Block(Block::Table(table)));
                    Vec::new()
                }
                Node::Leaf(Event::DisplayMath(latex), span) => {
                    vec![Text::of(Span::DisplayMath(self.mathematics(latex, true, span)))]
                }
                Node::Leaf(Event::Rule, _) => vec![Text::of(Span::Rule)],
                node => {
                    self.add(node, &mut running);
                    continue;
                }
            };
            paragraphs.extend([std::mem::take(&mut running)].into_iter().chain(apart));
        }
        self.depth -= 1;
        let all = paragraphs.into_iter().chain([running]).map(Text::trimmed);
        let is_break = |text: &Text| {
            text.spans.iter().all(|it| matches!(it, Span::Plain(_))) && text.words() == r"\newpage"
        };
        all.filter(|text| !text.spans.is_empty())
            .map(|text| if is_break(&text) { Text::of(Span::PageBreak) } else { text })
            .collect()
    }

    fn code_block(&mut self, kind: &CodeBlockKind, rows: &[Node], span: &Range<usize>) -> Span {
        let code: String = rows
            .iter()
            .map(|row| if let Node::Leaf(Event::Text(text), _) = row { &**text } else { "" })
            .collect();
        let language = match kind {
            _ if is_math_fence(kind) => {
                return Span::DisplayMath(self.mathematics(&code, true, span));
            }
            CodeBlockKind::Fenced(info) => info.split(' ').next().unwrap_or_default(),
            CodeBlockKind::Indented => "text",
        };
        Span::CodeBlock {
            code: self.characters(code.trim_end_matches('\n'), Piece::text),
            language: self.characters(language, Piece::text),
        }
    }

    fn table(&mut self, alignments: &[Alignment], rows: &[Node], span: &Range<usize>) -> Table {
        let width = alignments.len();
        if rows.len() * width > MAX_TYPED_CELLS {
            let limit = grouped(MAX_TYPED_CELLS);
            let error = Error::new(format!("this table passes the limit of {limit} cells"));
            self.refuse(error.help("split it"), span.start..span.start + 1);
            return Table::default();
        }
        let cells = |row: &Node| {
            let mut cells =
                Vec::from_iter(row.children().iter().map(|it| self.inline(it.children())));
            cells.resize(width, Text::default());
            cells
        };
        let mut rows: Vec<Vec<Text>> = rows.iter().map(cells).collect();
        let heading = rows.remove(0);
        let has_numbers = |column: usize| {
            let is_number = |cell: &Text| {
                cell.words().chars().all(|c| c.is_numeric() || ",./−-≈×% \u{a0}⁻".contains(c))
            };
            rows.iter().all(|row| is_number(&row[column]))
        };
        let column = |(index, (label, alignment)): (usize, (Text, &Alignment))| TableColumn {
            label,
            is_number: *alignment == Alignment::Right
                || *alignment == Alignment::None && has_numbers(index),
        };
        let columns = heading.into_iter().zip(alignments).enumerate().map(column).collect();
        self.state.typed_tables += 1;
        Table {
            name: format!("typed-{}", self.state.typed_tables),
            columns,
            rows,
            keys: 1,
            ..Table::default()
        }
    }

    pub(super) fn refuse(&mut self, error: Error, span: Range<usize>) {
        self.session.problems.refuse_at(self.prose, self.expanded.source_span(span), error);
    }

    pub(super) fn warn(&mut self, at: usize, kind: &'static str, message: &str) {
        self.session.problems.warn(&self.prose.source, self.expanded.source_of(at), kind, message);
    }
}

fn block(text: Text) -> Block {
    match &text.spans[..] {
        [Span::DisplayMath(_) | Span::CodeBlock { .. }] => Block::Display(text),
        [
            Span::List { .. } | Span::Quotation(_) | Span::Rule | Span::PageBreak | Span::Image(_),
        ] => Block::Passage(text),
        _ => Block::Paragraph(text),
    }
}
