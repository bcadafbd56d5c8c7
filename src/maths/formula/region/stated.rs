//! A region as conditions that people read, and a condition as a region.

use super::{Region, Residue};
use crate::base::diagnostic::listed;
use crate::maths::formula::expr::{Expr, Function, Relation, Test};
use crate::maths::formula::linear::{Bound, Linear, Node};
use crate::maths::formula::notation::Notation;
use crate::maths::formula::{Condition, Formula, Letters, Parameter, Phrase, Statement};

/// A remainder by more than this is tested on boards, but plays no part in a proof.
pub const LARGEST_MODULUS: u64 = 60;
const MOST_PAIRS: usize = 100;

/// A node plus a number.
type End = (Node, i128);

fn written((node, offset): End) -> Expr {
    node.map_or_else(|| Expr::integer(&offset.into()), |each| Expr::Parameter(each).offset(offset))
}

fn in_words((node, offset): End) -> String {
    match (node.map(Parameter::noun), offset) {
        (None, _) => offset.to_string(),
        (Some(noun), 0) => format!("the {noun}"),
        (Some(noun), 1..) => format!("the {noun} plus {offset}"),
        (Some(noun), _) => format!("the {noun} less {}", -offset),
    }
}

fn extreme(function: Function, ends: &[End]) -> Expr {
    match ends {
        [only] => written(*only),
        _ => Expr::Call(function, ends.iter().copied().map(written).collect()),
    }
}

/// The arguments, if `expr` calls this function. Otherwise, `expr` alone.
fn opened(expr: &Expr, function: Function) -> &[Expr] {
    match expr {
        Expr::Call(called, arguments) if *called == function => arguments,
        _ => std::slice::from_ref(expr),
    }
}

impl Region {
    /// What sets the region apart, in the usual letters: `a ≥ 2, n = 3 and k = a`.
    pub fn text(&self) -> String {
        let everywhere = Self::over(self.parameters.iter().copied());
        self.beyond(&everywhere, &Letters::default().notation(|_| false)).to_string()
    }

    /// Its conditions, in the letters of a formula.
    pub fn stated(&self, like: &Formula) -> Vec<Statement> {
        self.conditions(&like.notation)
    }

    /// The conditions that a wider region does not have, as text that reads as a condition.
    pub fn stated_beyond(&self, wider: &Self, like: &Formula) -> String {
        self.beyond(wider, &like.notation).to_string()
    }

    pub(in crate::maths::formula) fn beyond(&self, wider: &Self, notation: &Notation) -> Phrase {
        // `a is even` says `a ≥ 2` by itself.
        let alike = self
            .residues
            .iter()
            .fold(wider.clone(), |alike, (each, it)| alike.with_residue(*each, *it));
        let ranges = alike.parameters.iter().map(|&parameter| alike.range(parameter, notation));
        let shared: Vec<Statement> = ranges.chain(wider.conditions(notation)).collect();
        let own = self.conditions(notation).into_iter().filter(|each| !shared.contains(each));
        Phrase::listed(own.map(|condition| condition.phrase()))
    }

    /// A range for each parameter, in terms of the earlier parameters, and then the remainders.
    pub(in crate::maths::formula) fn conditions(&self, notation: &Notation) -> Vec<Statement> {
        let ranges = self.parameters.iter().map(|&parameter| self.range(parameter, notation));
        let varied = self.residues.iter().filter(|(each, _)| self.fixed_value(**each).is_none());
        let residues = varied.map(|(&parameter, &Residue { modulus, remainder })| {
            let noun = parameter.noun();
            let sentence = format!("the {noun} leaves {remainder} when divided by {modulus}");
            let test = Test::Remainder { of: Expr::Parameter(parameter), modulus, remainder };
            Statement::of_test(sentence.into(), test, notation)
        });
        ranges.chain(residues).collect()
    }

    fn range(&self, parameter: Parameter, notation: &Notation) -> Statement {
        let own = Expr::Parameter(parameter);
        let state = |words: String, first, rest| {
            Statement::chain(
                format!("the {} is {words}", parameter.noun()).into(),
                first,
                rest,
                notation,
            )
        };
        let spans = parameter == Parameter::Length
            && self.distance(Some(parameter), Some(Parameter::Side)) == Some(0);
        let anchor = if spans { (Some(Parameter::Side), 0) } else { self.anchor(parameter) };
        if anchor.0 != Some(parameter) {
            return state(in_words(anchor), own, vec![(Relation::Equals, written(anchor))]);
        }
        let (least, most) = (self.limits(parameter, -1), self.limits(parameter, 1));
        let words = |ends: &[End]| listed(ends.iter().copied().map(in_words));
        let floor = extreme(Function::Max, &least);
        if most.is_empty() {
            return state(
                format!("at least {}", words(&least)),
                own,
                vec![(Relation::AtLeast, floor)],
            );
        }
        let of_several = if most.len() > 1 { "the least of " } else { "" };
        let rest = vec![(Relation::AtMost, own), (Relation::AtMost, extreme(Function::Min, &most))];
        state(format!("from {} to {of_several}{}", words(&least), words(&most)), floor, rest)
    }

    /// The bounds above a parameter, or with a `direction` of −1 below it, by a number and by
    /// earlier parameters. One that follows from a number is left out.
    fn limits(&self, parameter: Parameter, direction: i128) -> Vec<End> {
        let gap = |from, to| if direction > 0 { self.gap(from, to) } else { self.gap(to, from) };
        let own = Some(parameter);
        let by_way_of = |node, to| Some(gap(own, node)? + gap(node, to)?);
        let earlier = self.free().filter(|&each| each < parameter).map(Some);
        let mut ends: Vec<Node> =
            earlier.filter(|&node| gap(own, node) != by_way_of(None, node)).collect();
        if ends.iter().all(|&node| by_way_of(node, None) != gap(own, None)) {
            ends.insert(0, None);
        }
        ends.into_iter().filter_map(|node| Some((node, direction * gap(own, node)?))).collect()
    }

    /// A region that holds every point of this one that meets the condition. It holds no other,
    /// if the condition is made of bounds and remainders joined by `and`.
    pub fn narrowed(self, condition: &Condition) -> Self {
        self.passing(&condition.test)
    }

    pub(super) fn passing(self, test: &Test) -> Self {
        match test {
            Test::All(parts) => parts.iter().fold(self, Self::passing),
            // x ≤ min(y, z) is two bounds, and so is max(y, z) ≤ x.
            Test::Compare(left, Relation::AtMost, right) => {
                let (lefts, rights) = (opened(left, Function::Max), opened(right, Function::Min));
                let pairs =
                    lefts.iter().flat_map(|left| rights.iter().map(move |right| (left, right)));
                pairs.take(MOST_PAIRS).fold(self, |region, (left, right)| {
                    region.compared(left, Relation::AtMost, right)
                })
            }
            Test::Compare(left, Relation::AtLeast, right) => {
                self.passing(&Test::Compare(right.clone(), Relation::AtMost, left.clone()))
            }
            Test::Compare(left, relation, right) => self.compared(left, *relation, right),
            &Test::Remainder { of: Expr::Parameter(parameter), modulus, remainder }
                if self.has(parameter)
                    && self.residue(parameter).modulus.saturating_mul(modulus)
                        <= LARGEST_MODULUS =>
            {
                self.with_residue(parameter, Residue { modulus, remainder })
            }
            _ => self,
        }
    }

    fn compared(self, left: &Expr, relation: Relation, right: &Expr) -> Self {
        let difference = || Linear::of(left)?.minus(Linear::of(right)?)?.at_most_zero();
        let is_known =
            |bound: &Bound| bound.upper.into_iter().chain(bound.lower).all(|each| self.has(each));
        let Some(at_most) = difference().filter(is_known) else { return self };
        let below = Bound { gap: at_most.gap - 1, ..at_most };
        let region = match relation {
            Relation::AtMost => self.bounded(at_most),
            Relation::Below => self.bounded(below),
            Relation::Above => self.bounded(at_most.negated()),
            Relation::AtLeast => self.bounded(below.negated()),
            Relation::Equals => self.bounded(at_most).bounded(below.negated()),
            Relation::Differs if self.clone().bounded(below).is_empty => {
                self.bounded(at_most.negated())
            }
            Relation::Differs => self,
        };
        region.aligned_to_residues()
    }
}
