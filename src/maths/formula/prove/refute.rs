//! Shows by algebra that a condition such as `2k ≤ a` holds nowhere in a region.

use super::PROOF_STEPS;
use super::cases::by_cases;
use super::obstacle::Obstacle;
use super::reduce::Reducer;
use crate::maths::formula::expr::{Expr, Relation, Test};
use crate::maths::formula::{Budget, Condition, Region};

impl Condition {
    /// Whether one of its parts, joined by `and`, is false throughout the region. The test can
    /// miss, but it cannot err.
    pub fn is_false_on(&self, region: &Region) -> bool {
        let budget = &Budget::new(PROOF_STEPS / 20);
        self.parts().iter().any(|part| {
            let Test::Compare(left, relation, right) = part else { return false };
            let refute = |part: &Region| {
                refuted(left, *relation, right, Reducer::new(part, &self.notation, budget))
            };
            by_cases(region, refute).is_ok()
        })
    }
}

fn refuted(
    left: &Expr,
    relation: Relation,
    right: &Expr,
    mut reducer: Reducer,
) -> Result<(), Obstacle> {
    let budget = reducer.facts.budget;
    let excess = reducer.reduce(left)?.minus(reducer.reduce(right)?, budget)?;
    let excess = excess.as_ratio().ok_or(Obstacle::Outside)?;
    // Multiplying by the divisor gives the same sign as dividing by it.
    let sign = excess.factors.iter().try_fold(excess.top, |all, each| all.times(each, budget))?;
    let facts = &reducer.facts;
    let is_false = match relation {
        Relation::AtMost => facts.is_at_least(&sign, 1)?,
        Relation::Below => facts.is_at_least(&sign, 0)?,
        Relation::AtLeast => facts.is_at_least(&sign.negated(), 1)?,
        Relation::Above => facts.is_at_least(&sign.negated(), 0)?,
        Relation::Equals => facts.is_nonzero(&sign)?,
        Relation::Differs => sign.is_zero(),
    };
    if is_false { Ok(()) } else { Err(Obstacle::Outside) }
}
