//! The page of a user's document: their prose, with the blocks that it places.

use std::collections::{BTreeMap, BTreeSet};

use super::placer::{self, Placer};
use crate::base::diagnostic::Result;
use crate::publish::page::model::{Block, Page, Section};
use crate::publish::page::text::Text;
use crate::study::engine::Results;
use crate::study::plan::{Document, Plan};

/// Reports every mistake in a plan's prose that shows without slow work.
pub fn rehearse(plan: &Plan) -> Result<()> {
    if plan.document.is_none() && plan.claims.iter().all(|placed| placed.argument.is_none()) {
        return Ok(());
    }
    let mut composer = placer::rehearser(plan);
    if let Some(Document { body, .. }) = &plan.document {
        let expanded = composer.expand(body);
        composer.blocks(body, &expanded, &mut |_, _| Ok(Vec::new()))?;
    }
    composer.rehearse_passages()
}

pub fn page(
    document: &Document,
    stock: Vec<Block>,
    plan: &Plan,
    results: &Results,
) -> Result<Page> {
    let mut composer = placer::composer(plan, &stock);
    let expanded = composer.expand(&document.body);
    let mut placer = Placer::new(&composer, stock, plan, results)?;
    let mut blocks = composer.blocks(&document.body, &expanded, &mut |composer, placement| {
        placer.place(composer, placement)
    })?;
    let page = placer.finish(composer, &mut blocks)?;
    Ok(Page { sections: sections(blocks), ..page })
}

/// The shallowest headings start sections, whatever their level.
fn sections(blocks: Vec<Block>) -> Vec<Section> {
    let level =
        |block: &Block| if let Block::Heading { level, .. } = block { Some(*level) } else { None };
    let top = blocks.iter().filter_map(level).min().unwrap_or(0);
    let mut ids = Ids::default();
    let mut sections = vec![Section::new(ids.unused("opening"), Text::default(), Vec::new())];
    for block in blocks {
        let block = match block {
            Block::Heading { text, level, id, is_named } => {
                let id = ids.unused(&if is_named { id } else { slug(&text.words()) });
                if level == top {
                    sections.push(Section { is_named, ..Section::new(id, text, Vec::new()) });
                    continue;
                }
                Block::Heading { text, level: (level - top + 2).min(6), id, is_named }
            }
            block => block,
        };
        let last = sections.len() - 1;
        sections[last].blocks.push(block);
    }
    sections.retain(|section| !section.blocks.is_empty() || !section.title.spans.is_empty());
    sections
}

/// As GitHub names a heading, so that an author's `[…](#the-count)` leads there in HTML too.
fn slug(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[derive(Default)]
struct Ids {
    taken: BTreeSet<String>,
    /// For each id that was asked for, the last number that was added to it.
    repeats: BTreeMap<String, usize>,
}

impl Ids {
    fn unused(&mut self, wanted: &str) -> String {
        let (mut id, number) = (wanted.to_owned(), self.repeats.entry(wanted.into()).or_default());
        while id.is_empty() || !self.taken.insert(id.clone()) {
            *number += 1;
            id = format!("{wanted}-{number}");
        }
        id
    }
}
