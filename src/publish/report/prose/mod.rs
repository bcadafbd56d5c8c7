//! A user's Markdown, with calls in it, as blocks.
//!
//! `shield` checks the mathematics and hides its braces; `calls` runs tera over the rest; `tree`
//! parses the Markdown that comes out; and `convert` puts each call's result in its place.

mod arguments;
mod calls;
mod convert;
mod filters;
mod functions;
mod images;
mod piece;
mod shield;
mod state;
mod tree;
mod variables;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tera::Context;

use super::model::{Block, Page};
use super::text::{Span, Target, Text};
use crate::base::diagnostic::{Error, Result};
use crate::study::ask::Asker;
use crate::study::plan::{Format, PlacedClaim, Plan, Prose};
use calls::{Expanded, Fault};
use convert::{Converter, Item};
use functions::Functions;
use piece::{Part, Piece};
use state::State;

pub use images::image_paths;
pub use piece::Placement;

/// Makes the blocks that a call places.
type Placer<'p> = &'p mut dyn FnMut(&mut Composer, &Placement) -> Result<Vec<Block>>;

/// Turns all the prose of one page into blocks.
pub struct Composer<'a> {
    plan: &'a Plan,
    functions: Arc<Functions>,
    state: State,
}

impl<'a> Composer<'a> {
    pub fn new(plan: &'a Plan, targets: Vec<Target>) -> Self {
        let claims = plan.claims.iter().map(|placed| placed.claim.name.clone()).collect();
        let functions =
            Arc::new(Functions { asker: Asker::of(plan), targets: targets.clone(), claims });
        Self {
            plan,
            functions,
            state: State { shown: targets.clone(), targets, ..State::default() },
        }
    }

    /// A document, which decides what the page shows.
    pub fn body(&mut self, prose: &Prose, place: Placer) -> Result<Vec<Block>> {
        self.state.shown.clear();
        self.blocks(prose, Some(place))
    }

    pub fn argument(&mut self, placed: &PlacedClaim) -> Result<Vec<Block>> {
        let Some(prose) = &placed.argument else { return Ok(Vec::new()) };
        let run_in = |block| match block {
            Block::Heading { text, .. } => Block::paragraph(Text::default().strong(text)),
            block => block,
        };
        Ok(self.blocks(prose, None)?.into_iter().map(run_in).collect())
    }

    /// Gives a figure or a table the caption that its author wrote, if any, as prose.
    pub fn caption(&mut self, block: &mut Block) -> Result<()> {
        let Plan { charts, tables, .. } = self.plan;
        let (written, caption) = match block {
            Block::Figure(figure) => {
                let chart = charts.iter().find(|chart| chart.name == figure.name);
                (chart.and_then(|chart| chart.caption.as_ref()), &mut figure.caption)
            }
            Block::Table(table) => {
                let asked = tables.iter().find(|asked| asked.name == table.name);
                (asked.and_then(|asked| asked.caption.as_ref()), &mut table.caption)
            }
            _ => return Ok(()),
        };
        // What Markdown takes for more than a paragraph, such as `1. Rows`, stays as it was typed.
        if let Some(prose) = written
            && let [Block::Paragraph(text)] = &self.blocks(prose, None)?[..]
        {
            *caption = text.clone();
        }
        Ok(())
    }

    /// Ends `blocks` with the footnotes, and gives a page that has the images and warnings.
    pub fn finish(self, blocks: &mut Vec<Block>) -> Page {
        let State { notes, images, warnings, .. } = self.state;
        blocks.extend((!notes.is_empty()).then(|| Block::Passage(Text::of(Span::Notes(notes)))));
        Page { images, warnings, ..Page::default() }
    }

    fn blocks(&mut self, prose: &Prose, mut place: Option<Placer>) -> Result<Vec<Block>> {
        let blame = |error| prose.origin.blame(error);
        let Expanded { markdown, pieces, .. } =
            self.expand(prose, place.is_some()).map_err(blame)?;
        let tree = tree::parse(&markdown).map_err(blame)?;
        let (mut blocks, mut marked) = (Vec::new(), BTreeMap::new());
        for node in &tree.nodes {
            let (plan, state) = (self.plan, &mut self.state);
            let converter = Converter {
                tree: &tree,
                pieces: &pieces,
                prose,
                plan,
                state,
                marked: &mut marked,
                deferred: Vec::new(),
            };
            for item in converter.items(node)? {
                match (item, &mut place) {
                    (Item::Block(block), _) => blocks.push(block),
                    (Item::Placement(placement), Some(place)) => {
                        blocks.extend(place(self, &placement)?)
                    }
                    (Item::Placement(_), None) => {}
                }
            }
        }
        Ok(blocks)
    }

    fn expand(&mut self, prose: &Prose, may_place: bool) -> Result<Expanded> {
        let shielded = shield::shield(&prose.source, &functions::names())?;
        self.state.warnings.extend(shielded.warnings);
        if self.plan.writes(Format::Latex) {
            self.state.warnings.extend(shielded.latex_warnings);
        }
        let mut context = Context::new();
        context.insert("title", &self.plan.title);
        if let Some(document) = &self.plan.document {
            context.insert("author", &document.author);
            context.insert("date", &document.date);
        }
        let functions = self.functions.clone();
        let expand = |fault| {
            calls::expand(&prose.source.name, &shielded.template, &functions, &context, fault)
        };
        let expanded = expand(None)?;
        // Only tera knows where a call stands, so a fault is placed by running the calls again.
        self.check(&expanded, may_place).map_or(Ok(expanded), |fault| expand(Some(fault)))
    }

    /// Notes what is placed, and finds any call that cannot be met.
    fn check(&mut self, expanded: &Expanded, may_place: bool) -> Option<Fault> {
        let used = || {
            piece::parts(&expanded.markdown).filter_map(|part| match part {
                Part::Handle(index) => Some((index, expanded.pieces.get(index)?)),
                Part::Text(_) => None,
            })
        };
        for (piece, each) in used() {
            let error = match each {
                Piece::Placement(_) if !may_place => {
                    Error::new("an argument or a caption cannot place a block")
                        .help("refer to it with `ref`")
                }
                Piece::Placement(Placement::Block(target)) if self.state.shown.contains(target) => {
                    Error::new(format!("`{}` is placed twice", target.name()))
                        .help("place it once, and refer to it with `ref`")
                }
                Piece::Placement(Placement::Block(target)) => {
                    self.state.shown.push(target.clone());
                    continue;
                }
                _ => continue,
            };
            return Some(Fault { piece, error });
        }
        // A result that goes nowhere has been compared or tested, and tera saw only its handle.
        let spent =
            BTreeSet::from_iter(used().map(|(piece, _)| piece).chain(expanded.passed_on.clone()));
        if let Some(piece) = (0..expanded.pieces.len()).find(|piece| !spent.contains(piece)) {
            return Some(Fault {
                piece,
                error: Error::new("this result is never shown").help(shield::TO_TEST),
            });
        }
        used().find_map(|(piece, each)| match each {
            Piece::Reference(name) => {
                self.state.resolve(name).err().map(|error| Fault { piece, error })
            }
            _ => None,
        })
    }
}
