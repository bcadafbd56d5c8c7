//! Each derivation and claim in full: its formula, its terms on a worked board, and its verdict.

use num_traits::{One, Signed};

use super::proofs::Proofs;
use crate::base::exact::{fraction, readable};
use crate::maths::board::Board;
use crate::maths::derivation::Claim;
use crate::maths::derivation::{Content, Derivation, Expectation, Judgement, Term, Terms};
use crate::maths::metric;
use crate::publish::page::model::Block;
use crate::publish::page::text::Text;
use crate::publish::report::charts::terms;
use crate::publish::tex;
use crate::study::plan::{PlacedClaim, Plan};

/// The sides of the three-dimensional cubes on which each derivation is worked.
const WORKED_SIDES: [u64; 2] = [3, 4];
const MOST_VALUES: usize = 12;

/// The id of each derivation's heading, and then of each claim's.
pub fn ids(plan: &Plan) -> Vec<String> {
    let derivations =
        plan.derivations.iter().map(|derivation| format!("derivation-{}", derivation.name));
    derivations.chain((1..=plan.claims.len()).map(|number| format!("claim-{number}"))).collect()
}

pub fn title(derivation: &Derivation) -> Text {
    Text::from(format!("{} (", derivation.title)).code(derivation.name).plain(")")
}

/// A derivation's argument, any pictures of it, its formula, two worked boards and its verdict.
pub fn of_derivation(
    derivation: &Derivation,
    pictures: Vec<Block>,
    judgement: &Judgement,
    has_proof: bool,
    proofs: &mut Proofs,
) -> Vec<Block> {
    let boards = WORKED_SIDES.into_iter().filter_map(|side| Board::cube(side, 3).ok());
    let terms = boards.filter_map(|board| derivation.terms(&board).map(|terms| (board, terms)));
    let mut blocks = Vec::from_iter(proofs.catalogue_letters());
    blocks.push(Block::paragraph(Text::with_dollars(derivation.argument)));
    blocks.extend(pictures);
    blocks.extend([
        Block::formula(format!("L = {}", derivation.formula().latex())),
        Block::paragraph(format!("Its range is {}.{}", derivation.range(), worked(terms, true))),
    ]);
    blocks.extend(proofs.verdict(judgement, has_proof));
    blocks
}

/// The author's argument for a claim, its formula, any worked board, and its verdict.
pub fn of_claim(
    placed: &PlacedClaim,
    argument: Vec<Block>,
    judgement: &Judgement,
    plan: &Plan,
    has_proof: bool,
    proofs: &mut Proofs,
) -> Vec<Block> {
    let PlacedClaim { claim, filter, .. } = placed;
    let about = claim.quantity().to_string()
        + &filter.describe().map_or_else(String::new, |boards| format!(" (for {boards})"));
    let expected =
        if claim.expectation == Expectation::Fails { " It is expected to fail." } else { "" };
    let region = judgement.proof.as_ref().map(|proof| proof.region.clone()).unwrap_or_default();
    let legend = proofs.letters(claim.formula().and_then(|formula| formula.legend_for(&region)));
    let statement = match (&claim.content, equation(claim)) {
        (Content::Values(values), _) => {
            let more = (values.len() > MOST_VALUES).then(|| "…".to_owned());
            let shown: Vec<String> =
                values.iter().take(MOST_VALUES).map(readable).chain(more).collect();
            vec![Block::paragraph(format!(
                "These values claim to be the {about}, board by board: {}.{expected}",
                shown.join("; ")
            ))]
        }
        (_, latex) if placed.is_derivation() => {
            let board = placed.worked_board(&plan.sweep);
            let worked = worked(
                board.iter().filter_map(|board| Some((board.clone(), claim.terms(board)?))),
                false,
            );
            let remarks = Text::from(worked + expected).trimmed();
            let remarks = (!remarks.spans.is_empty()).then_some(remarks);
            let lead = Text::with_dollars(if claim.is_bare() {
                "This gives $L$, the count of "
            } else {
                "This gives the count of "
            });
            let lead = Block::paragraph(lead.plain(format!("{about}.")).phrase(&legend));
            [lead, Block::formula(latex)].into_iter().chain(remarks.map(Block::paragraph)).collect()
        }
        (_, latex) => {
            let lead = Text::from(format!("This claims to give the {about}.{expected}"));
            vec![Block::paragraph(lead.phrase(&legend)), Block::formula(latex)]
        }
    };
    argument.into_iter().chain(statement).chain(proofs.verdict(judgement, has_proof)).collect()
}

/// A claim's LaTeX, with a left-hand side if it has none of its own.
pub fn equation(claim: &Claim) -> String {
    let (quantity, latex) = (claim.quantity(), claim.latex().unwrap_or_default());
    match claim.is_bare() {
        true if quantity.is(&metric::LINES)
            && claim.formula().is_none_or(|it| !it.plain().contains('L')) =>
        {
            format!("L = {latex}")
        }
        true => format!("{} = {latex}", tex::text(&quantity.to_string().replace('_', " "))),
        false => latex,
    }
}

/// ` On 3³ it reads 27 + 18 + 4 = 49, and on 4³ …`, with what the terms count.
fn worked(boards: impl Iterator<Item = (Board, Terms)>, has_labels: bool) -> String {
    let (mut text, mut labels) = (String::new(), Vec::new());
    for (board, terms) in boards {
        text += &format!(" On {board} it gives {}.", sum(&terms));
        labels = terms.terms.into_iter().map(|term| term.label).collect();
    }
    if labels.is_empty() || !has_labels {
        text
    } else {
        format!("{text} The terms are, in order: {}.", labels.join("; "))
    }
}

/// `(8 + 48 + 96)/2 = 76`.
pub fn sum(whole @ Terms { terms, divisor }: &Terms) -> String {
    let signed = |term: &Term| {
        format!(
            " {} {}",
            if term.value.is_negative() { '−' } else { '+' },
            fraction(&term.value.abs())
        )
    };
    let written: String = terms.iter().map(signed).collect();
    let written = written.trim_start_matches(" + ");
    let total = fraction(&terms::total(whole));
    if divisor.is_one() && terms.len() <= 1 {
        total
    } else if divisor.is_one() {
        format!("{written} = {total}")
    } else {
        format!("({written})/{divisor} = {total}")
    }
}
