//! Each derivation and claim in full: its formula, its terms on a worked board, and its proof.

use num_traits::{One, Signed};

use super::model::{Block, Step};
use super::plot::{self, Plot};
use super::text::{Text, capitalised};
use crate::base::diagnostic::{Error, Result};
use crate::base::exact::{fraction, readable, whole};
use crate::maths::board::Board;
use crate::maths::count;
use crate::maths::derivation::{
    CATALOGUE, Content, Derivation, Expectation, Judgement, Term, Terms,
};
use crate::study::engine::Results;
use crate::study::plan::{PlacedClaim, Plan};

/// The sides of the three-dimensional cubes on which each derivation is worked.
const WORKED_SIDES: [u64; 2] = [3, 4];
const MOST_VALUES: usize = 12;

pub fn blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let lead = Text::with_dollars(
        "Each argument counts the lines $L$ of the unwrapped tic-tac-toe cube, with side $a$, \
         dimension $n$ and length $k$.",
    );
    let mut blocks = Vec::from_iter((!plan.derivations.is_empty()).then(|| Block::paragraph(lead)));
    for (derivation, judgement) in plan.derivations.iter().zip(&results.derivations) {
        blocks.extend([
            Block::heading(
                Text::from(format!("{} (", derivation.title)).code(derivation.name).plain(")"),
            ),
            Block::paragraph(Text::with_dollars(derivation.argument)),
            Block::formula(format!("L = {}", derivation.formula().latex())),
            Block::paragraph(format!("Its range is {}.{}", derivation.range(), worked(derivation))),
        ]);
        blocks.extend(verdict(judgement));
    }
    blocks
}

pub fn claim_blocks(plan: &Plan, results: &Results) -> Vec<Block> {
    let one = |(PlacedClaim { claim, filter, .. }, judgement): (&PlacedClaim, &Judgement)| {
        let mut blocks = vec![Block::heading(&claim.name)];
        let about = claim.metric().label.to_owned()
            + &filter.describe().map_or_else(String::new, |boards| format!(" (for {boards})"));
        let expected =
            if claim.expectation == Expectation::Fails { " It is expected to fail." } else { "" };
        match &claim.content {
            Content::Formula(formula) => {
                let legend =
                    formula.legend().map_or_else(String::new, |legend| format!(" Here {legend}."));
                blocks.push(Block::paragraph(format!(
                    "This claims to give the {about}.{expected}{legend} It was read as:"
                )));
                blocks.push(Block::formula(formula.latex()));
            }
            Content::Values(values) => {
                let shown: Vec<String> = values
                    .iter()
                    .take(MOST_VALUES)
                    .map(readable)
                    .chain((values.len() > MOST_VALUES).then(|| "…".to_owned()))
                    .collect();
                blocks.push(Block::paragraph(format!(
                    "These values claim to be the {about}, board by board: {}.{expected}",
                    shown.join("; ")
                )));
            }
        }
        blocks.into_iter().chain(verdict(judgement))
    };
    plan.claims.iter().zip(&results.claims).flat_map(one).collect()
}

fn verdict(judgement: &Judgement) -> Vec<Block> {
    let opening =
        Text::default().strong(format!("{}.", capitalised(&judgement.verdict.to_string())));
    let remarks: String = judgement.remarks().map(|remark| format!(" {remark}")).collect();
    let mut blocks =
        vec![Block::paragraph(opening.plain(format!(" {}{remarks}", judgement.summary())))];
    if let Some(proof) = &judgement.proof {
        let steps = proof.steps.iter().map(|step| Step {
            text: format!("{}:", step.sentence).into(),
            formula: Text::display_math(step.latex()),
        });
        blocks.push(Block::Steps { steps: steps.collect() });
    }
    blocks
}

/// ` On 3³ it reads 27 + 18 + 4 = 49, and on 4³ …`, with what the terms count.
fn worked(derivation: &Derivation) -> String {
    let mut text = String::new();
    let mut labels = Vec::new();
    for board in WORKED_SIDES.into_iter().filter_map(|side| Board::cube(side, 3).ok()) {
        if let Some(terms) = derivation.terms(&board) {
            text += &format!(" On {board} it gives {}.", sum(&terms));
            labels = terms.terms.into_iter().map(|term| term.label).collect();
        }
    }
    if labels.is_empty() {
        text
    } else {
        format!("{text} The terms are, in order: {}.", labels.join("; "))
    }
}

/// `(8 + 48 + 96)/2 = 76`.
fn sum(Terms { terms, divisor }: &Terms) -> String {
    let signed = |term: &Term| {
        format!(
            " {} {}",
            if term.value.is_negative() { '−' } else { '+' },
            fraction(&term.value.abs())
        )
    };
    let written: String = terms.iter().map(signed).collect();
    let written = written.trim_start_matches(" + ");
    let total = fraction(
        &(terms.iter().map(|term| &term.value).sum::<num_rational::BigRational>()
            / whole(divisor.clone())),
    );
    if divisor.is_one() {
        format!("{written} = {total}")
    } else {
        format!("({written})/{divisor} = {total}")
    }
}

/// The experiment's derivations, or all of them if it names none.
pub fn terms(board: &Board, plan: &Plan) -> Result<(Plot, String)> {
    let derivations = if plan.derivations.is_empty() {
        CATALOGUE.iter().collect()
    } else {
        plan.derivations.clone()
    };
    let sum = |derivation: &Derivation| {
        let Terms { terms, divisor } = derivation.terms(board)?;
        let divided = terms.into_iter().map(|term| plot::Term {
            label: term.label,
            value: term.value / whole(divisor.clone()),
        });
        Some((derivation.name.to_owned(), divided.collect()))
    };
    let sums: Vec<_> = derivations.into_iter().filter_map(sum).collect();
    if sums.is_empty() {
        return Err(Error::new(format!("{board} is outside the range of every derivation here"))
            .help("choose a cube such as `4^3`"));
    }
    let total = whole(count::lines(board));
    let caption = format!(
        "How each derivation splits the {} lines of {board}. Terms run from left to right in the order of the formula; where a sum is halved, so is each term.",
        readable(&total)
    );
    Ok((Plot::Terms(plot::Terms { total, sums }), caption))
}
