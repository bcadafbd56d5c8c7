//! The likely cause of a failure. A guess is offered only if it fits every board of the sweep.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::wrong_term;
use crate::base::exact::{fraction, whole};
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::derivation::claim::Claim;
use crate::maths::derivation::count_formula::CountFormula;
use crate::maths::derivation::judgement::Counterexample;
use crate::maths::derivation::probe::{Probe, board_at, moved, shifted};
use crate::maths::derivation::quantity::Quantity;
use crate::maths::derivation::trial::{Tester, same};
use crate::maths::formula::{self, Budget, Formula, Parameter, Point, add, divide, multiply};
use crate::maths::metric::{self, Kind};

const CAUSE_STEPS: u64 = 1_000_000_000;
/// A difference or factor longer than this would not help the user, so it is not offered.
const LONGEST_TERM: usize = 24;
/// Counts for a fixed side, dimension or length are tried up to this.
const LARGEST_FIXED: u64 = 12;

type Number = Option<BigRational>;

struct CauseSearch<'a> {
    tester: Tester<'a>,
    claim: &'a Claim,
    probes: &'a [Probe<'a>],
    /// The board of the counterexample, where a wrong guess is likely to show at once.
    witness: Probe<'a>,
    /// The claim's value on that board, cached because every guess needs it.
    claimed_there: Number,
    budget: Budget,
}

pub fn find(
    tester: Tester,
    tried: &[(Probe, bool)],
    counterexample: &Counterexample,
) -> Option<String> {
    let claim = tester.claim;
    let probes = &tried.iter().map(|(probe, _)| *probe).collect::<Vec<_>>();
    let (witness, _) = *tried.iter().find(|(_, agrees)| !agrees)?;
    if let Some(start) = claim.start(|parameter| witness.point().get(parameter)) {
        return Some(format!("the start value {} is wrong", start.text));
    }
    if claim.is_recurrence() {
        return None;
    }
    let (claimed_there, budget) = (counterexample.claimed.clone().ok(), Budget::new(CAUSE_STEPS));
    let search = CauseSearch { tester, claim, probes, witness, claimed_there, budget };
    // On one board almost any guess can be made to fit: 76 for 3³ is the count for 4³ by chance.
    // The same is true where the claim is wrong only at an edge of the sweep.
    if probes.len() == 1 || 2 * tried.iter().filter(|(_, agrees)| *agrees).count() > tried.len() {
        return search.spanning_length().or_else(|| search.wrong_term());
    }
    (search.factor())
        .or_else(|| search.spanning_length())
        .or_else(|| search.wrong_term())
        .or_else(|| search.constant_difference())
        .or_else(|| search.length_for_side())
        .or_else(|| search.swapped())
        .or_else(|| search.off_by_one())
        .or_else(|| search.other_board())
        .or_else(|| search.other_metric())
        .or_else(|| search.difference())
}

fn brief(number: &BigRational) -> Option<String> {
    (number.numer().bits() + number.denom().bits() <= LONGEST_TERM as u64).then(|| fraction(number))
}

impl CauseSearch<'_> {
    fn formula(&self) -> Option<&Formula> {
        self.claim.formula().filter(|_| self.claim.is_direct())
    }

    fn claimed(&self, probe: Probe) -> Number {
        match probe == self.witness {
            true => self.claimed_there.clone(),
            false => self.tester.claimed(probe, &self.budget).ok(),
        }
    }

    fn actual(&self, probe: Probe) -> Number {
        self.claim.quantity().count(probe, &self.budget).ok()?
    }

    fn always(&self, left: impl Fn(Probe) -> Number, right: impl Fn(Probe) -> Number) -> bool {
        [self.witness].iter().chain(self.probes).all(|&probe| {
            left(probe).zip(right(probe)).is_some_and(|(left, right)| same(&left, &right))
        })
    }

    /// Whether the claim equals this value on every board of the sweep.
    fn gives(&self, value: impl Fn(Probe) -> Number) -> bool {
        self.always(|probe| self.claimed(probe), value)
    }

    fn counts(&self, altered: impl Fn(Point) -> Point) -> bool {
        self.gives(|probe| {
            let point = altered(probe.point());
            self.actual(Probe::at(&board_at(point, probe.board)?, point))
        })
    }

    fn is_right_with(&self, formula: &Formula, altered: impl Fn(Point) -> Point) -> bool {
        let value = |probe: Probe| formula.evaluate(altered(probe.point()), &self.budget).ok();
        self.always(value, |probe| self.actual(probe))
    }

    fn ratio(&self, probe: Probe) -> Number {
        divide(&self.claimed(probe)?, &self.actual(probe)?, &self.budget).ok()
    }

    fn is_scaled_by(&self, factor: impl Fn(Probe) -> Number) -> bool {
        self.gives(|probe| multiply(&self.actual(probe)?, &factor(probe)?, &self.budget).ok())
    }

    fn is_over_by(&self, excess: impl Fn(Probe) -> Number) -> bool {
        self.gives(|probe| add(&self.actual(probe)?, &excess(probe)?, &self.budget).ok())
    }

    fn wrong_term(&self) -> Option<String> {
        let formula = self.formula().filter(|_| self.claim.quantity().is(&metric::LINES))?;
        wrong_term::describe(formula, self.witness, self.probes)
    }

    /// A constant factor, or a parameter as one. Where the sweep fixes the parameter, both fit.
    fn factor(&self) -> Option<String> {
        let ratio = self.ratio(self.witness).filter(|ratio| !ratio.is_zero())?;
        let constant =
            self.is_scaled_by(|_| Some(ratio.clone())).then(|| multiple(&ratio)).flatten();
        for (parameter, exponent) in
            Parameter::ALL.into_iter().flat_map(|each| [(each, 1), (each, -1)])
        {
            let factor = |probe: Probe| Some(whole(probe.point().get(parameter)?).pow(exponent));
            if !self.is_scaled_by(factor) {
                continue;
            }
            let (name, verb) =
                (parameter.name(), if exponent > 0 { "times" } else { "divided by" });
            let varying = format!("the count {verb} the {name}");
            let Some(constant) = &constant else { return Some(format!("it gives {varying}")) };
            match self.ratio_one_step_up(parameter) {
                Some((_, there)) if same(&there, &ratio) => {}
                Some((board, there))
                    if factor(Probe { board: &board, ..self.witness })
                        .is_some_and(|factor| same(&factor, &there)) =>
                {
                    return Some(format!("it gives {varying}"));
                }
                _ => {
                    return Some(format!(
                        "it gives {constant}, or {varying}: vary the {name} to tell which"
                    ));
                }
            }
        }
        Some(format!("it gives {}", constant?))
    }

    /// The ratio on a board where the parameter is 1 more, if the formula can follow it there.
    fn ratio_one_step_up(&self, parameter: Parameter) -> Option<(Board, BigRational)> {
        let (formula, board) = (self.formula()?, self.witness.board);
        let spans = parameter != Parameter::Dimension && board.side() == Some(board.length());
        let moving = if spans { &[Parameter::Side, Parameter::Length][..] } else { &[parameter] };
        moving.iter().find(|&&each| formula.mentions(each))?;
        let next = moving.iter().fold(self.witness.point(), |point, &each| shifted(point, each, 1));
        let next = board_at(next, board)?;
        let ratio = self.ratio(Probe { board: &next, ..self.witness })?;
        Some((next, ratio))
    }

    fn spanning_length(&self) -> Option<String> {
        self.counts(|point| point.with(Parameter::Length, point.get(Parameter::Side)))
            .then(|| "this is the count for length = side".to_owned())
    }

    /// A formula in k alone sweeps every length, though its author may have meant k for the side.
    fn length_for_side(&self) -> Option<String> {
        let formula = self
            .formula()
            .filter(|it| it.mentions(Parameter::Length) && !it.mentions(Parameter::Side))?;
        let spanning = |point: Point| point.with(Parameter::Side, point.get(Parameter::Length));
        let letter = Some(formula.symbol(Parameter::Length))
            .filter(|name| name != Parameter::Length.name())?;
        (!formula.has_named_sides() && self.counts(spanning)).then(|| {
            format!("it is right if {letter} is the side: say so with `--letters {letter}=side`")
        })
    }

    fn swapped(&self) -> Option<String> {
        use Parameter::{Dimension, Length, Side};
        let formula = self.formula()?;
        let fits = |&(one, other): &(Parameter, Parameter)| {
            self.is_right_with(formula, |at| at.with(one, at.get(other)).with(other, at.get(one)))
        };
        let (one, other) =
            [(Side, Dimension), (Side, Length), (Dimension, Length)].into_iter().find(fits)?;
        let (x, y) = (formula.symbol(one), formula.symbol(other));
        let (change, letters) = match (formula.mentions(one), formula.mentions(other)) {
            (true, false) => (format!("{y} in place of {x}"), format!("{x}={}", other.name())),
            (false, true) => (format!("{x} in place of {y}"), format!("{y}={}", one.name())),
            _ => {
                (format!("{x} and {y} swapped"), format!("{x}={},{y}={}", other.name(), one.name()))
            }
        };
        let has_letters = x != one.name() && y != other.name();
        let remedy = if has_letters {
            format!(": if that is what you meant, say `--letters {letters}`")
        } else {
            String::new()
        };
        Some(format!("it is right with {change}{remedy}"))
    }

    fn off_by_one(&self) -> Option<String> {
        let formula = self.formula()?;
        let (parameter, _, sign) = shifts().find(|&(parameter, by, _)| {
            self.is_right_with(formula, |at| shifted(at, parameter, by))
        })?;
        let symbol = formula.symbol(parameter);
        Some(format!("it is right with {symbol} {sign} 1 in place of {symbol}"))
    }

    fn other_board(&self) -> Option<String> {
        // Lines that span the board go on spanning it when its side changes.
        let spans =
            self.probes.iter().all(|probe| probe.board.side() == Some(probe.board.length()));
        let follow = |parameter, at: Point| match parameter {
            Parameter::Side if spans => at.with(Parameter::Length, at.get(Parameter::Side)),
            _ => at,
        };
        let near = || {
            let (parameter, _, sign) = shifts().find(|&(parameter, by, _)| {
                self.counts(|at| follow(parameter, shifted(at, parameter, by)))
            })?;
            Some(format!("{} {sign} 1", parameter.name()))
        };
        let fixed = || {
            let values = |parameter| (2..=LARGEST_FIXED).map(move |value| (parameter, value));
            let (parameter, value) =
                (Parameter::ALL.into_iter().flat_map(values)).find(|&(each, value)| {
                    self.counts(|at| follow(each, moved(at, each, Some(value))))
                })?;
            Some(format!("{} {value}", parameter.name()))
        };
        let variant = |rule: Rule, wrap: Wrap| {
            self.gives(|probe| {
                let bare = Board::new(probe.board.shape().clone(), probe.board.length()).ok()?;
                self.actual(Probe {
                    board: &bare.with_rule(rule).ok()?.with_wrap(wrap.clone()).ok()?,
                    ..probe
                })
            })
        };
        let rule = || Rule::ALL.into_iter().find(|&rule| variant(rule, Wrap::None));
        let torus =
            || variant(Rule::default(), Wrap::All).then(|| "a board wrapped on every axis".into());
        let board = (near().or_else(fixed))
            .or_else(|| rule().map(|rule| format!("the rule {rule}, with no wrapping")))
            .or_else(torus)?;
        Some(format!("this is the count for {board}"))
    }

    fn other_metric(&self) -> Option<String> {
        let is_quick = |other: &Quantity| {
            other.metric.closed_form.is_some() || other.metric.kind == Kind::Index
        };
        let others = metric::CATALOGUE
            .into_iter()
            .filter_map(|metric| Quantity::new(metric, None, None).ok());
        let other = others
            .filter(is_quick)
            .find(|other| self.gives(|probe| other.count(probe, &self.budget).ok()?))?;
        Some(format!("this is the metric {}", other.metric.name))
    }

    /// The claim less the count, at the counterexample.
    fn excess(&self) -> Number {
        add(&self.claimed(self.witness)?, &-self.actual(self.witness)?, &self.budget).ok()
    }

    fn constant_difference(&self) -> Option<String> {
        let excess = self.excess()?;
        let size = brief(&excess.abs()).filter(|_| self.is_over_by(|_| Some(excess.clone())))?;
        Some(off_by(&excess, &size))
    }

    fn difference(&self) -> Option<String> {
        let (excess, ranges) = (self.excess()?, self.tester.ranges?);
        let known = CountFormula::best(self.claim.quantity(), ranges, self.probes)?;
        let region = ranges.onwards.clone().and(&known.region);
        let [over, under] = formula::difference(self.formula()?, &known.formula, &region)?;
        let text = if excess.is_positive() { over.pretty() } else { under.pretty() };
        let is_simple = text.chars().count() <= LONGEST_TERM;
        (is_simple && self.is_over_by(|probe| over.evaluate(probe.point(), &self.budget).ok()))
            .then(|| off_by(&excess, &text))
    }
}

fn off_by(excess: &BigRational, size: &str) -> String {
    format!("it is too {} by {size}", if excess.is_positive() { "large" } else { "small" })
}

fn shifts() -> impl Iterator<Item = (Parameter, i64, char)> {
    Parameter::ALL.into_iter().flat_map(|parameter| [(parameter, -1, '−'), (parameter, 1, '+')])
}

fn multiple(factor: &BigRational) -> Option<String> {
    Some(match brief(factor)?.as_str() {
        "2" => "twice the count".to_owned(),
        "1/2" => "half the count".to_owned(),
        "1/3" => "a third of the count".to_owned(),
        "1/4" => "a quarter of the count".to_owned(),
        "-1" => "the count with its sign changed".to_owned(),
        factor => format!("{factor} times the count"),
    })
}
