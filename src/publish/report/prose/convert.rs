//! A tree of Markdown as the blocks of a page.

use std::collections::BTreeMap;
use std::ops::Range;

use pulldown_cmark::{Alignment, CodeBlockKind, Event, LinkType, Tag};

use super::regions::is_math_fence;
use super::state::State;
use super::tree::{Node, Tree};
use super::{images, mathematics};
use crate::base::diagnostic::Error;
use crate::base::exact::grouped;
use crate::publish::report::calls::piece::{self, Piece, Placement, Segment};
use crate::publish::report::calls::{Expanded, Session};
use crate::publish::report::model::{Block, Table, TableColumn};
use crate::publish::report::text::{Image, Span, Target, Text};
use crate::publish::{mathml, tex};
use crate::study::plan::{Format, Plan, Prose};

/// Of emphasis, links and footnotes inside one another.
const MAX_DEPTH: usize = 100;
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
    fn paragraphs(&mut self, nodes: &[Node]) -> Vec<Text> {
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
        all.filter(|text| !text.spans.is_empty()).collect()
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

    fn inline(&mut self, nodes: &[Node]) -> Text {
        let mut text = Text::default();
        self.depth += 1;
        nodes.iter().for_each(|node| self.add(node, &mut text));
        self.depth -= 1;
        text
    }

    fn add(&mut self, node: &Node, text: &mut Text) {
        let markdown = &*self.expanded.text;
        let span = match node {
            Node::Element(Tag::Emphasis, children, _) => Span::Emphasis(self.inline(children)),
            Node::Element(Tag::Strong, children, _) => Span::Strong(self.inline(children)),
            Node::Element(Tag::Link { dest_url, link_type, .. }, children, _) => {
                let scheme = if *link_type == LinkType::Email { "mailto:" } else { "" };
                let url = format!("{scheme}{}", self.characters(dest_url, Piece::in_address));
                Span::Link { text: self.inline(children), url }
            }
            Node::Element(Tag::Image { dest_url, .. }, children, span) => {
                let description = self.inline(children).words();
                Span::Image(self.image(dest_url, description, span))
            }
            Node::Element(_, children, _) => {
                return children.iter().for_each(|child| self.add(child, text));
            }
            Node::Leaf(Event::Text(set), span)
                if let typed = &markdown[span.clone()]
                    && typed != &**set
                    && typed.chars().all(|c| "'\"-.".contains(c)) =>
            {
                Span::Punctuation { typed: typed.to_owned(), set: set.to_string() }
            }
            Node::Leaf(
                Event::Text(words) | Event::Html(words) | Event::InlineHtml(words),
                span,
            ) => {
                return self.add_words(words, span, text);
            }
            // As in pandoc, `$5-$10` is money.
            Node::Leaf(Event::InlineMath(amount), span)
                if amount.starts_with(|c: char| c.is_ascii_digit())
                    && markdown[span.end..].starts_with(|c: char| c.is_ascii_digit()) =>
            {
                return self.add_words(&markdown[span.clone()], span, text);
            }
            Node::Leaf(Event::Code(code), _) => Span::Code(self.characters(code, Piece::text)),
            Node::Leaf(Event::InlineMath(latex) | Event::DisplayMath(latex), span) => {
                Span::Math(self.mathematics(latex, false, span))
            }
            Node::Leaf(Event::FootnoteReference(label), span) => {
                self.note(&label.to_lowercase(), span)
            }
            Node::Leaf(Event::HardBreak, _) => Span::LineBreak,
            Node::Leaf(..) => Span::Plain(" ".to_owned()),
        };
        text.push(span);
    }

    fn image(&mut self, url: &str, description: String, span: &Range<usize>) -> Image {
        if let [Segment::Handle(index)] = piece::segments(url).collect::<Vec<_>>()[..]
            && let Piece::Path(target @ Target::Figure(name), _) = self.session.piece(index)
        {
            let printed = Some(format!("figures/{name}.pdf"));
            return Image { description, path: target.file(self.plan), printed };
        }
        let start = span.start + self.expanded.text[span.clone()].rfind(url).unwrap_or(0);
        let origin = self.prose.origin_at(self.expanded.source_span(start..start + url.len()));
        let url = self.characters(url, Piece::in_address);
        images::place(&url, description.clone(), &origin, self.plan, &mut self.state.images)
            .unwrap_or_else(|error| {
                // A file's name may hold a result that this pass does not know.
                if self.session.is_complete()
                    || !self.expanded.text[span.clone()].contains(piece::is_reserved)
                {
                    self.session.problems.refuse(origin.blame(error));
                }
                Image { description, path: url, printed: None }
            })
    }

    fn note(&mut self, label: &str, span: &Range<usize>) -> Span {
        if let Some(&number) = self.marked.get(label) {
            return Span::Note { number, text: Text::default(), is_repeat: true };
        }
        if self.depth > MAX_DEPTH {
            let error = Error::new(format!("footnotes nest past the limit of {MAX_DEPTH} levels"));
            self.refuse(error.help("cite this one from the text"), span.clone());
            return Span::Plain(String::new());
        }
        self.state.notes.push(Text::default());
        let number = self.state.notes.len();
        self.marked.insert(label.to_owned(), number);
        let mut text = Text::default();
        for paragraph in self.paragraphs(self.tree.notes.get(label).map_or(&[], Vec::as_slice)) {
            for span in [Span::Plain(" ".to_owned())].into_iter().chain(paragraph.spans) {
                text.push(if let Span::DisplayMath(latex) = span {
                    Span::Math(latex)
                } else {
                    span
                });
            }
        }
        self.state.notes[number - 1] = text.clone().trimmed();
        Span::Note { number, text: text.trimmed(), is_repeat: false }
    }

    fn add_words(&mut self, words: &str, span: &Range<usize>, text: &mut Text) {
        for part in piece::segments(words) {
            let words = match part {
                Segment::Text(words) => words.to_owned(),
                Segment::Handle(index)
                    if let Piece::Reference(name, _) = self.session.piece(index) =>
                {
                    text.spans.extend(self.state.resolve(name).ok().map(Span::Reference));
                    continue;
                }
                Segment::Handle(index) => {
                    if let Piece::Anchor(_) = self.session.piece(index) {
                        self.warn(
                            span.start,
                            "ids",
                            "only a heading takes an id, so this is shown as text",
                        );
                    }
                    self.shown(index, Piece::text)
                }
                Segment::Mark(_) | Segment::Fragment => continue,
            };
            text.push(Span::Plain(words.replace('\n', " ")));
        }
    }

    /// Text that can hold no markup, with each piece as `show` writes it.
    fn characters(&mut self, text: &str, show: fn(&Piece) -> Option<String>) -> String {
        let part = |part| match part {
            Segment::Text(text) => text.to_owned(),
            Segment::Handle(index) => self.shown(index, show),
            Segment::Mark(_) | Segment::Fragment => String::new(),
        };
        piece::segments(text).map(part).collect()
    }

    /// One piece, where only characters can stand. A block waits for the end of the paragraph.
    fn shown(&mut self, index: usize, show: impl Fn(&Piece) -> Option<String>) -> String {
        let piece = self.session.piece(index);
        match piece {
            Piece::Placement(placement, _) => {
                self.deferred.push(Item::Placement(placement.clone()))
            }
            Piece::Path(target, _) => return target.file(self.plan),
            Piece::Anchor(id) => return format!("{{#{id}}}"),
            Piece::Reference(_, origin) => {
                let error =
                    Error::new("a reference cannot stand in code, mathematics or an address");
                let error = origin.blame(error.help("put it in the sentence"));
                self.session.problems.refuse(error);
            }
            _ => return show(piece).unwrap_or_default(),
        }
        String::new()
    }

    fn mathematics(&mut self, typed: &str, is_display: bool, span: &Range<usize>) -> String {
        let (mut latex, mut parts) = (String::new(), piece::segments(typed).peekable());
        while let Some(part) = parts.next() {
            let after = if let Some(Segment::Text(next)) = parts.peek() { next } else { "" };
            match part {
                Segment::Text(text) => latex += text,
                Segment::Handle(index) => match self.session.piece(index) {
                    piece if let Some(set) = piece.latex(after) => match piece.is_approximate() {
                        true => mathematics::push_approximate(&mut latex, &set),
                        // One group, so that it can be an exponent.
                        false if piece.is_bracketed_before(after) => latex += &set,
                        false => latex += &format!("{{{set}}}"),
                    },
                    _ => latex += &tex::text(&self.shown(index, Piece::text)),
                },
                Segment::Mark(_) | Segment::Fragment => {}
            }
        }
        let latex = mathematics::normalised(latex.trim());
        if let Some(name) =
            mathematics::beyond_amsmath(&latex).filter(|_| self.plan.writes(Format::Latex))
        {
            self.warn(
                span.start,
                "packages",
                &format!("report.tex loads no package that defines `{name}`"),
            );
        }
        // A host that `fill` writes for has its own typesetter.
        if let Some(Err(error)) = self.plan.has_pages().then(|| mathml::convert(&latex, is_display))
        {
            let start = self.expanded.text[span.clone()].find(&latex).map(|at| span.start + at);
            let inner = start.zip(error.span()).map(|(start, at)| start + at.start..start + at.end);
            self.refuse(error, inner.unwrap_or(span.clone()));
        }
        latex
    }

    fn refuse(&mut self, error: Error, span: Range<usize>) {
        self.session.problems.refuse_at(self.prose, self.expanded.source_span(span), error);
    }

    fn warn(&mut self, at: usize, kind: &'static str, message: &str) {
        self.session.problems.warn(&self.prose.source, self.expanded.source_of(at), kind, message);
    }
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
