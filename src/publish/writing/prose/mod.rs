//! An author's Markdown, with calls in it, as blocks.
//!
//! `scan` finds the tags, and `calls` runs them. `tree` parses the Markdown that comes out, `lints`
//! checks it, and `convert` puts each printed piece in its place.

mod comments;
mod convert;
mod images;
mod inline;
mod lints;
mod mathematics;
pub mod regions;
mod scan;
mod state;
mod tree;

use std::collections::BTreeMap;

use tera::Context;

use super::calls::{Described, Evaluator, Expanded, Pass, Session};
use super::language::piece::{self, ClaimIn, Piece, Placement, Segment};
use crate::base::diagnostic::{Error, Result};
use crate::maths::derivation::{Derivation, Judgement};
use crate::publish::page::model::{Block, Page};
use crate::publish::page::text::{Span, Target, Text};
use crate::publish::writing::language::template::Template;
use crate::study::plan::{PlacedClaim, Plan, Prose};
use convert::{Converter, Item};
use lints::MarkdownLints;
use state::{State, captions};

/// Makes the blocks that a call places.
type Place<'p> = &'p mut dyn FnMut(&mut Composer, &Placement) -> Result<Vec<Block>>;

/// Turns all the prose of one page into blocks. It notes each mistake and goes on, until
/// [`Self::check`] or [`Self::finish`] reports them.
pub struct Composer<'a> {
    plan: &'a Plan,
    evaluator: Evaluator,
    state: State,
}

impl<'a> Composer<'a> {
    pub fn new(plan: &'a Plan, targets: Vec<Target>, pass: Pass) -> Self {
        let mut context = Context::new();
        context.insert("title", &plan.title);
        if let Some(document) = &plan.document {
            context.insert("author", &document.author);
            context.insert("date", &document.date);
        }
        // A document decides what its page shows.
        let shown = if plan.document.is_some() { Vec::new() } else { targets.clone() };
        let mut state =
            State { targets, shown, is_part: plan.label_prefix().is_some(), ..State::default() };
        state.learn(plan);
        Self { plan, evaluator: Evaluator::new(Session::new(plan, pass), context), state }
    }

    /// Runs the tags of a document's body.
    pub fn expand(&mut self, prose: &Prose) -> Expanded {
        let template = self.template(prose, false);
        self.run(prose, template, true)
    }

    fn template(&self, prose: &Prose, may_have_handles: bool) -> Template {
        let session = &mut self.evaluator.session();
        scan::template(&prose.source.text, may_have_handles, session).unwrap_or_else(|error| {
            session.problems.refuse(prose.origin.blame(error));
            super::calls::template()
        })
    }

    /// Runs a template of this prose, notes what it places, and checks the names that it uses.
    pub fn run(&mut self, prose: &Prose, template: Template, may_place: bool) -> Expanded {
        let earlier = self.evaluator.session().described.len();
        let expanded = self.evaluator.run(prose, template);
        let (mut session, state) = (self.evaluator.session(), &mut self.state);
        session.described[earlier..].iter().for_each(|described| state.learn(&described.plan));
        let handles = || {
            piece::segments(&expanded.text).filter_map(|part| {
                if let Segment::Handle(index) = part { Some(index) } else { None }
            })
        };
        // A reference can come before what it names.
        for is_reference in [false, true] {
            for index in handles() {
                let (name, checked, origin) = match session.piece(index) {
                    Piece::Reference(name, origin) if is_reference => {
                        (&**name, state.resolve_here(name).map(drop), origin)
                    }
                    _ if is_reference => continue,
                    Piece::Placement(_, origin) if !may_place => {
                        let error = Error::new("an argument or a caption cannot place a block");
                        ("", Err(error.help("refer to it with `ref`")), origin)
                    }
                    Piece::Placement(Placement::Block(target), origin) => {
                        (target.name(), state.show(target), origin)
                    }
                    Piece::Path(target, origin) => {
                        state.linked.push(target.clone());
                        (target.name(), session.check_has_file(target), origin)
                    }
                    _ => continue,
                };
                if let (Err(error), true) = (checked, session.is_sure_of(name)) {
                    let error = origin.blame(error);
                    session.problems.refuse(error);
                }
            }
        }
        expanded
    }

    pub fn blocks(
        &mut self,
        prose: &Prose,
        expanded: &Expanded,
        place: Place,
    ) -> Result<Vec<Block>> {
        let MarkdownLints { warnings, mut errors, .. } = MarkdownLints::of(&expanded.text);
        let tree = tree::parse(&expanded.text).map_err(|error| errors.push(error));
        let mut session = self.evaluator.session();
        for slip in warnings {
            session.problems.warn(
                &prose.source,
                expanded.source_of(slip.at),
                slip.kind,
                slip.message,
            );
        }
        for error in errors {
            let span = expanded.source_span(error.span().unwrap_or_default());
            session.problems.refuse_at(prose, span, error);
        }
        drop(session);
        let Ok(tree) = tree else { return Ok(Vec::new()) };
        let (mut blocks, mut marked) = (Vec::new(), BTreeMap::new());
        for node in &tree.nodes {
            let items = Converter {
                tree: &tree,
                expanded,
                prose,
                plan: self.plan,
                session: &mut self.evaluator.session(),
                state: &mut self.state,
                marked: &mut marked,
                deferred: Vec::new(),
                depth: 0,
            }
            .items(node);
            for item in items {
                match item {
                    Item::Block(block) => blocks.push(block),
                    Item::Placement(placement) => blocks.extend(place(self, &placement)?),
                }
            }
        }
        Ok(blocks)
    }

    /// Prose that cannot place a block.
    fn passage(&mut self, prose: &Prose) -> Result<Vec<Block>> {
        let template = self.template(prose, true);
        let expanded = self.run(prose, template, false);
        self.blocks(prose, &expanded, &mut |_, _| Ok(Vec::new()))
    }

    pub fn argument(&mut self, placed: &PlacedClaim) -> Result<Vec<Block>> {
        let Some(prose) = &placed.argument else { return Ok(Vec::new()) };
        let run_in = |block| match block {
            Block::Heading { text, .. } => Block::paragraph(Text::default().strong(text)),
            block => block,
        };
        Ok(self.passage(prose)?.into_iter().map(run_in).collect())
    }

    /// Gives a figure or a table the caption that its author wrote, if any, as prose.
    pub fn caption(&mut self, block: &mut Block) -> Result<()> {
        let written = block.target().and_then(|target| self.state.captions.get(&target).cloned());
        let (Some(prose), Some(caption)) = (&written, block.caption_mut()) else {
            return Ok(());
        };
        // What Markdown takes for more than a paragraph, such as `1. Rows`, is still run, as text.
        let mut blocks = self.passage(prose)?;
        if !matches!(blocks[..], [Block::Paragraph(_)]) {
            let template = self.template(prose, true);
            let expanded = self.run(prose, template, false);
            blocks = vec![Block::paragraph(self.evaluator.session().words(&expanded.text))];
        }
        if let Some(Block::Paragraph(text)) = blocks.pop() {
            *caption = text;
        }
        Ok(())
    }

    /// Runs the captions and the arguments, only to find their mistakes.
    pub fn rehearse_passages(&mut self) -> Result<()> {
        let described = self.described();
        for plan in described.iter().map(|it| &*it.plan).chain([self.plan]) {
            // An experiment's captions are plain text.
            let captions = captions(plan).filter(|_| self.plan.document.is_some());
            let arguments = plan.claims.iter().map(|placed| placed.argument.as_ref());
            for prose in Vec::from_iter(captions.map(|(_, prose)| prose).chain(arguments).flatten())
            {
                self.passage(prose)?;
            }
        }
        self.check()
    }

    pub fn mark_false_formulas(&self, is_false: impl Fn(ClaimIn) -> bool) {
        self.evaluator.session().mark_false_formulas(is_false);
    }

    pub fn described(&self) -> Vec<Described> {
        self.evaluator.session().described.clone()
    }

    pub fn piece(&self, index: usize) -> Piece {
        self.evaluator.session().piece(index).clone()
    }

    /// `None` if the name is left for another part of the text to have.
    pub fn resolve(&self, name: &str) -> Result<Option<Target>> {
        self.state.resolve_here(name)
    }

    pub fn refuse(&self, error: Error) {
        self.evaluator.session().problems.refuse(error);
    }

    pub fn judge(&self, derivation: &'static Derivation) -> Result<Judgement> {
        self.evaluator.session().asker.judge(derivation)
    }

    /// Fails with every mistake so far.
    pub fn check(&self) -> Result<()> {
        self.evaluator.session().problems.check()
    }

    /// Ends `blocks` with the footnotes, and gives a page that has the images and warnings.
    pub fn finish(self, blocks: &mut Vec<Block>) -> Result<Page> {
        self.check()?;
        let warnings = self.evaluator.session().problems.take_warnings();
        let State { notes, images, linked, .. } = self.state;
        blocks.extend((!notes.is_empty()).then(|| Block::Passage(Text::of(Span::Notes(notes)))));
        Ok(Page { images, warnings, linked, ..Page::default() })
    }
}
