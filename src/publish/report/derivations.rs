//! Each derivation and claim in full: its formula, its terms on a worked board, and its proof.

use num_traits::{One, Signed};

use super::model::{Block, Step};
use super::text::{Span, Text, capitalised};
use crate::base::exact::{fraction, readable, whole};
use crate::maths::board::Board;
use crate::maths::derivation::{Content, Derivation, Expectation, Judgement, Term, Terms};
use crate::study::plan::{PlacedClaim, Plan};

/// The sides of the three-dimensional cubes on which each derivation is worked.
const WORKED_SIDES: [u64; 2] = [3, 4];
const MOST_VALUES: usize = 12;

/// Defines the letters before any argument uses them.
pub fn lead() -> Block {
    Block::paragraph(Text::with_dollars(
        "Each argument counts the lines $L$ of the unwrapped tic-tac-toe cube, with side $a$, dimension $n$ and \
         length $k$. $\\Delta$ is the number of coordinates that vary along a line, and $\\binom{n}{r}$ the number \
         of ways to choose $r$ things from $n$.",
    ))
}

/// The id of each derivation's heading, and then of each claim's.
pub fn ids(plan: &Plan) -> Vec<String> {
    let derivations =
        plan.derivations.iter().map(|derivation| format!("derivation-{}", derivation.name));
    derivations.chain((1..=plan.claims.len()).map(|number| format!("claim-{number}"))).collect()
}

pub fn title(derivation: &Derivation) -> Text {
    Text::from(format!("{} (", derivation.title)).code(derivation.name).plain(")")
}

/// Its formula, its terms on a worked board and its verdict: what follows its argument.
pub fn of_derivation(derivation: &Derivation, judgement: &Judgement) -> Vec<Block> {
    vec![
        Block::formula(format!("L = {}", derivation.formula().latex())),
        Block::paragraph(format!("Its range is {}.{}", derivation.range(), worked(derivation))),
        verdict(judgement),
    ]
}

/// The same for a claim.
pub fn of_claim(placed: &PlacedClaim, judgement: &Judgement) -> Vec<Block> {
    let PlacedClaim { claim, filter, .. } = placed;
    let about = claim.metric().label.to_owned()
        + &filter.describe().map_or_else(String::new, |boards| format!(" (for {boards})"));
    let expected =
        if claim.expectation == Expectation::Fails { " It is expected to fail." } else { "" };
    let mut blocks = match &claim.content {
        Content::Formula(formula) if placed.is_derivation() => {
            let legend =
                formula.legend().map_or_else(String::new, |legend| format!("Here {legend}."));
            vec![Block::formula(format!("L = {}", formula.latex())), Block::paragraph(legend)]
        }
        Content::Formula(formula) => {
            let legend =
                formula.legend().map_or_else(String::new, |legend| format!(" Here {legend}."));
            let lead =
                format!("This claims to give the {about}.{expected}{legend} It was read as:");
            vec![Block::paragraph(lead), Block::formula(formula.latex())]
        }
        Content::Values(values) => {
            let more = (values.len() > MOST_VALUES).then(|| "…".to_owned());
            let shown: Vec<String> =
                values.iter().take(MOST_VALUES).map(readable).chain(more).collect();
            vec![Block::paragraph(format!(
                "These values claim to be the {about}, board by board: {}.{expected}",
                shown.join("; ")
            ))]
        }
    };
    blocks.push(verdict(judgement));
    blocks
}

fn verdict(judgement: &Judgement) -> Block {
    let opening =
        Text::default().strong(format!("{}.", capitalised(&judgement.verdict.to_string())));
    let remarks: String = judgement.remarks().map(|remark| format!(" {remark}")).collect();
    Block::paragraph(opening.plain(format!(" {}{remarks}", judgement.summary())))
}

pub fn proof(judgement: &Judgement) -> Option<Block> {
    let steps = judgement.proof.as_ref()?.steps.iter().map(|step| Step {
        text: format!("{}:", step.sentence).into(),
        formula: Text::of(Span::DisplayMath(step.latex())),
    });
    Some(Block::Steps(steps.collect()))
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
