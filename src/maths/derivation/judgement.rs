//! What the judge found.

use std::fmt;

use num_rational::BigRational;
use num_traits::Signed;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::claim::{Claim, Expectation};
use super::probe::Probe;
use crate::base::diagnostic::{Error, listed};
use crate::base::exact::{fraction, grouped, readable};
use crate::maths::board::Board;
use crate::maths::formula::{Phrase, Region, Statement, Undefined};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Equal to the count, by algebra, on every board that meets the proof's conditions.
    Proved,
    /// Equal on every board that was tried.
    Agrees,
    Fails,
    /// No board of the sweep is in its range.
    Untested,
}

#[derive(Clone, Debug, Serialize)]
pub struct Judgement {
    pub name: String,
    pub verdict: Verdict,
    /// The cause and where it holds, as one line.
    pub hint: Option<String>,
    pub counterexample: Option<Counterexample>,
    /// Boards of the sweep on which it was compared with the count.
    pub tried: u64,
    /// Boards of the sweep that were left when a limit was reached.
    pub untried: u64,
    pub tried_beyond: u64,
    /// What explains the failure on every board of the sweep: `it gives twice the count`.
    pub cause: Option<String>,
    /// Where in the sweep a failing claim is right: `it holds from side 2`.
    pub holds: Option<String>,
    pub proof: Option<Proof>,
    /// Why a claim that agrees is not proved.
    pub unproved: Option<String>,
    /// How many boards of the sweep were not tried, and why.
    pub skipped: Option<String>,
    /// `data.json` has this field. It is always null, since a doubtful formula is refused.
    pub(super) warning: (),
    /// What was understood that the formula does not show.
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) is_recurrence: bool,
    /// The noun for one trial: "board" or "case".
    #[serde(skip)]
    pub(super) unit: &'static str,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub board: Board,
    pub delta: Option<u64>,
    pub claimed: Result<BigRational, Undefined>,
    pub actual: BigRational,
    pub is_beyond_sweep: bool,
}

/// `1 board`, `1,200 boards`.
pub(super) fn counted(count: u64, unit: &str) -> String {
    format!("{} {unit}{}", grouped(count), if count == 1 { "" } else { "s" })
}

impl Expectation {
    pub fn is_met_by(self, verdict: Verdict) -> bool {
        (verdict == Verdict::Fails) == (self == Self::Fails)
    }
}

impl Counterexample {
    pub(super) fn probe(&self) -> Probe<'_> {
        Probe { place: 0, board: &self.board, delta: self.delta }
    }
}

impl Judgement {
    pub(super) fn untested(claim: &Claim) -> Self {
        Self {
            name: claim.name.clone(),
            verdict: Verdict::Untested,
            hint: None,
            counterexample: None,
            tried: 0,
            untried: 0,
            tried_beyond: 0,
            cause: None,
            holds: None,
            proof: None,
            unproved: None,
            skipped: None,
            warning: (),
            notes: claim.surroundings.notes.clone(),
            is_recurrence: claim.is_recurrence(),
            unit: claim.quantity().unit(),
        }
    }

    pub(super) fn failed(self, counterexample: Counterexample) -> Self {
        let holds = self.holds.iter().map(|holds| format!("in the sweep, {holds}"));
        let hints: Vec<String> = self.cause.iter().cloned().chain(holds).collect();
        let hint = (!hints.is_empty()).then(|| hints.join("; "));
        Self { verdict: Verdict::Fails, hint, counterexample: Some(counterexample), ..self }
    }

    pub(super) fn failed_beyond(self, counterexample: Counterexample) -> Self {
        let holds = "it holds on every board tried: the counterexample lies beyond the sweep";
        let counterexample = Counterexample { is_beyond_sweep: true, ..counterexample };
        Self { holds: (self.tried > 0).then(|| holds.into()), ..self }.failed(counterexample)
    }

    /// Sentences to follow the summary: the cause, where it holds, why it is not proved, and so on.
    pub fn remarks(&self) -> impl Iterator<Item = String> + use<> {
        let is_beyond = self.counterexample.as_ref().is_some_and(|found| found.is_beyond_sweep);
        let on_all = (self.tried > 0).then(|| "every board asked about".to_owned());
        let holds =
            if is_beyond { ("It holds on", &on_all) } else { ("In the sweep,", &self.holds) };
        let further = self.proof.iter().flat_map(|proof| proof.further_cases.clone());
        let further = Some(Phrase::joined(further, "; and where ").to_string());
        let remarks = [
            (
                "The proof also covers the rest of its condition: where",
                &further.filter(|it| !it.is_empty()),
            ),
            ("Likely cause:", &self.cause),
            holds,
            ("It is not proved:", &self.unproved),
            ("It was not tried on", &self.skipped),
        ]
        .map(|(opening, note)| Some(format!("{opening} {}.", note.as_ref()?)));
        remarks
            .into_iter()
            .flatten()
            .chain(self.notes.clone().into_iter().map(|note| format!("Note: {note}.")))
    }

    /// Those of the remarks that are about the claim, and not about how it was judged.
    pub fn remarks_for_readers(&self) -> impl Iterator<Item = String> {
        let unproved = self.unproved.as_ref().map(|_| "It is not proved.".to_owned());
        let skipped = self.skipped.clone().filter(|_| self.proof.is_none());
        let holds = self
            .holds
            .as_ref()
            .filter(|_| !self.counterexample.as_ref().is_some_and(|it| it.is_beyond_sweep));
        let rest = Self { unproved: None, skipped: None, holds: None, tried: 0, ..self.clone() };
        (rest
            .remarks()
            .chain(holds.map(|holds| format!("Among these boards, {holds}.")))
            .chain(skipped.map(|skipped| format!("The comparison leaves out {skipped}."))))
        .chain(unproved)
    }

    /// `all 65 boards that were compared`.
    pub fn compared(&self) -> String {
        match self.tried + self.tried_beyond {
            1 => format!("the one {} that was compared", self.unit),
            count => format!("all {} that were compared", counted(count, self.unit)),
        }
    }

    /// The opening words of the summary for a claim that has not failed.
    pub fn assertion(&self) -> &'static str {
        if self.is_recurrence { "The count obeys it" } else { "It equals the count" }
    }

    /// `25 boards of the sweep and 40 beyond it`.
    pub fn trials(&self) -> String {
        let boards = |count| counted(count, self.unit);
        if self.tried == 0 {
            return format!("{} beyond the sweep", boards(self.tried_beyond));
        }
        let mut tried = format!("{} of the sweep", boards(self.tried));
        if self.tried_beyond > 0 {
            tried += &format!(" and {} beyond it", grouped(self.tried_beyond));
        }
        if self.untried > 0 {
            tried += &format!("; a limit on work or size left {} untried", boards(self.untried));
        }
        tried
    }

    /// The finding, as a sentence to follow the verdict.
    pub fn summary(&self) -> String {
        let (holds, tried) = (self.assertion(), self.trials());
        match (&self.counterexample, &self.proof) {
            (Some(counterexample), _) => format!("{counterexample}."),
            (_, Some(proof)) => {
                let conditions = listed(proof.conditions.iter().map(|each| each.plain()));
                format!("{holds} wherever {conditions}. It was also tried on {tried}.")
            }
            _ if self.verdict == Verdict::Untested => {
                "No board of the sweep is in its range.".into()
            }
            _ => format!("{holds} on {tried}."),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["proved", "agrees", "fails", "untested"][*self as usize])
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Writes a value in full, since two values may differ in one digit, unless it would fill the screen.
fn shown(value: &BigRational) -> String {
    match value.numer().bits() + value.denom().bits() {
        ..1000 => fraction(value),
        _ => readable(value),
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        match board.side().filter(|_| board.is_plain_cube()) {
            Some(side) => {
                write!(
                    f,
                    "At side {side}, dimension {}, length {}",
                    board.dimension(),
                    board.length()
                )?;
            }
            None => write!(f, "On {board}")?,
        }
        self.delta.iter().try_for_each(|delta| write!(f, ", for Δ = {delta}"))?;
        let place =
            if self.is_beyond_sweep { ", which is beyond the boards asked about" } else { "" };
        match &self.claimed {
            Ok(claimed) => write!(f, "{place}, it gives {}", shown(claimed))?,
            Err(why) => write!(f, "{place}, it is undefined ({why})")?,
        }
        write!(f, ", but the count is {}", shown(&self.actual))?;
        match self.claimed.as_ref().ok().filter(|claimed| shown(claimed) == shown(&self.actual)) {
            Some(claimed) => {
                // Subtract over a common divisor, since reducing a huge fraction is slow.
                let top =
                    claimed.numer() * self.actual.denom() - self.actual.numer() * claimed.denom();
                let size = if top.is_positive() { "large" } else { "small" };
                let gap = BigRational::new_raw(top.abs(), claimed.denom() * self.actual.denom());
                write!(
                    f,
                    ": it is too {size} by {}",
                    if gap.is_integer() { shown(&gap) } else { readable(&gap) }
                )
            }
            None => Ok(()),
        }
    }
}

impl Serialize for Counterexample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "side": self.board.side(),
            "dimension": self.board.dimension(),
            "length": self.board.length(),
            "delta": self.delta,
            "claimed": self.claimed.as_ref().ok().map(fraction),
            "actual": fraction(&self.actual),
            "board": self.board.to_string(),
            "undefined": self.claimed.as_ref().err().map(Undefined::to_string),
            "beyond_sweep": self.is_beyond_sweep,
        })
        .serialize(serializer)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Proof {
    /// Where the proof holds: a range for each parameter, any remainders, the rule and the wrap.
    pub conditions: Vec<Statement>,
    /// The whole proof.
    pub steps: Vec<Statement>,
    /// The closed form and its reason. Proofs that share it can state it once.
    #[serde(skip)]
    pub premise: Statement,
    /// The steps that follow the premise.
    #[serde(skip)]
    pub working: Vec<Statement>,
    /// The boards that meet the conditions, among those of the rule and wrap.
    #[serde(skip)]
    pub region: Region,
    /// What the letters in its conditions mean.
    #[serde(skip)]
    pub letters: Phrase,
    /// Other boards that the claim's own condition reaches, which the steps cover as well.
    #[serde(skip)]
    pub further_cases: Vec<Phrase>,
}

impl Judgement {
    /// Refuses a user's claim that no board could test, which would otherwise pass for true.
    pub fn refusing_untested(self) -> Result<Self, Error> {
        if self.verdict != Verdict::Untested {
            return Ok(self);
        }
        let why = self
            .skipped
            .map_or("there is no board".into(), |skipped| format!("it was not tried on {skipped}"));
        Err(Error::new(format!("this claim cannot be tried: {why}"))
            .help("choose boards that it is about, or mend its condition"))
    }
}
