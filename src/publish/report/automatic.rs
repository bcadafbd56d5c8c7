//! The page of an experiment that brings no document of its own.

use super::arguments::proofs::Proofs;
use super::arguments::{derivations, formulas, sequences};
use super::charts::outcomes;
use super::glossary;
use super::tables::Tables;
use crate::base::diagnostic::Result;
use crate::publish::page::model::{Block, Figure, Page, Section, Table};
use crate::publish::writing::calls::Pass;
use crate::publish::writing::prose::Composer;
use crate::study::engine::Results;
use crate::study::plan::Plan;
use crate::study::plan::chart::Content;
use crate::study::plan::picture::Subject;

/// The derivation that a picture of the shell belongs beside.
const SHELL: &str = "outer-shell";

/// The figures and tables that a page can place.
pub struct Stock {
    /// One for each of the plan's charts.
    pub figures: Vec<Figure>,
    pub summary: Option<Table>,
    pub verdicts: Vec<Table>,
    pub tables: Tables,
}

impl Stock {
    pub fn into_blocks(self) -> Vec<Block> {
        let tables = self
            .tables
            .shown
            .into_iter()
            .chain(self.tables.unplaced)
            .chain(self.summary)
            .chain(self.verdicts);
        self.figures
            .into_iter()
            .map(|figure| Block::Figure(Box::new(figure)))
            .chain(tables.map(Block::Table))
            .collect()
    }
}

pub fn page(stock: Stock, plan: &Plan, results: &Results) -> Result<Page> {
    let blocks = |tables: Vec<Table>| Vec::from_iter(tables.into_iter().map(Block::Table));
    let (summary, verdicts, tables) =
        (blocks(Vec::from_iter(stock.summary)), blocks(stock.verdicts), blocks(stock.tables.shown));
    let is_overview =
        |block: &Block| block.target().is_some_and(|target| target.name() == "derivations");
    let (overview, verdicts): (Vec<_>, Vec<_>) = verdicts.into_iter().partition(is_overview);
    let has_shell = plan.derivations.iter().any(|derivation| derivation.name == SHELL);
    let (mut figures, mut shells) = (Vec::new(), Vec::new());
    for (figure, chart) in stock.figures.into_iter().zip(&plan.charts) {
        let list = if has_shell
            && matches!(&chart.content, Content::Picture(picture) if matches!(picture.subject, Subject::Shell))
        {
            &mut shells
        } else {
            &mut figures
        };
        list.push(Block::Figure(Box::new(figure)));
    }
    let shown = [&overview, &summary, &figures, &shells, &verdicts, &tables]
        .into_iter()
        .flatten()
        .filter_map(Block::target);
    let mut composer = Composer::new(plan, shown.collect(), Pass::Final);
    let mut ids = derivations::ids(plan).into_iter();

    let (mut proofs, mut argued) = (Proofs::default(), Vec::new());
    argued.extend(plan.derivations.first().and_then(|_| proofs.catalogue_letters()));
    let own = plan.claims.iter().zip(&results.claims).filter(|(placed, _)| placed.is_derivation());
    argued.extend(
        proofs.shared(results.derivations.iter().chain(own.map(|(_, judgement)| judgement))),
    );
    for ((derivation, judgement), id) in
        plan.derivations.iter().zip(&results.derivations).zip(&mut ids)
    {
        argued.push(Block::heading(derivations::title(derivation), id));
        let pictures = if derivation.name == SHELL { std::mem::take(&mut shells) } else { vec![] };
        argued.extend(derivations::of_derivation(
            derivation,
            pictures,
            judgement,
            true,
            &mut proofs,
        ));
    }
    let mut claims = Vec::new();
    for ((placed, judgement), id) in plan.claims.iter().zip(&results.claims).zip(ids) {
        let list = if placed.is_derivation() { &mut argued } else { &mut claims };
        list.push(Block::heading(&placed.claim.name, id));
        let argument = composer.argument(placed)?;
        list.extend(derivations::of_claim(placed, argument, judgement, plan, true, &mut proofs));
    }

    let mut columns = glossary::blocks(plan);
    let mut page = composer.finish(&mut columns)?;
    let sections = [
        ("side-by-side", "Side by side", overview),
        ("summary", "In short", summary),
        ("figures", "Figures", figures),
        ("reasons", "Why each outcome holds", outcomes::reasons(plan, results)),
        ("comparison", "Verdicts", verdicts),
        ("derivations", "Derivations", argued),
        ("claims", "Claims", claims),
        ("formulas", "Formulas", formulas::blocks(plan, results, &mut proofs)),
        ("tables", "Tables", tables),
        ("sequences", "As a sequence", sequences::blocks(plan, results)),
        ("columns", "What the columns mean", columns),
    ];
    let section =
        |(id, title, blocks): (&str, &str, _)| Section::new(id.to_owned(), title.into(), blocks);
    page.sections =
        sections.into_iter().map(section).filter(|section| !section.blocks.is_empty()).collect();
    page.unplaced = blocks(stock.tables.unplaced);
    Ok(page)
}
