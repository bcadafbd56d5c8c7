//! What stands inside a paragraph of Markdown: words, links, images, footnotes and mathematics.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag};

use super::convert::{Converter, Item};
use super::tree::Node;
use super::{images, mathematics};
use crate::base::diagnostic::Error;
use crate::publish::page::text::{Image, Span, Target, Text};
use crate::publish::tex::atom;
use crate::publish::writing::language::piece::{self, Piece, Segment};
use crate::publish::{mathml, tex};
use crate::study::plan::Format;

/// Of emphasis, links and footnotes inside one another.
const MAX_DEPTH: usize = 100;

impl Converter<'_> {
    pub(super) fn inline(&mut self, nodes: &[Node]) -> Text {
        let mut text = Text::default();
        self.depth += 1;
        nodes.iter().for_each(|node| self.add(node, &mut text));
        self.depth -= 1;
        text
    }

    pub(super) fn add(&mut self, node: &Node, text: &mut Text) {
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

    pub(super) fn add_words(&mut self, words: &str, span: &Range<usize>, text: &mut Text) {
        for part in piece::segments(words) {
            let words = match part {
                Segment::Text(words) => words.to_owned(),
                Segment::Handle(index)
                    if let Piece::Reference(name, origin) = self.session.piece(index) =>
                {
                    match self.state.resolve(name) {
                        Ok(target) => text.push(Span::Reference(target)),
                        // Only the host's own text can refer to another part.
                        Err(error) if self.state.is_part && self.session.is_complete() => {
                            let error = origin.blame(error);
                            self.session.problems.refuse(error);
                        }
                        Err(_) => {}
                    }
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
    pub(super) fn characters(&mut self, text: &str, show: fn(&Piece) -> Option<String>) -> String {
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

    pub(super) fn mathematics(
        &mut self,
        typed: &str,
        is_display: bool,
        span: &Range<usize>,
    ) -> String {
        let (mut latex, mut parts) = (String::new(), piece::segments(typed).peekable());
        while let Some(part) = parts.next() {
            let after = if let Some(Segment::Text(next)) = parts.peek() { next } else { "" };
            match part {
                Segment::Text(text) => latex += text,
                Segment::Handle(index) => match self.session.piece(index) {
                    piece if let Some(set) = piece.latex() => match piece.is_approximate() {
                        true => mathematics::push_approximate(
                            &mut latex,
                            &atom::between("", &set, after, false),
                        ),
                        false => latex += &atom::between(&latex, &set, after, true),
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
}
