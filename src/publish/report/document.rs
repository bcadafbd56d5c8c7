//! The page of a user's document: their prose, with the blocks that it places.

use std::collections::BTreeSet;

use super::model::{Block, Page, Section};
use super::proofs::Proofs;
use super::prose::{Composer, Placement};
use super::text::{Span, Target, Text};
use super::{derivations, findings, formulas, outcomes};
use crate::base::diagnostic::Result;
use crate::study::engine::Results;
use crate::study::plan::{Document, Plan};
use crate::study::sweep::Defaults;

pub fn page(
    document: &Document,
    mut stock: Vec<Block>,
    plan: &Plan,
    results: &Results,
) -> Result<Page> {
    let mut composer = Composer::new(plan, stock.iter().filter_map(Block::target).collect());
    let mut proofs = Proofs::default();
    let mut take = |composer: &mut Composer, target: &Target| -> Result<Vec<Block>> {
        let position = stock.iter().position(|block| block.target().as_ref() == Some(target));
        let mut found = Vec::from_iter(position.map(|position| stock.remove(position)));
        found.iter_mut().try_for_each(|block| composer.caption(block)).map(|()| found)
    };
    let mut place = |composer: &mut Composer, placement: &Placement| -> Result<Vec<Block>> {
        Ok(match placement {
            Placement::Block(target) => take(composer, target)?,
            Placement::Findings => {
                let list = Block::Passage(Text::of(Span::Findings));
                let table = take(composer, &Target::Table(findings::TABLE.to_owned()))?;
                [list].into_iter().chain(table).collect()
            }
            Placement::Reasons => outcomes::reasons(plan, results),
            Placement::Formula { finding, has_proof } => {
                formulas::placed(finding, *has_proof, &mut proofs)
            }
            &Placement::Claim { position, has_proof } => {
                let (placed, judgement) = (&plan.claims[position], &results.claims[position]);
                let argument = composer.argument(placed)?;
                derivations::of_claim(placed, argument, judgement, plan, has_proof, &mut proofs)
            }
            &Placement::Derivation { derivation, has_proof } => {
                let judgement =
                    match plan.derivations.iter().position(|other| other.name == derivation.name) {
                        Some(position) => results.derivations[position].clone(),
                        None => derivation.judge(&Defaults::SMALL_CUBES.sweep()?.boards()?)?,
                    };
                derivations::of_derivation(derivation, vec![], &judgement, has_proof, &mut proofs)
            }
        })
    };
    let mut blocks = composer.body(&document.body, &mut place)?;
    stock.iter_mut().try_for_each(|block| composer.caption(block))?;
    let page = composer.finish(&mut blocks);
    Ok(Page { sections: sections(blocks), spare: stock, ..page })
}

/// The shallowest headings start sections, whatever their level.
fn sections(blocks: Vec<Block>) -> Vec<Section> {
    let level =
        |block: &Block| if let Block::Heading { level, .. } = block { Some(*level) } else { None };
    let top = blocks.iter().filter_map(level).min().unwrap_or(0);
    let mut sections =
        vec![Section { id: "opening".to_owned(), title: Text::default(), blocks: Vec::new() }];
    let mut taken = BTreeSet::from(["opening".to_owned()]);
    for block in blocks {
        let block = match block {
            Block::Heading { text, level, .. } => {
                let id = unused(&slug(&text.words()), &mut taken);
                if level == top {
                    sections.push(Section { id, title: text, blocks: Vec::new() });
                    continue;
                }
                Block::Heading { text, level: (level - top + 2).min(6), id }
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

fn unused(id: &str, taken: &mut BTreeSet<String>) -> String {
    let mut candidates =
        [id.to_owned()].into_iter().chain((1..).map(|number| format!("{id}-{number}")));
    candidates.find(|id| !id.is_empty() && taken.insert(id.clone())).unwrap_or_default()
}
