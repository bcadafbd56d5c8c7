//! What the judge found.

use std::fmt;

use num_rational::BigRational;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::base::exact::{fraction, grouped, readable};
use crate::maths::board::Board;
use crate::maths::formula::{Proof, Undefined};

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
    /// Why one that agrees is not proved.
    pub unproved: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Counterexample {
    pub board: Board,
    pub claimed: Result<BigRational, Undefined>,
    pub actual: BigRational,
    pub is_beyond_sweep: bool,
}

impl Judgement {
    /// Sentences to follow the summary: the cause, where it holds, and why it is not proved.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        [
            ("Likely cause:", &self.cause),
            ("In the sweep,", &self.holds),
            ("It is not proved:", &self.unproved),
        ]
        .into_iter()
        .filter_map(|(opening, note)| Some(format!("{opening} {}.", note.as_ref()?)))
    }

    /// The finding, as a sentence to follow the verdict.
    pub fn summary(&self) -> String {
        let boards = |count: u64| match count {
            1 => "1 board".to_owned(),
            _ => format!("{} boards", grouped(count)),
        };
        let mut tried = format!("{} of the sweep", boards(self.tried));
        if self.tried_beyond > 0 {
            tried += &format!(" and {} beyond it", grouped(self.tried_beyond));
        }
        if self.untried > 0 {
            tried += &format!("; a limit on work or size left {} untried", boards(self.untried));
        }
        match (&self.counterexample, &self.proof) {
            (Some(counterexample), _) => format!("{counterexample}."),
            (_, Some(proof)) => {
                let conditions = crate::base::diagnostic::listed(
                    proof.conditions.iter().map(|each| each.plain()),
                );
                format!("It equals the count wherever {conditions}. It was also tried on {tried}.")
            }
            _ if self.verdict == Verdict::Untested => {
                "No board of the sweep is in its range.".into()
            }
            _ => format!("It equals the count on {tried}."),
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

/// In full, since the two numbers may differ in one digit, unless that would fill the screen.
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
        let place = if self.is_beyond_sweep { ", which is beyond the sweep" } else { "" };
        match &self.claimed {
            Ok(claimed) => write!(f, "{place}, it gives {}", shown(claimed))?,
            Err(why) => write!(f, "{place}, it is undefined ({why})")?,
        }
        write!(f, ", but the count is {}", shown(&self.actual))
    }
}

impl Serialize for Counterexample {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        json!({
            "side": self.board.side(),
            "dimension": self.board.dimension(),
            "length": self.board.length(),
            "claimed": self.claimed.as_ref().ok().map(fraction),
            "actual": fraction(&self.actual),
            "board": self.board.to_string(),
            "undefined": self.claimed.as_ref().err().map(Undefined::to_string),
            "beyond_sweep": self.is_beyond_sweep,
        })
        .serialize(serializer)
    }
}
