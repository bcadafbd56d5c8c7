//! Formulas that were found for the columns.

use super::proofs::{Proofs, paragraph, with_conditions};
use crate::maths::derivation::find::{Finding, Standing};
use crate::maths::formula::Phrase;
use crate::publish::page::model::Block;
use crate::publish::page::text::{Span, Text, capitalised};
use crate::publish::tex;
use crate::study::engine::{Found, Results};
use crate::study::plan::Plan;

pub fn blocks(plan: &Plan, results: &Results, proofs: &mut Proofs) -> Vec<Block> {
    let one = |Found { column, family, finding }: &Found| {
        let family: String = family.iter().map(|setting| format!(", {setting}")).collect();
        let letters = proofs.letters(legend(finding));
        let lead = Text::default()
            .strong(format!("{}{family}.", capitalised(&plan.columns[*column].label())));
        let stated = |words| {
            with_conditions(
                lead.phrase(&letters).plain(format!(" This is {words} ")),
                &finding.conditions,
            )
        };
        let mut blocks = vec![Block::paragraph(match finding.verdict {
            Standing::Proved => stated("proved wherever").plain(":"),
            _ => stated("fitted where").plain(format!(
                ". It is not proved. {}",
                finding.remark.as_deref().unwrap_or_default()
            )),
        })];
        blocks.extend(display(finding, &plan.columns[*column].label()));
        if let (Some(recurrence), Some(series)) =
            (&finding.recurrence_latex, &finding.generating_function_latex)
        {
            let term = renamed(
                finding.recurrence.iter().find_map(|it| it.split(" = ").next()).unwrap_or_default(),
            );
            blocks.push(Block::paragraph(Text::from("Write ").with(Span::Math(term)).plain(
                " for its terms. They obey this recurrence, and are the coefficients of the \
                 generating function that follows it:",
            )));
            blocks.extend([renamed(recurrence), format!("G = {series}")].map(Block::formula));
        }
        let plain = [
            ("", &finding.formula),
            ("", &finding.recurrence.as_deref().map(renamed)),
            ("G.f.: ", &finding.generating_function),
        ];
        let rows: Vec<String> = plain
            .iter()
            .filter_map(|(lead, text)| Some(format!("{lead}{}", text.as_ref()?)))
            .collect();
        blocks.push(Block::code(rows.join("\n")));
        blocks
    };
    results.formulas.iter().flat_map(one).collect()
}

/// A formula that a document asks for, with its verdict.
pub fn placed(finding: &Finding, has_proof: bool, proofs: &mut Proofs) -> Vec<Block> {
    let letters = paragraph(&proofs.letters(legend(finding)));
    let verdict = finding.judgement.iter().flat_map(|it| proofs.verdict(it, has_proof));
    letters.into_iter().chain(display(finding, &finding.quantity)).chain(verdict).collect()
}

fn legend(finding: &Finding) -> Option<Phrase> {
    let proof = finding.judgement.as_ref().and_then(|judgement| judgement.proof.as_ref());
    proof.map(|proof| proof.letters.clone()).or_else(|| finding.letters.clone())
}

/// The formula, and any simpler ones for parts of its family.
fn display(finding: &Finding, quantity: &str) -> Vec<Block> {
    let equation = |latex: &String| match finding.recurrence == finding.formula {
        true => renamed(latex),
        false => format!("{} = {latex}", tex::text(quantity)),
    };
    let cases = finding.cases.iter().map(|case| {
        vec![
            Text::from("Where ")
                .phrase(&case.condition)
                .plain(": ")
                .with(Span::Math(equation(&case.latex))),
        ]
    });
    let cases = (!finding.cases.is_empty())
        .then(|| Block::Passage(Text::of(Span::List { start: None, items: cases.collect() })));
    let whole = finding.latex.iter().map(equation).map(Block::formula);
    match finding.leads_with_cases() {
        true => {
            cases.into_iter().chain([Block::paragraph("In one formula:")]).chain(whole).collect()
        }
        false => whole.chain(cases).collect(),
    }
}

/// The OEIS calls every sequence `a`, which on a page is the side.
fn renamed(recurrence: &str) -> String {
    recurrence.replace("a(", "L(")
}
