//! Makes the blocks that an author's calls place.

use std::collections::BTreeSet;

use super::arguments::proofs::Proofs;
use super::arguments::{derivations, formulas};
use super::charts::{self, outcomes};
use super::{sweep_findings, tables};
use crate::base::diagnostic::Result;
use crate::base::progress::Progress;
use crate::maths::derivation::{Expectation, Verdict};
use crate::publish::page::model::{Block, Computed, Page};
use crate::publish::page::text::{Span, Target, Text};
use crate::publish::writing::calls::{Described, Pass};
use crate::publish::writing::language::piece::{ClaimIn, Placement};
use crate::publish::writing::prose::Composer;
use crate::study::engine::{self, Results};
use crate::study::plan::Plan;

pub struct Placer<'a> {
    plan: &'a Plan,
    results: &'a Results,
    /// The figures and tables that are not yet placed.
    stock: Vec<Block>,
    computed: Vec<Computed>,
    proofs: Proofs,
}

/// A composer for the last pass over a page that has these figures and tables.
pub fn composer<'a>(plan: &'a Plan, stock: &[Block]) -> Composer<'a> {
    Composer::new(plan, stock.iter().filter_map(Block::target).collect(), Pass::Final)
}

/// A composer for the first pass, before the results say which automatic tables there are.
pub fn rehearser(plan: &Plan) -> Composer<'_> {
    let automatic = tables::possible_names(plan).into_iter().map(Target::Table);
    Composer::new(plan, Target::all_of(plan).chain(automatic).collect(), Pass::Rehearsal)
}

impl<'a> Placer<'a> {
    /// Has the engine run whatever the composer's calls have described.
    pub fn new(
        composer: &Composer,
        mut stock: Vec<Block>,
        plan: &'a Plan,
        results: &'a Results,
    ) -> Result<Self> {
        composer.check()?;
        let mut computed = Vec::new();
        let described = composer.described();
        // An automatic table gives way to a call that uses its name.
        let named = BTreeSet::from_iter(described.iter().filter_map(Described::target));
        stock.retain(|block| !block.target().is_some_and(|target| named.contains(&target)));
        for Described { plan, origin, .. } in described {
            let results =
                engine::run(&plan, &Progress::default()).map_err(|error| origin.blame(error))?;

            for chart in &plan.charts {
                stock.push(Block::Figure(Box::new(charts::of(chart, &plan, &results)?)));
            }
            for table in &plan.tables {
                stock.push(Block::Table(tables::own(table, &plan, &results)?));
            }
            computed.push(Computed { plan, results });
        }
        composer.mark_false_formulas(|claim| {
            let (plan, results, position) = find(claim, (plan, results), &computed);
            results.claims[position].verdict == Verdict::Fails
                && plan.claims[position].claim.expectation == Expectation::Holds
        });
        Ok(Self { plan, results, stock, computed, proofs: Proofs::default() })
    }

    pub fn place(&mut self, composer: &mut Composer, placement: &Placement) -> Result<Vec<Block>> {
        let (plan, results, proofs) = (self.plan, self.results, &mut self.proofs);
        Ok(match placement {
            Placement::Block(target) => self.take(composer, target)?,
            Placement::Findings => {
                let list = Block::Passage(Text::of(Span::Findings));
                let table =
                    self.take(composer, &Target::Table(sweep_findings::TABLE.to_owned()))?;
                [list].into_iter().chain(table).collect()
            }
            Placement::Reasons => outcomes::reasons(plan, results),
            Placement::Formula { finding, has_proof } => {
                formulas::placed(finding, *has_proof, proofs)
            }
            Placement::Claim { claim, has_proof } => {
                let (plan, results, position) = find(*claim, (plan, results), &self.computed);
                let (placed, judgement) = (&plan.claims[position], &results.claims[position]);
                let argument = composer.argument(placed)?;
                derivations::of_claim(placed, argument, judgement, plan, *has_proof, proofs)
            }
            &Placement::Derivation { derivation, has_proof } => {
                let listed =
                    plan.derivations.iter().position(|other| other.name == derivation.name);
                let judgement = match listed {
                    Some(position) => results.derivations[position].clone(),
                    None => composer.judge(derivation)?,
                };
                derivations::of_derivation(derivation, vec![], &judgement, has_proof, proofs)
            }
        })
    }

    fn take(&mut self, composer: &mut Composer, target: &Target) -> Result<Vec<Block>> {
        let position = self.stock.iter().position(|block| block.target().as_ref() == Some(target));
        let mut found = Vec::from_iter(position.map(|position| self.stock.remove(position)));
        // Its rows link to headings that only the automatic report has.
        if let [Block::Table(table)] = &mut found[..] {
            table.links.clear();
        }
        found.iter_mut().try_for_each(|block| composer.caption(block)).map(|()| found)
    }

    /// The page, as yet without its sections. It ends `blocks` with the footnotes.
    pub fn finish(mut self, mut composer: Composer, blocks: &mut Vec<Block>) -> Result<Page> {
        self.stock.iter_mut().try_for_each(|block| composer.caption(block))?;
        Ok(Page { unplaced: self.stock, computed: self.computed, ..composer.finish(blocks)? })
    }
}

/// The plan that has this claim, its results, and the claim's position there.
fn find<'a>(
    claim: ClaimIn,
    page: (&'a Plan, &'a Results),
    computed: &'a [Computed],
) -> (&'a Plan, &'a Results, usize) {
    match claim {
        ClaimIn::FrontMatter(position) => (page.0, page.1, position),
        ClaimIn::Call(number) => (&computed[number].plan, &computed[number].results, 0),
    }
}
