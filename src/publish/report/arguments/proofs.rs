//! Verdicts and their proofs, with the closed form that they start from stated once on a page.

use crate::maths::board::{Rule, Wrap};
use crate::maths::derivation::Verdict;
use crate::maths::derivation::{Judgement, Proof};
use crate::maths::formula::{Formula, Letters, Parameter, Phrase, Region, Statement};
use crate::publish::page::model::{Block, Step};
use crate::publish::page::text::{Span, Text, capitalised};

const CATALOGUE_LETTERS: &str = "Each argument counts the lines $L$ of the unwrapped tic-tac-toe \
    cube, with side $a$, dimension $n$ and length $k$. $\\Delta$ is the number of coordinates that \
    vary along a line, and $\\binom{n}{r}$ the number of ways to choose $r$ things from $n$.";

/// What the page has stated so far, so that it states each thing once.
#[derive(Default)]
pub struct Proofs {
    premises: Vec<Statement>,
    has_catalogue_letters: bool,
    /// The meanings that letters were last given.
    legend: Option<Phrase>,
}

impl Proofs {
    /// Defines the letters that the catalogue's derivations use, unless the page has done so.
    pub fn catalogue_letters(&mut self) -> Option<Block> {
        let is_new = !std::mem::replace(&mut self.has_catalogue_letters, true);
        let usual = Formula::zero(&Letters::default()).legend_for(&Region::over(Parameter::ALL));
        let reminder = self.letters(usual);
        match is_new {
            true => Some(Block::paragraph(Text::with_dollars(CATALOGUE_LETTERS))),
            false => paragraph(&reminder),
        }
    }

    /// " Here a is the side.", unless the page's letters mean that already.
    pub fn letters(&mut self, legend: Option<Phrase>) -> Phrase {
        let Some(legend) = legend.filter(|it| !it.is_empty()) else { return Phrase::default() };
        match self.legend.replace(legend.clone()).as_ref() == Some(&legend) {
            true => Phrase::default(),
            false => Phrase::from(" Here ") + legend + ".",
        }
    }

    /// States each premise that more than one of these proofs starts from.
    pub fn shared<'a>(&mut self, judgements: impl Iterator<Item = &'a Judgement>) -> Vec<Block> {
        let proofs = Vec::from_iter(judgements.filter_map(|judgement| judgement.proof.as_ref()));
        let mut blocks = Vec::new();
        for Proof { premise, letters, .. } in &proofs {
            if !self.has_stated(premise)
                && proofs.iter().filter(|other| is_same(&other.premise, premise)).count() > 1
            {
                blocks.extend(paragraph(&self.letters(Some(letters.clone()))));
                let lead = if self.premises.is_empty() {
                    "The proofs start from the closed form of the count. "
                } else {
                    ""
                };
                blocks.extend([
                    Block::paragraph(Text::from(lead).phrase(&premise.sentence).plain(":")),
                    Block::formula(premise.latex()),
                ]);
                self.premises.push(premise.clone());
            }
        }
        blocks
    }

    /// The verdict, followed by the steps of its proof if they are wanted.
    pub fn verdict(&mut self, judgement: &Judgement, has_proof: bool) -> Vec<Block> {
        let steps = has_proof.then(|| self.steps(judgement)).flatten();
        [verdict(judgement)].into_iter().chain(steps).collect()
    }

    fn steps(&mut self, judgement: &Judgement) -> Option<Block> {
        let proof = judgement.proof.as_ref()?;
        let steps = if self.has_stated(&proof.premise) { &proof.working } else { &proof.steps };
        self.premises.push(proof.premise.clone());
        let step = |step: &Statement| Step {
            text: Text::default().phrase(&step.sentence).plain(":"),
            formula: Text::of(Span::DisplayMath(step.latex())),
        };
        Some(Block::Steps(steps.iter().map(step).collect()))
    }

    fn has_stated(&self, premise: &Statement) -> bool {
        self.premises.iter().any(|stated| is_same(stated, premise))
    }
}

/// Whether two statements read the same, ignoring letters that they do not use.
fn is_same(one: &Statement, other: &Statement) -> bool {
    one.sentence == other.sentence && one.latex() == other.latex()
}

fn verdict(judgement: &Judgement) -> Block {
    let opening =
        Text::default().strong(format!("{}.", capitalised(&judgement.verdict.to_string())));
    let summary = match &judgement.proof {
        Some(proof) => with_conditions(
            opening.plain(format!(" {} wherever ", judgement.assertion())),
            &proof.conditions,
        )
        .plain("."),
        None if judgement.verdict == Verdict::Agrees => {
            opening.plain(format!(" {} on {}.", judgement.assertion(), judgement.compared()))
        }
        None => opening.plain(format!(" {}", judgement.summary())),
    };
    Block::paragraph(
        judgement
            .remarks_for_readers()
            .fold(summary, |text, remark| text.plain(format!(" {remark}"))),
    )
}

/// Where a formula holds, or first fails. `letters` are those that the page has explained.
pub fn place_of(judgement: &Judgement, letters: Option<&Phrase>) -> Text {
    match (&judgement.proof, &judgement.counterexample) {
        (Some(proof), _) => {
            // A reader takes a board to be unwrapped, and its rule to be the usual one.
            let usual = [Rule::default().to_string(), Wrap::None.describe()];
            let is_usual = |it: &Statement| {
                it.is_words() && usual.iter().any(|word| it.sentence.to_string().ends_with(word))
            };
            let conditions =
                Vec::from_iter(proof.conditions.iter().filter(|it| !is_usual(it)).cloned());
            let text = with_conditions(Text::default(), &conditions);
            let own = (Some(&proof.letters) != letters)
                .then(|| Phrase::from(" (") + proof.letters.clone() + ")");
            let further =
                proof.further_cases.iter().map(|case| Phrase::from("; also ") + case.clone());
            own.into_iter().chain(further).fold(text, |text, more| text.phrase(&more))
        }
        (_, Some(counterexample)) => format!("not on {}", counterexample.board).into(),
        _ if judgement.verdict == Verdict::Untested => "no board is in its range".into(),
        _ => format!("on {}", judgement.compared()).into(),
    }
}

/// Goes on with "a ≥ 2, n ≥ 1 and the board is unwrapped".
pub fn with_conditions(text: Text, conditions: &[Statement]) -> Text {
    text.phrase(&Phrase::listed(conditions.iter().map(|condition| match condition.is_words() {
        true => condition.sentence.clone(),
        false => condition.phrase(),
    })))
}

/// A paragraph of these words, if there are any.
pub fn paragraph(words: &Phrase) -> Option<Block> {
    (!words.is_empty()).then(|| Block::paragraph(Text::default().phrase(words).trimmed()))
}
