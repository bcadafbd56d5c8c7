//! The likely cause of a failure. A guess is offered only if it fits every board of the sweep.

use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::judge::Placed;
use super::known::Known;
use super::spread::Spread;
use super::trial::{board_at, count, same};
use super::{Claim, Counterexample, point};
use crate::base::exact::{fraction, whole};
use crate::maths::board::{Board, Rule, Wrap};
use crate::maths::formula::{self, Budget, Formula, Parameter, Point, add, divide, multiply};
use crate::maths::metric;

const CAUSE_STEPS: u64 = 1_000_000_000;
/// A longer difference or factor explains nothing.
const LONGEST_TERM: usize = 24;
/// Counts for a fixed side, dimension or length are tried up to this.
const LARGEST_FIXED: u64 = 12;

type Number = Option<BigRational>;

struct Inquiry<'a> {
    claim: &'a Claim,
    boards: &'a [Placed<'a>],
    /// The board of the counterexample, where a wrong guess is likely to show at once.
    witness: Placed<'a>,
    /// Kept, since every guess asks for it.
    claimed_there: Number,
    spread: Option<Spread<'a>>,
    budget: Budget,
}

pub fn find(
    claim: &Claim,
    boards: &[Placed],
    counterexample: &Counterexample,
    spread: Option<Spread>,
) -> Option<String> {
    let witness = *boards.iter().find(|(_, board)| **board == counterexample.board)?;
    let (claimed_there, budget) = (counterexample.claimed.clone().ok(), Budget::new(CAUSE_STEPS));
    let inquiry = Inquiry { claim, boards, witness, claimed_there, spread, budget };
    // On one board almost any guess can be made to fit: 76 for 3³ is the count for 4³ by chance.
    if boards.len() == 1 {
        return inquiry.spanning_length();
    }
    (inquiry.factor())
        .or_else(|| inquiry.spanning_length())
        .or_else(|| inquiry.swapped())
        .or_else(|| inquiry.off_by_one())
        .or_else(|| inquiry.other_board())
        .or_else(|| inquiry.other_metric())
        .or_else(|| inquiry.difference())
}

fn brief(number: &BigRational) -> Option<String> {
    (number.numer().bits() + number.denom().bits() <= LONGEST_TERM as u64).then(|| fraction(number))
}

impl Inquiry<'_> {
    fn claimed(&self, (place, board): Placed) -> Number {
        match (place, board) == self.witness {
            true => self.claimed_there.clone(),
            false => self.claim.evaluate(place, board, &self.budget).ok(),
        }
    }

    fn actual(&self, board: &Board) -> Number {
        count(self.claim.metric(), board, &self.budget).ok()?
    }

    fn always(&self, left: impl Fn(Placed) -> Number, right: impl Fn(&Board) -> Number) -> bool {
        [self.witness].iter().chain(self.boards).all(|&placed| {
            left(placed).zip(right(placed.1)).is_some_and(|(left, right)| same(&left, &right))
        })
    }

    /// Whether the claim is always this.
    fn gives(&self, value: impl Fn(&Board) -> Number) -> bool {
        self.always(|placed| self.claimed(placed), value)
    }

    fn counts(&self, altered: impl Fn(Point) -> Point) -> bool {
        self.gives(|board| self.actual(&board_at(altered(point(board)), board)?))
    }

    fn is_right_with(&self, formula: &Formula, altered: impl Fn(Point) -> Point) -> bool {
        let value = |(_, board): Placed| formula.evaluate(altered(point(board)), &self.budget).ok();
        self.always(value, |board| self.actual(board))
    }

    fn ratio(&self, placed: Placed) -> Number {
        divide(&self.claimed(placed)?, &self.actual(placed.1)?, &self.budget).ok()
    }

    fn is_scaled_by(&self, factor: impl Fn(&Board) -> Number) -> bool {
        self.gives(|board| multiply(&self.actual(board)?, &factor(board)?, &self.budget).ok())
    }

    /// A constant factor, or a parameter as one. Where the sweep fixes the parameter, both fit.
    fn factor(&self) -> Option<String> {
        let ratio = self.ratio(self.witness).filter(|ratio| !ratio.is_zero())?;
        let constant =
            self.is_scaled_by(|_| Some(ratio.clone())).then(|| multiple(&ratio)).flatten();
        for (parameter, exponent) in
            Parameter::ALL.into_iter().flat_map(|each| [(each, 1), (each, -1)])
        {
            let factor = |board: &Board| Some(whole(point(board).get(parameter)?).pow(exponent));
            if !self.is_scaled_by(factor) {
                continue;
            }
            let (name, verb) =
                (parameter.name(), if exponent > 0 { "times" } else { "divided by" });
            let varying = format!("the count {verb} the {name}");
            let Some(constant) = &constant else { return Some(format!("it gives {varying}")) };
            match self.ratio_next_door(parameter) {
                Some((_, there)) if same(&there, &ratio) => {}
                Some((board, there))
                    if factor(&board).is_some_and(|factor| same(&factor, &there)) =>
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
    fn ratio_next_door(&self, parameter: Parameter) -> Option<(Board, BigRational)> {
        let (formula, (place, board)) = (self.claim.formula()?, self.witness);
        let spans = parameter != Parameter::Dimension && board.side() == Some(board.length());
        let moved = if spans { &[Parameter::Side, Parameter::Length][..] } else { &[parameter] };
        moved.iter().find(|&&each| formula.mentions(each))?;
        let next = moved.iter().fold(point(board), |point, &each| shifted(point, each, 1));
        let next = board_at(next, board)?;
        let ratio = self.ratio((place, &next))?;
        Some((next, ratio))
    }

    fn spanning_length(&self) -> Option<String> {
        self.counts(|point| point.with(Parameter::Length, point.get(Parameter::Side)))
            .then(|| "this is the count for length = side".to_owned())
    }

    fn swapped(&self) -> Option<String> {
        use Parameter::{Dimension, Length, Side};
        let formula = self.claim.formula()?;
        let fits = |&(one, other): &(Parameter, Parameter)| {
            self.is_right_with(formula, |at| at.with(one, at.get(other)).with(other, at.get(one)))
        };
        let (one, other) =
            [(Side, Dimension), (Side, Length), (Dimension, Length)].into_iter().find(fits)?;
        let (x, y) = (formula.symbol(one), formula.symbol(other));
        Some(match (formula.mentions(one), formula.mentions(other)) {
            (true, false) => format!("it is right with {y} in place of {x}"),
            (false, true) => format!("it is right with {x} in place of {y}"),
            _ => format!("it is right with {x} and {y} swapped"),
        })
    }

    fn off_by_one(&self) -> Option<String> {
        let formula = self.claim.formula()?;
        let (parameter, _, sign) = shifts().find(|&(parameter, by, _)| {
            self.is_right_with(formula, |at| shifted(at, parameter, by))
        })?;
        let symbol = formula.symbol(parameter);
        Some(format!("it is right with {symbol} {sign} 1 in place of {symbol}"))
    }

    fn other_board(&self) -> Option<String> {
        // Lines that span the board go on spanning it when its side changes.
        let spans = self.boards.iter().all(|(_, board)| board.side() == Some(board.length()));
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
                    self.counts(|at| follow(each, at.with(each, Some(value))))
                })?;
            Some(format!("{} {value}", parameter.name()))
        };
        let variant = |rule: Rule, wrap: Wrap| {
            self.gives(|board| {
                let bare = Board::new(board.shape().clone(), board.length()).ok()?;
                self.actual(&bare.with_rule(rule).ok()?.with_wrap(wrap.clone()).ok()?)
            })
        };
        let rule = || Rule::ALL.into_iter().find(|&rule| variant(rule, Wrap::None));
        let torus =
            || variant(Rule::TicTacToe, Wrap::All).then(|| "a board wrapped on every axis".into());
        let board = (near().or_else(fixed))
            .or_else(|| rule().map(|rule| format!("the rule {rule}, with no wrapping")))
            .or_else(torus)?;
        Some(format!("this is the count for {board}"))
    }

    fn other_metric(&self) -> Option<String> {
        let mut numbers = metric::CATALOGUE.into_iter().filter(|metric| metric.kind.is_number());
        let other =
            numbers.find(|other| self.gives(|board| count(other, board, &self.budget).ok()?))?;
        Some(format!("this is the metric {}", other.name))
    }

    fn difference(&self) -> Option<String> {
        let budget = &self.budget;
        let excess =
            add(&self.claimed(self.witness)?, &-self.actual(self.witness.1)?, budget).ok()?;
        let is_over_by = |excess: &dyn Fn(&Board) -> Number| {
            self.gives(|board| add(&self.actual(board)?, &excess(board)?, budget).ok())
        };
        let term = if is_over_by(&|_| Some(excess.clone())) {
            brief(&excess.abs())?
        } else {
            let spread = self.spread?;
            let known = Known::of(self.claim.metric(), spread.like, spread.lengths)?;
            let region = known.clipped(spread.onwards())?;
            let [over, under] = formula::difference(self.claim.formula()?, &known.formula, region)?;
            let text = if excess.is_positive() { over.plain() } else { under.plain() };
            let is_simple = text.chars().count() <= LONGEST_TERM;
            (is_simple && is_over_by(&|board| over.evaluate(point(board), budget).ok()))
                .then(|| with_superscripts(&text))?
        };
        Some(format!(
            "it is too {} by {term}",
            if excess.is_positive() { "large" } else { "small" }
        ))
    }
}

/// `3a^2` as `3a²`, which reads better in a sentence and parses the same.
fn with_superscripts(text: &str) -> String {
    let mut parts = text.split('^');
    let raise = |part: &str| match part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()) {
        0 => format!("^{part}"),
        digits => crate::base::exact::superscript(&part[..digits]) + &part[digits..],
    };
    parts.next().unwrap_or_default().to_owned() + &parts.map(raise).collect::<String>()
}

fn shifts() -> impl Iterator<Item = (Parameter, i64, char)> {
    Parameter::ALL.into_iter().flat_map(|parameter| [(parameter, -1, '−'), (parameter, 1, '+')])
}

fn shifted(point: Point, parameter: Parameter, by: i64) -> Point {
    point.with(parameter, point.get(parameter).and_then(|value| value.checked_add_signed(by)))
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
