//! A proof, from the closed form of the count to a formula, a recurrence or a generating function.

use crate::maths::derivation::count_formula::CountFormula;
use crate::maths::derivation::judgement::Proof;
use crate::maths::derivation::probe::Probe;
use crate::maths::derivation::ranges::SweepRanges;
use crate::maths::derivation::trial::Tester;
use crate::maths::formula::{Formula, Generating, Kind, Parameter, Phrase, Region, Statement};

/// The first coefficients of a generating function are worked out up to this power.
const MOST_COEFFICIENTS: u64 = 400;

pub struct Prover<'a> {
    pub tester: Tester<'a>,
    pub formula: &'a Formula,
    pub ranges: &'a SweepRanges<'a>,
    pub known: CountFormula,
}

type Working = Result<Vec<Statement>, String>;

impl Proof {
    fn new(
        known: &CountFormula,
        formula: &Formula,
        working: Vec<Statement>,
        region: Region,
        ranges: &SweepRanges,
    ) -> Self {
        let conditions = ranges.conditions(&region, formula);
        let reason = Phrase::with_dollars(&known.reason);
        let premise = Statement::equal(reason.clone(), &formula.restating(&known.formula), &[]);
        let (steps, working) = match working.is_empty() {
            true => (
                vec![Statement::equal(reason + " the formula itself", formula, &[])],
                vec![Statement::equal("The formula is that closed form itself", formula, &[])],
            ),
            false => ([vec![premise.clone()], working.clone()].concat(), working),
        };
        let letters = formula.meanings(&region);
        Self { conditions, steps, premise, working, region, letters, further_cases: Vec::new() }
    }

    /// Adds the proof of something more that the claim says, and narrows this one to `within`.
    pub(super) fn extend(&mut self, steps: Vec<Statement>, within: &Region, like: &Formula) {
        let options = self.conditions.split_off(self.conditions.len() - 2);
        self.region = self.region.clone().and(within);
        self.conditions = [self.region.stated(like), options].concat();
        self.steps.extend(steps.clone());
        self.working.extend(steps);
    }
}

impl Prover<'_> {
    /// A proof on the first of these regions that has one, or why there is none.
    pub fn first(
        &self,
        regions: Vec<Region>,
        sweep: &[Probe],
        untried: &[Probe],
    ) -> Result<Proof, String> {
        let mut regions: Vec<Region> =
            regions.into_iter().map(|region| self.clipped(region)).collect();
        regions.dedup();
        let mut why = NO_CLOSED_FORM.to_owned();
        for region in regions {
            let is_inside = |probe: &Probe| region.contains(probe.point());
            if !sweep.iter().any(is_inside) {
                continue;
            }
            why = match self.working(&region) {
                Ok(working) if untried.iter().all(is_inside) => {
                    return Ok(Proof::new(&self.known, self.formula, working, region, self.ranges));
                }
                Ok(_) => {
                    "some boards of the sweep were neither tried nor covered by the algebra".into()
                }
                Err(why) => why,
            };
        }
        Err(why)
    }

    /// A proof on as much of a region as the closed form covers.
    pub fn on_part_of(&self, region: &Region) -> Option<Proof> {
        let part = Some(self.clipped(region.clone())).filter(|part| !part.is_empty())?;
        let working = self.working(&part).ok()?;
        Some(Proof::new(&self.known, self.formula, working, part, self.ranges))
    }

    /// The part of a region on which the closed form is the count, at every earlier term too.
    fn clipped(&self, region: Region) -> Region {
        let earlier = self.formula.earlier_terms().unwrap_or_default();
        earlier.iter().fold(region.and(&self.known.region), |region, moves| {
            region.and(&self.known.region.clone().before(&self.ranges.with_followers(moves)))
        })
    }

    fn working(&self, region: &Region) -> Working {
        match &self.tester.claim.surroundings.kind {
            Kind::Direct => self.equality(self.formula, region),
            Kind::Recurrence(_) => self.recurrence(self.formula, region),
            Kind::Generating(series) => self.series(series, self.tester.running(), region),
        }
    }

    fn equality(&self, formula: &Formula, region: &Region) -> Working {
        self.known.prove(formula, region).map_err(|unproved| unproved.to_string())
    }

    fn recurrence(&self, right: &Formula, region: &Region) -> Working {
        let closed = right.with_earlier_terms(|moves| {
            self.known.formula.shifted(&self.ranges.with_followers(moves))
        });
        let first = Statement::equal(
            "Put that closed form in place of each earlier term",
            right,
            &[&closed],
        );
        Ok([vec![first], self.equality(&closed, region)?].concat())
    }

    /// By induction: the first coefficients are the counts, and the rest obey one recurrence.
    fn series(&self, series: &Generating, running: Parameter, region: &Region) -> Working {
        let (least, back) = (region.least(running), self.ranges.with_followers(&[(running, -1)]));
        let settled = series.settled_from().max(least + series.order());
        let steps_down =
            region.clone().from(running, least + 1).is_within(&region.clone().before(&back));
        if !steps_down || back.iter().any(|&(moved, _)| self.formula.mentions(moved)) {
            return Err("the series does not run along a parameter of its own".into());
        }
        let coefficients =
            (settled <= MOST_COEFFICIENTS).then(|| series.first_coefficients(settled)).flatten();
        let coefficients = coefficients.ok_or("the algebra grew too large")?;
        let (name, mut steps) = (self.formula.letter(running), Vec::new());
        for (power, coefficient) in (0..).zip(&coefficients) {
            let slice = region.clone().fixed(running, power);
            if !slice.is_empty() {
                self.equality(coefficient, &slice)?;
                let sentence = Phrase::from("Where ")
                    + name.clone()
                    + Phrase::with_dollars(&format!(
                        "$ = {power}$, the count and the series' coefficient $c({power})$ are both"
                    ));
                steps.push(Statement::equal(sentence, coefficient, &[]));
            }
        }
        let (rest, recurrence) =
            (region.clone().from(running, settled), series.recurrence(running));
        if !rest.is_empty() {
            let sentence = Phrase::from("It remains to show that from ")
                + name.clone()
                + Phrase::with_dollars(&format!(
                    "$ = {settled}$ the count obeys the recurrence of the series' divisor"
                ))
                + Phrase::with_dollars(", by which $c($")
                + name
                + Phrase::with_dollars("$)$ is");
            steps.push(Statement::equal(sentence, &recurrence, &[]));
            steps.extend(self.recurrence(&recurrence, &rest)?);
        }
        Ok(steps)
    }
}

pub const NO_CLOSED_FORM: &str =
    "there is no closed form of the count to compare it with on these boards";
