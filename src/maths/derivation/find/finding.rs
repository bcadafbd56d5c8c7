//! What the search for a formula found. It serialises as the output of `toolkit formula --json`.

use std::fmt;

use serde::{Serialize, Serializer};

use super::explicit::explicit;
use super::fit::Fit;
use super::sequence::Sequence;
use crate::maths::derivation::claim::Claim;
use crate::maths::derivation::judgement::{Judgement, Verdict};
use crate::maths::formula::{Formula, Letters, Phrase, Region, Statement};

const MOST_LEADING_CASES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    Proved,
    /// It is the count on every board that was tried.
    Agrees,
    /// It gives the terms, and there is no count to compare it with.
    Fitted,
    #[default]
    None,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Finding {
    pub verdict: Standing,
    /// What it is a formula for, if not for a list of terms.
    #[serde(skip)]
    pub quantity: String,
    /// Text that `check` reads. Where no explicit formula fits, it is the recurrence.
    pub formula: Option<String>,
    /// With raised exponents, for people: `(5ⁿ − 3ⁿ)/2`.
    pub pretty: Option<String>,
    pub latex: Option<String>,
    pub python: Option<String>,
    /// What the letters mean.
    pub letters: Option<Phrase>,
    pub conditions: Vec<Statement>,
    /// Simpler formulas for parts of the family, if it falls into several.
    pub cases: Vec<Case>,
    /// As the OEIS writes them. `check` reads both, the second after `G.f.:`.
    pub recurrence: Option<String>,
    pub recurrence_latex: Option<String>,
    pub generating_function: Option<String>,
    pub generating_function_latex: Option<String>,
    /// For a fit, how many more terms it gives than it took to find it.
    pub spare_terms: Option<usize>,
    /// Sentences on how it was fitted, or why nothing was found.
    pub remark: Option<String>,
    pub judgement: Option<Judgement>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Case {
    /// `a is even`.
    pub condition: Phrase,
    pub formula: String,
    pub pretty: String,
    pub latex: String,
}

impl Finding {
    /// Whether a reader should see the cases first: they are few, and each is the shorter.
    pub fn leads_with_cases(&self) -> bool {
        let length = |text: &str| text.chars().count();
        let whole = self.pretty.as_deref().map_or(0, length);
        (1..=MOST_LEADING_CASES).contains(&self.cases.len())
            && self.cases.iter().all(|case| length(&case.pretty) < whole)
    }

    pub(super) fn none(why: String) -> Self {
        Self { remark: Some(why), ..Self::default() }
    }

    pub(super) fn of(formula: &Formula, region: &Region, is_whole: bool) -> Self {
        let pieces = formula.pieces(region).filter(|pieces| pieces.len() > 1).unwrap_or_default();
        let cases = pieces.into_iter().map(|piece| Case {
            condition: piece.condition,
            formula: piece.formula.plain(),
            pretty: piece.formula.pretty(),
            latex: piece.formula.latex(),
        });
        Self {
            formula: Some(formula.plain()),
            pretty: Some(formula.pretty()),
            latex: Some(formula.latex()),
            python: formula.python(region, is_whole),
            letters: formula.legend(),
            conditions: region.stated(formula),
            cases: cases.collect(),
            ..Self::default()
        }
    }

    pub(super) fn fitted(fit: &Fit, letters: &Letters, is_right: impl Fn(&str) -> bool) -> Self {
        let Fit { sequence, holds_from, spare } = fit;
        let region = Region::default().from(sequence.parameter, *holds_from);
        let found = explicit(fit, letters)
            .map(|formula| Self::of(&formula.simplified(&region), &region, sequence.is_whole()));
        // With no explicit formula the recurrence is the finding, and is judged as that.
        let is_explicit = found.is_some();
        let mut finding = found
            .unwrap_or_default()
            .with_sequence(sequence, letters, |text| !is_explicit || is_right(text));
        if finding.formula.is_none() {
            finding.conditions = Region::default()
                .from(sequence.parameter, sequence.first)
                .stated(&Formula::zero(letters));
            (finding.formula, finding.pretty) =
                (finding.recurrence.clone(), finding.recurrence.clone());
            finding.latex = finding.recurrence_latex.clone();
        }
        if finding.formula.is_none() {
            return Self::none("A recurrence fits, but it is too long to write out.".into());
        }
        let remark = format!("It fits with {spare} spare terms, which were not needed to find it.");
        Self {
            verdict: Standing::Fitted,
            spare_terms: Some(*spare),
            remark: Some(remark),
            ..finding
        }
    }

    /// Adds the recurrence and the generating function, if their text reads back and `is_right`.
    pub(super) fn with_sequence(
        mut self,
        sequence: &Sequence,
        letters: &Letters,
        is_right: impl Fn(&str) -> bool,
    ) -> Self {
        let like = Formula::zero(letters);
        let read = |text: &str| Claim::read("", text, letters).ok().filter(|_| is_right(text));
        if let Some(text) = sequence.recurrence(&like)
            && let Some(claim) = read(&text)
        {
            (self.recurrence, self.recurrence_latex) = (Some(text), claim.latex());
        }
        if let Some(text) = sequence.generating_function(letters)
            && let Some(claim) = read(&format!("G.f.: {text}"))
        {
            (self.generating_function, self.generating_function_latex) =
                (Some(text), claim.formula().map(Formula::latex));
        }
        self
    }

    pub(super) fn with_judgement(self, judgement: Judgement) -> Self {
        let verdict = match judgement.verdict {
            Verdict::Proved => Standing::Proved,
            Verdict::Agrees => Standing::Agrees,
            Verdict::Fails | Verdict::Untested => {
                let why = format!(
                    "The terms suggest {}, which is not the count. {}",
                    self.formula.unwrap_or_default(),
                    judgement.summary()
                );
                return Self { judgement: Some(judgement), ..Self::none(why) };
            }
        };
        let conditions =
            judgement.proof.as_ref().map_or(self.conditions, |proof| proof.conditions.clone());
        Self { verdict, conditions, judgement: Some(judgement), ..self }
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["proved", "agrees", "fitted", "none"][*self as usize])
    }
}

impl Serialize for Standing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
